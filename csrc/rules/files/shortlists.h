// Compiles a table's clauses into a tree.
//
// All that matters of the neighbours seen so far is the shortlist: the clauses that remain of the transitions
// that still match, in the table's order. Each different shortlist becomes a node, so three things keep them
// few. A clause is listed once. It is left out if earlier ones are sure to match every cell that it could.
// And order counts for nothing within a run of clauses that have the same result.
#ifndef CSRC_RULES_FILES_SHORTLISTS_H_
#define CSRC_RULES_FILES_SHORTLISTS_H_

#include "rules/files/clauses.h"
#include "rules/files/neighbourhoods.h"

// Fails as state_tree_build does. `out->entries` brings the allocator.
life_status compile_clauses(const clause_store *store, const table_neighbourhood *neighbourhood,
                            state_tree *out);

#endif  // CSRC_RULES_FILES_SHORTLISTS_H_
