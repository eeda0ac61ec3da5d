// One generation of a block of triangles. As in game_of_life.c, the neighbours are added up in binary, with a
// vector for each digit of the count.
#ifndef CSRC_KERNELS_STEP_TRIANGLES_H_
#define CSRC_KERNELS_STEP_TRIANGLES_H_

#include "kernels/gates.h"
#include "kernels/sum_lanes.h"

enum { TRIANGLE_COUNTS = 13, COUNT_DIGITS = 4 };

// Each vector is all ones or all zeros.
typedef struct {
    vec places[TRIANGLE_PLACES];
    vec fates[2][TRIANGLE_COUNTS];  // of a dead cell and of a live one
} wide_triangles;

INLINE vec all_if(unsigned bits, int bit) { return broadcast(-(uint64_t)(bits >> bit & 1)); }

INLINE void widen_triangles(const triangle_rule *rule, wide_triangles *wide) {
    for (int place = 0; place < TRIANGLE_PLACES; place++) {
        wide->places[place] = all_if(rule->places, place);
    }
    for (int count = 0; count < TRIANGLE_COUNTS; count++) {
        wide->fates[0][count] = all_if(rule->counts.birth, count);
        wide->fates[1][count] = all_if(rule->counts.survival, count);
    }
}

// Some cells of a row, with the words on either side of them.
typedef struct {
    vec west;
    vec own;
    vec east;
} three_words;

INLINE three_words words_at(const uint64_t *words, int64_t column_words) {
    three_words row = {load(words - column_words), load(words), load(words + column_words)};
    return row;
}

INLINE three_words choose_words(vec mask, three_words if_set, three_words if_clear) {
    three_words row = {choose(mask, if_set.west, if_clear.west), choose(mask, if_set.own, if_clear.own),
                       choose(mask, if_set.east, if_clear.east)};
    return row;
}

// The cells that lie so far to that side of the row's own.
INLINE vec to_west(three_words row, int cells) { return row.own << cells | row.west >> (64 - cells); }
INLINE vec to_east(three_words row, int cells) { return row.own >> cells | row.east << (64 - cells); }

// Adds three bits. The sum's twos digit goes to `carry`.
INLINE vec add_three(vec a, vec b, vec c, vec *carry) {
    *carry = majority(a, b, c);
    return parity(a, b, c);
}

typedef struct {
    vec digits[COUNT_DIGITS];
} triangle_count;

// `base` has the cell beyond each triangle's flat side, and `tip` the one beyond its point. A triangle's
// neighbour in its row points the other way, so the two change places an odd number of cells away.
INLINE triangle_count count_triangles(const vec *places, three_words base, three_words row, three_words tip) {
    triangle_count count;
    vec twos[6];
    vec fours[3];
    vec ones =
        add_three(to_west(base, 2) & places[0], to_west(tip, 1) & places[1], base.own & places[2], &twos[0]);
    ones = add_three(ones, to_east(tip, 1) & places[3], to_east(base, 2) & places[4], &twos[1]);
    ones = add_three(ones, to_west(row, 2) & places[5], to_west(row, 1) & places[6], &twos[2]);
    ones = add_three(ones, to_east(row, 1) & places[8], to_east(row, 2) & places[9], &twos[3]);
    ones = add_three(ones, to_west(base, 1) & places[11], tip.own & places[12], &twos[4]);
    count.digits[0] = add_three(ones, to_east(base, 1) & places[13], broadcast(0), &twos[5]);
    count.digits[1] = add_three(add_three(twos[0], twos[1], twos[2], &fours[0]),
                                add_three(twos[3], twos[4], twos[5], &fours[1]), broadcast(0), &fours[2]);
    count.digits[2] = add_three(fours[0], fours[1], fours[2], &count.digits[3]);
    return count;
}

// Each digit of the count halves the fates that are left.
INLINE vec fate_of_triangles(const wide_triangles *rule, vec alive, const triangle_count *found) {
    vec fates[TRIANGLE_COUNTS];
    UNROLLED
    for (int count = 0; count < TRIANGLE_COUNTS; count++) {
        fates[count] = choose(alive, rule->fates[1][count], rule->fates[0][count]);
    }
    UNROLLED
    for (int digit = 0; digit < COUNT_DIGITS; digit++) {
        UNROLLED
        for (int count = 0; count < TRIANGLE_COUNTS; count++) {
            int other = count + (1 << digit);
            if (count % (2 << digit) == 0 && other < TRIANGLE_COUNTS) {
                fates[count] = choose(found->digits[digit], fates[other], fates[count]);
            }
        }
    }
    return fates[0];
}

// It reads a column and a word beyond each end of the block, and its outermost cells come out wrong. `downs`
// has the triangles of a column that point down.
SEPARATE void step_triangles(const triangle_rule *rule, const block *cells, const uint64_t *downs,
                             uint64_t *next) {
    wide_triangles wide;
    widen_triangles(rule, &wide);
    const int64_t words = cells->lines * LINE_WORDS;
    for (int64_t column = 0; column < cells->columns; column++) {
        const uint64_t *own = cells->words + column * words;
        for (int64_t at = 0; at < words; at += VEC_WORDS) {
            // A lane's last row is above the next lane's first.
            int64_t up = at < LINE_WORDS ? at + words - LINE_WORDS - 1 : at - LINE_WORDS;
            int64_t down = at < words - LINE_WORDS ? at + LINE_WORDS : at - words + LINE_WORDS + 1;
            three_words above = words_at(own + up, words);
            three_words row = words_at(own + at, words);
            three_words below = words_at(own + down, words);
            triangle_count count = count_triangles(wide.places, choose_words(load(downs + at), above, below),
                                                   row, choose_words(load(downs + at), below, above));
            store(next + column * words + at, fate_of_triangles(&wide, row.own, &count));
        }
    }
}

#endif  // CSRC_KERNELS_STEP_TRIANGLES_H_
