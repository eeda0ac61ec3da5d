// Squares whose cells only travel, at the speed of a glider or of a lightweight spaceship.
//
// A direction is one of four axes, forwards or backwards. Across an axis lie lanes, eight cells wide, which
// are counted from a square's corner and numbered modulo 32. Whatever travels along the axis keeps its lanes.
// So two squares whose cells travel on different lanes can be laid over each other, and stepped apart.
//
// The smallest node, of 64x64 cells, travels if its result is what lay 16 generations' flight behind. A
// larger one travels if its nine squares do, and then it goes on travelling, since its cells have only moved.
#include "engines/hashlife/stepper.h"

enum {
    BASE_LEVEL = LEAF_LEVEL + 1,
    BASE_SIDE = 1 << BASE_LEVEL,
    BASE_GENERATIONS = BASE_SIDE / 4,
    SHIP_PERIOD = 4,
    LANE_LEVEL = 3,
    LANES = 32,
    CLEARANCE =
        2,  // added on each side of a cell: across any axis, cells over twice this apart share no neighbour
    EVERY_WAY = FORWARDS | BACKWARDS,
    HIGHEST_SAMPLED = 14,
    EVIDENCE_NEEDED = 24,
};

typedef struct {
    int x;
    int y;
    int flight;  // the cells that a ship covers in BASE_GENERATIONS
} heading;

static const heading HEADINGS[AXES] = {{1, 0, 8}, {0, 1, 8}, {1, 1, 4}, {1, -1, 4}};

// What a node keeps in its `traffic`.
typedef struct {
    uint32_t lanes;
    uint8_t directions;
    uint8_t axis;  // of the lanes, or AXES until they are known
} travel_memo;

static int64_t traffic_of(const node_store *store, uint32_t number) {
    return atomic_load_explicit(&node_at(store, number)->traffic, memory_order_relaxed);
}

static travel_memo recall(int64_t traffic) {
    uint64_t bits = (uint64_t)traffic;
    travel_memo known = {(uint32_t)bits, (uint8_t)(bits >> 32), (uint8_t)(bits >> 40)};
    return known;
}

// Threads may note the same node at once, and either note is true.
static void note(const node_store *store, uint32_t number, travel_memo found) {
    int64_t traffic = INT64_MIN | (int64_t)found.axis << 40 | (int64_t)found.directions << 32 | found.lanes;
    if (store->halt == HALT_NONE) {
        atomic_store_explicit(&node_at(store, number)->traffic, traffic, memory_order_relaxed);
    }
}

static void nine_squares(node_store *store, uint32_t number, int level, uint32_t nine[9]) {
    join_request joins[5];
    store_join_all(store, joins, tree_ask_for_nine(store, number, level, nine, joins));
}

// ---- Directions ----

static bool has_come_from(const leaf *const four[4], int left, int top, const leaf *middle, int first_row) {
    int rows = 0;
    for (int y = first_row;
         rows < LEAF_SIDE && (uint32_t)(row_of_leaves(four, top + y) >> left) == middle->rows[leaf_row(y)];
         y = (y + 1) % LEAF_SIDE) {
        rows++;
    }
    return rows == LEAF_SIDE;
}

uint32_t traffic_result(node_store *store, uint32_t number) {
    node *square = node_at(store, number);
    int step = BASE_LEVEL - 2;
    int key = key_for(step, 0);
    bool is_known = number == 0 || node_key(square) == key;
    uint32_t result = is_known ? square->result : 0;
    if (!is_known) {
        leaf middle;
        store_step_leaves(store, square->children, 1 << step, 0, &middle);
        result = store_leaf(store, &middle);
        if (store->halt == HALT_NONE && claim_square(square, key, PASSING_CLAIM, store->is_shared)) {
            node_set_result(square, result, key);
        }
    }
    return result;
}

static unsigned directions_of_leaves(node_store *store, uint32_t number) {
    const leaf *four[4];
    const leaf *middle = leaf_at(store, traffic_result(store, number));
    store_four_leaves(store, node_at(store, number)->children, four);
    int telling_row = 0;  // one with cells, by which most directions fail at once
    while (telling_row < LEAF_SIDE - 1 && middle->rows[leaf_row(telling_row)] == 0) {
        telling_row++;
    }
    unsigned directions = 0;
    for (int n = 0; n < 2 * AXES; n++) {
        heading way = HEADINGS[n % AXES];
        int back = n < AXES ? -way.flight : way.flight;
        int left = LEAF_SIDE / 2 + back * way.x;
        directions |= (unsigned)has_come_from(four, left, LEAF_SIDE / 2 + back * way.y, middle, telling_row)
                      << n;
    }
    return directions;
}

