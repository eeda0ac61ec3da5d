// A hash of cells that is the same however an engine cuts them up, and costs a tree only by its nodes.
//
// The cells are a polynomial: the sum of state * a^x * b^y, where x and y count from the corner of their
// bounds. The hash is its value at a fixed a and b, modulo a prime. The whole's value follows from those of
// its parts, since moving cells only multiplies it. Another orientation exchanges a and b, or inverts them.
//
// What this gives is a promise to users, so no constant here may change.
#include "base/key_map.h"
#include "cells/orientation.h"
#include "universe/universe.h"

enum { LANES = LIFE_DIGEST_PRIMES, AXES = 2, GROUP_CELLS = 4, GROUP_VALUES = 1 << GROUP_CELLS };
_Static_assert((int)LIFE_DIGEST_VIEWS == (int)ORIENTATIONS, "there is a view for each orientation");

// A number for each prime.
typedef struct {
    uint64_t at[LANES];
} residues;

// Each is twice a prime, plus one, so the powers of a base have a long period.
static const residues PRIMES = {{4294967087, 4294965887, 4294963787, 4294962719}};
static const residues ZERO = {{0}};
static const residues ONE = {{1, 1, 1, 1}};
// a and its inverse, and then b and its inverse.
static const residues BASES[AXES][2] = {
    {{{3631306488, 3688429213, 873666934, 221066393}}, {{1308611810, 1203926674, 2555584564, 454112650}}},
    {{{1934304598, 3972362207, 1030924157, 3585938269}}, {{413351990, 233633667, 546042622, 3507301164}}}};

// What multiplies a value when cells move along one axis.
typedef struct {
    residues by_cells[PATCH_SIDE];      // by n
    residues by_level[QUAD_MAX_LEVEL];  // by 2^n
} powers;

// Of one orientation. Its tables are filled only as far as the cells need.
typedef struct {
    powers along[AXES];
    residues groups[PATCH_SIDE / GROUP_CELLS][GROUP_VALUES];  // the value of each few cells of a row
    const tree_view *tree;  // NULL if the engine keeps none; its patches are then added up...
    rectangle bounds;       // ...with x and y counted from the corner of this
    residues total;
    keyed_list memo;  // the value of each square of the tree
} evaluation;

// ---- Arithmetic ----

// a * b + c. The product must leave room for that in 64 bits.
static inline residues multiply_add(residues a, residues b, residues c) {
    for (int lane = 0; lane < LANES; lane++) {
        c.at[lane] = (a.at[lane] * b.at[lane] + c.at[lane]) % PRIMES.at[lane];
    }
    return c;
}

static inline residues times(residues a, residues b) { return multiply_add(a, b, ZERO); }

// It is not reduced.
static inline residues plus(residues a, residues b, uint64_t how_many) {
    for (int lane = 0; lane < LANES; lane++) {
        a.at[lane] += how_many * b.at[lane];
    }
    return a;
}

static residues times_power(residues value, residues base, life_int exponent) {
    for (int bit = 0, bits = int_bit_length(exponent); bit < bits; bit++) {
        value = int_bit(exponent, bit) ? times(value, base) : value;
        base = times(base, base);
    }
    return value;
}

static void fill_powers(powers *table, residues base, int64_t cells, int levels) {
    table->by_cells[0] = ONE;
    table->by_level[0] = base;
    for (int64_t n = 1; n < cells; n++) {
        table->by_cells[n] = times(table->by_cells[n - 1], base);
    }
    for (int n = 1; n < levels; n++) {
        table->by_level[n] = times(table->by_level[n - 1], table->by_level[n - 1]);
    }
}

static void fill_groups(evaluation *job, int64_t width) {
    for (int64_t x = 0; x < width; x += GROUP_CELLS) {
        residues *group = job->groups[x / GROUP_CELLS];
        group[0] = ZERO;
        for (unsigned cells = 1; cells < 1u << min_i64(width - x, GROUP_CELLS); cells++) {
            group[cells] =
                plus(group[cells & (cells - 1)], job->along[0].by_cells[x + __builtin_ctz(cells)], 1);
        }
    }
}

// ---- Patches ----

// `states` may be NULL.
static inline residues row_value(const evaluation *job, uint64_t word, const uint8_t *states) {
    residues sum = ZERO;
    for (int group = 0; states == NULL && word != 0; group++, word >>= GROUP_CELLS) {
        sum = plus(sum, job->groups[group][word % GROUP_VALUES], 1);
    }
    for (; word != 0 && states != NULL; word &= word - 1) {
        sum = plus(sum, job->along[0].by_cells[__builtin_ctzll(word)], states[__builtin_ctzll(word)]);
    }
    return times(sum, ONE);
}

// With x and y counted from the patch's cell (left, top), before which there are none alive.
static residues patch_value(const evaluation *job, const patch *cells, int64_t left, int64_t top) {
    residues value = ZERO;
    for (int64_t y = top; y < cells->bits.height; y++) {
        uint64_t word = cells->bits.words[y * cells->bits.stride] >> left;
        if (word != 0) {
            const uint8_t *states =
                cells->states != NULL ? cells->states + y * cells->bits.width + left : NULL;
            value = multiply_add(row_value(job, word, states), job->along[1].by_cells[y - top], value);
        }
    }
    return value;
}

