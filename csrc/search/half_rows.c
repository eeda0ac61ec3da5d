#include "search/half_rows.h"

enum { MOST_QUARTER_ROWS = 64 };

int columns_to_choose(const life_ship_request *request) {
    int middle = request->symmetry == LIFE_SHIP_MIRRORED ? request->width % 2 : 0;
    return is_folded(request) ? request->width / 2 + middle : request->width;
}

uint64_t row_unfolded(const row_tables *tables, unsigned row) {
    int rest = tables->request.width - tables->columns;
    return is_folded(&tables->request) ? row | (uint64_t)tables->mirrored[row] << rest : row;
}

// ---- The tables ----

static size_t quarter_size(const row_quarter *quarter) { return (size_t)1 << 3 * quarter->bits; }

// Rows come with two empty columns before the first.
static unsigned evolve_columns(const rule_table *rule, const uint64_t rows[3], int first, int last) {
    static const uint8_t LEFT_IS_HIGH[8] = {0, 4, 2, 6, 1, 5, 3, 7};
    unsigned next = 0;
    for (int column = first; column <= last; column++) {
        unsigned cells = 0;
        for (int row = 0; row < 3; row++) {
            cells = cells << 3 | LEFT_IS_HIGH[rows[row] >> (column + 1) & 7];
        }
        next |= (unsigned)rule->next[cells] << (column + 2);
    }
    return next;
}

// A quarter evolves the columns whose neighbours it sees. At an edge, those include the one outside.
static void fill_quarter(const row_tables *tables, const rule_table *rule, const row_half *half,
                         const row_quarter *quarter) {
    int start = half->shift + quarter->shift;
    int end = start + quarter->bits;
    const row_half *right = &tables->halves[RIGHT_HALF];
    int outside = tables->request.symmetry == LIFE_SHIP_MIRRORED ? tables->columns - 1 : tables->columns;
    int first = half != right && start == 0 ? -1 : start + 1;
    int last = half == right && end >= tables->columns ? outside : end - 2;
    unsigned inside = (1u << tables->columns) - 1;
    unsigned mask = (1u << quarter->bits) - 1;
    uint64_t unfolded[MOST_QUARTER_ROWS] = {0};
    for (unsigned value = 0; value <= mask; value++) {
        unfolded[value] = row_unfolded(tables, value << start & inside) << 2;
    }
    for (unsigned index = 0; index < quarter_size(quarter); index++) {
        unsigned below = index & mask;
        const uint64_t rows[3] = {unfolded[index >> 2 * quarter->bits],
                                  unfolded[index >> quarter->bits & mask], unfolded[below]};
        unsigned next = evolve_columns(rule, rows, first, last);
        bool escapes = (next & ~(inside << 2)) != 0 || below << start > inside;
        quarter->evolved[index] = (uint16_t)(escapes ? ESCAPES : next >> (2 + half->shift + half->own_shift));
    }
}

static row_half half_at(int shift, int bits, int own_shift, int seam_shift) {
    int first_bits = (bits + 2) / 2;
    row_half half = {
        shift, 1u << bits, own_shift, seam_shift,
        .quarters = {{.bits = first_bits}, {.shift = first_bits - 2, .bits = bits - first_bits + 2}}};
    return half;
}

bool row_tables_init(row_tables *tables, const rule_table *rule, const life_ship_request *request,
                     const life_allocator *allocator) {
    int columns = columns_to_choose(request);
    int padded = columns > 1 ? columns : 2;  // so that there is a seam
    int middle = padded / 2;
    *tables = (row_tables){
        *request, columns,
        .halves = {half_at(0, middle + 1, 0, middle - 1), half_at(middle - 1, padded - middle + 1, 1, 0)}};
    tables->mirrored = memory_allocate(allocator, (size_t)1 << columns, sizeof(ship_row));
    bool has_memory = tables->mirrored != NULL;
    for (unsigned row = 1; has_memory && row < 1u << columns; row++) {
        tables->mirrored[row] = (ship_row)(tables->mirrored[row >> 1] >> 1 | (row & 1) << (columns - 1));
    }
    for (int index = 0; has_memory && index < 2 * HALVES; index++) {
        row_half *half = &tables->halves[index / 2];
        row_quarter *quarter = &half->quarters[index % 2];
        quarter->evolved = memory_allocate(allocator, quarter_size(quarter), sizeof(uint16_t));
        has_memory = quarter->evolved != NULL;
        if (has_memory) {
            fill_quarter(tables, rule, half, quarter);
        }
    }
    return has_memory;
}

void row_tables_free(row_tables *tables, const life_allocator *allocator) {
    for (int index = 0; index < 2 * HALVES; index++) {
        row_quarter *quarter = &tables->halves[index / 2].quarters[index % 2];
        memory_release(allocator, quarter->evolved, quarter_size(quarter), sizeof(uint16_t));
    }
    memory_release(allocator, tables->mirrored, (size_t)1 << tables->columns, sizeof(ship_row));
}

bool row_evolves_into(const row_tables *tables, unsigned above, unsigned middle, unsigned below,
                      unsigned next) {
    bool does = true;
    for (int side = 0; side < HALVES; side++) {
        const row_half *half = &tables->halves[side];
        half_future future = future_of(half, half_of(half, above), half_of(half, middle));
        does = does && evolve_half(&future, half_of(half, below)) == own_of(half, half_of(half, next));
    }
    return does;
}
