#include "analysis/completion.h"

#include "analysis/ash.h"

enum {
    MAX_CELLS_WATCHED = 1 << 22,  // in all the phases that the active region is taken from
    BLOCK = 32,                   // generations; it is even, for the sake of a background that blinks
};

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

// Watches one period, or for a large machine, evenly spaced phases of it. The separator is left with the
// objects that came through it whole.
static swept_bounds active_region(ash_separator *ash, const growth_source *source) {
    analysis_context *context = ash->context;
    list cells = list_of(context->allocator, sizeof(point));
    list flags = list_of(context->allocator, sizeof(bool));
    swept_bounds region = swept_empty(source->shift, source->period);
    ash_separate(ash, points_in(&source->cells), ASH_PARTIAL, SHORT_OUTPUT_PERIOD);
    // A spaceship that it has made may be in pieces now, which the separator leaves unresolved.
    source_list_output(context, source, points_in(&source->cells), &ash->objects);
    context_load(context, context->scratch, points_in(&source->cells));
    int64_t stride = divide_up(source->period * (int64_t)source->cells.count, MAX_CELLS_WATCHED);
    for (int64_t due = 0; due < source->period + stride && context_ok(context); due += stride) {
        int64_t generation = min_i64(due, source->period);
        add_activity(context, context_read(context, context->scratch, &cells), generation, &ash->objects,
                     &flags, &region);
        context_advance(context, context->scratch, min_i64(stride, source->period - generation));
    }
    list_free(&cells);
    list_free(&flags);
    return region;
}

