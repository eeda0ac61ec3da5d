#include "formats/apgcode_line.h"

#include "formats/boards/lines.h"
#include "formats/markup.h"
#include "formats/rle_heading.h"

bool take_apgcode_kind(span *code, int64_t *number) {
    return (take_prefix(code, "xs") || take_prefix(code, "xp") || take_prefix(code, "xq")) &&
           take_count(code, number) && take_byte(code, '_');
}

bool names_no_cells(span code) {
    int64_t number = 0;
    return starts_with(code, "zz_") || starts_with(code, "ov_") ||
           (take_prefix(&code, "yl") && take_count(&code, &number) && take_byte(&code, '_'));
}

bool starts_as_apgcode(span line) {
    int64_t number = 0;
    return names_no_cells(line) || take_apgcode_kind(&line, &number);
}

static span take_until(span *text, const char *ends) {
    span taken = {text->start, text->start};
    while (!span_is_empty(*text) && !is_one_of(first_byte(*text), ends)) {
        taken.end = ++text->start;
    }
    return taken;
}

// Moves past the first `mark`, or to the end if there is none.
static void skip_past(span *text, const char *mark) {
    while (!span_is_empty(*text) && !take_prefix(text, mark)) {
        text->start++;
    }
}

static span without_last(span text, const char *symbols) {
    while (!span_is_empty(text) && is_one_of((uint8_t)text.end[-1], symbols)) {
        text.end--;
    }
    return text;
}

static apgcode_line split_at_slash(span text) {
    apgcode_line found = {.code = span_trim(take_until(&text, "/"))};
    take_byte(&text, '/');
    found.rule = span_trim(without_last(text, "/"));
    return found;
}

static span query_value(span query, const char *key) {
    skip_past(&query, key);
    return take_until(&query, "&");
}

// Catagolue has moved between hosts, so any will do. An object's page is HOST/object/CODE/RULE, or
// HOST/object?apgcode=CODE&rule=RULE. A sentence or a link's markup may close right after it.
static apgcode_line read_address(span word) {
    span path = word;
    skip_past(&path, "/object");
    span host = {word.start, path.start};
    bool has_host = !is_one_of(first_byte(host), "./~") && span_has(host, '.');
    bool is_query = take_byte(&path, '?');
    bool is_page = has_host && (is_query || take_byte(&path, '/'));
    path = without_last(take_until(&path, "?#[]()<>\"'"), ".,;:!");
    apgcode_line found = is_query ? (apgcode_line){query_value(path, "apgcode="), query_value(path, "rule=")}
                                  : split_at_slash(path);
    found.code.end = is_page && starts_as_apgcode(found.code) ? found.code.end : found.code.start;
    return found;
}

apgcode_line apgcode_on(span line) {
    apgcode_line found = split_at_slash(starts_as_apgcode(line) ? line : span_of(""));
    bool may_have_address = span_has(line, '/') && span_has(line, '_');
    while (may_have_address && span_is_empty(found.code) && !span_is_empty(line)) {
        found = read_address(take_word(&line));
        take_blanks(&line);
    }
    return found;
}

bool is_apgcode_line(span line) {
    span code = apgcode_on(line).code;
    bool is_found = !span_is_empty(code);
    while (is_in_word(code) || first_byte(code) == '_') {
        code.start++;
    }
    return is_found && span_is_empty(code);
}

bool are_apgcodes(line_cursor lines) {
    bool has_code = false;
    bool has_other = false;
    while (!has_other && next_filled_line(&lines)) {
        span line = span_trim(without_markup(lines.line));
        bool is_comment = first_byte(line) == '!' || starts_with(line, "#C ");
        bool is_code = !has_comment_mark(line) && is_apgcode_line(line);
        has_code = has_code || is_code;
        has_other =
            !is_code && !is_comment && !span_is_empty(line) && (!is_words(line) || is_line_of_runs(line));
    }
    return has_code && !has_other;
}

// A rule has no dot, so with one this is rather the path of a file.
bool life_is_apgcode(const char *text) {
    span line = span_trim(span_of(text));
    span word = line;
    bool is_one_word = span_length(take_word(&word)) == span_length(line);
    return is_one_word && is_apgcode_line(line) && !span_has(apgcode_on(line).rule, '.');
}
