#include "analysis/growth_source.h"

#include "universe/universe.h"

enum { MAX_COPIES = 1 << 12, GENERATIONS_BETWEEN_COUNTS = 64 };

static const int64_t THE_SOURCE = -1;

void source_free(growth_source *source) {
    list_free(&source->cells);
    list_free(&source->output);
}

// An item of the output, as it is made so many periods after the first.
static placed_object source_output(const growth_source *source, size_t item, int64_t periods_later) {
    const placed_object *first = (const placed_object *)source->output.items + item;
    return placed_at(first->kind, first->anchor + periods_later * source->shift,
                     first->start + periods_later * source->period);
}

void source_list_earlier_output(analysis_context *context, const growth_source *source, points cells,
                                list *objects) {
    for (size_t item = 0; item < source->output.count; item++) {
        placed_object earlier = source_output(source, item, -1);
        for (int64_t periods = -2; placed_flag_cells(&earlier, 0, cells, NULL); periods--) {
            context_append(context, objects, &earlier);
            earlier = source_output(source, item, periods);
        }
    }
}

// ---- What a source may touch ----

// An object comes so close that the cells have to decide. A source's phases may be too many to keep, so all
// such passes are listed first, and are then compared in one run through its period.
typedef struct {
    placed_object object;
    encounter times;
    int64_t copy;  // of the trail, or else THE_SOURCE
} close_pass;

// Lists a pass if there is one. True if it is too long to compare.
static bool note_pass(analysis_context *context, const growth_source *source, const placed_object *object,
                      int64_t copy, list *passes) {
    int64_t since = copy == THE_SOURCE ? object->start : copy * source->period;
    swept_bounds bounds =
        copy == THE_SOURCE ? source->bounds : swept_moved(&source->trail, copy * source->shift, since);
    close_pass pass = {*object, placed_encounter(object, &bounds, source->period, since), copy};
    bool is_close = pass.times.first <= pass.times.last;
    if (is_close) {
        context_append(context, passes, &pass);
    }
    return is_close &&
           (pass.times.last - pass.times.first >= (double)(MAX_GENERATIONS_COMPARED + source->period) ||
            pass.times.last >= INT32_MAX);
}

// Whether the scratch universe, moved by a shift, has a cell that shares a neighbour with one of the
// object's.
static bool touches_scratch(analysis_context *context, const placed_object *object, int64_t generation,
                            point shift) {
    point offset = 0;
    points cells = placed_cells(object, generation, &offset);
    bool touches = false;
    for (size_t i = 0; i < cells.count && !touches; i++) {
        uint64_t rows[5] = {0};
        point corner = cells.items[i] + offset - shift - point_at(2, 2);
        universe_read(
            context->scratch,
            &(patch){life_int_of(point_x(corner)), life_int_of(point_y(corner)), {5, 5, 1, rows}, NULL});
        touches = (rows[0] | rows[1] | rows[2] | rows[3] | rows[4]) != 0;
    }
    context_spend(context, cells.count);
    return touches;
}

static bool any_pass_touches(analysis_context *context, const growth_source *source, const list *passes) {
    context_load(context, context->scratch, points_in(&source->cells));
    bool touches = false;
    for (int64_t phase = 0; phase < source->period && !touches && context_ok(context); phase++) {
        for (size_t i = 0; i < passes->count; i++) {
            const close_pass *pass = (const close_pass *)passes->items + i;
            int64_t generation = (int64_t)pass->times.first;
            generation += remainder_down(phase - generation, source->period);
            for (; generation <= pass->times.last && !touches; generation += source->period) {
                int64_t periods = pass->copy == THE_SOURCE ? generation / source->period : pass->copy;
                touches = touches_scratch(context, &pass->object, generation, periods * source->shift);
            }
        }
        context_advance(context, context->scratch, 1);
    }
    return touches;
}

// Looks at one copy of an item after another, until the object is clear of all that are still to come.
static bool output_may_touch(const growth_source *source, size_t item, const placed_object *object) {
    bool is_clear = false;
    bool may_touch = false;
    bool is_itself = object == (const placed_object *)source->output.items + item;
    for (int64_t n = is_itself ? 1 : 0; !is_clear && !may_touch; n++) {
        placed_object copy = source_output(source, item, n);
        stream copies = {&copy.bounds, &source->bounds, copy.start};
        is_clear = stream_misses(copies, &object->bounds);
        may_touch = !is_clear && (n == MAX_COPIES || placed_may_touch(object, &copy, copy.start));
    }
    return may_touch;
}

