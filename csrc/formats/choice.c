// A pattern opens at a line that names its format, or at RLE's runs, and takes the comments just above with
// it. It ends at RLE's `!` and the comments below that, at closing markup, or where the next one opens.
// Apgcodes count only in a text with no other pattern, since one is often the title of an RLE.
#include "formats/choice.h"

#include <string.h>

#include "base/integer.h"
#include "base/report.h"
#include "formats/apgcode_line.h"
#include "formats/boards/lines.h"
#include "formats/detect.h"
#include "formats/markup.h"
#include "formats/rle_heading.h"
#include "rules/files/rule_file.h"

typedef enum { IN_PROSE, IN_HEADING, IN_RUNS, IN_OTHER_CELLS, AFTER_CELLS } place;

typedef struct {
    line_cursor lead;   // from the end of the pattern before
    line_cursor start;  // from its first line
    line_cursor end;    // from below its last
    bool is_announced;  // by a header, which outranks the rest when none is picked
    bool has_cells;
} part;

typedef struct {
    size_t pick;
    bool seeks_apgcodes;
    place where;
    line_cursor before;    // from the present line
    line_cursor comments;  // from those just above it; `rest.start` is NULL if there are none
    part present;
    size_t count;
    part chosen;
    size_t chosen_number;
    line_cursor rule_file;  // from a line `@RULE`; `rest` is empty if there is none
} survey;

// ---- Telling lines apart ----

// A board may be drawn with `#`, and MCell's cells follow `#L`.
static bool is_remark(span line) {
    bool has_letter = false;
    for (span rest = line; first_byte(line) == '#' && !has_letter && !span_is_empty(rest); rest.start++) {
        has_letter = is_letter(first_byte(rest));
    }
    return first_byte(line) == '!' || (has_letter && !starts_with(line, "#L "));
}

// Words such as `boo!` are spelt with RLE's letters too.
static bool opens_runs(span line) {
    return is_line_of_runs(line) &&
           (span_has(line, '$') || (span_has(line, 'o') && !is_made_of(line, "bo! ")));
}

static bool has_runs_among_words(span text) {
    bool found = false;
    while (!found && !span_is_empty(text)) {
        found = opens_runs(take_word(&text));
        take_blanks(&text);
    }
    return found;
}

// Among words, `x = 3, y = 4` is a header only if runs follow it.
static const char *find_header(span line, line_cursor below) {
    const char *header = has_comment_mark(line) ? NULL : find_rle_header(line);
    bool is_sure = header == NULL || header == line.start || has_runs_among_words((span){header, line.end}) ||
                   (next_filled_line(&below) && opens_runs(span_trim(without_markup(below.line))));
    return is_sure ? header : NULL;
}

static bool ends_in_closing_tag(span line) {
    return line.end[-1] == ']' && without_markup(line).end < line.end;
}

// Nearly every line of a large file is one.
static bool is_plain_row(const survey *found, span line) {
    return (found->where == IN_RUNS || found->where == IN_OTHER_CELLS) &&
           (is_digit(first_byte(line)) || is_one_of(first_byte(line), "bo$.*O-")) && !span_has(line, '!') &&
           !span_has(line, '=');
}

// Without these marks no further pattern can open, which spares a large file from being read twice.
static bool may_open_another(span rest, bool may_close_one) {
    const char *closing = may_close_one ? memchr(rest.start, '!', span_length(rest)) : NULL;
    span later = {closing != NULL ? closing + 1 : rest.start, rest.end};
    return span_has(rest, '=') || span_has(rest, '#') || span_has(rest, '[') || span_has(later, '!');
}

// ---- Finding the patterns ----

static void count_present(survey *found) {
    const part *present = &found->present;
    found->count += present->has_cells;
    bool outranks = found->chosen_number == 0 || (present->is_announced && !found->chosen.is_announced);
    if (present->has_cells && (found->pick != 0 ? found->count == found->pick : outranks)) {
        found->chosen = *present;
        found->chosen_number = found->count;
    }
}

