// The two kinds of leaf that store.h describes.
#include "engines/hashlife/store.h"

// ---- 32x32 bits ----

static void step_bits(const engine_context *context, const leaf *const four[4], int generations, int phase,
                      leaf *middle) {
    context->kernel->step_leaves(engine_turns(context, phase), four, generations, middle);
}

static void cut_bits(const leaf *const four[4], int x, int y, leaf *out) {
    for (int row = 0; row < LEAF_SIDE; row++) {
        out->rows[leaf_row(row)] = (uint32_t)(row_of_leaves(four, y + row) >> x);
    }
}

static void add_bits(leaf *cells, const leaf *added) {
    for (int row = 0; row < LEAF_SIDE; row++) {
        cells->rows[row] |= added->rows[row];
    }
}

static void write_bits(leaf *cells, const patch *source, int64_t x, int64_t y, write_mode mode) {
    for (int row = 0; row < LEAF_SIDE; row++) {
        uint64_t replaced = mode == WRITE_REPLACE ? bitmap_cover(&source->bits, x, y + row) : 0;
        uint32_t *word = &cells->rows[leaf_row(row)];
        *word = (uint32_t)((*word & ~replaced) | bitmap_word(&source->bits, x, y + row));
    }
}

static void read_bits(const leaf *cells, const patch *target, int64_t x, int64_t y) {
    for (int row = 0; row < LEAF_SIDE; row++) {
        bitmap_add_word(&target->bits, x, y + row, cells->rows[leaf_row(row)]);
    }
}

static void draw_quad_in_bits(leaf *cells, const quadtree *tree, const quad_node *quad, int x, int y) {
    (void)tree;
    for (int row = 0; row < QUAD_SIDE; row++) {
        cells->rows[leaf_row(y + row)] |= (uint32_t)(quad->cells >> QUAD_SIDE * row & 0xff) << x;
    }
}

static patch show_bits(const leaf *cells, leaf_view *view) {
    for (int row = 0; row < LEAF_SIDE; row++) {
        view->words[row] = cells->rows[leaf_row(row)];
    }
    patch shown = {.bits = {LEAF_SIDE, LEAF_SIDE, 1, view->words}};
    return shown;
}

static uint64_t count_bits(const kernel *counter, const leaf *cells) {
    return counter->count_bits(cells, LEAF_SIDE / 2);
}

const leaf_kind bit_leaves = {LEAF_LEVEL, step_bits,         cut_bits,  add_bits,  write_bits,
                              read_bits,  draw_quad_in_bits, show_bits, count_bits};

// ---- 8x8 bytes ----

enum { SIDE = QUAD_SIDE, JOINED_SIDE = 2 * SIDE };

static byte_map map_of(uint8_t *states) {
    byte_map made = {states, SIDE, SIDE, SIDE};
    return made;
}

typedef struct {
    uint8_t cells[JOINED_SIDE][JOINED_SIDE];
} joined;

static joined join(const leaf *const four[4]) {
    joined all;
    for (int n = 0; n < 4 * SIDE; n++) {
        int place = n / SIDE;
        memcpy(&all.cells[place / 2 * SIDE + n % SIDE][place % 2 * SIDE],
               four[place]->states + n % SIDE * SIDE, SIDE);
    }
    return all;
}

static void cut_joined(const joined *all, int x, int y, leaf *out) {
    for (int row = 0; row < SIDE; row++) {
        memcpy(out->states + row * SIDE, &all->cells[y + row][x], SIDE);
    }
}

static int decay(const rule_definition *rule, const uint8_t *first) {
    unsigned neighbourhood = 0;
    for (int place = 0; place < PLACES; place++) {
        neighbourhood = 2 * neighbourhood + (first[place / 3 * JOINED_SIDE + place % 3] == 1);
    }
    int state = first[JOINED_SIDE + 1];
    int lives = rule->table.next[neighbourhood];
    return state == lives ? state : (state + 1) % rule->states;
}

// `first` is the north-west neighbour.
static int next_state(const rule_definition *rule, const uint8_t *first) {
    return rule->form == FORM_TREE ? state_tree_next_at(&rule->data->tree, first, JOINED_SIDE)
                                   : decay(rule, first);
}

