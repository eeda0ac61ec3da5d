// For a cell in a given state, all that matters of the neighbours seen so far is the shortlist: the clauses
// that remain of the transitions that still match, in the table's order.
//
// Each different shortlist gets a number, and three things keep them few. A clause is listed once. The list
// ends at a clause that is sure to match. And order counts for nothing in a run of clauses with one result.
#ifndef CSRC_RULES_FILES_SHORTLISTS_H_
#define CSRC_RULES_FILES_SHORTLISTS_H_

#include "rules/files/allowance.h"
#include "rules/files/groups.h"

enum { EMPTY_SHORTLIST = 0 };  // also what a failure gives

typedef struct {
    uint32_t first_clause;  // in `listed`
    uint32_t count;
    uint32_t first_successor;  // in `successors`; 0 if they are not yet found
} shortlist;

typedef struct {
    const clause_store *store;
    allowance *left;
    list all;         // of shortlist
    list listed;      // of clauses' numbers
    list successors;  // of shortlists' numbers. It opens with the empty shortlist's, which are itself.
    list runs;        // for each clause, the number of the latest run that it was put in
    uint32_t latest_run;
    key_map known;  // by hash and by try, since two shortlists may have one hash
} shortlists;

shortlists shortlists_of(const clause_store *store, allowance *left);
void shortlists_free(shortlists *lists);

uint32_t shortlist_for_cell(shortlists *lists, int cell);  // before any neighbour is seen
// What it becomes for each group of the next neighbour's states, until the next call.
const uint32_t *shortlist_successors(shortlists *lists, uint32_t number, const state_groups *next);
// Once every neighbour is seen: the next state, or -1 if the cell stays as it is.
int shortlist_result(const shortlists *lists, uint32_t number);

#endif  // CSRC_RULES_FILES_SHORTLISTS_H_
