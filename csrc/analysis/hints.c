#include "analysis/hints.h"

#include <stdlib.h>

#include "base/integer.h"

enum {
    ENOUGH_EVIDENCE = 256,  // a longer period need not be seen whole for a third time
    LEVEL_PARTS = 1000,     // a mean population is level if it changes by less than one part in so many
};

static bool gain_repeats(const int32_t *counts, int64_t generation, int64_t period) {
    return counts[generation] - counts[generation - period] ==
           counts[generation - period] - counts[generation - 2 * period];
}

// One late event spoils most periods, so the earliest generation that has spoilt any is looked at first.
int64_t find_population_period(const list *populations) {
    const int32_t *counts = populations->items;
    int64_t age = (int64_t)populations->count - 1;
    int64_t suspect = age;
    int64_t found = 0;
    for (int64_t period = 1;
         2 * period + max_i64(2 * min_i64(period, ENOUGH_EVIDENCE), age / 8) <= age && found == 0; period++) {
        int64_t earliest = age - max_i64(min_i64(period, ENOUGH_EVIDENCE), age / 8);
        int64_t t = gain_repeats(counts, suspect, period) ? age : suspect;
        while (t > earliest && gain_repeats(counts, t, period)) {
            t--;
        }
        found = t == earliest ? period : 0;
        suspect = min_i64(suspect, t);
    }
    return found;
}

bool population_is_level(const list *populations) {
    const int32_t *counts = populations->items;
    int64_t age = (int64_t)populations->count - 1;
    int64_t recent = 0;
    int64_t earlier = 0;
    for (int64_t t = age; t > age - age / 4; t--) {
        recent += counts[t];
        earlier += counts[t - age / 4];
    }
    return LEVEL_PARTS * llabs(recent - earlier) < recent;
}
