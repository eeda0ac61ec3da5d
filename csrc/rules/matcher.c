#include "rules/matcher.h"

#include "base/integer.h"

_Static_assert(MATCHER_MEMO_BITS > 16, "a memo's entry has room for the cell, its next state and a 1");

enum { GROUP_WORDS = 8 };  // a cache line of a row, which has one bit in the summary

// ---- Making one ----

static size_t row_count(const matcher *self) { return (size_t)((self->neighbours + 1) * self->states); }

static uint64_t *row_of(const matcher *self, int input, int state) {
    return self->rows + (size_t)(input * self->states + state) * self->row_words;
}

static int shift_in_ring(int place) { return 8 * (place - (place > MIDDLE_PLACE)); }

matcher *matcher_create(int states, const int *places, int neighbours, bool permutes, size_t transitions,
                        const life_allocator *allocator) {
    matcher *self = memory_allocate(allocator, 1, sizeof *self);
    if (self != NULL) {
        self->states = states;
        self->neighbours = neighbours;
        self->permutes = permutes;
        self->transitions = transitions;
        for (int n = 0; n < neighbours; n++) {
            self->places[n] = places[n];
            self->ring_mask |= (uint64_t)UINT8_MAX << shift_in_ring(places[n]);
        }
        int64_t words = divide_up((int64_t)transitions, 64);
        self->group_words = (size_t)min_i64(words, GROUP_WORDS);
        self->summary_words = (size_t)divide_up(words, 64 * GROUP_WORDS);
        self->row_words = self->summary_words + self->group_words * (size_t)divide_up(words, GROUP_WORDS);
        self->rows = memory_allocate(allocator, row_count(self) * self->row_words, sizeof *self->rows);
        self->results = memory_allocate(allocator, transitions, 1);
    }
    if (self != NULL && (self->rows == NULL || self->results == NULL)) {
        matcher_free(self, allocator);
        self = NULL;
    }
    return self;
}

void matcher_free(matcher *self, const life_allocator *allocator) {
    if (self != NULL) {
        memory_release(allocator, self->rows, row_count(self) * self->row_words, sizeof *self->rows);
        memory_release(allocator, self->results, self->transitions, 1);
        memory_release(allocator, self, 1, sizeof *self);
    }
}

void matcher_allow(matcher *self, int input, int state, size_t word, uint64_t transitions) {
    uint64_t *row = row_of(self, input, state);
    row[word / GROUP_WORDS / 64] |= UINT64_C(1) << word / GROUP_WORDS % 64;
    row[self->summary_words + word] |= transitions;
}

// ---- Searching ----

// The result of the first transition among some bits of a word; -1 if there are none.
static int first_result(const matcher *self, size_t word, uint64_t bits) {
    return bits != 0 ? self->results[64 * word + (size_t)__builtin_ctzll(bits)] : -1;
}

// The bits that all the rows share in one word. Places that are no input repeat the cell's row, so that the
// loop unrolls.
static inline uint64_t shared_bits(const uint64_t *const rows[PLACES], size_t at) {
    uint64_t shared = UINT64_MAX;
#pragma GCC unroll 9
    for (int input = 0; input < PLACES; input++) {
        shared &= rows[input][at];
    }
    return shared;
}

// Whether a whole group has a shared bit. With no branch, this becomes vector code.
static bool group_has_match(const uint64_t *const rows[PLACES], size_t at) {
    uint64_t any = 0;
    for (size_t n = 0; n < GROUP_WORDS; n++) {
        any |= shared_bits(rows, at + n);
    }
    return any != 0;
}

static int search_group(const matcher *self, const uint64_t *const rows[PLACES], size_t first) {
    bool may_match = self->group_words < GROUP_WORDS || group_has_match(rows, self->summary_words + first);
    int result = -1;
    for (size_t word = first; may_match && result < 0 && word < first + self->group_words; word++) {
        result = first_result(self, word, shared_bits(rows, self->summary_words + word));
    }
    return result;
}

