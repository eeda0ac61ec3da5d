// The loops for cells that are kept as bytes. Their rows are followed by 64 spare bytes or more, so each loop
// works on whole vectors.
#ifndef CSRC_KERNELS_STEP_BYTES_H_
#define CSRC_KERNELS_STEP_BYTES_H_

#include "kernels/gates.h"

// It may overwrite the rest of each row's last chunk. Without a source it writes zeros.
static KERNEL_TARGET void copy_bytes(const byte_map *to, const uint8_t *from, int64_t from_stride) {
    const byte_map target = *to;
    for (int64_t y = 0; y < target.height; y++) {
        for (int64_t x = 0; x < target.width; x += (int64_t)sizeof(vec)) {
            store(target.cells + y * target.stride + x,
                  from != NULL ? load(from + y * from_stride + x) : broadcast(0));
        }
    }
}

// Copies one chunk of each row, with the old bytes past the width, and gives the area that is unlike `old`.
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
            vec before = load(old + y * stride + x);
            vec flips = (load(fresh.cells + y * fresh.stride + x) ^ before) & load(wanted + x);
            store(differences + x, flips);
            store(kept + y * stride + x, before ^ flips);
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
            rectangle_is_empty(found) ? changed : rectangle_union(changed, rectangle_moved(found, x, 0));
    }
    return changed;
}

#endif  // CSRC_KERNELS_STEP_BYTES_H_
