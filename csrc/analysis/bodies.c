#include "analysis/bodies.h"

#include "base/integer.h"

enum { MAX_PHASES_COMPARED = 1 << 16, FEW_CELLS = 32 };

body body_of(species *kind, point anchor, int64_t start) {
    body thing = {kind, anchor, start, track_moved(&kind->path, anchor, start), 0};
    return thing;
}

points body_cells(const body *thing, int64_t generation, point *offset) {
    int64_t age = generation - thing->start;
    int64_t laps = divide_down(age, thing->kind->period);
    *offset = thing->anchor + laps * thing->kind->shift;
    return species_phase(thing->kind, age - laps * thing->kind->period);
}

void body_list_cells(lab *work, const body *thing, int64_t generation, list *cells) {
    point offset = 0;
    points own = body_cells(thing, generation, &offset);
    point *added = lab_extend(work, cells, own.count);
    for (size_t i = 0; added != NULL && i < own.count; i++) {
        added[i] = own.items[i] + offset;
    }
}

size_t bodies_population(const list *bodies, int64_t generation) {
    size_t population = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        point offset = 0;
        population += body_cells((const body *)bodies->items + i, generation, &offset).count;
    }
    return population;
}

int64_t common_period(int64_t a, int64_t b) {
    int64_t divisor = a;
    for (int64_t rest = b; rest != 0;) {
        int64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return a == 0 || b == 0 || a / divisor > (INT64_C(1) << 62) / b ? 0 : a / divisor * b;
}

static bool share_a_neighbour(const body *a, const body *b, int64_t generation) {
    point a_offset = 0;
    point b_offset = 0;
    points a_cells = body_cells(a, generation, &a_offset);
    points b_cells = body_cells(b, generation, &b_offset);
    bool near = false;
    for (int dy = -2; dy <= 2 && !near; dy++) {
        point leftmost = a_offset - b_offset + point_at(-2, dy);
        size_t j = b_cells.count > FEW_CELLS ? points_before(b_cells, a_cells.items[0] + leftmost) : 0;
        for (size_t i = 0; i < a_cells.count && !near; i++) {
            while (j < b_cells.count && b_cells.items[j] < a_cells.items[i] + leftmost) {
                j++;
            }
            near = j < b_cells.count && b_cells.items[j] <= a_cells.items[i] + leftmost + 4;
        }
    }
    return near;
}

bool bodies_may_meet(const body *a, const body *b, int64_t since) {
    bool may_meet = tracks_may_meet(&a->path, &b->path, since);
    if (may_meet && tracks_keep_pace(&a->path, &b->path)) {
        // They stay close for ever, so the cells have to decide.
        int64_t phases = common_period(a->kind->period, b->kind->period);
        may_meet = phases > MAX_PHASES_COMPARED;
        for (int64_t phase = 0; phase < phases && !may_meet; phase++) {
            may_meet = share_a_neighbour(a, b, since + phase);
        }
    }
    return may_meet;
}

bool bodies_may_touch(const body *a, const body *b, int64_t since) {
    encounter times = tracks_encounter(&a->path, &b->path, since);
    bool may_touch = bodies_may_meet(a, b, since);
    if (may_touch && times.last - times.first < MAX_PHASES_COMPARED && times.last < INT32_MAX) {
        may_touch = false;
        for (int64_t generation = (int64_t)times.first; generation <= times.last && !may_touch;
             generation++) {
            may_touch = share_a_neighbour(a, b, generation);
        }
    }
    return may_touch;
}
