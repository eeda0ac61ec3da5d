// Refuses the first allocation, then the second, and so on, through each thing that a universe can do. Every
// run must give the right answer or LIFE_NO_MEMORY, leave the universe valid, and leak nothing.
#include <stdio.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "reference.h"
#include "support.h"

enum { SIDE = 330, BORDER = 40, GENERATIONS = 37 };

// The reference's cells at each generation. They never reach its edges, so they serve for the plane too.
typedef struct {
    plain_field at[GENERATIONS + 1];
} history;

typedef struct {
    const history *past;
    life_edges edges;
    life_engine engine;
    life_status (*act)(life_universe *universe);
} scenario;

static life_status advance(life_universe *universe) {
    return life_advance(universe, life_int_of(GENERATIONS), NULL, NULL);
}

static life_status change_engines(life_universe *universe) {
    life_status status = life_set_engine(universe, LIFE_ENGINE_HASHLIFE, NULL);
    status = status == LIFE_OK ? life_advance(universe, life_int_of(2), NULL, NULL) : status;
    status = status == LIFE_OK ? life_set_engine(universe, LIFE_ENGINE_TILES, NULL) : status;
    return status == LIFE_OK ? life_advance(universe, life_int_of(2), NULL, NULL) : status;
}

// A wrong answer is passed off as a bad argument, which no run may give.
static life_status copy_place_and_compare(life_universe *universe) {
    life_universe *copy = NULL;
    bool same = true;
    life_status status = life_set_text(universe, "name", "comments", NULL);
    status = status == LIFE_OK ? life_copy(universe, &copy, NULL) : status;
    status = status == LIFE_OK ? life_place(copy, copy, &(life_transform){0}, NULL) : status;
    status = status == LIFE_OK ? life_same_cells(universe, copy, &same, NULL) : status;
    life_free(copy);
    return status == LIFE_OK && !same ? LIFE_BAD_ARGUMENT : status;
}

static life_status measure_and_watch(life_universe *universe) {
    life_watch *watch = NULL;
    life_cycle cycle = {0};
    life_box box = {0};
    uint8_t shade = 0;
    uint32_t colour = 0;
    life_status status = life_bounds(universe, &box, NULL);
    status = status == LIFE_OK ? life_get_colours(universe, &(life_window){.width = 1, .height = 1}, 9,
                                                  &shade, &colour, NULL)
                               : status;
    status = status == LIFE_OK ? life_watch_create(universe, NULL, &watch, NULL) : status;
    status = status == LIFE_OK ? life_watch_run(watch, 1, &cycle, NULL, NULL) : status;
    life_watch_free(watch);
    bool right = int_clamp(box.left, SIDE) == BORDER && shade > 0 && colour != 0 && !cycle.found;
    return status == LIFE_OK && !right ? LIFE_BAD_ARGUMENT : status;
}

// It works on a copy, since an edit that fails may be partly written.
static life_status cut_slices(life_universe *universe) {
    const uint8_t alive[4] = {1, 1, 1, 1};
    uint8_t found[4] = {0};
    life_slice corners = {{life_int_of(1), life_int_of(2), 2, 2}, life_int_of(300), life_int_of(7)};
    life_box below = {false, life_int_of(0), life_int_of(3), life_int_of(SIDE), life_int_of(SIDE)};
    life_universe *copy = NULL;
    life_int population = {{0}};
    life_status status = life_copy(universe, &copy, NULL);
    status = status == LIFE_OK ? life_set_slice(copy, &corners, alive, NULL) : status;
    status = status == LIFE_OK ? life_erase(copy, &below, NULL) : status;
    status = status == LIFE_OK ? life_get_slice(copy, &corners, found, NULL) : status;
    status = status == LIFE_OK ? life_population(copy, &population, NULL) : status;
    life_free(copy);
    bool right = int_clamp(population, SIDE) == 2 && memcmp(found, "\1\1\0\0", sizeof found) == 0;
    return status == LIFE_OK && !right ? LIFE_BAD_ARGUMENT : status;
}

