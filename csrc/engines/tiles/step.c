// Steps the tiles that are awake. Nothing is written until all of a step is known to fit in memory.
//
// From step to step nearly the same tiles are awake, so their list is kept, and only the few that wake or
// fall asleep cost more than a glance. Which those are is a coin toss to the processor, so the loops over all
// tiles have no branch: they write every candidate into a list, and count only those that belong.
#include "engines/tiles/tiles.h"

enum {
    WORK_BETWEEN_REBUILDS = 512,  // in steps of each tile that there is room for
    WORK_BETWEEN_SORTS = 4,       // likewise
    STEPS_BETWEEN_COUNTS = 32,
    WORK_BETWEEN_COUNTS = 2048,
    TILES_BETWEEN_STOPS = 256 * LARGEST_TILE_GROUP,
    TILES_BETWEEN_STOPS_OF_POOL = 16 * TILES_BETWEEN_STOPS,  // since at each it waits for its slowest thread
    TILES_PER_SHARE = 8 * LARGEST_TILE_GROUP,                // which a thread takes at a time
    HALO_PAIRS = TILE_HALO / 2,
    LEAST_TILES_PER_THREAD = 512,
    LEAST_WORK_PER_THREAD = 1 << 14,
    MOST_USEFUL_THREADS = 8,  // since one thread wakes tiles and puts them to sleep
};

// The lengths of the map's lists of the same names.
typedef struct {
    size_t wakers;
    size_t quiet;
} outcome;

static outcome sort_changes(const tile_map *map) {
    const tile_map arrays = *map;
    outcome found = {0};
    for (size_t n = 0; n < arrays.awake_count; n++) {
        uint32_t number = arrays.awake[n];
        uint32_t changes = arrays.changes[n];
        arrays.reach[number] = changes;
        arrays.wakers[found.wakers] = number;
        found.wakers += (changes & arrays.asleep[number]) != 0;
        arrays.quiet[found.quiet] = (uint32_t)n;
        found.quiet += changes == 0;
    }
    return found;
}

// The absent tiles that would see a change; some are counted more than once.
static size_t count_missing(const tile_map *map, size_t wakers) {
    size_t missing = 0;
    for (size_t n = 0; n < wakers; n++) {
        uint32_t number = map->wakers[n];
        for (int direction = 0; direction < TILES_AROUND; direction++) {
            missing += map->reach[number] >> direction & (map->links[number].around[direction] == 0);
        }
    }
    return missing;
}

static void wake_neighbours(tile_map *map, size_t wakers) {
    for (size_t n = 0; n < wakers; n++) {
        uint32_t waker = map->wakers[n];
        for (uint32_t wanted = map->reach[waker] & map->asleep[waker]; wanted != 0; wanted &= wanted - 1) {
            int direction = __builtin_ctz(wanted);
            uint32_t number = map->links[waker].around[direction];
            tile_map_wake(
                map, number != 0 ? number : tile_map_add(map, tile_toward(map->places[waker], direction)));
        }
    }
}

static bool sees_a_change(const tile_map *map, uint32_t number) {
    uint32_t seen = 0;
    for (int direction = 0; direction < TILES_AROUND; direction++) {
        seen |= map->reach[map->links[number].around[direction]] & 1u << opposite(direction);
    }
    return seen != 0;
}

static void let_sleep(tile_map *map, size_t quiet) {
    size_t sleepy = 0;
    for (size_t n = 0; n < quiet; n++) {
        uint32_t place = map->quiet[n];
        map->quiet[sleepy] = place;
        sleepy += !sees_a_change(map, map->awake[place]);
    }
    // From the last, since each gap is filled from the list's end.
    while (sleepy > 0) {
        tile_map_put_to_sleep(map, map->quiet[--sleepy]);
    }
}

static bool goes_on_after(const tiles *plane, run *progress, size_t stepped) {
    return run_goes_on(progress, (int64_t)stepped * NANOSECONDS_PER_TILE * plane->context->rule->cost);
}

// Fills `changes`.
typedef void (*change_finder)(tiles *plane, int generations);

typedef struct {
    const tiles *plane;
    int generations;
    size_t count;
} step_job;

// The rows within a halo's width of the last step's changes. Any other sees what it saw then, and so stays.
static tile_window window_of(const tile_map *map, uint32_t number) {
    uint32_t bands[3] = {0};
#pragma GCC unroll 9
    for (int direction = 0; direction < TILES_AROUND; direction++) {
        uint32_t change = map->reach[map->links[number].around[direction]];
        bands[direction / 3] |= change & -(change >> opposite(direction) & 1);
    }
    // Pairs of rows, from the first of the halo.
    uint32_t pairs = bands[0] >> (TILES_AROUND + ROW_PAIRS - HALO_PAIRS) |
                     bands[1] >> TILES_AROUND << HALO_PAIRS |
                     bands[2] >> TILES_AROUND << (HALO_PAIRS + ROW_PAIRS);
    pairs &= (1 << (ROW_PAIRS + 2 * HALO_PAIRS)) - 1;
    int top = pairs == 0 ? 0 : (int)max_i64(__builtin_ctz(pairs) - 2 * HALO_PAIRS, 0);
    int end = pairs == 0 ? 0 : (int)min_i64(32 - __builtin_clz(pairs), ROW_PAIRS);
    tile_window window = {(uint8_t)(2 * top), (uint8_t)(2 * (end - top))};
    return window;
}

