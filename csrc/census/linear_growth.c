#include "census/linear_growth.h"

#include <inttypes.h>
#include <stdio.h>

#include "analysis/growth.h"
#include "analysis/naming.h"

enum { MAX_REACH = 256, MAX_PERIOD = 9600 };

// ---- Catagolue's name, which comes from the populations alone ----
//
// Let P be the populations. p is the least lag with which the gain P(i + p) - P(i) repeats, and q is that
// gain's least period. With d(i) = P(i + q) - P(i) for i from 0 to p - 1, the code is made of p, q, and the
// sums of d, of its squares and of its cubes.

enum { YL_LAGS = 4800, YL_GENERATIONS = 3 * YL_LAGS, YL_CODE_SIZE = 64 };

// As `yl<p>_<q>_<sum>_<squares>#<cubes>`. It is empty if p is not under YL_LAGS.
typedef struct {
    char text[YL_CODE_SIZE];
} yl_code;

// The gains repeat once the source and all of the output have, so only two such laps need stepping.
static void list_populations(analysis_context *context, const growth_source *source, int64_t *populations) {
    int64_t lap = source->period;
    for (size_t i = 0; i < source->output.count && lap < YL_GENERATIONS; i++) {
        lap = common_period(lap, ((const placed_object *)source->output.items)[i].kind->period);
    }
    context_load(context, context->scratch, points_in(&source->cells));
    for (int64_t t = 0; t < YL_GENERATIONS; t++) {
        if (t < 2 * lap) {
            populations[t] = (int64_t)context_population(context, context->scratch);
            context_advance(context, context->scratch, 1);
        } else {
            populations[t] = 2 * populations[t - lap] - populations[t - 2 * lap];
        }
    }
}

static bool gain_repeats(const int64_t *populations, int lag, int period) {
    bool repeats = true;
    for (int i = 0; i < YL_LAGS && repeats; i++) {
        repeats =
            populations[i + lag] - populations[i] == populations[i + period + lag] - populations[i + period];
    }
    return repeats;
}

// Catagolue's sums wrap round at 32 bits.
static void spell(const int64_t *populations, int lag, int period, yl_code *code) {
    uint32_t sums[3] = {0};
    for (int i = 0; i < lag; i++) {
        uint32_t gain = (uint32_t)(populations[i + period] - populations[i]);
        sums[0] += gain;
        sums[1] += gain * gain;
        sums[2] += gain * gain * gain;
    }
    snprintf(code->text, sizeof code->text, "yl%d_%d_%" PRId32 "_%" PRId32 "#%" PRId32, lag, period,
             (int32_t)sums[0], (int32_t)sums[1], (int32_t)sums[2]);
}

static yl_code yl_code_of(analysis_context *context, const growth_source *source) {
    yl_code code = {""};
    int64_t *populations = context_allocate(context, YL_GENERATIONS * sizeof(int64_t));
    if (populations != NULL) {
        list_populations(context, source, populations);
        int lag = 1;
        while (lag < YL_LAGS && !gain_repeats(populations, lag, lag)) {
            lag++;
        }
        int period = 1;
        while (period < lag && !gain_repeats(populations, lag, period)) {
            period++;
        }
        if (lag < YL_LAGS) {
            spell(populations, lag, period, &code);
        }
    }
    memory_release(context->allocator, populations, YL_GENERATIONS, sizeof(int64_t));
    return code;
}

// Lists a code for each source that grows. False if one has none.
static bool name_sources(analysis_context *context, const growth_proof *proof, list *codes) {
    bool has_codes = true;
    for (size_t i = 0; i < proof->sources.count && has_codes; i++) {
        if (source_grows(growth_source_at(proof, i))) {
            yl_code code = yl_code_of(context, growth_source_at(proof, i));
            context_append(context, codes, &code);
            has_codes = code.text[0] != '\0';
        }
    }
    return has_codes;
}

// ---- The rest of the ash ----

static bool is_all_output(const placed_object *object, points cells, const bool *is_output) {
    points own = periodic_phase(object->kind, 0);
    bool all = true;
    for (size_t i = 0; i < own.count && all; i++) {
        all = is_output[points_before(cells, own.items[i] + object->anchor)];
    }
    return all;
}

static void tally_the_rest(analysis_context *context, points cells, const growth_proof *proof, uint64_t soup,
                           list *tally) {
    list flags = list_of(context->allocator, sizeof(bool));
    list output = list_of(context->allocator, sizeof(placed_object));
    bool *is_output = context_zeros(context, &flags, cells.count);
    for (size_t i = 0; i < proof->sources.count && context_ok(context); i++) {
        const growth_source *source = growth_source_at(proof, i);
        periodic_object *whole =
            source_grows(source) ? NULL : periodic_prove(context, points_in(&source->cells), source->period);
        if (whole != NULL) {
            tally_add(context, tally, whole, soup);
        }
        source_list_output(context, source, cells, &output);
    }
    for (size_t i = 0; i < output.count && context_ok(context); i++) {
        placed_flag_cells((const placed_object *)output.items + i, 0, cells, is_output);
    }
    for (size_t i = 0; i < proof->bystanders.count && context_ok(context); i++) {
        const placed_object *object = (const placed_object *)proof->bystanders.items + i;
        if (!is_all_output(object, cells, is_output)) {
            tally_add(context, tally, object->kind, soup);
        }
    }
    list_free(&flags);
    list_free(&output);
}

bool count_if_growing(analysis_context *context, points cells, int64_t population_period, uint64_t soup,
                      list *tally) {
    growth_request request = {{PERIODS_OF_SYMMETRY * population_period, MAX_PERIOD,
                               LIFE_CENSUS_MAX_POPULATION, ASH_QUICK, false, false},
                              MAX_REACH,
                              CHOOSE_EACH_CLUSTER};
    growth_proof proof;
    list codes = list_of(context->allocator, sizeof(yl_code));
    bool is_proved = growth_prove(context, cells, &request, &proof) && name_sources(context, &proof, &codes);
    if (is_proved) {
        tally_the_rest(context, cells, &proof, soup, tally);
    }
    for (size_t i = 0; is_proved && i < codes.count; i++) {
        const char *code = ((const yl_code *)codes.items)[i].text;
        context_give(context, &(life_object){code, 1, .soups = &soup, .soup_count = 1});
    }
    growth_free(&proof);
    list_free(&codes);
    return is_proved;
}
