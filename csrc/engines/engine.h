// An engine holds a universe's cells and steps them. Cells cross this table as bitmaps, so that reading,
// writing, drawing and changing engine are each written once, above it.
//
// An engine explains nothing: it gives a status, stays whole, and leaves the words to universe.c.
#ifndef CSRC_ENGINES_ENGINE_H_
#define CSRC_ENGINES_ENGINE_H_

#include "base/allocator.h"
#include "base/run.h"
#include "cells/bitmap.h"
#include "cells/density.h"
#include "kernels/kernel.h"

// What a universe lends to its engine.
typedef struct {
    life_shape shape;
    circuit rule;
    const kernel *kernel;
    int threads;
    memory_budget budget;
    life_allocator allocator;  // draws on the budget
} engine_context;

typedef enum { WRITE_ADD, WRITE_REPLACE } write_mode;

typedef struct {
    life_engine kind;
    void *(*create)(const engine_context *context);  // NULL without memory, as `copy` is
    void *(*copy)(void *state, const engine_context *context);
    void (*destroy)(void *state);
    void (*clear)(void *state);
    void (*rule_changed)(void *state);
    life_status (*write)(void *state, const patch *cells, write_mode mode);
    void (*read)(void *state, const patch *cells);  // into zeroed words
    life_status (*visit)(void *state, const patch_visitor *visitor);
    void (*survey)(void *state, density_map *map);
    life_status (*population)(void *state, life_int *out);
    life_status (*bounds)(void *state, life_box *out);
    life_status (*advance)(void *state, run *progress);
} engine_table;

extern const engine_table field_engine;
extern const engine_table tiles_engine;
extern const engine_table hashlife_engine;

// The tiles engine takes coordinates from -2^60 to 2^60 - 1, and has 2^62 generations before they overflow.
enum { TILES_COORDINATE_BITS = 60 };

#endif  // CSRC_ENGINES_ENGINE_H_
