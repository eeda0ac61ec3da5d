#include "analysis/sets.h"

uint32_t *sets_create(lab *work, list *parents, size_t count) {
    uint32_t *members = lab_resize(work, parents, count);
    for (uint32_t i = 0; i < parents->count; i++) {
        members[i] = i;
    }
    return members;
}

grouping grouping_of(const lab *work) {
    grouping groups = {list_of(work->allocator, sizeof(uint32_t)), list_of(work->allocator, sizeof(uint32_t)),
                       list_of(work->allocator, sizeof(point))};
    return groups;
}

// A counting sort, which keeps the cells of each set in order.
void grouping_fill(lab *work, points cells, uint32_t *parents, grouping *groups) {
    uint32_t *roots = lab_resize(work, &groups->roots, cells.count);
    uint32_t *ends = lab_resize(work, &groups->ends, cells.count);
    point *grouped = lab_resize(work, &groups->cells, cells.count);
    size_t count = 0;
    if (grouped != NULL) {
        for (uint32_t i = 0; i < cells.count; i++) {
            parents[i] = parents[parents[i]];  // a parent is lower, so it points at its root already
            roots[count] = i;
            count += parents[i] == i;
            ends[i] = 0;
            ends[parents[i]]++;
        }
        uint32_t start = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t size = ends[roots[i]];
            ends[roots[i]] = start;
            start += size;
        }
        for (size_t i = 0; i < cells.count; i++) {
            grouped[ends[parents[i]]++] = cells.items[i];
        }
    }
    groups->roots.count = count;
}

points grouping_cells(const grouping *groups, size_t index) {
    const uint32_t *roots = groups->roots.items;
    const uint32_t *ends = groups->ends.items;
    uint32_t start = index > 0 ? ends[roots[index - 1]] : 0;
    points cells = {(const point *)groups->cells.items + start, ends[roots[index]] - start};
    return cells;
}

void grouping_free(grouping *groups) {
    list_free(&groups->roots);
    list_free(&groups->ends);
    list_free(&groups->cells);
}
