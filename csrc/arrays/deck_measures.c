#include "arrays/deck_measures.h"

#include <string.h>

#include "base/integer.h"

enum { SPARE_STACK = 2, STARTING_STACK = 4 };  // the spare one has its next generation beside it

// Some of a deck's fields, a bit for each.
typedef struct {
    uint64_t words[LINE_WORDS];
} field_set;

typedef struct {
    deck *cards;
    const measures *measured;
    int64_t stride;  // between its rows
    int64_t targets[STACK_FIELDS];
    stack ahead;  // a second copy of the fields
} survey;

// ---- Sets of fields ----

static void set_add(field_set *set, int64_t n) { set->words[n / 64] |= UINT64_C(1) << n % 64; }

// Removes one of its fields and gives it, or gives -1.
static int64_t set_take(field_set *set) {
    int64_t word = 0;
    while (word < LINE_WORDS && set->words[word] == 0) {
        word++;
    }
    int64_t n = word < LINE_WORDS ? 64 * word + __builtin_ctzll(set->words[word]) : -1;
    if (n >= 0) {
        set->words[word] &= set->words[word] - 1;
    }
    return n;
}

// Those of some fields that have the same cells in both copies.
static field_set agreeing(const survey *self, field_set some) {
    uint64_t unlike[LINE_WORDS];
    self->cards->kernel->compare_stacks(&self->cards->fields, &self->ahead, unlike);
    for (int word = 0; word < LINE_WORDS; word++) {
        some.words[word] &= ~unlike[word];
    }
    return some;
}

static void copy_fields(const deck *cards, uint64_t *to, const uint64_t *from, field_set some) {
    for (int64_t at = 0; at < deck_cells(cards) * LINE_WORDS; at += LINE_WORDS) {
        for (int word = 0; word < LINE_WORDS; word++) {
            to[at + word] ^= (to[at + word] ^ from[at + word]) & some.words[word];
        }
    }
}

static void copy_stack(const deck *cards, uint64_t *to, const uint64_t *from) {
    memcpy(to, from, (size_t)deck_cells(cards) * LINE_WORDS * sizeof *to);
}

static void start_again(const survey *self) {
    copy_stack(self->cards, self->cards->fields.before, deck_stack(self->cards, STARTING_STACK));
}

// ---- Counting ----

static void read_counts(const kernel *loops, const stack_counts *counts, uint16_t numbers[STACK_FIELDS]) {
    uint8_t digits[STACK_FIELDS];
    memset(numbers, 0, STACK_FIELDS * sizeof *numbers);
    for (int place = STACK_COUNT_DIGITS - 1; place >= 0; place--) {
        loops->unpack(counts->digits[place], STACK_FIELDS, digits);
        for (int n = 0; n < STACK_FIELDS; n++) {
            numbers[n] = (uint16_t)(2 * numbers[n] + digits[n]);
        }
    }
}

// Of the step that has just been made.
static void count_changes(const deck *cards, uint16_t births[STACK_FIELDS], uint16_t deaths[STACK_FIELDS]) {
    stack step = cards->fields;
    step.before = cards->fields.after;
    step.after = cards->fields.before;
    stack_counts born;
    stack_counts died;
    cards->kernel->count_changes(&step, &born, &died);
    read_counts(cards->kernel, &born, births);
    read_counts(cards->kernel, &died, deaths);
}

static void write_row(const survey *self, int64_t *rows, int64_t row, const uint16_t numbers[STACK_FIELDS]) {
    int64_t *out = rows + row * self->stride;
    for (int64_t n = 0, count = self->cards->count; n < count; n++) {
        out[self->targets[n]] = numbers[n];
    }
}

