#include "engines/period_search.h"

static void drop_snapshot(period_search *search) {
    if (search->lifetime > 0) {
        search->snapshot->drop(search->state);
    }
    search->lifetime = 0;
}

void period_forget(period_search *search) {
    drop_snapshot(search);
    search->age = 0;
    search->period = 0;
}

static void renew_snapshot(period_search *search) {
    int64_t lifetime = search->lifetime == 0 ? 1 : 2 * search->age;
    drop_snapshot(search);
    search->lifetime = lifetime;
    search->age = 0;
    if (!search->snapshot->take(search->state)) {
        drop_snapshot(search);
    }
}

static void look_for_repeat(period_search *search, const engine_context *context) {
    bool is_in_phase = search->age % 2 == 0 || !rule_has_phases(context->rule, &context->grid);
    if (search->lifetime > 0 && search->age > 0 && is_in_phase && search->snapshot->equals(search->state)) {
        search->period = search->age;
        drop_snapshot(search);
    } else if (search->age >= search->lifetime) {
        renew_snapshot(search);
    }
}

void period_skip(period_search *search, const engine_context *context, run *progress) {
    if (search->period == 0 && run_few_remaining(progress) >= LEAST_GENERATIONS_TO_SKIP) {
        look_for_repeat(search, context);
    }
    if (search->period != 0) {
        run_skip_periods(progress, search->period);
    }
}