static void enter(survey *found, place where, bool is_announced) {
    if (found->where != IN_HEADING) {
        line_cursor start = found->comments.rest.start != NULL ? found->comments : found->before;
        part *present = &found->present;
        present->end = present->end.rest.start < start.rest.start ? present->end : start;
        count_present(found);
        part next = {.lead = present->has_cells ? present->end : present->lead, .start = start};
        *present = next;
    }
    found->present.is_announced = found->present.is_announced || is_announced;
    found->where = where;
}

// A paste may have joined lines, so if another header follows the `!`, the line is taken again from there.
static void close_runs(survey *found, span runs, line_cursor *lines) {
    const char *closing = memchr(runs.start, '!', span_length(runs));
    if (closing != NULL) {
        found->present.has_cells = found->present.has_cells || is_line_of_runs(runs);
        found->where = AFTER_CELLS;
    }
    span rest = {closing != NULL ? closing : runs.end, runs.end};
    if (find_rle_header(rest) != NULL) {
        lines->rest.start = rest.start + 1;
        lines->number--;
    }
}

// Takes a line that is neither blank nor a comment.
static void meet_text(survey *found, span line, line_cursor *lines) {
    const char *header = found->seeks_apgcodes ? NULL : find_header(line, *lines);
    bool is_in_cells = found->where == IN_RUNS || found->where == IN_OTHER_CELLS;
    if (found->seeks_apgcodes && is_apgcode_line(line)) {
        enter(found, AFTER_CELLS, false);
        found->present.has_cells = true;
    } else if (header != NULL || (!is_in_cells && !found->seeks_apgcodes && opens_runs(line))) {
        enter(found, IN_RUNS, header != NULL);
        found->present.has_cells = header != NULL;
    } else if (found->where == IN_HEADING && !is_words(line)) {
        found->where = IN_OTHER_CELLS;
        found->present.has_cells = true;
    } else if (found->where == AFTER_CELLS) {
        found->where = IN_PROSE;
    }
    span runs = {header != NULL ? header : line.start, line.end};
    if (found->where == IN_RUNS && (header == NULL || has_runs_among_words(runs))) {
        close_runs(found, runs, lines);
    }
}

// A viewer's script, in double brackets, stands below its pattern.
static void meet_line(survey *found, line_cursor *lines) {
    span line = span_trim(without_markup(lines->line));
    bool is_announced = !is_rle_header(line) && announced_format(line) != LIFE_FORMAT_AUTO;
    bool is_comment = is_remark(line) && !(found->where == IN_RUNS && first_byte(line) == '!');
    if (!found->seeks_apgcodes && (is_announced || starts_with(line, "!Name:"))) {
        enter(found, IN_HEADING, is_announced);
    } else if (is_comment) {
        bool opens = found->comments.rest.start == NULL && !starts_with(line, "#C [[");
        found->comments = opens ? found->before : found->comments;
    } else if (!span_is_empty(line)) {
        meet_text(found, line, lines);
        found->comments.rest.start = NULL;
    } else if (!is_made_of(lines->line, "> \t")) {
        found->where = IN_PROSE;
        found->comments.rest.start = NULL;
    }
}

static survey find_patterns(span text, size_t pick, bool seeks_apgcodes) {
    line_cursor lines = lines_of(text);
    survey found = {pick, seeks_apgcodes, .before = lines, .present = {lines, lines, lines}};
    bool may_be_more = seeks_apgcodes || may_open_another(text, true);
    bool is_before_cells = true;
    while (may_be_more && span_is_empty(found.rule_file.rest) && next_filled_line(&lines)) {
        if (is_plain_row(&found, lines.line)) {
            found.comments.rest.start = NULL;
            may_be_more =
                !is_before_cells || found.count > 0 || may_open_another(lines.rest, found.where == IN_RUNS);
            is_before_cells = false;
        } else if (span_has(lines.line, '@') && !span_is_empty(rule_file_name(without_markup(lines.line)))) {
            found.rule_file = found.before;
            found.where = IN_PROSE;
        } else {
            meet_line(&found, &lines);
        }
        if (found.where != IN_PROSE) {
            found.present.end = lines;
        }
        if (lines.rest.start >= lines.line.end && ends_in_closing_tag(lines.line)) {
            found.where = IN_PROSE;
            found.comments.rest.start = NULL;
        }
        found.before = lines;
    }
    count_present(&found);
    return found;
}

