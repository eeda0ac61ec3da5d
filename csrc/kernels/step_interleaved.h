// The loops for interleaved fields (cells/interleaved.h): a generation of the rule, and then chance's say in
// it. The draws cost several times what the rule does, so the layout is chosen to suit them.
#ifndef CSRC_KERNELS_STEP_INTERLEAVED_H_
#define CSRC_KERNELS_STEP_INTERLEAVED_H_

#include "kernels/chance.h"
#include "kernels/decide.h"

// ---- The rule ----

// A word's place in its row, which is where `row_starts` tells of it. `words` is less than a row.
INLINE int64_t place_after(const interleaved_fields *fields, int64_t place, int64_t words) {
    return place + words < fields->row_words ? place + words : place + words - fields->row_words;
}

// At the ends of a row, the neighbours come from its other end, or are dead.
INLINE row_sum sum_interleaved(const interleaved_fields *fields, int64_t at, int64_t place) {
    const uint64_t *words = fields->before + at;
    int64_t beside = interleaved_count(fields);
    int64_t across = fields->row_words - beside;
    vec is_first = load(fields->row_starts + place);
    vec is_last = load(fields->row_starts + place + beside);
    vec wraps = broadcast(fields->wraps ? UINT64_MAX : 0);
    vec first = load(words - across) & wraps;
    vec last = (load(words + across) & wraps) << (63 - fields->last_bit);
    vec cells = xor_and(load(words), is_last, (first + first) << fields->last_bit);
    return sum_row(from_west(cells, choose(is_first, last, load(words - beside))), cells,
                   from_east(cells, choose(is_last, first, load(words + beside))));
}

// The vector at `at`, and those straight below it up to `last`. Each row's sums serve three of them. `parts`
// has the terms for each vector of a line. Life has none.
INLINE void gate_downwards(const wide_circuit *parts, const interleaved_fields *fields, int64_t at,
                           int64_t last, int64_t place) {
    const vec *terms = parts != NULL ? parts[(uint64_t)at % LINE_WORDS / VEC_WORDS].terms : NULL;
    row_sum above = sum_interleaved(fields, at - fields->row_words, place);
    row_sum row = sum_interleaved(fields, at, place);
    for (; at <= last; at += fields->row_words) {
        row_sum below = sum_interleaved(fields, at + fields->row_words, place);
        store(fields->after + at, next_row(terms, above, row, below));
        above = row;
        row = below;
    }
}

// A vector may run on into the next row, but not past the end, where another thread may be at work. So the
// last is stepped by itself, as are all if each holds many rows.
INLINE void gate_interleaved(const wide_circuit *parts, interleaved_fields fields, int64_t first,
                             int64_t end) {
    const int64_t last = first + (end - first - 1) / VEC_WORDS * VEC_WORDS;
    const int64_t stride = VEC_WORDS % fields.row_words;
    const bool walks_down = 2 * fields.row_words >= VEC_WORDS;
    const int64_t tops_end = walks_down ? min_i64(first + fields.row_words, last) : last;
    int64_t place = first % fields.row_words;
    for (int64_t at = first; at < tops_end; at += VEC_WORDS) {
        gate_downwards(parts, &fields, at, walks_down ? last : at, place);
        place = place_after(&fields, place, stride);
    }
    gate_downwards(parts, &fields, last, last, last % fields.row_words);
}

// To the strip, eight vectors side by side are one row.
SEPARATE void decide_interleaved(const circuit *rule, interleaved_fields fields, int64_t first, int64_t end) {
    strip work;
    begin_strips(&work);
    for (int64_t start = first; start < end; start += STRIP_ROWS * VEC_WORDS) {
        int64_t place = start % fields.row_words;
        for (int n = 0; n < 3 * STRIP_ROWS; n++) {
            int64_t along = n % STRIP_ROWS * VEC_WORDS;
            int64_t at = start + along + (n / STRIP_ROWS - 1) * fields.row_words;
            row_sum fetched = sum_interleaved(&fields, at, place + along);
            work.sides[0][n] = fetched.west;
            work.sides[1][n] = fetched.cell;
            work.sides[2][n] = fetched.east;
        }
        memcpy(fields.after + start, next_vectors(rule, &work, 0, STRIP_ROWS, false),
               STRIP_ROWS * sizeof(vec));
    }
}

static KERNEL_TARGET void step_interleaved(const lane_rules *rules, const interleaved_fields *fields,
                                           int64_t first, int64_t end) {
    if (rules->shared == NULL) {
        wide_circuit parts[LINE_WORDS / VEC_WORDS];
        for (int n = 0; n < CIRCUIT_TERMS * LINE_WORDS / VEC_WORDS; n++) {
            int part = n / CIRCUIT_TERMS;
            parts[part].terms[n % CIRCUIT_TERMS] = load(&rules->terms[n % CIRCUIT_TERMS][part * VEC_WORDS]);
        }
        gate_interleaved(parts, *fields, first, end);
    } else if (rules->shared->kind == GATES_OF_LIFE) {
        gate_interleaved(NULL, *fields, first, end);
    } else {
        decide_interleaved(rules->shared, *fields, first, end);
    }
}

