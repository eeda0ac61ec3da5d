// Records up to 512 fields at once, as the bit-sliced batch of cells/bitsliced.h.
#include <string.h>

#include "arrays/recorders.h"
#include "base/integer.h"

enum {
    LINE_BYTES = 8 * LINE_WORDS,
    LEAST_SNAPSHOT_GAP = 16,  // generations
};

// A buffer holds one generation of all the fields. Frames need two, for before and after a step. Measures
// need two more for a second copy of the fields, and one for generation 0.
enum { AHEAD_BUFFER = 2, START_BUFFER = 4, BUFFERS_TO_FILM = 2, BUFFERS_TO_MEASURE = 5 };

// Some of the fields, a bit for each.
typedef struct {
    uint64_t words[LINE_WORDS];
} field_set;

typedef struct {
    bitsliced_job job;
    bitsliced_batch fields;
    uint64_t terms[CIRCUIT_TERMS][LINE_WORDS];
    int phase;  // only frames keep it, so two rules that alternate are never measured here
    // The rest is for measures.
    const life_measures *measured;
    int64_t stride;  // between their rows
    int64_t targets[BITSLICED_FIELDS];
    bitsliced_batch ahead;  // the second copy
} recorder;

// Each buffer has empty lines on both sides, as cells/bitsliced.h asks.
static size_t words_for(const life_grid *space, int buffers) {
    int64_t gap = max_i64(space->width, BITSLICED_LINES_COUNTED);
    return (size_t)(buffers * space->width * space->height + (buffers + 1) * gap) * LINE_WORDS;
}

size_t bitsliced_words(const life_grid *space, const life_record *kept) {
    return words_for(space, kept->filmed != NULL ? BUFFERS_TO_FILM : BUFFERS_TO_MEASURE);
}

static uint64_t *buffer_at(const recorder *self, int n) {
    return self->job.words + words_for(&self->job.source->grid, n);
}

static int64_t cells_of(const recorder *self) { return self->fields.width * self->fields.height; }

static life_batch_entry entry_at(const recorder *self, int64_t n) {
    return batch_entry_at(self->job.source, self->job.first + n);
}

// ---- Fields in and out ----

// Up to eight fields from the nth on, a byte a cell, go into one byte of each line.
static void pack_fields(const recorder *self, int64_t n) {
    int64_t cells = cells_of(self);
    uint8_t bits[BITSLICED_MOST_CELLS];
    memset(bits, 0, (size_t)cells);
    for (int64_t place = 0; place < min_i64(self->job.count - n, 8); place++) {
        int64_t source = entry_at(self, n + place).source;
        const uint8_t *field = self->job.source->cells + source * cells;
        uint8_t bit = (uint8_t)(1 << place);
        for (int64_t cell = 0; cell < cells; cell++) {
            bits[cell] |= field[cell] != 0 ? bit : 0;
        }
    }
    uint8_t *lines = (uint8_t *)self->fields.before + n / 8;
    for (int64_t cell = 0; cell < cells; cell++) {
        lines[cell * LINE_BYTES] = bits[cell];
    }
}

// The reverse. The lines have been transposed into `after`, so their bytes come eight cells at a time.
static void unpack_fields(const recorder *self, int64_t n, uint8_t *frame) {
    int64_t cells = cells_of(self);
    uint8_t bits[BITSLICED_MOST_CELLS];
    const uint64_t *transposed = self->fields.after + n / 8 % 8 * LINE_WORDS + n / 64;
    const uint8_t *lines = (const uint8_t *)self->fields.before + n / 8;
    for (int64_t cell = 0; cell + 8 <= cells; cell += 8) {
        memcpy(bits + cell, transposed + cell * LINE_WORDS, 8);
    }
    for (int64_t cell = cells / 8 * 8; cell < cells; cell++) {
        bits[cell] = lines[cell * LINE_BYTES];
    }
    for (int64_t place = 0; place < min_i64(self->job.count - n, 8); place++) {
        uint8_t *field = frame + entry_at(self, n + place).target * cells;
        self->job.kernel->pick_field(bits, cells, (int)place, field);
    }
}