// Finds the windows of a share of the awake tiles, and puts both in order of height.
static void sort_by_window(const tile_map *map, uint32_t *awake, size_t count, tile_window *sorted) {
    uint32_t numbers[TILES_PER_SHARE];
    tile_window windows[TILES_PER_SHARE];
    uint8_t starts[ROW_PAIRS + 2] = {0};
    for (size_t n = 0; n < count; n++) {
        numbers[n] = awake[n];
        windows[n] = window_of(map, awake[n]);
        starts[windows[n].height / 2 + 1]++;
    }
    for (int pairs = 1; pairs <= ROW_PAIRS; pairs++) {
        starts[pairs] += starts[pairs - 1];
    }
    for (size_t n = 0; n < count; n++) {
        uint8_t place = starts[windows[n].height / 2]++;
        awake[place] = numbers[n];
        sorted[place] = windows[n];
    }
}

// A kernel fills its last group with whatever stale tiles follow in `awake`, which does no harm.
static void step_share(void *context, int64_t share) {
    const step_job *task = context;
    const tiles *plane = task->plane;
    const tile_map *map = &plane->map;
    size_t first = map->stepped + (size_t)share * TILES_PER_SHARE;
    size_t count = (size_t)min_i64(TILES_PER_SHARE, (int64_t)task->count - share * TILES_PER_SHARE);
    circuit_turns turns = engine_turns(plane->context, plane->phase);
    tile_window windows[TILES_PER_SHARE] = {0};
    if (turns.of[0]->kind == GATES_OF_DIAGRAM) {
        sort_by_window(map, map->awake + first, count, windows);
    }
    tile_batch batch = {map->cells,        map->links,          count,
                        task->generations, map->awake + first,  windows,
                        map->next + first, map->changes + first};
    plane->context->kernel->step_tiles(turns, &batch);
}

static int64_t shares_of(size_t count) { return (int64_t)((count + TILES_PER_SHARE - 1) / TILES_PER_SHARE); }

static void step_next(const tiles *plane, int generations, size_t count) {
    pool_for(plane->workers, shares_of(count), step_share, &(step_job){plane, generations, count});
}

// Does all but the last part of a large step, asking the monitor between parts. The end of a turn does not
// stop it, since `auto` times whole steps.
static bool step_ahead(tiles *plane, int generations, run *progress) {
    tile_map *map = &plane->map;
    size_t part = plane->workers->helpers.count > 0 ? TILES_BETWEEN_STOPS_OF_POOL : TILES_BETWEEN_STOPS;
    bool goes_on = true;
    while (goes_on && map->awake_count - map->stepped > part) {
        step_next(plane, generations, part);
        map->stepped += part;
        goes_on = goes_on_after(plane, progress, part) || !progress->stopped;
    }
    return goes_on;
}

static void step_the_rest(tiles *plane, int generations) {
    step_next(plane, generations, plane->map.awake_count - plane->map.stepped);
    plane->map.stepped = 0;
}

static void store_share(void *context, int64_t share) {
    const tile_map arrays = *(const tile_map *)context;
    size_t first = (size_t)share * TILES_PER_SHARE;
    for (size_t n = first; n < first + TILES_PER_SHARE && n < arrays.awake_count; n++) {
        arrays.cells[arrays.awake[n]] = arrays.next[n];
    }
}

static uint32_t reach_of_cells(const tile *cells) {
    const uint32_t bands[3] = {or_of_rows(cells, 0, TILE_HALO), or_of_rows(cells, 0, TILE_SIDE),
                               or_of_rows(cells, TILE_SIDE - TILE_HALO, TILE_HALO)};
    uint32_t reach = 0;
    for (int direction = 0; direction < TILES_AROUND; direction++) {
        reach |= (uint32_t)((bands[direction / 3] & tile_bits_seen_from(direction % 3)) != 0) << direction;
    }
    return reach != 0 ? reach | EVERY_ROW_CHANGED : 0;
}

// As if every cell had just been born.
static void count_all_as_changed(tiles *plane, int generations) {
    (void)generations;
    tile_map *map = &plane->map;
    map->stepped = 0;
    for (uint32_t number = 1; number < map->count; number++) {
        if (!tile_map_is_awake(map, number)) {
            tile_map_wake(map, number);
        }
    }
    for (size_t n = 0; n < map->awake_count; n++) {
        map->changes[n] = reach_of_cells(&map->cells[map->awake[n]]);
    }
}

static bool rebuild(tiles *plane, size_t extra) {
    plane->work_since_rebuild = 0;
    return tile_map_rebuild(&plane->map, &plane->map, extra, &plane->context->allocator);
}

