#include "analysis/rule_range.h"

#include "base/integer.h"
#include "rules/families/hensel.h"
#include "rules/spelling.h"

enum { ROWS = 3, ALL_BUT_THE_RIGHT = 0666, LONGEST_TEXT = 128 };

static unsigned slid_right(unsigned neighbourhood) { return neighbourhood << 1 & ALL_BUT_THE_RIGHT; }

// Where the window's right column is when it takes in the next cell for one of its rows.
static point next_entry(points cells, const size_t taken[ROWS], int row) {
    return taken[row] < cells.count ? cells.items[taken[row]] + point_at(0, 1 - row) : INT64_MAX;
}

// A 3x3 window slides along each row, and jumps ahead when it is empty.
void neighbourhoods_note(points cells, bool background, bool seen[NEIGHBOURHOODS]) {
    unsigned flip = background ? ALL_NINE : 0;
    size_t taken[ROWS] = {0};
    unsigned window = 0;
    point column = 0;
    seen[flip] = true;
    while (window != 0 || taken[0] < cells.count) {
        column = window != 0 ? column + 1
                             : min_i64(next_entry(cells, taken, 0),
                                       min_i64(next_entry(cells, taken, 1), next_entry(cells, taken, 2)));
        window = slid_right(window);
        for (int row = 0; row < ROWS; row++) {
            bool enters = next_entry(cells, taken, row) == column;
            window |= enters ? value_of_place(3 * row + 2) : 0;
            taken[row] += enters;
        }
        seen[window ^ flip] = true;
    }
}

// B0 is never free: it says what the background is.
static bool outcome(const rule_table *table, const bool *seen, bool otherwise, unsigned shape) {
    bool is_bound = shape == 0;
    for (int orientation = 0; orientation < ORIENTATIONS; orientation++) {
        is_bound = is_bound || seen[orient_neighbourhood(shape, orientation)];
    }
    return is_bound ? table->next[shape] : otherwise;
}

// Every letter is written out. `cell` is THE_CELL for survivals, and 0 for births.
static char *append_half(char *text, const rule_table *table, const bool *seen, bool otherwise,
                         unsigned cell) {
    for (int count = 0; count <= MOST_NEIGHBOURS; count++) {
        const char *letters = hensel_letters(count);
        char *end = text + 1;
        for (int i = 0; letters[i] != '\0'; i++) {
            *end = letters[i];
            end += outcome(table, seen, otherwise, hensel_shape(count, i) | cell);
        }
        unsigned sole_shape = (count > 0 ? MOORE_NEIGHBOURS : 0) | cell;
        *text = (char)('0' + count);
        text =
            (letters[0] != '\0' ? end > text + 1 : outcome(table, seen, otherwise, sole_shape)) ? end : text;
    }
    return text;
}

void rule_range_spell(const rule_table *table, const bool seen[NEIGHBOURHOODS], bool otherwise,
                      char text[RULE_TEXT_SIZE]) {
    char full[LONGEST_TEXT];
    char *births_end = append_half(stpcpy(full, "B"), table, seen, otherwise, 0);
    const char *end = append_half(stpcpy(births_end, "/S"), table, seen, otherwise, THE_CELL);
    rule_definition rule;
    stpcpy(text, rule_define_simply((span){full, end}, &rule) ? rule.text : "");
}