static bool has_one_rule(const recorder *self) {
    int64_t rule = entry_at(self, 0).rule;
    bool same = true;
    for (int64_t n = 1; same && n < self->job.count; n++) {
        same = entry_at(self, n).rule == rule;
    }
    return same;
}

// Bit-slices the rules too: a field's bit of each term is that of its own rule.
static void slice_terms(recorder *self) {
    memset(self->terms, 0, sizeof self->terms);
    for (int64_t n = 0; n < self->job.count; n++) {
        uint64_t own[CIRCUIT_TERMS];
        circuit_terms(counts_of_code(entry_at(self, n).rule), own);
        for (int term = 0; term < CIRCUIT_TERMS; term++) {
            self->terms[term][n / 64] |= own[term] & UINT64_C(1) << n % 64;
        }
    }
    self->fields.terms = (const uint64_t *)self->terms;
}

static void pack_all(recorder *self) {
    for (int64_t n = 0; n < self->job.count; n += 8) {
        pack_fields(self, n);
    }
    if (!has_one_rule(self)) {
        slice_terms(self);
    }
}

// ---- Frames ----

// One generation, after which the two buffers have changed places. False if the run was stopped, as below.
static bool step(const recorder *self, bitsliced_batch *fields) {
    self->job.kernel->step_bitsliced(&rule_in_phase(self->job.rule, self->phase)->program, fields);
    uint64_t *latest = fields->after;
    fields->after = fields->before;
    fields->before = latest;
    return run_goes_on(self->job.progress, self->job.rule->cost * cells_of(self));
}

static bool record_film(recorder *self, const life_record *kept) {
    const life_film *filmed = kept->filmed;
    bool goes_on = true;
    for (int64_t frame = 0; goes_on && frame < filmed->frames; frame++) {
        int64_t generations = int_clamp(frame == 0 ? filmed->first : filmed->every, INT32_MAX);
        for (int64_t n = 0; goes_on && n < generations; n++) {
            goes_on = step(self, &self->fields);
            self->phase = 1 - self->phase;
        }
        self->job.kernel->transpose_bitsliced(&self->fields);
        for (int64_t n = 0; goes_on && n < self->job.count; n += 8) {
            unpack_fields(self, n, filmed->cells + frame * kept->fields * cells_of(self));
        }
        goes_on = run_goes_on(self->job.progress, self->job.count * cells_of(self));
    }
    return goes_on;
}

// ---- Sets of fields ----

static void set_add(field_set *set, int64_t n) { set->words[n / 64] |= UINT64_C(1) << n % 64; }
static void set_remove(field_set *set, int64_t n) { set->words[n / 64] &= ~(UINT64_C(1) << n % 64); }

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
static field_set agreeing(const recorder *self, field_set some) {
    uint64_t unlike[LINE_WORDS];
    self->job.kernel->compare_bitsliced(&self->fields, &self->ahead, unlike);
    for (int word = 0; word < LINE_WORDS; word++) {
        some.words[word] &= ~unlike[word];
    }
    return some;
}

static void copy_fields(const recorder *self, uint64_t *to, const uint64_t *from, field_set some) {
    for (int64_t at = 0; at < cells_of(self) * LINE_WORDS; at += LINE_WORDS) {
        for (int word = 0; word < LINE_WORDS; word++) {
            to[at + word] ^= (to[at + word] ^ from[at + word]) & some.words[word];
        }
    }
}

static void copy_all(const recorder *self, uint64_t *to, const uint64_t *from) {
    memcpy(to, from, (size_t)cells_of(self) * LINE_WORDS * sizeof *to);
}

static void start_again(const recorder *self) {
    copy_all(self, self->fields.before, buffer_at(self, START_BUFFER));
}

