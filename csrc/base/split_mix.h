// SplitMix64, by Steele, Lea and Flood: random numbers, of which each needs none of those before it.
// What a seed gives is a promise to users, so none of this may change.
#ifndef CSRC_BASE_SPLIT_MIX_H_
#define CSRC_BASE_SPLIT_MIX_H_

#include <stdint.h>

static inline uint64_t split_mix(uint64_t state, uint64_t position) {
    uint64_t z = state + (position + 1) * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

#endif  // CSRC_BASE_SPLIT_MIX_H_
