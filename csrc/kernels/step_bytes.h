// The loops for cells that are kept as bytes. Their rows are followed by 64 spare bytes or more, so each loop
// works on whole chunks of 64, which compilers turn into vectors.
#ifndef CSRC_KERNELS_STEP_BYTES_H_
#define CSRC_KERNELS_STEP_BYTES_H_

#include "kernels/step_block.h"

// It may overwrite the rest of each row's last chunk. Without a source it writes zeros.
static KERNEL_TARGET void copy_bytes(const byte_map *to, const uint8_t *from, int64_t from_stride) {
    const byte_map target = *to;
    for (int64_t x = 0; x < target.width; x += (int64_t)sizeof(vec)) {
        for (int64_t y = 0; y < target.height; y++) {
            store(target.cells + y * target.stride + x,
                  from != NULL ? load(from + y * from_stride + x) : broadcast(0));
        }
    }
}

// Copies one chunk of each row, less the bytes past the width, and gives the area in which it is unlike
// `old`.
INLINE rectangle keep_chunks(byte_map fresh, const uint8_t *old, uint8_t *kept, int64_t stride) {
    uint8_t wanted[BYTE_CHUNK];
    uint64_t columns = 0;
    rectangle changed = rectangle_of_none();
    for (int x = 0; x < BYTE_CHUNK; x++) {
        wanted[x] = x < fresh.width ? UINT8_MAX : 0;
    }
    for (int64_t y = 0; y < fresh.height; y++) {
        uint8_t differences[BYTE_CHUNK];
#pragma GCC unroll 8
        for (size_t x = 0; x < BYTE_CHUNK; x += sizeof(vec)) {
            vec cells = load(fresh.cells + y * fresh.stride + x) & load(wanted + x);
            store(differences + x, cells ^ load(old + y * stride + x));
            store(kept + y * stride + x, cells);
        }
        uint64_t unlike = pack_word(differences);
        changed.top = unlike != 0 && columns == 0 ? y : changed.top;
        changed.bottom = unlike != 0 ? y + 1 : changed.bottom;
        columns |= unlike;
    }
    changed.left = columns != 0 ? __builtin_ctzll(columns) : changed.left;
    changed.right = columns != 0 ? used_width(columns) : changed.right;
    return changed;
}

static KERNEL_TARGET rectangle keep_bytes(const byte_map *fresh, const uint8_t *old, uint8_t *kept,
                                          int64_t stride) {
    rectangle changed = rectangle_of_none();
    for (int64_t x = 0; x < fresh->width; x += BYTE_CHUNK) {
        byte_map column = {fresh->cells + x, fresh->width - x, fresh->height, fresh->stride};
        rectangle found = keep_chunks(column, old + x, kept + x, stride);
        changed =
            rectangle_is_empty(found) ? changed : rectangle_round(changed, rectangle_moved(found, x, 0));
    }
    return changed;
}

// ---- Generations ----

INLINE uint64_t pack_ones(const uint8_t *row) {
    uint8_t others[BYTE_CHUNK];
#pragma GCC unroll 8
    for (size_t x = 0; x < BYTE_CHUNK; x += sizeof(vec)) {
        store(others + x, load(row + x) ^ EACH_BYTE);
    }
    return ~pack_word(others);
}

// `lives` is what the two-state rule makes of the row's cells in state 1.
INLINE void decay_row(uint8_t *row, uint64_t lives, uint8_t last_state) {
    uint8_t alive[BYTE_CHUNK];
    unpack_word(lives, alive);
    for (int x = 0; x < BYTE_CHUNK; x++) {
        uint8_t state = row[x];
        uint8_t older = state == last_state ? 0 : (uint8_t)(state + 1);
        uint8_t unborn = state == 0 ? alive[x] : older;
        row[x] = state == alive[x] ? state : unborn;
    }
}

// The cells in state 1 are stepped as bits, in a block of one column.
static KERNEL_TARGET void step_decay(const circuit *rule, int states, const byte_map *window,
                                     int generations) {
    enum { LINES = BYTE_CHUNK / LINE_WORDS };
    _Alignas(64) uint64_t words[3 * BYTE_CHUNK] = {0};
    const block live = {words + BYTE_CHUNK, 1, LINES};
    const block next = {words, 1, LINES};
    const byte_map cells = *window;
    for (int generation = 0; generation < generations; generation++) {
        for (int y = generation; y < BYTE_CHUNK - generation; y++) {
            *block_row(&live, y) = pack_ones(cells.cells + y * cells.stride);
        }
        step_block(rule, &live, -1);
        for (int y = generation + 1; y < BYTE_CHUNK - generation - 1; y++) {
            decay_row(cells.cells + y * cells.stride, *block_row(&next, y), (uint8_t)(states - 1));
        }
    }
}

#endif  // CSRC_KERNELS_STEP_BYTES_H_
