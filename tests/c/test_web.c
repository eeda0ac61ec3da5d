// The page's calls, compiled natively so that valgrind and the sanitizers see them. tests/web runs them in a
// browser.
#include <string.h>

#include "support.h"
#include "web/marks.h"
#include "web/web.h"

static bool answers(const web_desk *desk, const void *expected, size_t size) {
    return web_answer_size(desk) == size && memcmp(web_answer(desk), expected, size) == 0;
}

static bool says(const web_desk *desk, const char *expected) {
    return answers(desk, expected, strlen(expected));
}

static life_universe *load(web_desk *desk, const char *seed) {
    return web_load(desk, seed, strlen(seed), "", "", "", false);
}

static void test_a_blinker_is_drawn_run_and_written(test_tally *tally, web_desk *desk) {
    life_universe *universe = load(desk, "x = 2, y = 1\n2o");
    EXPECT(tally, strchr(web_notes(desk), '\n') != NULL);  // that the ! is missing
    EXPECT(tally, web_label(desk, universe, "Life", "7", "Name", "one\ntwo") == LIFE_OK);
    EXPECT(tally, web_describe(desk, universe) == LIFE_OK && says(desk, "7\n0\n0\nName\none\ntwo\n"));
    EXPECT(tally, web_set_cell(desk, universe, "-1", "0", 1) == LIFE_OK);
    EXPECT(tally, web_approach(desk, universe, "10", 1e9) == LIFE_OK && says(desk, "10\n"));
    EXPECT(tally, web_measure(desk, universe) == LIFE_OK && says(desk, "10\n3\n0\n-1\n0\n1\n"));
    EXPECT(tally, web_look(desk, universe, "-1", "1", 2, 2, 0) == LIFE_OK && answers(desk, "\0\1\0\0", 4));
    EXPECT(tally, web_look(desk, universe, "0", "0", 1, 1, 1) == LIFE_OK && answers(desk, "\x80", 1));
    EXPECT(tally,
           web_write_rle(desk, universe) == LIFE_OK && web_answer(desk)[web_answer_size(desk) - 2] == '!');
    EXPECT(tally, web_approach(desk, universe, "9", 1e9) == LIFE_BAD_ARGUMENT &&
                      says(desk, "a number of generations cannot be negative"));
    life_free(universe);
}

// The window is the first two cells of the top row.
static bool has_marks(web_desk *desk, const char *seed, const web_mark expected[2]) {
    life_universe *universe = load(desk, seed);
    life_universe *next = web_copy(desk, universe);
    bool has = web_approach(desk, next, "1", 1e9) == LIFE_OK &&
               web_explain(desk, universe, next, "0", "0", 2, 1) == LIFE_OK &&
               answers(desk, expected, 2 * sizeof *expected);
    life_free(universe);
    life_free(next);
    return has;
}

static void test_marks_count_across_edges(test_tally *tally, web_desk *desk) {
    EXPECT(tally, has_marks(desk, "x = 5, y = 5, rule = B3/S23:T5,5\n2o2bo!",
                            (web_mark[2]){{2, FATE_SURVIVES}, {1, FATE_LONELY}}));
    EXPECT(tally, has_marks(desk, "x = 3, y = 1, rule = R2,C0,S1,B2\nobo!",
                            (web_mark[2]){{1, FATE_SURVIVES}, {2, FATE_BORN}}));
}

static void test_a_rule_is_found_once_it_is_shelved(test_tally *tally, web_desk *desk) {
    const char seed[] = "x = 1, y = 1, rule = Odd\nB!";
    EXPECT(tally, load(desk, seed) == NULL && strstr(web_answer(desk), "Odd") != NULL);
    EXPECT(tally, web_shelve(desk, "Odd.rule", "@RULE Odd\nnothing", true) == LIFE_OK);
    EXPECT(tally, web_shelve(desk, "Odd.rule",
                             "@RULE Odd\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n",
                             true) == LIFE_OK);
    life_universe *universe = load(desk, seed);
    EXPECT(tally, universe != NULL && life_get_states(universe) == 3);
    life_free(universe);
}

int main(void) {
    test_tally tally = {0};
    web_desk *desk = web_open_desk();
    test_a_blinker_is_drawn_run_and_written(&tally, desk);
    test_marks_count_across_edges(&tally, desk);
    test_a_rule_is_found_once_it_is_shelved(&tally, desk);
    web_close_desk(desk);
    return test_summary(&tally, "web");
}
