// The loops for interleaved fields (cells/interleaved.h): a generation of the rule, and then chance's say in
// it. The draws cost several times what the rule does, so the layout is chosen to suit them.
#ifndef CSRC_KERNELS_STEP_INTERLEAVED_H_
#define CSRC_KERNELS_STEP_INTERLEAVED_H_

#include "kernels/chance.h"
#include "kernels/decide.h"

// ---- The rule ----

// Where `row_starts` tells of the word that is so much further on.
INLINE int64_t place_after(const interleaved_fields *fields, int64_t place, int64_t words) {
    int64_t next = place + words;
    return next < fields->row_words ? next : next % fields->row_words;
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

// `parts` has the terms for each vector of a line. Life has none.
INLINE void gate_interleaved(const wide_circuit *parts, interleaved_fields fields, int64_t first,
                             int64_t end) {
    for (int64_t start = first; start < end; start += INTERLEAVED_OVERRUN) {
        int64_t place = place_after(&fields, 0, start) - start;
        for (int64_t at = start; at < min_i64(start + INTERLEAVED_OVERRUN, end); at += VEC_WORDS) {
            const vec *terms = parts != NULL ? parts[(uint64_t)at % LINE_WORDS / VEC_WORDS].terms : NULL;
            row_sum above = sum_interleaved(&fields, at - fields.row_words, place + at);
            row_sum below = sum_interleaved(&fields, at + fields.row_words, place + at);
            store(fields.after + at, next_row(terms, above, sum_interleaved(&fields, at, place + at), below));
        }
    }
}

// To the strip, eight vectors side by side are one row.
SEPARATE void decide_interleaved(const circuit *rule, interleaved_fields fields, int64_t first, int64_t end) {
    strip work;
    begin_strips(&work);
    for (int64_t start = first; start < end; start += STRIP_ROWS * VEC_WORDS) {
        int64_t place = place_after(&fields, 0, start);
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
enum { DRAWN_TOGETHER = VEC_WORDS == 1 ? 2 : 4 * VEC_WORDS, KEYS_KEPT = 4 * LINE_WORDS };

// What the draws for some words need, and those words' cells that are on a field.
typedef struct {
    uint64_t numbers[DRAWN_TOGETHER];
    uint64_t on_field[DRAWN_TOGETHER];
} drawn_words;

INLINE void draw_for(const drawn_words *words, uint64_t chance, const uint64_t *keys, uint64_t *hits) {
    uint64_t undecided[DRAWN_TOGETHER];
    memcpy(undecided, words->on_field, sizeof undecided);
    draw_hits(chance, keys, words->numbers, undecided, hits, DRAWN_TOGETHER);
}

static KERNEL_TARGET void apply_chance(const lane_draws *draws, const interleaved_fields *shared,
                                       int64_t first, int64_t end) {
    const interleaved_fields fields = *shared;
    uint64_t keys[2][KEYS_KEPT];
    for (int n = 0; n < KEYS_KEPT; n++) {
        keys[DRAWS_TO_UPDATE][n] = draws->keys[DRAWS_TO_UPDATE][n % LINE_WORDS];
        keys[DRAWS_TO_FLIP][n] = draws->keys[DRAWS_TO_FLIP][n % LINE_WORDS];
    }
    const uint64_t past_row = ~(UINT64_MAX >> (63 - fields.last_bit));
    int64_t place = place_after(&fields, 0, first);
    for (int64_t at = first; at < end; at += DRAWN_TOGETHER) {
        drawn_words words;
        const uint64_t *is_last = fields.row_starts + place + interleaved_count(&fields);
        for (int n = 0; n < DRAWN_TOGETHER; n++) {
            words.numbers[n] = (uint64_t)(at + n) >> fields.lane_bits;
            words.on_field[n] = ~(is_last[n] & past_row);
        }
        uint64_t updated[DRAWN_TOGETHER];
        uint64_t flipped[DRAWN_TOGETHER];
        draw_for(&words, draws->synchrony, keys[DRAWS_TO_UPDATE] + at % LINE_WORDS, updated);
        draw_for(&words, draws->noise, keys[DRAWS_TO_FLIP] + at % LINE_WORDS, flipped);
        for (int n = 0; n < DRAWN_TOGETHER; n += VEC_WORDS) {
            vec next = choose(load(updated + n), load(fields.after + at + n), load(fields.before + at + n));
            store(fields.after + at + n, next ^ load(flipped + n));
        }
        place = place_after(&fields, place, DRAWN_TOGETHER);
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
