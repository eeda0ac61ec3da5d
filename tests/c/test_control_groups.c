// The default memory cap and count of threads honour a container, in either version of Linux's control
// groups. The made-up groups are in the folder beside this file.
#include <stdio.h>

#include "base/control_groups.h"
#include "support.h"

static const char ROOT[] = "tests/c/control_groups";

static const struct {
    const char *membership;
    size_t memory;
    size_t cores;
} CASES[] = {
    {"new", 3000, 3},    // from the group above, with two and a half cores
    {"small", 3000, 1},  // with a tenth of a core
    {"old", 2000, 2},    // in version 1
    {"both", 2000, 2},   // the least of the two versions
    {"free", SIZE_MAX, SIZE_MAX},
    {"absent", SIZE_MAX, SIZE_MAX},
};

int main(void) {
    test_tally tally = {0};
    for (size_t n = 0; n < sizeof CASES / sizeof *CASES; n++) {
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, "%s/%s", ROOT, CASES[n].membership);
        EXPECT(&tally, control_groups_memory(path, ROOT) == CASES[n].memory);
        EXPECT(&tally, control_groups_cores(path, ROOT) == CASES[n].cores);
    }
    return test_summary(&tally, "control groups");
}
