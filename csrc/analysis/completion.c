#include "analysis/completion.h"

#include "analysis/ash.h"
#include "universe/universe.h"

static const double ROUNDING = 0.001;

// ---- The active region ----

// Adds the cells of one generation that are in no object to the region. An object that has lost a cell is
// added too, and is taken off the list.
static void add_activity(analysis_context *context, points cells, int64_t generation, list *objects,
                         list *flags, swept_bounds *region) {
    placed_object *whole = objects->items;
    bool *is_explained = context_zeros(context, flags, cells.count);
    size_t kept = 0;
    for (size_t i = 0; is_explained != NULL && i < objects->count; i++) {
        if (placed_flag_cells(&whole[i], generation, cells, is_explained)) {
            whole[kept++] = whole[i];
        } else {
            swept_add(region, &whole[i].bounds, 0);
            swept_add(region, &whole[i].bounds, generation);
        }
    }
    objects->count = kept;
    for (size_t i = 0; is_explained != NULL && i < cells.count; i++) {
        if (!is_explained[i]) {
            swept_add_cell(region, cells.items[i], generation);
        }
    }
}

// Watches one period. The separator is left with the objects that came through it whole.
static swept_bounds active_region(ash_separator *ash, const growth_source *source) {
    analysis_context *context = ash->context;
    list cells = list_of(context->allocator, sizeof(point));
    list flags = list_of(context->allocator, sizeof(bool));
    swept_bounds region = swept_empty(source->shift, source->period);
    ash_separate(ash, points_in(&source->cells), ASH_PARTIAL, MAX_OUTPUT_PERIOD);
    // A spaceship that it has made may be in pieces now, which the separator leaves unresolved.
    source_list_earlier_output(context, source, points_in(&source->cells), &ash->objects);
    context_load(context, context->scratch, points_in(&source->cells));
    for (int64_t generation = 0; generation <= source->period && context_ok(context); generation++) {
        add_activity(context, context_read(context, context->scratch, &cells), generation, &ash->objects,
                     &flags, &region);
        context_advance(context, context->scratch, 1);
    }
    list_free(&cells);
    list_free(&flags);
    return region;
}

// An unbroken trail is no object, so there the region is that of the cells which do not last.
static swept_bounds region_ahead_of_trail(analysis_context *context, const growth_source *source) {
    list later = list_of(context->allocator, sizeof(point));
    points before = points_in(&source->cells);
    context_load(context, context->scratch, before);
    context_advance(context, context->scratch, source->period);
    points after = context_read(context, context->scratch, &later);
    swept_bounds region = swept_empty(source->shift, source->period);
    for (size_t i = 0; i < before.count; i++) {
        if (!points_hold(after, before.items[i])) {
            swept_add_cell(&region, before.items[i], 0);
        }
    }
    list_free(&later);
    return region;
}

// The cells that were chosen for a source may take longer to come back than it does: they may take in an
// oscillator that only stands by, or cut the output unevenly. So this tries again with just the objects that
// meet the region. Says whether that has a shorter period.
static bool shorten_period(ash_separator *ash, const swept_bounds *region, const list *bystanders,
                           growth_source *source) {
    analysis_context *context = ash->context;
    points chosen = points_in(&source->cells);
    list flags = list_of(context->allocator, sizeof(bool));
    list added = list_of(context->allocator, sizeof(placed_object));
    list cells = list_of(context->allocator, sizeof(point));
    bool *is_dropped = context_zeros(context, &flags, chosen.count);
    for (size_t i = 0; is_dropped != NULL && i < ash->objects.count; i++) {
        if (!swept_may_meet(&ash_object(ash, i)->bounds, region, 0)) {
            placed_flag_cells(ash_object(ash, i), 0, chosen, is_dropped);
        }
    }
    for (size_t i = 0; i < bystanders->count; i++) {
        const placed_object *object = (const placed_object *)bystanders->items + i;
        if (swept_may_meet(&object->bounds, region, 0)) {
            context_append(context, &added, object);
        }
    }
    placed_list_cells(context, &added, 0, &cells);
    for (size_t i = 0; is_dropped != NULL && i < chosen.count; i++) {
        if (!is_dropped[i]) {
            context_append(context, &cells, &chosen.items[i]);
        }
    }
    points_sort(&cells);
    growth_source other;
    source_limits limits = {source->period, source->period / 2, SIZE_MAX, ASH_THOROUGH};
    bool is_shorter = source_prove(context, points_in(&cells), limits, &other) && other.output.count > 0;
    source_free(is_shorter ? source : &other);
    *source = is_shorter ? other : *source;
    list_free(&flags);
    list_free(&added);
    list_free(&cells);
    return is_shorter;
}

// ---- The last generation that differs ----
// Two copies run side by side: the young one is the seed, and the finished one is some whole periods ahead.

