#include "edit/stencils.h"

#include <string.h>

#include "cells/byte_map.h"

_Static_assert((int)FIND_PIECE_SIDE == (int)ANCHORS_SIDE, "a piece and the anchors together fill a sight");

static bool has_states(const tree_view *cells) { return cells->leaf_level == QUAD_LEAF_LEVEL; }

static void draw_leaf(const tree_view *cells, uint32_t number, int64_t x, int64_t y, sight *seen) {
    leaf_view room;
    patch shown = cells->show(cells->store, number, &room);
    for (int64_t row = max_i64(0, -y); row < min_i64(shown.bits.height, SIGHT_SIDE - y); row++) {
        seen->words[y + row] |= x < 0 ? shown.bits.words[row] >> -x : shown.bits.words[row] << x;
    }
    if (shown.states != NULL) {
        byte_map_write((byte_map){seen->states, SIGHT_SIDE, SIGHT_SIDE, SIGHT_SIDE}, &shown, -x, -y,
                       WRITE_REPLACE);
    }
}

// The square's corner is (x, y) of the sight.
static void draw_square(const tree_view *cells, uint32_t number, int level, int64_t x, int64_t y,
                        sight *seen) {
    if (number == 0 || max_i64(x, y) >= SIGHT_SIDE || min_i64(x, y) <= -(INT64_C(1) << level)) {
        return;
    }
    int64_t side = INT64_C(1) << level;
    if (level == cells->leaf_level) {
        draw_leaf(cells, number, x, y, seen);
    } else {
        const uint32_t *children = cells->children(cells->store, number);
        for (int n = 0; n < 4; n++) {
            draw_square(cells, children[n], level - 1, x + n % 2 * side / 2, y + n / 2 * side / 2, seen);
        }
    }
}

void ground_move(trial_ground *ground, int64_t x, int64_t y) {
    ground->x = x;
    ground->y = y;
    ground->home.is_drawn = ground->away.is_drawn = false;
}

// Where the piece that holds an offset starts.
static int64_t piece_start(int64_t offset) {
    return divide_down(offset + FIND_PIECE_SIDE / 2, FIND_PIECE_SIDE) * FIND_PIECE_SIDE - FIND_PIECE_SIDE / 2;
}

static const sight *sight_for(trial_ground *ground, const probe *test) {
    int64_t x = ground->x + piece_start(test->dx);
    int64_t y = ground->y + piece_start(test->dy);
    bool is_home = x == ground->x + piece_start(0) && y == ground->y + piece_start(0);
    sight *seen = is_home ? &ground->home : &ground->away;
    if (!seen->is_drawn || seen->x != x || seen->y != y) {
        const quartet *around = &ground->around;
        int64_t side = INT64_C(1) << around->level;
        seen->is_drawn = true;
        seen->x = x;
        seen->y = y;
        memset(seen->words, 0, sizeof seen->words);  // a state is looked at only where its bit is set
        for (int n = 0; n < 4; n++) {
            draw_square(ground->cells, around->squares[n], around->level, n % 2 * side - x, n / 2 * side - y,
                        seen);
        }
    }
    return seen;
}

// `states` is the cell that the first anchor's probe looks at.
static void keep_state(const uint8_t *states, int wanted, uint64_t rows[ANCHORS_SIDE]) {
    for (int y = 0; y < ANCHORS_SIDE; y++) {
        for (uint64_t rest = rows[y]; rest != 0; rest &= rest - 1) {
            int x = __builtin_ctzll(rest);
            rows[y] &= ~((uint64_t)(states[y * SIGHT_SIDE + x] != wanted) << x);
        }
    }
}

// False once no anchor is left.
static bool apply_probe(trial_ground *ground, const probe *test, uint64_t *restrict rows) {
    const sight *seen = sight_for(ground, test);
    int64_t x = ground->x + test->dx - seen->x;
    int64_t y = ground->y + test->dy - seen->y;
    uint64_t inversion = test->state == 0 ? UINT64_MAX : 0;
    uint64_t any = 0;
    for (int n = 0; n < ANCHORS_SIDE; n++) {
        rows[n] &= (seen->words[y + n] >> x) ^ inversion;
        any |= rows[n];
    }
    if (test->state != 0 && has_states(ground->cells)) {
        keep_state(&seen->states[y * SIGHT_SIDE + x], test->state, rows);
    }
    return any != 0;
}

size_t stencil_try(trial_ground *ground, const probe *first, const probe *end, uint64_t rows[ANCHORS_SIDE]) {
    for (int y = 0; y < ANCHORS_SIDE; y++) {
        rows[y] = low_bits(ANCHORS_SIDE);
    }
    const probe *next = first;
    for (bool may_fit = true; may_fit && next < end; next++) {
        may_fit = apply_probe(ground, next, rows);
    }
    return (size_t)(next - first);
}
