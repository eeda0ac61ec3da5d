#include "analysis/fragments.h"

enum { REACH = 4 };

static void join_within_reach(points cells, uint32_t *parents) {
    for (uint32_t i = 0; i < cells.count; i++) {
        for (int rows_up = 0; rows_up <= REACH; rows_up++) {
            point leftmost = cells.items[i] - point_at(REACH, rows_up);
            for (size_t j = points_before(cells, leftmost); j < i && cells.items[j] <= leftmost + 2 * REACH;
                 j++) {
                set_join(parents, i, (uint32_t)j);
            }
        }
    }
}

void fragments_join(ash *heap, int64_t patience) {
    lab *work = heap->work;
    list parents = list_of(work->allocator, sizeof(uint32_t));
    grouping groups = grouping_of(work);
    if (sets_create(work, &parents, heap->restless.count) != NULL) {
        join_within_reach(points_in(&heap->restless), parents.items);
        grouping_fill(work, points_in(&heap->restless), parents.items, &groups);
    }
    heap->restless.count = 0;
    for (size_t i = 0; i < groups.roots.count; i++) {
        points cells = grouping_cells(&groups, i);
        species *kind = species_of(work, cells, patience);
        bool is_spaceship = kind != NULL && kind->shift != 0;
        if (is_spaceship) {
            body ship = body_of(kind, cells.items[0], 0);
            lab_append(work, &heap->bodies, &ship);
        }
        for (size_t j = 0; !is_spaceship && j < cells.count; j++) {
            lab_append(work, &heap->restless, &cells.items[j]);
        }
    }
    points_sort(&heap->restless);
    grouping_free(&groups);
    list_free(&parents);
}
