// The rules with many states that are written as functions: the overlays, and von Neumann's family.
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "rules/rule.h"
#include "support.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct {
    uint8_t cells[PLACES];
    int next;
} transition;

static life_status build(const char *text, test_heap *heap, life_rule **out) {
    life_options options = {.allocator = test_heap_allocator(heap)};
    return life_rule_parse(text, NULL, &options, out, NULL, NULL);
}

// A checksum of the next state in every neighbourhood. A node's sum folds those of its entries, in order, and
// a next state is its own sum. So it does not depend on how branches are shared, yet each is summed only
// once.
static uint64_t sum_of_node(const state_tree *tree, uint32_t node, int levels, uint64_t *sums) {
    const uint32_t *entries = tree->entries.items;
    uint64_t *sum = &sums[node / (uint32_t)tree->states];
    bool is_known = *sum != 0;
    for (int state = 0; !is_known && state < tree->states; state++) {
        uint32_t entry = entries[node + (uint32_t)state];
        *sum = split_mix(*sum, levels == 0 ? entry : sum_of_node(tree, entry, levels - 1, sums));
    }
    return *sum;
}

static uint64_t checksum(const state_tree *tree) {
    uint64_t *sums = calloc(tree->entries.count / (size_t)tree->states, sizeof *sums);
    uint64_t sum = sums != NULL ? sum_of_node(tree, tree->root, tree->neighbours, sums) : 0;
    free(sums);
    return sum;
}

// Refuses each allocation in turn, until a build needs no more, and gives that build's checksum.
static uint64_t checksum_after_refusals(test_tally *tally, const char *text) {
    uint64_t sum = 0;
    bool was_refused = true;
    for (size_t call = 1; was_refused; call++) {
        test_heap heap = {.fail_at = call};
        life_rule *rule = NULL;
        life_status status = build(text, &heap, &rule);
        was_refused = heap.refusals != 0;
        EXPECT(tally, status == (was_refused ? LIFE_NO_MEMORY : LIFE_OK));
        sum = status == LIFE_OK ? checksum(&rule->definition.data->tree) : 0;
        life_rule_free(rule);
        EXPECT(tally, test_heap_is_clean(&heap));
    }
    return sum;
}

// These sums are of bgolly 3.3's answers. Every neighbourhood (7^9, 29^5 or 32^5 of them) was laid out in RLE
// files and stepped once, by `-a RuleLoader` or `-a JvN`, and the middle cells were folded as in sum_of_node.
static void test_every_neighbourhood_agrees_with_golly(test_tally *tally) {
    EXPECT(tally, checksum_after_refusals(tally, "LifeHistory") == 0x6c25d201d9dc7822);
    EXPECT(tally, checksum_after_refusals(tally, "JvN29") == 0x0230d742b80de5d0);
    EXPECT(tally, checksum_after_refusals(tally, "Nobili32") == 0xce1e2d638960feaf);
    EXPECT(tally, checksum_after_refusals(tally, "Hutton32") == 0xa0dafa5f9ddb9956);
}

static void test_other_overlays_survive_refusals(test_tally *tally) {
    EXPECT(tally, checksum_after_refusals(tally, "B3/S23HSuper") != 0);
    EXPECT(tally, checksum_after_refusals(tally, "B3/S23VInvestigator") != 0);
}

static void expect_transitions(test_tally *tally, const char *text, const transition *known, size_t count) {
    test_heap heap = {0};
    life_rule *rule = NULL;
    bool is_built = EXPECT(tally, build(text, &heap, &rule) == LIFE_OK);
    for (size_t n = 0; is_built && n < count; n++) {
        EXPECT(tally, state_tree_next(&rule->definition.data->tree, known[n].cells) == known[n].next);
    }
    life_rule_free(rule);
}

static void test_only_the_base_rule_s_neighbours_are_beside(test_tally *tally) {
    static const transition HEXAGONAL[] = {{{0, 1, 6, 1, 1, 0, 6}, 1}, {{6, 1, 0, 1, 1}, 2}, {{1, 1, 1}, 0}};
    static const transition VON_NEUMANN[] = {{{6, 1, 6, 1, 5}, 5}, {{0, 1, 0, 1, 5, 6}, 4}};
    expect_transitions(tally, "B3/S23HHistory", HEXAGONAL, COUNT(HEXAGONAL));
    expect_transitions(tally, "B3/S23VHistory", VON_NEUMANN, COUNT(VON_NEUMANN));
}