// ---- Chance ----

// The more words are drawn for together, the longer the last takes to be decided. The fewer, the more often
// the processor guesses wrongly when that will be.
enum {
    DRAWN_TOGETHER = VEC_WORDS == 1 ? 2 : 4 * VEC_WORDS,
    KEYS_KEPT = DRAWN_TOGETHER > LINE_WORDS ? DRAWN_TOGETHER : LINE_WORDS,
};

// Flips those of the next words' cells that `undecided` has and chance hits, and moves their keys on.
INLINE void flip_hits(uint64_t chance, uint64_t *keys, uint64_t leap, uint64_t *undecided, uint64_t *cells) {
    const uint64_t zeros[DRAWN_TOGETHER] = {0};
    uint64_t hits[DRAWN_TOGETHER];
    draw_hits(chance, keys, zeros, undecided, hits, DRAWN_TOGETHER);
    for (int n = 0; n < DRAWN_TOGETHER; n += VEC_WORDS) {
        store(cells + n, load(cells + n) ^ load(hits + n));
        store(keys + n, load(keys + n) + leap);
    }
}

// Only the cells that the rule would change need a draw for being updated.
static KERNEL_TARGET void apply_chance(const lane_draws *draws, const interleaved_fields *shared,
                                       int64_t first, int64_t end) {
    const interleaved_fields fields = *shared;
    const uint64_t leap = key_from_word(0, KEYS_KEPT >> fields.lane_bits);
    const vec past_row = broadcast(~(UINT64_MAX >> (63 - fields.last_bit)));
    const int64_t stride = DRAWN_TOGETHER % fields.row_words;
    uint64_t keys[2][KEYS_KEPT];
    for (int n = 0; n < KEYS_KEPT; n++) {
        uint64_t word = (uint64_t)(first + n) >> fields.lane_bits;
        keys[DRAWS_TO_UPDATE][n] = key_from_word(draws->keys[DRAWS_TO_UPDATE][n % LINE_WORDS], word);
        keys[DRAWS_TO_FLIP][n] = key_from_word(draws->keys[DRAWS_TO_FLIP][n % LINE_WORDS], word);
    }
    int64_t place = first % fields.row_words;
    for (int64_t at = first; at < end; at += DRAWN_TOGETHER) {
        uint64_t cells[DRAWN_TOGETHER];
        uint64_t on_field[DRAWN_TOGETHER];
        uint64_t changing[DRAWN_TOGETHER];
        for (int n = 0; n < DRAWN_TOGETHER; n += VEC_WORDS) {
            vec inside = ~(load(fields.row_starts + place + interleaved_count(&fields) + n) & past_row);
            store(cells + n, load(fields.before + at + n));
            store(on_field + n, inside);
            store(changing + n, (load(cells + n) ^ load(fields.after + at + n)) & inside);
        }
        uint64_t turn = (uint64_t)at % KEYS_KEPT;
        flip_hits(draws->synchrony, keys[DRAWS_TO_UPDATE] + turn, leap, changing, cells);
        flip_hits(draws->noise, keys[DRAWS_TO_FLIP] + turn, leap, on_field, cells);
        for (int n = 0; n < DRAWN_TOGETHER; n += VEC_WORDS) {
            store(fields.after + at + n, load(cells + n));
        }
        place = place_after(&fields, place, stride);
    }
}

// ---- Counting ----

// From `before` to `after`.
static KERNEL_TARGET void count_interleaved(const interleaved_fields *fields, lane_changes *changes) {
    lane_changes found = {{0}, {0}};
    int64_t whole = fields->words / LINE_WORDS * LINE_WORDS;
    for (int64_t at = 0; at < whole; at += LINE_WORDS) {
#pragma GCC unroll 1
        for (int n = 0; n < LINE_WORDS; n++) {
            found.born[n] += __builtin_popcountll(fields->after[at + n] & ~fields->before[at + n]);
            found.died[n] += __builtin_popcountll(fields->before[at + n] & ~fields->after[at + n]);
        }
    }
    for (int64_t at = whole; at < fields->words; at++) {
        found.born[0] += __builtin_popcountll(fields->after[at] & ~fields->before[at]);
        found.died[0] += __builtin_popcountll(fields->before[at] & ~fields->after[at]);
    }
    for (int n = 1; fields->lane_bits == 0 && n < LINE_WORDS; n++) {
        found.born[0] += found.born[n];
        found.died[0] += found.died[n];
    }
    *changes = found;
}

#endif  // CSRC_KERNELS_STEP_INTERLEAVED_H_
