#include "formats/walk.h"

#include <stdlib.h>
#include <string.h>

#include "cells/rectangle.h"
#include "universe/universe.h"

enum { CHUNK_SIDE = 64 };

// In chunks, along the order of the walk: the row and then the column, or the other way round.
typedef struct {
    int64_t major;
    int64_t minor;
    uint64_t rows;  // bit n is set if its row n may hold cells
} chunk;

route route_of(life_universe *universe, life_int left, life_int top, walk_order order,
               const life_allocator *allocator) {
    route plan = {universe,
                  left,
                  top,
                  order,
                  list_of(allocator, sizeof(chunk)),
                  list_of(allocator, sizeof(uint64_t)),
                  false,
                  list_of(allocator, CHUNK_SIDE)};
    return plan;
}

void route_free(route *plan) {
    list_free(&plan->chunks);
    list_free(&plan->rows);
    list_free(&plan->states);
}

// ---- Planning ----

static life_status note_chunks(void *context, const patch *found) {
    route *plan = context;
    int64_t x = int_clamp(int_subtract(found->x, plan->left), 2 * MAX_LISTED_SIDE);
    int64_t y = int_clamp(int_subtract(found->y, plan->top), 2 * MAX_LISTED_SIDE);
    rectangle live = bitmap_bounds(&found->bits, x, y);
    bool by_rows = plan->order == BY_ROWS;
    bool stored = true;
    for (int64_t row = live.top / CHUNK_SIDE; stored && row * CHUNK_SIDE < live.bottom; row++) {
        uint64_t rows =
            low_bits(live.bottom - row * CHUNK_SIDE) & ~low_bits(max_i64(live.top - row * CHUNK_SIDE, 0));
        for (int64_t column = live.left / CHUNK_SIDE; stored && column * CHUNK_SIDE < live.right; column++) {
            chunk *added = list_extend(&plan->chunks, 1);
            stored = added != NULL;
            if (stored) {
                *added = (chunk){by_rows ? row : column, by_rows ? column : row, rows};
            }
        }
    }
    return stored ? LIFE_OK : LIFE_NO_MEMORY;
}

static bool note_all_chunks(route *plan) {
    return universe_visit(plan->universe, &(patch_visitor){note_chunks, plan}) == LIFE_OK;
}

static int compare(int64_t a, int64_t b) { return (a > b) - (a < b); }

static int compare_chunks(const void *first, const void *second) {
    const chunk *a = first;
    const chunk *b = second;
    return a->major != b->major ? compare(a->major, b->major) : compare(a->minor, b->minor);
}

static void sort_without_repeats(list *chunks) {
    chunk *all = chunks->items;
    size_t kept = 0;
    if (chunks->count > 0) {
        qsort(all, chunks->count, sizeof *all, compare_chunks);
    }
    for (size_t i = 0; i < chunks->count; i++) {
        if (kept == 0 || compare_chunks(&all[kept - 1], &all[i]) != 0) {
            all[kept++] = all[i];
        }
        all[kept - 1].rows |= all[i].rows;
    }
    chunks->count = kept;
}

// How many chunks from `first` on are read together: a row of them, or in a column just one.
static size_t group_size(const route *plan, size_t first) {
    const chunk *all = plan->chunks.items;
    size_t end = first + (first < plan->chunks.count);
    while (plan->order == BY_ROWS && end < plan->chunks.count && all[end].major == all[first].major) {
        end++;
    }
    return end - first;
}

bool route_plan(route *plan) {
    if (!note_all_chunks(plan)) {
        return false;
    }
    sort_without_repeats(&plan->chunks);
    size_t largest = 0;
    for (size_t first = 0; first < plan->chunks.count;) {
        size_t size = group_size(plan, first);
        largest = size > largest ? size : largest;
        first += size;
    }
    return list_extend(&plan->rows, largest * CHUNK_SIDE) != NULL &&
           (!plan->has_states || list_extend(&plan->states, largest * CHUNK_SIDE) != NULL);
}

// ---- Walking ----

static piece corner_of(const route *plan, size_t index) {
    chunk place = ((const chunk *)plan->chunks.items)[index];
    bool by_rows = plan->order == BY_ROWS;
    piece corner = {CHUNK_SIDE * (by_rows ? place.minor : place.major),
                    CHUNK_SIDE * (by_rows ? place.major : place.minor), 0};
    return corner;
}

// Rows are counted through the chunks that are read together.
static uint8_t *states_of_row(const route *plan, size_t row) {
    return plan->has_states ? (uint8_t *)plan->states.items + row * CHUNK_SIDE : NULL;
}

// Fills the patch's bits too.
static void read_states(life_universe *universe, const patch *cells) {
    size_t count = (size_t)cells->bits.height * CHUNK_SIDE;
    memset(cells->states, 0, count);
    universe_read(universe, cells);
    for (size_t n = 0; n < count; n++) {
        cells->bits.words[n / CHUNK_SIDE] |= (uint64_t)(cells->states[n] != 0) << n % CHUNK_SIDE;
    }
}

// False if there are no more.
static bool read_next_group(piece_walk *walk) {
    const route *plan = walk->plan;
    size_t first = walk->first + walk->count;
    *walk = (piece_walk){.plan = plan, .first = first, .count = group_size(plan, first)};
    memset(plan->rows.items, 0, walk->count * CHUNK_SIDE * sizeof(uint64_t));
    for (size_t n = 0; n < walk->count; n++) {
        uint64_t rows = ((const chunk *)plan->chunks.items)[first + n].rows;
        int top = __builtin_ctzll(rows);
        piece corner = corner_of(plan, first + n);
        bitmap bits = {CHUNK_SIDE, used_width(rows) - top, 1,
                       (uint64_t *)plan->rows.items + n * CHUNK_SIDE + top};
        patch cells = {int_plus(plan->left, corner.x), int_plus(plan->top, corner.y + top), bits,
                       states_of_row(plan, n * CHUNK_SIDE + (size_t)top)};
        (plan->has_states ? read_states : universe_read)(plan->universe, &cells);
        walk->rows_left |= rows;
    }
    return walk->count > 0;
}

bool next_piece(piece_walk *walk, piece *out) {
    const uint64_t *rows = walk->plan->rows.items;
    uint64_t bits = 0;
    while (bits == 0 && (walk->rows_left != 0 || read_next_group(walk))) {
        int row = __builtin_ctzll(walk->rows_left);
        bits = rows[walk->chunk * CHUNK_SIDE + (size_t)row];
        if (bits != 0) {
            piece corner = corner_of(walk->plan, walk->first + walk->chunk);
            *out = (piece){corner.x, corner.y + row, bits};
            walk->states = states_of_row(walk->plan, walk->chunk * CHUNK_SIDE + (size_t)row);
        }
        walk->chunk = walk->chunk + 1 < walk->count ? walk->chunk + 1 : 0;
        walk->rows_left &= walk->chunk == 0 ? walk->rows_left - 1 : UINT64_MAX;
    }
    return bits != 0;
}
