// The kernels that pack a byte a cell into words, and unpack them. Memory is all that they wait for, so a
// lane takes half a word: its 16 bytes are then one load or store, next to those of the next lane.
#ifndef CSRC_KERNELS_CUDA_BYTES_H_
#define CSRC_KERNELS_CUDA_BYTES_H_

#include "cells/byte_bits.h"
#include "kernels/cuda/warp.h"

enum { HALF_CELLS = WORD_CELLS / 2, ROWS_AT_ONCE = 4 };

typedef struct __attribute__((aligned(HALF_CELLS), may_alias)) {
    uint64_t eights[2];
} sixteen_bytes;

// A column of half words.
typedef struct {
    int64_t column;  // of the batch
    int64_t field;
    int x;
} half_column;

INLINE half_column column_of_lane(const warp_task *task, int lane) {
    int64_t column = task->strip * WARP_LANES + lane;
    int64_t field = column / (2 * task->words);
    half_column found = {column, field, (int)(column - field * 2 * task->words) * HALF_CELLS};
    return found;
}

INLINE uint8_t *row_of_bytes(const warp_task *task, int64_t field, int y) {
    return task->job.cells + (field * task->job.rows + y - task->job.top) * task->job.width;
}

// ---- Packing ----

// Any past `count` are 0.
INLINE sixteen_bytes read_bytes(const uint8_t *cells, int64_t count) {
    if (!FIXED.is_ragged || (count >= HALF_CELLS && (uintptr_t)cells % HALF_CELLS == 0)) {
        return *(const sixteen_bytes *)cells;
    }
    sixteen_bytes bytes = {{0, 0}};
    UNROLLED
    for (int x = 0; x < HALF_CELLS; x++) {
        bytes.eights[x / 8] |= x < count ? (uint64_t)cells[x] << x % 8 * 8 : 0;
    }
    return bytes;
}

INLINE void write_halves(const warp_task *task, half_column own, int y, sixteen_bytes bytes) {
    UNROLLED
    for (int layer = 0; layer < FIXED.layers; layer++) {
        uint64_t digit = FIXED.layers > 1 ? EACH_BYTE << layer : UINT64_MAX;
        uint16_t *halves = (uint16_t *)(task->job.after + start_of_row(task, layer, y));
        halves[own.column] =
            (uint16_t)(pack_eight(bytes.eights[0] & digit) | pack_eight(bytes.eights[1] & digit) << 8);
    }
}

// Several rows are read before any is used, so that their waits overlap. The last may be done again.
INLINE void pack_column(const warp_task *task, half_column own) {
    for (int top = task->top; top < task->bottom; top += ROWS_AT_ONCE) {
        sixteen_bytes rows[ROWS_AT_ONCE];
        int last = task->bottom - 1;
        UNROLLED
        for (int n = 0; n < ROWS_AT_ONCE; n++) {
            const uint8_t *row = row_of_bytes(task, own.field, top + n < last ? top + n : last);
            rows[n] = read_bytes(row + own.x, task->job.width - own.x);
        }
        UNROLLED
        for (int n = 0; n < ROWS_AT_ONCE; n++) {
            write_halves(task, own, top + n < last ? top + n : last, rows[n]);
        }
    }
}

INLINE void pack_strip(const warp_task *task) {
    for (int n = 0; n < VEC_LANES; n++) {
        half_column own = column_of_lane(task, first_lane() + n);
        if (own.field < task->job.fields) {
            pack_column(task, own);
        }
    }
}

// ---- Unpacking ----

// The states of 16 cells, which start `early` cells before a column.
INLINE sixteen_bytes states_at(const warp_task *task, half_column own, int y, int early) {
    sixteen_bytes bytes = {{0, 0}};
    UNROLLED
    for (int layer = 0; layer < FIXED.layers; layer++) {
        const uint16_t *half =
            (const uint16_t *)(task->job.before + start_of_row(task, layer, y)) + own.column;
        uint32_t both = (uint32_t)half[0] << HALF_CELLS | (early > 0 && own.x > 0 ? half[-1] : 0);
        bytes.eights[0] |= unpack_eight(both >> (HALF_CELLS - early)) << layer;
        bytes.eights[1] |= unpack_eight(both >> (HALF_CELLS - early) >> 8) << layer;
    }
    return bytes;
}

// Those of them that lie on the row.
INLINE void write_bytes(uint8_t *row, int64_t width, int first, sixteen_bytes bytes) {
    if (!FIXED.is_ragged ||
        (first >= 0 && first + HALF_CELLS <= width && (uintptr_t)(row + first) % HALF_CELLS == 0)) {
        *(sixteen_bytes *)(row + first) = bytes;
    } else {
        UNROLLED
        for (int x = 0; x < HALF_CELLS; x++) {
            if (first + x >= 0 && first + x < width) {
                row[first + x] = (uint8_t)(bytes.eights[x / 8] >> x % 8 * 8);
            }
        }
    }
}

// Storing single bytes is slow. So if a row starts at an odd address, each lane starts so much earlier, and
// the last one makes up for that.
INLINE void unpack_column(const warp_task *task, half_column own) {
    int64_t width = task->job.width;
    SOME_ROWS_AT_ONCE
    for (int y = task->top; y < task->bottom; y++) {
        uint8_t *row = row_of_bytes(task, own.field, y);
        int early = FIXED.is_ragged ? (int)((uintptr_t)row % HALF_CELLS) : 0;
        write_bytes(row, width, own.x - early, states_at(task, own, y, early));
        if (early > 0 && own.x + HALF_CELLS >= width && own.x + HALF_CELLS - early < width) {
            write_bytes(row, width, own.x, states_at(task, own, y, 0));
        }
    }
}

INLINE void unpack_strip(const warp_task *task) {
    for (int n = 0; n < VEC_LANES; n++) {
        half_column own = column_of_lane(task, first_lane() + n);
        if (own.field < task->job.fields && own.x < task->job.width) {
            unpack_column(task, own);
        }
    }
}

#endif  // CSRC_KERNELS_CUDA_BYTES_H_
