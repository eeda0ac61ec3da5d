// What the Python package may ask about rules and grids. It is no part of the public C API. cffi reads this
// file with its # lines dropped.
#ifndef CSRC_UNIVERSE_FACTS_H_
#define CSRC_UNIVERSE_FACTS_H_

#include "game_of_life.h"

enum { FACTS_TEXT_SIZE = 96 };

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

#endif  // CSRC_UNIVERSE_FACTS_H_