// ---- Counting ----

static void read_counts(const kernel *loops, const bitsliced_counts *counts,
                        uint16_t numbers[BITSLICED_FIELDS]) {
    uint8_t digits[BITSLICED_FIELDS];
    memset(numbers, 0, BITSLICED_FIELDS * sizeof *numbers);
    for (int place = BITSLICED_COUNT_DIGITS - 1; place >= 0; place--) {
        loops->unpack(counts->digits[place], BITSLICED_FIELDS, digits);
        for (int n = 0; n < BITSLICED_FIELDS; n++) {
            numbers[n] = (uint16_t)(2 * numbers[n] + digits[n]);
        }
    }
}

// Of the step that has just been made.
static void count_changes(const recorder *self, uint16_t births[BITSLICED_FIELDS],
                          uint16_t deaths[BITSLICED_FIELDS]) {
    bitsliced_batch made = self->fields;
    made.before = self->fields.after;
    made.after = self->fields.before;
    bitsliced_counts born;
    bitsliced_counts died;
    self->job.kernel->count_changes(&made, &born, &died);
    read_counts(self->job.kernel, &born, births);
    read_counts(self->job.kernel, &died, deaths);
}

static void write_row(const recorder *self, int64_t *rows, int64_t row,
                      const uint16_t numbers[BITSLICED_FIELDS]) {
    int64_t *out = rows + row * self->stride;
    for (int64_t n = 0, count = self->job.count; n < count; n++) {
        out[self->targets[n]] = numbers[n];
    }
}

// The first population is what was born from nothing.
static void count_start(const recorder *self, uint16_t population[BITSLICED_FIELDS]) {
    uint16_t deaths[BITSLICED_FIELDS];
    memset(self->fields.after, 0, (size_t)cells_of(self) * LINE_WORDS * sizeof(uint64_t));
    count_changes(self, population, deaths);
    write_row(self, self->measured->population, 0, population);
}

static bool count_step(recorder *self, int64_t row, uint16_t population[BITSLICED_FIELDS]) {
    uint16_t births[BITSLICED_FIELDS];
    uint16_t deaths[BITSLICED_FIELDS];
    bool goes_on = step(self, &self->fields);
    count_changes(self, births, deaths);
    for (int n = 0; n < BITSLICED_FIELDS; n++) {
        population[n] = (uint16_t)(population[n] + births[n] - deaths[n]);
    }
    write_row(self, self->measured->births, row, births);
    write_row(self, self->measured->deaths, row, deaths);
    write_row(self, self->measured->population, row + 1, population);
    return goes_on;
}

// ---- Repeats ----

static int64_t *period_of(const recorder *self, int64_t n) {
    return &self->measured->period[self->targets[n]];
}

static field_set all_without_period(const recorder *self) {
    field_set all = {{0}};
    for (int64_t n = 0; n < self->job.count; n++) {
        set_add(&all, n);
        *period_of(self, n) = 0;
        self->measured->settles_at[self->targets[n]] = -1;
    }
    return all;
}

// Counts until every field has repeated, or else to the end, and gives how many periods are still `unknown`.
// This is Brent's method: the second copy is a snapshot, which is taken anew less and less often. Late in the
// run there is too little to gain, so it stops looking.
static bool count_until_settled(recorder *self, int64_t *unknown) {
    const int64_t last = self->measured->generations;
    uint16_t population[BITSLICED_FIELDS];
    field_set sought = all_without_period(self);
    const field_set none = {{0}};
    int64_t taken = 0;
    int64_t row = 0;
    bool goes_on = true;
    count_start(self, population);
    for (*unknown = self->job.count; goes_on && *unknown > 0 && row < last; row++) {
        bool looks = row < last / 2;
        if (looks && (row == 0 || row >= taken + taken / 2 + LEAST_SNAPSHOT_GAP)) {
            copy_all(self, self->ahead.before, self->fields.before);
            taken = row;
        }
        goes_on = count_step(self, row, population);
        field_set found = looks ? agreeing(self, sought) : none;
        for (int64_t n = set_take(&found); n >= 0; n = set_take(&found), --*unknown) {
            *period_of(self, n) = row + 1 - taken;
            set_remove(&sought, n);
        }
    }
    for (int64_t n = 0; row < last && n < self->job.count; n++) {
        self->measured->population[last * self->stride + self->targets[n]] = LEFT_TO_REPEAT;
    }
    return goes_on;
}