static life_status add_patch(void *context, const patch *cells) {
    evaluation *job = context;
    rectangle area = rectangle_relative(rectangle_of_patch(cells), job->bounds);
    const int64_t corner[AXES] = {area.left, area.top};
    if (!rectangle_is_empty(rectangle_overlap(rectangle_of_patch(cells), job->bounds))) {
        residues value = patch_value(job, cells, max_i64(-area.left, 0), max_i64(-area.top, 0));
        for (int axis = 0; axis < AXES; axis++) {
            for (uint64_t rest = (uint64_t)max_i64(corner[axis], 0); rest != 0; rest &= rest - 1) {
                value = times(value, job->along[axis].by_level[__builtin_ctzll(rest)]);
            }
        }
        job->total = multiply_add(value, ONE, job->total);
    }
    return LIFE_OK;
}

// ---- Trees ----

static residues square_value(evaluation *job, uint32_t number, int level);

static residues leaf_value(const evaluation *job, uint32_t number) {
    leaf_view room;
    patch cells = job->tree->show(job->tree->store, number, &room);
    return patch_value(job, &cells, 0, 0);
}

static residues node_value(evaluation *job, uint32_t number, int level) {
    const uint32_t *children = job->tree->children(job->tree->store, number);
    residues halves[2];
    for (int half = 0; half < 2; half++) {
        residues west = square_value(job, children[2 * half], level - 1);
        residues east = square_value(job, children[2 * half + 1], level - 1);
        halves[half] = multiply_add(east, job->along[0].by_level[level - 1], west);
    }
    return multiply_add(halves[1], job->along[1].by_level[level - 1], halves[0]);
}

// With x and y counted from the square's own corner.
static residues square_value(evaluation *job, uint32_t number, int level) {
    if (number == 0 || job->memo.numbers.failed) {
        return ZERO;
    }
    key_entry key = {number, 0, (uint32_t)level, 0};
    const residues *known = keyed_list_find(&job->memo, key);
    residues value = known != NULL                    ? *known
                     : level == job->tree->leaf_level ? leaf_value(job, number)
                                                      : node_value(job, number, level);
    if (known == NULL) {
        keyed_list_add(&job->memo, key, &value);
    }
    return value;
}

// ---- The whole ----

// With x and y counted from the corner of the tree, or else of the bounds.
static residues whole_value(evaluation *job, life_universe *universe, const residues bases[AXES]) {
    const tree_view *tree = job->tree;
    int64_t side = tree != NULL ? INT64_C(1) << tree->leaf_level
                                : max_i64(rectangle_width(job->bounds), rectangle_height(job->bounds));
    for (int axis = 0; axis < AXES; axis++) {
        fill_powers(&job->along[axis], bases[axis], min_i64(side, PATCH_SIDE),
                    tree != NULL ? tree->level : used_width((uint64_t)side));
    }
    fill_groups(job, min_i64(side, PATCH_SIDE));
    job->total = ZERO;
    if (tree != NULL) {
        job->memo.items.count = 0;
        key_map_empty(&job->memo.numbers);
        job->total = square_value(job, tree->root, tree->level);
    } else {
        universe_visit(universe, &(patch_visitor){add_patch, job});
    }
    return job->total;
}

// With x and y counted from the corner of the bounds that the orientation puts at the top left.
static residues oriented_value(evaluation *job, life_universe *universe, const life_box *box,
                               orientation turn) {
    const bool negates[AXES] = {negates_x(turn), negates_y(turn)};
    const residues *pairs[AXES] = {BASES[transposes(turn)], BASES[!transposes(turn)]};
    const life_int *sides[AXES][2] = {{&box->left, &box->right}, {&box->top, &box->bottom}};
    residues value = whole_value(job, universe, (residues[]){pairs[0][negates[0]], pairs[1][negates[1]]});
    for (int axis = 0; axis < AXES; axis++) {
        life_int origin = job->tree != NULL ? root_corner(job->tree->level) : *sides[axis][0];
        value = times_power(value, pairs[axis][!negates[axis]],
                            int_subtract(*sides[axis][negates[axis]], origin));
    }
    return value;
}

life_status life_digest(life_universe *universe, int views, life_digest_parts *out, life_report *report) {
    evaluation job;  // its tables take longer to zero than a small pattern does to hash
    tree_view tree = {0};
    *out = (life_digest_parts){0};
    life_status status = life_bounds(universe, &out->bounds, report);
    status = status == LIFE_OK ? life_occupied(universe, &out->occupied, report) : status;
    job.tree = universe_keeps_tree(universe) ? &tree : NULL;
    status = status == LIFE_OK && job.tree != NULL ? universe_view_tree(universe, 0, &tree, report) : status;
    job.bounds = rectangle_of_box(&out->bounds);
    job.memo = keyed_list_of(universe_allocator(universe), sizeof(residues));
    for (orientation turn = 0; status == LIFE_OK && !out->bounds.empty && turn < min_i64(views, ORIENTATIONS);
         turn++) {
        residues value = oriented_value(&job, universe, &out->bounds, turn);
        for (int lane = 0; lane < LANES; lane++) {
            out->sums[turn][lane] = (uint32_t)value.at[lane];
        }
        status = universe_explain(universe, job.memo.numbers.failed ? LIFE_NO_MEMORY : LIFE_OK, report);
    }
    keyed_list_free(&job.memo);
    return status;
}
