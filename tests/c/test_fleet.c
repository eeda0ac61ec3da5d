// A soup in a bowl, with its spaceships lifted out and put back, has the cells that it has in a universe.
#include "census/fleet.h"
#include "census/soups.h"
#include "kernels/kernel.h"
#include "rules/spelling.h"
#include "support.h"

extern const kernel software_avx512_kernel;

enum { SIDE = 16, STRIDE = 60, MIDDLE = COLUMN_ROWS / 2 };

static const uint64_t GLIDER[3] = {2, 4, 7};  // it flies down and to the right

typedef struct {
    test_tally *tally;
    lab work;
    life_universe *plain;
    fleet away;
    list cells;
    size_t lifted;
    size_t put_back;
} race;

static void race_open(race *both, const char *rule, const kernel *tested) {
    rule_definition definition = {0};
    EXPECT(both->tally, rule_define_simply(span_of(rule), &definition));
    lab_open(&both->work, &definition, 0, NULL, NULL);
    both->plain = lab_universe(&both->work);
    both->away = fleet_of(&both->work, bowl_create(&both->work));
    both->away.home->loops = tested;
    both->cells = list_of(both->work.allocator, sizeof(point));
}

static void race_close(race *both) {
    EXPECT(both->tally, lab_ok(&both->work));
    list_free(&both->cells);
    bowl_free(&both->work, both->away.home);
    fleet_free(&both->away);
    life_free(both->plain);
    lab_close(&both->work);
}

// Runs the listed cells in both ways. False if they outgrow the bowl.
static bool run_both(race *both, int64_t generations) {
    lab *work = &both->work;
    fleet *away = &both->away;
    points_sort(&both->cells);
    lab_load(work, both->plain, points_in(&both->cells));
    fleet_sow(away, points_in(&both->cells));
    size_t ships = 0;
    for (int64_t done = STRIDE; done <= generations && fleet_advance(away, done - STRIDE, STRIDE);
         done += STRIDE) {
        both->lifted += away->ships.count > ships;
        both->put_back += away->ships.count < ships;
        ships = away->ships.count;
        lab_advance(work, both->plain, STRIDE);
        points expected = lab_read(work, both->plain, &both->cells);
        EXPECT(both->tally, points_equal(fleet_read(away, done), expected));
        EXPECT(both->tally, fleet_population(away, done) == expected.count);
    }
    both->cells.count = 0;
    return !away->home->map.has_spilt;
}

static void add_soup(race *both, uint64_t index, point corner) {
    uint8_t bits[CENSUS_SOUP_BYTES];
    census_draw(1, index, bits);
    for (int bit = 0; bit < SIDE * SIDE; bit++) {
        if (bits[bit / 8] >> bit % 8 & 1) {
            lab_append(&both->work, &both->cells, &(point){corner + point_at(bit % SIDE, bit / SIDE)});
        }
    }
}

static void add_rows(race *both, const uint64_t rows[3], int64_t x, int64_t y) {
    uint64_t words[3] = {rows[0], rows[1], rows[2]};
    lab_add_patch(&both->work, &both->cells,
                  &(patch){life_int_of(x), life_int_of(y), {3, 3, 1, words}, NULL});
}

// Each soup lies across the border of two bands.
static void run_soups(race *both, uint64_t count, int64_t generations) {
    for (uint64_t index = 0; index < count; index++) {
        add_soup(both, index, point_at(MIDDLE + (int64_t)index, 2 * BAND_ROWS - SIDE / 2));
        EXPECT(both->tally, run_both(both, generations));
    }
}

static void test_kernel(test_tally *tally, const kernel *tested) {
    // Life's gates, the general ones, a diagram, and two rules in turn.
    static const char *const RULES[] = {"B3/S23", "B36/S23", "B3/S2-i34q", "B01245/S0125"};
    for (size_t n = 0; n < sizeof RULES / sizeof *RULES; n++) {
        race both = {.tally = tally};
        race_open(&both, RULES[n], tested);
        run_soups(&both, 2, 2 * STRIDE);
        race_close(&both);
    }
}

// The glider meets each target at every moment of a stride, and so in the middle of one too.
static void test_collisions(race *both) {
    static const uint64_t TARGETS[2][3] = {{3, 3, 0}, {7, 1, 2}};  // a block, and an oncoming glider
    for (int n = 0; n < 2 * STRIDE / 4; n++) {
        both->lifted = both->put_back = 0;
        add_rows(both, GLIDER, MIDDLE, MIDDLE);
        add_rows(both, TARGETS[n % 2], MIDDLE + 100 + n / 2, MIDDLE + 100 + n / 2);
        EXPECT(both->tally, run_both(both, 10 * STRIDE) && both->lifted > 0 && both->put_back > 0);
    }
}

// Under B1, a cell spreads every way at the speed of light. It starts near each side and corner in turn.
static void test_spilling(test_tally *tally) {
    static const int64_t XS[3] = {TILE_SIDE + 14, MIDDLE, (SLAB_COLUMNS - 1) * TILE_SIDE - 15};
    static const int64_t YS[3] = {10, MIDDLE, COLUMN_ROWS - 11};
    race both = {.tally = tally};
    race_open(&both, "B1/S1", kernel_choose(NULL));
    for (int n = 0; n < 9; n++) {
        lab_append(&both.work, &both.cells, &(point){point_at(XS[n % 3], YS[n / 3])});
        EXPECT(tally, run_both(&both, STRIDE) == (n == 4));
    }
    add_rows(&both, GLIDER, 0, MIDDLE);
    EXPECT(tally, !run_both(&both, STRIDE));
    race_close(&both);
}

int main(void) {
    test_tally tally = {0};
    for (size_t n = 0; kernel_at(n) != NULL; n++) {
        if (kernel_at(n)->runs_here()) {
            test_kernel(&tally, kernel_at(n));
        }
    }
    test_kernel(&tally, &software_avx512_kernel);
    test_spilling(&tally);
    race both = {.tally = &tally};
    race_open(&both, "B3/S23", kernel_choose(NULL));
    run_soups(&both, 40, 30 * STRIDE);
    EXPECT(&tally, both.lifted > 20);
    test_collisions(&both);
    race_close(&both);
    return test_summary(&tally, "fleet");
}
