// The engine for rules with many states or a long range, where a cell is a byte. On the plane it is called
// `tiles`, and on any other grid `field`, but it works alike on all.
//
// The grid is cut into tiles, of which only those that have held cells exist. To step a tile, its cells
// are copied into a buffer, with a halo from whatever lies around it: other tiles, the far side of a
// torus, or nothing. A kernel steps the buffer and knows no edges. Only the part of a tile that is
// within reach of a change is stepped.
//
// Under a long range, one generation can take minutes. So a step can stop between tiles, and between the
// parts of a slow one. The present cells do not change until it ends, and the next call goes on with it.
#ifndef CSRC_ENGINES_BYTES_BYTES_H_
#define CSRC_ENGINES_BYTES_BYTES_H_

#include "base/key_map.h"
#include "engines/period_search.h"

typedef struct {
    rectangle area;   // without what lies off the grid
    uint8_t *memory;  // for two generations
    bool is_swapped;  // whether the present one is the second
    // The part that the next step may change. Only it is stepped: outside it, the two generations agree.
    rectangle awake;
    rectangle change;    // within a step: where it changed
    rectangle woken;     // within a step: what is awake afterwards
    int64_t population;  // -1 if it is not known
    int64_t odd;         // of those cells, under a rule with marks; it is known when that is
} byte_tile;

typedef struct {
    const engine_context *context;
    int64_t side;
    int64_t stride;      // from one row of a tile to the next
    keyed_list tiles;    // by column and row
    size_t swept_count;  // of tiles, after the empty ones were last dropped
    list spare;  // the memory of whole tiles that were dropped, since fresh pages cost more than a step
    // What is not awake is known to stay as it is, but only in a step of so many generations, from this
    // phase.
    int settled_for;  // 0 after an edit
    int settled_phase;
} byte_tile_map;

// The memory in which a tile is stepped, with its halo. One serves for every tile.
typedef struct {
    const byte_tile_map *cells;
    uint8_t *memory;  // NULL until the first step
    size_t size;
    byte_map before;
    byte_map after;
    void *scratch;
} step_buffer;

// How far a step has got.
typedef struct {
    size_t tile;  // the next to be stepped
    int64_t x;    // where its next part starts, within what is stepped of it
    int64_t y;
    bool found_work;  // whether any tile was awake
} step_position;

typedef struct {
    byte_tile_map cells;
    step_buffer buffer;
    step_position position;  // it holds for as long as the cells are settled for that step
    byte_tile_map snapshot;  // for `repeat`
    period_search repeat;
    step_count *changes;  // NULL unless it is counting: then for each generation of the step, as step_decay's
} byte_engine;

// The loop that steps a tile. Rules on triangles are ranges, but most of them can run as layers of bits.
typedef enum { IN_LAYERS, BY_TREE, BY_SUMS } tile_method;

static inline tile_method method_for(const life_rule *rule) {
    rule_form form = rule->definition.form;
    bool suits_layers = form == FORM_RANGE && rule->background == BACKGROUND_STAYS_DEAD;
    for (int phase = 0; suits_layers && phase < 2; phase++) {
        suits_layers = rule_in_phase(rule, phase)->definition.data->range.triangles.places != 0;
    }
    return form == FORM_TREE ? BY_TREE : form == FORM_TABLE || suits_layers ? IN_LAYERS : BY_SUMS;
}

// ---- tile_map.c ----

byte_tile_map byte_tiles_of(const engine_context *context);
void byte_tiles_clear(byte_tile_map *self);  // it keeps some memory for the next tiles
void byte_tiles_free(byte_tile_map *self);   // it is then clear, and holds no memory
bool byte_tiles_copy(byte_tile_map *empty, const byte_tile_map *source);  // false without memory
bool byte_tiles_equals(const byte_tile_map *a, const byte_tile_map *b);

static inline size_t tile_count(const byte_tile_map *self) { return self->tiles.items.count; }

static inline byte_tile *tile_at(const byte_tile_map *self, size_t index) {
    return (byte_tile *)self->tiles.items.items + index;
}

// Its present cells, or the room for its next.
byte_map tile_cells(const byte_tile_map *self, const byte_tile *one, bool next);
int64_t tile_population(const byte_tile_map *self, byte_tile *one);

// The tile that has the cell (x, y). The first gives NULL if there is none. The second makes it, which may
// move the others in memory, and gives NULL without memory.
byte_tile *byte_tiles_find(const byte_tile_map *self, int64_t x, int64_t y);
byte_tile *byte_tiles_get(byte_tile_map *self, int64_t x, int64_t y);
// Now and then, drops the tiles that are empty and asleep.
void byte_tiles_sweep(byte_tile_map *self);

// Where an area overlaps one tile, perhaps round an edge. Those cells start at (x, y) on the grid.
typedef struct {
    rectangle part;  // of the area
    int64_t x;
    int64_t y;
    bool is_off_grid;  // past a dead edge
} tile_overlap;

// Shows the overlaps of an area, which may reach over the grid's edges, from left to right and then
// downwards.
void for_each_overlap(const byte_tile_map *self, rectangle area,
                      void (*meet)(void *context, const tile_overlap *one), void *context);

// ---- step.c ----

void step_buffer_close(step_buffer *self);
life_status bytes_advance(void *state, run *progress);
life_status bytes_advance_counting(void *state, run *progress, step_count *counts);

#endif  // CSRC_ENGINES_BYTES_BYTES_H_
