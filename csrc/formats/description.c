// Writes all that a file says in comments: the name, the settings, the user's own words, and a rule file.
#include <string.h>

#include "formats/formats.h"
#include "formats/settings.h"
#include "rules/rule.h"

// Golly would take the end of a much longer comment for cells.
enum { LONGEST_COMMENT = 8000 };

// ---- Settings ----

// One that is not needed is written all the same if a comment would be taken for it.
static bool open_setting(output *out, const snapshot *saved, const char *key, bool is_needed) {
    span comments = span_of(has_trait(saved, IS_FOR_DISPLAY) ? "" : saved->info.comments);
    bool is_written = is_needed || !span_is_empty(find_setting(comments, key).line);
    if (is_written) {
        put_text(out, saved->format->comments->comment);
        put_text(out, key);
        put_text(out, ": ");
    }
    return is_written;
}

static void put_line(output *out, const char *text) {
    put_text(out, text);
    put_byte(out, '\n');
}

static void put_rule_and_grid(output *out, const snapshot *saved) {
    life_edges usual = has_trait(saved, OPENS_ON_TORUS) ? LIFE_EDGES_TORUS : LIFE_EDGES_PLANE;
    // A board has a size line unless it is large, and then nothing else would show that it was cut short.
    bool is_large = saved->grid->width >= LIFE_DEFAULT_WIDTH && saved->grid->height >= LIFE_DEFAULT_HEIGHT &&
                    saved->grid->width + saved->grid->height > LIFE_DEFAULT_WIDTH + LIFE_DEFAULT_HEIGHT;
    bool is_usual = rule_is_life(saved->rule) && saved->grid->edges == usual && !is_large;
    if (!has_trait(saved, HOLDS_RULE) && open_setting(out, saved, "Rule", !is_usual)) {
        put_text(out, rule_text(saved->rule));
        put_line(out, grid_is_plane(saved->grid) && usual != LIFE_EDGES_PLANE ? ":T0,0" : saved->suffix);
    } else if (saves_rule_as_map(saved) && open_setting(out, saved, "Rule", true)) {
        put_line(out, rule_text(saved->rule));
    }
    bool would_widen = has_trait(saved, IS_GOLLYS) && grid_has_size(saved->grid) &&
                       min_i64(saved->grid->width, saved->grid->height) < rule_least_side(saved->rule);
    if (would_widen && open_setting(out, saved, "Grid", true)) {
        put_line(out, saved->suffix);
    }
}

// A frame is not cluttered with it, unless the future depends on it.
static void put_position(output *out, const snapshot *saved) {
    bool is_odd = int_bit(int_add(saved->left, saved->top), 0);
    bool is_needed = has_trait(saved, IS_FOR_DISPLAY) ? is_odd && rule_is_triangular(saved->rule)
                                                      : !int_is_zero(saved->left) || !int_is_zero(saved->top);
    if (!has_trait(saved, HOLDS_POSITION) && !grid_is_field(saved->grid) &&
        open_setting(out, saved, "Position", is_needed)) {
        put_pair(out, "", saved->left, ",", saved->top);
        put_byte(out, '\n');
    }
}

static void put_time(output *out, const snapshot *saved) {
    const life_info *info = &saved->info;
    bool blinks = info->rule->background == BACKGROUND_BLINKS;
    bool is_unsaid = int_compare(info->generation, saved->generation) != 0;
    if ((blinks || !has_trait(saved, HOLDS_GENERATION)) &&
        open_setting(out, saved, "Generation", is_unsaid)) {
        put_big_number(out, info->generation);
        put_byte(out, '\n');
    }
    bool is_out_of_phase =
        rule_blinks(info->rule, saved->grid) && info->is_in_odd_phase != int_bit(saved->generation, 0);
    if (info->rule->background != BACKGROUND_STAYS_DEAD &&
        open_setting(out, saved, "Background", is_out_of_phase || saved->is_as_in_golly)) {
        put_line(out, saved->is_as_in_golly ? AS_IN_GOLLY : info->is_in_odd_phase ? "alive" : "dead");
    }
}

void put_settings(output *out, const snapshot *saved) {
    put_rule_and_grid(out, saved);
    put_position(out, saved);
    put_time(out, saved);
    if (has_trait(saved, IS_FOR_DISPLAY) && rule_is_users_own(saved->rule)) {
        char checksum[CHECKSUM_SIZE];
        rule_file_checksum(saved->rule, checksum);
        open_setting(out, saved, "Rule file", true);
        put_line(out, checksum);
    }
}

// ---- Comments ----

// Takes as much of the text as one line holds.
static span take_line_of_comment(span *text) {
    span line = {text->start, text->start};
    while (!span_is_empty(*text) && span_length(line) < LONGEST_COMMENT) {
        take_character(text);
        line.end = text->start;
    }
    return line;
}

static void put_prefixed_line(output *out, const char *prefix, span text, bool spaced) {
    span opening = span_of(prefix);
    put_span(out, span_is_empty(text) ? span_trim(opening) : opening);
    put_text(out, spaced ? " " : "");
    put_span(out, text);
    put_byte(out, '\n');
}

// Where a name is a comment that starts with "Name:", a space keeps other comments from being read as one.
static void put_comment_line(output *out, span text, const comment_prefixes *prefixes) {
    bool names_are_comments = strstr(prefixes->name, "Name:") != NULL;
    bool spaced = names_are_comments && (starts_with(text, "Name:") || starts_with(text, " "));
    put_prefixed_line(out, prefixes->comment, text, spaced);
}

static void put_comment(output *out, span text, const comment_prefixes *prefixes) {
    do {
        put_comment_line(out, take_line_of_comment(&text), prefixes);
    } while (!span_is_empty(text));
}

void put_commented_rule_file(output *out, const snapshot *saved) {
    span file = span_of(rule_is_users_own(saved->rule) ? rule_file_text(saved->rule) : "");
    for (line_cursor lines = lines_of(file); next_line(&lines);) {
        put_comment_line(out, lines.line, saved->format->comments);
    }
}

void put_description(output *out, const snapshot *saved) {
    const life_info *info = &saved->info;
    const comment_prefixes *prefixes = saved->format->comments;
    span name = span_of(info->name);
    if (!span_is_empty(name)) {
        put_prefixed_line(out, prefixes->name, take_line_of_comment(&name), false);
    }
    put_settings(out, saved);
    if (!span_is_empty(name)) {
        put_comment(out, name, prefixes);
    }
    line_cursor lines = lines_of(span_of(info->comments));
    while (next_line(&lines)) {
        bool is_author =
            prefixes->author != NULL && strncmp(lines.line.start, "Author: ", strlen("Author: ")) == 0;
        if (is_author && span_length(lines.line) < LONGEST_COMMENT) {
            lines.line.start += strlen("Author: ");
            put_prefixed_line(out, prefixes->author, lines.line, false);
        } else {
            put_comment(out, lines.line, prefixes);
        }
    }
}

void put_tagged_lines(output *out, const snapshot *saved) {
    put_description(out, saved);
    put_commented_rule_file(out, saved);
    put_text(out, "#R ");
    put_rule(out, saved);
    if (!int_is_zero(saved->generation)) {
        put_text(out, "#G ");
        put_big_number(out, saved->generation);
        put_byte(out, '\n');
    }
}
