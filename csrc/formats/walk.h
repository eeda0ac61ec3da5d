// Hands a universe's cells to a writer in order, without ever holding them all.
//
// Engines show their cells in no set order. So a first pass notes only which chunks of 64x64 cells hold any,
// and sorts those. A walk then reads one row of chunks at a time.
#ifndef CSRC_FORMATS_WALK_H_
#define CSRC_FORMATS_WALK_H_

#include "formats/canvas.h"

// Columns are 64 cells wide.
typedef enum { BY_ROWS, BY_COLUMNS } walk_order;

typedef struct {
    life_universe *universe;
    life_int left;  // pieces count from this corner, which no cell is left of or above
    life_int top;
    walk_order order;
    list chunks;
    list rows;        // of uint64_t: room for the most chunks that are read at once
    bool has_states;  // whether walks give them; set it before planning
    list states;      // as much room again, a byte a cell
} route;

route route_of(life_universe *universe, life_int left, life_int top, walk_order order,
               const life_allocator *allocator);
bool route_plan(route *plan);  // false without memory
void route_free(route *plan);

// Start from `{.plan = plan}`. One walk at a time may follow a route.
typedef struct {
    const route *plan;
    size_t first;  // of the chunks that have been read
    size_t count;
    size_t chunk;           // among those, where the next piece is sought
    uint64_t rows_left;     // in those, a bit for each
    const uint8_t *states;  // of the last piece's 64 cells, if the route has states
} piece_walk;

// No piece is empty, none overlap, and each starts at a multiple of 64.
bool next_piece(piece_walk *walk, piece *out);

#endif  // CSRC_FORMATS_WALK_H_
