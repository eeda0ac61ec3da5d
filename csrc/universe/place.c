// Cells that pass from one universe to another, or are compared with another's.
//
// Most go patch by patch. HashLife can hold more than could ever be visited, so its cells go as a tree.
#include <string.h>

#include "base/integer.h"
#include "base/report.h"
#include "engines/hashlife/hashlife.h"
#include "universe/state.h"

enum { MOST_WRAPPED_CELL_BITS = LIFE_MAX_FIELD_CELL_BITS };

// ---- Turning and flipping ----

static uint64_t reverse_bits(uint64_t word) {
    uint64_t bits = __builtin_bswap64(word);
    bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    return (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
}

// Turns a bitmap of at most 64x64 within its own rectangle, into zeroed words.
static bitmap orient_bitmap(const bitmap *bits, const life_transform *transform, uint64_t words[PATCH_SIDE]) {
    bitmap out = {transform->transpose ? bits->height : bits->width,
                  transform->transpose ? bits->width : bits->height, 1, words};
    for (int64_t y = 0; y < bits->height; y++) {
        uint64_t row = bits->words[y * bits->stride];
        for (uint64_t rest = transform->transpose ? row : 0; rest != 0; rest &= rest - 1) {
            int x = __builtin_ctzll(rest);
            words[transform->negate_y ? out.height - 1 - x : x] |= UINT64_C(1) << y;
        }
        if (!transform->transpose) {
            words[transform->negate_y ? out.height - 1 - y : y] = row;
        }
    }
    for (int64_t y = 0; transform->negate_x && y < out.height; y++) {
        words[y] = reverse_bits(words[y]) >> (64 - out.width);
    }
    return out;
}

static life_box move_box(life_box box, const life_transform *transform) {
    life_box turned =
        transform->transpose ? (life_box){box.empty, box.top, box.left, box.bottom, box.right} : box;
    life_box result = {box.empty,
                       int_add(transform->dx, transform->negate_x ? int_negate(turned.right) : turned.left),
                       int_add(transform->dy, transform->negate_y ? int_negate(turned.bottom) : turned.top),
                       int_add(transform->dx, transform->negate_x ? int_negate(turned.left) : turned.right),
                       int_add(transform->dy, transform->negate_y ? int_negate(turned.top) : turned.bottom)};
    return result;
}

static uint64_t orient_eight(uint64_t cells, const life_transform *transform) {
    uint64_t rows[8] = {0};
    uint64_t words[PATCH_SIDE] = {0};
    uint64_t oriented = 0;
    for (int y = 0; y < 8; y++) {
        rows[y] = cells >> 8 * y & 0xff;
    }
    orient_bitmap(&(bitmap){8, 8, 1, rows}, transform, words);
    for (int y = 0; y < 8; y++) {
        oriented |= words[y] << 8 * y;
    }
    return oriented;
}

// A tree is mirrored about the line between -1 and 0, which leaves it one cell short of a negation.
static void orient_tree(quadtree *cells, const life_transform *transform) {
    quad_node *quads = cells->nodes.items;
    for (size_t n = 0; n < cells->nodes.count; n++) {
        quad_node old = quads[n];
        for (int place = 0; place < 4; place++) {
            int turned = transform->transpose ? place / 2 + place % 2 * 2 : place;
            quads[n].children[turned ^ transform->negate_x ^ transform->negate_y * 2] = old.children[place];
        }
        quads[n].cells = old.level == QUAD_LEAF_LEVEL ? orient_eight(old.cells, transform) : 0;
    }
}

// ---- Patch by patch ----

typedef struct {
    life_universe *target;
    const life_transform *transform;
} placing;

// Adds a bitmap at each of the places that wrap to (x, y) and meet the field.
static life_status add_wrapped(life_universe *target, const patch *cells) {
    const life_shape *shape = &target->context.shape;
    int64_t left = (int64_t)int_remainder(cells->x, (uint64_t)shape->width);
    int64_t top = (int64_t)int_remainder(cells->y, (uint64_t)shape->height);
    life_status status = LIFE_OK;
    for (int64_t y = top; status == LIFE_OK && y + cells->bits.height > 0; y -= shape->height) {
        for (int64_t x = left; status == LIFE_OK && x + cells->bits.width > 0; x -= shape->width) {
            status = target->engine->write(universe_edit(target),
                                           &(patch){life_int_of(x), life_int_of(y), cells->bits}, WRITE_ADD);
        }
    }
    return status;
}

// The live cells are known to fit. An engine clips whatever dead ones hang over a field's edge.
static life_status place_patch(void *context, const patch *cells) {
    const placing *job = context;
    life_universe *target = job->target;
    uint64_t words[PATCH_SIDE] = {0};
    life_box box = {false, cells->x, cells->y, int_plus(cells->x, cells->bits.width - 1),
                    int_plus(cells->y, cells->bits.height - 1)};
    box = move_box(box, job->transform);
    patch moved = {box.left, box.top, orient_bitmap(&cells->bits, job->transform, words)};
    return target->context.shape.edges == LIFE_EDGES_TORUS
               ? add_wrapped(target, &moved)
               : target->engine->write(universe_edit(target), &moved, WRITE_ADD);
}

// ---- As trees ----

life_status universe_export(life_universe *universe, life_int dx, life_int dy, quadtree *cells,
                            life_report *report) {
    bool is_tree = universe->engine == &hashlife_engine;
    void *state = universe->state;
    life_status status = is_tree ? LIFE_OK : universe_convert(universe, &hashlife_engine, &state);
    if (status == LIFE_OK) {
        status = hashlife_export(state, dx, dy, cells);
        if (!is_tree) {
            hashlife_engine.destroy(state);
        }
    }
    return universe_explain(universe, status, report);
}

static bool may_hold_tree(const life_universe *universe) {
    return universe->context.shape.edges == LIFE_EDGES_PLANE && universe->options.engine != LIFE_ENGINE_TILES;
}

// Through a plane of its own, for a universe that cannot take a tree.
static life_status import_by_patches(life_universe *universe, const quadtree *cells, life_int dx, life_int dy,
                                     life_report *report) {
    life_options options = universe->options;
    life_universe *carrier = NULL;
    life_box box = {0};
    options.engine = LIFE_ENGINE_HASHLIFE;
    life_status status = life_create(&(life_shape){.edges = LIFE_EDGES_PLANE}, &options, &carrier, report);
    status = status == LIFE_OK ? universe_import(carrier, cells, dx, dy, report) : status;
    status = status == LIFE_OK ? life_bounds(carrier, &box, report) : status;
    status = status == LIFE_OK ? universe_check_box(universe, &box, report) : status;
    status = status == LIFE_OK ? life_place(universe, carrier, &(life_transform){0}, report) : status;
    life_free(carrier);
    return status;
}

life_status universe_import(life_universe *universe, const quadtree *cells, life_int dx, life_int dy,
                            life_report *report) {
    if (!may_hold_tree(universe)) {
        return import_by_patches(universe, cells, dx, dy, report);
    }
    bool too_far = max_i64(int_bit_length(dx), int_bit_length(dy)) > QUAD_MAX_LEVEL;
    life_status status = too_far ? LIFE_TOO_BIG : universe_change_engine(universe, &hashlife_engine);
    status = status == LIFE_OK ? hashlife_import(universe_edit(universe), cells, dx, dy) : status;
    return universe_explain(universe, status, report);
}

static life_status place_tree(life_universe *target, life_universe *source, const life_transform *transform,
                              life_report *report) {
    universe_make_room(target);
    universe_make_room(source);
    quadtree cells = {list_of(universe_allocator(target), sizeof(quad_node))};
    life_status status = universe_export(source, life_int_of(0), life_int_of(0), &cells, report);
    if (status == LIFE_OK) {
        orient_tree(&cells, transform);
        status = universe_import(target, &cells, int_plus(transform->dx, transform->negate_x),
                                 int_plus(transform->dy, transform->negate_y), report);
    }
    list_free(&cells.nodes);
    return status;
}

// ---- Placing ----

// Refuses at once a tree that would take for ever to visit.
static life_status check_visitable(life_universe *target, life_universe *source, life_report *report) {
    life_int population = {{0}};
    life_status status = life_population(source, &population, report);
    if (status == LIFE_OK && target->engine == &tiles_engine &&
        !universe_tiles_might_fit(target, population)) {
        status = universe_explain(target, LIFE_NO_MEMORY, report);
    } else if (status == LIFE_OK && int_bit_length(population) > MOST_WRAPPED_CELL_BITS + 1) {
        status =
            report_error(report, LIFE_TOO_BIG, 0, "the pattern has more cells than the largest field, 2^%d",
                         MOST_WRAPPED_CELL_BITS);
    }
    return status;
}

static life_status place_patches(life_universe *target, life_universe *source,
                                 const life_transform *transform, const life_box *box, life_report *report) {
    life_status status = check_visitable(target, source, report);
    if (status == LIFE_OK) {
        status = universe_engine_for_box(target, box);
        placing job = {target, transform};
        status = status == LIFE_OK ? universe_visit(source, &(patch_visitor){place_patch, &job}) : status;
        universe_explain(target, status, report);
    }
    return status;
}

static life_status place_other(life_universe *target, life_universe *source, const life_transform *transform,
                               life_report *report) {
    life_box box = {0};
    life_status status = life_bounds(source, &box, report);
    if (status == LIFE_OK && !box.empty) {
        box = move_box(box, transform);
        if (target->context.shape.edges != LIFE_EDGES_TORUS) {
            status = universe_check_box(target, &box, report);
        }
        if (status == LIFE_OK) {
            status = source->engine == &hashlife_engine && may_hold_tree(target)
                         ? place_tree(target, source, transform, report)
                         : place_patches(target, source, transform, &box, report);
        }
    }
    return status;
}

life_status life_place(life_universe *target, life_universe *source, const life_transform *transform,
                       life_report *report) {
    if (max_i64(int_bit_length(transform->dx), int_bit_length(transform->dy)) >
        2 * LIFE_MAX_COORDINATE_BITS) {
        return universe_explain(target, LIFE_TOO_BIG, report);
    }
    life_universe *copy = NULL;
    life_status status = target == source ? life_copy(source, &copy, report) : LIFE_OK;
    status =
        status == LIFE_OK ? place_other(target, copy != NULL ? copy : source, transform, report) : status;
    life_free(copy);
    return status;
}

// ---- Comparing ----

static life_status stop_at_difference(void *context, const patch *cells) {
    uint64_t words[PATCH_SIDE] = {0};
    universe_read(context, &(patch){cells->x, cells->y, {cells->bits.width, cells->bits.height, 1, words}});
    bool same = true;
    for (int64_t y = 0; y < cells->bits.height; y++) {
        same &= words[y] == cells->bits.words[y * cells->bits.stride];
    }
    return same ? LIFE_OK : LIFE_STOPPED;
}

static bool same_quad(const quad_node *a, const quad_node *b) {
    return a->level == b->level && a->cells == b->cells &&
           memcmp(a->children, b->children, sizeof a->children) == 0;
}

// Equal cells are exported as equal lists.
static life_status compare_trees(life_universe *a, life_universe *b, bool *same, life_report *report) {
    universe_make_room(a);
    universe_make_room(b);
    quadtree first = {list_of(universe_allocator(a), sizeof(quad_node))};
    quadtree second = {list_of(universe_allocator(b), sizeof(quad_node))};
    life_status status = universe_export(a, life_int_of(0), life_int_of(0), &first, report);
    status = status == LIFE_OK ? universe_export(b, life_int_of(0), life_int_of(0), &second, report) : status;
    *same = status == LIFE_OK && first.nodes.count == second.nodes.count;
    for (size_t n = 0; *same && n < first.nodes.count; n++) {
        *same =
            same_quad((const quad_node *)first.nodes.items + n, (const quad_node *)second.nodes.items + n);
    }
    list_free(&first.nodes);
    list_free(&second.nodes);
    return status;
}

life_status life_same_cells(life_universe *a, life_universe *b, bool *out, life_report *report) {
    life_int counts[2] = {0};
    life_status status = life_population(a, &counts[0], report);
    status = status == LIFE_OK ? life_population(b, &counts[1], report) : status;
    *out = status == LIFE_OK && int_compare(counts[0], counts[1]) == 0;
    if (*out && a->engine == &hashlife_engine && b->engine == &hashlife_engine) {
        status = compare_trees(a, b, out, report);
    } else if (*out) {
        *out = universe_visit(a, &(patch_visitor){stop_at_difference, b}) == LIFE_OK;
    }
    return status;
}
