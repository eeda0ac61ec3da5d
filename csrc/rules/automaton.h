// An automaton is a rule, compiled. A family's parser makes it, and nothing changes it afterwards. Engines
// and formats ask about its properties, and never about the family that it came from.
#ifndef CSRC_RULES_AUTOMATON_H_
#define CSRC_RULES_AUTOMATON_H_

#include "rules/circuit.h"

// What becomes of empty space.
typedef enum { BACKGROUND_STAYS_DEAD, BACKGROUND_STAYS_ALIVE, BACKGROUND_BLINKS } background_cycle;

// The eight orientations are the sums of these, which apply in the order of a life_transform.
enum { ORIENTATION_NEGATES_X = 1, ORIENTATION_NEGATES_Y = 2, ORIENTATION_TRANSPOSES = 4, ORIENTATIONS = 8 };

typedef struct {
    char text[LIFE_RULE_TEXT_SIZE];  // its canonical spelling
    life_rule counts;                // as the public header gives a rule
    int states;
    int layers;           // the bits of a state
    int range;            // how far a cell sees
    unsigned symmetries;  // bit n is set if a pattern in orientation n evolves as it did before
    background_cycle background;
    int cost;  // of a generation, roughly, in generations of Life
    circuit program;
} automaton;

static inline bool automaton_is_life(const automaton *rule) { return rule->program.is_life; }

static inline bool automaton_has_symmetry(const automaton *rule, int orientation) {
    return rule->symmetries >> orientation & 1;
}

#endif  // CSRC_RULES_AUTOMATON_H_
