#include "analysis/inventory.h"

#include <string.h>

#include "analysis/naming.h"
#include "analysis/objects.h"

typedef struct {
    lab *work;
    int64_t generation;
    const life_sink *sink;
    list numbers;  // of int64_t
    list taken;    // of bool, for each cell of the body in hand
} clerk;

static void add_pair(clerk *desk, point pair) {
    lab_append(desk->work, &desk->numbers, &(int64_t){point_x(pair)});
    lab_append(desk->work, &desk->numbers, &(int64_t){point_y(pair)});
}

static void write_object(clerk *desk, const body *object) {
    point offset = 0;
    points cells = body_cells(object, desk->generation, &offset);
    desk->numbers.count = 0;
    lab_append(desk->work, &desk->numbers, &object->kind->period);
    add_pair(desk, object->kind->shift);
    for (size_t i = 0; i < cells.count; i++) {
        add_pair(desk, cells.items[i] + offset);
    }
    const char *code = species_code(desk->work, object->kind);
    lab_hand_over(desk->work, desk->sink, code, strlen(code));
    lab_hand_over(desk->work, desk->sink, desk->numbers.items, desk->numbers.count * sizeof(int64_t));
    lab_spend(desk->work, cells.count);
}

// A species lists its objects in the order of their first cells. So each starts at the first cell that no
// earlier one has taken.
static void write_body(clerk *desk, const body *whole) {
    if (whole->kind->objects.count == 0) {
        species_split(desk->work, whole->kind);
    }
    points cells = species_phase(whole->kind, 0);
    bool *taken = lab_resize(desk->work, &desk->taken, cells.count);
    if (taken != NULL) {
        memset(taken, 0, cells.count * sizeof(bool));
    }
    size_t first = 0;
    for (size_t i = 0; taken != NULL && i < whole->kind->objects.count; i++) {
        while (taken[first]) {
            first++;
        }
        species *kind = ((species **)whole->kind->objects.items)[i];
        points own = species_phase(kind, 0);
        for (size_t j = 0; j < own.count; j++) {
            taken[points_before(cells, cells.items[first] + own.items[j])] = true;
        }
        body object = body_of(kind, whole->anchor + cells.items[first], whole->start);
        write_object(desk, &object);
    }
}

void inventory_write(lab *work, const list *bodies, int64_t generation, const life_sink *sink) {
    clerk desk = {work, generation, sink, list_of(work->allocator, sizeof(int64_t)),
                  list_of(work->allocator, sizeof(bool))};
    for (size_t i = 0; i < bodies->count && lab_ok(work); i++) {
        write_body(&desk, (const body *)bodies->items + i);
    }
    list_free(&desk.numbers);
    list_free(&desk.taken);
}