// ---- Cutting one out ----

static line_cursor up_to(line_cursor from, line_cursor end) {
    from.rest.end = end.rest.start;
    return from;
}

// Empty lines go first, so that messages give the lines of the whole text.
static void copy_lines(parsed_seed *seed, line_cursor lines, int64_t *copied, list *room) {
    while (seed_ok(seed) && next_line(&lines)) {
        span line = without_markup(lines.line);
        size_t gap = (size_t)max_i64(lines.number - *copied - 1, 0);
        char *added = list_extend(room, gap + span_length(line) + 1);
        seed_check_memory(seed, added != NULL);
        if (added != NULL) {
            memset(added, '\n', gap + span_length(line) + 1);
            memcpy(added + gap, line.start, span_length(line));
        }
        *copied = lines.number;
    }
}

void seed_check_pick(parsed_seed *seed, size_t count) {
    if (seed->request->pick > count) {
        seed_refuse(seed, 0, "there is no pattern %zu to pick: the seed holds %zu", seed->request->pick,
                    count);
    }
}

static bool may_hold_several(const life_request *request) {
    return request->alive == NULL && request->format != LIFE_FORMAT_BOARD &&
           request->format != LIFE_FORMAT_ROWCOL && request->format != LIFE_FORMAT_XY;
}

choice seed_choose(parsed_seed *seed, span text, list *room) {
    bool is_sought = seed_ok(seed) && may_hold_several(seed->request);
    survey found = find_patterns(is_sought ? text : span_of(""), seed->request->pick, false);
    if (is_sought && found.count == 0 && span_has(text, '_') && are_apgcodes(lines_of(text))) {
        found = find_patterns(text, seed->request->pick, true);
    }
    seed_check_pick(seed, found.count > 1 ? found.count : 1);
    choice chosen = {text, lines_of(text), span_of("")};
    int64_t copied = 0;
    if (found.count > 1) {
        copy_lines(seed, up_to(found.chosen.start, found.chosen.end), &copied, room);
        copy_lines(seed, found.rule_file, &copied, room);
    }
    if (found.count > 1 && seed_ok(seed)) {
        chosen.text = (span){room->items, (const char *)room->items + room->count};
        chosen.prose = up_to(found.chosen.lead, found.chosen.end);
        seed->has_skipped = true;
    }
    if (found.count > 1 && seed->request->choice != NULL) {
        *seed->request->choice = (life_choice){found.chosen_number, found.count};
    }
    if (found.count > 1 && seed_ok(seed) && seed->request->pick == 0) {
        chosen.sequel = span_is_empty(found.rule_file.rest) ? found.chosen.end.rest
                                                            : up_to(found.chosen.end, found.rule_file).rest;
        report_note(seed->request->choice == NULL ? seed->report : NULL, 0,
                    "the seed holds %zu patterns, and this is number %zu: --pick N opens another",
                    found.count, found.chosen_number);
    }
    return chosen;
}

void seed_keep_sequel(parsed_seed *seed, span sequel) {
    for (line_cursor lines = lines_of(sequel); seed_ok(seed) && next_line(&lines);) {
        span line = span_trim(without_markup(lines.line));
        if (take_tag(&line, "#C") || !span_is_empty(line)) {
            seed_add_comment(seed, "", line);
        }
    }
}
