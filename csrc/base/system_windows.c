// Windows 10 and later. A job object is what a container there sets its limits with.
#include "base/system.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <malloc.h>
#include <process.h>
#include <windows.h>

enum { NANOSECONDS_PER_MILLISECOND = 1000000, WHOLE_CPU_RATE = 10000 };

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

// ---- Memory ----

size_t life_default_memory(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    size_t most =
        GlobalMemoryStatusEx(&memory) ? smaller(memory.ullTotalPhys, memory.ullTotalVirtual) : SIZE_MAX;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job = {0};
    if (QueryInformationJobObject(NULL, JobObjectExtendedLimitInformation, &job, sizeof job, NULL)) {
        DWORD limits = job.BasicLimitInformation.LimitFlags;
        most = (limits & JOB_OBJECT_LIMIT_JOB_MEMORY) ? smaller(most, job.JobMemoryLimit) : most;
        most = (limits & JOB_OBJECT_LIMIT_PROCESS_MEMORY) ? smaller(most, job.ProcessMemoryLimit) : most;
    }
    return most / 2;
}

void *system_allocate(size_t size) { return _aligned_malloc(size, BLOCK_ALIGNMENT); }

void system_free(void *block) { _aligned_free(block); }

static void *map_pages(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

static void unmap_pages(void *block, size_t size) {
    (void)size;
    VirtualFree(block, 0, MEM_RELEASE);
}

const page_calls system_pages = {map_pages, unmap_pages, NULL};

void system_bring_in(void *start, size_t size) {
    (void)start;
    (void)size;
}

// ---- Clocks ----

double life_clock(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

// GetThreadTimes moves in steps of 16 ms, and `auto` times turns of a quarter of one.
double system_processor_time(void) { return life_clock(); }

// ---- Threads ----

static size_t job_cores(size_t installed) {
    const DWORD hard_cap = JOB_OBJECT_CPU_RATE_CONTROL_ENABLE | JOB_OBJECT_CPU_RATE_CONTROL_HARD_CAP;
    JOBOBJECT_CPU_RATE_CONTROL_INFORMATION job = {0};
    bool is_capped =
        QueryInformationJobObject(NULL, JobObjectCpuRateControlInformation, &job, sizeof job, NULL) &&
        (job.ControlFlags & hard_cap) == hard_cap;
    return is_capped ? (installed * job.CpuRate + WHOLE_CPU_RATE - 1) / WHOLE_CPU_RATE : installed;
}

// The mask is 0 if the process spans several groups of 64 processors.
int life_core_count(void) {
    size_t installed = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    bool has_mask = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed != 0;
    size_t cores =
        smaller(has_mask ? (size_t)__builtin_popcountll(allowed) : installed, job_cores(installed));
    return cores > 0 ? (int)cores : 1;
}

static unsigned __stdcall run_body(void *argument) {
    const system_thread *thread = argument;
    thread->body(thread->argument);
    return 0;
}

bool system_thread_start(system_thread *thread) {
    thread->handle = (HANDLE)_beginthreadex(NULL, THREAD_STACK_SIZE, run_body, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

void system_thread_join(const system_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void system_yield(void) { SwitchToThread(); }

typedef struct {
    SRWLOCK mutex;
    CONDITION_VARIABLE changed;
} windows_condition;

_Static_assert(sizeof(windows_condition) <= sizeof(system_condition), "system_condition is too small");

static windows_condition *own(system_condition *condition) { return (windows_condition *)condition; }

void system_condition_init(system_condition *condition) {
    InitializeSRWLock(&own(condition)->mutex);
    InitializeConditionVariable(&own(condition)->changed);
}

void system_condition_destroy(system_condition *condition) { (void)condition; }

void system_lock(system_condition *condition) { AcquireSRWLockExclusive(&own(condition)->mutex); }

void system_unlock(system_condition *condition) { ReleaseSRWLockExclusive(&own(condition)->mutex); }

void system_wait(system_condition *condition, int64_t nanoseconds) {
    SleepConditionVariableSRW(&own(condition)->changed, &own(condition)->mutex,
                              (DWORD)(nanoseconds / NANOSECONDS_PER_MILLISECOND), 0);
}

void system_wake_all(system_condition *condition) { WakeAllConditionVariable(&own(condition)->changed); }

#endif