typedef struct {
    analysis_context *context;
    const swept_bounds *region;
    int64_t age;  // of the proof, which is the region's generation 0
    life_universe *young;
    life_universe *finished;
    int64_t head_start;  // in generations
    point lead;          // how far it has moved in those
    int64_t generation;  // of the young one
    bool has_stray;
} comparison;

static void advance_both(comparison *pair, int64_t generations) {
    context_advance(pair->context, pair->young, generations);
    context_advance(pair->context, pair->finished, generations);
    pair->generation += generations;
}

static void restart(comparison *pair, points seed) {
    context_load(pair->context, pair->young, seed);
    context_load(pair->context, pair->finished, seed);
    context_advance(pair->context, pair->finished, pair->head_start);
    pair->generation = 0;
}

// Whether the least octagon around the cells overlaps the region.
static bool touches_region(const comparison *pair, points cells) {
    swept_bounds spot = swept_around(cells);
    bool touches = true;
    for (int axis = 0; axis < AXES; axis++) {
        double drift = pair->region->speed[axis] * (double)(pair->generation - pair->age);
        touches = touches && spot.high[axis] > pair->region->low[axis] + drift - ROUNDING &&
                  spot.low[axis] < pair->region->high[axis] + drift + ROUNDING;
    }
    return touches;
}

static bool is_in_region(const comparison *pair, point cell) {
    return touches_region(pair, (points){&cell, 1});
}

// A stray is a cell of the young pattern, in the region, that the finished one lacks.
static bool has_stray(const comparison *pair, const patch *part, point corner) {
    uint64_t expected[PATCH_SIDE] = {0};
    patch same_place = {life_int_of(point_x(corner + pair->lead)),
                        life_int_of(point_y(corner + pair->lead)),
                        {part->bits.width, part->bits.height, 1, expected},
                        NULL};
    universe_read(pair->finished, &same_place);
    bool found = false;
    for (int64_t y = 0; y < part->bits.height; y++) {
        uint64_t strays = part->bits.words[y * part->bits.stride] & ~expected[y];
        for (; strays != 0 && !found; strays &= strays - 1) {
            found = is_in_region(pair, corner + point_at(__builtin_ctzll(strays), y));
        }
    }
    return found;
}

static life_status seek_stray(void *state, const patch *part) {
    comparison *pair = state;
    point corner = point_at((int64_t)part->x.words[0], (int64_t)part->y.words[0]);
    point down = point_at(0, part->bits.height);
    const point corners[] = {corner, corner + part->bits.width, corner + down,
                             corner + down + part->bits.width};
    pair->has_stray =
        pair->has_stray || (touches_region(pair, (points){corners, 4}) && has_stray(pair, part, corner));
    return LIFE_OK;
}

// The generation after the last one that has a stray.
static int64_t end_of_strays(comparison *pair, size_t population) {
    int64_t end = 0;
    while (pair->generation < pair->age && context_ok(pair->context)) {
        pair->has_stray = false;
        pair->context->status = universe_visit(pair->young, &(patch_visitor){seek_stray, pair});
        advance_both(pair, 1);
        end = pair->has_stray ? pair->generation : end;
        context_spend(pair->context, population);
    }
    return end;
}

// Takes a step, and says whether a cell was born in it that the finished pattern had already.
static bool fills_in(comparison *pair) {
    list lists[3];
    lists[0] = lists[1] = lists[2] = list_of(pair->context->allocator, sizeof(point));
    points before = context_read(pair->context, pair->young, &lists[0]);
    points expected = context_read(pair->context, pair->finished, &lists[1]);
    advance_both(pair, 1);
    points after = context_read(pair->context, pair->young, &lists[2]);
    bool is_late = false;
    for (size_t i = 0; i < after.count && !is_late; i++) {
        point cell = after.items[i];
        is_late = !points_hold(before, cell) && points_hold(expected, cell + pair->lead) &&
                  is_in_region(pair, cell);
    }
    for (int i = 0; i < 3; i++) {
        list_free(&lists[i]);
    }
    return is_late;
}

int64_t completion_time(analysis_context *context, points seed, int64_t age, growth_source *source,
                        const list *bystanders) {
    ash_separator ash = ash_of(context);
    swept_bounds region =
        source->front_period > 0 ? region_ahead_of_trail(context, source) : active_region(&ash, source);
    if (source->front_period == 0 && shorten_period(&ash, &region, bystanders, source)) {
        region = active_region(&ash, source);
    }
    ash_free(&ash);
    int64_t period = source->front_period > 0 ? source->front_period : source->period;
    int64_t laps = divide_up(age, period);
    comparison pair = {.context = context, .region = &region, .age = age};
    pair.head_start = laps * period;
    pair.lead = laps * (source->shift / (source->period / period));
    pair.young = context_universe(context);
    pair.finished = context_universe(context);
    restart(&pair, seed);
    int64_t complete = end_of_strays(&pair, seed.count);
    restart(&pair, seed);
    advance_both(&pair, complete);
    while (complete < age && fills_in(&pair)) {
        complete++;
    }
    life_free(pair.young);
    life_free(pair.finished);
    return complete;
}
