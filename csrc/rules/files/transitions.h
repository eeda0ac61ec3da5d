// A table's transitions, in a form that can be matched one neighbour at a time.
//
// A partial transition is what remains of one once some neighbours have matched: a set of states for each of
// the others, and the result. A step leads from it to the partial that remains after one more neighbour.
// Equal partials are stored once, so transitions that end alike merge as they are matched.
//
// Ordinarily a partial has one step, which uses up its first set. Under `permute`, the next neighbour may use
// up any of them. That makes at most 2^8 partials of a transition, where listing its orders would make 8!.
#ifndef CSRC_RULES_FILES_TRANSITIONS_H_
#define CSRC_RULES_FILES_TRANSITIONS_H_

#include "rules/definition.h"

// ---- Sets of states, with a bit for each ----

enum { STATES_PER_WORD = 64, STATE_SET_WORDS = LIFE_MAX_STATES / STATES_PER_WORD };

typedef struct {
    uint64_t words[STATE_SET_WORDS];
} state_set;

static inline bool state_set_has(const state_set *set, int state) {
    return set->words[(unsigned)state / STATES_PER_WORD] >> (unsigned)state % STATES_PER_WORD & 1;
}

static inline void state_set_add(state_set *set, int state) {
    set->words[state / STATES_PER_WORD] |= UINT64_C(1) << state % STATES_PER_WORD;
}

static inline bool state_set_has_all(const state_set *set, const state_set *part) {
    uint64_t missing = 0;
    for (int n = 0; n < STATE_SET_WORDS; n++) {
        missing |= part->words[n] & ~set->words[n];
    }
    return missing == 0;
}

// ---- Storing transitions ----

typedef uint16_t set_number;  // below LIFE_MAX_STATES, it stands for that state alone

typedef struct {
    set_number neighbours[MOST_NEIGHBOURS];  // in the order in which a tree looks at them
    int count;
    set_number cell;
    uint8_t result;
} transition;

typedef struct {
    uint32_t next;
    set_number set;
    uint8_t neighbours_left;  // after this one
} partial_step;

typedef struct {
    uint32_t first_step;
    uint8_t step_count;
    uint8_t result;
    bool always_matches;  // whatever the other neighbours are
} partial;

typedef struct {
    uint32_t partial;
    set_number cell;
} whole_transition;

typedef struct {
    int states;
    bool permutes;
    state_set every_state;
    keyed_list sets;       // of state_set
    key_map lower_halves;  // of those: see number_of_set
    list transitions;      // in order
    // These three are filled by transition_store_split.
    keyed_list partials;  // of partial
    list steps;           // of partial_step
    list table;           // of whole_transition, in order
    size_t most_partials;
    life_status status;  // LIFE_NO_MEMORY, or LIFE_TOO_BIG past `most_partials`
} transition_store;

transition_store transition_store_of(int states, bool permutes, const life_allocator *allocator);
void transition_store_free(transition_store *store);

set_number number_of_set(transition_store *store, const state_set *set);  // equal sets get one number
void transition_store_add(transition_store *store, transition added);
void transition_store_split(transition_store *store, size_t most_partials);  // into partials
// The transitions as they are, for when they cannot be compiled. `neighbours` is a set of places. NULL
// without memory.
matcher *transition_store_matcher(const transition_store *store, unsigned neighbours);

static inline const state_set *set_numbered(const transition_store *store, set_number number) {
    return (const state_set *)store->sets.items.items + number;
}

// States that no transition tells apart at some place are an equivalence class there. Only one of each class
// need be tried.
typedef struct {
    int count;
    uint8_t of_state[LIFE_MAX_STATES];
    uint8_t member[LIFE_MAX_STATES];  // one of each class
} state_classes;

state_classes classes_of_neighbour(const transition_store *store, int neighbours_left);  // after that one
state_classes classes_of_cell(const transition_store *store);

// ---- Compiling them, in compiler.c ----

// What that may use. A short table can tell more neighbourhoods apart than memory holds.
typedef struct {
    int64_t bytes;
    int64_t effort;  // a unit is one or two nanoseconds
} compile_budget;

// The store must be split. `neighbours` is a set of places. Gives LIFE_TOO_BIG past the budget, or
// LIFE_NO_MEMORY. Either way, the caller frees `out->entries`.
life_status compile_transitions(const transition_store *store, unsigned neighbours, compile_budget budget,
                                state_tree *out);

#endif  // CSRC_RULES_FILES_TRANSITIONS_H_
