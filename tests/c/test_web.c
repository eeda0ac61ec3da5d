// The page's calls, compiled natively so that valgrind and the sanitizers see them. tests/web runs them in a
// browser.
#include <string.h>

#include "life_analysis.h"
#include "support.h"
#include "web/web.h"

static bool answers(const web_session *session, const void *expected, size_t size) {
    return web_answer_size(session) == size && memcmp(web_answer(session), expected, size) == 0;
}

static bool says(const web_session *session, const char *expected) {
    return answers(session, expected, strlen(expected));
}

static life_universe *load(web_session *session, const char *seed) {
    return web_load(session, seed, strlen(seed), "", "", NULL);
}

static void test_a_blinker_is_drawn_run_and_written(test_tally *tally, web_session *session) {
    life_universe *universe = load(session, "x = 2, y = 1\n2o");
    EXPECT(tally, strchr(web_notes(session), '\n') != NULL);  // that the ! is missing
    EXPECT(tally, web_label(session, universe, "7", "Name", "one\ntwo") == LIFE_OK);
    EXPECT(tally,
           web_describe(session, universe) == LIFE_OK && says(session, "7\n0\n0\n0\nName\none\ntwo\n"));
    EXPECT(tally,
           web_describe_states(session, universe) == LIFE_OK && says(session, "0\ndead\n16777215\nalive\n"));
    EXPECT(tally, web_read_count(session, "2^64") == LIFE_OK && says(session, "18446744073709551616\n"));
    EXPECT(tally, web_set_cell(session, universe, "-1", "0", 1) == LIFE_OK);
    EXPECT(tally, web_advance(session, universe, "3", 1e9) == LIFE_OK);
    EXPECT(tally, web_measure(session, universe) == LIFE_OK && says(session, "10\n3\n0\n-1\n0\n1\n"));
    EXPECT(tally, web_look(session, universe, "-1", "1", 2, 2, 0, false) == LIFE_OK &&
                      answers(session, "\0\1\0\0", 4));
    EXPECT(tally,
           web_look(session, universe, "0", "0", 1, 1, 1, false) == LIFE_OK && answers(session, "\x80", 1));
    EXPECT(tally, web_write_rle(session, universe) == LIFE_OK &&
                      web_answer(session)[web_answer_size(session) - 2] == '!');
    EXPECT(tally, web_advance(session, universe, "-1", 1e9) == LIFE_BAD_ARGUMENT &&
                      says(session, "a number of generations cannot be negative"));
    life_free(universe);
}

// The window is the first two cells of the top row.
static bool has_fates(web_session *session, const char *seed, const double expected[4]) {
    life_universe *universe = load(session, seed);
    life_universe *next = web_copy(session, universe);
    bool has = web_advance(session, next, "1", 1e9) == LIFE_OK &&
               web_explain(session, universe, next, "0", "0", 2, 1) == LIFE_OK &&
               answers(session, expected, 4 * sizeof *expected);
    life_free(universe);
    life_free(next);
    return has;
}

static void test_fates_count_across_edges(test_tally *tally, web_session *session) {
    EXPECT(tally, has_fates(session, "x = 5, y = 5, rule = B3/S23:T5,5\n2o2bo!",
                            (double[4]){2, LIFE_FATE_SURVIVES, 1, LIFE_FATE_LONELY}));
    EXPECT(tally, has_fates(session, "x = 3, y = 1, rule = R2,C0,S1,B2\nobo!",
                            (double[4]){1, LIFE_FATE_SURVIVES, 2, LIFE_FATE_BORN}));
}

static void test_a_rule_is_found_once_it_is_stored(test_tally *tally, web_session *session) {
    const char seed[] = "x = 1, y = 1, rule = Odd\nB!";
    EXPECT(tally, load(session, seed) == NULL && strstr(web_answer(session), "Odd") != NULL);
    EXPECT(tally, web_store_rule(session, "Odd.rule", "@RULE Odd\nnothing", true) == LIFE_OK);
    EXPECT(tally, web_store_rule(session, "Odd.rule",
                                 "@RULE Odd\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n",
                                 true) == LIFE_OK);
    life_universe *universe = load(session, seed);
    EXPECT(tally, universe != NULL && life_get_states(universe) == 3);
    life_free(universe);
}

