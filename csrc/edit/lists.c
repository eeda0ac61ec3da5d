// A universe's cells as a list of pairs, in either direction. Both work a patch at a time.
#include <stdlib.h>

#include "base/key_map.h"
#include "base/report.h"
#include "cells/rectangle.h"
#include "universe/universe.h"

enum { PATCH_BITS = 6 };
_Static_assert(1 << PATCH_BITS == PATCH_SIDE, "a shift divides by the side, and rounds down");

// ---- Adding: cells are gathered into squares, and each square is written once ----

// Scattered cells have a square each, so only so many are kept. Short lists would gain nothing from more.
enum { LEAST_SQUARES_KEPT = 256, CELLS_PER_SQUARE_KEPT = 64 };

typedef struct {
    int64_t x;  // in squares
    int64_t y;
    uint64_t rows[PATCH_SIDE];
} square;

// Only the box round the cells is written, since the rest may be off the field.
static life_status write_square(life_universe *universe, square *cells, life_report *report) {
    rectangle live = bitmap_bounds(&(bitmap){PATCH_SIDE, PATCH_SIDE, 1, cells->rows}, 0, 0);
    for (int64_t y = live.top; y < live.bottom; y++) {
        cells->rows[y] >>= live.left;
    }
    patch trimmed = {life_int_of(cells->x * PATCH_SIDE + live.left),
                     life_int_of(cells->y * PATCH_SIDE + live.top),
                     {rectangle_width(live), rectangle_height(live), 1, cells->rows + live.top},
                     NULL};
    return universe_add(universe, &trimmed, report);
}

// NULL without memory.
static square *square_at(keyed_list *squares, int64_t x, int64_t y) {
    key_entry key = {.first = (uint64_t)x, .second = (uint64_t)y};
    square *found = keyed_list_find(squares, key);
    return found != NULL ? found : keyed_list_at(squares, keyed_list_add(squares, key, &(square){x, y, {0}}));
}

// Takes cells until there are `most` squares, or no memory. Gives how many it took.
static size_t gather(keyed_list *squares, size_t most, const int64_t *pairs, size_t count, bool y_first) {
    square *latest = NULL;
    size_t n = 0;
    for (; n < count && squares->items.count < most && !squares->numbers.failed; n++) {
        int64_t x = pairs[2 * n + y_first];
        int64_t y = pairs[2 * n + !y_first];
        if (latest == NULL || latest->x != x >> PATCH_BITS || latest->y != y >> PATCH_BITS) {
            latest = square_at(squares, x >> PATCH_BITS, y >> PATCH_BITS);
        }
        if (latest != NULL) {
            latest->rows[y & (PATCH_SIDE - 1)] |= UINT64_C(1) << (x & (PATCH_SIDE - 1));
        }
    }
    return n;
}

static life_status add_pairs(life_universe *universe, const int64_t *pairs, size_t count, bool y_first,
                             life_report *report) {
    keyed_list squares = keyed_list_of(universe_uncapped_allocator(universe), sizeof(square));
    size_t most = LEAST_SQUARES_KEPT + count / CELLS_PER_SQUARE_KEPT;
    life_status status = LIFE_OK;
    for (size_t done = 0; status == LIFE_OK && done < count;) {
        squares.items.count = 0;
        key_map_empty(&squares.numbers);
        done += gather(&squares, most, pairs + 2 * done, count - done, y_first);
        status = squares.numbers.failed ? explain_no_system_memory(report) : LIFE_OK;
        for (size_t n = 0; status == LIFE_OK && n < squares.items.count; n++) {
            status = write_square(universe, (square *)squares.items.items + n, report);
        }
    }
    keyed_list_free(&squares);
    return status;
}

life_status life_add_cells(life_universe *universe, const int64_t *pairs, size_t count, life_report *report) {
    return add_pairs(universe, pairs, count, false, report);
}

life_status life_add_indices(life_universe *universe, const int64_t *pairs, size_t count,
                             life_report *report) {
    return add_pairs(universe, pairs, count, true, report);
}

// ---- Listing: patches are cut at every 64th row, and the pieces are sorted, so the cells need not be ----

typedef struct {
    int64_t band;  // of rows
    int64_t x;
    int top;  // within the band
    int bottom;
    size_t first_word;
} piece;

typedef struct {
    list pieces;
    list words;
    size_t wanted;  // cells yet to be found
    const kernel *counter;
} collection;

