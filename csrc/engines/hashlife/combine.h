// Lends HashLife's tree, and builds a new one from two that are lent.
#ifndef CSRC_ENGINES_HASHLIFE_COMBINE_H_
#define CSRC_ENGINES_HASHLIFE_COMBINE_H_

#include "engines/hashlife/hashlife.h"

life_status hashlife_lend(void *state, int least_level, tree_view *out);
life_status hashlife_combine(void *state, const tree_view *first, const tree_view *second, venn_regions kept);

#endif  // CSRC_ENGINES_HASHLIFE_COMBINE_H_
