// The counting allocator must keep life_allocator's contract, or every out-of-memory test proves nothing.
#include <stdint.h>

#include "support.h"

static void test_blocks_are_aligned_zeroed_and_kept(test_tally *tally) {
    test_heap heap = {0};
    life_allocator allocator = test_heap_allocator(&heap);
    char *block = allocator.resize(&heap, NULL, 0, 3);
    block[2] = 'x';
    block = allocator.resize(&heap, block, 3, 100);
    EXPECT(tally, (uintptr_t)block % 64 == 0);
    EXPECT(tally, block[2] == 'x' && block[3] == 0 && block[99] == 0);
    EXPECT(tally, heap.live_blocks == 1 && heap.live_bytes == 100);
    allocator.release(&heap, block, 100);
    EXPECT(tally, test_heap_is_clean(&heap) && heap.peak_bytes == 100);
}

static void test_refusals(test_tally *tally, bool keep_failing) {
    test_heap heap = {.fail_at = 2, .keep_failing = keep_failing};
    life_allocator allocator = test_heap_allocator(&heap);
    void *block = allocator.resize(&heap, NULL, 0, 8);
    EXPECT(tally, allocator.resize(&heap, block, 8, 16) == NULL);
    void *grown = allocator.resize(&heap, block, 8, 16);
    EXPECT(tally, (grown == NULL) == keep_failing);
    EXPECT(tally, heap.refusals == (keep_failing ? 2 : 1));
    allocator.release(&heap, grown != NULL ? grown : block, grown != NULL ? 16 : 8);
    EXPECT(tally, test_heap_is_clean(&heap));
}

static void test_a_wrong_size_is_noticed(test_tally *tally) {
    test_heap heap = {0};
    life_allocator allocator = test_heap_allocator(&heap);
    allocator.release(&heap, allocator.resize(&heap, NULL, 0, 8), 9);
    EXPECT(tally, heap.misuses == 1 && heap.live_bytes == 0);
}

int main(void) {
    test_tally tally = {0};
    test_blocks_are_aligned_zeroed_and_kept(&tally);
    test_refusals(&tally, false);
    test_refusals(&tally, true);
    test_a_wrong_size_is_noticed(&tally);
    return test_summary(&tally, "support");
}