static bool count_each_step(const survey *self) {
    deck *cards = self->cards;
    const measures *measured = self->measured;
    uint16_t population[STACK_FIELDS];
    uint16_t births[STACK_FIELDS];
    uint16_t deaths[STACK_FIELDS];
    // The first population is what was born from nothing.
    memset(cards->fields.after, 0, (size_t)deck_cells(cards) * LINE_WORDS * sizeof(uint64_t));
    count_changes(cards, population, deaths);
    write_row(self, measured->population, 0, population);
    bool goes_on = true;
    for (int64_t row = 0; goes_on && row < measured->generations; row++) {
        goes_on = deck_step(cards, &cards->fields);
        count_changes(cards, births, deaths);
        for (int n = 0; n < STACK_FIELDS; n++) {
            population[n] = (uint16_t)(population[n] + births[n] - deaths[n]);
        }
        write_row(self, measured->births, row, births);
        write_row(self, measured->deaths, row, deaths);
        write_row(self, measured->population, row + 1, population);
    }
    return goes_on;
}

// ---- Repeats ----

static int64_t *period_of(const survey *self, int64_t n) { return &self->measured->period[self->targets[n]]; }

static bool find_periods(const survey *self) {
    deck *cards = self->cards;
    field_set all = {{0}};
    for (int64_t n = 0; n < cards->count; n++) {
        set_add(&all, n);
        *period_of(self, n) = 0;
        self->measured->settles_at[self->targets[n]] = -1;
    }
    copy_stack(cards, self->ahead.before, cards->fields.before);
    start_again(self);
    bool goes_on = true;
    for (int64_t left = self->measured->generations; goes_on && left > 0; left--) {
        field_set found = agreeing(self, all);
        for (int64_t n = set_take(&found); n >= 0; n = set_take(&found)) {
            *period_of(self, n) = left;
        }
        goes_on = deck_step(cards, &cards->fields);
    }
    return goes_on;
}

// The fields whose period is the least above `period`, and that period, which is 0 if there are none.
static field_set next_by_period(const survey *self, int64_t *period) {
    int64_t least = INT64_MAX;
    for (int64_t n = 0; n < self->cards->count; n++) {
        least = *period_of(self, n) > *period ? min_i64(least, *period_of(self, n)) : least;
    }
    field_set found = {{0}};
    for (int64_t n = 0; n < self->cards->count; n++) {
        found.words[n / 64] |= (uint64_t)(*period_of(self, n) == least) << n % 64;
    }
    *period = least < INT64_MAX ? least : 0;
    return found;
}

// Puts each field of the second copy its own period past the start.
static bool give_head_starts(const survey *self) {
    deck *cards = self->cards;
    int64_t generation = 0;
    int64_t period = 0;
    bool goes_on = true;
    start_again(self);
    for (field_set some = next_by_period(self, &period); goes_on && period > 0;
         some = next_by_period(self, &period)) {
        for (; goes_on && generation < period; generation++) {
            goes_on = deck_step(cards, &cards->fields);
        }
        copy_fields(cards, self->ahead.before, cards->fields.before, some);
    }
    return goes_on;
}

static bool find_starts(survey *self) {
    deck *cards = self->cards;
    field_set sought = {{0}};
    int64_t left = 0;
    for (int64_t n = 0; n < cards->count; n++) {
        if (*period_of(self, n) > 0) {
            set_add(&sought, n);
            left++;
        }
    }
    start_again(self);
    bool goes_on = true;
    for (int64_t generation = 0; goes_on && left > 0; generation++) {
        field_set found = agreeing(self, sought);
        for (int64_t n = set_take(&found); n >= 0; n = set_take(&found), left--) {
            self->measured->settles_at[self->targets[n]] = generation;
            sought.words[n / 64] ^= UINT64_C(1) << n % 64;
        }
        goes_on = deck_step(cards, &cards->fields) && deck_step(cards, &self->ahead);
    }
    return goes_on;
}

bool deck_measure(deck *self, const record *kept) {
    survey work = {self, kept->measured, kept->fields, .ahead = self->fields};
    work.ahead.before = deck_stack(self, SPARE_STACK);
    work.ahead.after = deck_stack(self, SPARE_STACK + 1);
    for (int64_t n = 0; n < self->count; n++) {
        work.targets[n] = batch_entry_at(self->source, self->first + n).target;
    }
    copy_stack(self, deck_stack(self, STARTING_STACK), self->fields.before);
    return count_each_step(&work) && find_periods(&work) && give_head_starts(&work) && find_starts(&work);
}
