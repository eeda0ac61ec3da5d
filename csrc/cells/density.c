#include "cells/density.h"

#include "base/integer.h"

// Offsets below 2^62 are worked in 64 bits. For those, any coarser scale gives the same squares as this one.
enum { COARSEST_SHIFT = 62 };

rectangle density_area(const density_map *map) {
    return rectangle_at(map->window.x, map->window.y,
                        int_shift_left(life_int_of(map->window.width), map->scale),
                        int_shift_left(life_int_of(map->window.height), map->scale));
}

// A place on one axis: a square of the map, and how many cells remain before the next.
typedef struct {
    int64_t square;
    int64_t room;
} place;

static int64_t side_of(const density_map *map) { return INT64_C(1) << min_i64(map->scale, COARSEST_SHIFT); }

// Plain arithmetic, which compilers run on several rows at once; the builtin would be a call for each.
static uint64_t count_cells(const uint64_t *words, int64_t stride, int64_t rows, uint64_t mask) {
    uint64_t sums = 0;  // four of 16 bits
    for (int64_t y = 0; y < rows; y++) {
        uint64_t bits = words[y * stride] & mask;
        bits -= bits >> 1 & 0x5555555555555555;
        bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
        bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f;
        sums += (bits + (bits >> 8)) & 0x00ff00ff00ff00ff;
    }
    return sums * 0x0001000100010001 >> 48;
}

void tint_mix(tint *whole, uint32_t colour, double share) {
    for (int n = 0; n < 3; n++) {
        whole->channels[n] += (float)share * ((float)(colour >> 8 * n & 0xff) - whole->channels[n]);
    }
}

uint32_t tint_colour(const tint *mixed) {
    uint32_t colour = 0;
    for (int n = 0; n < 3; n++) {
        colour |= (uint32_t)(mixed->channels[n] + 0.5F) << 8 * n;
    }
    return colour;
}

// Of the cells in the mask's columns, of which there are `count`.
static uint32_t mean_colour(const uint32_t *palette, const bitmap *band, const uint8_t *states, uint64_t mask,
                            uint32_t count) {
    uint32_t sums[3] = {count / 2, count / 2, count / 2};  // which rounds the means
    for (int64_t y = 0; y < band->height; y++) {
        for (uint64_t rest = band->words[y * band->stride] & mask; rest != 0; rest &= rest - 1) {
            uint32_t colour = palette[states != NULL ? states[y * band->width + __builtin_ctzll(rest)] : 1];
            sums[0] += colour & 0xff;
            sums[1] += colour >> 8 & 0xff;
            sums[2] += colour >> 16;
        }
    }
    return sums[0] / count | sums[1] / count << 8 | sums[2] / count << 16;
}

// The bitmap lies within one row of squares.
static void add_band(density_map *map, place column, int64_t row, const bitmap *band, const uint8_t *states) {
    for (int64_t x = 0; x < band->width && column.square < map->window.width; column.square++) {
        if (column.square >= 0) {
            int64_t square = row * map->window.width + column.square;
            uint64_t mask = low_bits(column.room) << x;
            uint32_t count = (uint32_t)count_cells(band->words, band->stride, band->height, mask);
            map->counts[square] += count;
            if (map->tints != NULL && count > 0) {
                tint_mix(&map->tints[square], mean_colour(map->palette, band, states, mask, count),
                         count / map->counts[square]);
            }
        }
        x += column.room;
        column.room = side_of(map);
    }
}

static void add_rows(density_map *map, place column, place row, const patch *cells) {
    const bitmap *bits = &cells->bits;
    for (int64_t y = 0; y < bits->height && row.square < map->window.height; row.square++) {
        bitmap band = {bits->width, min_i64(row.room, bits->height - y), bits->stride,
                       bits->words + y * bits->stride};
        if (row.square >= 0) {
            add_band(map, column, row.square, &band,
                     cells->states != NULL ? cells->states + y * bits->width : NULL);
        }
        y += band.height;
        row.room = side_of(map);
    }
}

static place place_of(const density_map *map, life_int offset) {
    life_int square = int_shift_right(offset, map->scale);
    life_int room = int_subtract(int_shift_left(int_plus(square, 1), map->scale), offset);
    place spot = {int_clamp(square, FURTHEST), int_clamp(room, FURTHEST)};
    return spot;
}

static place near_place(const density_map *map, int64_t offset) {
    int64_t side = side_of(map);
    place spot = {divide_down(offset, side), side - (offset & (side - 1))};
    return spot;
}

void density_add(density_map *map, int64_t x, int64_t y, const patch *cells) {
    add_rows(map, near_place(map, x), near_place(map, y), cells);
}

static life_status add_patch(void *context, const patch *cells) {
    density_map *map = context;
    life_int x = int_subtract(cells->x, map->window.x);
    life_int y = int_subtract(cells->y, map->window.y);
    if (int_bit_length(x) < COARSEST_SHIFT && int_bit_length(y) < COARSEST_SHIFT) {
        density_add(map, int_clamp(x, FURTHEST), int_clamp(y, FURTHEST), cells);
    } else {
        add_rows(map, place_of(map, x), place_of(map, y), cells);
    }
    return LIFE_OK;
}

patch_visitor density_visitor(density_map *map) {
    patch_visitor counter = {add_patch, map};
    return counter;
}
