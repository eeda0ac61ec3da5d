// Finds when a universe first repeats, perhaps moved, by Brent's method, one resumable generation at a time.
//
// A hare runs ahead, and a tortoise jumps to it at each generation that is a power of two. When they are
// equal, the gap is the period. Both then start again, a period apart, and first meet at the cycle's start.
// The hare is compared with the origin too, so that an oscillator or a spaceship is known after one period.
//
// Where two rules alternate, only an even gap proves a cycle. The cells may yet repeat in half of it, as a
// block's do, so they are then compared that far apart, all the way round.
//
// Marks are no part of a cycle. So it runs the plain rule where it can, and else compares only the live
// cells.
#include "universe/state.h"
#include "universe/universe.h"

enum { LONG_SEARCH = 64, FIRST_LATE_JUMP = 8 };  // generations

typedef enum { SEEKING_PERIOD, SEEKING_START, SEEKING_HALF, FOUND } watch_stage;

// A universe, with what is quick to compare of it.
typedef struct {
    life_universe *universe;
    uint64_t at;
    bool is_measured;
    life_int population;
    life_box bounds;  // only if moves are allowed
} runner;

struct life_watch {
    life_allocator allocator;
    life_watch_options options;
    watch_stage stage;
    runner origin;  // becomes the tortoise in the second search
    runner tortoise;
    runner hare;
    life_universe *moved;  // scratch
    double work;
    life_cycle cycle;
    life_cycle whole;  // while its half is tried
};

void life_watch_free(life_watch *watch) {
    if (watch == NULL) {
        return;
    }
    life_allocator allocator = watch->allocator;
    life_free(watch->origin.universe);
    life_free(watch->tortoise.universe);
    life_free(watch->hare.universe);
    life_free(watch->moved);
    memory_release(&allocator, watch, 1, sizeof *watch);
}

static life_status replace(runner *kept, const runner *original, life_report *report) {
    life_universe *copy = NULL;
    life_status status = life_copy(original->universe, &copy, report);
    if (status == LIFE_OK) {
        life_free(kept->universe);
        *kept = *original;
        kept->universe = copy;
    }
    return status;
}

life_status life_watch_create(life_universe *universe, const life_watch_options *options, life_watch **out,
                              life_report *report) {
    life_watch *watch = memory_allocate(&universe->context.budget.source, 1, sizeof *watch);
    life_status status = watch != NULL ? LIFE_OK : explain_no_system_memory(report);
    if (watch != NULL) {
        watch->allocator = universe->context.budget.source;
        const life_watch_options none = {0};
        watch->options = options != NULL ? *options : none;
        status = life_copy_plain(universe, &watch->origin.universe, report);
    }
    if (status == LIFE_OK && watch->origin.universe == NULL) {
        watch->options.allows_moves &= !rule_has_marks(universe_rule(universe));  // walls stay where they are
        status = life_copy(universe, &watch->origin.universe, report);
    }
    if (status == LIFE_OK) {
        universe_count_from_zero(watch->origin.universe);
        status = replace(&watch->hare, &watch->origin, report);
    }
    if (status != LIFE_OK) {
        life_watch_free(watch);
        watch = NULL;
    }
    *out = watch;
    return status;
}

// ---- Comparing ----

static life_status measure(life_watch *watch, runner *one, life_report *report) {
    if (one->is_measured) {
        return LIFE_OK;
    }
    life_int occupied = {{0}};
    life_status status = life_occupied(one->universe, &occupied, report);
    one->population = occupied;
    if (status == LIFE_OK && rule_has_marks(universe_rule(one->universe))) {
        status = life_population(one->universe, &one->population, report);
    }
    if (status == LIFE_OK && watch->options.allows_moves) {
        status = life_bounds(one->universe, &one->bounds, report);
    }
    one->is_measured = status == LIFE_OK;
    watch->work += one->is_measured ? int_to_double(occupied) : 0;
    return status;
}

static int64_t gap_between(life_int from, life_int to) {
    return int_clamp(int_subtract(to, from), INT64_MAX);
}

