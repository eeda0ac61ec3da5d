#include "census/vigil.h"

#include "base/integer.h"
#include "census/census.h"

enum {
    PROMISING_FROM = 2,  // strides with one population; a single one is often chance
    STRIDES_BETWEEN_LOOKS = 4,
    SWEEP = 32 * STRIDE,  // generations between tries, whatever the population does
    GROWTH_FROM = 8 * STRIDE,
    MATCHES = 6,  // of a population or of a gain, that are too many for chance
    LEVEL_SPAN = 64,
};

void vigil_begin(vigil *watch, uint64_t soup, int64_t limit) {
    watch->soup = soup;
    watch->generation = 0;
    watch->limit = limit;
    watch->strides = 0;
    watch->calm = 0;
    watch->was_asleep = false;
    watch->level_due = 0;
    watch->growth_due = GROWTH_FROM;
    watch->populations[0] = 0;
}

int64_t vigil_stride(const vigil *watch) { return min_i64(STRIDE, watch->limit - watch->generation); }

static int64_t population_ago(const vigil *watch, int64_t strides) {
    return vigil_population(watch, watch->strides - strides);
}

static int64_t gain_over(const vigil *watch, int64_t strides, int64_t ago) {
    return population_ago(watch, ago) - population_ago(watch, ago + strides);
}

// The least number of strides over which the population has lately made one gain, as generations. Or 0.
static int64_t find_rhythm(const vigil *watch) {
    int64_t longest = min_i64(watch->strides, STRIDES_REMEMBERED) - MATCHES - 2;
    int64_t found = 0;
    for (int64_t strides = 1; strides <= longest && found == 0; strides++) {
        int64_t gain = gain_over(watch, strides, 1);  // the latest stride may have been a short one
        int64_t matches = 0;
        while (gain > 0 && matches < MATCHES && gain_over(watch, strides, matches + 2) == gain) {
            matches++;
        }
        found = matches == MATCHES ? strides : 0;
    }
    return found * STRIDE;
}

// Whether each of the latest populations has been seen before. So it is with oscillators, whatever their
// periods.
static bool is_level(const vigil *watch) {
    int64_t span = min_i64(watch->strides, LEVEL_SPAN);
    bool is_familiar = span > MATCHES;
    for (int64_t ago = 0; ago < MATCHES && is_familiar; ago++) {
        int64_t earlier = ago + 1;
        while (earlier < span && population_ago(watch, earlier) != population_ago(watch, ago)) {
            earlier++;
        }
        is_familiar = earlier < span;
    }
    return is_familiar;
}

// These proofs are dear when they fail, so each try puts off the next.
static void suggest_dear_proofs(vigil *watch, agenda *due) {
    if (!due->is_last && watch->generation >= watch->level_due && is_level(watch)) {
        due->may_have_settled = true;
        due->is_thorough = true;
        watch->level_due = watch->generation + watch->generation / 2;
    }
    due->rhythm = due->is_last || watch->generation >= watch->growth_due ? find_rhythm(watch) : 0;
    if (due->rhythm > 0) {
        watch->growth_due = watch->generation + watch->generation / 4;
    }
}

agenda vigil_note(vigil *watch, size_t population, bool is_asleep) {
    watch->calm = (int64_t)population == population_ago(watch, 0) ? watch->calm + 1 : 0;
    watch->generation += vigil_stride(watch);
    watch->populations[++watch->strides % STRIDES_REMEMBERED] = (int32_t)population;
    bool is_out_of_time = watch->generation == watch->limit;
    bool has_exploded = population > CENSUS_MAX_POPULATION;
    bool is_promising = (is_asleep && !watch->was_asleep) ||
                        (watch->calm >= PROMISING_FROM && (watch->calm & (watch->calm - 1)) == 0);
    agenda due = {
        .may_have_settled =
            !has_exploded && (is_promising || is_out_of_time || watch->generation % SWEEP == 0),
        .is_thorough = is_out_of_time,
        .is_last = is_out_of_time || has_exploded,
    };
    watch->was_asleep = is_asleep;
    if (due.is_last || watch->strides % STRIDES_BETWEEN_LOOKS == 0) {
        suggest_dear_proofs(watch, &due);
    }
    return due;
}
