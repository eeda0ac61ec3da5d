// Decay under a Generations rule, on cells that are bit-sliced into layers. A layer has one binary digit of
// every cell's state, so decay is a counter whose digits are the layers.
#ifndef CSRC_KERNELS_DECAY_H_
#define CSRC_KERNELS_DECAY_H_

#include "base/vector.h"

enum { MOST_LAYERS = 8 };

// A vector of cells.
typedef struct {
    void *first;     // its lowest digits
    int64_t stride;  // in bytes, to the same cells in the next layer
    int layers;
} layered_vec;

INLINE void *in_layer(layered_vec cells, int layer) { return (char *)cells.first + layer * cells.stride; }

INLINE vec dying_cells(layered_vec cells) {
    vec dying = broadcast(0);
    for (int layer = 1; layer < cells.layers; layer++) {
        dying |= load(in_layer(cells, layer));
    }
    return dying;
}

INLINE vec live_cells(layered_vec cells) { return load(cells.first) & ~dying_cells(cells); }

// A cell counts up if it is born, fails to survive, or is dying already. After the last state comes 0.
INLINE void count_up(layered_vec cells, vec lives, int last_state) {
    vec carry = dying_cells(cells) | (load(cells.first) ^ lives);
    vec stays_below = ~carry;
    for (int layer = 0; layer < cells.layers; layer++) {
        stays_below |= load(in_layer(cells, layer)) ^ broadcast(last_state >> layer & 1 ? UINT64_MAX : 0);
    }
    for (int layer = 0; layer < cells.layers; layer++) {
        vec digit = load(in_layer(cells, layer));
        store(in_layer(cells, layer), (digit ^ carry) & stays_below);
        carry &= digit;
    }
}

#endif  // CSRC_KERNELS_DECAY_H_
