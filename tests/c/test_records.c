// Frames and measures of a batch with a rule for each field: in decks, in universes, and short of memory.
#include <string.h>

#include "life_arrays.h"
#include "reference.h"
#include "support.h"

enum { SIDE = 5, CELLS = SIDE * SIDE, FIELDS = 30, GENERATIONS = 12, RULES = 4 };

typedef struct {
    uint8_t frames[GENERATIONS + 1][FIELDS][CELLS];
    int64_t population[GENERATIONS + 1][FIELDS];
    int64_t births[GENERATIONS][FIELDS];
    int64_t deaths[GENERATIONS][FIELDS];
    int64_t settles_at[FIELDS];
    int64_t period[FIELDS];
} results;

static life_status record_both(const life_batch *fields, const life_options *options, results *out) {
    life_film filmed = {GENERATIONS + 1,
                        life_int_of(0),
                        life_int_of(1),
                        {.width = SIDE, .height = SIDE},
                        (uint8_t *)out->frames};
    life_measures measured = {GENERATIONS,
                              (int64_t *)out->population,
                              (int64_t *)out->births,
                              (int64_t *)out->deaths,
                              out->settles_at,
                              out->period};
    memset(out, 0, sizeof *out);
    life_status status =
        life_record_batch(fields, &(life_record){FIELDS, &filmed, NULL}, options, NULL, NULL);
    return status == LIFE_OK
               ? life_record_batch(fields, &(life_record){FIELDS, NULL, &measured}, options, NULL, NULL)
               : status;
}

static void check_counts(test_tally *tally, const results *found) {
    int wrong = 0;
    for (int at = 0; at < GENERATIONS * FIELDS; at++) {
        int row = at / FIELDS;
        int n = at % FIELDS;
        int64_t counts[2][2] = {{0}};
        for (int cell = 0; cell < CELLS; cell++) {
            counts[found->frames[row][n][cell] != 0][found->frames[row + 1][n][cell] != 0]++;
        }
        wrong += found->births[row][n] != counts[0][1] || found->deaths[row][n] != counts[1][0] ||
                 found->population[row + 1][n] != counts[0][1] + counts[1][1];
    }
    EXPECT(tally, wrong == 0);
}

// A deck that is refused its memory leaves its fields to a universe, which must find the same.
static void test_each_refusal(test_tally *tally, const life_batch *fields, const results *expected) {
    bool was_refused = true;
    int survived = 0;
    for (size_t call = 1; was_refused; call++) {
        test_heap heap = {.fail_at = call};
        results found;
        life_status status =
            record_both(fields, &(life_options){.allocator = test_heap_allocator(&heap)}, &found);
        EXPECT(tally,
               status == LIFE_OK ? memcmp(&found, expected, sizeof found) == 0 : status == LIFE_NO_MEMORY);
        EXPECT(tally, test_heap_is_clean(&heap));
        was_refused = heap.refusals > 0;
        survived += was_refused && status == LIFE_OK;
    }
    EXPECT(tally, survived >= 2);
}

static void test_a_rule_each(test_tally *tally, const life_rule *const *rules, const int64_t codes[RULES],
                             const uint8_t *tables) {
    uint8_t cells[2][CELLS] = {{[11] = 1, [12] = 1, [13] = 1}};
    uint64_t random = 1;
    for (int n = 0; n < CELLS; n++) {
        cells[1][n] = next_random(&random) % 2;
    }
    life_batch_entry plan[FIELDS] = {{1, 2, codes[2]}, {0, 3, codes[2]}, {0, 4, codes[3]},
                                     {0, 5, codes[0]}, {1, 0, codes[0]}, {1, 1, codes[1]}};
    for (int n = 6; n < FIELDS; n++) {  // enough to be bit-sliced
        plan[n] = (life_batch_entry){n % 2, n, codes[n / 2 % 2]};
    }
    life_batch fields = {
        {.edges = LIFE_EDGES_TORUS, .width = SIDE, .height = SIDE}, (uint8_t *)cells, rules, plan, tables};
    results found;
    EXPECT(tally, record_both(&fields, NULL, &found) == LIFE_OK);
    EXPECT(tally, found.settles_at[5] == 0 && found.period[5] == 2);  // the blinker
    check_counts(tally, &found);
    test_each_refusal(tally, &fields, &found);
}

static void test_a_glider_on_the_plane(test_tally *tally) {
    const char glider[] = "bo$2bo$3o!";
    life_universe *universe = NULL;
    life_load(glider, sizeof glider - 1, &(life_request){0}, NULL, &universe, NULL);
    life_film frames = {.frames = 1000, .every = life_int_of(4)};
    life_box box = {.empty = true};
    int64_t right = 0;
    EXPECT(tally, life_record_bounds(universe, &frames, 100, &box, NULL, NULL) == LIFE_OK);
    EXPECT(tally, life_int_to_i64(box.right, &right) && right == 10);  // the first of over 100 cells
    int64_t population[2];
    int64_t births = 0;
    int64_t deaths = 0;
    int64_t settles_at = 0;
    int64_t period = 1;
    life_measures measured = {1, population, &births, &deaths, &settles_at, &period};
    EXPECT(tally,
           life_record_universe(universe, &(life_record){1, NULL, &measured}, 0, NULL, NULL) == LIFE_OK);
    EXPECT(tally, population[1] == 5 && births == 2 && deaths == 2 && settles_at == -1 && period == 0);
    life_free(universe);
}

int main(void) {
    test_tally tally = {0};
    const char texts[] = "B3/S23\0B36/S125\0B2-a/S12\0R1,C3,S2-3,B2";
    int64_t codes[RULES];
    life_rule *larger = NULL;
    uint8_t tables[RULES][LIFE_TABLE_BYTES] = {{0}};
    life_read_codes(texts, RULES, codes, (uint8_t *)tables);
    EXPECT(&tally, codes[0] == 8 + 512 * 12 && codes[2] == LIFE_FIRST_TABLE + 2 && codes[3] == -1);
    codes[3] = LIFE_FIRST_LISTED_RULE;
    if (EXPECT(&tally, life_rule_parse("R1,C3,S2-3,B2", NULL, NULL, &larger, NULL, NULL) == LIFE_OK)) {
        test_a_rule_each(&tally, (const life_rule *[]){larger}, codes, (uint8_t *)tables);
    }
    life_rule_free(larger);
    test_a_glider_on_the_plane(&tally);
    return test_summary(&tally, "records");
}
