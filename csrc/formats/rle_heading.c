// How RLE is told from other text, and all that stands above its runs.
#include <string.h>

#include "formats/formats.h"

// ---- Telling RLE from other text ----

// Takes `key =`, and any comma before it.
static bool take_key(span *line, const char *key) {
    span ahead = *line;
    take_blanks(&ahead);
    take_byte(&ahead, ',');
    take_blanks(&ahead);
    bool found = take_prefix(&ahead, key);
    take_blanks(&ahead);
    found = found && take_byte(&ahead, '=');
    take_blanks(&ahead);
    *line = found ? ahead : *line;
    return found;
}

static bool is_key(span text, const char *key) { return take_key(&text, key); }

bool is_rle_header(span line) {
    int64_t width = 0;
    return is_one_of(first_byte(line), "xX") && take_key(&line, "x") && take_integer(&line, &width);
}

// Whether a line holds nothing but two-state runs, up to any `!`.
static bool is_runs(span line) {
    do {
        take_blanks(&line);
    } while (is_one_of(first_byte(line), "0123456789bo$") && take_character(&line));
    return span_is_empty(line) || first_byte(line) == '!';
}

// The same for many states. Capitals and dots also make words and pictures, so here no blanks are allowed.
static bool is_state_runs(span line) {
    take_while(&line, "0123456789.$pqrstuvwxyABCDEFGHIJKLMNOPQRSTUVWX");
    return span_is_empty(line) || first_byte(line) == '!';
}

bool is_line_of_runs(span line) { return is_runs(line) || is_state_runs(line); }

// Whether a letter is one that runs are usually spelt with.
static bool is_usual_letter(span text, bool has_states) {
    bool is_prefix =
        span_length(text) > 1 && is_one_of(first_byte(text), "pqrstuvwxy") && text.start[1] < 'Y';
    return is_one_of(first_byte(text), has_states ? "bo" : "boA") ||
           (has_states && (first_byte(text) < 'Y' || is_prefix));
}

// Whether it opens with words, and one of them cannot be runs. `boo` can, and `x` is an old mark for a cell.
bool starts_as_prose(span text, bool has_states) {
    enum { LOOK_AHEAD = 80 };
    span ahead = text;
    if (span_length(text) > LOOK_AHEAD) {  // a state such as `pA` must not be cut in two
        ahead.end = text.start + LOOK_AHEAD + (text.start[LOOK_AHEAD - 1] >= 'p');
    }
    line_cursor lines = lines_of(ahead);
    span after = text;  // a quick look clears nearly every line of runs
    while (is_letter(first_byte(after))) {
        after.start++;
    }
    bool is_word = after.start > text.start && !is_digit(first_byte(after)) && next_line(&lines);
    bool found = false;
    while (is_word && !found && !span_is_empty(lines.line)) {
        span word = take_word(&lines.line);
        take_blanks(&lines.line);
        span rest = word;
        bool is_odd = false;
        for (; is_letter(first_byte(rest)) || first_byte(rest) == '\''; rest.start++) {
            span letters = {rest.start,
                            rest.start + 1 + is_letter(first_byte((span){rest.start + 1, rest.end}))};
            is_odd = is_odd || !is_usual_letter(letters, has_states);
        }
        is_word = rest.start > word.start && is_made_of(rest, "!,.:;?)");
        found = is_word && is_odd && rest.start - word.start > 1;
    }
    return found;
}

static bool is_state_body(line_cursor lines) {
    bool valid = span_has(lines.rest, '$');  // which spares reading a picture of . and O
    bool has_rows = false;
    bool ended = false;
    while (valid && !ended && next_filled_line(&lines)) {
        if (first_byte(lines.line) != '#') {
            valid = first_byte(lines.line) != '!' && is_state_runs(lines.line);
            has_rows = has_rows || span_has(lines.line, '$');
            ended = span_has(lines.line, '!');
        }
    }
    return valid && has_rows && ended;
}

const char *find_rle_header(span line) {
    const char *found = NULL;
    for (span rest = span_has(line, '=') ? line : span_of(""); found == NULL && !span_is_empty(rest);
         rest.start++) {
        span ahead = rest;
        int64_t width = 0;
        bool starts_here = is_rle_header(rest) && take_key(&ahead, "x") && take_integer(&ahead, &width);
        found = starts_here && is_key(ahead, "y") ? rest.start : NULL;
    }
    return found;
}

static bool is_two_state_body(line_cursor lines) {
    bool valid = true;
    bool has_cells = false;
    bool has_rows = false;
    bool ended = false;
    while (valid && !ended && next_filled_line(&lines)) {
        if (has_rows && has_cells && starts_as_prose(lines.line, false)) {
            ended = true;
        } else if (first_byte(lines.line) != '#' && (has_cells || first_byte(lines.line) != '!')) {
            valid = is_runs(lines.line) && (first_byte(lines.line) != '!' || span_length(lines.line) == 1);
            has_cells = has_cells || span_has(lines.line, 'o') || span_has(lines.line, 'b');
            has_rows = has_rows || span_has(lines.line, '$');
            ended = span_has(lines.line, '!');
        }
    }
    return valid && has_cells && (has_rows || ended);
}

bool is_rle_body(line_cursor lines) { return is_two_state_body(lines) || is_state_body(lines); }

// ---- Reading ----

// Where the runs start on a header's line: a paste may have joined the lines into one.
static const char *find_runs(span text) {
    take_word(&text);
    take_blanks(&text);
    span rest = text;
    bool found = (is_runs(text) && (span_has(text, '!') || span_has(text, '$'))) ||
                 (is_state_runs(take_word(&rest)) && span_has(text, '$'));
    return found ? text.start : text.end;
}

