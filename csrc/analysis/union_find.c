#include "analysis/union_find.h"

uint32_t *union_find_create(analysis_context *context, list *parents, size_t count) {
    uint32_t *members = context_resize(context, parents, count);
    for (uint32_t i = 0; i < parents->count; i++) {
        members[i] = i;
    }
    return members;
}

grouping grouping_of(const analysis_context *context) {
    grouping groups = {list_of(context->allocator, sizeof(uint32_t)),
                       list_of(context->allocator, sizeof(uint32_t)),
                       list_of(context->allocator, sizeof(point))};
    return groups;
}

// A counting sort, which keeps the cells of each set in order.
void grouping_fill(analysis_context *context, points cells, uint32_t *parents, grouping *groups) {
    uint32_t *roots = context_resize(context, &groups->roots, cells.count);
    uint32_t *ends = context_resize(context, &groups->ends, cells.count);
    point *grouped = context_resize(context, &groups->cells, cells.count);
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
