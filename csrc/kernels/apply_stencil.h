// The loops of a stencil, which cells/stencil.h explains.
#ifndef CSRC_KERNELS_APPLY_STENCIL_H_
#define CSRC_KERNELS_APPLY_STENCIL_H_

#include "kernels/gates.h"
#include "kernels/sum_lanes.h"

// ---- Looking up each byte of a vector ----

#ifdef HAS_SIXTEEN_BYTE_LOOK_UP

enum { LOOK_UPS_AT_ONCE = VEC_BYTES };

INLINE vec entries_at(const uint8_t *table, int size, vec indices) {
    vec found = broadcast(0);
#pragma GCC unroll 4
    for (int first = 0; first < size; first += 16) {
        found |= pick_of_sixteen(table, first, indices);
    }
    return found;
}

#else

enum { LOOK_UPS_AT_ONCE = 1 };

LANEWISE vec entries_at(const uint8_t *table, int size, vec indices) {
    lanes_of_1 found = (lanes_of_1)indices;
    for (int n = 0; n < VEC_BYTES; n++) {
        found[n] = table[found[n] & (size - 1)];
    }
    return (vec)found;
}

#endif

// All ones for each cell that the table brings to life.
INLINE vec lives_by(const uint8_t *table, vec above, vec row, vec below) {
    static const uint8_t BITS[16] = {128, 64, 32, 16, 8, 4, 2, 1};
    vec bit = entries_at(BITS, 16, below);
#ifdef HAS_BYTE_LOOK_UP
    vec entries = pick_bytes(load_table(table), above << 3, row);
#else
    vec entries = entries_at(table, STENCIL_TABLE_BYTES, above << 3 | row);
#endif
    return equal_bytes(entries & bit, bit);
}

// ---- Codes ----

INLINE vec alive_among(const stencil_rule *rule, vec cells) {
    vec less_one = subtract_lanes(cells & fill_lanes(rule->alive_mask, 1), fill_lanes(1, 1), 1);
    return lanes_at_most(less_one, fill_lanes(rule->alive_most - 1, 1), 1);
}

// Nothing is read past the end of the cells: the last vector overlaps the one before.
INLINE void find_alive(const stencil_rule *rule, const uint8_t *cells, int64_t count, uint8_t *alive) {
    const uint8_t *from = count < VEC_BYTES ? memcpy(alive, cells, (size_t)count) : cells;
    int64_t last = count < VEC_BYTES ? 0 : count - VEC_BYTES;
    for (int64_t at = 0; at < last; at += VEC_BYTES) {
        store(alive + at, alive_among(rule, load(from + at)));
    }
    store(alive + last, alive_among(rule, load(from + last)));
}

// Of some whole rows.
INLINE void find_codes(stencil field, const stencil_rule *rule, const uint8_t *cells, int64_t count,
                       uint8_t *codes) {
    const vec joined = broadcast(field.wraps ? UINT64_MAX : 0);
    find_alive(rule, cells, count, field.alive);
    for (int64_t at = 0; at < count; at += VEC_BYTES) {
        const uint8_t *own = field.alive + at;
        vec west = choose(load(field.row_starts + at), load(own + field.width - 1) & joined, load(own - 1));
        vec east =
            choose(load(field.row_starts + at + 1), load(own - field.width + 1) & joined, load(own + 1));
        store(codes + at, choose(4 * broadcast(EACH_BYTE), west,
                                 choose(2 * broadcast(EACH_BYTE), load(own), east & EACH_BYTE)));
    }
}

// ---- Results ----

// A cell counts up if it is born, fails to survive, or is dying already. After the last state comes 0.
INLINE vec decayed(vec cells, vec lives, int states) {
    const vec one = broadcast(EACH_BYTE);
    vec stays = choose(lives, equal_bytes(cells, one), equal_bytes(cells, broadcast(0)));
    vec next = add_lanes(cells, one & ~stays, 1);
    return next & ~equal_bytes(next, fill_lanes(states, 1));
}

// The codes of the cells `offset` away, or for the cells `at_edge`, of those on the far side of their field.
INLINE vec codes_beside(stencil field, const uint8_t *codes, int64_t offset, const uint8_t *at_edge) {
    vec wrapped = load(codes + offset - offset * field.height) & broadcast(field.wraps ? UINT64_MAX : 0);
    return choose(load(at_edge), wrapped, load(codes + offset));
}

// What is a constant in each loop.
typedef struct {
    int states;  // the rule's; only 0 and 2 are constants
    bool has_whole_fields;
} loop_kind;