// Returns whether the allocation that was to fail was reached.
static bool run_once(test_tally *tally, const scenario *test, size_t fail_at, bool keep_failing) {
    test_heap heap = {.fail_at = fail_at, .keep_failing = keep_failing};
    life_options options = {.engine = test->engine, .allocator = test_heap_allocator(&heap)};
    life_universe *universe = universe_from(&test->past->at[0], test->edges, &options, 0, 0);
    if (universe != NULL) {
        life_status status = test->act(universe);
        EXPECT(tally, status == LIFE_OK || (status == LIFE_NO_MEMORY && heap.refusals > 0));
        heap.fail_at = 0;
        heap.keep_failing = false;
        int64_t reached = int_clamp(life_get_info(universe).generation, GENERATIONS);
        EXPECT(tally, universe_matches(universe, &test->past->at[reached], 0, 0));
        EXPECT(tally, life_advance(universe, life_int_of(GENERATIONS - reached), NULL, NULL) == LIFE_OK);
        EXPECT(tally, universe_matches(universe, &test->past->at[GENERATIONS], 0, 0));
        life_free(universe);
    }
    EXPECT(tally, test_heap_is_clean(&heap));
    return heap.refusals > 0;
}

static void run_all(test_tally *tally, scenario test) {
    size_t fail_at = 1;
    while (run_once(tally, &test, fail_at, false) && run_once(tally, &test, fail_at, true)) {
        fail_at++;
    }
    EXPECT(tally, fail_at > 3);
}

static history record_history(void) {
    history past = {0};
    for (int n = 0; n <= GENERATIONS; n++) {
        uint64_t random = 3;
        past.at[n] = plain_soup((plain_shape){conway(), LIFE_EDGES_DEAD, SIDE, SIDE}, BORDER, &random);
        if (n > 0) {
            memcpy(past.at[n].cells, past.at[n - 1].cells, SIDE * SIDE);
            plain_step(&past.at[n], 1);
        }
    }
    return past;
}

// False only where the system lists its mappings, and one of them starts inside the block.
static bool is_one_mapping(const char *block, size_t size) {
    FILE *maps = fopen("/proc/self/maps", "r");
    size_t start = 0;
    bool whole = true;
    while (maps != NULL && fscanf(maps, "%zx%*[^\n]", &start) == 1) {
        whole &= start <= (size_t)block || start >= (size_t)block + size;
    }
    if (maps != NULL) {
        fclose(maps);
    }
    return whole;
}

// Most versions of Linux cannot move a block that is several mappings.
static void test_a_large_block_stays_whole_as_it_grows_and_shrinks(test_tally *tally) {
    static const size_t sizes[] = {3000001, 7000001, 15000001, 4000001, 9000001, 1000001};
    life_allocator allocator = allocator_of(NULL);
    char *block = NULL;
    size_t size = 0;
    for (size_t n = 0; n < sizeof sizes / sizeof sizes[0]; n++) {
        block = memory_resize(&allocator, block, size, sizes[n], 1);
        EXPECT(tally, is_one_mapping(block, sizes[n]));
        EXPECT(tally, sizes[n] < size ? block[sizes[n] - 1] == 1 : block[size] == 0);
        EXPECT(tally, size == 0 || block[0] == 1);
        size = sizes[n];
        memset(block, 1, size);
    }
    memory_release(&allocator, block, size, 1);
}

int main(void) {
    static const life_engine engines[] = {LIFE_ENGINE_FIELD, LIFE_ENGINE_TILES, LIFE_ENGINE_HASHLIFE,
                                          LIFE_ENGINE_AUTO};
    test_tally tally = {0};
    history past = record_history();
    test_a_large_block_stays_whole_as_it_grows_and_shrinks(&tally);
    for (int n = 0; n < 4; n++) {
        life_edges edges = engines[n] == LIFE_ENGINE_FIELD ? LIFE_EDGES_DEAD : LIFE_EDGES_PLANE;
        run_all(&tally, (scenario){&past, edges, engines[n], advance});
        if (engines[n] != LIFE_ENGINE_AUTO) {
            run_all(&tally, (scenario){&past, edges, engines[n], copy_place_and_compare});
            run_all(&tally, (scenario){&past, edges, engines[n], measure_and_watch});
            run_all(&tally, (scenario){&past, edges, engines[n], cut_slices});
        }
    }
    run_all(&tally, (scenario){&past, LIFE_EDGES_PLANE, LIFE_ENGINE_TILES, change_engines});
    for (int n = 0; n <= GENERATIONS; n++) {
        plain_free(&past.at[n]);
    }
    return test_summary(&tally, "memory");
}
