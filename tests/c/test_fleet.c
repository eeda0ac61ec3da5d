// Lifting spaceships out of a soup, and putting them back, changes no cell.
#include "analysis/analysis.h"
#include "analysis/fleet.h"
#include "rules/families/counts.h"
#include "support.h"

enum { STRIDE = 60, GENERATIONS = 1800, SOUPS = 40 };

typedef struct {
    lab work;
    life_universe *plain;
    life_universe *lightened;
    list cells;
    size_t lifted;
    size_t put_back;
} race;

// Runs the listed cells in both ways.
static void run_both(test_tally *tally, race *both) {
    lab *work = &both->work;
    fleet away = fleet_of(work, both->lightened);
    lab_load(work, both->plain, points_in(&both->cells));
    lab_load(work, both->lightened, points_in(&both->cells));
    for (int64_t generation = STRIDE; generation <= GENERATIONS; generation += STRIDE) {
        size_t before = away.ships.count;
        fleet_review(&away, generation - STRIDE, STRIDE);
        both->lifted += away.ships.count > before;
        both->put_back += away.ships.count < before;
        lab_advance(work, both->plain, STRIDE);
        lab_advance(work, both->lightened, STRIDE);
        points expected = lab_read(work, both->plain, &both->cells);
        EXPECT(tally, points_equal(fleet_read(&away, generation), expected));
        EXPECT(tally, fleet_population(&away, generation) == expected.count);
    }
    fleet_free(&away);
}

static void test_soups(test_tally *tally, race *both) {
    both->lifted = 0;
    for (uint64_t index = 0; index < SOUPS; index++) {
        uint64_t rows[CENSUS_SOUP_SIDE];
        census_soup(1, index, rows);
        both->cells.count = 0;
        lab_add_patch(&both->work, &both->cells,
                      &(patch){.bits = {CENSUS_SOUP_SIDE, CENSUS_SOUP_SIDE, 1, rows}});
        run_both(tally, both);
    }
    EXPECT(tally, both->lifted > SOUPS / 2);
}

// A glider flies down and to the right, at something that is 300 cells that way.
static void run_glider_at(test_tally *tally, race *both, uint64_t target[3]) {
    uint64_t glider[3] = {2, 4, 7};
    both->cells.count = both->lifted = both->put_back = 0;
    lab_add_patch(&both->work, &both->cells,
                  &(patch){life_int_of(5), life_int_of(5), {3, 3, 1, glider}, NULL});
    lab_add_patch(&both->work, &both->cells,
                  &(patch){life_int_of(305), life_int_of(305), {3, 3, 1, target}, NULL});
    run_both(tally, both);
    EXPECT(tally, both->lifted > 0 && both->put_back > 0);
}

static void test_collisions(test_tally *tally, race *both) {
    uint64_t block[3] = {3, 3, 0};
    uint64_t oncoming_glider[3] = {7, 1, 2};
    run_glider_at(tally, both, block);
    run_glider_at(tally, both, oncoming_glider);
}

int main(void) {
    test_tally tally = {0};
    race both = {0};
    rule_definition life = {0};
    define_life(&life);
    lab_open(&both.work, &life, 0, NULL, NULL);
    both.plain = lab_universe(&both.work);
    both.lightened = lab_universe(&both.work);
    both.cells = list_of(both.work.allocator, sizeof(point));
    test_soups(&tally, &both);
    test_collisions(&tally, &both);
    EXPECT(&tally, lab_ok(&both.work));
    list_free(&both.cells);
    life_free(both.plain);
    life_free(both.lightened);
    lab_close(&both.work);
    return test_summary(&tally, "fleet");
}
