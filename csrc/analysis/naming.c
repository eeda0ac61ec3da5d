#include "analysis/naming.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "analysis/objects.h"
#include "base/integer.h"
#include "cells/orientation.h"

enum {
    MAX_SIDE = 256,
    STRIP_ROWS = 5,
    MAX_STRIPS = 52,
    LONGEST_GAP = 39,
    NUMBER_SIZE = 32,  // with a prefix
    CATAGOLUE_MAX_AREA = 40000,
    CATAGOLUE_MAX_SYMBOLS = 1280,
};

_Static_assert((MAX_SIDE + 1) * MAX_STRIPS + NUMBER_SIZE < LIFE_APGCODE_SIZE, "the longest code must fit");
// A strip with its separator has a third as many symbols as a single row has area, and more rows have fewer.
_Static_assert(CATAGOLUE_MAX_AREA / 3 + NUMBER_SIZE < LIFE_APGCODE_SIZE, "so must Catagolue's");

static const char DIGITS[] = "0123456789abcdefghijklmnopqrstuvwxyz";

// ---- Apgcodes ----

// One phase, cut into strips of five rows with a byte for each column.
typedef struct {
    int64_t width;
    int64_t count;
    uint8_t columns[LIFE_APGCODE_SIZE];
} strips;

// The strips as text, in the extended Wechsler format.
typedef struct {
    size_t length;
    char symbols[LIFE_APGCODE_SIZE];
} wechsler;

static bool is_small_enough(const analysis_context *context, int64_t width, int64_t height) {
    return context->names_as_catagolue ? (width + 2) * (height + 2) <= CATAGOLUE_MAX_AREA
                                       : width <= MAX_SIDE && height <= MAX_SIDE;
}

// False if the cells do not fit.
static bool cut_strips(const analysis_context *context, points cells, orientation turn, strips *out) {
    rectangle box = orient_rectangle(points_bounds(cells), turn);
    out->width = rectangle_width(box);
    out->count = divide_up(rectangle_height(box), STRIP_ROWS);
    bool fits = is_small_enough(context, out->width, rectangle_height(box));
    memset(out->columns, 0, fits ? (size_t)(out->width * out->count) : 0);
    for (size_t i = 0; fits && i < cells.count; i++) {
        int64_t x = point_x(cells.items[i]);
        int64_t y = point_y(cells.items[i]);
        orient_point(&x, &y, turn);
        x -= box.left + negates_x(turn);  // a point is mirrored about its middle, and the box about a corner
        y -= box.top + negates_y(turn);
        out->columns[y / STRIP_ROWS * out->width + x] |= (uint8_t)(1 << y % STRIP_ROWS);
    }
    return fits;
}

static void put(wechsler *text, char symbol) { text->symbols[text->length++] = symbol; }

static void put_gap(wechsler *text, int64_t columns) {
    for (; columns >= 4; columns -= min_i64(columns, LONGEST_GAP)) {
        put(text, 'y');
        put(text, DIGITS[min_i64(columns, LONGEST_GAP) - 4]);
    }
    if (columns > 0) {
        put(text, "0wx"[columns - 1]);
    }
}

static void spell(const strips *cut, wechsler *text) {
    text->length = 0;
    for (int64_t strip = 0; strip < cut->count; strip++) {
        int64_t written = 0;
        for (int64_t x = 0; x < cut->width; x++) {
            uint8_t column = cut->columns[strip * cut->width + x];
            if (column != 0) {
                put_gap(text, x - written);
                put(text, DIGITS[column]);
                written = x + 1;
            }
        }
        put(text, strip + 1 < cut->count ? 'z' : '\0');
    }
}

// The shortest spelling of any phase and orientation; of those, the first in ASCII order. A code has no
// generation, so it is read with a blinking background dead, and only such phases count.
static void spell_best(analysis_context *context, const periodic_object *kind, wechsler *best) {
    strips cut;
    wechsler text;
    best->length = 0;
    for (int64_t view = 0;
         view < kind->period / context->background_period * ORIENTATIONS && context_ok(context); view++) {
        points cells =
            periodic_phase(kind, view / ORIENTATIONS * context->background_period + context->phase);
        context_spend(context, 4 * cells.count);
        if (cut_strips(context, cells, (orientation)(view % ORIENTATIONS), &cut)) {
            spell(&cut, &text);
            if (best->length == 0 || text.length < best->length ||
                (text.length == best->length && strcmp(text.symbols, best->symbols) < 0)) {
                best->length = text.length;
                memcpy(best->symbols, text.symbols, text.length);
            }
        }
    }
}

