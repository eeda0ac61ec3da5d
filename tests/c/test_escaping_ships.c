// A soup on a soup_grid, with its spaceships lifted out and put back, has the cells that it has in a
// universe.
#include "census/escaping_ships.h"
#include "census/soups.h"
#include "kernels/kernel.h"
#include "rules/spelling.h"
#include "support.h"

extern const kernel software_avx512_kernel;

enum { SIDE = 16, STRIDE = 60, MIDDLE = COLUMN_ROWS / 2 };

static const uint64_t GLIDER[3] = {2, 4, 7};  // it flies down and to the right

typedef struct {
    test_tally *tally;
    analysis_context context;
    life_universe *plain;
    soup_slots slots;
    int runs;
    list cells;
    size_t lifted;
    size_t put_back;
} comparison;

static void comparison_open(comparison *both, const char *rule, const kernel *tested) {
    life_rule *parsed = NULL;
    EXPECT(both->tally, life_rule_parse(rule, NULL, NULL, &parsed, NULL, NULL) == LIFE_OK);
    context_open(&both->context, parsed, 0, NULL, NULL);
    life_rule_free(parsed);
    both->plain = context_universe(&both->context);
    slots_open(&both->slots, &both->context);
    for (int slot = 0; slot < MAPS_AT_ONCE; slot++) {
        both->slots.each[slot].grid->loops = tested;
    }
    both->cells = list_of(both->context.allocator, sizeof(point));
}

static void comparison_close(comparison *both) {
    EXPECT(both->tally, context_ok(&both->context));
    list_free(&both->cells);
    slots_close(&both->slots);
    life_free(both->plain);
    periodic_forget_all(&both->context.memo);
    context_close(&both->context);
}

// Runs the listed cells in both ways. False if they outgrow the grid. Each run takes the next slot, and the
// soups of earlier runs go on in the others.
static bool run_both(comparison *both, int64_t generations) {
    analysis_context *context = &both->context;
    escaping_ships *ships = &both->slots.each[both->runs++ % MAPS_AT_ONCE];
    points_sort(&both->cells);
    context_load(context, both->plain, points_in(&both->cells));
    ships_start(ships, points_in(&both->cells));
    size_t before = 0;
    uint64_t running = bits_below(min_i64(both->runs, MAPS_AT_ONCE));
    while (ships->generation < generations && !ships_are_lost(ships)) {
        slots_advance(&both->slots, running, STRIDE);
        both->lifted += ships->lifted.count > before;
        both->put_back += ships->lifted.count < before;
        before = ships->lifted.count;
        context_advance(context, both->plain, STRIDE);
        if (!ships_are_lost(ships)) {
            points expected = context_read(context, both->plain, &both->cells);
            EXPECT(both->tally, points_equal(ships_read(ships), expected));
            EXPECT(both->tally, ships_population(ships) == context_count(context, expected));
        }
    }
    both->cells.count = 0;
    return !ships_are_lost(ships);
}

static void add_soup(comparison *both, uint64_t index, point corner) {
    uint8_t bits[LIFE_SOUP_BYTES];
    life_soup_draw(1, index, bits);
    for (int bit = 0; bit < SIDE * SIDE; bit++) {
        if (bits[bit / 8] >> bit % 8 & 1) {
            context_append(&both->context, &both->cells, &(point){corner + point_at(bit % SIDE, bit / SIDE)});
        }
    }
}

static void add_rows(comparison *both, const uint64_t rows[3], int64_t x, int64_t y) {
    for (int n = 0; n < 9; n++) {
        if (rows[n / 3] >> n % 3 & 1) {
            context_append(&both->context, &both->cells, &(point){point_at(x + n % 3, y + n / 3)});
        }
    }
}

// Each soup lies across the border of two bands.
static void run_soups(comparison *both, uint64_t count, int64_t generations) {
    for (uint64_t index = 0; index < count; index++) {
        add_soup(both, index, point_at(MIDDLE + (int64_t)index, 2 * BAND_ROWS - SIDE / 2));
        EXPECT(both->tally, run_both(both, generations));
    }
}

static void test_kernel(test_tally *tally, const kernel *tested) {
    // Life's gates, the general ones, a diagram, two rules in turn, and decay in two layers and in eight.
    static const char *const RULES[] = {"B3/S23",       "B36/S23", "B3/S2-i34q",
                                        "B01245/S0125", "/2/3",    "2345/3/256"};
    for (size_t n = 0; n < sizeof RULES / sizeof *RULES; n++) {
        comparison both = {.tally = tally};
        comparison_open(&both, RULES[n], tested);
        run_soups(&both, 2, 2 * STRIDE);
        comparison_close(&both);
    }
}

// The glider meets each target at every moment of a stride, and so in the middle of one too.
static void test_collisions(comparison *both) {
    static const uint64_t TARGETS[2][3] = {{3, 3, 0}, {7, 1, 2}};  // a block, and an oncoming glider
    for (int n = 0; n < 2 * STRIDE / 4; n++) {
        both->lifted = both->put_back = 0;
        add_rows(both, GLIDER, MIDDLE, MIDDLE);
        add_rows(both, TARGETS[n % 2], MIDDLE + 100 + n / 2, MIDDLE + 100 + n / 2);
        EXPECT(both->tally, run_both(both, 10 * STRIDE) && both->lifted > 0 && both->put_back > 0);
    }
}

// Under B1, a cell spreads every way at the speed of light. It starts near each side and corner in turn.
static void test_overflowing(test_tally *tally) {
    static const int64_t XS[3] = {TILE_SIDE + 14, MIDDLE, (GROUP_COLUMNS - 1) * TILE_SIDE - 15};
    static const int64_t YS[3] = {10, MIDDLE, COLUMN_ROWS - 11};
    comparison both = {.tally = tally};
    comparison_open(&both, "B1/S1", kernel_choose(NULL));
    for (int n = 0; n < 9; n++) {
        context_append(&both.context, &both.cells, &(point){point_at(XS[n % 3], YS[n / 3])});
        EXPECT(tally, run_both(&both, STRIDE) == (n == 4));
    }
    add_rows(&both, GLIDER, 0, MIDDLE);
    EXPECT(tally, !run_both(&both, STRIDE));
    comparison_close(&both);
}

int main(void) {
    test_tally tally = {0};
    for (size_t n = 0; kernel_at(n) != NULL; n++) {
        if (kernel_at(n)->needs <= cpu_level_here()) {
            test_kernel(&tally, kernel_at(n));
        }
    }
    test_kernel(&tally, &software_avx512_kernel);
    test_overflowing(&tally);
    comparison both = {.tally = &tally};
    comparison_open(&both, "B3/S23", kernel_choose(NULL));
    run_soups(&both, 40, 30 * STRIDE);
    EXPECT(&tally, both.lifted > 20);
    test_collisions(&both);
    comparison_close(&both);
    comparison decaying = {.tally = &tally};
    comparison_open(&decaying, "345/2/4", kernel_choose(NULL));
    run_soups(&decaying, 6, 4 * STRIDE);
    EXPECT(&tally, decaying.lifted > 0);
    comparison_close(&decaying);
    return test_summary(&tally, "escaping ships");
}
