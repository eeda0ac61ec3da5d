// Any rule for two states and eight neighbours is a table: the next state, for each of the 512 ways in which
// 3x3 cells can be alive. Those are numbered as binary numbers, with these values for the nine places:
//
//     place  0 1 2       value  256 128  64
//            3 4 5               32  16   8
//            6 7 8                4   2   1
#ifndef CSRC_RULES_TABLE_H_
#define CSRC_RULES_TABLE_H_

#include "cells/orientation.h"

enum { PLACES = 9, MIDDLE_PLACE = 4, NEIGHBOURHOODS = 1 << PLACES, MOST_NEIGHBOURS = 8 };

enum { LIFE_STATES = 2 };

// Sets of places.
enum {
    THE_CELL = 0020,  // in octal, a digit is a row
    ALL_NINE = 0777,
    MOORE_NEIGHBOURS = 0757,
    HEXAGONAL_NEIGHBOURS = 0653,
    TRIPOD_NEIGHBOURS = 0241,  // every other one of those
    VON_NEUMANN_NEIGHBOURS = 0252,
    ROW_ABOVE = 0700,
    MIDDLE_ROW = 0070,
};

enum { ALL_SYMMETRIES = (1 << ORIENTATIONS) - 1 };  // see table_symmetries

typedef struct {
    bool next[NEIGHBOURHOODS];
} rule_table;

// What becomes of empty space.
typedef enum { BACKGROUND_STAYS_DEAD, BACKGROUND_STAYS_ALIVE, BACKGROUND_BLINKS } background_cycle;

// A background that stays alive is so from the start, and one that blinks is so in phase 1.
static inline bool background_is_alive(background_cycle background, int phase) {
    return background == BACKGROUND_STAYS_ALIVE || (background == BACKGROUND_BLINKS && phase == 1);
}

static inline unsigned value_of_place(int place) { return 1u << (PLACES - 1 - place); }

static inline int count_places(unsigned places) {
    static const uint8_t IN_ROW[8] = {0, 1, 1, 2, 1, 2, 2, 3};
    return IN_ROW[places >> 6] + IN_ROW[places >> 3 & 7] + IN_ROW[places & 7];
}

unsigned orient_neighbourhood(unsigned neighbourhood, orientation turn);
// A rule's symmetries have bit n set if a pattern in orientation n evolves as it did before.
unsigned symmetries_by(bool (*is_symmetric)(const void *rule, orientation turn), const void *rule);
unsigned table_symmetries(const rule_table *table);

bool table_reads_only(const rule_table *table, unsigned places);
// Whether it reads only the six neighbours of a hexagon, and is the same in all of their twelve orientations.
bool table_is_isotropic_on_hexagons(const rule_table *table);

background_cycle table_background(const rule_table *table);
// The table that the differences from the background follow in a phase: see rule.h.
rule_table table_of_differences(const rule_table *table, int phase);

// As a MAP holds it: a bit for each entry, from the highest bit of each byte down.
void table_pack(const rule_table *table, uint8_t packed[NEIGHBOURHOODS / 8]);
rule_table table_unpacked(const uint8_t packed[NEIGHBOURHOODS / 8]);

// The rule of births and survivals that counts just these neighbours.
rule_table table_of_counts(life_counts counts, unsigned neighbours);
// The reverse, for all eight neighbours. False if the table is no such rule.
bool table_as_counts(const rule_table *table, life_counts *counts);

#endif  // CSRC_RULES_TABLE_H_