static void test_super(test_tally *tally) {
    static const transition BIRTHS[] = {
        {{9, 9, 9}, 9},     {{7, 11, 7}, 11}, {{9, 11, 9}, 1},   {{3, 9, 9}, 1},       {{3, 3, 25}, 25},
        {{15, 17, 17}, 13}, {{7, 7, 7}, 13},  {{7, 15, 15}, 13}, {{3, 13, 15}, 1},     {{3, 3, 3}, 1},
        {{3, 7, 13}, 1},    {{5, 5, 5}, 1},   {{13, 3, 13}, 13}, {{9, 9, 9, 0, 8}, 7}, {{9, 9, 9, 6, 4}, 3},
    };
    static const transition DEATHS[] = {
        {{[4] = 7}, 8},       {{[4] = 9}, 10},       {{[4] = 11}, 12},     {{[4] = 25}, 0},
        {{1, 1, 6, 0, 7}, 0}, {{1, 1, 6, 0, 9}, 10}, {{1, 1, 1, 6, 8}, 0}, {{1, 1, 0, 0, 21}, 21},
    };
    static const transition LABELS[] = {
        {{[4] = 14}, 0},      {{[4] = 16}, 16},     {{14, [4] = 16}, 14}, {{3, [4] = 16}, 14},
        {{18, [4] = 24}, 18}, {{20, [4] = 24}, 24}, {{22, [4] = 18}, 22}, {{18, [4] = 20}, 18},
        {{20, [4] = 22}, 20}, {{6, [4] = 22}, 0},   {{1, [4] = 24}, 18},  {{1, 1, 1, 0, 20}, 1},
    };
    expect_transitions(tally, "LifeSuper", BIRTHS, COUNT(BIRTHS));
    expect_transitions(tally, "LifeSuper", DEATHS, COUNT(DEATHS));
    expect_transitions(tally, "LifeSuper", LABELS, COUNT(LABELS));
}

static void test_investigator(test_tally *tally) {
    static const transition KNOWN[] = {
        {{[4] = 6}, 7},
        {{[4] = 11}, 10},
        {{[4] = 12}, 13},
        {{[4] = 20}, 19},  // blinking
        {{[4] = 8}, 8},
        {{1, 1, 1, 0, 5}, 5},  // fixed
        {{1, 1, 3, 0, 1}, 0},
        {{1, 1, 14, 0, 1}, 0},
        {{4, 10, 5, 0, 1}, 1},  // killers
        {{9}, 1},
        {{14}, 1},
        {{13, 15}, 1},  // spawners
        {{15, 4, 4}, 0},
        {{15, 4, 1}, 1},
        {{4, 4, 4}, 1},  // helpers
        {{17, 19, 1}, 1},
        {{18, 20, 1}, 0},  // births only
        {{18, 20, 0, 0, 1}, 1},
        {{17, 19, 0, 0, 1}, 0},  // survival only
    };
    expect_transitions(tally, "LifeInvestigator", KNOWN, COUNT(KNOWN));
}

static void test_von_neumann_s_family(test_tally *tally) {
    static const transition ORIGINAL[] = {
        {{[3] = 13, [4] = 9}, 13},             // a wire carries a pulse,
        {{[4] = 9, [5] = 15}, 9},              // but not backwards
        {{[3] = 21, [4] = 9}, 0},              // a special pulse destroys it
        {{[3] = 13, [4] = 25, [7] = 10}, 25},  // a confluent cell needs every input
        {{[4] = 27}, 25},
    };
    static const transition NOBILI[] = {
        {{0, 10, 0, 13, 25, 9, 0, 10}, 29},  // a crossing
        {{[4] = 27}, 27},                    // a memory
    };
    static const transition HUTTON[] = {
        {{[4] = 8, [7] = 14}, 11},  // a left turn from north
        {{[4] = 13}, 21},           // the tip of a wire turns special
    };
    expect_transitions(tally, "JvN29", ORIGINAL, COUNT(ORIGINAL));
    expect_transitions(tally, "Nobili32", NOBILI, COUNT(NOBILI));
    expect_transitions(tally, "Hutton32", HUTTON, COUNT(HUTTON));
}

static void test_states_look_different(test_tally *tally, const char *text, int states) {
    test_heap heap = {0};
    life_rule *rule = NULL;
    bool is_built = EXPECT(tally, build(text, &heap, &rule) == LIFE_OK && rule->states == states);
    EXPECT(tally, is_built && life_rule_colour(rule, 0) == 0);
    for (int state = 1; is_built && state < states; state++) {
        for (int other = 0; other < state; other++) {
            EXPECT(tally, life_rule_colour(rule, state) != life_rule_colour(rule, other));
            EXPECT(tally, strcmp(life_rule_state_name(rule, state), life_rule_state_name(rule, other)) != 0);
        }
    }
    life_rule_free(rule);
}

int main(void) {
    test_tally tally = {0};
    test_every_neighbourhood_agrees_with_golly(&tally);
    test_other_overlays_survive_refusals(&tally);
    test_only_the_base_rule_s_neighbours_are_beside(&tally);
    test_super(&tally);
    test_investigator(&tally);
    test_von_neumann_s_family(&tally);
    test_states_look_different(&tally, "LifeHistory", 7);
    test_states_look_different(&tally, "LifeSuper", 26);
    test_states_look_different(&tally, "LifeInvestigator", 21);
    test_states_look_different(&tally, "JvN29", 29);
    test_states_look_different(&tally, "Nobili32", 32);
    test_states_look_different(&tally, "Hutton32", 32);
    return test_summary(&tally, "built-in rules");
}