// An unbroken trail is no object, so there the region is that of the cells which the tail's shift does not
// explain.
static swept_bounds region_ahead_of_trail(analysis_context *context, const growth_source *source) {
    list later = list_of(context->allocator, sizeof(point));
    points before = points_in(&source->cells);
    points after = context_jump(context, before, source->period, &later);
    swept_bounds region = swept_empty(source->shift, source->period);
    for (size_t i = 0; i < before.count; i++) {
        if (!points_hold(after, before.items[i] + source->tail_shift)) {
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
    source_limits limits = {source->period, source->period / 2, SIZE_MAX, ASH_THOROUGH,
                            .takes_long_outputs = true};
    bool is_shorter = source_prove(context, points_in(&cells), limits, &other) && other.output.count > 0;
    source_free(is_shorter ? source : &other);
    *source = is_shorter ? other : *source;
    list_free(&flags);
    list_free(&added);
    list_free(&cells);
    return is_shorter;
}

// ---- The last generation that differs ----
//
// Two copies run side by side: the young one is the seed, and the finished one is some whole periods ahead,
// and moved back to the same place. A stray is a cell of the young one, in the region, that the finished one
// lacks.
//
// They are compared once in each block of generations. Within a block, a stray can come only of a difference
// near the region, so just the cells around those differences are run again, a generation at a time.

enum { YOUNG, FINISHED, COPIES };

typedef struct {
    analysis_context *context;
    const swept_bounds *region;
    int64_t age;  // of the proof, which is the region's generation 0
    int64_t generation;
    rectangle window;  // cells outside it are not compared
    life_universe *universes[COPIES];
    list cells[COPIES];  // of point: as they were last read
} comparison;

typedef struct {
    bool has_stray;
    rectangle near;  // around the differences that may reach the region within a block
} differences;

static comparison comparison_of(analysis_context *context, const swept_bounds *region, int64_t age) {
    comparison pair = {.context = context, .region = region, .age = age, .window = rectangle_of_all()};
    for (int copy = 0; copy < COPIES; copy++) {
        pair.universes[copy] = context_universe(context);
        pair.cells[copy] = list_of(context->allocator, sizeof(point));
    }
    return pair;
}

static void comparison_free(comparison *pair) {
    for (int copy = 0; copy < COPIES; copy++) {
        life_free(pair->universes[copy]);
        list_free(&pair->cells[copy]);
    }
}

static void restart(comparison *pair, points young, points finished, int64_t generation) {
    context_load(pair->context, pair->universes[YOUNG], young);
    context_load(pair->context, pair->universes[FINISHED], finished);
    pair->generation = generation;
}

static void advance_both(comparison *pair, int64_t generations) {
    context_advance(pair->context, pair->universes[YOUNG], generations);
    context_advance(pair->context, pair->universes[FINISHED], generations);
    pair->generation += generations;
}

static points read_copy(comparison *pair, int copy) {
    return context_read(pair->context, pair->universes[copy], &pair->cells[copy]);
}

static rectangle rectangle_of_cell(point cell) { return rectangle_sized(point_x(cell), point_y(cell), 1, 1); }

static bool is_near_region(const comparison *pair, point cell, int64_t reach) {
    swept_bounds spot = swept_around((points){&cell, 1});
    spot = swept_widened(&spot, reach);
    bool is_near = true;
    for (int axis = 0; axis < AXES; axis++) {
        double drift = pair->region->speed[axis] * (double)(pair->generation - pair->age);
        is_near = is_near && spot.high[axis] > pair->region->low[axis] + drift - ROUNDING &&
                  spot.low[axis] < pair->region->high[axis] + drift + ROUNDING;
    }
    return is_near;
}

// A difference and the region may each move at the speed of light.
static differences compare(comparison *pair) {
    points young = read_copy(pair, YOUNG);
    points finished = read_copy(pair, FINISHED);
    differences found = {false, rectangle_of_none()};
    for (size_t i = 0, j = 0; i < young.count || j < finished.count;) {
        point own = i < young.count ? young.items[i] : INT64_MAX;
        point expected = j < finished.count ? finished.items[j] : INT64_MAX;
        point cell = min_i64(own, expected);
        if (own != expected && rectangle_covers(pair->window, rectangle_of_cell(cell)) &&
            is_near_region(pair, cell, 2 * BLOCK)) {
            found.near = rectangle_union(found.near, rectangle_of_cell(cell));
            found.has_stray = found.has_stray || (is_near_region(pair, cell, 0) && points_hold(young, cell));
        }
        i += own <= expected;
        j += expected <= own;
    }
    return found;
}

// Keeps as much of the cells that were last read as decides what becomes of those differences in a block.
static void crop(const comparison *whole, rectangle near, comparison *part) {
    rectangle kept = rectangle_widened(near, 2 * BLOCK);
    part->window = rectangle_widened(near, BLOCK);
    part->generation = whole->generation;
    for (int copy = 0; copy < COPIES; copy++) {
        points cells = points_in(&whole->cells[copy]);
        part->cells[copy].count = 0;
        for (size_t i = 0; i < cells.count; i++) {
            if (rectangle_covers(kept, rectangle_of_cell(cells.items[i]))) {
                context_append(whole->context, &part->cells[copy], &cells.items[i]);
            }
        }
    }
}

// The generation after the last one in the cropped block that has a stray, or else `end`.
static int64_t end_of_strays_in_block(comparison *part, int64_t end) {
    int64_t last = min_i64(part->generation + BLOCK, part->age) - 1;
    restart(part, points_in(&part->cells[YOUNG]), points_in(&part->cells[FINISHED]), part->generation);
    while (part->generation < last && context_ok(part->context)) {
        advance_both(part, 1);
        end = compare(part).has_stray ? part->generation + 1 : end;
    }
    return end;
}

// A block that is followed by a stray need not be looked into.
static int64_t end_of_strays(comparison *pair) {
    comparison part = comparison_of(pair->context, pair->region, pair->age);
    int64_t end = 0;
    bool is_cropped = false;
    while ((pair->generation < pair->age || is_cropped) && context_ok(pair->context)) {
        differences found = {false, rectangle_of_none()};
        found = pair->generation < pair->age ? compare(pair) : found;
        if (found.has_stray) {
            end = pair->generation + 1;
        } else if (is_cropped) {
            end = end_of_strays_in_block(&part, end);
        }
        is_cropped = !rectangle_is_empty(found.near);
        if (is_cropped) {
            crop(pair, found.near, &part);
        }
        advance_both(pair, BLOCK);
    }
    comparison_free(&part);
    return end;
}

// Takes a step, and says whether a cell was born in it that the finished pattern had already.
static bool fills_in(comparison *pair) {
    list later = list_of(pair->context->allocator, sizeof(point));
    points before = read_copy(pair, YOUNG);
    points expected = read_copy(pair, FINISHED);
    advance_both(pair, 1);
    points after = context_read(pair->context, pair->universes[YOUNG], &later);
    bool is_late = false;
    for (size_t i = 0; i < after.count && !is_late; i++) {
        point cell = after.items[i];
        is_late = !points_hold(before, cell) && points_hold(expected, cell) && is_near_region(pair, cell, 0);
    }
    list_free(&later);
    return is_late;
}

// The seed after enough whole periods to reach the proof's age, moved back to where it began.
static points finished_seed(analysis_context *context, points seed, int64_t age, const growth_source *source,
                            list *cells) {
    int64_t period = source->front_period > 0 ? source->front_period : source->period;
    int64_t laps = divide_up(age, period);
    context_jump(context, seed, laps * period, cells);
    for (size_t i = 0; i < cells->count; i++) {
        ((point *)cells->items)[i] -= laps * (source->shift / (source->period / period));
    }
    return points_in(cells);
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
    list cells = list_of(context->allocator, sizeof(point));
    points finished = finished_seed(context, seed, age, source, &cells);
    comparison pair = comparison_of(context, &region, age);
    restart(&pair, seed, finished, 0);
    int64_t complete = end_of_strays(&pair);
    restart(&pair, seed, finished, 0);
    advance_both(&pair, complete);
    while (complete < age && fills_in(&pair)) {
        complete++;
    }
    comparison_free(&pair);
    list_free(&cells);
    return complete;
}
