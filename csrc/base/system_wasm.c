// WebAssembly in a browser: one flat memory, one clock and one thread.
#include "base/system.h"

#ifdef __wasm__

#include <stdlib.h>
#include <time.h>

// A browser does not say how much it has, but all allow twice this.
size_t life_default_memory(void) { return SIZE_MAX / 4; }

void *system_allocate(size_t size) {
    return aligned_alloc(BLOCK_ALIGNMENT, round_up_size(size, BLOCK_ALIGNMENT));
}

void system_free(void *block) { free(block); }

const page_calls system_pages = {NULL, NULL, NULL};

void system_bring_in(void *start, size_t size) {
    (void)start;
    (void)size;
}

double life_clock(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double system_processor_time(void) { return life_clock(); }

int life_core_count(void) { return 1; }

// No thread starts, so there is never one to wait for.
bool system_thread_start(system_thread *thread) {
    thread->handle = NULL;
    return false;
}

void system_thread_join(const system_thread *thread) { (void)thread; }
void system_yield(void) {}
void system_condition_init(system_condition *condition) { (void)condition; }
void system_condition_destroy(system_condition *condition) { (void)condition; }
void system_lock(system_condition *condition) { (void)condition; }
void system_unlock(system_condition *condition) { (void)condition; }
void system_wake_all(system_condition *condition) { (void)condition; }

void system_wait(system_condition *condition, int64_t nanoseconds) {
    (void)condition;
    (void)nanoseconds;
}

#endif
