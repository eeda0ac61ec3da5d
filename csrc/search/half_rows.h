// The rule, for half a row at a time. Tables for whole rows would grow as 8 to the width.
//
// A half owns the columns on its side of the middle, and also sees the first column of the other side. That
// is enough to evolve its own. The two columns that both halves see are the seam.
#ifndef CSRC_SEARCH_HALF_ROWS_H_
#define CSRC_SEARCH_HALF_ROWS_H_

#include "base/memory.h"
#include "rules/table.h"
#include "search/row_order.h"

enum {
    LEFT_HALF = 0,  // the low bits
    RIGHT_HALF = 1,
    HALVES = 2,
    MOST_HALF_ROWS = 2 << (LIFE_SHIP_MAX_COLUMNS / 2),
    ESCAPES = MOST_HALF_ROWS / 2,  // a bit that is set in an evolved half if a cell is born outside the width
};

// A half is looked up in two overlapping quarters, whose tables fit the cache.
typedef struct {
    int shift;  // from the half
    int bits;
    uint16_t *evolved;  // for each row above, middle row and row below
} row_quarter;

typedef struct {
    int shift;       // from the row
    unsigned count;  // of its values
    int own_shift;   // from the half to its own columns, which have half as many values
    int seam_shift;
    row_quarter quarters[2];
} row_half;

typedef struct {
    life_ship_request request;
    int columns;  // that a ship_row has
    row_half halves[HALVES];
    ship_row *mirrored;  // for each row
} row_tables;

static inline bool is_folded(const life_ship_request *request) {
    return request->symmetry == LIFE_SHIP_MIRRORED || request->symmetry == LIFE_SHIP_GUTTER;
}

int columns_to_choose(const life_ship_request *request);
bool row_tables_init(row_tables *tables, const rule_table *rule, const life_ship_request *request,
                     const life_allocator *allocator);  // false without memory
void row_tables_free(row_tables *tables, const life_allocator *allocator);
uint64_t row_unfolded(const row_tables *tables, unsigned row);  // to the full width

static inline unsigned half_of(const row_half *half, unsigned row) {
    return row >> half->shift & (half->count - 1);
}

static inline unsigned own_of(const row_half *half, unsigned value) {
    return value >> half->own_shift & (half->count / 2 - 1);
}

static inline unsigned seam_of(const row_half *half, unsigned value) { return value >> half->seam_shift & 3; }

// What a half evolves into under a given row above, for any row below.
typedef struct {
    const uint16_t *low;
    const uint16_t *high;
    unsigned low_mask;
    int high_shift;
} half_future;

static inline const uint16_t *quarter_future(const row_quarter *quarter, unsigned above, unsigned middle) {
    unsigned mask = (1u << quarter->bits) - 1;
    unsigned both = (above >> quarter->shift & mask) << quarter->bits | (middle >> quarter->shift & mask);
    return quarter->evolved + (both << quarter->bits);
}

static inline half_future future_of(const row_half *half, unsigned above, unsigned middle) {
    const row_quarter *quarters = half->quarters;
    half_future future = {quarter_future(&quarters[0], above, middle),
                          quarter_future(&quarters[1], above, middle), (1u << quarters[0].bits) - 1,
                          quarters[1].shift};
    return future;
}

// The half's own columns, and perhaps ESCAPES.
static inline unsigned evolve_half(const half_future *future, unsigned below) {
    return future->low[below & future->low_mask] | future->high[below >> future->high_shift];
}

bool row_evolves_into(const row_tables *tables, unsigned above, unsigned middle, unsigned below,
                      unsigned next);

#endif  // CSRC_SEARCH_HALF_ROWS_H_