const char *apgcode_of(analysis_context *context, periodic_object *kind) {
    if (kind->code.count == 0) {
        wechsler best;
        spell_best(context, kind, &best);
        char letter = kind->shift != 0 ? 'q' : kind->period > 1 ? 'p' : 's';
        int64_t number = letter == 's' ? (int64_t)kind->cells.count : kind->period;
        char *code = context_extend(context, &kind->code, NUMBER_SIZE + best.length);
        bool is_too_long =
            context->names_as_catagolue && best.length > CATAGOLUE_MAX_SYMBOLS + 1;  // with a NUL
        if (code != NULL && best.length > 0 && !is_too_long) {
            snprintf(code, kind->code.count, "x%c%" PRId64 "_%s", letter, number, best.symbols);
        } else if (code != NULL) {
            snprintf(code, kind->code.count, "ov_%c%" PRId64, letter, number);
        }
    }
    return kind->code.count > 0 ? kind->code.items : "";
}

// ---- Counting ----

static void note_sample(periodic_object *kind, uint64_t soup) {
    size_t count = kind->sample_count;
    if (soup != NO_SOUP && count < LIFE_CENSUS_SAMPLES && (count == 0 || kind->samples[count - 1] != soup)) {
        kind->samples[kind->sample_count++] = soup;
    }
}

void tally_add(analysis_context *context, list *tally, periodic_object *kind, uint64_t soup) {
    periodic_object **parts = split_into_objects(context, kind)->items;
    for (size_t i = 0; i < kind->parts.count; i++) {
        if (parts[i]->count == 0) {
            parts[i]->sample_count = 0;
            context_append(context, tally, &parts[i]);
        }
        parts[i]->count += context_ok(context);
        note_sample(parts[i], soup);
    }
}

static life_object one_of(analysis_context *context, periodic_object *kind) {
    life_object object = {.apgcode = apgcode_of(context, kind),
                          .count = 1,
                          .period = kind->period,
                          .dx = point_x(kind->shift),
                          .dy = point_y(kind->shift)};
    return object;
}

void tally_give(analysis_context *context, list *tally) {
    for (size_t i = 0; i < tally->count; i++) {
        periodic_object *kind = ((periodic_object **)tally->items)[i];
        life_object object = one_of(context, kind);
        object.count = kind->count;
        object.soups = kind->samples;
        object.soup_count = kind->sample_count;
        context_give(context, &object);
        kind->count = 0;
    }
    tally->count = 0;
}

// ---- One by one ----

static void give_placed(analysis_context *context, const placed_object *part, int64_t generation,
                        list *numbers) {
    point offset = 0;
    points cells = placed_cells(part, generation, &offset);
    int64_t *pairs = context_resize(context, numbers, 2 * cells.count);
    for (size_t i = 0; pairs != NULL && i < cells.count; i++) {
        pairs[2 * i] = point_x(cells.items[i] + offset);
        pairs[2 * i + 1] = point_y(cells.items[i] + offset);
    }
    life_object object = one_of(context, part->kind);
    object.cells = pairs;
    object.cell_count = cells.count;
    context_give(context, &object);
    context_spend(context, cells.count);
}

void give_with_cells(analysis_context *context, const list *objects, int64_t generation) {
    list numbers = list_of(context->allocator, sizeof(int64_t));
    list flags = list_of(context->allocator, sizeof(bool));
    for (size_t n = 0; n < objects->count && context_ok(context); n++) {
        const placed_object *whole = (const placed_object *)objects->items + n;
        const list *parts = split_into_objects(context, whole->kind);
        points cells = periodic_phase(whole->kind, 0);
        bool *is_taken = context_zeros(context, &flags, cells.count);
        // A part does not know its place. It starts at the first cell that no earlier part has taken.
        for (size_t i = 0, first = 0; is_taken != NULL && i < parts->count; i++) {
            while (is_taken[first]) {
                first++;
            }
            placed_object part = placed_at(((periodic_object **)parts->items)[i], cells.items[first], 0);
            placed_flag_cells(&part, 0, cells, is_taken);
            part = placed_at(part.kind, whole->anchor + part.anchor, whole->start);
            give_placed(context, &part, generation, &numbers);
        }
    }
    list_free(&numbers);
    list_free(&flags);
}
