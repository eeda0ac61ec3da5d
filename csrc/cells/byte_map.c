#include "cells/byte_map.h"

#include <string.h>

// In the patch's coordinates.
static rectangle shared_area(byte_map map, const patch *cells, int64_t x, int64_t y) {
    return rectangle_overlap(rectangle_sized(x, y, map.width, map.height),
                             rectangle_sized(0, 0, cells->bits.width, cells->bits.height));
}

static void write_states(uint8_t *row, const uint8_t *states, int64_t count, write_mode mode) {
    for (int64_t n = 0; n < count; n++) {
        row[n] = states[n] != 0 || mode == WRITE_REPLACE ? states[n] : row[n];
    }
}

static void write_bits(uint8_t *row, const bitmap *bits, rectangle run, write_mode mode) {
    memset(row, 0, mode == WRITE_REPLACE ? (size_t)rectangle_width(run) : 0);
    for (int64_t x = run.left; x < run.right; x += 64) {
        for (uint64_t word = bitmap_word(bits, x, run.top) & low_bits(run.right - x); word != 0;
             word &= word - 1) {
            row[x - run.left + __builtin_ctzll(word)] = 1;
        }
    }
}

void byte_map_write(byte_map target, const patch *cells, int64_t x, int64_t y, write_mode mode) {
    rectangle area = shared_area(target, cells, x, y);
    for (; !rectangle_is_empty(area); area.top++) {
        uint8_t *row = target.cells + (area.top - y) * target.stride + area.left - x;
        if (cells->states != NULL) {
            write_states(row, cells->states + area.top * cells->bits.width + area.left, rectangle_width(area),
                         mode);
        } else {
            write_bits(row, &cells->bits, area, mode);
        }
    }
}

static void read_bits(const uint8_t *row, const bitmap *bits, rectangle run) {
    for (int64_t x = run.left; x < run.right; x += 64) {
        bitmap_add_word(bits, x, run.top, pack_few(row + x - run.left, min_i64(run.right - x, 64)));
    }
}

void byte_map_read(byte_map source, const patch *cells, int64_t x, int64_t y) {
    rectangle area = shared_area(source, cells, x, y);
    for (; !rectangle_is_empty(area); area.top++) {
        const uint8_t *row = source.cells + (area.top - y) * source.stride + area.left - x;
        if (cells->states != NULL) {
            memcpy(cells->states + area.top * cells->bits.width + area.left, row,
                   (size_t)rectangle_width(area));
        } else {
            read_bits(row, &cells->bits, area);
        }
    }
}

uint8_t highest_state(const uint8_t *states, size_t count) {
    uint8_t highest = 0;
    for (size_t n = 0; n < count; n++) {
        highest = states[n] > highest ? states[n] : highest;
    }
    return highest;
}

uint8_t patch_highest_state(const patch *cells) {
    return cells->states != NULL
               ? highest_state(cells->states, (size_t)(cells->bits.width * cells->bits.height))
               : 0;
}
