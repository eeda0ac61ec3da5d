#include "formats/raster.h"

#include <string.h>

#include "cells/byte_map.h"
#include "universe/universe.h"

// The 64 cells from (x, y) rightwards, where x is a multiple of 64.
static uint64_t aligned_word(const raster *cells, int64_t x, int64_t y) {
    if (x >= cells->width) {
        return 0;
    }
    uint64_t bytes = 0;
    memcpy(&bytes, cells->bytes + y * raster_row_bytes(cells) + x / 8,
           (size_t)min_i64(raster_row_bytes(cells) - x / 8, sizeof bytes));
    return mirror_each_byte(bytes) & low_bits(cells->width - x);
}

static uint64_t word_at(const raster *cells, int64_t x, int64_t y) {
    int shift = (int)(x % 64);
    uint64_t low = aligned_word(cells, x - shift, y);
    return shift == 0 ? low : low >> shift | aligned_word(cells, x - shift + 64, y) << (64 - shift);
}

// The same as aligned_word, for bytes.
static uint64_t occupied_word(const raster *cells, int64_t x, int64_t y) {
    return pack_few((const uint8_t *)cells->bytes + y * cells->width + x, min_i64(cells->width - x, 64));
}

rectangle raster_bounds(const raster *cells) {
    rectangle box = rectangle_of_none();
    for (int64_t y = 0; y < cells->height; y++) {
        for (int64_t x = 0; x < cells->width; x += 64) {
            uint64_t word = (cells->has_byte_cells ? occupied_word : aligned_word)(cells, x, y);
            if (word != 0) {
                box = rectangle_union(box,
                                      (rectangle){x + __builtin_ctzll(word), y, x + used_width(word), y + 1});
            }
        }
    }
    const rectangle nothing = {0};
    return rectangle_is_empty(box) ? nothing : box;
}

// `place` is where the piece goes, and (x, y) where it starts in the raster.
static life_status paint_bits(const raster *cells, int64_t x, int64_t y, const life_window *place,
                              life_universe *universe, life_report *report) {
    uint64_t words[PATCH_SIDE] = {0};
    uint64_t any = 0;
    for (int64_t row = 0; row < place->height; row++) {
        words[row] = word_at(cells, x, y + row);
        any |= words[row];
    }
    patch piece = {place->x, place->y, {place->width, place->height, 1, words}, NULL};
    return any != 0 ? universe_add(universe, &piece, report) : LIFE_OK;
}

static life_status paint_bytes(const raster *cells, int64_t x, int64_t y, const life_window *place,
                               life_universe *universe, life_report *report) {
    uint8_t states[PATCH_SIDE * PATCH_SIDE];
    for (int64_t row = 0; row < place->height; row++) {
        memcpy(states + row * place->width, cells->bytes + (y + row) * cells->width + x,
               (size_t)place->width);
    }
    bool has_any = highest_state(states, (size_t)(place->width * place->height)) != 0;
    return has_any ? life_set_cells(universe, place, states, report) : LIFE_OK;
}

// Only the box round the live cells is painted, since the dead margins need not fit a field.
life_status raster_paint(const raster *cells, life_universe *universe, life_int dx, life_int dy,
                         life_report *report) {
    rectangle box = raster_bounds(cells);
    life_status status = LIFE_OK;
    for (int64_t y = box.top; status == LIFE_OK && y < box.bottom; y += PATCH_SIDE) {
        for (int64_t x = box.left; status == LIFE_OK && x < box.right; x += PATCH_SIDE) {
            life_window place = {int_plus(dx, x), int_plus(dy, y), min_i64(box.right - x, PATCH_SIDE),
                                 min_i64(box.bottom - y, PATCH_SIDE)};
            status =
                (cells->has_byte_cells ? paint_bytes : paint_bits)(cells, x, y, &place, universe, report);
        }
    }
    return status;
}
