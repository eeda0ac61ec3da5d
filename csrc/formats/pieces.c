// Hands a universe's cells to a writer in order, as pieces of rows, without ever holding them all.
//
// Engines show their cells in no set order. So a first pass notes only which chunks of 64x64 cells hold any,
// and sorts those. A cursor then reads one row of chunks at a time.
#include <stdlib.h>
#include <string.h>

#include "formats/formats.h"
#include "universe/universe.h"

enum { CHUNK_SIDE = 64 };

// In chunks, in the order of writing: the row and then the column, or the other way round.
typedef struct {
    int64_t major;
    int64_t minor;
    uint64_t rows;  // bit n is set if its row n may hold cells
} chunk;

// ---- Finding the chunks ----

static life_status note_chunks(void *context, const patch *found) {
    snapshot *saved = context;
    int64_t x = int_clamp(int_subtract(found->x, saved->left), 2 * MAX_LISTED_SIDE);
    int64_t y = int_clamp(int_subtract(found->y, saved->top), 2 * MAX_LISTED_SIDE);
    rectangle live = bitmap_bounds(&found->bits, x, y);
    bool by_rows = saved->format->cells == BY_ROWS;
    bool stored = true;
    for (int64_t row = live.top / CHUNK_SIDE; stored && row * CHUNK_SIDE < live.bottom; row++) {
        uint64_t rows =
            low_bits(live.bottom - row * CHUNK_SIDE) & ~low_bits(max_i64(live.top - row * CHUNK_SIDE, 0));
        for (int64_t column = live.left / CHUNK_SIDE; stored && column * CHUNK_SIDE < live.right; column++) {
            stored = list_append(&saved->chunks,
                                 &(chunk){by_rows ? row : column, by_rows ? column : row, rows}, 1);
        }
    }
    return stored ? LIFE_OK : LIFE_NO_MEMORY;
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
static size_t group_size(const snapshot *saved, size_t first) {
    const chunk *all = saved->chunks.items;
    size_t end = first + (first < saved->chunks.count);
    while (saved->format->cells == BY_ROWS && end < saved->chunks.count &&
           all[end].major == all[first].major) {
        end++;
    }
    return end - first;
}

bool prepare_pieces(snapshot *saved, const life_allocator *allocator) {
    saved->chunks = list_of(allocator, sizeof(chunk));
    saved->rows = list_of(allocator, sizeof(uint64_t));
    saved->states = list_of(allocator, CHUNK_SIDE);
    bool is_listed = universe_visit(saved->universe, &(patch_visitor){note_chunks, saved}) == LIFE_OK;
    sort_without_repeats(&saved->chunks);
    size_t largest = 0;
    for (size_t first = 0; first < saved->chunks.count;) {
        size_t size = group_size(saved, first);
        largest = size > largest ? size : largest;
        first += size;
    }
    return is_listed && list_extend(&saved->rows, largest * CHUNK_SIDE) != NULL &&
           (!saved->has_states || list_extend(&saved->states, largest * CHUNK_SIDE) != NULL);
}

// ---- Reading them ----

static piece corner_of(const snapshot *saved, size_t index) {
    chunk place = ((const chunk *)saved->chunks.items)[index];
    bool by_rows = saved->format->cells == BY_ROWS;
    piece corner = {CHUNK_SIDE * (by_rows ? place.minor : place.major),
                    CHUNK_SIDE * (by_rows ? place.major : place.minor), 0};
    return corner;
}

// Rows are counted through the chunks that are read together.
static uint8_t *states_of_row(const snapshot *saved, size_t row) {
    return saved->has_states ? (uint8_t *)saved->states.items + row * CHUNK_SIDE : NULL;
}

// Reads the patch's states, and sets its bits where they are not 0.
static void read_states(life_universe *universe, const patch *cells) {
    size_t count = (size_t)cells->bits.height * CHUNK_SIDE;
    memset(cells->states, 0, count);
    universe_read(universe, cells);
    for (size_t n = 0; n < count; n++) {
        cells->bits.words[n / CHUNK_SIDE] |= (uint64_t)(cells->states[n] != 0) << n % CHUNK_SIDE;
    }
}

// False if there are no more chunks.
static bool read_next_group(piece_cursor *cursor) {
    const snapshot *saved = cursor->saved;
    size_t first = cursor->first + cursor->count;
    *cursor = (piece_cursor){.saved = saved, .first = first, .count = group_size(saved, first)};
    memset(saved->rows.items, 0, cursor->count * CHUNK_SIDE * sizeof(uint64_t));
    for (size_t n = 0; n < cursor->count; n++) {
        uint64_t rows = ((const chunk *)saved->chunks.items)[first + n].rows;
        int top = __builtin_ctzll(rows);
        piece corner = corner_of(saved, first + n);
        bitmap bits = {CHUNK_SIDE, used_width(rows) - top, 1,
                       (uint64_t *)saved->rows.items + n * CHUNK_SIDE + top};
        patch cells = {int_plus(saved->left, corner.x), int_plus(saved->top, corner.y + top), bits,
                       states_of_row(saved, n * CHUNK_SIDE + (size_t)top)};
        (saved->has_states ? read_states : universe_read)(saved->universe, &cells);
        cursor->rows_left |= rows;
    }
    return cursor->count > 0;
}

bool next_piece(piece_cursor *cursor, piece *out) {
    const uint64_t *rows = cursor->saved->rows.items;
    uint64_t bits = 0;
    while (bits == 0 && (cursor->rows_left != 0 || read_next_group(cursor))) {
        int row = __builtin_ctzll(cursor->rows_left);
        bits = rows[cursor->chunk * CHUNK_SIDE + (size_t)row];
        if (bits != 0) {
            piece corner = corner_of(cursor->saved, cursor->first + cursor->chunk);
            *out = (piece){corner.x, corner.y + row, bits};
            cursor->states = states_of_row(cursor->saved, cursor->chunk * CHUNK_SIDE + (size_t)row);
        }
        cursor->chunk = cursor->chunk + 1 < cursor->count ? cursor->chunk + 1 : 0;
        cursor->rows_left &= cursor->chunk == 0 ? cursor->rows_left - 1 : UINT64_MAX;
    }
    return bits != 0;
}
