// A table's transitions, in a form that can be matched one neighbour at a time.
//
// A clause is what remains of a transition once some neighbours have matched: a set of states for each of
// the others, and the result. A step leads from it to the clause that remains after one more neighbour. Equal
// clauses are one, so transitions that end alike merge as they are matched.
//
// Ordinarily a clause has one step, which uses up its first set. Under `permute`, the next neighbour may use
// up any of them. That makes at most 2^8 clauses of a transition, where listing its orders would make 8!.
#ifndef CSRC_RULES_FILES_CLAUSES_H_
#define CSRC_RULES_FILES_CLAUSES_H_

#include "base/key_map.h"
#include "rules/files/state_set.h"

enum { MOST_CLAUSES = 1000000 };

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
} clause_step;

typedef struct {
    uint32_t first_step;
    uint8_t step_count;
    uint8_t result;
    bool is_sure;  // to match, whatever the other neighbours are
} clause;

typedef struct {
    uint32_t clause;
    set_number cell;
} whole_transition;

typedef struct {
    int states;
    bool permutes;
    state_set every_state;
    list sets;     // of state_set
    list clauses;  // of clause
    list steps;    // of clause_step
    list table;    // of whole_transition, in order
    key_map known_sets;
    key_map known_clauses;
    life_status status;  // LIFE_NO_MEMORY, or LIFE_TOO_BIG past MOST_CLAUSES. After that, only free it.
} clause_store;

clause_store clause_store_of(int states, bool permutes, const life_allocator *allocator);
void clause_store_free(clause_store *store);

set_number clause_store_number(clause_store *store, const state_set *set);  // equal sets get one number
void clause_store_add(clause_store *store, transition added);

static inline const state_set *set_numbered(const clause_store *store, set_number number) {
    return (const state_set *)store->sets.items + number;
}

#endif  // CSRC_RULES_FILES_CLAUSES_H_
