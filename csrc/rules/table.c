#include "rules/table.h"

#include <string.h>

#include "cells/byte_map.h"
#include "game_of_life.c"

// Exchanges some places with those that are `distance` bits higher.
static unsigned exchange(unsigned neighbourhood, unsigned places, int distance) {
    unsigned unlike = (neighbourhood ^ neighbourhood >> distance) & places;
    return neighbourhood ^ unlike ^ unlike << distance;
}

unsigned orient_neighbourhood(unsigned neighbourhood, orientation turn) {
    unsigned turned = neighbourhood;
    if (transposes(turn)) {
        turned = exchange(exchange(turned, 0042, 2), 0004, 4);
    }
    turned = negates_x(turn) ? exchange(turned, 0111, 2) : turned;
    return negates_y(turn) ? exchange(turned, 0007, 6) : turned;
}

static bool has_symmetry(const void *rule, orientation turn) {
    const rule_table *table = rule;
    bool same = true;
    for (unsigned n = 0; same && n < NEIGHBOURHOODS; n++) {
        same = table->next[n] == table->next[orient_neighbourhood(n, turn)];
    }
    return same;
}

unsigned symmetries_by(bool (*is_symmetric)(const void *rule, orientation turn), const void *rule) {
    unsigned symmetries = 0;
    for (orientation turn = 0; turn < ORIENTATIONS; turn++) {
        symmetries |= (unsigned)is_symmetric(rule, turn) << turn;
    }
    return symmetries;
}

unsigned table_symmetries(const rule_table *table) { return symmetries_by(has_symmetry, table); }

bool table_reads_only(const rule_table *table, unsigned places) {
    bool same = true;
    for (unsigned n = 0; same && n < NEIGHBOURHOODS; n++) {
        same = table->next[n] == table->next[n & places];
    }
    return same;
}

static unsigned turn_hexagon(unsigned neighbourhood) {
    static const int RING[] = {0, 1, 5, 8, 7, 3, 0};
    unsigned turned = neighbourhood & THE_CELL;
    for (int n = 0; n < 6; n++) {
        turned |= (neighbourhood & value_of_place(RING[n])) != 0 ? value_of_place(RING[n + 1]) : 0;
    }
    return turned;
}

bool table_is_isotropic_on_hexagons(const rule_table *table) {
    bool same = table_reads_only(table, HEXAGONAL_NEIGHBOURS | THE_CELL) &&
                has_symmetry(table, ORIENTATION_TRANSPOSES);
    for (unsigned n = 0; same && n < NEIGHBOURHOODS; n++) {
        same = table->next[n] == table->next[turn_hexagon(n)];
    }
    return same;
}

background_cycle table_background(const rule_table *table) {
    return !table->next[0]         ? BACKGROUND_STAYS_DEAD
           : table->next[ALL_NINE] ? BACKGROUND_STAYS_ALIVE
                                   : BACKGROUND_BLINKS;
}

rule_table table_of_differences(const rule_table *table, int phase) {
    unsigned background = background_is_alive(table_background(table), phase) ? ALL_NINE : 0;
    rule_table differences = {0};
    for (unsigned n = 0; n < NEIGHBOURHOODS; n++) {
        differences.next[n] = table->next[n ^ background] != table->next[background];
    }
    return differences;
}

// These two take eight entries at a time.
void table_pack(const rule_table *table, uint8_t packed[NEIGHBOURHOODS / 8]) {
    for (int n = 0; n < NEIGHBOURHOODS / 8; n++) {
        uint64_t entries = 0;
        memcpy(&entries, table->next + 8 * n, sizeof entries);
        packed[n] = (uint8_t)(entries * UINT64_C(0x8040201008040201) >> 56);
    }
}

rule_table table_unpacked(const uint8_t packed[NEIGHBOURHOODS / 8]) {
    rule_table table = {0};
    for (int n = 0; n < NEIGHBOURHOODS / 8; n++) {
        uint64_t entries = packed[n] * UINT64_C(0x8040201008040201) >> 7 & EACH_BYTE;
        memcpy(table.next + 8 * n, &entries, sizeof entries);
    }
    return table;
}

// Every B/S rule is made here, so it must be quick. Eight entries in a row differ only in the bottom three
// cells, and depend otherwise just on the cell and the count above those three. So each such run of eight is
// worked out once, and then copied.
rule_table table_of_counts(life_counts counts, unsigned neighbours) {
    enum { ROWS = 8, COUNTS_ABOVE = 6 };
    bool endings[2][COUNTS_ABOVE][ROWS];
    for (unsigned row = 0; row < ROWS; row++) {
        for (int above = 0; above < COUNTS_ABOVE; above++) {
            endings[false][above][row] = next_state(counts, false, above + count_places(row & neighbours));
            endings[true][above][row] = next_state(counts, true, above + count_places(row & neighbours));
        }
    }
    rule_table table = {0};
    for (unsigned n = 0; n < NEIGHBOURHOODS; n += ROWS) {
        memcpy(table.next + n, endings[(n & THE_CELL) != 0][count_places(n & neighbours)], ROWS);
    }
    return table;
}

bool table_as_counts(const rule_table *table, life_counts *counts) {
    static const unsigned WITH_COUNT[MOST_NEIGHBOURS + 1] = {0, 01, 03, 07, 017, 057, 0157, 0357, 0757};
    *counts = (life_counts){0};
    for (int count = 0; count <= MOST_NEIGHBOURS; count++) {
        counts->birth |= (uint16_t)(table->next[WITH_COUNT[count]] << count);
        counts->survival |= (uint16_t)(table->next[WITH_COUNT[count] | THE_CELL] << count);
    }
    rule_table counted = table_of_counts(*counts, MOORE_NEIGHBOURS);
    return memcmp(&counted, table, sizeof counted) == 0;
}
