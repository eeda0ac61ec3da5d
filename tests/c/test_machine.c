// The default memory cap honours a container, in either version of Linux's control groups.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/machine.h"
#include "support.h"

enum { PATH_SIZE = 256 };

// Parents come first. No text means a folder.
static const char *const TREE[][2] = {
    {"jobs", NULL},
    {"jobs/memory.max", "3000\n"},
    {"jobs/one", NULL},
    {"jobs/one/memory.max", "max\n"},
    {"memory", NULL},
    {"memory/old", NULL},
    {"memory/old/memory.limit_in_bytes", "2000\n"},
    {"new", "0::/jobs/one\n"},
    {"old", "5:pids:/jobs\n4:cpu,memory:/old\n"},
    {"both", "4:memory:/old/gone\n0::/jobs\n"},
    {"free", "0::/\n3:cpu:/memory\nnonsense\n"},
};

enum { TREE_SIZE = sizeof TREE / sizeof TREE[0] };

static const char *path_of(const char *root, const char *name, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/%s", root, name);
    return path;
}

static bool make(const char *path, const char *text) {
    if (text == NULL) {
        return mkdir(path, 0700) == 0;
    }
    FILE *file = fopen(path, "w");
    bool written = file != NULL && fputs(text, file) >= 0;
    return file != NULL && fclose(file) == 0 && written;
}

int main(void) {
    test_tally tally = {0};
    char root[] = "/tmp/life-groups-XXXXXX";
    char path[PATH_SIZE];
    EXPECT(&tally, mkdtemp(root) != NULL);
    for (int n = 0; n < TREE_SIZE; n++) {
        EXPECT(&tally, make(path_of(root, TREE[n][0], path), TREE[n][1]));
    }
    EXPECT(&tally, machine_container_limit(path_of(root, "new", path), root) == 3000);
    EXPECT(&tally, machine_container_limit(path_of(root, "old", path), root) == 2000);
    EXPECT(&tally, machine_container_limit(path_of(root, "both", path), root) == 2000);
    EXPECT(&tally, machine_container_limit(path_of(root, "free", path), root) == SIZE_MAX);
    EXPECT(&tally, machine_container_limit(path_of(root, "absent", path), root) == SIZE_MAX);
    for (int n = TREE_SIZE - 1; n >= 0; n--) {
        remove(path_of(root, TREE[n][0], path));
    }
    remove(root);
    return test_summary(&tally, "machine");
}
