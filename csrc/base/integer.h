// Arithmetic that C lacks, on life_int and on 64 bits.
#ifndef CSRC_BASE_INTEGER_H_
#define CSRC_BASE_INTEGER_H_

#include "game_of_life.h"

// ---- 768 bits ----

// These wrap, but the library's limits keep every value far below that.
life_int int_power_of_two(int exponent);
life_int int_add(life_int a, life_int b);
life_int int_plus(life_int a, int64_t b);
life_int int_subtract(life_int a, life_int b);
life_int int_negate(life_int a);
life_int int_times(life_int a, uint32_t factor);
life_int int_shift_left(life_int a, int bits);
life_int int_shift_right(life_int a, int bits);        // rounds down
uint64_t int_remainder(life_int a, uint64_t modulus);  // from 0 to modulus - 1; modulus is below 2^63

int int_compare(life_int a, life_int b);  // below, at or above 0, as a is to b
bool int_is_zero(life_int a);
bool int_is_negative(life_int a);
bool int_bit(life_int a, int bit);
int int_bit_length(life_int a);                // the least n with -2^n <= a < 2^n
double int_to_double(life_int a);              // roughly, and not for a negative one
int64_t int_clamp(life_int a, int64_t limit);  // the nearest value from -limit to limit

// ---- 64 bits ----

static inline int64_t min_i64(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t max_i64(int64_t a, int64_t b) { return a > b ? a : b; }
static inline int64_t divide_up(int64_t a, int64_t divisor) { return (a + divisor - 1) / divisor; }
static inline int64_t divide_down(int64_t a, int64_t divisor) { return a / divisor - (a % divisor < 0); }
static inline int64_t remainder_down(int64_t a, int64_t divisor) {
    return a - divide_down(a, divisor) * divisor;
}
static inline int64_t gcd_i64(int64_t a, int64_t b) { return b == 0 ? a : gcd_i64(b, a % b); }

// SplitMix64, by Steele, Lea and Flood: a counter-based random number generator, and a hash.
// What a seed gives is a promise to users, so none of this may change.
#define SPLIT_MIX_STRIDE 0x9e3779b97f4a7c15

static inline uint64_t split_mix(uint64_t state, uint64_t position) {
    uint64_t z = state + (position + 1) * SPLIT_MIX_STRIDE;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

#endif  // CSRC_BASE_INTEGER_H_
