// What the C tests share: a tally of expectations, an allocator that counts and can refuse, and a file in
// memory.
//
//     static void test_sums(test_tally *tally) { EXPECT(tally, 1 + 1 == 2); }
//
//     int main(void) {
//         test_tally tally = {0};
//         test_sums(&tally);
//         return test_summary(&tally, "sums");
//     }
#ifndef TESTS_C_SUPPORT_H_
#define TESTS_C_SUPPORT_H_

#include "game_of_life.h"

typedef struct {
    size_t passed;
    size_t failed;
} test_tally;

// Counts the condition, prints its file and line if it is false, and gives its value. It is not called CHECK
// because cpplint takes that name for Google's macro, and asks for CHECK_EQ.
#define EXPECT(tally, condition) test_record((tally), (condition), #condition, __FILE__, __LINE__)

bool test_record(test_tally *tally, bool holds, const char *condition, const char *file, int line);
// Prints the counts, and returns main's exit status. A tally of nothing is a failure.
int test_summary(const test_tally *tally, const char *name);

// Start it zeroed, or with the first two members set. It is for one thread at a time.
typedef struct {
    size_t fail_at;     // the call of `resize` to refuse, counting from 1; 0 refuses none
    bool keep_failing;  // refuses every later call too
    size_t calls;
    size_t refusals;
    size_t live_blocks;
    size_t live_bytes;
    size_t peak_bytes;
    size_t misuses;  // calls with a size of 0, or with another size than the block's
} test_heap;

life_allocator test_heap_allocator(test_heap *heap);
// Whether every block came back, each with its right size. If not, it prints what went wrong.
bool test_heap_is_clean(const test_heap *heap);

enum { SAVED_FILE_SIZE = 8192 };

typedef struct {
    size_t size;
    char text[SAVED_FILE_SIZE];
} saved_file;

// The `write` of a life_sink whose context is a saved_file. It fails when that is full.
bool saved_file_write(void *context, const char *bytes, size_t size);

// Every prefix of the seed must load, or be refused with a reason, and leak nothing.
void test_files_cut_short(test_tally *tally, const char *seed);

#endif  // TESTS_C_SUPPORT_H_
