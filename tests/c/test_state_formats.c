// Files with many states: each allocation failing in turn, every prefix of each, and a rule that repeats.
#include <string.h>

#include "support.h"

#define SWAP_RULE "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"

static const char *const SEEDS[] = {
    "#C A comment\nx = 3, y = 2, rule = /2/256\nA.yO$70pAB!\n",
    "x = 3, y = 1, rule = R2,C3,M1,S2..3,B3..3,NM:T3,0\nABA!\n",
    "x = 3, y = 1, rule = B/SVHistory\nCFA!\n",
    ("> x = 2, y = 1, rule = Swap:P9,9\n> AB!\n" SWAP_RULE),
    "[M2]\n#R /2/4\n*$\n1 3 0 0 2\n2 2 0 0 2\n3 3 0 0 0\n4 1 4 0 0\n",
    "[M2]\n#R /2/4:T20,20\n1 3 0 0 2\n",
    "#MCell 4.20\n#GAME Generations\n#RULE 2/2/99\n#BOARD 9x9\n#D A comment\n#L B.2aA$dB\n",
};

// The file holds what was saved, if anything was.
static void convert(test_tally *tally, const char *seed, life_format format, test_heap *heap,
                    saved_file *file) {
    life_options options = {.allocator = test_heap_allocator(heap)};
    life_universe *universe = NULL;
    life_status status = life_load(seed, strlen(seed), NULL, &options, &universe, NULL);
    status =
        status == LIFE_OK ? life_save(universe, format, &(life_sink){saved_file_write, file}, NULL) : status;
    EXPECT(tally, status == LIFE_OK ? file->size > 0
                                    : status == LIFE_NO_MEMORY && heap->refusals > 0 && file->size == 0);
    life_free(universe);
    EXPECT(tally, test_heap_is_clean(heap));
}

static void test_failing_allocations(test_tally *tally, const char *seed, life_format format) {
    saved_file right = {0};
    test_heap plenty = {0};
    convert(tally, seed, format, &plenty, &right);
    for (size_t fail_at = 1; fail_at <= plenty.calls; fail_at++) {
        saved_file file = {0};
        convert(tally, seed, format, &(test_heap){.fail_at = fail_at}, &file);
        EXPECT(tally, file.size == 0 || strcmp(file.text, right.text) == 0);
    }
}

static size_t allocations_for(test_tally *tally, const char *seed) {
    test_heap heap = {0};
    convert(tally, seed, LIFE_FORMAT_RLE, &heap, &(saved_file){0});
    return heap.calls;
}

static void test_a_rule_is_made_once(test_tally *tally) {
    size_t once = allocations_for(tally, "[M2]\n#R Swap\n1 1 2 0 0\n" SWAP_RULE);
    EXPECT(tally, allocations_for(
                      tally, "[M2]\n#R Swap\n#R Swap\n#R JvN29\n#R Swap\n1 1 2 0 0\n" SWAP_RULE) == once);
}

int main(void) {
    test_tally tally = {0};
    for (size_t i = 0; i < sizeof SEEDS / sizeof *SEEDS; i++) {
        test_failing_allocations(&tally, SEEDS[i], LIFE_FORMAT_RLE);
        test_failing_allocations(&tally, SEEDS[i], LIFE_FORMAT_MACROCELL);
        test_failing_allocations(&tally, SEEDS[i], LIFE_FORMAT_FRAME);
        test_files_cut_short(&tally, SEEDS[i]);
    }
    test_a_rule_is_made_once(&tally);
    return test_summary(&tally, "state formats");
}
