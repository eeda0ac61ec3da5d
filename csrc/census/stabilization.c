#include "census/stabilization.h"

#include <string.h>

#include "base/integer.h"

enum {
    PROMISING_FROM = 2,  // strides with one population; a single one is often chance
    STRIDES_BETWEEN_LOOKS = 4,
    TRY_ANYWAY_EVERY = 32 * STRIDE,  // whatever the population does
    GROWTH_FROM = 8 * STRIDE,
    MATCHES = 6,        // of a population or of a gain, that are too many for chance
    LEVEL_SPAN = 64,    // strides in which a level population must repeat
    LONG_MATCH = 1024,  // generations for which populations must repeat, beyond two periods
};

void detector_begin(stabilization_detector *detector, uint64_t soup, int64_t limit, size_t area) {
    detector->soup = soup;
    detector->generation = 0;
    detector->limit = limit;
    detector->area = (int64_t)area;
    detector->strides = 0;
    detector->steady_strides = 0;
    detector->was_asleep = false;
    detector->level_due = 0;
    detector->growth_due = GROWTH_FROM;
    detector->populations[0] = 0;
}

int64_t detector_stride(const stabilization_detector *detector) {
    return min_i64(STRIDE, detector->limit - detector->generation);
}

static int64_t population_ago(const stabilization_detector *detector, int64_t strides) {
    return detector_population(detector, detector->strides - strides);
}

static int64_t gain_over(const stabilization_detector *detector, int64_t strides, int64_t ago) {
    return population_ago(detector, ago) - population_ago(detector, ago + strides);
}

// The least number of strides over which the population has lately made one gain, as generations. Or 0.
static int64_t period_of_gain(const stabilization_detector *detector) {
    int64_t longest = min_i64(detector->strides, STRIDES_REMEMBERED) - MATCHES - 2;
    int64_t found = 0;
    for (int64_t strides = 1; strides <= longest && found == 0; strides++) {
        int64_t gain = gain_over(detector, strides, 1);  // the latest stride may have been a short one
        int64_t matches = 0;
        while (gain > 0 && matches < MATCHES && gain_over(detector, strides, matches + 2) == gain) {
            matches++;
        }
        found = matches == MATCHES ? strides : 0;
    }
    return found * STRIDE;
}

// Whether each of the latest populations has been seen before. So it is with oscillators, whatever their
// periods.
static bool is_level(const stabilization_detector *detector) {
    int64_t span = min_i64(detector->strides, LEVEL_SPAN);
    bool is_familiar = span > MATCHES;
    for (int64_t ago = 0; ago < MATCHES && is_familiar; ago++) {
        int64_t earlier = ago + 1;
        while (earlier < span && population_ago(detector, earlier) != population_ago(detector, ago)) {
            earlier++;
        }
        is_familiar = earlier < span;
    }
    return is_familiar;
}

// These proofs are costly when they fail, so each try puts off the next.
static void suggest_costly_proofs(stabilization_detector *detector, pending_checks *due) {
    if (!due->is_last && detector->generation >= detector->level_due && is_level(detector)) {
        due->may_have_settled = true;
        due->is_thorough = true;
        detector->level_due = detector->generation + detector->generation / 2;
    }
    due->population_period =
        due->is_last || detector->generation >= detector->growth_due ? period_of_gain(detector) : 0;
    if (due->population_period > 0) {
        detector->growth_due = detector->generation + detector->generation / 4;
    }
}

pending_checks detector_note(stabilization_detector *detector, size_t population, bool is_asleep) {
    detector->steady_strides =
        (int64_t)population == population_ago(detector, 0) ? detector->steady_strides + 1 : 0;
    detector->generation += detector_stride(detector);
    detector->populations[++detector->strides % STRIDES_REMEMBERED] = (int32_t)population;
    bool is_out_of_time = detector->generation == detector->limit;
    // A methuselah gains less than a cell a generation, even in eight copies. An explosion gains ever more.
    bool has_exploded =
        (int64_t)population > LIFE_CENSUS_MAX_POPULATION + detector->area + detector->generation;
    bool is_promising = (is_asleep && !detector->was_asleep) ||
                        (detector->steady_strides >= PROMISING_FROM &&
                         (detector->steady_strides & (detector->steady_strides - 1)) == 0);
    pending_checks due = {
        .may_have_settled =
            !has_exploded && (is_promising || is_out_of_time || detector->generation % TRY_ANYWAY_EVERY == 0),
        .is_thorough = is_out_of_time,
        .is_last = is_out_of_time || has_exploded,
    };
    detector->was_asleep = is_asleep;
    if (due.is_last || detector->strides % STRIDES_BETWEEN_LOOKS == 0) {
        suggest_costly_proofs(detector, &due);
    }
    return due;
}

// The least lag with which a series repeats, given the least before its last item was added.
static int64_t least_lag(const list *series, int64_t lag) {
    const size_t *items = series->items;
    size_t count = series->count;
    bool holds = (size_t)lag >= count || items[count - 1] == items[count - 1 - (size_t)lag];
    while (!holds) {
        lag++;
        holds = memcmp(items, items + lag, (count - (size_t)lag) * sizeof *items) == 0;
    }
    return lag;
}

int64_t find_long_period(analysis_context *context, points cells, int64_t longest) {
    list series = list_of(context->allocator, sizeof(size_t));
    int64_t lag = 1;
    context_load(context, context->scratch, cells);
    while (lag <= longest && (int64_t)series.count < 2 * lag + LONG_MATCH && context_ok(context)) {
        size_t population = context_population(context, context->scratch);
        context_append(context, &series, &population);
        lag = least_lag(&series, lag);
        context_advance(context, context->scratch, 1);
    }
    list_free(&series);
    return lag <= longest ? lag : 0;
}
