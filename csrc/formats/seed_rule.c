// A seed's rule and generation.
#include <inttypes.h>
#include <string.h>

#include "base/report.h"
#include "formats/formats.h"
#include "formats/settings.h"
#include "rules/files/rule_file.h"
#include "rules/rule.h"
#include "rules/spelling.h"

// Golly needs no blank after it, as in `#R23/3`.
bool take_rule_tag(span *line) {
    span rule = *line;
    bool is_tagged = take_prefix(&rule, "#R");
    bool found = is_tagged && (take_blanks(&rule) ||
                               (is_one_of(first_byte(rule), "BbSs012345678/") && span_has(rule, '/')));
    *line = found ? rule : *line;
    return found;
}

// ---- A rule file that the seed embeds ----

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

static bool embeds(const parsed_seed *seed, span name) {
    return seed->embedded_line != 0 && same_text(rule_file_name(seed->embedded), name);
}

void seed_check_embedded(parsed_seed *seed) {
    if (seed->embedded_line == 0 || seed->request->rule != NULL || !seed_ok(seed)) {
        return;
    }
    span name = rule_file_name(seed->embedded);
    if (!embeds(seed, seed->spelt)) {
        seed_refuse(seed, seed->embedded_line,
                    "the file carries the rule %.*s, which its header does not name: correct one of them, or "
                    "choose with --rule",
                    quoted_length(name), name.start);
    } else if (!rule_file_has_transitions(seed->embedded)) {
        report_note(seed->report, seed->embedded_line, "skipped the @RULE, which has no @TABLE or @TREE");
    }
}

// ---- The rule in force ----

static span asked_rule(const parsed_seed *seed) {
    const life_request *request = seed->request;
    return request->known_rule != NULL ? span_of(rule_text(&request->known_rule->definition))
                                       : rule_split(span_of(request->rule != NULL ? request->rule : "")).rule;
}

// Of the seed's rule and the request's, the one that says what the states mean.
static span marked_rule(const parsed_seed *seed) {
    return rule_marked_states(seed->spelt) > LIFE_STATES ? seed->spelt : asked_rule(seed);
}

static void find_marked_states(parsed_seed *seed) {
    int states = rule_marked_states(marked_rule(seed));
    bool is_own_table =
        seed->request->rule == NULL && seed->rule.data != NULL && !rule_alternates(&seed->rule);
    seed->marked_states =
        states > LIFE_STATES && seed->rule.states == LIFE_STATES && !is_own_table ? states : 0;
}

static life_status define(parsed_seed *seed, span spelt, bool may_be_path, life_report *report) {
    rule_sources sources = seed->sources;
    if (embeds(seed, spelt)) {
        sources.embedded = seed->embedded;
        sources.embedded_line = seed->embedded_line;
    }
    span commented = seed_commented_rule_file(seed, spelt);
    sources.embedded = span_is_empty(commented) ? sources.embedded : commented;
    rule_definition defined = {0};
    sources.may_be_path = may_be_path;
    life_status status = rule_define(spelt, &sources, &defined, report);
    if (status == LIFE_OK) {
        rule_free_data(&seed->rule);
        seed->rule = defined;
    }
    return status;
}

// Under Larger than Life, Golly makes each side of a `:T` or `:P` at least twice the range, even an open one.
static void widen_for_range(const parsed_seed *seed, span suffix, life_grid *space, int64_t line) {
    const life_request *request = seed->request;
    bool is_torus = starts_with(suffix, ":T") && space->edges != LIFE_EDGES_SHIFTED;
    bool is_overridden = request->known_grid != NULL || request->width != 0 || request->height != 0 ||
                         request->edges == LIFE_EDGES_PLANE || request->edges == LIFE_EDGES_TUBE ||
                         (space != &seed->asked && grid_has_size(&seed->asked));
    int64_t least = rule_least_side(&seed->rule);
    if ((is_torus || starts_with(suffix, ":P")) && !is_overridden &&
        min_i64(space->width, space->height) < least) {
        bool is_open = space->edges == LIFE_EDGES_PLANE || space->edges == LIFE_EDGES_TUBE;
        space->edges = !is_open ? space->edges : is_torus ? LIFE_EDGES_TORUS : LIFE_EDGES_DEAD;
        space->width = max_i64(space->width, least);
        space->height = max_i64(space->height, least);
        report_note(seed->report, line,
                    "the grid %.*s is read as %" PRId64 "x%" PRId64
                    ", since Golly makes each side at least twice "
                    "the range (--size overrides that)",
                    quoted_length(suffix), suffix.start, space->width, space->height);
    }
}

