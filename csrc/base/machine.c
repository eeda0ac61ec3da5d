#include "base/machine.h"

#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { PATH_SIZE = 4096 };

int machine_cores(void) {
    int cores = (int)sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : cores;
#endif
    return cores;
}

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

// A group with no limit has no such file, or the word "max" in it.
static size_t limit_in(const char *folder, const char *group, const char *name) {
    char path[2 * PATH_SIZE];
    snprintf(path, sizeof path, "%s%s/%s", folder, group, name);
    FILE *file = fopen(path, "re");
    size_t limit = SIZE_MAX;
    if (file != NULL) {
        limit = fscanf(file, "%zu", &limit) == 1 ? limit : SIZE_MAX;
        fclose(file);
    }
    return limit;
}

// Tries /jobs/one, then /jobs, then the top. It cuts `group` short as it goes.
static size_t limit_upwards(const char *folder, char *group, const char *name) {
    size_t limit = SIZE_MAX;
    for (char *end = group + strcspn(group, "\n"); end != NULL; end = strrchr(group, '/')) {
        *end = '\0';
        limit = smaller(limit, limit_in(folder, group, name));
    }
    return limit;
}

// A line is `0::/group` in version 2 of control groups, and `4:cpu,memory:/group` in version 1.
static size_t limit_of_line(char *line, const char *root) {
    const char *controllers = strchr(line, ':');
    char *colon = controllers != NULL ? strchr(controllers + 1, ':') : NULL;
    const char *memory = colon != NULL ? strstr(controllers, "memory") : NULL;
    size_t limit = SIZE_MAX;
    if (colon != NULL && colon == controllers + 1) {
        limit = limit_upwards(root, colon + 1, "memory.max");
    } else if (memory != NULL && memory < colon) {
        char folder[PATH_SIZE / 2];
        snprintf(folder, sizeof folder, "%s/memory", root);
        limit = limit_upwards(folder, colon + 1, "memory.limit_in_bytes");
    }
    return limit;
}

size_t machine_container_limit(const char *membership, const char *root) {
    FILE *groups = fopen(membership, "re");
    size_t limit = SIZE_MAX;
    if (groups != NULL) {
        char line[PATH_SIZE];
        while (fgets(line, sizeof line, groups) != NULL) {
            limit = smaller(limit, limit_of_line(line, root));
        }
        fclose(groups);
    }
    return limit;
}

#ifdef __wasm__
// A browser does not say how much it has, but all allow twice this.
size_t life_default_memory(void) { return SIZE_MAX / 4; }
#else
size_t life_default_memory(void) {
    size_t installed = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    return smaller(installed, machine_container_limit("/proc/self/cgroup", "/sys/fs/cgroup")) / 2;
}
#endif
