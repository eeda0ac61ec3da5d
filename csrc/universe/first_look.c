#include "universe/first_look.h"

#include "base/integer.h"
#include "base/key_map.h"
#include "universe/engine_change.h"

enum {
    LEAST_BYTES = 1 << 19,
    MOST_KINDS = 1024,
    LEAST_PATCHES_PER_KIND = 8,
    STILL_GENERATIONS = 4,
    MOST_BYTES_PER_CELL = 1024,
};

// What makes two patches one kind: the same shape, also at the same spot in them, or also on the plane.
typedef enum { SAME_SHAPE, SAME_PATCH, SAME_PLACE } likeness;

typedef struct {
    likeness by;
    key_map kinds;
    size_t patches;
} tally;

static key_entry kind_of(const patch *cells, likeness by) {
    int64_t top = 0;
    uint64_t shadow = 0;
    for (int64_t y = 0; by == SAME_SHAPE && y < cells->bits.height; y++) {
        top = shadow == 0 ? y : top;
        shadow |= bitmap_word(&cells->bits, 0, y);
    }
    int left = shadow != 0 ? __builtin_ctzll(shadow) : 0;
    key_entry kind = {.second = by == SAME_PLACE ? split_mix(cells->x.words[0], cells->y.words[0]) : 0};
    for (int64_t y = 0; y < cells->bits.height; y++) {
        kind.first += split_mix(bitmap_word(&cells->bits, left, top + y), (uint64_t)y);
    }
    return kind;
}

static life_status count_patch(void *context, const patch *cells) {
    tally *job = context;
    key_entry kind = kind_of(cells, job->by);
    if (key_map_get(&job->kinds, kind) == 0) {
        key_map_put(&job->kinds, kind, 1);
    }
    job->patches++;
    bool is_varied = job->by != SAME_PLACE && job->kinds.count > MOST_KINDS;
    return job->kinds.failed || is_varied ? LIFE_STOPPED : LIFE_OK;
}

static bool count_all(const life_universe *universe, void *state, tally *job) {
    return universe->engine->visit(state, &(patch_visitor){count_patch, job}) == LIFE_OK;
}

static bool repeats(const life_universe *universe, likeness by) {
    tally job = {by, {.allocator = &universe->context.allocator}, 0};
    bool has_few =
        count_all(universe, universe->state, &job) && job.patches > LEAST_PATCHES_PER_KIND * job.kinds.count;
    key_map_free(&job.kinds);
    return has_few;
}

// Whether over a quarter of the patches are about to.
static bool changes(const life_universe *universe) {
    const engine_table *engine = universe->engine;
    tally job = {SAME_PLACE, {.allocator = &universe->context.allocator}, 0};
    run progress = run_of(NULL, &system_clock);
    progress.remaining = life_int_of(STILL_GENERATIONS);
    progress.phase = universe->phase;
    void *later = engine->copy(universe->state, &universe->context);
    bool is_known = later != NULL && engine->advance(later, &progress) == LIFE_OK &&
                    count_all(universe, universe->state, &job);
    size_t before = job.patches;
    is_known = is_known && count_all(universe, later, &job);
    size_t unchanged = job.patches - job.kinds.count;
    if (later != NULL) {
        engine->destroy(later);
    }
    key_map_free(&job.kinds);
    return is_known && unchanged < before - before / 4;
}

// The byte engine spends a large square on each small thing.
static bool is_wasteful(life_universe *universe) {
    life_int population = {{0}};
    return universe->engine->population(universe->state, &population) == LIFE_OK &&
           (double)universe->context.budget.used > MOST_BYTES_PER_CELL * int_to_double(population);
}

static bool is_due(const life_universe *universe) {
    size_t bytes = universe->context.budget.used;
    return bytes >= LEAST_BYTES && bytes >= universe->pilot.next_look_bytes &&
           universe->pilot.total_time == 0 && universe->engine->kind == LIFE_ENGINE_TILES &&
           universe_may_change_engine(universe);
}

void first_look(life_universe *universe) {
    if (!is_due(universe)) {
        return;
    }
    autopilot *pilot = &universe->pilot;
    bool is_repetitive = repeats(universe, SAME_SHAPE);
    pilot->next_look_bytes = is_repetitive ? SIZE_MAX : 2 * universe->context.budget.used;
    pilot->is_promising = is_repetitive && changes(universe);
    if (pilot->is_promising && (is_wasteful(universe) || repeats(universe, SAME_PATCH))) {
        universe_change_engine(universe, &hashlife_engine);
    }
}