// The same for the copies of an unbroken trail, which it leaves to the list of passes.
static bool trail_may_touch(analysis_context *context, const growth_source *source,
                            const placed_object *object, list *passes) {
    bool is_clear = source->front_period == 0;
    bool may_touch = false;
    for (int64_t n = 0; !is_clear && !may_touch; n++) {
        swept_bounds copy = swept_moved(&source->trail, n * source->shift, n * source->period);
        stream copies = {&copy, &source->bounds, n * source->period};
        is_clear = stream_misses(copies, &object->bounds);
        may_touch = !is_clear && (n == MAX_COPIES || note_pass(context, source, object, n, passes));
    }
    return may_touch;
}

bool source_may_touch(analysis_context *context, const growth_source *source, const list *objects) {
    list passes = list_of(context->allocator, sizeof(close_pass));
    bool may_touch = false;
    for (size_t i = 0; i < objects->count && !may_touch && context_ok(context); i++) {
        const placed_object *object = (const placed_object *)objects->items + i;
        may_touch = note_pass(context, source, object, THE_SOURCE, &passes) ||
                    trail_may_touch(context, source, object, &passes);
        for (size_t item = 0; item < source->output.count && !may_touch; item++) {
            may_touch = output_may_touch(source, item, object);
        }
        context_spend(context, source->output.count);
    }
    may_touch = may_touch || (passes.count > 0 && any_pass_touches(context, source, &passes));
    list_free(&passes);
    return may_touch || !context_ok(context);
}

// The streams are those of each item of the output, then the source itself, and then any trail.
static size_t count_streams(const growth_source *source) {
    return source->output.count + 1 + (source->front_period > 0);
}

static stream stream_of(const growth_source *source, size_t index) {
    stream copies = {index > source->output.count ? &source->trail : &source->bounds, &source->bounds, 0};
    if (index < source->output.count) {
        const placed_object *output = source->output.items;
        copies.first = &output[index].bounds;
        copies.start = source->period;
    }
    return copies;
}

bool sources_may_touch(const growth_source *a, const growth_source *b) {
    bool may_touch = false;
    for (size_t i = 0; i < count_streams(a); i++) {
        for (size_t j = 0; j < count_streams(b); j++) {
            may_touch = may_touch || !streams_diverge(stream_of(a, i), stream_of(b, j));
        }
    }
    return may_touch;
}

// ---- An output of separate objects ----

typedef struct {
    analysis_context *context;
    points start;
    ash_effort effort;
    list later;  // of point: what the cells have become after the period that is being tried
    list spare;  // of point
    ash_separator ash;
} trial;

// Runs the cells through the period, to find their bounds.
static void describe_source(trial *proof, int64_t period, point shift, growth_source *out) {
    analysis_context *context = proof->context;
    out->period = period;
    out->shift = shift;
    out->bounds = swept_empty(shift, period);
    out->trail = swept_empty(0, period);
    out->output.count = 0;
    context_load(context, context->scratch, proof->start);
    for (int64_t phase = 0; phase < period && context_ok(context); phase++) {
        swept_bounds now = swept_around(context_read_unsorted(context, context->scratch, &proof->spare));
        swept_add(&out->bounds, &now, phase);
        swept_add(&out->trail, &now, phase);
        context_advance(context, context->scratch, 1);
    }
}

static bool holds_copy(points later, points start, point shift) {
    bool holds = true;
    for (size_t i = start.count; i > 0 && holds; i--) {
        holds = points_state(later, start.items[i - 1] + shift) == points_state(start, start.items[i - 1]);
    }
    return holds;
}

static points cells_beside_copy(trial *proof, point shift) {
    points later = points_in(&proof->later);
    proof->spare.count = 0;
    for (size_t i = 0; i < later.count; i++) {
        if (!points_hold(proof->start, later.items[i] - shift)) {
            context_append(proof->context, &proof->spare, &later.items[i]);
        }
    }
    return points_in(&proof->spare);
}

// The separator holds the output.
static bool output_stays_clear(trial *proof, int64_t period, point shift, growth_source *out) {
    describe_source(proof, period, shift, out);
    for (size_t i = 0; i < proof->ash.objects.count; i++) {
        placed_object item =
            placed_at(ash_object(&proof->ash, i)->kind, ash_object(&proof->ash, i)->anchor, period);
        context_append(proof->context, &out->output, &item);
    }
    return !source_may_touch(proof->context, out, &out->output);
}

// Any of the later cells may be the first of the copy, if light could have got there.
static bool try_output(trial *proof, int64_t period, growth_source *out) {
    points later = points_in(&proof->later);
    bool is_proved = false;
    for (size_t i = 0; i + proof->start.count <= later.count && !is_proved && context_ok(proof->context);
         i += points_run(later, i)) {
        point shift = later.items[i] - proof->start.items[0];
        is_proved =
            points_are_within(shift, 0, period) && holds_copy(later, proof->start, shift) &&
            ash_separate(&proof->ash, cells_beside_copy(proof, shift), proof->effort, MAX_OUTPUT_PERIOD) &&
            output_stays_clear(proof, period, shift, out);
    }
    return is_proved;
}

