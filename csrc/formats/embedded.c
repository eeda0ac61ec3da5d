#include "formats/embedded.h"

#include "base/report.h"
#include "rules/files/rule_file.h"

span seed_without_embedded(parsed_seed *seed, span text) {
    line_cursor lines = lines_of(text);
    bool may_have_one = span_has(text, '@');
    bool found = false;
    while (may_have_one && !found && next_filled_line(&lines)) {
        found = !span_is_empty(rule_file_name(lines.line));
    }
    if (found) {
        seed->embedded = (span){lines.line.start, text.end};
        seed->embedded_line = lines.number;
        text.end = lines.line.start;
    }
    if (found && span_is_blank(text)) {
        seed_refuse(seed, 0, "this is a rule file, not a seed: give it to --rule");
    }
    return text;
}

static bool carries(const parsed_seed *seed, span name) {
    return seed->embedded_line != 0 && same_text(rule_file_name(seed->embedded), name);
}

rule_sources seed_sources_for(const parsed_seed *seed, span name) {
    rule_sources sources = seed->sources;
    if (carries(seed, name)) {
        sources.embedded = seed->embedded;
        sources.embedded_line = seed->embedded_line;
    }
    return sources;
}

void seed_check_embedded(parsed_seed *seed) {
    if (seed->embedded_line == 0 || seed->request->rule != NULL || !seed_ok(seed)) {
        return;
    }
    span name = rule_file_name(seed->embedded);
    if (!carries(seed, seed->spelt)) {
        seed_refuse(seed, seed->embedded_line,
                    "the file carries the rule %.*s, which its header does not name: correct one of them, or "
                    "choose with --rule",
                    quoted_length(name), name.start);
    } else if (!rule_file_has_transitions(seed->embedded)) {
        report_note(seed->report, seed->embedded_line, "skipped the @RULE, which has no @TABLE or @TREE");
    }
}
