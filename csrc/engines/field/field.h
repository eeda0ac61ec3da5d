// The field engine: every cell is a bit, and every bit of a block is stepped.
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
// A large field with few cells is sparse: its blocks are small, and only those near a live cell are kept.
// layout.h moves the cells from one kind to the other.
//
// Between calls all margins are zero, which lets whole blocks be counted and compared.
#ifndef CSRC_ENGINES_FIELD_FIELD_H_
#define CSRC_ENGINES_FIELD_FIELD_H_

#include "base/list.h"
#include "cells/rectangle.h"
#include "engines/engine.h"

// How one side of the field is shared out. Each block has `inner` cells of it, and the last has the rest.
typedef struct {
    int64_t size;
    int64_t inner;
    int64_t blocks;
} axis;

// What a sparse field knows of a block that it keeps.
typedef struct {
    uint32_t index;
    bool is_wanted;  // for the coming burst
} tenant;

// A block has an index, which counts row by row, and if it is kept, a slot in `words`.
typedef struct {
    const engine_context *context;
    rectangle area;  // the cells that it holds: a field's all, or a stretch of a tube
    axis across;
    axis down;
    int64_t margin;
    int64_t columns;
    int64_t lines;
    int64_t longest_burst;  // that a huge field has time for; 0 before its first
    int64_t age;            // generations since its layout was last reviewed
    bool drifted;           // whether the blocks stand on their spare columns
    uint64_t *words;
    int64_t kept;       // slots in use...
    int64_t room;       // ...and in all
    int64_t most_kept;  // by a sparse field, which past that should be dense
    // NULL unless it is sparse. Otherwise each block's slot is its index.
    uint32_t *slots;  // of each block, plus one; 0 if it is not kept
    list tenants;     // of each slot in use
} field;

// Cuts an area into empty blocks. These two give false without memory.
bool field_open(field *self, const engine_context *context, rectangle area, bool is_sparse);
bool field_copy(field *self, const engine_context *context, const field *original);
void field_close(field *self);  // accepts one that failed to open
void field_empty(field *self);
size_t field_dense_bytes(rectangle area);
int64_t field_most_kept(const engine_context *context, rectangle area);

// These two are for a sparse field. Keeping a block gives its slot, or -1 without memory or past `most_kept`,
// and may move the others in memory. Dropping one, which must be empty, gives its slot to the last.
int64_t field_keep(field *self, int64_t index);
void field_drop(field *self, int64_t slot);

static inline bool field_is_sparse(const field *self) { return self->slots != NULL; }
static inline int64_t field_block_count(const field *self) { return self->across.blocks * self->down.blocks; }
static inline int64_t field_column_words(const field *self) { return self->lines * LINE_WORDS; }
static inline int64_t field_block_words(const field *self) {
    return self->columns * field_column_words(self);
}

static inline tenant *field_tenant(const field *self, int64_t slot) {
    return (tenant *)self->tenants.items + slot;
}

static inline int64_t field_index_in(const field *self, int64_t slot) {
    return field_is_sparse(self) ? field_tenant(self, slot)->index : slot;
}

// -1 if the block is not kept.
static inline int64_t field_slot_of(const field *self, int64_t index) {
    return field_is_sparse(self) ? (int64_t)self->slots[index] - 1 : index;
}

static inline block field_block(const field *self, int64_t slot) {
    int64_t first_column = slot * (self->columns + 1) + !self->drifted;
    block cells = {self->words + first_column * field_column_words(self), self->columns, self->lines};
    return cells;
}

// A block's own cells, without its margin.
rectangle field_block_area(const field *self, int64_t index);
// The columns and rows of the blocks that have a cell in an area.
rectangle field_blocks_under(const field *self, rectangle area);

#endif  // CSRC_ENGINES_FIELD_FIELD_H_