// One generation for all but `rim` cells on each side. Only a cell beside one that has just changed can
// change next, so `changed` has a bit for each of those, before and after.
static void step_near_changes(const rule_definition *rule, joined *all, int rim,
                              unsigned changed[JOINED_SIDE]) {
    const joined before = *all;
    unsigned inside = (unsigned)(low_bits(JOINED_SIDE - rim) & ~low_bits(rim));
    unsigned above = changed[rim - 1];
    for (int y = rim; y < JOINED_SIDE - rim; y++) {
        unsigned columns = above | changed[y] | changed[y + 1];
        unsigned changes = 0;
        for (unsigned rest = (columns | columns << 1 | columns >> 1) & inside; rest != 0; rest &= rest - 1) {
            int x = __builtin_ctz(rest);
            all->cells[y][x] =
                (uint8_t)next_state(rule, (const uint8_t *)before.cells + (y - 1) * JOINED_SIDE + x - 1);
            changes |= (unsigned)(all->cells[y][x] != before.cells[y][x]) << x;
        }
        above = changed[y];
        changed[y] = changes;
    }
}

// It starts as if every live cell had just been born, and so does each generation where two rules alternate.
static void step_bytes(const engine_context *context, const leaf *const four[4], int generations, int phase,
                       leaf *middle) {
    joined all = join(four);
    unsigned changed[JOINED_SIDE] = {0};
    for (int done = 0; done < generations; done++) {
        for (int y = 0; (done == 0 || context->rule->odd != NULL) && y < JOINED_SIDE; y++) {
            changed[y] = (unsigned)pack_few(all.cells[y], JOINED_SIDE);
        }
        const life_rule *rule = rule_in_phase(context->rule, (phase + done) % 2);
        step_near_changes(&rule->definition, &all, SIDE / 2 + 1 - generations + done, changed);
    }
    cut_joined(&all, SIDE / 2, SIDE / 2, middle);
}

static void cut_bytes(const leaf *const four[4], int x, int y, leaf *out) {
    joined all = join(four);
    cut_joined(&all, x, y, out);
}

static void add_bytes(leaf *cells, const leaf *added) {
    for (int n = 0; n < SIDE * SIDE; n++) {
        cells->states[n] = added->states[n] != 0 ? added->states[n] : cells->states[n];
    }
}

static void write_bytes(leaf *cells, const patch *source, int64_t x, int64_t y, write_mode mode) {
    byte_map_write(map_of(cells->states), source, x, y, mode);
}

static void read_bytes(const leaf *cells, const patch *target, int64_t x, int64_t y) {
    leaf copy = *cells;
    byte_map_read(map_of(copy.states), target, x, y);
}

// A quadtree's leaf is of this size, so it fills the whole.
static void draw_quad_in_bytes(leaf *cells, const quadtree *tree, const quad_node *quad, int x, int y) {
    (void)x;
    (void)y;
    if (quad_states(tree, quad) != NULL) {
        memcpy(cells->states, quad_states(tree, quad), sizeof cells->states);
    } else {
        unpack_few(quad->cells, SIDE * SIDE, cells->states);
    }
}

static patch show_bytes(const leaf *cells, leaf_view *view) {
    memcpy(view->square.states, cells->states, sizeof cells->states);
    for (int row = 0; row < SIDE; row++) {
        view->words[row] = pack_few(cells->states + row * SIDE, SIDE);
    }
    patch made = {.bits = {SIDE, SIDE, 1, view->words}, .states = view->square.states};
    return made;
}

static uint64_t count_bytes(const kernel *counter, const leaf *cells) {
    uint64_t alive = pack_few(cells->states, SIDE * SIDE);
    return counter->count_bits(&alive, 1);
}

const leaf_kind byte_leaves = {QUAD_LEAF_LEVEL, step_bytes,         cut_bytes,  add_bytes,  write_bytes,
                               read_bytes,      draw_quad_in_bytes, show_bytes, count_bytes};
