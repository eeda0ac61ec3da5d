// What Python needs to build patterns. It is no part of the public C API.
// cffi reads this file with its # lines dropped.
//
// All but the first call walk trees, and so cost by their nodes. Cells that are in no tree are first copied
// into one.
#ifndef CSRC_EDIT_WORKBENCH_H_
#define CSRC_EDIT_WORKBENCH_H_

#include "game_of_life.h"

// Brings to life the cell at each x, y. It is quickest if they are in reading order.
life_status workbench_add_cells(life_universe *universe, const int64_t *pairs, size_t count,
                                life_report *report);

enum { KEEP_FIRST_ONLY = 1, KEEP_SECOND_ONLY = 2, KEEP_BOTH = 4 };

// Makes a universe like the first, with some of the cells of the two. `kept` is a sum of the above.
life_status workbench_combine(life_universe *first, life_universe *second, int kept, life_universe **out,
                              life_report *report);

enum { DIGEST_VIEWS = 8, DIGEST_PRIMES = 4 };

// Writes DIGEST_PRIMES numbers for each of the DIGEST_VIEWS orientations, the present one first. They do not
// depend on where the cells are.
life_status workbench_digest(life_universe *universe, uint32_t *sums, life_report *report);

// A test of the cell that is (dx, dy) from an anchor. Neither is more than FIND_MAX_REACH either way.
typedef struct {
    int32_t dx;
    int32_t dy;
    int32_t state;
} probe;

// The probes of a stencil run quickest with those of each piece together. Probes are in one piece if they
// agree in (dx + FIND_PIECE_SIDE / 2) / FIND_PIECE_SIDE, rounded down, and likewise in dy.
enum { FIND_PIECE_SIDE = 32, FIND_MAX_REACH = 33554432 };

// A stencil is a run of probes, one of which wants the anchor alive. It fits where all of them hold.
typedef struct {
    const probe *probes;
    const size_t *ends;  // where each stencil's probes end
    size_t stencils;
    size_t most_fits;  // more is LIFE_TOO_BIG
} find_request;

typedef struct {
    life_int x;  // of the anchor
    life_int y;
    size_t stencil;
} stencil_fit;

// Writes a stencil_fit to the sink for each, in no set order.
life_status workbench_find(life_universe *universe, const find_request *request, const life_sink *fits,
                           const life_monitor *monitor, life_report *report);

#endif  // CSRC_EDIT_WORKBENCH_H_
