// Finds when a universe first repeats, by Brent's method, one resumable generation at a time.
//
// A hare runs ahead, and a tortoise jumps to it whenever the gap reaches a new power of two. When they are
// equal the gap is the period. Both then start again, a period apart, and first meet at the cycle's start.
#include "universe/advance.h"
#include "universe/state.h"
#include "universe/universe.h"

typedef enum { SEEKING_PERIOD, SEEKING_START, FOUND } watch_phase;

struct life_watch {
    life_allocator allocator;
    watch_phase phase;
    life_universe *origin;  // becomes the tortoise in the second search
    life_universe *tortoise;
    life_universe *hare;
    uint64_t tortoise_at;
    uint64_t hare_at;
    uint64_t period;
};

void life_watch_free(life_watch *watch) {
    if (watch == NULL) {
        return;
    }
    life_allocator allocator = watch->allocator;
    life_free(watch->origin);
    life_free(watch->tortoise);
    life_free(watch->hare);
    memory_release(&allocator, watch, 1, sizeof *watch);
}

life_status life_watch_create(life_universe *universe, life_watch **out, life_report *report) {
    life_watch *watch = memory_allocate(&universe->context.budget.source, 1, sizeof *watch);
    life_status status = watch != NULL ? LIFE_OK : explain_no_system_memory(report);
    if (watch != NULL) {
        watch->allocator = universe->context.budget.source;
        status = life_copy(universe, &watch->origin, report);
        status = status == LIFE_OK ? life_set_generation(watch->origin, life_int_of(0), report) : status;
        status = status == LIFE_OK ? life_copy(watch->origin, &watch->hare, report) : status;
    }
    if (status != LIFE_OK) {
        life_watch_free(watch);
        watch = NULL;
    }
    *out = watch;
    return status;
}

static life_status replace(life_universe **kept, life_universe *original, life_report *report) {
    life_universe *copy = NULL;
    life_status status = life_copy(original, &copy, report);
    if (status == LIFE_OK) {
        life_free(*kept);
        *kept = copy;
    }
    return status;
}

static life_status move_on(life_universe *runner, uint64_t *position, run *progress, life_report *report) {
    life_status status = universe_step_once(runner, progress, report);
    *position += status == LIFE_OK;
    return status;
}

// Each move is made only once the comparison before it has succeeded, so a failure can be tried again.
static life_status seek_period(life_watch *watch, run *progress, life_report *report) {
    uint64_t gap = watch->hare_at - watch->tortoise_at;
    life_universe *tortoise = watch->tortoise != NULL ? watch->tortoise : watch->origin;
    bool same = false;
    life_status status = gap > 0 ? universes_agree(tortoise, watch->hare, &same, report) : LIFE_OK;
    if (status == LIFE_OK && same) {
        status = replace(&watch->hare, watch->origin, report);
        if (status == LIFE_OK) {
            *watch = (life_watch){
                watch->allocator, SEEKING_START, watch->origin, watch->tortoise, watch->hare, 0, 0, gap};
        }
    } else if (status == LIFE_OK && gap > watch->tortoise_at) {
        status = replace(&watch->tortoise, watch->hare, report);
        watch->tortoise_at = status == LIFE_OK ? watch->hare_at : watch->tortoise_at;
    } else if (status == LIFE_OK) {
        status = move_on(watch->hare, &watch->hare_at, progress, report);
    }
    return status;
}

static life_status seek_start(life_watch *watch, run *progress, life_report *report) {
    if (watch->hare_at < watch->tortoise_at + watch->period) {
        return move_on(watch->hare, &watch->hare_at, progress, report);
    }
    bool same = false;
    life_status status = universes_agree(watch->origin, watch->hare, &same, report);
    if (status == LIFE_OK && same) {
        watch->phase = FOUND;
    } else if (status == LIFE_OK) {
        status = move_on(watch->origin, &watch->tortoise_at, progress, report);
    }
    return status;
}

// A cycle within the horizon would have shown by now: the tortoise is on it, and the gap has passed its
// period.
static bool rules_out(const life_watch *watch, uint64_t horizon) {
    return watch->phase == SEEKING_PERIOD && watch->tortoise_at >= horizon &&
           watch->hare_at - watch->tortoise_at > horizon;
}

life_status life_watch_run(life_watch *watch, uint64_t horizon, life_cycle *out, const life_monitor *monitor,
                           life_report *report) {
    run progress = run_of(monitor, &system_clock);
    life_status status = LIFE_OK;
    while (status == LIFE_OK && watch->phase != FOUND && !rules_out(watch, horizon)) {
        status = (watch->phase == SEEKING_PERIOD ? seek_period : seek_start)(watch, &progress, report);
    }
    bool found = watch->phase == FOUND;
    *out = (life_cycle){found, found ? watch->tortoise_at : 0, found ? watch->period : 0};
    return status;
}
