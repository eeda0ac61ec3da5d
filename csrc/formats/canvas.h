// Live cells on their way between a file and a universe, as pieces of rows. Its size follows the cells, not
// the space between them, and it needs no bounds in advance.
#ifndef CSRC_FORMATS_CANVAS_H_
#define CSRC_FORMATS_CANVAS_H_

#include "base/list.h"
#include "cells/rectangle.h"

// Only a macrocell holds more cells than this, or cells that are further apart.
enum { MAX_LISTED_CELLS = 100000000, MAX_GATHERED_PIECES = 1 << 24 };
#define MAX_LISTED_SIDE INT64_C(1000000000000000000)

#define NO_MEMORY_TEXT "out of memory: allow more with --memory"

// Bit n of `bits` is the cell (x + n, y). At least one is set.
typedef struct {
    int64_t x;
    int64_t y;
    uint64_t bits;
} piece;

typedef struct {
    list pieces;
    int64_t population;  // counting a cell as often as it was added
} canvas;

typedef enum { BY_ROWS, BY_COLUMNS } canvas_order;

canvas canvas_of(const life_allocator *allocator);
bool canvas_add(canvas *cells, piece added);  // false if memory ran out; `added.bits` may be 0
rectangle canvas_bounds(const canvas *cells);

// Adds the cells to a universe, moved by (dx, dy).
life_status canvas_paint(const canvas *cells, life_universe *universe, life_int dx, life_int dy,
                         life_report *report);
// Fills an empty canvas from a universe, counting from a corner left of and above every cell. The pieces
// are sorted, none overlap, and each starts at a multiple of 64. It reports nothing.
life_status canvas_gather(canvas *cells, life_universe *universe, life_int left, life_int top,
                          canvas_order order);

#endif  // CSRC_FORMATS_CANVAS_H_
