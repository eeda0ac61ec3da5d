// A three-input gate for any `vec`, which must be defined first.
#ifndef TESTS_C_SOFTWARE_GATE_H_
#define TESTS_C_SOFTWARE_GATE_H_

static vec software_gate(vec a, vec b, vec c, int table) {
    vec out = {0};
    for (int row = 0; row < 8; row++) {
        if (table >> row & 1) {
            out |= ((row & 4) ? a : ~a) & ((row & 2) ? b : ~b) & ((row & 1) ? c : ~c);
        }
    }
    return out;
}

#define HAS_GATE3
#define GATE3(a, b, c, table) software_gate(a, b, c, table)

#endif  // TESTS_C_SOFTWARE_GATE_H_
