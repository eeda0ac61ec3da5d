// Steps the tiles that are awake. Nothing is written until all of a step is known to fit in memory.
#include "integer.h"
#include "tile_map.h"

enum {
    NANOSECONDS_A_TILE = 25,      // roughly, for pacing
    WORK_BETWEEN_REBUILDS = 512,  // in steps of each tile that there is room for
    LISTED_AT_ONCE = 64,
    STEPS_BETWEEN_COUNTS = 32,
    WORK_BETWEEN_COUNTS = 2048,
};

static unsigned unheard(const tile_map *map, size_t n) {
    return map->changes[n] & map->links[map->awake[n]].absent;
}

// Makes the absent tiles that would see a change. Returns how many there was no room for.
static size_t add_neighbours(tile_map *map) {
    size_t missing = 0;
    for (size_t n = 0; n < map->awake_count; n++) {
        for (unsigned wanted = unheard(map, n); wanted != 0; wanted &= wanted - 1) {
            if (tile_map_has_room(map)) {
                tile_map_add(map, tile_toward(map->places[map->awake[n]], __builtin_ctz(wanted)));
            } else {
                missing++;
            }
        }
    }
    return missing;
}

// Whether a tile changes is a coin toss to the processor, so these two have no branch: each writes every
// candidate, and counts only those it wants.
static size_t list_watchers(const tile_map *map, size_t first, size_t end, uint32_t *restrict watchers) {
    size_t count = 0;
    for (size_t n = first; n < end; n++) {
        const uint32_t *around = map->links[map->awake[n]].around;
        uint32_t changes = map->changes[n];
        for (int direction = 0; direction < TILES_AROUND; direction++) {
            watchers[count] = around[direction];
            count += changes >> direction & 1;
        }
    }
    return count;
}

static size_t enqueue(const tile_map *map, size_t queued, const uint32_t *watchers, size_t count) {
    uint32_t *restrict waking = map->waking;
    bool *restrict is_waking = map->is_waking;
    for (size_t n = 0; n < count; n++) {
        uint32_t number = watchers[n];
        waking[queued] = number;
        queued += !is_waking[number];
        is_waking[number] = true;
    }
    return queued;
}

static void wake_for_changes(tile_map *map) {
    uint32_t watchers[TILES_AROUND * LISTED_AT_ONCE];
    uint32_t *waking = map->waking;
    size_t queued = 0;
    for (size_t n = 0; n < map->awake_count; n += LISTED_AT_ONCE) {
        size_t end = n + LISTED_AT_ONCE < map->awake_count ? n + LISTED_AT_ONCE : map->awake_count;
        queued = enqueue(map, queued, watchers, list_watchers(map, n, end, watchers));
    }
    for (size_t n = 0; n < queued; n++) {
        map->is_waking[waking[n]] = false;
    }
    map->waking = map->awake;
    map->awake = waking;
    map->awake_count = queued;
}

// Fills `changes`.
typedef void (*change_finder)(tiles *plane, int generations);

// A kernel fills its last group with whatever stale tiles follow in `awake`, which does no harm.
static void step_awake(tiles *plane, int generations) {
    const tile_map *map = &plane->map;
    tile_batch batch = {map->cells, map->links, map->awake_count, generations,
                        map->awake, map->next,  map->changes};
    plane->context->kernel->step_tiles(&plane->context->rule, &batch);
}

static uint32_t reach_of_cells(const tile *cells) {
    const uint32_t bands[3] = {tile_shadow(cells, 0, TILE_MARGIN), tile_shadow(cells, 0, TILE_SIDE),
                               tile_shadow(cells, TILE_SIDE - TILE_MARGIN, TILE_MARGIN)};
    uint32_t reach = 1 << TILE_ITSELF;
    for (int direction = 0; direction < TILES_AROUND; direction++) {
        reach |= (uint32_t)((bands[direction / 3] & tile_bits_seen_from(direction % 3)) != 0) << direction;
    }
    return reach;
}

// As if every cell had just been born.
static void count_all_as_changed(tiles *plane, int generations) {
    (void)generations;
    tile_map *map = &plane->map;
    map->awake_count = map->count - 1;
    for (size_t n = 0; n < map->awake_count; n++) {
        map->awake[n] = (uint32_t)n + 1;
        map->changes[n] = reach_of_cells(&map->cells[n + 1]);
    }
}

static bool rebuild(tiles *plane, size_t extra) {
    plane->work_since_rebuild = 0;
    return tile_map_rebuild(&plane->map, &plane->map, extra, &plane->context->allocator);
}

// A rebuild loses the changes and the new tiles, so they are found again after one.
static bool find_changes(tiles *plane, change_finder find, int generations) {
    size_t missing = 0;
    size_t count = 0;
    do {
        count = plane->map.count;
        find(plane, generations);
        missing = add_neighbours(&plane->map);
    } while (missing > 0 && rebuild(plane, missing + plane->map.count - count));
    return missing == 0;
}

static bool step(tiles *plane, int generations) {
    tile_map *map = &plane->map;
    if (plane->stride != generations && find_changes(plane, count_all_as_changed, generations)) {
        wake_for_changes(map);
        plane->stride = generations;
    }
    bool fits = plane->stride == generations && find_changes(plane, step_awake, generations);
    if (fits) {
        for (size_t n = 0; n < map->awake_count; n++) {
            map->cells[map->awake[n]] = map->next[n];
        }
        plane->work_since_rebuild += map->awake_count;
        wake_for_changes(map);
    }
    return fits;
}

// A few steps, so that counting them in a run's wide integers costs little. Returns the tiles stepped.
static size_t take_steps(tiles *plane, run *progress, life_status *status) {
    int64_t remaining = run_few_remaining(progress);
    int stride = (int)min_i64(remaining, TILE_MARGIN);
    int64_t steps = min_i64(remaining / stride, STEPS_BETWEEN_COUNTS);
    int64_t taken = 0;
    size_t work = 0;
    while (*status == LIFE_OK && taken < steps && work < WORK_BETWEEN_COUNTS) {
        *status = step(plane, stride) ? LIFE_OK : LIFE_NO_MEMORY;
        taken += *status == LIFE_OK;
        work += plane->map.awake_count + 1;
    }
    run_count(progress, life_int_of(taken * stride));
    return work;
}

life_status tiles_advance(void *state, run *progress) {
    tiles *plane = state;
    life_status status = LIFE_OK;
    while (status == LIFE_OK && !int_is_zero(progress->remaining)) {
        size_t work = take_steps(plane, progress, &status);
        if (plane->map.awake_count == 0 && plane->stride == TILE_MARGIN) {
            int64_t rest = (int64_t)(progress->remaining.words[0] % TILE_MARGIN);
            run_count(progress, int_plus(progress->remaining, -rest));
        }
        if (plane->work_since_rebuild > WORK_BETWEEN_REBUILDS * plane->map.capacity) {
            rebuild(plane, 0);
        }
        if (status == LIFE_OK && !run_goes_on(progress, (int64_t)work * NANOSECONDS_A_TILE)) {
            status = int_is_zero(progress->remaining) ? LIFE_OK : LIFE_STOPPED;
        }
    }
    return status;
}
