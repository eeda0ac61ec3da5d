// Steps the tiles that are awake. Nothing is written until all of a step is known to fit in memory.
#include "engines/tiles/tiles.h"

enum {
    WORK_BETWEEN_REBUILDS = 512,  // in steps of each tile that there is room for
    WORK_BETWEEN_SORTS = 4,       // likewise
    STEPS_BETWEEN_COUNTS = 32,
    WORK_BETWEEN_COUNTS = 2048,
    TILES_BETWEEN_STOPS = 256 * LARGEST_TILE_GROUP,
    TILES_BETWEEN_STOPS_OF_POOL = 8 * TILES_BETWEEN_STOPS,  // each stop waits for the slowest thread
    TILES_PER_BATCH = 16 * LARGEST_TILE_GROUP,
    HALO_PAIRS = TILE_HALO / 2,
    LEAST_TILES_PER_THREAD = 512,
    LEAST_WORK_PER_THREAD = 1 << 14,
};

// ---- Stepping ----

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

// Finds the windows of a batch of the awake tiles, and puts both in order of height.
static void sort_by_window(const tile_map *map, uint32_t *awake, size_t count, tile_window *sorted) {
    uint32_t numbers[TILES_PER_BATCH];
    tile_window windows[TILES_PER_BATCH];
    uint32_t ranks[TILES_PER_BATCH];  // among those of the same height
    uint32_t starts[ROW_PAIRS + 2] = {0};
    for (size_t n = 0; n < count; n++) {
        numbers[n] = awake[n];
        windows[n] = window_of(map, awake[n]);
    }
    for (size_t n = 0; n < count; n++) {
        ranks[n] = starts[windows[n].height / 2 + 1]++;
    }
    for (int pairs = 1; pairs <= ROW_PAIRS; pairs++) {
        starts[pairs] += starts[pairs - 1];
    }
    for (size_t n = 0; n < count; n++) {
        uint32_t place = starts[windows[n].height / 2] + ranks[n];
        awake[place] = numbers[n];
        sorted[place] = windows[n];
    }
}

typedef struct {
    tiles *plane;
    int generations;
    size_t end;  // of the awake tiles to step in each region; SIZE_MAX finishes the step
} step_job;

// A kernel fills its last group with whatever stale tiles follow in `awake`, which does no harm.
static void step_batch(const tiles *plane, int generations, size_t first, size_t count) {
    const tile_map *map = &plane->map;
    circuit_turns turns = engine_turns(plane->context, plane->phase);
    tile_window windows[TILES_PER_BATCH] = {0};
    if (turns.of[0]->kind == GATES_OF_DIAGRAM) {
        sort_by_window(map, map->awake + first, count, windows);
    }
    tile_batch batch = {map->cells,        map->links,          count,
                        generations,       map->awake + first,  windows,
                        map->next + first, map->changes + first};
    plane->context->kernel->step_tiles(turns, &batch);
}

static void step_region(void *context, int64_t index) {
    const step_job job = *(const step_job *)context;
    tile_map *map = &job.plane->map;
    const tile_region region = map->regions[index];
    size_t end = job.end < region.awake ? job.end : region.awake;
    for (size_t done = map->stepped; done < end; done += TILES_PER_BATCH) {
        step_batch(job.plane, job.generations, region.first + done,
                   (size_t)min_i64(TILES_PER_BATCH, (int64_t)(end - done)));
    }
    if (job.end == SIZE_MAX) {
        tiles_sort_changes(map, &map->regions[index]);
    }
}

static bool goes_on_after(const tiles *plane, run *progress, size_t stepped) {
    return run_goes_on(progress, (int64_t)stepped * NANOSECONDS_PER_TILE * plane->context->rule->cost);
}

// Does all but the last part of a large step, asking the monitor between parts. The end of a turn does not
// stop it, since `auto` times whole steps.
static bool step_ahead(tiles *plane, int generations, run *progress) {
    tile_map *map = &plane->map;
    size_t part = map->region_count > 1 && plane->workers->helpers.count > 0 ? TILES_BETWEEN_STOPS_OF_POOL
                                                                             : TILES_BETWEEN_STOPS;
    size_t each = tile_map_count_awake(map) / (size_t)map->region_count;
    bool goes_on = true;
    while (goes_on && map->stepped + part < each) {
        pool_for(plane->workers, map->region_count, step_region,
                 &(step_job){plane, generations, map->stepped + part});
        map->stepped += part;
        goes_on = goes_on_after(plane, progress, part * (size_t)map->region_count) || !progress->stopped;
    }
    return goes_on;
}