// The quarters come first, since they cost no new nodes.
static unsigned directions_of_squares(node_store *store, uint32_t number, int level) {
    unsigned directions = EVERY_WAY;
    for (int n = 0; n < 4 && directions != 0; n++) {
        directions &= traffic_directions(store, node_at(store, number)->children[n], level - 1);
    }
    uint32_t squares[9] = {0};
    if (directions != 0) {
        nine_squares(store, number, level, squares);
    }
    for (int n = 0; n < 9 && directions != 0; n++) {
        directions &= traffic_directions(store, squares[n], level - 1);
    }
    return directions;
}

unsigned traffic_directions(node_store *store, uint32_t number, int level) {
    if (number == 0 || store->halt != HALT_NONE) {
        return number == 0 ? EVERY_WAY : 0;
    }
    int64_t traffic = traffic_of(store, number);
    travel_memo found = recall(traffic);
    if (traffic >= 0) {
        found.axis = AXES;
        found.directions = (uint8_t)(level == BASE_LEVEL ? directions_of_leaves(store, number)
                                                         : directions_of_squares(store, number, level));
        note(store, number, found);
    }
    return found.directions;
}

// ---- Lanes ----

static int distance_across(int axis, int x, int y) { return x * HEADINGS[axis].y - y * HEADINGS[axis].x; }

static unsigned lane_at(int distance) { return (unsigned)distance >> LANE_LEVEL & (LANES - 1); }

// A node of leaves, stepped by itself. Each generation leaves one more cell of its rim wrong.
typedef struct {
    uint64_t words[2][BASE_SIDE];
    block cells;
    int generation;
} lone_square;

static void lone_begin(const node_store *store, uint32_t number, lone_square *square) {
    const leaf *four[4];
    *square = (lone_square){.cells = {square->words[0], 1, BASE_SIDE / LINE_WORDS}};
    store_four_leaves(store, node_at(store, number)->children, four);
#pragma GCC unroll 64
    for (int y = 0; y < BASE_SIDE; y++) {
        *block_row(&square->cells, y) = row_of_leaves(four, y);
    }
}

static void lone_step(const node_store *store, lone_square *square) {
    int drift = square->generation++ % 2 ? -1 : 1;
    store->context->kernel->step_block(engine_turns(store->context, 0).of[0], &square->cells, drift);
    square->cells.words = square->words[square->generation % 2];
}

static uint64_t within_rim(int rim) { return low_bits(BASE_SIDE - rim) & ~low_bits(rim); }

// Every cell that lives at some time, while it can still affect the result.
static void trace_cells(const node_store *store, uint32_t number, const block *trace) {
    uint64_t inside[BASE_SIDE];
    const block rows_inside = {inside, 1, BASE_SIDE / LINE_WORDS};
    memset(inside, 0xff, sizeof inside);
    lone_square square;
    lone_begin(store, number, &square);
    for (int rim = 0; rim < BASE_GENERATIONS; rim++) {
        for (int n = 0; n < BASE_SIDE; n++) {
            trace->words[n] |= square.words[rim % 2][n] & inside[n] & within_rim(rim);
        }
        *block_row(&rows_inside, rim) = *block_row(&rows_inside, BASE_SIDE - 1 - rim) = 0;
        lone_step(store, &square);
    }
}

static uint32_t lanes_of_leaves(const node_store *store, uint32_t number, int axis) {
    uint64_t words[BASE_SIDE] = {0};
    const block trace = {words, 1, BASE_SIDE / LINE_WORDS};
    trace_cells(store, number, &trace);
    // The cells slide along the axis to one row or column, with twice the side.
    uint64_t shadow[2] = {0};
    heading way = HEADINGS[axis];
    int slope = way.x * way.y;
    int first = slope > 0 ? 1 - BASE_SIDE : 0;
    for (int y = 0; y < BASE_SIDE; y++) {
        uint64_t row = *block_row(&trace, y);
        int shift = -slope * y - first;
        shadow[0] |= way.y == 0 ? (uint64_t)(row != 0) << y : row << shift;
        shadow[1] |= row >> 1 >> (BASE_SIDE - 1 - shift);
    }
    uint32_t lanes = 0;
    for (int half = 0; half < 2; half++) {
        for (uint64_t rest = shadow[half]; rest != 0; rest &= rest - 1) {
            int place = first + half * BASE_SIDE + __builtin_ctzll(rest);
            int distance = way.y == 0 ? distance_across(axis, 0, place) : distance_across(axis, place, 0);
            lanes |= 1u << lane_at(distance - CLEARANCE) | 1u << lane_at(distance + CLEARANCE);
        }
    }
    return lanes;
}