INLINE vec result_at(stencil field, const stencil_rule *rule, loop_kind kind, const uint8_t *cells,
                     int64_t at) {
    const uint8_t *codes = field.codes + 2 * field.width + at;
    vec row = load(codes);
    vec above = kind.has_whole_fields ? codes_beside(field, codes, -field.width, field.top_rows + at)
                                      : load(codes - field.width);
    vec below = kind.has_whole_fields
                    ? codes_beside(field, codes, field.width, field.top_rows + at + field.width)
                    : load(codes + field.width);
    return kind.states == 0 ? entries_at(rule->table, 16, above) +
                                  entries_at(rule->table + STENCIL_COUNTS_APART, 16, row) +
                                  entries_at(rule->table + 2 * STENCIL_COUNTS_APART, 16, below)
           : kind.states == LIFE_STATES
               ? lives_by(rule->table, above, row, below) & EACH_BYTE
               : decayed(load(cells + at), lives_by(rule->table, above, row, below), kind.states);
}

// The last vector overlaps the one before, so it is worked out before any result can have replaced a cell.
// Fewer cells than a vector go by way of `alive`.
INLINE void find_results(stencil field, const stencil_rule *rule, loop_kind kind, const uint8_t *cells,
                         int64_t count, uint8_t *results) {
    const bool is_short = count < VEC_BYTES;
    const int64_t last = is_short ? 0 : count - VEC_BYTES;
    vec ending =
        result_at(field, rule, kind, is_short ? memcpy(field.alive, cells, (size_t)count) : cells, last);
    for (int64_t at = 0; at < last; at += VEC_BYTES) {
        store(results + at, result_at(field, rule, kind, cells, at));
    }
    store(is_short ? field.alive : results + last, ending);
    if (is_short) {
        memcpy(results, field.alive, (size_t)count);
    }
}

INLINE void finish_band(stencil field, const stencil_rule *rule, bool has_whole_fields, const uint8_t *cells,
                        int64_t count, uint8_t *results) {
    if (rule->states == 0) {
        find_results(field, rule, (loop_kind){0, has_whole_fields}, cells, count, results);
    } else if (rule->states == LIFE_STATES) {
        find_results(field, rule, (loop_kind){LIFE_STATES, has_whole_fields}, cells, count, results);
    } else {
        find_results(field, rule, (loop_kind){rule->states, has_whole_fields}, cells, count, results);
    }
}

// ---- Fields ----

// For a field of several bands: codes the one that starts at row `y`, and the row below it. Those of the row
// above and of its own first row were the last two of the band before.
INLINE void code_band(stencil field, const stencil_rule *rule, const uint8_t *cells, int64_t y) {
    const size_t row_bytes = (size_t)field.width;
    uint8_t *first = field.codes + 2 * field.width;
    int64_t known = y > 0;
    int64_t end = min_i64(field.band + 1, field.height - y);
    if (y > 0) {
        memmove(first - field.width, first + (field.band - 1) * field.width, 2 * row_bytes);
    } else if (field.wraps) {
        find_codes(field, rule, cells + (field.height - 1) * field.width, field.width, first - field.width);
    } else {
        memset(first - field.width, 0, row_bytes);
    }
    find_codes(field, rule, cells + (y + known) * field.width, (end - known) * field.width,
               first + known * field.width);
    if (y == 0 && field.wraps) {
        memcpy(field.codes, first, row_bytes);
    }
    if (end <= field.band) {
        memcpy(first + end * field.width, field.codes, row_bytes);
    }
}

static KERNEL_TARGET void apply_stencil(const stencil *space, const stencil_rule *shared,
                                        const uint8_t *cells, int64_t fields, uint8_t *results) {
    const stencil field = *space;
    const stencil_rule rule = *shared;  // which no store can then change
    const int64_t rows = fields * field.height;
    for (int64_t row = 0, y = 0, taken = 0; row < rows; row += taken) {
        const int64_t first = row * field.width;
        if (field.band >= field.height) {
            taken = min_i64(field.band, rows - row);
            find_codes(field, &rule, cells + first, taken * field.width, field.codes + 2 * field.width);
            finish_band(field, &rule, true, cells + first, taken * field.width, results + first);
        } else {
            taken = min_i64(field.band, field.height - y);
            code_band(field, &rule, cells + first - y * field.width, y);
            finish_band(field, &rule, false, cells + first, taken * field.width, results + first);
            y = y + taken < field.height ? y + taken : 0;
        }
    }
}

#endif  // CSRC_KERNELS_APPLY_STENCIL_H_
