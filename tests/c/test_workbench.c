// Refuses each allocation of the workbench in turn. Every run must give the right answer or LIFE_NO_MEMORY,
// and leak nothing. tests/api has the answers against plain references.
#include <string.h>

#include "base/integer.h"
#include "life_analysis.h"
#include "support.h"

enum { PAIRS = 700 };

typedef struct {
    const char *rule;
    life_engine engine;
    life_status (*act)(life_universe *first, life_universe *second);
} scenario;

// A wrong answer is passed off as a bad argument, which no run may give.
static life_status unless_wrong(life_status status, bool right) {
    return status == LIFE_OK && !right ? LIFE_BAD_ARGUMENT : status;
}

// Dominoes, far enough apart and unlike enough to fill a new store.
static life_status make_dominoes(const scenario *test, const life_options *options, int64_t dx,
                                 life_universe **out) {
    int64_t pairs[PAIRS][4];
    for (int64_t n = 0; n < PAIRS; n++) {
        memcpy(pairs[n], (int64_t[4]){33 * n + dx, n / 32 - 9, 33 * n + dx + 1, n / 32 - 9}, sizeof pairs[n]);
    }
    life_request request = {.rule = test->rule, .edges = LIFE_EDGES_PLANE};
    life_status status = life_load(NULL, 0, &request, options, out, NULL);
    return status == LIFE_OK ? life_add_cells(*out, pairs[0], 2 * PAIRS, NULL) : status;
}

static life_status combine(life_universe *first, life_universe *second) {
    life_universe *result = NULL;
    life_int population = {{0}};
    life_box first_pair = {false, life_int_of(-9), life_int_of(-99), life_int_of(32), life_int_of(99)};
    life_status status =
        life_combine(first, second, LIFE_KEEP_FIRST_ONLY | LIFE_KEEP_SECOND_ONLY, &result, NULL);
    status = status == LIFE_OK ? life_erase(result, &first_pair, NULL) : status;
    status = status == LIFE_OK ? life_population(result, &population, NULL) : status;
    life_free(result);
    return unless_wrong(status, int_clamp(population, INT32_MAX) == 2 * (PAIRS - 1));
}

static life_status digest(life_universe *first, life_universe *second) {
    life_digest_parts parts[2] = {0};
    life_status status = life_digest(first, LIFE_DIGEST_VIEWS, &parts[0], NULL);
    status = status == LIFE_OK ? life_digest(second, LIFE_DIGEST_VIEWS, &parts[1], NULL) : status;
    return unless_wrong(status, memcmp(parts[0].sums, parts[1].sums, sizeof parts[0].sums) == 0 &&
                                    parts[0].sums[0][0] != parts[0].sums[1][0]);
}

static life_status copy_by_list(life_universe *first, life_universe *second) {
    int64_t pairs[2 * PAIRS][2] = {{0}};
    bool same = false;
    life_clear(second, NULL);
    life_status status = life_list_indices(first, pairs[0], 2 * PAIRS, NULL);
    status = status == LIFE_OK ? life_add_indices(second, pairs[0], 2 * PAIRS, NULL) : status;
    status = status == LIFE_OK ? life_equals(first, second, &same, NULL) : status;
    return unless_wrong(status, same && pairs[2][0] == -9 && pairs[2][1] == 33);
}

static life_status turn_and_move(life_universe *first, life_universe *second) {
    life_universe *copies[3] = {0};
    bool same = false;
    life_status status = life_set_text(first, "name", "comments", NULL);
    status = status == LIFE_OK ? life_copy_turned(first, true, true, false, &copies[0], NULL) : status;
    status = status == LIFE_OK ? life_copy_turned(copies[0], true, false, true, &copies[1], NULL) : status;
    if (status == LIFE_OK) {
        status = life_copy_moved(copies[1], &(life_transform){.dx = life_int_of(1)}, &copies[2], NULL);
    }
    status = status == LIFE_OK ? life_equals(copies[2], second, &same, NULL) : status;
    same = same && strcmp(life_get_info(copies[2]).comments, "comments") == 0;
    for (int n = 0; n < 3; n++) {
        life_free(copies[n]);
    }
    return unless_wrong(status, same);
}

static bool add_columns(void *total, const char *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(life_match)) {
        life_match match;
        memcpy(&match, bytes + at, sizeof match);
        *(int64_t *)total += int_clamp(match.x, INT32_MAX);
    }
    return true;
}

// The wide margin takes a tree to search, and the bare domino none.
static life_status find(life_universe *first, life_universe *second) {
    (void)second;
    life_universe *domino = NULL;
    life_box others = {false, life_int_of(9), life_int_of(-99), life_int_of(INT32_MAX), life_int_of(99)};
    int64_t total = 0;
    life_sink sink = {add_columns, &total};
    life_status status = life_copy(first, &domino, NULL);
    status = status == LIFE_OK ? life_erase(domino, &others, NULL) : status;
    life_find_request request = {domino, .margin = 20, .turns = true, .phases = 1};
    status = status == LIFE_OK ? life_find(first, &request, &sink, NULL, NULL) : status;
    if (status == LIFE_OK) {
        status = life_find(first, &(life_find_request){.pattern = domino}, &sink, NULL, NULL);
    }
    life_free(domino);
    return unless_wrong(status, total == 33 * PAIRS * (PAIRS - 1));
}

