// Stands in for libFuzzer, to run one input from stdin with any compiler, in a debugger or under valgrind.
#include <stdio.h>

#include "fuzz.h"

enum { LONGEST_INPUT = 1 << 16 };

int main(void) {
    uint8_t input[LONGEST_INPUT];
    return LLVMFuzzerTestOneInput(input, fread(input, 1, sizeof input, stdin));
}
