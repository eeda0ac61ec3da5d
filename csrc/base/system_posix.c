// Linux and macOS. What only Linux has is used wherever its headers declare it.
#include "base/system.h"

#if !defined(_WIN32) && !defined(__wasm__)

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "base/control_groups.h"

enum { NANOSECONDS_PER_SECOND = 1000000000 };

static const char OWN_GROUPS[] = "/proc/self/cgroup";
static const char ALL_GROUPS[] = "/sys/fs/cgroup";

// ---- Memory ----

size_t life_default_memory(void) {
    size_t installed = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    size_t allowed = control_groups_memory(OWN_GROUPS, ALL_GROUPS);
    return (installed < allowed ? installed : allowed) / 2;
}

void *system_allocate(size_t size) {
    void *block = NULL;
    return posix_memalign(&block, BLOCK_ALIGNMENT, size) == 0 ? block : NULL;
}

void system_free(void *block) { free(block); }

static size_t whole_pages(size_t size) { return round_up_size(size, (size_t)sysconf(_SC_PAGESIZE)); }

// Maps one huge page too many and trims the ends, since only aligned ranges get huge pages.
static void *map_pages(size_t size) {
    size_t length = whole_pages(size);
    char *mapped = mmap(NULL, length + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *block = NULL;
    if (mapped != MAP_FAILED) {
        size_t lead = round_up_size((size_t)mapped, HUGE_PAGE) - (size_t)mapped;
        block = mapped + lead;
        if (lead > 0) {
            munmap(mapped, lead);
        }
        munmap(block + length, HUGE_PAGE - lead);
#ifdef MADV_HUGEPAGE
        madvise(block, length, MADV_HUGEPAGE);
#endif
    }
    return block;
}

static void unmap_pages(void *block, size_t size) { munmap(block, size); }

#ifdef MREMAP_FIXED
// The block moves and grows in one call, which keeps it one mapping: most kernels cannot move several. A call
// that fails may have unmapped the target already, so those addresses are no longer ours to give back.
static void *remap_pages(void *block, size_t old_size, size_t new_size) {
    void *target = map_pages(new_size);
    bool moved = target != NULL &&
                 mremap(block, old_size, new_size, MREMAP_MAYMOVE | MREMAP_FIXED, target) != MAP_FAILED;
    if (moved && new_size < old_size) {
        memset((char *)target + new_size, 0, whole_pages(new_size) - new_size);  // for when it grows again
    } else if (moved) {
        // This changes nothing, but without it valgrind can take the added pages for unmapped.
        mprotect(target, new_size, PROT_READ | PROT_WRITE);
    }
    return moved ? target : NULL;
}

const page_calls system_pages = {map_pages, unmap_pages, remap_pages};
#else
const page_calls system_pages = {map_pages, unmap_pages, NULL};
#endif

void system_bring_in(void *start, size_t size) {
    size_t lead = whole_pages((size_t)start) - (size_t)start;
#ifdef MADV_POPULATE_WRITE
    madvise((char *)start + lead, size > lead ? size - lead : 0, MADV_POPULATE_WRITE);
#else
    (void)lead;
    (void)size;
#endif
}

// ---- Clocks ----

static double seconds_on(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double life_clock(void) { return seconds_on(CLOCK_MONOTONIC); }

double system_processor_time(void) { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }

// ---- Threads ----

int life_core_count(void) {
    int cores = (int)sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : cores;
#endif
    size_t quota = control_groups_cores(OWN_GROUPS, ALL_GROUPS);
    return cores < 1 ? 1 : (size_t)cores < quota ? cores : (int)quota;
}

static void *run_body(void *argument) {
    const system_thread *thread = argument;
    thread->body(thread->argument);
    return NULL;
}

_Static_assert(sizeof(pthread_t) == sizeof(void *), "a thread's handle must hold a pthread_t");

bool system_thread_start(system_thread *thread) {
    pthread_attr_t attributes;
    pthread_t started;
    bool runs = false;
    if (pthread_attr_init(&attributes) == 0) {
        runs = pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE) == 0 &&
               pthread_create(&started, &attributes, run_body, thread) == 0;
        pthread_attr_destroy(&attributes);
    }
    if (runs) {
        memcpy(&thread->handle, &started, sizeof started);
    }
    return runs;
}

void system_thread_join(const system_thread *thread) {
    pthread_t started;
    memcpy(&started, &thread->handle, sizeof started);
    pthread_join(started, NULL);
}

void system_yield(void) { sched_yield(); }

typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} posix_condition;

_Static_assert(sizeof(posix_condition) <= sizeof(system_condition), "system_condition is too small");

static posix_condition *own(system_condition *condition) { return (posix_condition *)condition; }

// Unlike pthread_mutex_init and pthread_cond_init, the initializers cannot fail.
void system_condition_init(system_condition *condition) {
    const posix_condition fresh = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    memcpy(condition, &fresh, sizeof fresh);
}

void system_condition_destroy(system_condition *condition) {
    pthread_cond_destroy(&own(condition)->changed);
    pthread_mutex_destroy(&own(condition)->mutex);
}

void system_lock(system_condition *condition) { pthread_mutex_lock(&own(condition)->mutex); }

void system_unlock(system_condition *condition) { pthread_mutex_unlock(&own(condition)->mutex); }

void system_wait(system_condition *condition, int64_t nanoseconds) {
    struct timespec until = {0};
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += nanoseconds;
    until.tv_sec += until.tv_nsec / NANOSECONDS_PER_SECOND;
    until.tv_nsec %= NANOSECONDS_PER_SECOND;
    pthread_cond_timedwait(&own(condition)->changed, &own(condition)->mutex, &until);
}

void system_wake_all(system_condition *condition) { pthread_cond_broadcast(&own(condition)->changed); }

#endif
