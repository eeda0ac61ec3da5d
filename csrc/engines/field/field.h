// The field engine: every cell is a bit, and every bit of a block is stepped.
//
// A field is cut into blocks that each fit the processor's cache. Around its own cells a block has a halo.
// Fill the halo with the k nearest cells of the neighbours, or of the far side of a torus, and the block can
// run k generations by itself: the error creeps in from its rim one cell a generation, and just fails to
// arrive. Those k generations are a temporal block. So the inner loop knows nothing of edges or odd widths,
// memory is read once in k generations, and threads meet only that often.
//
// A block is stepped in place by game_of_life.c. It drifts a column west and back, so it has one spare
// column.
//
// A long field of few rows is folded (cells/block.h). Each of its blocks is one lane wide, and eight of them
// make a bundle, which is stepped as one. Any other block is a bundle by itself.
//
// A large field with few cells is sparse: its blocks are small, and only those near a live cell are kept.
// It then costs nothing for its size.
//
// Between calls all halos are zero, which lets whole blocks be counted and compared.
#ifndef CSRC_ENGINES_FIELD_FIELD_H_
#define CSRC_ENGINES_FIELD_FIELD_H_

#include "engines/period_search.h"

// How one side of the field is shared out. Each block has `inner` cells of it, and the last has the rest.
typedef struct {
    int64_t size;
    int64_t inner;
    int64_t blocks;
} axis;

// What a sparse field knows of a block that it keeps.
typedef struct {
    int64_t index;
    uint32_t next;   // the next slot in its bucket, plus one; 0 at the end
    bool is_wanted;  // for the coming temporal block
} block_slot;

// A block has an index, which counts row by row, and if it is kept, a slot in `words`.
typedef struct {
    const engine_context *context;
    rectangle area;  // the cells that it holds: all of a field, or a stretch of a tube
    axis across;
    axis down;
    bool is_folded;
    int64_t halo;     // to the west and the east, and unless it is folded, to the north and the south
    int64_t columns;  // of each block, with its halo: see cells/block.h
    int64_t lines;
    int64_t affordable;  // generations that a huge field has time for in a temporal block; 0 before its first
    int64_t age;         // generations since its layout was last reviewed
    int cores;           // see engine_threads
    bool drifted;        // whether the blocks stand on their spare columns
    uint64_t *words;
    int64_t kept;       // slots in use...
    int64_t room;       // ...and in all
    int64_t most_kept;  // by a sparse field; if it needs more, it turns dense
    // The rest is for a sparse field, which finds a block's slot in a hash table with chaining. In a dense
    // one `buckets` is NULL, and each block's slot is its index.
    uint32_t *buckets;  // the first slot in each, plus one; 0 if it is empty
    int bucket_bits;    // there are 2 to this power
    list in_use;        // a block_slot for each slot in use
} field;

typedef struct {
    field cells;
    field snapshot;  // for `repeat`
    period_search repeat;
} field_state;

static inline bool field_is_sparse(const field *self) { return self->buckets != NULL; }
static inline int64_t field_block_count(const field *self) { return self->across.blocks * self->down.blocks; }
static inline int64_t field_column_words(const field *self) { return self->lines * LINE_WORDS; }
static inline int64_t field_block_words(const field *self) {
    return self->columns * field_column_words(self);
}

static inline block_slot *field_slot(const field *self, int64_t slot) {
    return (block_slot *)self->in_use.items + slot;
}

static inline int64_t field_index_in(const field *self, int64_t slot) {
    return field_is_sparse(self) ? field_slot(self, slot)->index : slot;
}

