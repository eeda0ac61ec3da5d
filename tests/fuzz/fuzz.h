// What the fuzzers share with libFuzzer, which supplies `main`.
#ifndef TESTS_FUZZ_FUZZ_H_
#define TESTS_FUZZ_FUZZ_H_

#include <assert.h>

#include "game_of_life.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Whether a message is one line with no control character.
static inline bool is_printable(const char *text) {
    bool printable = *text != '\0';
    for (const char *at = text; printable && *at != '\0'; at++) {
        printable = (uint8_t)*at >= ' ' && *at != '\x7F';
    }
    return printable;
}

#endif  // TESTS_FUZZ_FUZZ_H_
