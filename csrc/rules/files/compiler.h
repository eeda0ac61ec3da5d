// Compiles a table's clauses into a tree.
//
// A tree looks at the cell's own state last. Until then it must keep a shortlist for each group of states
// that the cell could be in. Those shortlists together are a lineup, and each different lineup becomes a
// node.
#ifndef CSRC_RULES_FILES_COMPILER_H_
#define CSRC_RULES_FILES_COMPILER_H_

#include "rules/files/clauses.h"
#include "rules/files/neighbourhoods.h"

// Fails as state_tree_build does, with the limits of allowance.h.
life_status compile_clauses(const clause_store *store, const table_neighbourhood *neighbourhood,
                            state_tree *out);

#endif  // CSRC_RULES_FILES_COMPILER_H_