static uint32_t lanes_of_squares(node_store *store, uint32_t number, int level, int axis) {
    uint32_t squares[9] = {0};
    nine_squares(store, number, level, squares);
    int spacing = level - 2 < 8 ? 1 << (level - 2) : 0;  // any more is whole rounds of the lanes
    uint32_t lanes = 0;
    for (int n = 0; n < 9; n++) {
        uint64_t moved = (uint64_t)traffic_lanes(store, squares[n], level - 1, axis)
                         << lane_at(distance_across(axis, n % 3 * spacing, n / 3 * spacing));
        lanes |= (uint32_t)(moved | moved >> LANES);
    }
    return lanes;
}

uint32_t traffic_lanes(node_store *store, uint32_t number, int level, int axis) {
    if (number == 0 || store->halt != HALT_NONE) {
        return 0;
    }
    uint8_t directions = (uint8_t)traffic_directions(store, number, level);
    travel_memo found = recall(traffic_of(store, number));
    if (found.axis != axis) {
        found = (travel_memo){level == BASE_LEVEL ? lanes_of_leaves(store, number, axis)
                                                  : lanes_of_squares(store, number, level, axis),
                              directions, (uint8_t)axis};
        note(store, number, found);
    }
    return found.lanes;
}

// ---- Detecting two-way traffic ----

// The directions along an axis that it takes to account for the cells after a period; -1 if both together
// do not.
static int directions_needed(const uint64_t before[BASE_SIDE], const uint64_t after[BASE_SIDE], int axis) {
    int flight = HEADINGS[axis].flight * SHIP_PERIOD / BASE_GENERATIONS;
    int x = flight * HEADINGS[axis].x;
    int needed = 0;
    for (int y = SHIP_PERIOD; y < BASE_SIDE - SHIP_PERIOD && needed >= 0; y++) {
        uint64_t not_forwards = after[y] & ~(before[y - flight * HEADINGS[axis].y] << x);
        uint64_t not_backwards = after[y] & ~(before[y + flight * HEADINGS[axis].y] >> x);
        needed |= (not_backwards != 0) << axis | (not_forwards != 0) << (AXES + axis);
        needed = (not_forwards & not_backwards) != 0 ? -1 : needed;
    }
    return needed;
}

static void read_a_period_apart(const node_store *store, uint32_t number, uint64_t frames[2][BASE_SIDE]) {
    lone_square square;
    lone_begin(store, number, &square);
    for (int n = 0; n < 2; n++) {
        while (square.generation < n * SHIP_PERIOD) {
            lone_step(store, &square);
        }
        for (int y = 0; y < BASE_SIDE; y++) {
            frames[n][y] = *block_row(&square.cells, y) & within_rim(square.generation);
        }
    }
}

// Adds the directions that are seen in a square. False if something there does not travel. Streams may pass
// so close that a node holds both, so this looks at single cells: a hint, and no proof.
static bool only_travels(const node_store *store, uint32_t number, int level, unsigned *seen) {
    bool travels = true;
    if (number != 0 && level == BASE_LEVEL) {
        uint64_t frames[2][BASE_SIDE];
        read_a_period_apart(store, number, frames);
        int needed = -1;
        for (int axis = 0; axis < AXES && needed < 0; axis++) {
            needed = directions_needed(frames[0], frames[1], axis);
        }
        travels = needed >= 0;
        *seen |= travels ? (unsigned)needed : 0;
    }
    for (int n = 0; n < 4 && travels && number != 0 && level > BASE_LEVEL; n++) {
        travels = only_travels(store, node_at(store, number)->children[n], level - 1, seen);
    }
    return travels;
}

static bool may_have_traffic(const node_store *store) {
    return store->kind == &bit_leaves && !rule_has_phases(store->context->rule, &store->context->grid);
}

void traffic_sample(traffic_detector *detector, node_store *store, uint32_t number, int level) {
    if (detector->is_two_way || level > HIGHEST_SAMPLED || !may_have_traffic(store)) {
        return;
    }
    unsigned seen = 0;
    bool is_two_way = only_travels(store, number, level, &seen) && (seen & seen >> AXES) != 0;
    // Layers learn the pattern anew, so two-way traffic must be over a third of all the work so far.
    detector->evidence += is_two_way ? 2 : -1;
    if (detector->evidence >= EVIDENCE_NEEDED && store->halt == HALT_NONE) {
        store->halt = HALT_TRAFFIC;
    }
}
