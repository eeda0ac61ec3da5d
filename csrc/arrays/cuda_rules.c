// A rule's circuit, written out as the constants that the GPU's kernels are compiled with.
#include <string.h>

#include "arrays/recorders.h"
#include "life_cuda.h"

_Static_assert((int)LIFE_CUDA_TERMS == CIRCUIT_TERMS && (int)LIFE_CUDA_MOST_DECISIONS == MOST_DECISIONS,
               "a circuit fits");
_Static_assert((int)LIFE_CUDA_LIFE == GATES_OF_LIFE && (int)LIFE_CUDA_COUNTS == GATES_OF_COUNTS &&
                   (int)LIFE_CUDA_DIAGRAM == GATES_OF_DIAGRAM,
               "its kinds have the same numbers");

static uint32_t as_bits(const uint64_t terms[CIRCUIT_TERMS]) {
    uint32_t bits = 0;
    for (int n = 0; n < CIRCUIT_TERMS; n++) {
        bits |= (uint32_t)(terms[n] & 1) << n;
    }
    return bits;
}

bool life_cuda_circuit_of(const life_rule *rule, life_cuda_circuit *out) {
    if (rule->definition.form != FORM_TABLE || rule->odd != NULL) {
        return false;
    }
    const diagram *made = &rule->program.decisions;
    memset(out, 0, sizeof *out);
    out->gates = (int32_t)rule->program.kind;
    out->terms = (int32_t)as_bits(rule->program.terms);
    out->answer = made->answer;
    for (int level = 0; level < PLACES; level++) {
        for (; out->size < made->levels[level].end; out->size++) {
            decision each = made->decisions[out->size];
            life_cuda_decision wide = {made->levels[level].place, each.if_dead, each.if_alive, each.gives};
            out->decisions[out->size] = wide;
        }
    }
    return true;
}

void life_cuda_terms(const int64_t *codes, size_t count, uint32_t *terms) {
    for (size_t n = 0; n < count; n++) {
        uint64_t wide[CIRCUIT_TERMS];
        circuit_terms(counts_of_code(codes[n]), wide);
        terms[n] = as_bits(wide);
    }
}
