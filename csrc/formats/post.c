// Takes a seed out of the post that it was copied from: it chooses one pattern among several, and removes a
// forum's tags, Markdown's backticks and a reply's `>`.
//
// A pattern opens at a line that names its format, or at RLE's runs, and takes the comments just above with
// it. It ends at RLE's `!` and the comments below that, at closing markup, or where the next one opens.
// Apgcodes count only in a text with no other pattern, since one is often the title of an RLE.
#include <string.h>

#include "base/listed_text.h"
#include "base/report.h"
#include "formats/boards/lines.h"
#include "formats/formats.h"
#include "rules/files/rule_file.h"

typedef enum { IN_PROSE, IN_HEADING, IN_RUNS, IN_OTHER_CELLS, AFTER_CELLS } section;

// Each cursor is about to give the line that it names.
typedef struct {
    line_cursor lead;   // the first after the pattern before
    line_cursor start;  // its first
    line_cursor end;    // the one below its last
    bool is_announced;  // by a header, which outranks the rest when none is picked
    bool has_cells;
} found_pattern;

typedef struct {
    size_t pick;
    bool seeks_apgcodes;
    section where;
    line_cursor before;    // the line that is being looked at
    line_cursor comments;  // those just above it; `rest.start` is NULL if there are none
    found_pattern current;
    size_t count;
    found_pattern chosen;
    size_t chosen_number;
    line_cursor rule_file;  // a line `@RULE`; `rest` is empty if there is none
} pattern_search;

// ---- Telling lines apart ----

// A board may be drawn with `#`, and MCell's cells follow `#L`.
static bool is_comment_line(span line) {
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

// A quick test for a line that only goes on with the cells, as nearly every line of a large file does.
static bool is_plain_row(const pattern_search *found, span line) {
    return (found->where == IN_RUNS || found->where == IN_OTHER_CELLS) &&
           (is_digit(first_byte(line)) || is_one_of(first_byte(line), "bo$.*O-")) && !span_has(line, '!') &&
           !span_has(line, '=');
}

// Without these characters no further pattern can open, which spares a large file from being read twice.
static bool may_open_another(span rest, bool may_close_one) {
    const char *closing = may_close_one ? memchr(rest.start, '!', span_length(rest)) : NULL;
    span later = {closing != NULL ? closing + 1 : rest.start, rest.end};
    return span_has(rest, '=') || span_has(rest, '#') || span_has(rest, '[') || span_has(later, '!');
}

// ---- Finding the patterns ----

static void count_current(pattern_search *found) {
    const found_pattern *current = &found->current;
    found->count += current->has_cells;
    bool outranks = found->chosen_number == 0 || (current->is_announced && !found->chosen.is_announced);
    if (current->has_cells && (found->pick != 0 ? found->count == found->pick : outranks)) {
        found->chosen = *current;
        found->chosen_number = found->count;
    }
}

// Opens a new pattern, unless the line only goes on with the heading of the current one.
static void enter(pattern_search *found, section where, bool is_announced) {
    if (found->where != IN_HEADING) {
        line_cursor start = found->comments.rest.start != NULL ? found->comments : found->before;
        found_pattern *current = &found->current;
        current->end = current->end.rest.start < start.rest.start ? current->end : start;
        count_current(found);
        found_pattern next = {.lead = current->has_cells ? current->end : current->lead, .start = start};
        *current = next;
    }
    found->current.is_announced = found->current.is_announced || is_announced;
    found->where = where;
}

// A paste may have joined lines, so if another header follows the `!`, the line is taken again from there.
static void close_runs(pattern_search *found, span runs, line_cursor *lines) {
    const char *closing = memchr(runs.start, '!', span_length(runs));
    if (closing != NULL) {
        found->current.has_cells = found->current.has_cells || is_line_of_runs(runs);
        found->where = AFTER_CELLS;
    }
    span rest = {closing != NULL ? closing : runs.end, runs.end};
    if (find_rle_header(rest) != NULL) {
        lines->rest.start = rest.start + 1;
        lines->number--;
    }
}

// Takes a line that is neither blank nor a comment.
static void meet_text(pattern_search *found, span line, line_cursor *lines) {
    const char *header = found->seeks_apgcodes ? NULL : find_header(line, *lines);
    bool is_in_cells = found->where == IN_RUNS || found->where == IN_OTHER_CELLS;
    if (found->seeks_apgcodes && is_apgcode_line(line)) {
        enter(found, AFTER_CELLS, false);
        found->current.has_cells = true;
    } else if (header != NULL || (!is_in_cells && !found->seeks_apgcodes && opens_runs(line))) {
        enter(found, IN_RUNS, header != NULL);
        found->current.has_cells = header != NULL;
    } else if (found->where == IN_HEADING && !is_words(line)) {
        found->where = IN_OTHER_CELLS;
        found->current.has_cells = true;
    } else if (found->where == AFTER_CELLS) {
        found->where = IN_PROSE;
    }
    span runs = {header != NULL ? header : line.start, line.end};
    if (found->where == IN_RUNS && (header == NULL || has_runs_among_words(runs))) {
        close_runs(found, runs, lines);
    }
}

// A viewer's script, in double brackets, stands below its pattern.
static void meet_line(pattern_search *found, line_cursor *lines) {
    span line = span_trim(without_markup(lines->line));
    bool is_announced = format_signed_by(line) != LIFE_FORMAT_AUTO;
    bool is_comment = is_comment_line(line) && !(found->where == IN_RUNS && first_byte(line) == '!');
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

static pattern_search find_patterns(span text, size_t pick, bool seeks_apgcodes) {
    line_cursor lines = lines_of(text);
    pattern_search found = {pick, seeks_apgcodes, .before = lines, .current = {lines, lines, .end = lines}};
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
            found.current.end = lines;
        }
        if (lines.rest.start >= lines.line.end && ends_in_closing_tag(lines.line)) {
            found.where = IN_PROSE;
            found.comments.rest.start = NULL;
        }
        found.before = lines;
    }
    count_current(&found);
    return found;
}