// Makes sure of room for the tiles that the changes will wake. A rebuild loses the changes, so they are found
// again after one.
static bool find_changes(tiles *plane, change_finder find, int generations, outcome *found) {
    const tile_map *map = &plane->map;
    size_t missing = 0;
    do {
        find(plane, generations);
        *found = sort_changes(map);
        missing =
            tile_map_has_room(map, TILES_AROUND * found->wakers) ? 0 : count_missing(map, found->wakers);
    } while (!tile_map_has_room(map, missing) && rebuild(plane, missing));
    return tile_map_has_room(map, missing);
}

// A blinker sleeps through steps of four generations but not of three, so a new stride or phase wakes every
// tile.
static bool change_stride(tiles *plane, int generations, int phase) {
    outcome found = {0};
    bool fits = find_changes(plane, count_all_as_changed, generations, &found);
    wake_neighbours(&plane->map, fits ? found.wakers : 0);
    plane->stride = fits ? generations : 0;
    plane->phase = phase;
    return fits;
}

static bool finish_step(tiles *plane, int generations) {
    tile_map *map = &plane->map;
    outcome found = {0};
    bool fits = find_changes(plane, step_the_rest, generations, &found);
    if (fits) {
        pool_for(plane->workers, shares_of(map->awake_count), store_share, map);
        plane->work_since_rebuild += map->awake_count;
        wake_neighbours(map, found.wakers);
        let_sleep(map, found.quiet);
    } else {
        plane->stride = 0;  // since `reach` now tells of a step that was not taken
    }
    return fits;
}

static life_status step(tiles *plane, int generations, int phase, run *progress) {
    life_status status = LIFE_NO_MEMORY;
    if ((plane->stride == generations && plane->phase == phase) || change_stride(plane, generations, phase)) {
        status = step_ahead(plane, generations, progress) ? LIFE_OK : LIFE_STOPPED;
    }
    return status == LIFE_OK && !finish_step(plane, generations) ? LIFE_NO_MEMORY : status;
}

// A few steps, so that counting them in a run's wide integers costs little. Returns the tiles stepped.
static size_t take_steps(tiles *plane, run *progress, life_status *status) {
    int64_t remaining = run_few_remaining(progress);
    int stride = (int)min_i64(remaining, TILE_HALO);
    int64_t steps = min_i64(remaining / stride, STEPS_BETWEEN_COUNTS);
    int64_t taken = 0;
    size_t work = 0;
    while (*status == LIFE_OK && taken < steps && work < WORK_BETWEEN_COUNTS) {
        *status = step(plane, stride, engine_phase(plane->context, progress, taken * stride), progress);
        taken += *status == LIFE_OK;
        work += plane->map.awake_count + 1;
    }
    run_count_few(progress, taken * stride);
    return work;
}

static void tidy_up(tiles *plane, size_t work) {
    plane->work_since_sort += work;
    if (plane->work_since_rebuild > WORK_BETWEEN_REBUILDS * plane->map.capacity) {
        rebuild(plane, 0);
    }
    if (plane->work_since_sort > WORK_BETWEEN_SORTS * plane->map.capacity && plane->map.stepped == 0) {
        plane->work_since_sort = 0;
        tile_map_sort_awake(&plane->map);
    }
}

// The pool is resized only when the work has doubled or halved.
static void resize_pool(tiles *plane, const run *progress, int64_t *pool_size) {
    int64_t work = (int64_t)plane->map.awake_count * plane->context->rule->cost;
    int64_t steps = min_i64(run_few_remaining(progress) / TILE_HALO + 1, LEAST_WORK_PER_THREAD);
    int64_t useful = min_i64(min_i64(work / LEAST_TILES_PER_THREAD, MOST_USEFUL_THREADS),
                             *pool_size > 1 ? MOST_USEFUL_THREADS : work * steps / LEAST_WORK_PER_THREAD);
    if (useful >= 2 * *pool_size || 2 * max_i64(useful, 1) <= *pool_size) {
        pool_stop(plane->workers);
        pool_start(plane->workers, engine_threads(plane->context, &plane->cores, useful));
        *pool_size = max_i64(useful, 1);
    }
}

life_status tiles_advance(void *state, run *progress) {
    tiles *plane = state;
    life_status status = LIFE_OK;
    worker_pool workers;
    int64_t pool_size = 1;
    pool_start(&workers, pool_size);
    plane->workers = &workers;
    while (status == LIFE_OK && !int_is_zero(progress->remaining)) {
        resize_pool(plane, progress, &pool_size);
        size_t work = take_steps(plane, progress, &status);
        if (plane->map.awake_count == 0 && plane->stride == TILE_HALO) {
            run_skip_periods(progress, TILE_HALO);
        }
        tidy_up(plane, work);
        if (status == LIFE_OK && !goes_on_after(plane, progress, work)) {
            status = int_is_zero(progress->remaining) ? LIFE_OK : LIFE_STOPPED;
        }
    }
    pool_stop(&workers);
    plane->workers = NULL;
    return status;
}
