#include "analysis/periodic.h"

#include "analysis/solo.h"
#include "base/integer.h"

enum { FIRST_MEMO_SIZE = 64, FEW_CELLS = 32 };

// ---- The memo ----

static void periodic_free(const life_allocator *allocator, periodic_object *kind) {
    if (kind != NULL) {
        list_free(&kind->cells);
        list_free(&kind->ends);
        list_free(&kind->populations);
        list_free(&kind->parts);
        list_free(&kind->code);
        memory_release(allocator, kind, 1, sizeof(periodic_object));
    }
}

void periodic_forget_all(periodic_memo *memo) {
    periodic_object **slots = memo->slots.items;
    for (size_t i = 0; i < memo->slots.count; i++) {
        periodic_free(memo->slots.allocator, slots[i]);
    }
    list_free(&memo->slots);
    memo->count = memo->bytes = 0;
}

// The slot that holds these cells, or else the empty one where they belong.
static periodic_object **slot_for(const list *table, points cells, uint64_t hash) {
    periodic_object **slots = table->items;
    size_t mask = table->count - 1;
    size_t i = hash & mask;
    while (slots[i] != NULL &&
           !(slots[i]->hash == hash && points_alike(periodic_phase(slots[i], 0), cells))) {
        i = (i + 1) & mask;
    }
    return &slots[i];
}

periodic_object *periodic_find(const periodic_memo *memo, points cells) {
    return memo->count > 0 ? *slot_for(&memo->slots, cells, points_hash(cells)) : NULL;
}

// Keeps the table at most half full.
static void make_room(analysis_context *context) {
    periodic_memo *memo = &context->memo;
    list larger = list_of(context->allocator, sizeof(periodic_object *));
    if (2 * memo->count >= memo->slots.count &&
        context_extend(context, &larger, memo->count > 0 ? 2 * memo->slots.count : FIRST_MEMO_SIZE) != NULL) {
        periodic_object **old = memo->slots.items;
        for (size_t i = 0; i < memo->slots.count; i++) {
            if (old[i] != NULL) {
                *slot_for(&larger, periodic_phase(old[i], 0), old[i]->hash) = old[i];
            }
        }
        list_free(&memo->slots);
        memo->slots = larger;
    }
}

// Takes a new object over, and returns it. After a failure it frees it, and gives NULL.
static periodic_object *memoize(analysis_context *context, periodic_object *kind) {
    make_room(context);
    if (context_ok(context)) {
        kind->hash = points_hash(periodic_phase(kind, 0));
        *slot_for(&context->memo.slots, periodic_phase(kind, 0), kind->hash) = kind;
        context->memo.count++;
        context->memo.bytes += 2 * sizeof(periodic_object) + kind->cells.capacity * sizeof(point);
    } else {
        periodic_free(context->allocator, kind);
    }
    return context_ok(context) ? kind : NULL;
}

// ---- The proof ----

// The period, or 0. `later` is left with the cells after one period.
static int64_t find_period(analysis_context *context, points cells, int64_t max_period, list *later) {
    solo_run solo;
    solo_start(&solo, context, cells);
    const size_t first_population = solo.population;
    const size_t most =
        PERIODIC_MAX_CELLS / (size_t)(context->rule->states / 2);  // a mean state is so many points
    size_t total = 0;
    bool recurs = false;
    while (!recurs && solo.generation < max_period && solo.population > 0 &&
           total + solo.population <= most && context_ok(context)) {
        total += solo.population;
        solo_step(&solo);
        recurs = solo.population == first_population && solo.generation % context->background_period == 0 &&
                 points_alike(cells, solo_read(&solo, later));
    }
    return recurs ? solo.generation : 0;
}

static void add_phase(analysis_context *context, periodic_object *kind, points cells, point anchor) {
    point *added = context_extend(context, &kind->cells, cells.count);
    for (size_t i = 0; added != NULL && i < cells.count; i++) {
        added[i] = cells.items[i] - anchor;
    }
    swept_bounds around = swept_around((points){added, added != NULL ? cells.count : 0});
    swept_add(&kind->bounds, &around, (int64_t)kind->ends.count);
    size_t population = context_count(context, cells);
    kind->peak = population > kind->peak ? population : kind->peak;
    context_append(context, &kind->populations, &population);
    context_append(context, &kind->ends, &kind->cells.count);
}

// Runs the cells through their period again, and keeps each phase. `later` has them as find_period left them.
static periodic_object *record_phases(analysis_context *context, points cells, int64_t period, list *later) {
    periodic_object *kind = context_allocate(context, sizeof(periodic_object));
    if (kind != NULL) {
        kind->period = period;
        kind->shift = points_in(later).items[0] - cells.items[0];
        kind->bounds = swept_empty(kind->shift, period);
        kind->cells = list_of(context->allocator, sizeof(point));
        kind->ends = list_of(context->allocator, sizeof(size_t));
        kind->populations = list_of(context->allocator, sizeof(size_t));
        kind->parts = list_of(context->allocator, sizeof(periodic_object *));
        kind->code = list_of(context->allocator, sizeof(char));
        add_phase(context, kind, cells, cells.items[0]);
        solo_run solo;
        solo_start(&solo, context, cells);
        while (solo.generation + 1 < period && context_ok(context)) {
            solo_step(&solo);
            add_phase(context, kind, solo_read(&solo, later), cells.items[0]);
        }
    }
    return kind;
}

