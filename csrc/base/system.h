// All that the library asks of the operating system: memory, clocks, threads and cores. Each of
// system_posix.c, system_windows.c and system_wasm.c is the whole of it, and is empty on the other platforms.
// They also define the public life_default_memory, life_core_count and life_clock.
#ifndef CSRC_BASE_SYSTEM_H_
#define CSRC_BASE_SYSTEM_H_

#include "game_of_life.h"

// ---- Memory ----

enum { BLOCK_ALIGNMENT = 64, HUGE_PAGE = 2 << 20 };

static inline size_t round_up_size(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

void *system_allocate(size_t size);  // aligned, but not zeroed; NULL if there is no memory
void system_free(void *block);

// Whole pages, which are zeroed only when they are touched. A call that the system lacks is NULL.
typedef struct {
    void *(*map)(size_t size);
    void (*unmap)(void *block, size_t size);
    void *(*remap)(void *block, size_t old_size, size_t new_size);  // moves the pages, and copies nothing
} page_calls;

extern const page_calls system_pages;

// Asks for the pages of part of a block before they are touched, where the system can be asked. It changes no
// byte, so other threads may be using them.
void system_bring_in(void *start, size_t size);

// ---- Clocks ----

// The seconds that this thread has run for, or life_clock where the system cannot say that to a microsecond.
double system_processor_time(void);

// ---- Threads ----

// The same everywhere, since some systems give a thread as little as 128 KiB.
enum { THREAD_STACK_SIZE = 2 << 20 };

// The caller sets the first two members, and keeps it in place until it is joined.
typedef struct {
    void (*body)(void *argument);
    void *argument;
    void *handle;
} system_thread;

bool system_thread_start(system_thread *thread);
void system_thread_join(const system_thread *thread);
void system_yield(void);  // lets any other thread that is ready have this core

// A mutex and a condition variable, in whatever form the system has them.
typedef struct {
    _Alignas(16) unsigned char opaque[128];
} system_condition;

void system_condition_init(system_condition *condition);
void system_condition_destroy(system_condition *condition);
void system_lock(system_condition *condition);
void system_unlock(system_condition *condition);
// Lets go of the lock while it sleeps, for less than a second at most. It may wake early for no reason.
void system_wait(system_condition *condition, int64_t nanoseconds);
void system_wake_all(system_condition *condition);

#endif  // CSRC_BASE_SYSTEM_H_
