// The field engine: every cell is a bit, and every bit is stepped.
//
// A field is cut into a grid of blocks that each fit the processor's cache. Around its own cells a block has
// a margin. Fill the margin with the k nearest cells of the neighbours, or of the far side of a torus, and
// the block can run k generations alone: the error creeps in from its rim one cell a generation, and just
// fails to arrive. So the inner loop knows nothing of edges or odd widths, memory is read once in k
// generations, and threads meet only that often.
//
// A block is stepped in place. Each column's result overwrites the neighbour that has just been read for the
// last time, so the block drifts one column west, then back, and needs one spare column.
//
// Between calls all margins are zero, which lets whole blocks be counted and compared.
#ifndef CSRC_ENGINES_FIELD_FIELD_H_
#define CSRC_ENGINES_FIELD_FIELD_H_

#include "engines/engine.h"

// How one side of the field is shared out. Each block has `inner` cells of it, and the last has the rest.
typedef struct {
    int64_t size;
    int64_t inner;
    int64_t blocks;
} axis;

enum { LEAST_WORTH_SKIPPING = 4096 };  // a shorter run looks for no repeat, and is spared a snapshot's memory

// Brent's search for a repeat: a snapshot, taken anew each time that it has reached twice the age.
typedef struct {
    uint64_t *snapshot;
    int64_t age;
    int64_t lifetime;  // 0 while there is no snapshot to compare with
    int64_t period;    // a multiple of the true one; 0 until it is known
} repeat_search;

typedef struct {
    const engine_context *context;
    axis across;
    axis down;
    int64_t margin;
    int64_t columns;
    int64_t lines;
    int64_t longest_burst;  // that a huge field has time for; 0 before its first
    bool drifted;           // whether the blocks stand on their spare columns
    uint64_t *words;
    repeat_search repeat;
} field;

static inline int64_t field_block_count(const field *grid) { return grid->across.blocks * grid->down.blocks; }
static inline int64_t field_column_words(const field *grid) { return grid->lines * LINE_WORDS; }
static inline int64_t field_block_words(const field *grid) {
    return grid->columns * field_column_words(grid);
}

// Blocks are numbered row by row.
static inline block field_block(const field *grid, int64_t index) {
    int64_t first_column = index * (grid->columns + 1) + !grid->drifted;
    block cells = {grid->words + first_column * field_column_words(grid), grid->columns, grid->lines};
    return cells;
}

// The word of a block's first column that holds a row.
static inline uint64_t *block_row(const block *cells, int64_t y) {
    uint32_t lane = (uint32_t)y / (uint32_t)cells->lines;
    return cells->words + (y - lane * cells->lines) * LINE_WORDS + lane;
}

// margins.c
void margins_fill(const field *grid, int64_t depth);
void margins_clear(const field *grid);
// Kills the cells just outside the field. `cells` is the block `index`, wherever it has drifted.
void margins_kill_outside(const field *grid, int64_t index, const block *cells);

// repeat.c
void repeat_forget(field *grid);
// Compares the cells with the snapshot, or renews it. Without memory for one it does nothing.
void repeat_look(field *grid);

// game_of_life.c
life_status field_advance(void *state, run *progress);

#endif  // CSRC_ENGINES_FIELD_FIELD_H_