static int search_in_order(const matcher *self, const int states[PLACES]) {
    const uint64_t *rows[PLACES];
    for (int n = 0; n < PLACES; n++) {
        int input = n < self->neighbours ? n : self->neighbours;
        rows[n] = row_of(self, input, states[input]);
    }
    int result = -1;
    for (size_t summary = 0; result < 0 && summary < self->summary_words; summary++) {
        for (uint64_t rest = shared_bits(rows, summary); result < 0 && rest != 0; rest &= rest - 1) {
            result = search_group(self, rows, (64 * summary + (size_t)__builtin_ctzll(rest)) * GROUP_WORDS);
        }
    }
    return result;
}

// ---- Searching under `permute` ----

// Bipartite matching, by augmenting paths: each input needs a neighbour of its own.
typedef struct {
    unsigned allowed[MOST_NEIGHBOURS];  // for each input, a bit for each neighbour
    int taken_by[MOST_NEIGHBOURS];      // for each neighbour that is taken, its input
    unsigned taken;
    unsigned tried;
} assignment;

static bool assign(assignment *pairs, int input) {
    bool found = false;
    while (!found && (pairs->allowed[input] & ~pairs->tried) != 0) {
        unsigned vacant = pairs->allowed[input] & ~pairs->taken;
        int neighbour = __builtin_ctz(vacant != 0 ? vacant : pairs->allowed[input] & ~pairs->tried);
        pairs->tried |= 1u << neighbour;
        found = vacant != 0 || assign(pairs, pairs->taken_by[neighbour]);
        pairs->taken |= 1u << neighbour;
        pairs->taken_by[neighbour] = found ? input : pairs->taken_by[neighbour];
    }
    return found;
}

// For each input and each neighbour, the transitions of one word that allow the two together.
typedef struct {
    uint64_t of[MOST_NEIGHBOURS][MOST_NEIGHBOURS];
} pairings;

static bool holds_in_some_order(const pairings *possible, int neighbours, int bit) {
    assignment pairs = {0};
    bool holds = true;
    for (int input = 0; holds && input < neighbours; input++) {
        for (int n = 0; n < neighbours; n++) {
            pairs.allowed[input] |= (unsigned)(possible->of[input][n] >> bit & 1) << n;
        }
        pairs.tried = 0;
        holds = assign(&pairs, input);
    }
    return holds;
}

// A transition is a candidate if it allows the cell, and each of its inputs allows some neighbour.
static int search_word_in_any_order(const matcher *self, const int states[PLACES], size_t word) {
    const int count = self->neighbours;
    const size_t at = self->summary_words + word;
    pairings possible;
    uint64_t candidates = row_of(self, count, states[count])[at];
    for (int input = 0; candidates != 0 && input < count; input++) {
        uint64_t any = 0;
        for (int n = 0; n < count; n++) {
            possible.of[input][n] = row_of(self, input, states[n])[at];
            any |= possible.of[input][n];
        }
        candidates &= any;
    }
    while (candidates != 0 && !holds_in_some_order(&possible, count, __builtin_ctzll(candidates))) {
        candidates &= candidates - 1;
    }
    return first_result(self, word, candidates);
}

static int search_in_any_order(const matcher *self, const int states[PLACES]) {
    int result = -1;
    for (size_t word = 0; result < 0 && 64 * word < self->transitions; word++) {
        result = search_word_in_any_order(self, states, word);
    }
    return result;
}

int matcher_search(const matcher *self, uint64_t ring, int cell) {
    int states[PLACES] = {0};  // of each input
    for (int n = 0; n < self->neighbours; n++) {
        states[n] = (uint8_t)(ring >> shift_in_ring(self->places[n]));
    }
    states[self->neighbours] = cell;
    int result = self->permutes ? search_in_any_order(self, states) : search_in_order(self, states);
    return result >= 0 ? result : cell;
}
