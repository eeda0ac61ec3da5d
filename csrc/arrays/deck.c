#include "arrays/deck.h"

#include <string.h>

#include "base/integer.h"

enum {
    LINE_BYTES = 8 * LINE_WORDS,
    // A stack costs the same however few fields it has. It pays once it has a field for every so many cells.
    CELLS_PER_FIELD = 32,
};

bool is_worth_a_stack(int64_t count, int64_t cells) {
    return cells <= STACK_MOST_CELLS && count > cells / CELLS_PER_FIELD;
}

// ---- Its memory ----

// Each stack has empty lines on both sides, as cells/stack.h asks.
static int64_t gap_words(const grid *space) {
    return max_i64(space->width, STACK_LINES_COUNTED) * LINE_WORDS;
}

size_t deck_words(const grid *space, int stacks) {
    return (size_t)(stacks * space->width * space->height * LINE_WORDS + (stacks + 1) * gap_words(space));
}

uint64_t *deck_stack(const deck *self, int n) {
    return self->words + deck_words(&self->source->rules->space, n);
}

// ---- Fields in and out ----

// Up to eight fields from the nth on, a byte a cell, go into one byte of each line.
static void pack_fields(const deck *self, int64_t n) {
    int64_t cells = deck_cells(self);
    uint8_t bits[STACK_MOST_CELLS];
    memset(bits, 0, (size_t)cells);
    for (int64_t place = 0; place < min_i64(self->count - n, 8); place++) {
        int64_t source = batch_entry_at(self->source, self->first + n + place).source;
        const uint8_t *field = self->source->cells + source * cells;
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

// The reverse. The stack has been turned, so their bytes come eight cells at a time.
static void unpack_fields(const deck *self, int64_t n, uint8_t *frame) {
    int64_t cells = deck_cells(self);
    uint8_t bits[STACK_MOST_CELLS];
    const uint64_t *turned = self->fields.after + n / 8 % 8 * LINE_WORDS + n / 64;
    const uint8_t *lines = (const uint8_t *)self->fields.before + n / 8;
    for (int64_t cell = 0; cell + 8 <= cells; cell += 8) {
        memcpy(bits + cell, turned + cell * LINE_WORDS, 8);
    }
    for (int64_t cell = cells / 8 * 8; cell < cells; cell++) {
        bits[cell] = lines[cell * LINE_BYTES];
    }
    for (int64_t place = 0; place < min_i64(self->count - n, 8); place++) {
        uint8_t *field = frame + batch_entry_at(self->source, self->first + n + place).target * cells;
        self->kernel->pick_field(bits, cells, (int)place, field);
    }
}

static bool has_one_rule(const deck *self) {
    int64_t rule = batch_entry_at(self->source, self->first).rule;
    bool same = true;
    for (int64_t n = 1; same && n < self->count; n++) {
        same = batch_entry_at(self->source, self->first + n).rule == rule;
    }
    return same;
}

// A field's bit of each term is that of its own rule.
static void deal_terms(deck *self) {
    memset(self->terms, 0, sizeof self->terms);
    for (int64_t n = 0; n < self->count; n++) {
        uint64_t own[CIRCUIT_TERMS];
        circuit_terms(counts_of_code(batch_entry_at(self->source, self->first + n).rule), own);
        for (int term = 0; term < CIRCUIT_TERMS; term++) {
            self->terms[term][n / 64] |= own[term] & UINT64_C(1) << n % 64;
        }
    }
    self->fields.terms = (const uint64_t *)self->terms;
}

void deck_deal(deck *self) {
    const grid *space = &self->source->rules->space;
    self->fields = (stack){deck_stack(self, 0), deck_stack(self, 1), space->width,
                           space->height,       grid_wraps(space),   NULL};
    for (int64_t n = 0; n < self->count; n += 8) {
        pack_fields(self, n);
    }
    if (!has_one_rule(self)) {
        deal_terms(self);
    }
}

// ---- Time ----

bool deck_step(const deck *self, stack *fields) {
    self->kernel->step_stack(&self->rule->program, fields);
    uint64_t *latest = fields->after;
    fields->after = fields->before;
    fields->before = latest;
    return run_goes_on(self->progress, self->rule->cost * deck_cells(self));
}

bool deck_film(deck *self, const record *kept) {
    const film *filmed = kept->filmed;
    bool goes_on = true;
    for (int64_t frame = 0; goes_on && frame < filmed->frames; frame++) {
        int64_t generations = int_clamp(frame == 0 ? filmed->first : filmed->every, INT32_MAX);
        for (int64_t n = 0; goes_on && n < generations; n++) {
            goes_on = deck_step(self, &self->fields);
        }
        self->kernel->turn_stack(&self->fields);
        for (int64_t n = 0; goes_on && n < self->count; n += 8) {
            unpack_fields(self, n, filmed->cells + frame * kept->fields * deck_cells(self));
        }
        goes_on = run_goes_on(self->progress, self->count * deck_cells(self));
    }
    return goes_on;
}
