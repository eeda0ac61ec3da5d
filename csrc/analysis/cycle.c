#include "analysis/cycle.h"

cycle cycle_with_objects(cycle first, const list *others) {
    const placed_object *objects = others->items;
    swept_bounds velocity = swept_empty(first.shift, first.period);
    int64_t period = first.period;
    for (size_t i = 0; i < others->count; i++) {
        bool same_velocity = swept_same_velocity(&velocity, &objects[i].bounds);
        period = same_velocity ? common_period(period, objects[i].kind->period) : 0;
    }
    cycle motion = {0};
    if (period > 0 && (period <= INT32_MAX || first.shift == 0)) {  // the shift must fit a point
        motion.period = period;
        motion.shift = period / first.period * first.shift;
    }
    return motion;
}

cycle cycle_of_objects(const list *objects) {
    cycle motion = {0};
    if (objects->count > 0) {
        const periodic_object *first = ((const placed_object *)objects->items)->kind;
        motion = cycle_with_objects((cycle){first->period, first->shift}, objects);
    }
    return motion;
}

static cycle cycle_of_whole(analysis_context *context, points cells, int64_t multiple) {
    list later = list_of(context->allocator, sizeof(point));
    context_load(context, context->scratch, cells);
    size_t population = context_population(context, context->scratch);
    int64_t reached = 0;
    cycle found = {0};
    for (int64_t period = context->background_period;
         period <= multiple && found.period == 0 && context_ok(context);
         period += context->background_period) {
        if (multiple % period == 0) {
            bool is_back = context_run(context, context->scratch, period - reached) == population &&
                           points_alike(cells, context_read(context, context->scratch, &later));
            found = is_back ? (cycle){period, points_in(&later).items[0] - cells.items[0]} : found;
            reached = period;
        }
    }
    list_free(&later);
    return found;
}

// The ash separator can take a smaller pattern apart by itself.
large_cycle cycle_find(analysis_context *context, points cells, int64_t multiple) {
    large_cycle found = {cycle_of_whole(context, cells, multiple), cells, {.is_obstructed = false}};
    growth_request request = {{multiple, multiple, SIZE_MAX, ASH_QUICK, false, false}, 0, CHOOSE_WHAT_RECURS};
    if (found.motion.period == 0 && multiple * (int64_t)cells.count > PERIODIC_MAX_CELLS &&
        growth_separate(context, cells, &request, &found.parts)) {
        const growth_source *source = growth_source_at(&found.parts, 0);
        found.motion.period = source_grows(source) ? 0 : source->period;
        found.motion.shift = source->shift;
        found.cells = points_in(&source->cells);
    }
    return found;
}

// ---- When it began ----

typedef struct {
    analysis_context *context;
    const large_cycle *found;
    points seed;
    int64_t age;
    list actual;  // of point, as the next two are
    list phase;
    list expected;
} cycle_search;

// Whether the actual cells are the objects and the cycle's phase, both run back to that generation.
static bool is_as_expected(cycle_search *search, int64_t generation) {
    const large_cycle *found = search->found;
    point shift = divide_down(generation - search->age, found->motion.period) * found->motion.shift;
    search->expected.count = 0;
    placed_list_cells(search->context, &found->parts.bystanders, generation - search->age, &search->expected);
    for (size_t i = 0; i < search->phase.count; i++) {
        ((point *)search->phase.items)[i] += shift;
    }
    if (context_extend(search->context, &search->expected, search->phase.count) != NULL) {
        points_merge(&search->expected, points_in(&search->phase));
    }
    return points_equal(points_in(&search->actual), points_in(&search->expected));
}

static int64_t phase_at(const cycle_search *search, int64_t generation) {
    return remainder_down(generation - search->age, search->found->motion.period);
}

// Bisects for a generation that is as expected, when the one before it is not. `high` is as expected.
static int64_t bisect(cycle_search *search, int64_t low, int64_t high) {
    analysis_context *context = search->context;
    list start = list_of(context->allocator, sizeof(point));
    points earlier = search->seed;
    int64_t reached = 0;
    while (low < high && context_ok(context)) {
        int64_t probe = low + (high - low) / 2;
        int64_t base = low - low % context->background_period;
        earlier = context_jump(context, earlier, base - reached, &start);
        reached = base;
        context_jump(context, earlier, probe - base, &search->actual);
        context_jump(context, search->found->cells, phase_at(search, probe), &search->phase);
        bool is_settled = is_as_expected(search, probe);
        low = is_settled ? low : probe + 1;
        high = is_settled ? probe : high;
    }
    list_free(&start);
    return high;
}

// The generation after the last one before `end` that is not as expected, or else `first`.
static int64_t scan(cycle_search *search, int64_t first, int64_t end) {
    analysis_context *context = search->context;
    life_universe *runner = context_universe(context);
    context_load(context, runner, search->seed);
    context_advance(context, runner, first);
    context_load(context, context->scratch, search->found->cells);
    context_advance(context, context->scratch, phase_at(search, first));
    int64_t settled = first;
    for (int64_t generation = first; generation < end && context_ok(context); generation++) {
        if (phase_at(search, generation) == 0) {
            context_load(context, context->scratch, search->found->cells);
        }
        context_read(context, runner, &search->actual);
        context_read(context, context->scratch, &search->phase);
        settled = is_as_expected(search, generation) ? settled : generation + 1;
        context_advance(context, runner, 1);
        context_advance(context, context->scratch, 1);
    }
    life_free(runner);
    return settled;
}

// The generation from which no two parts with different velocities are close, going back from the proof.
static int64_t time_of_parting(const growth_proof *parts, int64_t age) {
    const placed_object *objects = parts->bystanders.items;
    double last = -(double)age;
    for (size_t i = 0; i < parts->bystanders.count; i++) {
        for (size_t j = 0; j <= i; j++) {
            const swept_bounds *other = j < i ? &objects[j].bounds : &growth_source_at(parts, 0)->bounds;
            encounter times = swept_encounter(&objects[i].bounds, other, -age);
            bool were_close = !swept_same_velocity(&objects[i].bounds, other) && times.first <= times.last &&
                              times.first < 0;
            last = were_close && times.last + 2 > last ? times.last + 2 : last;
        }
    }
    return last < 0 ? age + (int64_t)last : age;
}

// Once the parts have parted, whatever is as expected stays so, and bisection is exact. Before that, a
// spaceship may be where it is expected, and yet be about to touch something.
int64_t cycle_start(analysis_context *context, points seed, int64_t age, const large_cycle *found) {
    list none = list_of(context->allocator, sizeof(point));
    cycle_search search = {context, found, seed, age, none, none, none};
    int64_t parting = time_of_parting(&found->parts, age);
    int64_t start = bisect(&search, parting, age);
    if (start == parting && parting > 0) {
        start = scan(&search, bisect(&search, 0, parting), parting);
    }
    list_free(&search.actual);
    list_free(&search.phase);
    list_free(&search.expected);
    return start;
}
