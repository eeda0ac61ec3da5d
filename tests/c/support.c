#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"

// A block's true size is kept just before it, in a header that preserves the alignment.
enum { HEADER_SIZE = BLOCK_ALIGNMENT, MOST_FAILURES_SHOWN = 50 };

bool test_record(test_tally *tally, bool holds, const char *condition, const char *file, int line) {
    if (holds) {
        tally->passed++;
    } else if (tally->failed++ < MOST_FAILURES_SHOWN) {
        fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
    }
    return holds;
}

int test_summary(const test_tally *tally, const char *name) {
    printf("%s: %zu passed, %zu failed\n", name, tally->passed, tally->failed);
    return tally->failed == 0 && tally->passed > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static size_t true_size(const void *block) {
    size_t size = 0;
    memcpy(&size, (const char *)block - HEADER_SIZE, sizeof size);
    return size;
}

static char *heap_allocate(test_heap *heap, size_t size) {
    void *header = system_allocate(HEADER_SIZE + size);
    char *block = NULL;
    if (header != NULL) {
        memset(header, 0, HEADER_SIZE + size);
        memcpy(header, &size, sizeof size);
        heap->live_blocks++;
        heap->live_bytes += size;
        block = (char *)header + HEADER_SIZE;
    }
    return block;
}

static void heap_release(void *context, void *block, size_t size) {
    test_heap *heap = context;
    if (block == NULL || size != true_size(block)) {
        heap->misuses++;
    }
    if (block != NULL) {
        heap->live_blocks--;
        heap->live_bytes -= true_size(block);
        system_free((char *)block - HEADER_SIZE);
    }
}

static bool refuses_this_call(const test_heap *heap) {
    bool past = heap->fail_at != 0 && heap->calls > heap->fail_at;
    return heap->calls == heap->fail_at || (past && heap->keep_failing);
}

// A resized block always moves, so that valgrind and AddressSanitizer see any pointer kept to the old one.
static void *heap_resize(void *context, void *block, size_t old_size, size_t new_size) {
    test_heap *heap = context;
    heap->calls++;
    heap->misuses += new_size == 0;
    char *resized = refuses_this_call(heap) ? NULL : heap_allocate(heap, new_size);
    if (resized == NULL) {
        heap->refusals++;
    } else if (block != NULL) {
        memcpy(resized, block, true_size(block) < new_size ? true_size(block) : new_size);
        heap_release(heap, block, old_size);
    }
    if (heap->live_bytes > heap->peak_bytes) {
        heap->peak_bytes = heap->live_bytes;
    }
    return resized;
}

life_allocator test_heap_allocator(test_heap *heap) {
    life_allocator allocator = {heap_resize, heap_release, heap};
    return allocator;
}

bool test_heap_is_clean(const test_heap *heap) {
    bool clean = heap->live_blocks == 0 && heap->misuses == 0;
    if (!clean) {
        fprintf(stderr, "%zu blocks (%zu bytes) leaked and %zu wrong sizes, with fail_at = %zu\n",
                heap->live_blocks, heap->live_bytes, heap->misuses, heap->fail_at);
    }
    return clean;
}

bool saved_file_write(void *context, const char *bytes, size_t size) {
    saved_file *file = context;
    bool fits = file->size + size < SAVED_FILE_SIZE;
    if (fits) {
        memcpy(file->text + file->size, bytes, size);
        file->size += size;
    }
    return fits;
}

// Each prefix is copied to a block of its own size, so that a read past its end is caught.
void test_files_cut_short(test_tally *tally, const char *seed) {
    for (size_t size = 1; size < strlen(seed); size++) {
        test_heap heap = {0};
        life_options options = {.allocator = test_heap_allocator(&heap)};
        char *prefix = options.allocator.resize(&heap, NULL, 0, size);
        memcpy(prefix, seed, size);
        life_universe *universe = NULL;
        life_report report = {0};
        life_status status = life_load(prefix, size, NULL, &options, &universe, &report);
        EXPECT(tally, status == LIFE_OK || (universe == NULL && report.error[0] != '\0'));
        life_free(universe);
        options.allocator.release(&heap, prefix, size);
        EXPECT(tally, test_heap_is_clean(&heap));
    }
}
