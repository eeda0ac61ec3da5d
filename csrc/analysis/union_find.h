// Union-find on the cells of a pattern, by their indices. The root of a set is its lowest member.
#ifndef CSRC_ANALYSIS_UNION_FIND_H_
#define CSRC_ANALYSIS_UNION_FIND_H_

#include "analysis/context.h"

uint32_t *union_find_create(analysis_context *context, list *parents,
                            size_t count);  // each member alone; NULL after a failure

static inline uint32_t union_find_root(uint32_t *parents, uint32_t member) {
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

// False if they were in one set already.
static inline bool union_find_join(uint32_t *parents, uint32_t a, uint32_t b) {
    uint32_t first = union_find_root(parents, a);
    uint32_t second = union_find_root(parents, b);
    parents[first < second ? second : first] = first < second ? first : second;
    return first != second;
}

// The cells of each set, side by side, in the order of their roots.
typedef struct {
    list roots;  // of uint32_t
    list ends;   // of uint32_t: for each root, by its own index, where its cells end
    list cells;  // of point
} grouping;

grouping grouping_of(const analysis_context *context);
void grouping_fill(analysis_context *context, points cells, uint32_t *parents, grouping *groups);
points grouping_cells(const grouping *groups, size_t index);
void grouping_free(grouping *groups);

#endif  // CSRC_ANALYSIS_UNION_FIND_H_