periodic_object *periodic_prove(analysis_context *context, points cells, int64_t max_period) {
    if (!context_ok(context)) {
        return NULL;
    }
    periodic_object *kind = periodic_find(&context->memo, cells);
    if (kind == NULL) {
        list later = list_of(context->allocator, sizeof(point));
        int64_t period = find_period(context, cells, max_period, &later);
        kind = period > 0 ? memoize(context, record_phases(context, cells, period, &later)) : NULL;
        list_free(&later);
    }
    return kind != NULL && kind->period <= max_period ? kind : NULL;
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

// ---- At a place and a time ----

placed_object placed_at(periodic_object *kind, point anchor, int64_t start) {
    placed_object object = {kind, anchor, start, swept_moved(&kind->bounds, anchor, start), 0};
    return object;
}

points placed_cells(const placed_object *object, int64_t generation, point *offset) {
    int64_t age = generation - object->start;
    int64_t laps = divide_down(age, object->kind->period);
    *offset = object->anchor + laps * object->kind->shift;
    return periodic_phase(object->kind, age - laps * object->kind->period);
}

bool placed_flag_cells(const placed_object *object, int64_t generation, points cells, bool *flags) {
    point offset = 0;
    points own = placed_cells(object, generation, &offset);
    bool is_whole = true;
    for (size_t i = 0; i < own.count && is_whole; i += points_run(own, i)) {
        size_t at = points_before(cells, own.items[i] + offset);
        is_whole = at < cells.count && cells.items[at] == own.items[i] + offset &&
                   points_run(cells, at) == points_run(own, i);
        for (size_t n = 0; is_whole && flags != NULL && n < points_run(own, i); n++) {
            flags[at + n] = true;
        }
    }
    return is_whole;
}

size_t placed_population(const list *objects, int64_t generation) {
    size_t population = 0;
    for (size_t i = 0; i < objects->count; i++) {
        const placed_object *object = (const placed_object *)objects->items + i;
        const size_t *populations = object->kind->populations.items;
        population += populations[remainder_down(generation - object->start, object->kind->period)];
    }
    return population;
}

points placed_list_cells(analysis_context *context, const list *objects, int64_t generation, list *cells) {
    cells->count = 0;
    for (size_t n = 0; n < objects->count; n++) {
        point offset = 0;
        points own = placed_cells((const placed_object *)objects->items + n, generation, &offset);
        point *added = context_extend(context, cells, own.count);
        for (size_t i = 0; added != NULL && i < own.count; i++) {
            added[i] = own.items[i] + offset;
        }
    }
    points_sort(cells);
    return points_in(cells);
}

// ---- Meeting ----

static bool share_a_neighbour(const placed_object *a, const placed_object *b, int64_t generation) {
    point a_offset = 0;
    point b_offset = 0;
    points a_cells = placed_cells(a, generation, &a_offset);
    points b_cells = placed_cells(b, generation, &b_offset);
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

encounter placed_encounter(const placed_object *object, const swept_bounds *bounds, int64_t period,
                           int64_t since) {
    encounter times = swept_encounter(&object->bounds, bounds, since);
    if (times.first <= times.last && swept_same_velocity(&object->bounds, bounds)) {
        // They stay close for ever, but after a common period all is as it was.
        times.last = (double)(since + common_period(object->kind->period, period) - 1);
    }
    return times;
}

bool placed_may_touch(const placed_object *a, const placed_object *b, int64_t since) {
    if (!swept_may_meet(&a->bounds, &b->bounds, since)) {
        return false;
    }
    encounter times = placed_encounter(a, &b->bounds, b->kind->period, since);
    bool may_touch = times.last - times.first >= MAX_GENERATIONS_COMPARED || times.last >= INT32_MAX;
    for (int64_t generation = may_touch ? 0 : (int64_t)times.first; generation <= times.last && !may_touch;
         generation++) {
        may_touch = share_a_neighbour(a, b, generation);
    }
    return may_touch;
}

int64_t placed_parting_time(const placed_object *a, const placed_object *b, int64_t since) {
    if (!swept_may_meet(&a->bounds, &b->bounds, since)) {
        return since;
    }
    encounter times = swept_encounter(&a->bounds, &b->bounds, since);
    int64_t generation = times.last < -1 ? (int64_t)times.last : -1;
    while (generation >= times.first && !share_a_neighbour(a, b, generation)) {
        generation--;
    }
    return generation >= times.first ? generation + 1 : since;
}

bool placed_may_meet(const placed_object *a, const placed_object *b, int64_t since) {
    return swept_may_meet(&a->bounds, &b->bounds, since) &&
           (!swept_same_velocity(&a->bounds, &b->bounds) || placed_may_touch(a, b, since));
}
