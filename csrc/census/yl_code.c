#include "census/yl_code.h"

#include <inttypes.h>
#include <stdio.h>

// The gains repeat once the core and all of the output have, so only two such laps need stepping.
static void list_populations(lab *work, const engine *source, int64_t *populations) {
    int64_t lap = source->core.kind->period;
    for (size_t i = 0; i < source->output.count && lap < YL_GENERATIONS; i++) {
        lap = common_period(lap, ((const body *)source->output.items)[i].kind->period);
    }
    lab_load(work, work->dish, species_phase(source->core.kind, 0));
    for (int64_t t = 0; t < YL_GENERATIONS; t++) {
        if (t < 2 * lap) {
            populations[t] = (int64_t)lab_population(work, work->dish);
            lab_advance(work, work->dish, 1);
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

yl_code yl_code_of(lab *work, const engine *source) {
    yl_code code = {""};
    int64_t *populations = lab_allocate(work, YL_GENERATIONS * sizeof(int64_t));
    if (populations != NULL) {
        list_populations(work, source, populations);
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
    memory_release(work->allocator, populations, YL_GENERATIONS, sizeof(int64_t));
    return code;
}