static void test_a_rule_changes_but_not_its_grid(test_tally *tally, web_session *session) {
    life_universe *universe = load(session, "x = 3, y = 1, rule = B3/S23:T8,8\n3o!");
    EXPECT(tally, web_list_rules(session) == LIFE_OK &&
                      memchr(web_answer(session), '\n', web_answer_size(session)) != NULL);
    EXPECT(tally, web_set_rule(session, universe, "HighLife:T8,8") == LIFE_OK);
    EXPECT(tally, web_set_rule(session, universe, "B2/S:T9,9") == LIFE_BAD_RULE);
    EXPECT(tally, web_set_rule(session, universe, "B9/S") == LIFE_BAD_RULE);
    EXPECT(tally, strcmp(life_get_rule(universe), "B36/S23") == 0 && web_rule_file(universe)[0] == '\0');
    EXPECT(tally, web_memory_used(universe) > 0 && web_write_seed(session, universe) == LIFE_OK);
    life_universe *twin = web_load(session, web_answer(session), web_answer_size(session), "", "", NULL);
    bool is_same = false;
    EXPECT(tally, twin != NULL && life_same_cells(universe, twin, &is_same, NULL) == LIFE_OK && is_same);
    life_free(universe);
    life_free(twin);
}

// One live cell and three dying ones, in squares below, at and above the size of HashLife's leaves.
static void test_colours_are_mixed_alike_by_each_engine(test_tally *tally, web_session *session) {
    life_universe *universe = load(session, "x = 4, y = 2, rule = /2/3\nA.B$2B!");
    const life_rule *rule = life_get_info(universe).rule;
    uint32_t mean = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        mean |= ((life_rule_colour(rule, 1) >> shift & 0xff) +
                 3 * (life_rule_colour(rule, 2) >> shift & 0xff) + 2) /
                    4
                << shift;
    }
    const uint32_t expected[] = {mean, life_rule_colour(rule, 0)};
    for (life_engine engine = LIFE_ENGINE_TILES; engine <= LIFE_ENGINE_HASHLIFE; engine++) {
        EXPECT(tally, life_set_engine(universe, engine, NULL) == LIFE_OK);
        for (int scale = 2; scale < 300; scale += 1 + scale / 4) {
            EXPECT(tally, web_look(session, universe, "0", "0", 2, 1, scale, true) == LIFE_OK &&
                              web_answer_size(session) == sizeof expected + 2 &&
                              memcmp(web_answer(session), expected, sizeof expected) == 0);
        }
    }
    life_free(universe);
}

static bool is_found(web_session *session, const char *seed, const char *rows) {
    life_universe *universe = load(session, seed);
    bool is_right =
        web_identify(session, universe, "\nxp2_7e\ttoad\nxp2_7\tblinker", 50, 1e6, 10) == LIFE_OK &&
        says(session, rows);
    life_free(universe);
    return is_right;
}

static void test_verdicts(test_tally *tally, web_session *session) {
    const char blinker[] =
        "1\tblinker\txp2_7\nVerdict\toscillator\nName\tblinker\napgcode\txp2_7\nPeriod\t2\nPopulation\t3\n";
    EXPECT(tally, is_found(session, "3o!", blinker));
    EXPECT(tally, is_found(session, "x = 3, y = 1, rule = B36/S23:T8,8\n3o!", blinker));
    EXPECT(tally,
           is_found(session, "x = 1, y = 1, rule = R2,C0,S9,B9\no!", "Verdict\tdies\nFrom generation\t1\n"));
}

int main(void) {
    test_tally tally = {0};
    web_session *session = web_open_session();
    test_a_blinker_is_drawn_run_and_written(&tally, session);
    test_fates_count_across_edges(&tally, session);
    test_a_rule_is_found_once_it_is_stored(&tally, session);
    test_a_rule_changes_but_not_its_grid(&tally, session);
    test_colours_are_mixed_alike_by_each_engine(&tally, session);
    test_verdicts(&tally, session);
    web_close_session(session);
    return test_summary(&tally, "web");
}
