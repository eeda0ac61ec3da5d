#include "formats/settings.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/listed_text.h"
#include "rules/files/rule_file.h"

static bool take_assignment(span *line) {
    take_blanks(line);
    return take_byte(line, ':') || take_byte(line, '=');
}

// People also write `Rule B36/S23`, `Rules: B36/S23`, and `#R B36/S23` in any format. A sentence may open
// with those words, so a known rule must follow.
static bool take_loose_rule_key(span *line) {
    bool is_named = take_tag(line, "R") || take_tag(line, "Rule") || take_tag(line, "Rules") ||
                    take_prefix(line, "Rules:");
    take_assignment(line);
    return is_named && rule_is_known(rule_split(*line).rule);
}

static bool take_key(span *line, const char *key) {
    take_blanks(line);
    take_tag(line, "C");  // which is left of `#C` where any `#` opens a comment
    span value = *line;
    bool found = take_prefix(&value, key) && take_assignment(&value);
    *line = found ? value : *line;
    return found || (strcmp(key, "Rule") == 0 && take_loose_rule_key(line));
}

setting find_setting(span comments, const char *key) {
    setting found = {span_of(""), span_of("")};
    for (line_cursor lines = lines_of(comments); span_is_empty(found.line) && next_line(&lines);) {
        span rest = lines.line;
        if (take_key(&rest, key)) {
            found = (setting){lines.line, span_trim(rest)};
        }
    }
    return found;
}

setting seed_setting(const parsed_seed *seed, const char *key) {
    return find_setting(span_of_list(&seed->comments), key);
}

bool seed_drop_setting(parsed_seed *seed, setting found, bool is_obeyed) {
    char *text = seed->comments.items;
    if (is_obeyed) {
        size_t start = (size_t)(found.line.start - text);
        size_t length = span_length(found.line) + 1;
        memmove(text + start, text + start + length, seed->comments.count - start - length);
        seed->comments.count -= length;
    }
    return is_obeyed;
}

span seed_commented_rule_file(const parsed_seed *seed, span name) {
    span comments = span_of_list(&seed->comments);
    span found = {comments.end, comments.end};
    for (line_cursor lines = lines_of(comments); span_is_empty(found) && next_line(&lines);) {
        bool opens = first_byte(lines.line) == '@' && same_text(rule_file_name(lines.line), name);
        found.start = opens ? lines.line.start : found.start;
    }
    found.start = rule_file_has_transitions(found) ? found.start : found.end;
    return found;
}

// FNV-1a.
void rule_file_checksum(const rule_definition *rule, char text[CHECKSUM_SIZE]) {
    uint32_t sum = UINT32_C(2166136261);
    for (const char *at = rule_file_text(rule); *at != '\0'; at++) {
        sum = (sum ^ (uint8_t)*at) * UINT32_C(16777619);
    }
    snprintf(text, CHECKSUM_SIZE, "%08" PRIx32, sum);
}