void seed_read_asked_rule(parsed_seed *seed) {
    if (seed_ok(seed) && seed->request->rule != NULL) {
        if (seed->request->known_rule != NULL) {
            seed->rule = seed->request->known_rule->definition;
        } else {
            seed->status = define(seed, asked_rule(seed), true, seed->report);
        }
        find_marked_states(seed);
        widen_for_range(seed, rule_split(span_of(seed->request->rule)).grid, &seed->asked, 0);
    }
}

// A rule or a suffix that does not run here is no error if the request overrides it.
static void obey_rule(parsed_seed *seed, rule_parts parts, int64_t line) {
    life_report fault = {0};
    if (seed->report != NULL) {
        fault = (life_report){.note = seed->report->note, .context = seed->report->context};
    }
    life_status status = LIFE_OK;
    const char *option = "--rule";
    if (!span_is_empty(parts.rule) && !same_text(parts.rule, seed->spelt)) {
        seed->spelt = parts.rule;
        seed->rule_line = line;
        seed->has_rule = true;
        status = seed->request->rule == NULL ? define(seed, parts.rule, false, &fault) : LIFE_OK;
        seed->comments.count -= span_length(seed_commented_rule_file(seed, parts.rule));
        find_marked_states(seed);
    }
    if (status == LIFE_OK) {
        status = suffix_parse(parts.grid, &seed->grid, &fault);
        setting exact = seed_setting(seed, "Grid");
        bool is_exact =
            seed_drop_setting(seed, exact, !span_is_empty(parts.grid) && same_text(exact.value, parts.grid));
        if (status == LIFE_OK && (seed->traits & IS_GOLLYS) != 0 && !is_exact) {
            widen_for_range(seed, parts.grid, &seed->grid, line);
        }
        status = seed->asked.edges == LIFE_EDGES_UNSET ? status : LIFE_OK;
        option = "--edges";
    }
    if (status == LIFE_BAD_RULE && seed->embedded_line != 0 && fault.line == 0) {
        seed_check_embedded(seed);
    }
    if (status == LIFE_NO_MEMORY && seed_ok(seed)) {
        seed->status = report_error(seed->report, status, 0, "%s", fault.error);
    } else if (status != LIFE_OK && seed_ok(seed)) {
        seed->status = report_error(seed->report, status, fault.line != 0 ? fault.line : line,
                                    "%s (%s overrides the file)", fault.error, option);
    }
}

static void skip_second_rule(parsed_seed *seed, span text, int64_t line) {
    seed_note_skipped_part(seed, text, line, "a second rule, since the first one counts");
}

// A rule that is a tree or a range is slow to make, so after one of those, a seed's other rules are skipped.
void seed_read_rule(parsed_seed *seed, span text, int64_t line) {
    rule_parts parts = rule_split(text);
    bool is_settled = seed->request->rule == NULL && seed->rule.data != NULL;
    if (is_settled && !span_is_empty(parts.rule) && !same_text(parts.rule, seed->spelt)) {
        skip_second_rule(seed, text, line);
    } else if (seed_ok(seed)) {
        obey_rule(seed, parts, line);
    }
}

void seed_read_first_rule(parsed_seed *seed, span text, int64_t line) {
    span spelt = rule_split(text).rule;
    rule_definition later = {0};
    bool agrees = same_text(spelt, seed->spelt) ||
                  (rule_define_simply(spelt, &later) && strcmp(later.text, seed->rule.text) == 0);
    if (!seed->has_rule || agrees || seed->request->rule != NULL) {
        seed_read_rule(seed, text, line);
    } else {
        skip_second_rule(seed, text, line);
    }
}

