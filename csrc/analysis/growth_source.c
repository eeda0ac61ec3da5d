#include "analysis/growth_source.h"

#include "analysis/trail.h"
#include "universe/universe.h"

enum {
    MAX_COPIES = 1 << 12,
    GENERATIONS_BETWEEN_COUNTS = 64,
    MAX_CELLS_OUTLINED =
        1 << 21,  // in all phases; past that, only one in GENERATIONS_BETWEEN_OUTLINES is read
    GENERATIONS_BETWEEN_OUTLINES = 16,
};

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

void source_list_output(analysis_context *context, const growth_source *source, points cells, list *objects) {
    for (size_t i = 0; i < 2 * source->output.count; i++) {
        int64_t way = i % 2 == 0 ? -1 : 1;
        placed_object copy = source_output(source, i / 2, min_i64(way, 0));
        for (int64_t periods = min_i64(way, 0); placed_flag_cells(&copy, 0, cells, NULL);) {
            context_append(context, objects, &copy);
            periods += way;
            copy = source_output(source, i / 2, periods);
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

// Whether the scratch universe has a cell in a box of up to PATCH_SIDE each way.
static bool scratch_has_cells(analysis_context *context, rectangle box) {
    uint64_t rows[PATCH_SIDE] = {0};
    bitmap bits = {rectangle_width(box), rectangle_height(box), 1, rows};
    universe_read(context->scratch, &(patch){life_int_of(box.left), life_int_of(box.top), bits, NULL});
    uint64_t any = 0;
    for (int64_t y = 0; y < bits.height; y++) {
        any |= rows[y];
    }
    context_spend(context, 0);
    return any != 0;
}

// Whether the scratch universe, moved by a shift, has a cell that shares a neighbour with one of the
// object's. Most often there is none anywhere near.
static bool touches_scratch(analysis_context *context, const placed_object *object, int64_t generation,
                            point shift) {
    point offset = 0;
    points cells = placed_cells(object, generation, &offset);
    offset -= shift;
    rectangle box =
        rectangle_moved(rectangle_widened(points_bounds(cells), 2), point_x(offset), point_y(offset));
    bool is_near =
        max_i64(rectangle_width(box), rectangle_height(box)) > PATCH_SIDE || scratch_has_cells(context, box);
    bool touches = false;
    for (size_t i = 0; is_near && i < cells.count && !touches; i++) {
        point cell = cells.items[i] + offset;
        touches = scratch_has_cells(context, rectangle_sized(point_x(cell) - 2, point_y(cell) - 2, 5, 5));
    }
    return touches;
}

// How far the source, or the copy of its trail that the pass is about, has moved in the whole periods so far.
static point shift_at(const growth_source *source, const close_pass *pass, int64_t generation) {
    int64_t periods = generation / source->period;
    return pass->copy == THE_SOURCE
               ? periods * source->shift
               : pass->copy * source->shift + (periods - pass->copy) * source->tail_shift;
}

static bool any_pass_touches(analysis_context *context, const growth_source *source, const list *passes) {
    context_load(context, context->scratch, points_in(&source->cells));
    int64_t reached = 0;
    bool touches = false;
    for (int64_t phase = 0; phase < source->period && !touches && context_ok(context); phase++) {
        for (size_t i = 0; i < passes->count; i++) {
            const close_pass *pass = (const close_pass *)passes->items + i;
            int64_t generation = (int64_t)pass->times.first;
            generation += remainder_down(phase - generation, source->period);
            if (generation <= pass->times.last && reached < phase) {
                context_advance(context, context->scratch, phase - reached);
                reached = phase;
            }
            for (; generation <= pass->times.last && !touches && context_ok(context);
                 generation += source->period) {
                touches =
                    touches_scratch(context, &pass->object, generation, shift_at(source, pass, generation));
            }
        }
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
    const source_limits *limits;
    list later;  // of point: what the cells have become after the period that is being tried
    list spare;  // of point
    ash_separator ash;
} trial;

// Runs the cells through the period, to find their bounds. Where it skips generations, it allows for the
// cells having spread at the speed of light.
static void describe_source(trial *proof, int64_t period, point shift, point tail_shift, growth_source *out) {
    analysis_context *context = proof->context;
    out->period = period;
    out->shift = shift;
    out->tail_shift = tail_shift;
    out->bounds = swept_empty(shift, period);
    out->trail = swept_empty(tail_shift, period);
    out->output.count = 0;
    int64_t stride =
        period * (int64_t)proof->start.count > MAX_CELLS_OUTLINED ? GENERATIONS_BETWEEN_OUTLINES : 1;
    context_load(context, context->scratch, proof->start);
    for (int64_t phase = 0; phase < period && context_ok(context); phase += stride) {
        swept_bounds now = swept_around(context_read_unsorted(context, context->scratch, &proof->spare));
        swept_bounds spread = swept_widened(&now, stride - 1);
        swept_add(&out->bounds, &now, phase);
        swept_add(&out->bounds, &spread, phase + stride - 1);
        swept_add(&out->trail, &now, phase);
        swept_add(&out->trail, &spread, phase + stride - 1);
        context_advance(context, context->scratch, stride);
    }
}

bool holds_copy(points later, points start, point shift) {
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

// Short periods come first, since each piece that does not recur alone is run for as long as is allowed.
static bool separate_output(trial *proof, points cells) {
    ash_effort effort = proof->limits->effort;
    int64_t max_period = SHORT_OUTPUT_PERIOD;
    bool is_separate = ash_separate(&proof->ash, cells, effort, max_period);
    while (!is_separate && proof->limits->takes_long_outputs && max_period < proof->limits->multiple) {
        max_period = min_i64(4 * max_period, proof->limits->multiple);
        is_separate = ash_separate(&proof->ash, cells, effort, max_period);
    }
    return is_separate;
}

// The separator holds the output.
static bool output_stays_clear(trial *proof, int64_t period, point shift, growth_source *out) {
    describe_source(proof, period, shift, 0, out);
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
        is_proved = points_are_within(shift, 0, period) && holds_copy(later, proof->start, shift) &&
                    separate_output(proof, cells_beside_copy(proof, shift)) &&
                    output_stays_clear(proof, period, shift, out);
    }
    return is_proved;
}

static bool try_trail(trial *proof, int64_t period, growth_source *out) {
    trail_ends ends;
    int64_t interval = proof->limits->takes_short_trails ? GENERATIONS_BETWEEN_OUTLINES : period;
    bool is_proved =
        trail_prove(proof->context, proof->start, points_in(&proof->later), period, interval, &ends);
    if (is_proved) {
        describe_source(proof, period, ends.front_shift, ends.tail_shift, out);
        out->front_period = ends.front_period;
    }
    return is_proved;
}

// ---- The search for a period ----

bool source_prove(analysis_context *context, points cells, source_limits limits, growth_source *out) {
    list none = list_of(context->allocator, sizeof(point));
    trial proof = {context, cells, &limits, none, none, ash_of(context)};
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
            size_t population = context_run(context, runner, period - reached);
            reached = period;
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
