// A kernel is the loops that engines call, built once for each instruction set from the body in body.h.
//
// Each engine lays its cells out so that the rows above and below a row are in other vectors, at the same
// lane. The rule is then a few logic gates on whole vectors: those of game_of_life.c, or a diagram's.
#ifndef CSRC_KERNELS_KERNEL_H_
#define CSRC_KERNELS_KERNEL_H_

#include "cells/bitsliced.h"
#include "cells/block.h"
#include "cells/byte_map.h"
#include "cells/interleaved.h"
#include "cells/leaf.h"
#include "cells/row_groups.h"
#include "cells/stencil.h"
#include "cells/tile.h"
#include "kernels/cpu/level.h"
#include "life_arrays.h"
#include "rules/circuit.h"
#include "rules/range.h"
#include "rules/state_tree.h"

// A two-state rule, with any states of decay.
typedef struct {
    circuit_turns turns;                // on squares or hexagons
    const triangle_rule *triangles[2];  // NULL, or in their place the rules that take turns on triangles
    bool starts_odd;                    // whether x + y is odd for the buffer's first cell
    int states;
} decay_rule;

// The rules of interleaved fields: Life or a diagram for them all, or else a B/S rule's terms in each lane.
typedef struct {
    const circuit *shared;
    uint64_t terms[CIRCUIT_TERMS][LINE_WORDS];
} lane_rules;

// What chance.h needs for a generation of them. There is a key for each purpose, in each lane.
typedef struct {
    uint64_t synchrony;
    uint64_t noise;
    uint64_t keys[2][LINE_WORDS];
} lane_draws;

enum {
    TRANSPOSED_ROWS = 16,
    TRANSPOSED_COLUMNS = 64,
    TRANSPOSED_BYTES = TRANSPOSED_ROWS * TRANSPOSED_COLUMNS
};

typedef struct {
    const char *name;
    cpu_level needs;
    // One generation in place, but moved by one column: `drift` is -1 or 1.
    // In a block of only one line, it also reads the word before the block and the word after.
    void (*step_block)(const circuit *rule, const block *cells, int drift);
    step_count (*step_block_with)(const circuit *rule, const block_step *job);
    // Whole fields, one after another, whose results may replace their cells.
    void (*apply_stencil)(const stencil *space, const stencil_rule *rule, const uint8_t *cells,
                          int64_t fields, uint8_t *results);
    int look_ups_at_once;  // by a stencil
    // For an array's own numbers. The first two are as in life_arrays.h.
    bool (*narrow)(const life_numbers *from, uint8_t *cells);
    void (*widen_bytes)(const uint8_t *cells, const life_numbers *to);
    void (*transpose_tile)(uint8_t tiles[2][TRANSPOSED_BYTES]);  // the first, with the second for scratch
    void (*step_bitsliced)(const circuit *rule, const bitsliced_batch *fields);  // one generation
    void (*count_changes)(const bitsliced_batch *fields, bitsliced_counts *born, bitsliced_counts *died);
    // A line with a bit set for each field in which `one` and `other` differ.
    void (*compare_bitsliced)(const bitsliced_batch *one, const bitsliced_batch *other,
                              uint64_t unlike[LINE_WORDS]);
    // Transposes each eight whole lines into `after`, as 8x8 bytes, so that a word has eight cells of a
    // field.
    void (*transpose_bitsliced)(const bitsliced_batch *fields);
    void (*pick_field)(const uint8_t *bytes, int64_t count, int bit, uint8_t *cells);  // that bit of each
    void (*step_tiles)(circuit_turns turns, const tile_batch *batch);
    void (*store_tiles)(const tile *next, const uint32_t *numbers, size_t count, tile *cells);
    // Takes up to so many steps. Gives how many are left after an alarm or an overflow.
    int (*step_row_groups)(circuit_turns turns, row_group_batch *batch, int steps);
    // The population of the row groups that have a bit in `groups`. It clears the bits of the empty ones.
    uint64_t (*count_row_groups)(const row_group_map *map, size_t first_row, uint64_t *groups);
    // The middle of four leaves (nw, ne, sw, se) after 0 to 16 generations. Empty space must stay empty.
    void (*step_leaves)(circuit_turns turns, const leaf *const leaves[4], int generations, leaf *middle);
    void (*step_range)(const range_rule *rule, const range_job *job);  // one generation
    // Copies the bits of `mask` between two columns, which may be the same. Without a source it clears them.
    void (*copy_bits)(uint64_t *to, int to_bit, const uint64_t *from, int from_bit, uint64_t mask,
                      int64_t words);
    uint64_t (*count_bits)(const void *words, size_t count);
    void (*pack)(const uint8_t *cells, int64_t count, uint64_t *words);
    void (*unpack)(const uint64_t *words, int64_t count, uint8_t *cells);

    // For cells that are kept as bytes: see step_bytes.h.
    void (*copy_bytes)(const byte_map *to, const uint8_t *from, int64_t from_stride);
    // Copies `fresh` to `kept`, and gives the bounding box of where it differs from `old`. `old` and `kept`
    // share a stride. The rest of each row's last chunk is copied from `old`.
    rectangle (*keep_bytes)(const byte_map *fresh, const uint8_t *old, uint8_t *kept, int64_t stride);
    // Steps a tile in place, using up a cell of its halo in each generation, or two on triangles. Cells not
    // `on_grid` count as dead. Unless `changes` is NULL, each generation's gain in the tile's cells and its
    // births are added there.
    void (*step_decay)(const decay_rule *rule, const byte_map *buffer, rectangle on_grid, int generations,
                       step_count *changes);
    void (*step_tree)(const state_tree *tree, const byte_map *before,
                      const byte_map *after);  // one generation

    // For interleaved fields. The first two write `after`, from a multiple of INTERLEAVED_OVERRUN up to
    // `end`. The rule leaves stray bits past the end of each row, and chance clears them.
    void (*step_interleaved)(const lane_rules *rules, const interleaved_fields *fields, int64_t first,
                             int64_t end);
    void (*apply_chance)(const lane_draws *draws, const interleaved_fields *fields, int64_t first,
                         int64_t end);
    void (*count_interleaved)(const interleaved_fields *fields, lane_changes *changes);
} kernel;

// The kernels built for this architecture, fastest first; NULL past the last.
const kernel *kernel_at(size_t index);
const kernel *kernel_choose(life_report *report);  // see life_kernel

#endif  // CSRC_KERNELS_KERNEL_H_
