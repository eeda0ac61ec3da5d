#include "base/integer.h"

enum { WORD_BITS = 64, HALF_BITS = 32, INT_BITS = LIFE_INT_WORDS * WORD_BITS };

static uint64_t sign_word(life_int a) { return int_is_negative(a) ? UINT64_MAX : 0; }

life_int life_int_of(int64_t value) {
    // Written in one go: after a loop, the copy to the caller stalls on the stores.
    uint64_t sign = value < 0 ? UINT64_MAX : 0;
    life_int result = {{(uint64_t)value, sign, sign, sign, sign, sign, sign, sign, sign, sign, sign, sign}};
    _Static_assert(LIFE_INT_WORDS == 12, "every word is listed above");
    return result;
}

life_int int_power_of_two(int exponent) {
    life_int result = {{0}};
    result.words[exponent / WORD_BITS] = UINT64_C(1) << (exponent % WORD_BITS);
    return result;
}

life_int int_add(life_int a, life_int b) {
    bool carry = false;
    for (int i = 0; i < LIFE_INT_WORDS; i++) {
        uint64_t sum = a.words[i] + b.words[i] + carry;
        carry = carry ? sum <= a.words[i] : sum < a.words[i];
        a.words[i] = sum;
    }
    return a;
}

life_int int_plus(life_int a, int64_t b) { return int_add(a, life_int_of(b)); }

life_int int_subtract(life_int a, life_int b) {
    bool borrow = false;
    for (int i = 0; i < LIFE_INT_WORDS; i++) {
        uint64_t difference = a.words[i] - b.words[i] - borrow;
        borrow = borrow ? a.words[i] <= b.words[i] : a.words[i] < b.words[i];
        a.words[i] = difference;
    }
    return a;
}

life_int int_negate(life_int a) { return int_subtract(life_int_of(0), a); }

life_int int_times(life_int a, uint32_t factor) {
    uint64_t carry = 0;
    for (int i = 0; i < LIFE_INT_WORDS; i++) {
        uint64_t low = (a.words[i] & UINT32_MAX) * factor + carry;
        uint64_t high = (a.words[i] >> HALF_BITS) * factor + (low >> HALF_BITS);
        a.words[i] = high << HALF_BITS | (low & UINT32_MAX);
        carry = high >> HALF_BITS;
    }
    return a;
}

life_int int_shift_left(life_int a, int bits) {
    life_int result = {{0}};
    int whole = bits / WORD_BITS;
    int rest = bits % WORD_BITS;
    for (int i = whole; i < LIFE_INT_WORDS; i++) {
        uint64_t carried = rest > 0 && i > whole ? a.words[i - whole - 1] >> (WORD_BITS - rest) : 0;
        result.words[i] = a.words[i - whole] << rest | carried;
    }
    return result;
}

life_int int_shift_right(life_int a, int bits) {
    life_int result = {{0}};
    int rest = bits % WORD_BITS;
    for (int i = 0; i < LIFE_INT_WORDS; i++) {
        int from = i + bits / WORD_BITS;
        uint64_t low = from < LIFE_INT_WORDS ? a.words[from] : sign_word(a);
        uint64_t high = from + 1 < LIFE_INT_WORDS ? a.words[from + 1] : sign_word(a);
        result.words[i] = rest == 0 ? low : low >> rest | high << (WORD_BITS - rest);
    }
    return result;
}

uint64_t int_remainder(life_int a, uint64_t modulus) {
    // The sign's endless ones are -1, and the other bits follow by Horner's rule.
    uint64_t remainder = int_is_negative(a) ? modulus - 1 : 0;
    for (int bit = int_bit_length(a) - 1; bit >= 0; bit--) {
        remainder = (2 * remainder + int_bit(a, bit)) % modulus;
    }
    return remainder;
}

int int_compare(life_int a, life_int b) {
    life_int difference = int_subtract(a, b);
    return int_is_negative(difference) ? -1 : !int_is_zero(difference);
}

bool int_is_zero(life_int a) {
    uint64_t any = 0;
    for (int i = 0; i < LIFE_INT_WORDS; i++) {
        any |= a.words[i];
    }
    return any == 0;
}

bool int_is_negative(life_int a) { return int_bit(a, INT_BITS - 1); }

bool int_bit(life_int a, int bit) { return a.words[bit / WORD_BITS] >> (bit % WORD_BITS) & 1; }

int int_bit_length(life_int a) {
    uint64_t sign = sign_word(a);
    int top = LIFE_INT_WORDS - 1;
    while (top > 0 && a.words[top] == sign) {
        top--;
    }
    uint64_t word = a.words[top] ^ sign;
    return word == 0 ? 0 : (top + 1) * WORD_BITS - __builtin_clzll(word);
}

double int_to_double(life_int a) {
    double value = 0;
    for (int i = LIFE_INT_WORDS - 1; i >= 0; i--) {
        value = value * 0x1p64 + (double)a.words[i];
    }
    return value;
}

bool life_int_to_i64(life_int value, int64_t *out) {
    bool fits = int_bit_length(value) < WORD_BITS;
    if (fits) {
        *out = (int64_t)value.words[0];
    }
    return fits;
}

int64_t int_clamp(life_int a, int64_t limit) {
    int64_t value = 0;
    if (!life_int_to_i64(a, &value)) {
        value = int_is_negative(a) ? -limit : limit;
    }
    return max_i64(-limit, min_i64(value, limit));
}

bool life_int_parse(const char *text, size_t length, life_int *out) {
    bool negative = length > 0 && text[0] == '-';
    size_t start = length > 0 && (negative || text[0] == '+');
    life_int value = {{0}};
    bool valid = start < length;
    for (size_t i = start; valid && i < length; i++) {
        // Another digit adds under four bits.
        valid = text[i] >= '0' && text[i] <= '9' && int_bit_length(value) < INT_BITS - 5;
        value = int_plus(int_times(value, 10), text[i] - '0');
    }
    if (valid) {
        *out = negative ? int_negate(value) : value;
    }
    return valid;
}

// Divides a magnitude by ten and returns the digit that falls off.
static char take_last_digit(life_int *magnitude) {
    uint64_t remainder = 0;
    for (int i = LIFE_INT_WORDS - 1; i >= 0; i--) {
        uint64_t high = remainder << HALF_BITS | magnitude->words[i] >> HALF_BITS;
        uint64_t low = high % 10 << HALF_BITS | (magnitude->words[i] & UINT32_MAX);
        magnitude->words[i] = high / 10 << HALF_BITS | low / 10;
        remainder = low % 10;
    }
    return (char)('0' + remainder);
}

void life_int_format(life_int value, char text[LIFE_INT_TEXT_SIZE]) {
    char reversed[LIFE_INT_TEXT_SIZE];
    int count = 0;
    life_int magnitude = int_is_negative(value) ? int_negate(value) : value;
    do {
        reversed[count++] = take_last_digit(&magnitude);
    } while (!int_is_zero(magnitude));
    if (int_is_negative(value)) {
        reversed[count++] = '-';
    }
    for (int i = 0; i < count; i++) {
        text[i] = reversed[count - 1 - i];
    }
    text[count] = '\0';
}
