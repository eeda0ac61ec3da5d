// Disjoint sets of cells, as a forest of their indices. A set's root is its lowest member.
#ifndef CSRC_ANALYSIS_SETS_H_
#define CSRC_ANALYSIS_SETS_H_

#include "analysis/lab.h"

uint32_t *sets_create(lab *work, list *parents, size_t count);  // each member alone; NULL after a failure

static inline uint32_t set_root(uint32_t *parents, uint32_t member) {
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

// False if they were in one set already.
static inline bool set_join(uint32_t *parents, uint32_t a, uint32_t b) {
    uint32_t first = set_root(parents, a);
    uint32_t second = set_root(parents, b);
    parents[first < second ? second : first] = first < second ? first : second;
    return first != second;
}

// The cells of each set, side by side, in the order of their roots.
typedef struct {
    list roots;  // of uint32_t
    list ends;   // of uint32_t: for each root, by its own index, where its cells end
    list cells;  // of point
} grouping;

grouping grouping_of(const lab *work);
void grouping_fill(lab *work, points cells, uint32_t *parents, grouping *groups);
points grouping_cells(const grouping *groups, size_t index);
void grouping_free(grouping *groups);

#endif  // CSRC_ANALYSIS_SETS_H_