// ---- An unbroken trail ----
//
// Compare the cells with what they are a period later. Suppose that the back has stayed as it was, that the
// front is a shifted copy, and that those two parts overlap by more than light can cross in a period. Then
// all that any cell can see in the next period, some cell saw in this one. So the same happens again, for
// ever.

// Distances are measured along a heading, whose x and y are each -1, 0 or 1.
typedef struct {
    int64_t hindmost;
    int64_t foremost;
} stretch;

static int64_t sign_of(int64_t value) { return (value > 0) - (value < 0); }

static int64_t distance_along(point heading, point cell) {
    return point_x(heading) * point_x(cell) + point_y(heading) * point_y(cell);
}

// Where `after` differs from `before` moved by `shift`.
static stretch differences(points before, point shift, points after, point heading) {
    stretch found = {INT32_MAX, INT32_MIN};
    size_t i = 0;
    size_t j = 0;
    while (i < before.count || j < after.count) {
        point moved = i < before.count ? before.items[i] + shift : INT64_MAX;
        point later = j < after.count ? after.items[j] : INT64_MAX;
        if (moved != later) {
            int64_t distance = distance_along(heading, min_i64(moved, later));
            found = (stretch){min_i64(found.hindmost, distance), max_i64(found.foremost, distance)};
        }
        i += moved <= later;
        j += later <= moved;
    }
    return found;
}

// The back of the bounds stays where it is, so the front's shift is the sum of the two sides' moves.
static point shift_of_bounds(points before, points after) {
    swept_bounds first = swept_around(before);
    swept_bounds second = swept_around(after);
    double dx = second.low[AXIS_X] + second.high[AXIS_X] - first.low[AXIS_X] - first.high[AXIS_X];
    double dy = second.low[AXIS_Y] + second.high[AXIS_Y] - first.low[AXIS_Y] - first.high[AXIS_Y];
    return point_at((int64_t)dx, (int64_t)dy);
}

// The front alone may come back sooner than the whole. It is what lies beyond a distance along the heading.
static int64_t find_front_period(trial *proof, int64_t period, point shift, point heading, int64_t beyond) {
    analysis_context *context = proof->context;
    int64_t found = period;
    for (int64_t laps = period; laps > 1 && found == period; laps--) {
        if (period % (laps * context->background_period) == 0 && point_x(shift) % laps == 0 &&
            point_y(shift) % laps == 0) {
            context_load(context, context->scratch, proof->start);
            context_advance(context, context->scratch, period / laps);
            points after = context_read(context, context->scratch, &proof->spare);
            found = differences(proof->start, shift / laps, after, heading).foremost < beyond ? period / laps
                                                                                              : period;
        }
    }
    return found;
}

static bool try_trail(trial *proof, int64_t period, growth_source *out) {
    points later = points_in(&proof->later);
    point shift = later.count > proof->start.count ? shift_of_bounds(proof->start, later) : 0;
    point heading = point_at(sign_of(point_x(shift)), sign_of(point_y(shift)));
    int64_t reach = period * distance_along(heading, heading) + distance_along(heading, shift);
    int64_t middle = differences(proof->start, 0, later, heading).hindmost - 2 * reach;
    bool is_proved =
        shift != 0 && differences(proof->start, shift, later, heading).foremost < middle - 2 * reach;
    if (is_proved) {
        describe_source(proof, period, shift, out);
        out->front_period = find_front_period(proof, period, shift, heading, middle - reach);
    }
    return is_proved;
}

// ---- The search for a period ----

bool source_prove(analysis_context *context, points cells, source_limits limits, growth_source *out) {
    list none = list_of(context->allocator, sizeof(point));
    trial proof = {context, cells, limits.effort, none, none, ash_of(context)};
    *out = (growth_source){.cells = none, .output = list_of(context->allocator, sizeof(placed_object))};
    life_universe *runner = context_universe(context);
    context_load(context, runner, cells);
    context_read(context, runner, &out->cells);
    int64_t reached = 0;
    bool is_proved = false;
    bool has_hope = true;
    for (int64_t period = context->background_period;
         period <= min_i64(limits.multiple, limits.max_period) && has_hope && !is_proved;
         period += context->background_period) {
        bool is_divisor = limits.multiple % period == 0;
        if (is_divisor || period % GENERATIONS_BETWEEN_COUNTS == 0) {
            context_advance(context, runner, period - reached);
            reached = period;
            size_t population = context_population(context, runner);
            has_hope = population > 0 && population <= limits.max_population;
            if (has_hope && is_divisor && population >= context_count(context, cells)) {
                context_read(context, runner, &proof.later);
                is_proved = try_output(&proof, period, out) || try_trail(&proof, period, out);
            }
        }
    }
    life_free(runner);
    list_free(&proof.later);
    list_free(&proof.spare);
    ash_free(&proof.ash);
    return is_proved && context_ok(context);
}