static void step_the_rest(tiles *plane, int generations) {
    pool_for(plane->workers, plane->map.region_count, step_region, &(step_job){plane, generations, SIZE_MAX});
    plane->map.stepped = 0;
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
        if (!tile_map_is_awake(map, number) && !tile_is_empty(&map->cells[number])) {
            tile_map_wake(map, number);
        }
    }
    for (tile_region *region = map->regions; region < map->regions + map->region_count; region++) {
        for (size_t n = region->first; n < region->first + region->awake; n++) {
            map->reach[map->awake[n]] = map->changes[n] = reach_of_cells(&map->cells[map->awake[n]]);
        }
        tiles_sort_changes(map, region);
        region->quiet = 0;
    }
}

// ---- A run ----

// Fills `changes`, and sorts them.
typedef void (*change_finder)(tiles *plane, int generations);

static bool rebuild(tiles *plane, size_t extra) {
    plane->work_since_rebuild = 0;
    plane->threads = 0;
    return tile_map_rebuild(&plane->map, &plane->map, extra, &plane->context->allocator);
}

// Makes sure of room for the tiles that the changes will wake. A rebuild loses the changes, so they are found
// again after one.
static bool find_changes(tiles *plane, change_finder find, int generations) {
    const tile_map *map = &plane->map;
    size_t missing = 0;
    do {
        find(plane, generations);
        missing = tiles_count_missing(map);
    } while (!tile_map_has_room(map, missing) && rebuild(plane, missing));
    return tile_map_has_room(map, missing);
}

// A blinker sleeps through steps of four generations but not of three, so a new stride or phase wakes every
// tile.
static bool change_stride(tiles *plane, int generations, int phase) {
    bool fits = find_changes(plane, count_all_as_changed, generations);
    if (fits) {
        tiles_finish_edges(&plane->map);
    }
    plane->stride = fits ? generations : 0;
    plane->phase = phase;
    return fits;
}

static bool finish_step(tiles *plane, int generations) {
    tile_map *map = &plane->map;
    bool fits = find_changes(plane, step_the_rest, generations);
    if (fits) {
        plane->work_since_rebuild += tile_map_count_awake(map);
        pool_for(plane->workers, map->region_count, tiles_finish_region, plane);
        tiles_finish_edges(map);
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
        work += tile_map_count_awake(&plane->map) + 1;
    }
    run_count_few(progress, taken * stride);
    return work;
}

static void tidy_up(tiles *plane, size_t work) {
    plane->work_since_sort += work;
    if (plane->work_since_rebuild > WORK_BETWEEN_REBUILDS * plane->map.capacity) {
        rebuild(plane, 0);
    }
}

// A stopped step keeps its regions, or it would have to start again.
static void divide_among_threads(tiles *plane) {
    tile_map *map = &plane->map;
    int threads = plane->workers->helpers.count + 1;
    bool is_due = plane->work_since_sort > WORK_BETWEEN_SORTS * map->capacity * (threads > 1 ? 2 : 1);
    if ((is_due || plane->threads != threads) && map->stepped == 0) {
        if (threads > 1 && map->capacity - map->count < map->count / 16) {
            rebuild(plane, 0);
        }
        tile_map_divide(map, threads);
        plane->threads = threads;
        plane->work_since_sort = 0;
    }
}

// The pool is resized only when the work has doubled or halved.
static void resize_pool(tiles *plane, const run *progress, int64_t *pool_size) {
    int64_t work = (int64_t)tile_map_count_awake(&plane->map) * plane->context->rule->cost;
    int64_t steps = min_i64(run_few_remaining(progress) / TILE_HALO + 1, LEAST_WORK_PER_THREAD);
    int64_t useful = min_i64(min_i64(work / LEAST_TILES_PER_THREAD, MOST_REGIONS),
                             *pool_size > 1 ? MOST_REGIONS : work * steps / LEAST_WORK_PER_THREAD);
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
        divide_among_threads(plane);
        size_t work = take_steps(plane, progress, &status);
        if (tile_map_count_awake(&plane->map) == 0 && plane->stride == TILE_HALO) {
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
