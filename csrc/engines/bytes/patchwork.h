// The engine for rules with many states or a long range, where a cell is a byte. On the plane it is called
// `tiles`, and on any other grid `field`, but it works alike on all.
//
// The grid is cut into squares, of which only those that have held cells exist. To step a square, its cells
// are gathered into a window, with a margin from whatever lies around it: other squares, the far side of a
// torus, or nothing. A kernel steps the window and knows no edges. Only the part of a square that is
// within reach of a change is stepped.
#ifndef CSRC_ENGINES_BYTES_PATCHWORK_H_
#define CSRC_ENGINES_BYTES_PATCHWORK_H_

#include "base/key_map.h"
#include "engines/engine.h"

typedef struct {
    rectangle area;   // less what lies off the grid
    uint8_t *memory;  // for two generations
    bool is_swapped;  // whether the present one is the second
    // The part that the next step may change. Only it is stepped: outside it, the two generations agree.
    rectangle awake;
    rectangle change;    // within a step: where it changed
    rectangle woken;     // within a step: what is awake afterwards
    int64_t population;  // -1 if it is not known
} square;

typedef struct {
    const engine_context *context;
    int64_t side;
    int64_t stride;  // from one row of a square to the next
    list squares;
    key_map numbers;     // from a square's column and row to its place in the list, plus one
    size_t swept_count;  // of squares, after the empty ones were last dropped
    int settled_for;     // the generations of a step for which sleepers are known not to change; 0 if none is
    int settled_phase;
} patchwork;

patchwork patchwork_of(const engine_context *context);
void patchwork_clear(patchwork *self);                           // it then holds no memory
bool patchwork_copy(patchwork *empty, const patchwork *source);  // false without memory
bool patchwork_equals(const patchwork *a, const patchwork *b);

static inline square *square_at(const patchwork *self, size_t index) {
    return (square *)self->squares.items + index;
}

// Its present cells, or the room for its next.
byte_map square_cells(const patchwork *self, const square *one, bool next);
int64_t square_population(const patchwork *self, square *one);

// The square that has the cell (x, y). The first gives NULL if there is none. The second makes it, which may
// move the others in memory, and gives NULL without memory.
square *patchwork_find(const patchwork *self, int64_t x, int64_t y);
square *patchwork_get(patchwork *self, int64_t x, int64_t y);
// Now and then, drops the squares that are empty and asleep.
void patchwork_sweep(patchwork *self);

// A part of an area that stands for cells of just one square. Those start at (x, y) on the grid.
typedef struct {
    rectangle part;
    int64_t x;
    int64_t y;
    bool is_off_grid;  // past a dead edge
} scrap;

// Shows the scraps of an area, which may reach over the grid's edges, from left to right and then downwards.
void for_each_scrap(const patchwork *self, rectangle area, void (*meet)(void *context, const scrap *one),
                    void *context);

#endif  // CSRC_ENGINES_BYTES_PATCHWORK_H_
