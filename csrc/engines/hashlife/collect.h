// Garbage collection for the node store: mark, then slide the marked squares down. A square's new number is
// the count of marks below its old one, so no forwarding addresses are needed.
#ifndef CSRC_ENGINES_HASHLIFE_COLLECT_H_
#define CSRC_ENGINES_HASHLIFE_COLLECT_H_

#include "engines/hashlife/store.h"

void store_forget_marks(node_store *store);
void store_begin_marking(node_store *store, marking_kind kind);
// False if the run, which may be NULL, stopped it. The marks made so far stay good while squares are added.
bool store_mark(node_store *store, uint32_t number, int level, run *progress);
// Ends the marking. Afterwards these tell how many are marked, and what number a marked node will get.
void store_count_marks(node_store *store);
uint32_t pool_marked(const pool *items);
uint32_t store_new_number(const node_store *store, uint32_t number);
// Moves the marked squares of `source` to the start of `target`, which may be the same store.
void store_keep_marked(node_store *target, const node_store *source);
void store_empty(node_store *store);  // keeps nothing

#endif  // CSRC_ENGINES_HASHLIFE_COLLECT_H_
