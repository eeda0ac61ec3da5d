// The field engine: every cell is a bit, and every bit is stepped.
//
// A field is cut into blocks that each fit the processor's cache. Around its own cells a block has
// a margin. Fill the margin with the k nearest cells of the neighbours, or of the far side of a torus, and
// the block can run k generations alone: the error creeps in from its rim one cell a generation, and just
// fails to arrive. So the inner loop knows nothing of edges or odd widths, memory is read once in k
// generations, and threads meet only that often.
//
// A block is stepped in place by game_of_life.c. It drifts a column west and back, so it has one spare
// column.
//
// Between calls all margins are zero, which lets whole blocks be counted and compared.
#ifndef CSRC_ENGINES_FIELD_FIELD_H_
#define CSRC_ENGINES_FIELD_FIELD_H_

#include "cells/rectangle.h"
#include "engines/engine.h"

// How one side of the field is shared out. Each block has `inner` cells of it, and the last has the rest.
typedef struct {
    int64_t size;
    int64_t inner;
    int64_t blocks;
} axis;

typedef struct {
    const engine_context *context;
    rectangle area;  // the cells that it holds: a field's all, or a stretch of a tube
    axis across;
    axis down;
    int64_t margin;
    int64_t columns;
    int64_t lines;
    int64_t longest_burst;  // that a huge field has time for; 0 before its first
    bool drifted;           // whether the blocks stand on their spare columns
    uint64_t *words;
} field;

// Cuts an area into empty blocks. False without memory.
bool field_open(field *self, const engine_context *context, rectangle area);
void field_close(field *self);  // accepts one that failed to open

static inline int64_t field_block_count(const field *self) { return self->across.blocks * self->down.blocks; }
static inline int64_t field_column_words(const field *self) { return self->lines * LINE_WORDS; }
static inline int64_t field_block_words(const field *self) {
    return self->columns * field_column_words(self);
}

// Of all the blocks, with their spare columns.
static inline size_t field_allocated_words(const field *self) {
    return (size_t)(field_block_count(self) * (self->columns + 1) * field_column_words(self));
}

// Blocks are numbered row by row.
static inline block field_block(const field *self, int64_t index) {
    int64_t first_column = index * (self->columns + 1) + !self->drifted;
    block cells = {self->words + first_column * field_column_words(self), self->columns, self->lines};
    return cells;
}

#endif  // CSRC_ENGINES_FIELD_FIELD_H_
