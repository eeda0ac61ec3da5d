// Any table, as logic gates: a binary decision diagram.
//
// A decision looks at one of the nine cells, and passes on one of two earlier answers. The first answers are
// "dead" and "alive", and the last is the next state. This is the rule "born if the north or the west is
// alive, but not both":
//
//     level    looks at    if dead    if alive    gives
//       0       north       dead       alive        a       a is the north
//       0       north       alive      dead         b       b is its opposite
//       1       west        a          b            next
//
// On vectors, a decision is one instruction for hundreds of cells. Equal decisions are made only once, so
// Hensel rules take about 30 to 100 of them, and no table takes more than 141.
#ifndef CSRC_RULES_DIAGRAM_H_
#define CSRC_RULES_DIAGRAM_H_

#include "rules/table.h"

// Answers are kept in numbered slots. The slot of one that is no longer needed is used again.
enum { MOST_DECISIONS = 141, SLOT_OF_DEAD = 0, SLOT_OF_ALIVE = 1, MOST_SLOTS = MOST_DECISIONS + 2 };

typedef struct {
    uint8_t if_dead;
    uint8_t if_alive;
    uint8_t gives;
} decision;

// The decisions that look at one place.
typedef struct {
    uint8_t place;
    uint8_t end;  // they start where those of the level before end
} diagram_level;

typedef struct {
    diagram_level levels[PLACES];
    decision decisions[MOST_DECISIONS];
    uint8_t answer;  // the slot that the next state ends up in
} diagram;

diagram diagram_of(const rule_table *table);

static inline int diagram_size(const diagram *rule) { return rule->levels[PLACES - 1].end; }

#endif  // CSRC_RULES_DIAGRAM_H_
