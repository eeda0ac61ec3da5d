// A kernel is the bit-sliced rule, built once for each instruction set from the body in body.h.
//
// All kernels share one memory layout, in lines of 512 bits: one AVX-512 vector, two of AVX2, four of NEON or
// eight plain words. Each engine arranges its cells so that the rows above and below a row are in other
// lines at the same lane, and the rule is then a few logic gates on whole vectors.
#ifndef CSRC_KERNELS_KERNEL_H_
#define CSRC_KERNELS_KERNEL_H_

#include "game_of_life.h"

enum { LINE_WORDS = 8, CIRCUIT_TERMS = 18, SQUARE_SIDE = 32 };

// A rule as the gates need it. B3/S23 has gates of its own; circuit.c explains the terms of any other rule.
typedef struct {
    bool is_life;
    uint64_t terms[CIRCUIT_TERMS];
} circuit;

circuit circuit_of(life_rule rule);

// A block of a field: `columns` columns, each 64 cells wide and `lines` lines long. Lane n of a column's
// lines holds the n-th eighth of its rows. A generation leaves the block's outermost cells wrong.
typedef struct {
    uint64_t *words;
    int64_t columns;
    int64_t lines;
} block;

// Fields of one shape, as a line for each cell, row by row. Unless the edges wrap, `before` lies between two
// empty rows.
typedef struct {
    uint64_t *before;
    uint64_t *after;
    int64_t width;
    int64_t height;
    bool wraps;
} stack;

// HashLife's leaf: 32x32 cells, a word a row, with the cell x at bit x.
typedef struct {
    _Alignas(64) uint32_t rows[SQUARE_SIDE];
} square;

static inline int64_t leaf_row(int64_t y) { return (y & 7) * 4 + (y >> 3); }

static inline bool square_is_empty(const square *cells) {
    uint32_t any = 0;
    for (int n = 0; n < SQUARE_SIDE; n++) {
        any |= cells->rows[n];
    }
    return any == 0;
}

enum { TILE_SIDE = 24, TILE_MARGIN = 4, TILE_ITSELF = 4, TILES_AROUND = 9, LARGEST_TILE_GROUP = 16 };

// The cell x of a row is bit x + TILE_MARGIN. The other bits are zero, and room for the neighbours' cells.
typedef struct {
    _Alignas(32) uint32_t rows[TILE_SIDE];
} tile;

// The bits of a row that the tiles to the west (0), in line (1) and to the east (2) can see in a step.
static inline uint32_t tile_bits_seen_from(int column) {
    return column == 0 ? 0x000000f0 : column == 1 ? 0x0ffffff0 : 0x0f000000;
}

// A set of directions has bit 3 * row + column for each place of the 3x3 tiles around one.
typedef struct {
    uint32_t around[TILES_AROUND];  // 0 is a tile that is always empty
    uint32_t asleep;                // the directions whose tile is not awake, or is absent
} tile_links;

// The last three arrays are used up to the next multiple of LARGEST_TILE_GROUP.
typedef struct {
    const tile *cells;
    const tile_links *links;
    size_t count;
    int generations;  // from 1 to TILE_MARGIN
    const uint32_t *awake;
    tile *next;         // for each awake tile, its new cells...
    uint32_t *changes;  // ...and the directions that can see a change in them
} tile_batch;

typedef struct {
    const char *name;
    bool (*runs_here)(void);
    // One generation in place, but moved by one column: `drift` is -1 or 1.
    void (*step_block)(const circuit *rule, const block *cells, int drift);
    void (*step_stack)(const circuit *rule, const stack *fields);  // one generation
    void (*step_tiles)(const circuit *rule, const tile_batch *batch);
    // The middle of four leaves (nw, ne, sw, se) after 0 to 16 generations.
    void (*step_leaves)(const circuit *rule, const square *const leaves[4], int generations, square *middle);
    // Copies the bits of `mask` between two columns, which may be one. Without a source it clears them.
    void (*copy_bits)(uint64_t *to, int to_bit, const uint64_t *from, int from_bit, uint64_t mask,
                      int64_t words);
    uint64_t (*count_bits)(const void *words, size_t count);
    void (*pack)(const uint8_t *cells, int64_t count, uint64_t *words);
    void (*unpack)(const uint64_t *words, int64_t count, uint8_t *cells);
} kernel;

// The kernels built for this architecture, fastest first; NULL past the last.
const kernel *kernel_at(size_t index);
// See life_kernel.
const kernel *kernel_choose(life_report *report);

#endif  // CSRC_KERNELS_KERNEL_H_
