#include "base/control_groups.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

enum { PATH_SIZE = 4096, TEXT_SIZE = 64 };

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

// ---- One group ----

// A file's first or second number. A group with no limit has no such file, or "max" or -1 in it: those give
// 0.
static int64_t number_in(const char *folder, const char *name, bool is_second) {
    char path[3 * PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    int64_t number = 0;
    if (file != NULL) {
        char line[TEXT_SIZE];
        span text = span_of(fgets(line, sizeof line, file) != NULL ? line : "");
        if (is_second) {
            take_word(&text);
            take_blanks(&text);
        }
        take_count(&text, &number);
        fclose(file);
    }
    return number;
}

static size_t limit_of(int64_t number) {
    return number > 0 && number < NUMBER_CEILING && (uint64_t)number < SIZE_MAX ? (size_t)number : SIZE_MAX;
}

static size_t memory_in(const char *folder, bool is_version_2) {
    return limit_of(number_in(folder, is_version_2 ? "memory.max" : "memory.limit_in_bytes", false));
}

// The group may run for `quota` microseconds in each `period`.
static size_t cores_in(const char *folder, bool is_version_2) {
    int64_t quota = number_in(folder, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", false);
    int64_t period =
        quota > 0 ? number_in(folder, is_version_2 ? "cpu.max" : "cpu.cfs_period_us", is_version_2) : 0;
    return limit_of(period > 0 ? (quota + period - 1) / period : 0);
}

// ---- All of a process's groups ----

typedef struct {
    const char *name;
    size_t (*limit_in)(const char *folder, bool is_version_2);
} controller;

// Tries /jobs/one, then /jobs, then the top. It cuts `group` short as it goes.
static size_t limit_upwards(const controller *kind, const char *root, char *group, bool is_version_2) {
    size_t limit = SIZE_MAX;
    for (char *end = group + strcspn(group, "\n"); end != NULL; end = strrchr(group, '/')) {
        char folder[2 * PATH_SIZE];
        *end = '\0';
        snprintf(folder, sizeof folder, "%s/%s%s", root, is_version_2 ? "" : kind->name, group);
        limit = smaller(limit, kind->limit_in(folder, is_version_2));
    }
    return limit;
}

// `names` starts at the colon before a list such as `cpu,cpuacct:`.
static bool lists(const char *names, const char *name) {
    bool found = false;
    do {
        size_t length = strcspn(++names, ",:");
        found = length == strlen(name) && strncmp(names, name, length) == 0;
        names += length;
    } while (!found && *names == ',');
    return found;
}

// A line is `0::/group` in version 2 of control groups, and `4:cpu,memory:/group` in version 1.
static size_t limit_of_line(const controller *kind, const char *root, char *line) {
    const char *names = strchr(line, ':');
    char *colon = names != NULL ? strchr(names + 1, ':') : NULL;
    bool applies = colon != NULL && (colon == names + 1 || lists(names, kind->name));
    return applies ? limit_upwards(kind, root, colon + 1, colon == names + 1) : SIZE_MAX;
}

static size_t least_limit(const controller *kind, const char *membership, const char *root) {
    FILE *groups = fopen(membership, "r");
    size_t limit = SIZE_MAX;
    if (groups != NULL) {
        char line[PATH_SIZE];
        while (fgets(line, sizeof line, groups) != NULL) {
            limit = smaller(limit, limit_of_line(kind, root, line));
        }
        fclose(groups);
    }
    return limit;
}

size_t control_groups_memory(const char *membership, const char *root) {
    return least_limit(&(controller){"memory", memory_in}, membership, root);
}

size_t control_groups_cores(const char *membership, const char *root) {
    return least_limit(&(controller){"cpu", cores_in}, membership, root);
}