static bool has_counts(life_universe *universe, int64_t live, int64_t occupied) {
    life_int counts[2] = {0};
    return life_population(universe, &counts[0], NULL) == LIFE_OK &&
           life_occupied(universe, &counts[1], NULL) == LIFE_OK && int_clamp(counts[0], INT32_MAX) == live &&
           int_clamp(counts[1], INT32_MAX) == occupied;
}

// The first's dominoes die, and leave trails. The second's are then added under the plain rule.
static life_status drop_marks(life_universe *first, life_universe *second) {
    life_universe *plain = NULL;
    life_universe *both = NULL;
    life_status status = life_advance(first, life_int_of(1), NULL, NULL);
    status = status == LIFE_OK ? life_copy_plain(second, &plain, NULL) : status;
    status = status == LIFE_OK
                 ? life_combine(plain, first, LIFE_KEEP_FIRST_ONLY | LIFE_KEEP_SECOND_ONLY, &both, NULL)
                 : status;
    status = status == LIFE_OK ? life_place(first, plain, &(life_transform){0}, NULL) : status;
    bool right = status == LIFE_OK && has_counts(first, 2 * PAIRS, 3 * PAIRS) &&
                 has_counts(both, 2 * PAIRS, 3 * PAIRS);
    if (right) {
        status = life_set_rule(first, life_get_info(plain).rule, NULL);
        right = has_counts(first, 2 * PAIRS, (status == LIFE_OK ? 2 : 3) * PAIRS);
        status = right ? status : LIFE_BAD_ARGUMENT;  // a failure must leave the marks too
    }
    life_free(plain);
    life_free(both);
    return unless_wrong(status, right);
}

static life_status identify_beneath(life_universe *first, life_universe *second) {
    life_identity found = {0};
    life_status status = life_erase(
        first, &(life_box){false, life_int_of(9), life_int_of(-99), life_int_of(1 << 20), life_int_of(99)},
        NULL);
    (void)second;
    status = status == LIFE_OK
                 ? life_identify(first, &(life_identify_request){.generations = 9}, &found, NULL, NULL, NULL)
                 : status;
    return unless_wrong(
        status, found.verdict == LIFE_VERDICT_SETTLES && found.generation == 1 && found.population == 0);
}

// Returns whether the allocation that was to fail was reached.
static bool run_once(test_tally *tally, const scenario *test, size_t fail_after) {
    test_heap heap = {0};
    life_options options = {.engine = test->engine, .allocator = test_heap_allocator(&heap)};
    life_universe *first = NULL;
    life_universe *second = NULL;
    if (EXPECT(tally, make_dominoes(test, &options, 0, &first) == LIFE_OK &&
                          make_dominoes(test, &options, 1, &second) == LIFE_OK)) {
        heap.fail_at = heap.calls + fail_after;
        heap.keep_failing = fail_after % 2 == 0;
        life_status status = test->act(first, second);
        EXPECT(tally, status == LIFE_OK || (status == LIFE_NO_MEMORY && heap.refusals > 0));
    }
    life_free(first);
    life_free(second);
    EXPECT(tally, test_heap_is_clean(&heap));
    return heap.refusals > 0;
}

int main(void) {
    const scenario tests[] = {{"Life", LIFE_ENGINE_HASHLIFE, combine},
                              {"Life", LIFE_ENGINE_TILES, combine},
                              {"/2/3", LIFE_ENGINE_HASHLIFE, combine},
                              {"/2/3", LIFE_ENGINE_TILES, combine},
                              {"Life", LIFE_ENGINE_HASHLIFE, copy_by_list},
                              {"Life", LIFE_ENGINE_TILES, turn_and_move},
                              {"Life", LIFE_ENGINE_HASHLIFE, digest},
                              {"Life", LIFE_ENGINE_HASHLIFE, find},
                              {"/2/3", LIFE_ENGINE_HASHLIFE, find},
                              {"LifeHistory", LIFE_ENGINE_HASHLIFE, drop_marks},
                              {"LifeSuper", LIFE_ENGINE_TILES, drop_marks},
                              {"LifeHistory", LIFE_ENGINE_HASHLIFE, identify_beneath}};
    test_tally tally = {0};
    for (size_t n = 0; n < sizeof tests / sizeof tests[0]; n++) {
        size_t fail_after = 1;
        while (run_once(&tally, &tests[n], fail_after)) {
            fail_after++;
        }
        EXPECT(&tally, fail_after > 1);
    }
    return test_summary(&tally, "workbench");
}
