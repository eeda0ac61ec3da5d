// A hash of cells that costs by a tree's nodes, and is the same wherever the tree's squares happen to fall.
//
// The cells are a polynomial: the sum of state * a^x * b^y, where x and y count from the corner of their
// bounds. The hash is its value at a fixed a and b, modulo a prime. A square's value follows from those of
// its quarters, since moving cells only multiplies it. Another orientation exchanges a and b, or inverts
// them.
//
// What this gives is a promise to users, so no constant here may change.
#include "base/integer.h"
#include "base/key_map.h"
#include "cells/orientation.h"
#include "edit/tree_view.h"
#include "life_analysis.h"
#include "universe/universe.h"

enum { LANES = LIFE_DIGEST_VIEWS * LIFE_DIGEST_PRIMES, AXES = 2 };
_Static_assert((int)LIFE_DIGEST_VIEWS == (int)ORIENTATIONS, "there is a view for each orientation");

// Each is twice a prime, plus one, so the powers of a base have a long period.
static const uint32_t PRIMES[LIFE_DIGEST_PRIMES] = {4294967087, 4294965887, 4294963787, 4294962719};

// A number for each orientation and each prime.
typedef struct {
    uint32_t at[LANES];
} lanes;

static const lanes ZEROS = {{0}};

// What multiplies a value when cells move along one axis.
typedef struct {
    lanes by_cells[LEAF_SIDE];       // by n
    lanes by_level[QUAD_MAX_LEVEL];  // by 2^n
} powers;

typedef struct {
    tree_view cells;
    powers *along;    // for each axis
    keyed_list memo;  // the lanes of each square
} evaluation;

static uint32_t prime_of(int lane) { return PRIMES[lane % LIFE_DIGEST_PRIMES]; }
static orientation turn_of(int lane) { return lane / LIFE_DIGEST_PRIMES; }
static bool is_negated(int lane, int axis) {
    return axis == 0 ? negates_x(turn_of(lane)) : negates_y(turn_of(lane));
}

static uint32_t times(uint64_t a, uint64_t b, int lane) { return (uint32_t)(a * b % prime_of(lane)); }

// Fermat's little theorem lets the exponent be any integer.
static uint32_t raised(uint32_t base, life_int exponent, int lane) {
    uint32_t result = 1;
    for (uint64_t rest = int_remainder(exponent, prime_of(lane) - 1); rest != 0; rest >>= 1) {
        result = rest & 1 ? times(result, base, lane) : result;
        base = times(base, base, lane);
    }
    return result;
}

static void fill_powers(powers *table, int axis, int levels) {
    for (int lane = 0; lane < LANES; lane++) {
        uint64_t viewed_axis = transposes(turn_of(lane)) ? 1 - axis : axis;
        uint32_t base = (uint32_t)(split_mix(prime_of(lane), viewed_axis) % prime_of(lane));
        base = is_negated(lane, axis) ? raised(base, life_int_of(-1), lane) : base;
        table->by_cells[0].at[lane] = 1;
        table->by_level[0].at[lane] = base;
        for (int n = 1; n < LEAF_SIDE; n++) {
            table->by_cells[n].at[lane] = times(table->by_cells[n - 1].at[lane], base, lane);
        }
        for (int n = 1; n < levels; n++) {
            base = table->by_level[n].at[lane] = times(base, base, lane);
        }
    }
}

static void add_product(lanes *sum, const lanes *a, const lanes *b) {
    for (int lane = 0; lane < LANES; lane++) {
        sum->at[lane] = (uint32_t)((sum->at[lane] + (uint64_t)a->at[lane] * b->at[lane]) % prime_of(lane));
    }
}

