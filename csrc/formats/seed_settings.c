// Obeys a seed's settings, once its cells are read.
#include <inttypes.h>

#include "base/listed_text.h"
#include "formats/formats.h"
#include "formats/settings.h"
#include "rules/families/families.h"
#include "rules/rule.h"

enum { MOST_WORDS_IN_A_NAME = 4 };

// The most of the first words that make a known rule, as in `Day & Night, by Nathan Thompson`. May be empty.
// Many of the lesser names are plain words, so one of those must stand apart, unlike in `Simple rules apply`.
static span opening_rule(span words) {
    span found = span_of("");
    span rest = words;
    for (int n = 0; n < MOST_WORDS_IN_A_NAME && !span_is_empty(rest); n++) {
        span first = {words.start, take_word(&rest).end};
        bool has_stop = is_one_of((uint8_t)first.end[-1], ",;.");
        first.end -= has_stop;
        take_blanks(&rest);
        bool runs_on = n == 0 && !has_stop && is_in_word(rest) && !starts_with(rest, "by ");
        bool may_be_prose = runs_on && meanings_of_name(first).rank != NAME_IS_FIRM;
        found = !may_be_prose && rule_is_known(rule_split(first).rule) ? first : found;
    }
    return found;
}

// One word, or a few with capitals, as against `see below`.
static bool may_be_name(span words) {
    int count = 0;
    bool has_capitals = true;
    for (; !span_is_empty(words); count++) {
        has_capitals = has_capitals && first_byte(words) < 'a';
        take_word(&words);
        take_blanks(&words);
    }
    return count == 1 || (count < MOST_WORDS_IN_A_NAME && has_capitals);
}

// Empty if the words only speak of the rules. Any that may name one are given whole, to be found or refused.
static span rule_among(const parsed_seed *seed, span words) {
    span opening = opening_rule(words);
    bool has_file =
        seed->embedded_line != 0 || !span_is_empty(seed_commented_rule_file(seed, rule_split(words).rule));
    bool is_whole =
        has_file || (span_is_empty(opening) && (may_be_name(words) || mentions_another_rule(words)));
    return is_whole ? words : opening;
}

// The header's MAP gives way to the rule's own spelling, unless another program has changed the rule since.
static void respell_map(parsed_seed *seed) {
    setting found = seed_setting(seed, "Rule");
    rule_definition own = {0};
    char map[RULE_TEXT_SIZE] = "";
    if (!span_is_empty(found.value) && rule_marked_states(found.value) == LIFE_STATES &&
        rule_define_simply(found.value, &own) && own.is_map_in_golly) {
        spell_map(&own.table, map);
    }
    list *copy = &seed->copies[COPY_OF_RULE];
    if (seed_drop_setting(seed, found, map[0] != '\0' && same_text(seed->spelt, span_of(map)))) {
        copy->count = 0;
        seed_check_memory(seed, list_append(copy, own.text, strlen(own.text)));
        seed->spelt = span_of_list(copy);
        if (seed->request->rule == NULL) {
            rule_free_data(&seed->rule);
            seed->rule = own;
        }
    }
}

// Gives whether the seed says that it is on the plane.
static bool obey_rule(parsed_seed *seed) {
    setting found = seed_setting(seed, "Rule");
    span rule = seed->has_rule ? span_of("") : rule_among(seed, found.value);
    bool is_kept = span_length(rule) < span_length(found.value);
    list *copy = &seed->copies[COPY_OF_RULE];
    seed_check_memory(seed, span_is_empty(rule) || list_append(copy, rule.start, span_length(rule)));
    if (copy->count > 0) {
        seed_drop_setting(seed, found, !is_kept);
        seed_read_rule(seed, span_of_list(copy), 0);
    }
    return grid_is_plane(&seed->grid) || (seed->is_frame && seed->has_rule && !grid_has_size(&seed->grid));
}

static void check_rule_file(parsed_seed *seed) {
    char checksum[CHECKSUM_SIZE];
    setting found = seed_setting(seed, "Rule file");
    rule_file_checksum(&seed->rule, checksum);
    if (seed_drop_setting(seed, found, !span_is_empty(found.line)) && seed->request->rule == NULL &&
        seed->embedded_line == 0 && !spells(found.value, checksum)) {
        seed_refuse(seed, 0, "the frame was printed under another rule file named %s: give that with --rule",
                    rule_text(&seed->rule));
    }
}

