// All that HashLife knows of what is inside a leaf. There are two kinds: 32x32 bits, and for a rule with many
// states 8x8 bytes. Those cost far more to step, so a smaller leaf lets more of the work be remembered.
#ifndef CSRC_ENGINES_HASHLIFE_LEAVES_H_
#define CSRC_ENGINES_HASHLIFE_LEAVES_H_

#include "engines/engine.h"

// `four` is nw, ne, sw, se. Where a leaf meets a patch, its corner is (x, y) of the patch.
typedef struct {
    int level;
    // The middle of the four, after at most half a leaf's side of generations. `middle` starts zeroed.
    void (*step)(const engine_context *context, const leaf *const four[4], int generations, int phase,
                 leaf *middle);
    // The leaf whose corner is (x, y) in the first of the four.
    void (*cut)(const leaf *const four[4], int x, int y, leaf *out);
    void (*add)(leaf *cells, const leaf *added);
    void (*write)(leaf *cells, const patch *source, int64_t x, int64_t y, write_mode mode);
    void (*read)(const leaf *cells, const patch *target, int64_t x, int64_t y);
    void (*draw_quad)(leaf *cells, const quadtree *tree, const quad_node *quad, int x,
                      int y);                           // a tree's leaf
    patch (*show)(const leaf *cells, leaf_view *view);  // at (0, 0)
    uint64_t (*population)(const kernel *counter, const leaf *cells);
} leaf_kind;

extern const leaf_kind bit_leaves;
extern const leaf_kind byte_leaves;

#endif  // CSRC_ENGINES_HASHLIFE_LEAVES_H_