// Its rows are all in one band.
static bool keep_piece(collection *found, const bitmap *bits, int64_t x, int64_t y) {
    int top = (int)(y & (PATCH_SIDE - 1));
    piece kept = {y >> PATCH_BITS, x, top, top + (int)bits->height, found->words.count};
    uint64_t *words = list_extend(&found->words, (size_t)bits->height);
    for (int64_t row = 0; words != NULL && row < bits->height; row++) {
        words[row] = bits->words[row * bits->stride];
    }
    size_t cells = words != NULL ? found->counter->count_bits(words, (size_t)bits->height) : 0;
    found->wanted -= cells < found->wanted ? cells : found->wanted;
    return words != NULL && list_append(&found->pieces, &kept, 1);
}

static life_status keep_patch(void *context, const patch *cells) {
    collection *found = context;
    int64_t x = 0;
    int64_t y = 0;
    // A patch that reaches past 64 bits starts past them, since HashLife's are aligned.
    bool is_near = life_int_to_i64(cells->x, &x) && life_int_to_i64(cells->y, &y);
    rectangle live = bitmap_bounds(&cells->bits, 0, 0);
    bool fits = true;
    while (is_near && fits && live.top < live.bottom) {
        bitmap part = cells->bits;
        part.words += live.top * part.stride;
        part.height = min_i64(rectangle_height(live), PATCH_SIDE - ((y + live.top) & (PATCH_SIDE - 1)));
        fits = keep_piece(found, &part, x, y + live.top);
        live.top += part.height;
    }
    return !is_near ? LIFE_TOO_BIG : !fits ? LIFE_NO_MEMORY : found->wanted == 0 ? LIFE_STOPPED : LIFE_OK;
}

static int in_reading_order(const void *first, const void *second) {
    const piece *a = first;
    const piece *b = second;
    return a->band != b->band ? (a->band > b->band) - (a->band < b->band) : (a->x > b->x) - (a->x < b->x);
}

typedef struct {
    int64_t *next;
    const int64_t *end;
    bool y_first;
} pair_writer;

static void write_band(pair_writer *writer, const piece *pieces, size_t count, const uint64_t *words) {
    pair_writer out = *writer;
    int top = PATCH_SIDE;
    int bottom = 0;
    for (size_t n = 0; n < count; n++) {
        top = (int)min_i64(top, pieces[n].top);
        bottom = (int)max_i64(bottom, pieces[n].bottom);
    }
    for (int row = top; row < bottom; row++) {
        for (size_t n = 0; n < count; n++) {
            const piece one = pieces[n];
            uint64_t word = row >= one.top && row < one.bottom ? words[one.first_word + row - one.top] : 0;
            for (; word != 0 && out.next < out.end; word &= word - 1, out.next += 2) {
                out.next[out.y_first] = one.x + __builtin_ctzll(word);
                out.next[!out.y_first] = one.band * PATCH_SIDE + row;
            }
        }
    }
    *writer = out;
}

static void write_pairs(pair_writer out, const collection *found) {
    piece *pieces = found->pieces.items;
    qsort(pieces, found->pieces.count, sizeof *pieces, in_reading_order);
    for (size_t first = 0, n = 1; n <= found->pieces.count; n++) {
        if (n == found->pieces.count || pieces[n].band != pieces[first].band) {
            write_band(&out, pieces + first, n - first, found->words.items);
            first = n;
        }
    }
}

static life_status list_pairs(life_universe *universe, int64_t *pairs, size_t capacity, bool y_first,
                              life_report *report) {
    const life_allocator *allocator = universe_uncapped_allocator(universe);
    collection found = {list_of(allocator, sizeof(piece)), list_of(allocator, sizeof(uint64_t)), capacity,
                        universe_kernel(universe)};
    life_universe *live = NULL;
    life_status status =
        rule_has_marks(universe_rule(universe)) ? life_copy_live(universe, &live, report) : LIFE_OK;
    life_status visited =
        status == LIFE_OK && capacity > 0
            ? universe_visit(live != NULL ? live : universe, &(patch_visitor){keep_patch, &found})
            : LIFE_OK;
    if (visited == LIFE_TOO_BIG) {
        status = report_error(report, visited, 0, "a cell's coordinates do not fit in 64 bits");
    } else if (visited == LIFE_NO_MEMORY) {
        status = explain_no_system_memory(report);
    } else if (found.pieces.count > 0) {
        pair_writer writer = {pairs, pairs + 2 * capacity, y_first};
        write_pairs(writer, &found);
    }
    list_free(&found.pieces);
    list_free(&found.words);
    life_free(live);
    return status;
}

life_status life_list_cells(life_universe *universe, int64_t *pairs, size_t capacity, life_report *report) {
    return list_pairs(universe, pairs, capacity, false, report);
}

life_status life_list_indices(life_universe *universe, int64_t *pairs, size_t capacity, life_report *report) {
    return list_pairs(universe, pairs, capacity, true, report);
}
