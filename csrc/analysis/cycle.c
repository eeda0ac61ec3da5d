#include "analysis/cycle.h"

cycle cycle_find(analysis_context *context, points cells, int64_t multiple) {
    list later = list_of(context->allocator, sizeof(point));
    context_load(context, context->scratch, cells);
    size_t population = context_population(context, context->scratch);
    int64_t reached = 0;
    cycle found = {0};
    for (int64_t period = context->background_period;
         period <= multiple && found.period == 0 && context_ok(context);
         period += context->background_period) {
        if (multiple % period == 0) {
            bool is_back = context_run(context, context->scratch, period - reached) == population &&
                           points_alike(cells, context_read(context, context->scratch, &later));
            found = is_back ? (cycle){period, points_in(&later).items[0] - cells.items[0]} : found;
            reached = period;
        }
    }
    list_free(&later);
    return found;
}

// The cells cannot repeat before the populations do.
static int64_t earliest_start(const list *populations, int64_t period) {
    const int32_t *counts = populations->items;
    int64_t start = max_i64((int64_t)populations->count - period, 0);
    while (start > 0 && counts[start - 1] == counts[start - 1 + period]) {
        start--;
    }
    return start;
}

// Whatever follows a generation of the cycle is in it too, so the start is found by bisection. Most often it
// comes soon after the earliest, so the first steps are short.
int64_t cycle_start(analysis_context *context, points seed, const list *populations, int64_t period) {
    list before = list_of(context->allocator, sizeof(point));
    list after = before;
    int64_t low = earliest_start(populations, period);
    int64_t high = (int64_t)populations->count - 1;
    int64_t base = low - low % context->background_period;
    context_jump(context, context_jump(context, seed, base, &before), period, &after);
    list spares[2] = {list_of(context->allocator, sizeof(point)), list_of(context->allocator, sizeof(point))};
    for (int64_t step = 0; low < high && context_ok(context); step = 2 * step + 1) {
        step = min_i64(step, (high - low) / 2);
        int64_t probe = low + step;
        bool is_in_cycle = points_alike(context_jump(context, points_in(&before), probe - base, &spares[0]),
                                        context_jump(context, points_in(&after), probe - base, &spares[1]));
        low = is_in_cycle ? low : probe + 1;
        high = is_in_cycle ? probe : high;
    }
    list_free(&before);
    list_free(&after);
    list_free(&spares[0]);
    list_free(&spares[1]);
    return high;
}
