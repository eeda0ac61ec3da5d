#include "census/engines.h"

#include "analysis/ash.h"
#include "analysis/trail.h"
#include "census/census.h"

enum { OUTPUT_PATIENCE = 64, MAX_PERIOD = 9600, MAX_COPIES = 1 << 12 };

void engine_free(const lab *work, engine *source) {
    species_free(work->allocator, source->core.kind);
    species_free(work->allocator, source->trail);
    source->core.kind = source->trail = NULL;
    list_free(&source->output);
}

body engine_output(const engine *source, size_t item, int64_t periods_later) {
    const body *first = (const body *)source->output.items + item;
    const species *core = source->core.kind;
    return body_of(first->kind, first->anchor + periods_later * core->shift,
                   first->start + periods_later * core->period);
}

// ---- What an engine may touch ----

// Looks at one copy of an item after another, until the body is clear of all that are still to come.
static bool stream_may_touch(const engine *source, size_t item, int64_t first_copy, const body *thing) {
    bool is_clear = false;
    bool may_touch = false;
    for (int64_t n = first_copy; !is_clear && !may_touch; n++) {
        body copy = engine_output(source, item, n);
        is_clear = track_escapes_stream(&thing->path, &copy.path, &source->core.path, copy.start);
        may_touch = !is_clear && (n == MAX_COPIES || bodies_may_touch(thing, &copy, copy.start));
    }
    return may_touch;
}

// The body is there from its own start. If it is itself an item of the first output, `own_item` says which.
static bool may_touch_from_start(lab *work, const engine *source, const body *thing, size_t own_item) {
    bool may_touch = bodies_may_touch(thing, &source->core, thing->start);
    for (size_t item = 0; item < source->output.count && !may_touch; item++) {
        may_touch = stream_may_touch(source, item, item == own_item, thing);
    }
    lab_spend(work, source->output.count);
    return may_touch || !lab_ok(work);
}

bool engine_may_touch(lab *work, const engine *source, const body *thing) {
    return may_touch_from_start(work, source, thing, SIZE_MAX);
}

// The items of the output, and after them the core.
static stream stream_of(const engine *source, size_t index) {
    const body *first =
        index < source->output.count ? (const body *)source->output.items + index : &source->core;
    stream copies = {&first->path, &source->core.path, first->start};
    return copies;
}

bool engines_may_touch(const engine *a, const engine *b) {
    bool may_touch = false;
    for (size_t i = 0; i <= a->output.count; i++) {
        for (size_t j = 0; j <= b->output.count; j++) {
            may_touch = may_touch || !streams_diverge(stream_of(a, i), stream_of(b, j));
        }
    }
    return may_touch;
}

// ---- The proof ----

typedef struct {
    lab *work;
    points start;
    list later;  // of point: what the cells have become
    list spare;  // of point: those of them that are not in the copy
    ash heap;
} trial;

static bool holds_copy(points later, points start, point shift) {
    bool holds = true;
    for (size_t i = start.count; i > 0 && holds; i--) {
        holds = points_hold(later, start.items[i - 1] + shift);
    }
    return holds;
}

static points cells_beside_copy(trial *proof, point shift) {
    points later = points_in(&proof->later);
    proof->spare.count = 0;
    for (size_t i = 0; i < later.count; i++) {
        if (!points_hold(proof->start, later.items[i] - shift)) {
            lab_append(proof->work, &proof->spare, &later.items[i]);
        }
    }
    return points_in(&proof->spare);
}

// The heap holds the output.
static bool output_stays_clear(trial *proof, int64_t period, point shift, engine *out) {
    lab *work = proof->work;
    engine_free(work, out);
    species *core = species_record(work, proof->start, period, shift);
    bool is_clear = core != NULL;
    if (is_clear) {
        out->core = body_of(core, proof->start.items[0], 0);
    }
    for (size_t i = 0; is_clear && i < proof->heap.bodies.count; i++) {
        const body *found = (const body *)proof->heap.bodies.items + i;
        body item = body_of(found->kind, found->anchor, period);
        lab_append(work, &out->output, &item);
    }
    for (size_t i = 0; is_clear && i < out->output.count; i++) {
        is_clear = !may_touch_from_start(work, out, (const body *)out->output.items + i, i);
    }
    return is_clear && lab_ok(work);
}

// Any of the later cells may be the first of the copy, if light could have got there.
static bool try_period(trial *proof, int64_t period, engine *out) {
    points later = points_in(&proof->later);
    bool is_proved = false;
    for (size_t i = 0; i + proof->start.count <= later.count && !is_proved && lab_ok(proof->work); i++) {
        point shift = later.items[i] - proof->start.items[0];
        is_proved = points_are_within(shift, 0, period) && holds_copy(later, proof->start, shift) &&
                    ash_separate(&proof->heap, cells_beside_copy(proof, shift), ASH_QUICK, OUTPUT_PATIENCE) &&
                    output_stays_clear(proof, period, shift, out);
    }
    return is_proved;
}

static bool try_trail(const trial *proof, int64_t period, engine *out) {
    lab *work = proof->work;
    growth front = trail_prove(work, proof->start, period);
    if (front.period > 0) {
        engine_free(work, out);
        out->trail = species_record(work, proof->start, period, 0);
        out->core.kind = species_record(work, proof->start, period, period / front.period * front.shift);
    }
    if (front.period > 0 && lab_ok(work)) {
        body trail = body_of(out->trail, proof->start.items[0], 0);
        out->core = body_of(out->core.kind, trail.anchor, 0);
        lab_append(work, &out->output, &trail);
    }
    return front.period > 0 && lab_ok(work);
}

bool engine_prove(lab *work, points cells, int64_t multiple, engine *out) {
    trial proof = {work, cells, list_of(work->allocator, sizeof(point)),
                   list_of(work->allocator, sizeof(point)), ash_of(work)};
    life_universe *runner = lab_universe(work);
    lab_load(work, runner, cells);
    *out = (engine){.output = list_of(work->allocator, sizeof(body))};
    int64_t reached = 0;
    bool is_proved = false;
    bool has_hope = true;
    for (int64_t period = work->beat; period <= min_i64(multiple, MAX_PERIOD) && has_hope && !is_proved;
         period += work->beat) {
        if (multiple % period == 0) {
            lab_advance(work, runner, period - reached);
            reached = period;
            size_t population = lab_read(work, runner, &proof.later).count;
            has_hope = population > 0 && population <= CENSUS_MAX_POPULATION &&
                       period * (int64_t)cells.count <= SPECIES_MAX_CELLS;
            is_proved = has_hope && (try_period(&proof, period, out) ||
                                     (population > cells.count && try_trail(&proof, period, out)));
        }
    }
    life_free(runner);
    list_free(&proof.later);
    list_free(&proof.spare);
    ash_free(&proof.heap);
    return is_proved;
}