// Whether one box moves onto the other, in a way that leaves a pattern's future as it was.
static bool find_move(const runner *before, const runner *after, life_cycle *cycle) {
    const life_grid *space = universe_grid(before->universe);
    cycle->dx = gap_between(before->bounds.left, after->bounds.left);
    cycle->dy = gap_between(before->bounds.top, after->bounds.top);
    bool stays = cycle->dx == 0 && cycle->dy == 0;
    bool flips_triangles =
        (cycle->dx + cycle->dy) % 2 != 0 && rule_is_triangular(&universe_rule(before->universe)->definition);
    return cycle->dx == gap_between(before->bounds.right, after->bounds.right) &&
           cycle->dy == gap_between(before->bounds.bottom, after->bounds.bottom) &&
           (stays || ((grid_is_plane(space) || grid_wraps(space)) && !flips_triangles));
}

static life_status agree_once_moved(life_watch *watch, const runner *before, const runner *after, bool *same,
                                    life_report *report) {
    life_universe *model = before->universe;
    life_transform move = {.dx = life_int_of(watch->cycle.dx), .dy = life_int_of(watch->cycle.dy)};
    life_status status = watch->moved != NULL ? life_clear(watch->moved, report)
                                              : life_create_like(model, NULL, NULL, &watch->moved, report);
    status = status == LIFE_OK ? life_place(watch->moved, model, &move, report) : status;
    return status == LIFE_OK ? life_same_cells(watch->moved, after->universe, same, report) : status;
}

// It leaves the move in the watch's cycle.
static life_status compare(life_watch *watch, runner *before, runner *after, bool *same,
                           life_report *report) {
    life_status status = measure(watch, before, report);
    status = status == LIFE_OK ? measure(watch, after, report) : status;
    *same = status == LIFE_OK && int_compare(before->population, after->population) == 0 &&
            (watch->stage == SEEKING_HALF ||
             universe_phase(before->universe) == universe_phase(after->universe)) &&
            (!watch->options.allows_moves || find_move(before, after, &watch->cycle));
    if (*same && watch->cycle.dx == 0 && watch->cycle.dy == 0) {
        status = universes_look_alike(before->universe, after->universe, same, report);
    } else if (*same) {
        status = agree_once_moved(watch, before, after, same, report);
    }
    return status;
}

// ---- Searching ----

static life_status move_on(runner *one, run *progress, life_report *report) {
    life_status status = universe_step_once(one->universe, progress, report);
    one->at += status == LIFE_OK;
    one->is_measured = one->is_measured && status != LIFE_OK;
    return status;
}

static void conclude(life_watch *watch, const runner *start, uint64_t period) {
    bool may_halve = universe_rule(start->universe)->odd != NULL && period % 4 == 2;
    watch->stage = may_halve ? SEEKING_HALF : FOUND;
    watch->cycle.found = true;
    watch->cycle.start = start->at;
    watch->cycle.period = period;
    watch->cycle.population = start->population;
    watch->whole = watch->cycle;
}

// On a field under B0, no cells is not the end.
static bool has_died(const runner *one) {
    return int_is_zero(one->population) &&
           (!grid_is_field(universe_grid(one->universe)) ||
            universe_rule(one->universe)->background == BACKGROUND_STAYS_DEAD);
}

// Compares the hare with the origin and the tortoise, and moves to the next stage if it is like either.
static life_status look_back(life_watch *watch, life_report *report) {
    uint64_t gap = watch->hare.at - watch->tortoise.at;
    bool is_back = false;
    bool is_caught = false;
    life_status status = measure(watch, &watch->hare, report);
    watch->cycle = (life_cycle){.searched = watch->hare.at, .population = watch->hare.population};
    if (status == LIFE_OK && has_died(&watch->hare)) {
        conclude(watch, &watch->hare, 1);
    } else if (status == LIFE_OK && gap > 0) {
        status = compare(watch, &watch->origin, &watch->hare, &is_back, report);
        bool asks_tortoise = status == LIFE_OK && !is_back && watch->tortoise.at > 0;
        status = asks_tortoise ? compare(watch, &watch->tortoise, &watch->hare, &is_caught, report) : status;
    }
    if (status == LIFE_OK && is_back) {
        conclude(watch, &watch->origin, watch->hare.at);
    } else if (status == LIFE_OK && is_caught) {
        status = replace(&watch->hare, &watch->origin, report);
        watch->cycle.period = gap;
        watch->stage = status == LIFE_OK ? SEEKING_START : SEEKING_PERIOD;
    }
    return status;
}