// A rule such as `B3/S23` ends at a blank, and other keys may follow it. A name may have blanks in it.
static span rule_in(parsed_seed *seed, span text, int64_t line) {
    span rest = span_trim(text);
    span word = take_word(&rest);
    take_blanks(&rest);
    bool is_whole = (span_has(word, '/') && word.end[-1] != '/') ||
                    (starts_with(word, "MAP") && span_length(word) >= strlen("MAPAAAAAA")) ||
                    starts_with_numbered(word, "W") || (span_has(rest, '=') && word.end[-1] == ',');
    bool is_followed = is_whole && span_length(rest) > 1 && !is_one_of(first_byte(rest), ":0123456789");
    if (is_followed) {
        seed_note_skipped_part(seed, rest, line, "the text after the rule");
    }
    span rule = is_followed ? word : span_trim(text);
    take_ending(&rule, ",");
    return rule;
}

// Where the key `rule =` stands, after a comma or a blank; the text's end if nowhere.
static const char *find_rule_key(span text) {
    bool is_apart = true;
    for (; !span_is_empty(text) && !(is_apart && starts_with(text, "rule") && is_key(text, "rule"));
         text.start++) {
        is_apart = !is_in_word(text);
    }
    return text.start;
}

// Other programs add keys of their own, such as `color = (255,0,0)`. One that holds a rule is more likely a
// misspelt `rule =`, and is not skipped.
static bool skip_other_keys(parsed_seed *seed, span keys, int64_t line) {
    bool is_empty = is_made_of(span_trim(keys), ", \t");
    bool are_keys = span_has(keys, '=') && !mentions_another_rule(keys);
    if (are_keys) {
        take_byte(&keys, ',');
        seed_note_skipped_part(seed, keys, line, "an unknown key");
    }
    return is_empty || are_keys;
}

// Leaves `lines` where the runs start.
static void read_header(parsed_seed *seed, line_cursor *lines) {
    span rest = lines->line;
    bool valid = take_key(&rest, "x") && take_integer(&rest, &seed->width) && take_key(&rest, "y") &&
                 take_integer(&rest, &seed->height);
    span keys = {rest.start, find_rule_key(rest)};
    bool has_rule = keys.end < rest.end;
    rest.start = has_rule ? keys.end : rest.start;
    if (!take_key(&rest, "rule")) {
        take_byte(&rest, ',');
    }
    const char *runs = find_runs(rest);
    keys.end = has_rule ? keys.end : runs;
    if (!valid || !skip_other_keys(seed, keys, lines->number)) {
        seed_refuse_line(seed, lines, "an RLE header, such as x = 3, y = 3, rule = B3/S23");
    }
    span rule = has_rule ? rule_in(seed, (span){rest.start, runs}, lines->number) : span_of("");
    if (!span_is_empty(rule)) {
        seed_read_first_rule(seed, rule, lines->number);
    }
    lines->line.start = runs;
}

static void read_position(parsed_seed *seed, span *text, int64_t line) {
    seed->positioned = take_big_integer(text, &seed->x) && take_byte(text, ',');
    take_blanks(text);
    span word = take_word(text);
    if (!seed->positioned || !take_big_integer(&word, &seed->y) || !span_is_empty(word)) {
        seed_refuse(seed, line, "the position is not two whole numbers, as in Pos=-5,7");
    }
}

// Golly's extended RLE: `#CXRLE Pos=-5,7 Gen=100`.
static void read_extension(parsed_seed *seed, span text, int64_t line) {
    while (seed_ok(seed) && take_blanks(&text)) {
        if (take_key(&text, "Pos")) {
            read_position(seed, &text, line);
        } else if (take_key(&text, "Gen")) {
            seed_read_generation(seed, &text, line);
        } else {
            take_word(&text);
        }
    }
}

bool is_old_position(span line) {
    return (take_prefix(&line, "#P") || take_prefix(&line, "#R")) && take_blanks(&line) &&
           take_two_integers(&line);
}

void read_rle_heading(parsed_seed *seed, line_cursor *lines) {
    while (seed_next_line(seed, lines) && has_comment_mark(lines->line)) {
        span text = lines->line;
        if (take_prefix(&text, "#CXRLE")) {
            seed->opens_as_ours = starts_with(text, " Pos=");
            read_extension(seed, text, lines->number);
        } else if (is_old_position(text)) {
            seed_note_skipped(seed, lines, "a position that is not in a #CXRLE line, as Golly does");
        } else if (take_rule_tag(&text)) {
            seed_read_first_rule(seed, text, lines->number);
        } else {
            seed_read_hash_line(seed, lines->line);
        }
        lines->line.start = lines->line.end;
    }
    if (is_rle_header(lines->line)) {
        read_header(seed, lines);
    }
}

// ---- Writing ----

void write_rle_heading(output *out, const snapshot *saved) {
    bool has_generation = !int_is_zero(saved->generation);
    if (!grid_is_plane(saved->grid) || has_generation || !int_is_zero(saved->x) || !int_is_zero(saved->y)) {
        put_pair(out, "#CXRLE Pos=", saved->x, ",", saved->y);
        if (has_generation) {
            put_text(out, " Gen=");
            put_big_number(out, saved->generation);
        }
        put_byte(out, '\n');
    }
    put_description(out, saved);
    put_pair(out, "x = ", life_int_of(saved->width), ", y = ", life_int_of(saved->height));
    put_text(out, ", rule = ");
    put_rule(out, saved);
}
