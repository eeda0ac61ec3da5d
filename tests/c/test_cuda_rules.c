// The circuits that a GPU's kernels are compiled with. tests/gpu/ runs them.
#include "life_cuda.h"
#include "support.h"

static bool circuit_of_text(const char *text, life_cuda_circuit *out) {
    life_rule *rule = NULL;
    bool found =
        life_rule_parse(text, NULL, NULL, &rule, NULL, NULL) == LIFE_OK && life_cuda_circuit_of(rule, out);
    life_rule_free(rule);
    return found;
}

static void test_each_kind_of_gates(test_tally *tally) {
    life_cuda_circuit found = {0};
    EXPECT(tally, circuit_of_text("Life", &found) && found.gates == LIFE_CUDA_LIFE);
    EXPECT(tally, circuit_of_text("/2/3", &found) && found.gates == LIFE_CUDA_COUNTS && found.size == 0);
    EXPECT(tally, !circuit_of_text("R2,C0,S1,B2", &found) && !circuit_of_text("LifeHistory", &found));
    // Under this rule a cell becomes its western neighbour.
    EXPECT(tally, circuit_of_text("E240", &found) && found.gates == LIFE_CUDA_DIAGRAM && found.size == 1);
    EXPECT(tally, found.decisions[0].place == 3 && found.decisions[0].gives == found.answer);
    EXPECT(tally, found.decisions[0].if_dead == 0 && found.decisions[0].if_alive == 1);
}

static void test_a_code_has_its_rules_terms(test_tally *tally) {
    const int64_t codes[] = {0, (1 << 3 | 1 << 6) + 512 * (1 << 2 | 1 << 3)};
    uint32_t terms[] = {1, 1};
    life_cuda_circuit found = {0};
    life_cuda_terms(codes, 2, terms);
    EXPECT(tally, terms[0] == 0);
    EXPECT(tally, circuit_of_text("B36/S23", &found) && terms[1] == (uint32_t)found.terms && terms[1] != 0);
}

int main(void) {
    test_tally tally = {0};
    test_each_kind_of_gates(&tally);
    test_a_code_has_its_rules_terms(&tally);
    return test_summary(&tally, "rules for a GPU");
}
