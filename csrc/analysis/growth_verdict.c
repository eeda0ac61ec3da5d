#include "analysis/growth_verdict.h"

#include "analysis/completion.h"
#include "analysis/naming.h"

bool growth_has_trail(const growth_proof *proof) {
    bool found = false;
    for (size_t i = 0; i < proof->sources.count; i++) {
        found = found || growth_source_at(proof, i)->front_period > 0;
    }
    return found;
}

// A trail's two ends go different ways unless the tail follows the front, or stays.
static bool ends_diverge(const growth_source *source) {
    point front = source->shift;
    point tail = source->tail_shift;
    return tail != 0 && point_x(front) * point_x(tail) + point_y(front) * point_y(tail) <= 0;
}

// The identity has its period. Sources with different velocities have no motion together.
static void describe_motion(const growth_proof *proof, life_identity *out) {
    const growth_source *first = NULL;
    bool has_one_tail = true;
    for (size_t i = 0; i < proof->sources.count; i++) {
        const growth_source *source = growth_source_at(proof, i);
        if (source_grows(source)) {
            first = first != NULL ? first : source;
            out->diverges |= !swept_same_velocity(&first->bounds, &source->bounds) || ends_diverge(source);
            has_one_tail = has_one_tail && swept_same_velocity(&first->trail, &source->trail);
        }
    }
    if (first != NULL && !out->diverges) {
        point tail_shift = has_one_tail ? first->tail_shift : 0;
        out->dx = point_x(first->shift) * out->period / first->period;
        out->dy = point_y(first->shift) * out->period / first->period;
        out->tail_dx = point_x(tail_shift) * out->period / first->period;
        out->tail_dy = point_y(tail_shift) * out->period / first->period;
    }
}

static int64_t longest_output_period(const growth_proof *proof) {
    int64_t longest = SHORT_OUTPUT_PERIOD;
    for (size_t i = 0; i < proof->sources.count; i++) {
        const list *output = &growth_source_at(proof, i)->output;
        for (size_t n = 0; n < output->count; n++) {
            longest = max_i64(longest, ((const placed_object *)output->items)[n].kind->period);
        }
    }
    return longest;
}

void growth_conclude(analysis_context *context, points seed, int64_t age, int64_t multiple,
                     const growth_proof *proof, life_identity *out) {
    *out = (life_identity){.verdict = LIFE_VERDICT_GROWS, .period = 1};
    for (size_t i = 0; i < proof->sources.count; i++) {
        growth_source *source = growth_source_at(proof, i);
        if (source_grows(source)) {
            int64_t complete = completion_time(context, seed, age, source, &proof->bystanders);
            out->generation = max_i64(out->generation, complete);
            out->period =
                common_period(out->period, source->front_period > 0 ? source->front_period : source->period);
        }
    }
    describe_motion(proof, out);
    out->horizon = age + multiple + longest_output_period(proof);
}

void growth_tally_output(analysis_context *context, const growth_proof *proof, int64_t period, list *tally) {
    for (size_t i = 0; i < proof->sources.count; i++) {
        const growth_source *source = growth_source_at(proof, i);
        const placed_object *output = source->output.items;
        for (size_t n = 0; n < source->output.count * (size_t)(period / source->period); n++) {
            tally_add(context, tally, output[n % source->output.count].kind, NO_SOUP);
        }
    }
}
