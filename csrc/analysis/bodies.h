// A body is a species at a place and a time, which fixes its cells at every generation, earlier ones too.
#ifndef CSRC_ANALYSIS_BODIES_H_
#define CSRC_ANALYSIS_BODIES_H_

#include "analysis/discovery.h"

typedef struct {
    species *kind;
    point anchor;  // its first cell at generation `start`, when it is in phase 0
    int64_t start;
    track path;
    uint32_t root;  // which set of the pattern's cells it is
} body;

body body_of(species *kind, point anchor, int64_t start);
// The cells at a generation are those returned, each plus `*offset`.
points body_cells(const body *thing, int64_t generation, point *offset);
void body_list_cells(lab *work, const body *thing, int64_t generation, list *cells);  // adds them
size_t bodies_population(const list *bodies, int64_t generation);
// False only if they never share a neighbour from that generation on.
bool bodies_may_meet(const body *a, const body *b, int64_t since);
// The same, but where they pass close by each other the cells decide. It is quickest if `a` is the smaller.
bool bodies_may_touch(const body *a, const body *b, int64_t since);

// 0 if it would be over 2^62, or if either is 0.
int64_t common_period(int64_t a, int64_t b);

#endif  // CSRC_ANALYSIS_BODIES_H_