void seed_note_marks(const parsed_seed *seed) {
    span spelt = marked_rule(seed);
    if (seed_ok(seed) && seed->has_walls) {
        report_note(seed->report, seed->rule_line, "the pattern has walls, so %.*s keeps its marks",
                    quoted_length(spelt), spelt.start);
    } else if (seed_ok(seed) && seed->has_marks && !seed->sources.options.drops_marks) {
        report_note(seed->report, seed->rule_line,
                    "the rule that was asked for has no marks, so those of %.*s are dropped",
                    quoted_length(spelt), spelt.start);
    }
}

// ---- Other tags ----

void seed_read_generation(parsed_seed *seed, span *text, int64_t line) {
    take_blanks(text);
    span word = take_word(text);
    bool valid = take_big_integer(&word, &seed->generation) && span_is_empty(word);
    seed->is_in_odd_phase = int_bit(seed->generation, 0);
    if (!valid) {
        seed_refuse(seed, line, "the generation is not a whole number");
    } else if (int_is_negative(seed->generation)) {
        report_note(seed->report, line, "the generation is below 0, so the seed counts from 0");
        seed->generation = life_int_of(0);
    }
}

void seed_read_tagged_line(parsed_seed *seed, span text, int64_t line) {
    span rule = text;
    span generation = text;
    if (take_rule_tag(&rule)) {
        seed_read_rule(seed, rule, line);
    } else if (take_prefix(&generation, "#G") &&
               (take_blanks(&generation) || is_digit(first_byte(generation)))) {
        seed_read_generation(seed, &generation, line);
    } else {
        seed_read_hash_line(seed, text);
    }
}

// ---- Rules that skipped text names ----

static bool is_comment(span line) {
    return has_comment_mark(line) || first_byte(line) == '%' || starts_with(line, "//");
}

static bool take_assignment(span *text) {
    enum { LONGEST_ASSIGNMENT = 80 };
    span ahead = {text->start,
                  span_length(*text) < LONGEST_ASSIGNMENT ? text->end : text->start + LONGEST_ASSIGNMENT};
    bool is_key = take_prefix(&ahead, "rule");
    take_blanks(&ahead);
    bool found = (is_key && (take_byte(&ahead, '=') || take_byte(&ahead, ':'))) ||
                 (starts_with(*text, "#r") && take_rule_tag(&ahead) && span_has(ahead, '/'));
    take_blanks(&ahead);
    text->start = found ? ahead.start : text->start;
    return found;
}

// A word of the letters that rules are spelt with.
static span rule_word(span text) {
    span word = {text.start, text.start};
    while (word.end < text.end &&
           (is_in_word((span){word.end, text.end}) || is_one_of((uint8_t)*word.end, "/-"))) {
        word.end++;
    }
    return word;
}

// Empty if the line names no rule but Life. Of the names, only one such as HighLife is surely no pattern's.
static span rule_mentioned_in(span line) {
    span found = span_of("");
    bool may_have_one =
        span_has(line, '/') || span_has(line, '=') || span_has(line, ':') || span_has(line, 'f');
    while (may_have_one && span_is_empty(found) && !span_is_empty(line)) {
        rule_definition rule = {0};
        bool is_assigned = take_assignment(&line);
        span word = rule_word(line);
        bool is_variant = span_length(word) > strlen("Life") && ends_with(word, "Life");
        bool is_spelt = is_assigned || is_variant || (is_letter(first_byte(word)) && span_has(word, '/'));
        bool is_known = is_spelt && rule_define_simply(word, &rule);
        bool is_other = is_known ? !rule_is_life(&rule) : is_assigned && span_has(word, '/');
        found = is_other ? word : found;
        line.start = word.end + (span_is_empty(word) && !span_is_empty(line));
    }
    return found;
}

bool mentions_another_rule(span text) { return !span_is_empty(rule_mentioned_in(text)); }

void seed_check_named_rule(parsed_seed *seed, line_cursor lines) {
    bool is_sought = seed->has_skipped && !seed->has_rule && seed->request->rule == NULL;
    while (is_sought && seed_ok(seed) && next_filled_line(&lines) &&
           (seed->last_line == 0 || lines.number < seed->last_line)) {
        span rule = rule_mentioned_in(is_comment(lines.line) ? span_of("") : lines.line);
        if (!span_is_empty(rule)) {
            seed_refuse(seed, lines.number,
                        "the rule %.*s stands in text that is no part of the seed: put it in a header, or "
                        "give --rule",
                        quoted_length(rule), rule.start);
        }
    }
}