static inline uint32_t *field_bucket(const field *self, int64_t index) {
    uint64_t mixed = (uint64_t)index * 0x9e3779b97f4a7c15;  // alone, it would crowd a column at some widths
    return self->buckets + ((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93 >> (64 - self->bucket_bits));
}

// Of a sparse field: what points to a block's slot, or else the 0 that ends its bucket.
static inline uint32_t *field_link_to(const field *self, int64_t index) {
    uint32_t *link = field_bucket(self, index);
    while (*link != 0 && field_slot(self, *link - 1)->index != index) {
        link = &field_slot(self, *link - 1)->next;
    }
    return link;
}

// -1 if the block is not kept.
static inline int64_t field_slot_of(const field *self, int64_t index) {
    return field_is_sparse(self) ? (int64_t)*field_link_to(self, index) - 1 : index;
}

static inline int64_t field_halo_above(const field *self) { return self->is_folded ? 0 : self->halo; }
static inline int64_t field_bundle_size(const field *self) { return self->is_folded ? LINE_WORDS : 1; }
static inline int64_t field_bundles(const field *self) { return self->kept / field_bundle_size(self); }

static inline block field_bundle(const field *self, int64_t n) {
    int64_t first_column = n * (self->columns + 1) + !self->drifted;
    block cells = {self->words + first_column * field_column_words(self), self->columns, self->lines};
    return cells;
}

// Of a folded block, only the first word of each line is its own.
static inline block field_block(const field *self, int64_t slot) {
    block cells = field_bundle(self, self->is_folded ? slot / LINE_WORDS : slot);
    cells.words += self->is_folded ? slot % LINE_WORDS : 0;
    return cells;
}

// ---- blocks.c ----

enum { MOST_HALO = 32, MOST_LINES = 200 };  // of any block

// Cuts an area into empty blocks. These two give false without memory.
bool field_open(field *self, const engine_context *context, rectangle area, bool is_sparse);
bool field_copy(field *self, const engine_context *context, const field *original);
void field_close(field *self);  // accepts one that failed to open
void field_empty(field *self);
size_t field_dense_bytes(const engine_context *context, rectangle area);
int64_t field_most_kept(const engine_context *context, rectangle area);

// These two are for a sparse field. Keeping a block gives its slot, or -1 without memory or past `most_kept`,
// and may move the others in memory. Dropping one, which must be empty, gives its slot to the last.
int64_t field_keep(field *self, int64_t index);
void field_drop(field *self, int64_t slot);

// A block's own cells, without its halo.
rectangle field_block_area(const field *self, int64_t index);
// The columns and rows of the blocks that have a cell in an area.
rectangle field_blocks_under(const field *self, rectangle area);

// ---- transfer.c: between blocks and bitmaps. Whatever lies off the field is left out. ----

// `area` is where the bitmap lies. Only a sparse field can run out of memory.
life_status transfer_in(field *self, const bitmap *bits, rectangle area, write_mode mode);
void transfer_out(const field *self, const bitmap *bits, rectangle area);  // into zeroed words
// For an area just off the field: writes it into the halo of each block that reaches there.
void transfer_into_halos(const field *self, const bitmap *bits, rectangle area);
void transfer_zeros(const field *self, rectangle wanted);
life_status transfer_visit(const field *self, rectangle wanted, const patch_visitor *visitor);

// ---- halo.c ----

// The most generations for which filled halos are good.
int64_t halo_most_generations(const field *self);
void halo_fill(const field *self, int64_t depth);
void halo_clear(const field *self);
// Kills the cells just outside the field. `cells` is the bundle from block `index` on, wherever it has
// drifted.
void halo_kill_outside(const field *self, int64_t index, const block *cells);
// The part of an area that lies in one of the 3x3 places round a grid, which is the middle one.
rectangle part_beyond(const life_grid *space, int place, rectangle area);

// ---- layout.c: dense or sparse, and how long a tube is ----
//
// These give LIFE_NO_MEMORY or LIFE_TOO_BIG if the cells need a new field that cannot be had, and then leave
// the old one as it is.

enum { MOST_GENERATIONS_PREPARED = 128 };

bool layout_open(field *self, const engine_context *context, rectangle area);  // sparse if it may be
void layout_expect_crowd(void *state);                                         // see engine_table
life_status layout_write(field_state *state, const patch *cells, write_mode mode);
// Lengthens a tube for the coming generations, and now and then chooses anew between dense and sparse.
life_status layout_prepare(field_state *state, int64_t generations);
// Makes a sparse field keep just the blocks that a live cell can reach in a temporal block. Halos must be
// clear.
life_status layout_keep_within_reach(field_state *state, int64_t generations);

// ---- step.c ----

life_status field_advance(void *state, run *progress);
life_status field_advance_counting(void *state, run *progress, step_count *counts);

#endif  // CSRC_ENGINES_FIELD_FIELD_H_
