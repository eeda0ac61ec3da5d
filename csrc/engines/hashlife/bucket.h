// A bucket of the store's hash table: the numbers of a few squares, and ten bits of each one's hash. All
// those tags are compared at once, without a branch, so a search nearly always goes straight to the right
// square.
#ifndef CSRC_ENGINES_HASHLIFE_BUCKET_H_
#define CSRC_ENGINES_HASHLIFE_BUCKET_H_

#include "game_of_life.h"

enum { BUCKET_SLOTS = 6, TAG_BITS = 10, ALL_TAG_BITS = BUCKET_SLOTS * TAG_BITS };

typedef struct {
    uint64_t tags;  // and above them, how many slots are filled
    uint32_t numbers[BUCKET_SLOTS];
} bucket;

static inline uint64_t tag_of(uint64_t hash) { return hash >> (32 - TAG_BITS) & ((1 << TAG_BITS) - 1); }
static inline int bucket_count(const bucket *slots) { return (int)(slots->tags >> ALL_TAG_BITS); }

// Has the top bit of each tag that is the hash's, and perhaps of others after the first.
static inline uint64_t bucket_matches(const bucket *slots, uint64_t hash) {
    const uint64_t ones = ((UINT64_C(1) << ALL_TAG_BITS) - 1) / ((1 << TAG_BITS) - 1);
    uint64_t differences = slots->tags ^ tag_of(hash) * ones;
    return (differences - ones) & ~differences & ones << (TAG_BITS - 1);
}

// The number in the first slot that matches; 0 if there is none.
static inline uint32_t bucket_first(const bucket *slots, uint64_t matches) {
    unsigned bit = (unsigned)__builtin_ctzll(matches | UINT64_C(1) << (ALL_TAG_BITS - 1));
    return slots->numbers[bit / TAG_BITS] & -(uint32_t)(matches != 0);
}

static inline void bucket_add(bucket *slots, uint64_t hash, uint32_t number) {
    int slot = bucket_count(slots);
    slots->numbers[slot] = number;
    slots->tags += tag_of(hash) << slot * TAG_BITS | UINT64_C(1) << ALL_TAG_BITS;
}

#endif  // CSRC_ENGINES_HASHLIFE_BUCKET_H_
