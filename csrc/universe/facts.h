// What the Python package may ask about rules and grids. It is no part of the public C API. cffi reads this
// file with its # lines dropped.
#ifndef CSRC_UNIVERSE_FACTS_H_
#define CSRC_UNIVERSE_FACTS_H_

#include "rules/seam.h"

enum { FACTS_TEXT_SIZE = 96, FACTS_TABLE_SIZE = 512, FACTS_MOST_STATES = 256 };

typedef struct {
    char counts[FACTS_TEXT_SIZE];  // the B/S rule that it equals; empty if there is none
    const char *family;
    int states;
    int marked_states;  // those of a History or Super rule whose text was read as two; else 0
    int range;
    bool is_table;       // of two states at a range of 1, which is what the analysis takes
    bool is_triangular;  // so that only a move with an even x + y keeps a pattern's future
    bool is_hexagonal;
    bool is_isotropic;
    bool is_transposable;  // whether it stays the same when x and y are exchanged
    bool has_b0;
    bool blinks;    // whether empty space comes alive and dies in turn
    int decisions;  // in its diagram; 0 for a B/S rule

    char suffix[FACTS_TEXT_SIZE];  // empty for the plane, and if the text has none
    life_edges edges;
    int64_t width;
    int64_t height;
} rule_facts;

// The rule's canonical spelling goes to one sink, and its file's text, if it has one, to the other.
life_status facts_of_text(const char *text, const life_rule_options *rules, rule_facts *out,
                          const life_sink *spelling, const life_sink *file, life_report *report);
rule_facts facts_of_universe(const life_universe *universe);
// Whether the next generation finds a blinking background alive. Never on a field.
bool facts_is_in_odd_phase(const life_universe *universe);
const char *facts_rule_name(size_t index);  // the common names; NULL past the last

// What a rule of the nearest neighbours sees. Sets of places and the table are numbered as in rules/table.h.
typedef struct {
    unsigned neighbours;  // none, if the rule is Larger than Life
    // What the live cells follow in the next generation; for History and Super, the rule beneath the marks.
    // Any other tree leaves it empty.
    bool next[FACTS_TABLE_SIZE];
} table_facts;

table_facts facts_of_table(const life_universe *universe);

// What a Larger than Life rule adds up.
typedef struct {
    int reach_x;
    int reach_y;
    uint8_t state_weights[FACTS_MOST_STATES];
} range_facts;

// The sinks get an int32_t weight for each offset, in reading order, and an int64_t for the least and for the
// most of each run of counts.
life_status facts_of_range(const life_universe *universe, range_facts *out, const life_sink *weights,
                           const life_sink *births, const life_sink *survivals, life_report *report);

seam facts_of_seam(const life_universe *universe, int across, int down);  // see grid_seam in rules/grid.h

#endif  // CSRC_UNIVERSE_FACTS_H_
