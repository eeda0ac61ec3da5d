// A deck is up to 512 fields of a batch, as the stack of cells/stack.h, with spare stacks to work in.
#ifndef CSRC_ARRAYS_DECK_H_
#define CSRC_ARRAYS_DECK_H_

#include "arrays/rule_list.h"
#include "base/run.h"
#include "kernels/kernel.h"
#include "rules/automaton.h"

typedef struct {
    const batch *source;
    int64_t first;  // of its entries
    int64_t count;
    const kernel *kernel;
    const automaton *rule;  // of the first entry
    uint64_t *words;        // of all its stacks, which start as zeros
    run *progress;
    uint64_t terms[CIRCUIT_TERMS][LINE_WORDS];
    stack fields;
} deck;

// Whether so many fields of this size are quicker in a stack than one by one.
bool is_worth_a_stack(int64_t count, int64_t cells);
size_t deck_words(const grid *space, int stacks);
uint64_t *deck_stack(const deck *self, int n);
static inline int64_t deck_cells(const deck *self) { return self->fields.width * self->fields.height; }

// Packs the fields into stack 0. Stack 1 is for their next generation.
void deck_deal(deck *self);
// One generation, after which the two stacks have changed places. False if the run was stopped.
bool deck_step(const deck *self, stack *fields);

enum { STACKS_TO_FILM = 2 };
bool deck_film(deck *self, const record *kept);  // false if the run was stopped

#endif  // CSRC_ARRAYS_DECK_H_
