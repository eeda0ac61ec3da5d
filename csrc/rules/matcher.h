// A table of transitions that is matched as it runs, since its tree would be too large to build.
//
// An input is the cell or one of its neighbours. For each input and each state, a row has a bit for every
// transition that allows that state there. The first bit that all the inputs' rows share is the transition
// that applies. Before its bits, each row has a summary, with a bit for each group of 512 transitions in
// which it has any, so that most of a long table is passed over.
//
// Answers are memoized, so only the neighbourhoods that a pattern meets are ever worked out. An entry of the
// memo is one atomic word that holds all of its key, so threads share a matcher without a lock.
#ifndef CSRC_RULES_MATCHER_H_
#define CSRC_RULES_MATCHER_H_

#include <stdatomic.h>

#include "base/memory.h"
#include "rules/table.h"

enum { MATCHER_MEMO_BITS = 17 };

typedef struct {
    int states;
    int neighbours;               // they are the first inputs, and the cell is the next
    int places[MOST_NEIGHBOURS];  // of each neighbour
    bool permutes;                // whether a transition holds for its neighbours in any order
    size_t transitions;
    // The rest is set by matcher_create.
    uint64_t ring_mask;  // the neighbours' bytes of a ring: see matcher_next
    size_t summary_words;
    size_t group_words;  // fewer than a whole group's only if that is all of the table
    size_t row_words;    // with the summary
    uint64_t *rows;
    uint8_t *results;  // of each transition
    _Atomic uint64_t memo[1 << MATCHER_MEMO_BITS];
} matcher;

// Its transitions allow no state yet, and the caller fills in `results`. NULL without memory.
matcher *matcher_create(int states, const int *places, int neighbours, bool permutes, size_t transitions,
                        const life_allocator *allocator);
void matcher_free(matcher *self, const life_allocator *allocator);  // accepts NULL
// `transitions` has a bit for each from 64 * `word` on.
void matcher_allow(matcher *self, int input, int state, size_t word, uint64_t transitions);

// The next state, without the memo. With no match a cell stays as it is.
int matcher_search(const matcher *self, uint64_t ring, int cell);

// `first` is the north-west neighbour, among rows of cells that are `stride` apart. A ring has a byte for
// each place but the middle. Its hash loses nothing, so the slot and the rest of the hash identify it.
static inline int matcher_next(matcher *self, const uint8_t *first, int64_t stride) {
    uint64_t ring = 0;
#pragma GCC unroll 8
    for (int n = 0; n < MOST_NEIGHBOURS; n++) {
        int place = n + (n >= MIDDLE_PLACE);
        ring |= (uint64_t)first[place / 3 * stride + place % 3] << 8 * n;
    }
    ring &= self->ring_mask;
    uint64_t cell = first[stride + 1];
    uint64_t hash = (ring ^ ring >> 29) * 0x9e3779b97f4a7c15 + cell * 0xd6e8feb86659fd93;
    _Atomic uint64_t *slot = &self->memo[hash >> (64 - MATCHER_MEMO_BITS)];
    uint64_t key = hash << MATCHER_MEMO_BITS | 1 << 16 | cell << 8;  // the 1 tells it from an empty slot
    uint64_t next = atomic_load_explicit(slot, memory_order_relaxed) ^ key;
    if (next > UINT8_MAX) {
        next = (uint64_t)matcher_search(self, ring, (int)cell);
        atomic_store_explicit(slot, key | next, memory_order_relaxed);
    }
    return (int)next;
}

#endif  // CSRC_RULES_MATCHER_H_