// A cycle within the horizon would have shown once the tortoise is on it, and the gap has reached its period.
static bool should_give_up(const life_watch *watch, uint64_t horizon) {
    const life_watch_options *limits = &watch->options;
    return (watch->tortoise.at >= horizon && watch->hare.at - watch->tortoise.at >= horizon) ||
           (limits->most_generations != 0 && watch->hare.at >= limits->most_generations) ||
           (limits->most_population != 0 &&
            int_to_double(watch->hare.population) > (double)limits->most_population) ||
           (limits->most_work != 0 && watch->work > (double)limits->most_work);
}

// Each move is made only once the comparison before it has succeeded, so a failure can be tried again.
static life_status seek_period(life_watch *watch, uint64_t horizon, run *progress, life_report *report) {
    uint64_t most = watch->options.most_generations;
    // The shortest periods need no tortoise, and a jump costs a copy. So a long search spares the first few.
    uint64_t first_jump = horizon >= LONG_SEARCH && (most == 0 || most >= LONG_SEARCH) ? FIRST_LATE_JUMP : 1;
    life_status status = look_back(watch, report);
    while (status == LIFE_OK && watch->stage == SEEKING_PERIOD && !should_give_up(watch, horizon)) {
        if (watch->hare.at >= first_jump && watch->hare.at >= 2 * watch->tortoise.at) {
            status = replace(&watch->tortoise, &watch->hare, report);
        }
        status = status == LIFE_OK ? move_on(&watch->hare, progress, report) : status;
        status = status == LIFE_OK ? look_back(watch, report) : status;
    }
    return status;
}

static life_status seek_start(life_watch *watch, run *progress, life_report *report) {
    if (watch->hare.at < watch->origin.at + watch->cycle.period) {
        return move_on(&watch->hare, progress, report);
    }
    bool same = false;
    life_status status = compare(watch, &watch->origin, &watch->hare, &same, report);
    if (status == LIFE_OK && same) {
        conclude(watch, &watch->origin, watch->cycle.period);
    } else if (status == LIFE_OK) {
        status = move_on(&watch->origin, progress, report);
    }
    return status;
}

static life_status compare_halves(life_watch *watch, run *progress, life_report *report) {
    const life_cycle *whole = &watch->whole;
    const uint64_t half = whole->period / 2;
    bool same = false;
    life_status status = compare(watch, &watch->origin, &watch->hare, &same, report);
    same = same && 2 * watch->cycle.dx == whole->dx && 2 * watch->cycle.dy == whole->dy;
    if (status == LIFE_OK && !same) {
        watch->cycle = *whole;
        watch->stage = FOUND;
    } else if (status == LIFE_OK && watch->origin.at + 1 == whole->start + half) {
        watch->cycle.period = half;
        watch->stage = FOUND;
    } else if (status == LIFE_OK) {
        status = move_on(&watch->origin, progress, report);
    }
    return status;
}

static life_status seek_half(life_watch *watch, run *progress, life_report *report) {
    uint64_t wanted = watch->origin.at + watch->whole.period / 2;
    return watch->hare.at > wanted   ? replace(&watch->hare, &watch->origin, report)
           : watch->hare.at < wanted ? move_on(&watch->hare, progress, report)
                                     : compare_halves(watch, progress, report);
}

life_status life_watch_run(life_watch *watch, uint64_t horizon, life_cycle *out, const life_monitor *monitor,
                           life_report *report) {
    run progress = run_of(monitor, &system_clock);
    life_status status =
        watch->stage == SEEKING_PERIOD ? seek_period(watch, horizon, &progress, report) : LIFE_OK;
    while (status == LIFE_OK && watch->stage != SEEKING_PERIOD && watch->stage != FOUND) {
        status = (watch->stage == SEEKING_START ? seek_start : seek_half)(watch, &progress, report);
    }
    const life_cycle none = {.searched = watch->cycle.searched, .population = watch->cycle.population};
    *out = watch->stage == FOUND ? watch->cycle : none;
    return status;
}
