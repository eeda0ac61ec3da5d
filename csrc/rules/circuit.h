// A circuit is a table in the form that the kernels step fastest: Life's own gates, the general gates for any
// rule of births and survivals, or else a decision diagram. The first two are in game_of_life.c.
//
// The general gates know the cell, c, and the total of its 3x3 cells as binary digits: d1, d2, d4 and d8.
// While the total is below 8, the next state is a function of four bits. Any such function is an exclusive-or
// of some of their 16 products, and terms[n] is all ones if the product that the bits of n select is among
// them:
//
//     n          0    1    2     3      4     5      6       7        8    ...      15
//     product    1    c    d1   c d1    d2   c d2   d1 d2   c d1 d2   d4   ...   c d1 d2 d4
//
// A rule in which cells live on an odd total is d1 alone, so only terms[2] is set. This form takes two gates
// a term, where choosing from a table takes three. The totals 8 and 9 look like 0 and 1 to those terms, so
// two more put that right: terms[16] for the product d8, and terms[17] for d8 d1.
//
// Any other table becomes a binary decision diagram. A decision looks at one of the nine cells, and passes on
// one of two earlier answers. The first answers are "dead" and "alive", and the last is the next state. This
// is the rule "born if the north or the west is alive, but not both":
//
//     level    looks at    if dead    if alive    gives
//       0       north       dead       alive        a       a is the north
//       0       north       alive      dead         b       b is its opposite
//       1       west        a          b            next
//
// On vectors, a decision is one instruction for hundreds of cells. Equal decisions are made only once, so
// Hensel rules take about 30 to 100 of them, and no table takes more than 141.
#ifndef CSRC_RULES_CIRCUIT_H_
#define CSRC_RULES_CIRCUIT_H_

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

static inline int diagram_size(const diagram *rule) { return rule->levels[PLACES - 1].end; }

// A table that is the same upside down, as every Hensel rule is, fits in fewer bytes. The rows above and
// below a cell each have a code, and the codes' sum is a perfect hash of the pair: its low four bits pick a
// byte from a part, and each part takes SUMS_PER_PART sums, but for the last, which takes the rest. Three
// parts hold any such table, and two hold most of the simpler ones. A second part that is all zeros is not
// counted.
enum { ROW_KINDS = 8, PART_BYTES = 16, SUMS_PER_PART = 32, MOST_PARTS = 3 };

typedef struct {
    int parts;  // 0 if the table is not the same upside down
    uint8_t codes[ROW_KINDS];
    uint8_t bytes[MOST_PARTS * PART_BYTES];
} hashed_table;

enum { CIRCUIT_TERMS = 18 };

typedef enum { GATES_OF_LIFE, GATES_OF_COUNTS, GATES_OF_DIAGRAM } gate_kind;  // ever more general

typedef struct {
    gate_kind kind;
    uint64_t terms[CIRCUIT_TERMS];  // unless it is a diagram
    diagram decisions;              // if it is
    // Then also the table itself, a bit to an entry. The rows above and below pick the byte, as its high and
    // its low three bits, and the cell's own row picks the bit. In each row the west is the lowest bit.
    uint8_t packed[NEIGHBOURHOODS / 8];
    hashed_table hashed;  // the same bytes
} circuit;

// The circuits for the next generation and the one after, and so on in turn. They are of one kind, and differ
// only under a blinking background, or where two rules alternate: see rule.h.
typedef struct {
    const circuit *of[2];
} circuit_turns;

void circuit_terms(life_counts counts, uint64_t terms[CIRCUIT_TERMS]);
circuit circuit_of(const rule_table *table);
circuit circuit_of_diagram(const rule_table *table);  // even where gates would do
int circuit_cost(const circuit *gates);               // of a generation, roughly, in generations of Life

#endif  // CSRC_RULES_CIRCUIT_H_
