// Brings an array's numbers to a byte a cell in row order, and back.
#include <string.h>

#include "base/integer.h"
#include "kernels/kernel.h"

// A kernel that cannot be had is for the run to refuse.
static const kernel *any_kernel(void) {
    const kernel *chosen = kernel_choose(NULL);
    size_t last = 0;
    while (kernel_at(last + 1) != NULL) {
        last++;
    }
    return chosen != NULL ? chosen : kernel_at(last);
}

// Cuts them where a cache line starts, so that no vector of the second part lies across two.
static void cut_at_line(const life_numbers *whole, life_numbers parts[2]) {
    size_t before_line = (size_t)(-(uintptr_t)whole->values % BYTE_CHUNK) / (size_t)whole->size;
    parts[0] = parts[1] = *whole;
    parts[0].count = before_line < whole->count ? before_line : whole->count;
    parts[1].count -= parts[0].count;
    parts[1].values = (char *)whole->values + parts[0].count * (size_t)whole->size;
}

bool life_narrow(const life_numbers *from, uint8_t *cells) {
    const kernel *loops = any_kernel();
    life_numbers parts[2];
    cut_at_line(from, parts);
    return loops->narrow(&parts[0], cells) && loops->narrow(&parts[1], cells + parts[0].count);
}

void life_widen(const uint8_t *cells, const life_numbers *to) {
    const kernel *loops = any_kernel();
    life_numbers parts[2];
    cut_at_line(to, parts);
    loops->widen_bytes(cells, &parts[0]);
    loops->widen_bytes(cells + parts[0].count, &parts[1]);
}

// ---- Into row order ----

enum { STRIPE_ROWS = 4 * TRANSPOSED_ROWS };  // which fill whole cache lines of the result

// Where the nth item lies, in the row order of the axes from `first` to before `end`.
static int64_t offset_of(const life_strided *array, int first, int end, int64_t n) {
    int64_t offset = 0;
    for (int axis = end - 1; axis >= first; axis--) {
        offset += n % array->shape[axis] * array->strides[axis];
        n /= array->shape[axis];
    }
    return offset;
}

// A matrix to transpose. Its rows are the items of the axes after `axis`, and its columns run along that one.
typedef struct {
    const life_strided *array;
    int axis;
    int64_t rows;
    int64_t columns;
    const kernel *kernel;
    _Alignas(64) uint8_t tiles[2][TRANSPOSED_BYTES];
} matrix;

// A copy whose size is a constant is one instruction.
static inline void copy_up_to(uint8_t *to, const uint8_t *from, int64_t count, size_t most) {
    count >= (int64_t)most ? memcpy(to, from, most) : memcpy(to, from, (size_t)count);
}

static void move_tile(matrix *whole, const uint8_t *const *starts, int64_t left, uint8_t *to) {
    const int64_t rows = whole->rows;
    const int64_t columns = min_i64(whole->columns - left, TRANSPOSED_COLUMNS);
    for (int64_t y = 0; y < min_i64(rows, TRANSPOSED_ROWS); y++) {
        copy_up_to(whole->tiles[0] + y * TRANSPOSED_COLUMNS, starts[y] + left, columns, TRANSPOSED_COLUMNS);
    }
    whole->kernel->transpose_tile(whole->tiles);
    for (int64_t x = 0; x < columns; x++) {
        copy_up_to(to + (left + x) * rows, whole->tiles[0] + x * TRANSPOSED_ROWS, rows, TRANSPOSED_ROWS);
    }
}

// The last tile of a stripe may overlap the rows before it.
static void move_stripe(matrix *whole, const uint8_t *from, int64_t first, uint8_t *to) {
    const int64_t count = min_i64(whole->rows - first, STRIPE_ROWS);
    const uint8_t *starts[STRIPE_ROWS];
    for (int64_t y = 0; y < count; y++) {
        starts[y] = from + offset_of(whole->array, whole->axis + 1, whole->array->axes, first + y);
    }
    for (int64_t left = 0; left < whole->columns; left += TRANSPOSED_COLUMNS) {
        for (int64_t y = 0; y < count; y += TRANSPOSED_ROWS) {
            int64_t top = max_i64(min_i64(y, count - TRANSPOSED_ROWS), 0);
            move_tile(whole, starts + top, left, to + first + top);
        }
    }
}

void life_gather(const life_strided *array, int axis, uint8_t *cells) {
    matrix whole = {array, axis, 1, array->shape[axis], any_kernel(), {{0}}};
    int64_t matrices = 1;
    for (int other = 0; other < array->axes; other++) {
        matrices *= other < axis ? array->shape[other] : 1;
        whole.rows *= other > axis ? array->shape[other] : 1;
    }
    for (int64_t n = 0; n < matrices; n++) {
        for (int64_t first = 0; first < whole.rows; first += STRIPE_ROWS) {
            move_stripe(&whole, array->bytes + offset_of(array, 0, axis, n),
                        max_i64(min_i64(first, whole.rows - TRANSPOSED_ROWS), 0),
                        cells + n * whole.rows * whole.columns);
        }
    }
}