// Runs again beside a copy of the last frame. The latest generation that equals it gives the period.
static bool find_periods(recorder *self) {
    field_set all = all_without_period(self);
    copy_all(self, self->ahead.before, self->fields.before);
    start_again(self);
    bool goes_on = true;
    for (int64_t left = self->measured->generations; goes_on && left > 0; left--) {
        field_set found = agreeing(self, all);
        for (int64_t n = set_take(&found); n >= 0; n = set_take(&found)) {
            *period_of(self, n) = left;
        }
        goes_on = step(self, &self->fields);
    }
    return goes_on;
}

// The fields whose period is the least above `period`, and that period, which is 0 if there are none.
static field_set next_by_period(const recorder *self, int64_t *period) {
    int64_t least = INT64_MAX;
    for (int64_t n = 0; n < self->job.count; n++) {
        least = *period_of(self, n) > *period ? min_i64(least, *period_of(self, n)) : least;
    }
    field_set found = {{0}};
    for (int64_t n = 0; n < self->job.count; n++) {
        found.words[n / 64] |= (uint64_t)(*period_of(self, n) == least) << n % 64;
    }
    *period = least < INT64_MAX ? least : 0;
    return found;
}

// Puts each field of the second copy its own period past the start.
static bool give_head_starts(recorder *self) {
    int64_t generation = 0;
    int64_t period = 0;
    bool goes_on = true;
    start_again(self);
    for (field_set some = next_by_period(self, &period); goes_on && period > 0;
         some = next_by_period(self, &period)) {
        for (; goes_on && generation < period; generation++) {
            goes_on = step(self, &self->fields);
        }
        copy_fields(self, self->ahead.before, self->fields.before, some);
    }
    return goes_on;
}

// Runs both copies, until each field that has a period has agreed with itself.
static bool find_starts(recorder *self) {
    field_set sought = {{0}};
    int64_t left = 0;
    for (int64_t n = 0; n < self->job.count; n++) {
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
            set_remove(&sought, n);
        }
        goes_on = step(self, &self->fields) && step(self, &self->ahead);
    }
    return goes_on;
}

static bool record_measures(recorder *self, const life_record *kept) {
    self->measured = kept->measured;
    self->stride = kept->fields;
    self->ahead = self->fields;
    self->ahead.before = buffer_at(self, AHEAD_BUFFER);
    self->ahead.after = buffer_at(self, AHEAD_BUFFER + 1);
    for (int64_t n = 0; n < self->job.count; n++) {
        self->targets[n] = entry_at(self, n).target;
    }
    copy_all(self, buffer_at(self, START_BUFFER), self->fields.before);
    int64_t unknown = 0;
    return count_until_settled(self, &unknown) && (unknown == 0 || find_periods(self)) &&
           give_head_starts(self) && find_starts(self);
}

life_status record_bitsliced(const bitsliced_job *job, const life_record *kept) {
    const life_grid *space = &job->source->grid;
    recorder self = {.job = *job};
    self.fields = (bitsliced_batch){buffer_at(&self, 0), buffer_at(&self, 1), space->width,
                                    space->height,       grid_wraps(space),   NULL};
    pack_all(&self);
    return (kept->filmed != NULL ? record_film : record_measures)(&self, kept) ? LIFE_OK : LIFE_STOPPED;
}