// A picture that fills its own grid is placed as RLE would be, and no longer as a board.
static void place_picture(parsed_seed *seed, bool is_on_plane) {
    const life_grid *grid = &seed->grid;
    bool is_as_wide = grid->width == 0 || seed->width == grid->width;
    bool is_whole = is_as_wide && (grid->height == 0 || seed->height == grid->height);
    bool is_half_a_row = seed->height == 1 && seed_bounds(seed).right < seed->width;
    bool is_cut =
        seed->height < grid->height && (seed->is_frame || seed->width == grid->width || is_half_a_row);
    if (seed->has_rule && is_cut && !grid_has_size(&seed->asked)) {
        seed_refuse(seed, 0,
                    "the picture has %" PRId64 " of its grid's %" PRId64 " rows: it may have been cut short",
                    seed->height, grid->height);
    } else if (is_on_plane || (seed->has_rule && grid_has_size(grid) && is_whole)) {
        seed->format = LIFE_FORMAT_CELLS;
        seed->positioned = grid_has_size(grid);
    }
    if (seed->format == LIFE_FORMAT_CELLS && is_whole) {
        life_int x = {{0}};
        life_int y = {{0}};
        setting found = seed_setting(seed, "Position");
        bool is_moved = take_big_integer(&found.value, &x) && take_byte(&found.value, ',') &&
                        take_big_integer(&found.value, &y) && span_is_empty(found.value);
        seed_drop_setting(seed, found, is_moved && !grid_is_field(grid));
        seed->x = grid->width == 0 && is_moved ? x : life_int_of(-(grid->width / 2));
        seed->y = grid->height == 0 && is_moved ? y : life_int_of(-(grid->height / 2));
    }
}

void seed_obey_settings(parsed_seed *seed) {
    bool is_on_plane = obey_rule(seed);
    respell_map(seed);
    if (seed->is_frame) {
        check_rule_file(seed);
    }
    if (seed->is_frame && !seed->has_rule && seed->width == LIFE_DEFAULT_WIDTH &&
        seed->height <= LIFE_DEFAULT_HEIGHT) {
        seed->grid = grid_usual(LIFE_EDGES_TORUS);
        seed->positioned =
            seed->height < LIFE_DEFAULT_HEIGHT && !grid_has_size(&seed->asked);  // only empty rows are lost
    }
    if (seed->format == LIFE_FORMAT_BOARD || seed->format == LIFE_FORMAT_CELLS) {
        place_picture(seed, is_on_plane);
    }
}

// Where the format has a field for the generation, that gives the phase, and so may be out by one. Any other
// number is left from before another program ran the file.
static void obey_generation(parsed_seed *seed, bool blinks) {
    life_int number = {{0}};
    setting found = seed_setting(seed, "Generation");
    bool is_number = is_digit(first_byte(found.value)) && take_big_integer(&found.value, &number) &&
                     span_is_empty(found.value);
    bool has_field = seed->is_frame || (seed->traits & HOLDS_GENERATION) != 0;
    bool is_near = int_compare(int_shift_right(number, 1), int_shift_right(seed->generation, 1)) == 0;
    if (seed_drop_setting(seed, found, is_number && (!has_field || (blinks && is_near)))) {
        seed->generation = number;
    }
}

void seed_obey_time(parsed_seed *seed, const life_rule *rule) {
    obey_generation(seed, rule->background == BACKGROUND_BLINKS);
    setting found = seed_setting(seed, "Background");
    bool has_b0 = rule->background != BACKGROUND_STAYS_DEAD;
    bool is_alive = spells(found.value, "alive");
    seed->is_as_in_golly = spells(found.value, AS_IN_GOLLY);
    if (seed_drop_setting(seed, found,
                          seed->is_as_in_golly || (has_b0 && (is_alive || spells(found.value, "dead"))))) {
        seed->is_in_odd_phase = seed->is_as_in_golly ? seed->is_in_odd_phase : is_alive;
    }
}
