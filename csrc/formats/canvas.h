// Live cells on their way from a file to a universe, as pieces of rows. Its size follows the cells, not
// the space between them, and it needs no bounds in advance.
#ifndef CSRC_FORMATS_CANVAS_H_
#define CSRC_FORMATS_CANVAS_H_

#include "base/list.h"
#include "cells/rectangle.h"

// Only a macrocell or a packed PBM holds more cells than this, and only a macrocell cells further apart.
enum { MAX_LISTED_CELLS = 100000000 };
#define MAX_LISTED_SIDE INT64_C(1000000000000000000)

enum { LETTER_STATES = 24 };  // runs spell the states from 1 as A to X, and higher ones with a prefix

// Bit n of `bits` is the cell (x + n, y). At least one is set.
typedef struct {
    int64_t x;
    int64_t y;
    uint64_t bits;
} piece;

typedef struct {
    list pieces;
    list states;         // a byte for each live cell in turn, as far as the last that is not in state 1
    int64_t population;  // counting a cell as often as it was added
} canvas;

canvas canvas_of(const life_allocator *allocator);
bool canvas_add(canvas *cells, piece added);  // false if memory ran out; `added.bits` may be 0
// Gives a state to the next `count` cells. All must then be added in reading order, and once each.
bool canvas_add_states(canvas *cells, uint8_t state, int64_t count);
void canvas_free(canvas *cells);  // leaves it empty
rectangle canvas_bounds(const canvas *cells);

// Adds the cells to a universe, moved by (dx, dy).
life_status canvas_paint(const canvas *cells, life_universe *universe, life_int dx, life_int dy,
                         life_report *report);

#endif  // CSRC_FORMATS_CANVAS_H_