static lanes row_value(const powers *across, const patch *cells, int64_t y) {
    uint64_t sums[LANES] = {0};
    for (uint64_t rest = cells->bits.words[y]; rest != 0; rest &= rest - 1) {
        int x = __builtin_ctzll(rest);
        uint32_t state = cells->states != NULL ? cells->states[y * cells->bits.width + x] : 1;
        for (int lane = 0; lane < LANES; lane++) {
            sums[lane] += (uint64_t)state * across->by_cells[x].at[lane];
        }
    }
    lanes value;
    for (int lane = 0; lane < LANES; lane++) {
        value.at[lane] = (uint32_t)(sums[lane] % prime_of(lane));
    }
    return value;
}

static lanes leaf_value(const evaluation *job, uint32_t number) {
    leaf_view room;
    patch cells = job->cells.show(job->cells.store, number, &room);
    lanes value = ZEROS;
    for (int64_t y = 0; y < cells.bits.height; y++) {
        if (cells.bits.words[y] != 0) {
            lanes row = row_value(&job->along[0], &cells, y);
            add_product(&value, &row, &job->along[1].by_cells[y]);
        }
    }
    return value;
}

static lanes square_value(evaluation *job, uint32_t number, int level);

static lanes node_value(evaluation *job, uint32_t number, int level) {
    const uint32_t *children = job->cells.children(job->cells.store, number);
    lanes halves[2];
    for (int half = 0; half < 2; half++) {
        lanes east = square_value(job, children[2 * half + 1], level - 1);
        halves[half] = square_value(job, children[2 * half], level - 1);
        add_product(&halves[half], &east, &job->along[0].by_level[level - 1]);
    }
    add_product(&halves[0], &halves[1], &job->along[1].by_level[level - 1]);
    return halves[0];
}

// With x and y counted from the square's own corner.
static lanes square_value(evaluation *job, uint32_t number, int level) {
    if (number == 0 || job->memo.numbers.failed) {
        return ZEROS;
    }
    key_entry key = {number, 0, (uint32_t)level, 0};
    const lanes *known = keyed_list_find(&job->memo, key);
    lanes value = known != NULL                    ? *known
                  : level == job->cells.leaf_level ? leaf_value(job, number)
                                                   : node_value(job, number, level);
    if (known == NULL) {
        keyed_list_add(&job->memo, key, &value);
    }
    return value;
}

// Moves the origin from the root's corner to the corner of the bounds that each orientation puts at the top
// left.
static void write_sums(const evaluation *job, lanes value, const life_box *box, uint32_t *sums) {
    const life_int corner = root_corner(job->cells.level);
    const life_int sides[AXES][2] = {{box->left, box->right}, {box->top, box->bottom}};
    for (int lane = 0; lane < LANES; lane++) {
        sums[lane] = value.at[lane];
        for (int axis = 0; axis < AXES && !box->empty; axis++) {
            life_int distance = int_subtract(corner, sides[axis][is_negated(lane, axis)]);
            sums[lane] =
                times(sums[lane], raised(job->along[axis].by_level[0].at[lane], distance, lane), lane);
        }
    }
}

life_status life_digest(life_universe *universe, uint32_t *sums, life_report *report) {
    const life_allocator *allocator = universe_allocator(universe);
    evaluation job = {.memo = keyed_list_of(allocator, sizeof(lanes))};
    life_box box = {0};
    open_view view = {0};
    life_status status = life_bounds(universe, &box, report);
    status = status == LIFE_OK ? tree_view_open(universe, 0, &view, report) : status;
    job.cells = view.cells;
    job.along = status == LIFE_OK ? memory_allocate(allocator, AXES, sizeof *job.along) : NULL;
    if (job.along != NULL) {
        fill_powers(&job.along[0], 0, job.cells.level);
        fill_powers(&job.along[1], 1, job.cells.level);
        write_sums(&job, square_value(&job, job.cells.root, job.cells.level), &box, sums);
    }
    if (status == LIFE_OK && (job.along == NULL || job.memo.numbers.failed)) {
        status = universe_explain(universe, LIFE_NO_MEMORY, report);
    }
    memory_release(allocator, job.along, AXES, sizeof *job.along);
    tree_view_close(&view);
    keyed_list_free(&job.memo);
    return status;
}