// ---- Cutting one out ----

static line_cursor up_to(line_cursor from, line_cursor end) {
    from.rest.end = end.rest.start;
    return from;
}

// Empty lines stand for those that are left out, so that messages give the lines of the whole text.
static void copy_lines(parsed_seed *seed, line_cursor lines, int64_t *copied, list *room) {
    while (seed_ok(seed) && next_line(&lines)) {
        while (seed_ok(seed) && ++*copied < lines.number) {
            seed_append_line(seed, room, span_of(""));
        }
        seed_append_line(seed, room, without_markup(lines.line));
        *copied = lines.number;
    }
}

static void cut_out(parsed_seed *seed, const pattern_search *found, list *room, chosen_pattern *chosen) {
    const life_request *request = seed->request;
    int64_t copied = 0;
    copy_lines(seed, up_to(found->chosen.start, found->chosen.end), &copied, room);
    copy_lines(seed, found->rule_file, &copied, room);
    if (seed_ok(seed)) {
        chosen->text = span_of_list(room);
        chosen->prose = up_to(found->chosen.lead, found->chosen.end);
        seed->has_skipped = true;
    }
    if (request->choice != NULL) {
        *request->choice = (life_choice){found->chosen_number, found->count};
    }
    if (seed_ok(seed) && request->pick == 0) {
        chosen->trailing = span_is_empty(found->rule_file.rest)
                               ? found->chosen.end.rest
                               : up_to(found->chosen.end, found->rule_file).rest;
        report_note(request->choice == NULL ? seed->report : NULL, 0,
                    "the seed holds %zu patterns, and this is number %zu: --pick N opens another",
                    found->count, found->chosen_number);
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

chosen_pattern seed_choose(parsed_seed *seed, span text, list *room) {
    bool is_sought = seed_ok(seed) && may_hold_several(seed->request);
    pattern_search found = find_patterns(is_sought ? text : span_of(""), seed->request->pick, false);
    if (is_sought && found.count == 0 && span_has(text, '_') && are_apgcodes(lines_of(text))) {
        found = find_patterns(text, seed->request->pick, true);
    }
    seed_check_pick(seed, found.count > 1 ? found.count : 1);
    chosen_pattern chosen = {text, lines_of(text), span_of("")};
    if (found.count > 1) {
        cut_out(seed, &found, room, &chosen);
    }
    return chosen;
}

void seed_keep_trailing(parsed_seed *seed, span trailing) {
    for (line_cursor lines = lines_of(trailing); seed_ok(seed) && next_line(&lines);) {
        span line = span_trim(without_markup(lines.line));
        if (take_tag(&line, "#C") || !span_is_empty(line)) {
            seed_add_comment(seed, "", line);
        }
    }
}

// ---- Removing markup ----

// A picture may be drawn with `>` or backticks, so those are markup only in a format that names itself.
typedef enum { MARKUP_NONE, MARKUP_TAGS, MARKUP_SIGNS_TOO } markup;

static const char *header_in(span line) {
    return has_comment_mark(span_trim(line)) ? NULL : find_rle_header(line);
}

static bool names_its_format(span line) {
    return header_in(line) != NULL || format_signed_by(line) != LIFE_FORMAT_AUTO ||
           starts_with(line, "#Life") || starts_with(line, "!Name") ||
           (span_has(line, '$') && is_rle_body(lines_of(line)));
}

// Markup that matters comes no later than the line that names the format.
static markup markup_of(span text) {
    bool has_tags = false;
    bool has_any = false;
    bool is_named = false;
    for (line_cursor lines = lines_of(text); !is_named && next_filled_line(&lines);) {
        span bare = span_trim(without_markup(lines.line));
        is_named = names_its_format(bare);
        has_tags = has_tags || span_length(without_forum_tags(lines.line)) < span_length(lines.line);
        has_any = has_any || span_length(bare) < span_length(lines.line) ||
                  (header_in(bare) != NULL && !is_rle_header(bare));
    }
    return is_named && has_any ? MARKUP_SIGNS_TOO : has_tags ? MARKUP_TAGS : MARKUP_NONE;
}

// Drops any words that stand before the first RLE header, on its line.
static span from_header(parsed_seed *seed, const line_cursor *lines, span line, bool *has_header) {
    const char *header = *has_header ? NULL : header_in(line);
    span words = {line.start, header != NULL ? header : line.start};
    if (!span_is_blank(words)) {
        seed_note_skipped_part(seed, words, lines->number, "the text before the header");
    }
    *has_header = *has_header || header != NULL;
    line.start = words.end;
    return line;
}

span seed_without_markup(parsed_seed *seed, span text, list *room) {
    bool may_have_any = span_has(text, '[') || span_has(text, '`') || span_has(text, '>') ||
                        span_has(text, '=') || span_has(text, ':');
    markup kinds = may_have_any ? markup_of(text) : MARKUP_NONE;
    bool has_header = false;
    for (line_cursor lines = lines_of(text); kinds != MARKUP_NONE && seed_ok(seed) && next_line(&lines);) {
        span line = kinds == MARKUP_TAGS ? without_forum_tags(lines.line) : without_markup(lines.line);
        seed_append_line(seed, room, from_header(seed, &lines, line, &has_header));
    }
    return kinds != MARKUP_NONE && seed_ok(seed) ? span_of_list(room) : text;
}
