#include "analysis/naming.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "analysis/objects.h"
#include "base/integer.h"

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

// ---- Orientations ----

// It takes (x, y) to (xx x + xy y, yx x + yy y).
typedef struct {
    int xx, xy, yx, yy;
} linear_map;

// An object's phase counts from the first of these that gives its code, so their order is to be kept.
static const linear_map SQUARE_VIEWS[] = {{1, 0, 0, 1}, {1, 0, 0, -1}, {-1, 0, 0, 1}, {-1, 0, 0, -1},
                                          {0, 1, 1, 0}, {0, -1, 1, 0}, {0, 1, -1, 0}, {0, -1, -1, 0}};
// Six turns of the skewed grid, and their transposes.
static const linear_map HEXAGONAL_VIEWS[] = {{1, 0, 0, 1},   {1, -1, 1, 0},  {0, -1, 1, -1}, {-1, 0, 0, -1},
                                             {-1, 1, -1, 0}, {0, 1, -1, 1},  {0, 1, 1, 0},   {1, 0, 1, -1},
                                             {1, -1, 0, -1}, {0, -1, -1, 0}, {-1, 0, -1, 1}, {-1, 1, 0, 1}};

// One phase in one orientation.
typedef struct {
    points cells;
    const linear_map *map;
    int states;
    rectangle box;    // of their images
    unsigned layers;  // a bit for each that has a cell
} view;

// A code has a layer of cells for each bit of this number: first the live cells, then the dying ones, and
// then the digits of how many more generations each of those lasts.
static unsigned layers_of_state(int state, int states) {
    return state == 1 ? 1 : 2 + 4 * (unsigned)(states - 1 - state);
}

static unsigned layers_of(points cells, int states) {
    unsigned layers = 0;
    for (size_t i = 0; i < cells.count; i += points_run(cells, i)) {
        layers |= layers_of_state((int)points_run(cells, i), states);
    }
    return layers;
}

// The least and the greatest of a x + b y. Each such sum in a view is along an axis of the octagon.
static void extent_of(const swept_bounds *octagon, int a, int b, int64_t *low, int64_t *end) {
    int axis = b == 0 ? AXIS_X : a == 0 ? AXIS_Y : AXIS_DIFFERENCE;
    bool is_reversed = (a != 0 ? a : b) < 0;
    *low = (int64_t)(is_reversed ? -octagon->high[axis] : octagon->low[axis]);
    *end = (int64_t)(is_reversed ? -octagon->low[axis] : octagon->high[axis]) + 1;
}

static void turn_view(view *seen, const swept_bounds *octagon, const linear_map *map) {
    seen->map = map;
    extent_of(octagon, map->xx, map->xy, &seen->box.left, &seen->box.right);
    extent_of(octagon, map->yx, map->yy, &seen->box.top, &seen->box.bottom);
}

// ---- Apgcodes ----

// One layer, cut into strips of five rows with a byte for each column.
typedef struct {
    int64_t width;
    int64_t count;
    uint8_t columns[LIFE_APGCODE_SIZE];
} strips;

// The layers as text, in the extended Wechsler format. Symbols past the room for them are only counted.
typedef struct {
    size_t length;
    char symbols[LIFE_APGCODE_SIZE - NUMBER_SIZE];
} wechsler;

static bool is_small_enough(const analysis_context *context, rectangle box) {
    int64_t width = rectangle_width(box);
    int64_t height = rectangle_height(box);
    return context->names_as_catagolue ? (width + 2) * (height + 2) <= CATAGOLUE_MAX_AREA
                                       : width <= MAX_SIDE && height <= MAX_SIDE;
}

static void cut_strips(const view *seen, int layer, strips *out) {
    const view own = *seen;  // which the compiler then knows that no byte of the strips can change
    const linear_map map = *own.map;
    const size_t width = (size_t)rectangle_width(own.box);
    size_t lowest = 0;
    bool has_any = false;
    memset(out->columns, 0, width * (size_t)divide_up(rectangle_height(own.box), STRIP_ROWS));
    for (size_t i = 0, state = 1; i < own.cells.count; i += state) {
        state = own.states > LIFE_STATES ? points_run(own.cells, i) : 1;
        if (layers_of_state((int)state, own.states) >> layer & 1) {
            int64_t x = point_x(own.cells.items[i]);
            int64_t y = point_y(own.cells.items[i]);
            uint32_t row = (uint32_t)(map.yx * x + map.yy * y - own.box.top);
            size_t column = (size_t)(map.xx * x + map.xy * y - own.box.left);
            out->columns[row / STRIP_ROWS * width + column] |= (uint8_t)(1 << row % STRIP_ROWS);
            lowest = row > lowest ? row : lowest;
            has_any = true;
        }
    }
    out->width = (int64_t)width;
    out->count = has_any ? (int64_t)lowest / STRIP_ROWS + 1 : 0;
}

static void put(wechsler *text, char symbol) {
    if (text->length < sizeof text->symbols) {
        text->symbols[text->length] = symbol;
    }
    text->length++;
}

static void put_gap(wechsler *text, int64_t columns) {
    for (; columns >= 4; columns -= min_i64(columns, LONGEST_GAP)) {
        put(text, 'y');
        put(text, DIGITS[min_i64(columns, LONGEST_GAP) - 4]);
    }
    if (columns > 0) {
        put(text, "0wx"[columns - 1]);
    }
}

static void put_strip(wechsler *text, const uint8_t *columns, int64_t width) {
    int64_t written = 0;
    for (int64_t x = 0; x < width; x++) {
        if (columns[x] != 0) {
            put_gap(text, x - written);
            put(text, DIGITS[columns[x]]);
            written = x + 1;
        }
    }
}

// False if it is too long to hold.
static bool spell(const view *seen, wechsler *text) {
    strips cut;
    text->length = 0;
    for (int layer = 0; seen->layers >> layer != 0; layer++) {
        cut_strips(seen, layer, &cut);
        for (int64_t strip = 0; strip < cut.count; strip++) {
            if (strip > 0) {
                put(text, 'z');
            }
            put_strip(text, cut.columns + strip * cut.width, cut.width);
        }
        if (cut.count == 0) {
            put(text, '0');
        }
        put(text, seen->layers >> layer > 1 ? '_' : '\0');
    }
    return text->length <= sizeof text->symbols;
}

// Negative if `text` is the better, and 0 if they are the same.
static int compare_spellings(const wechsler *text, const wechsler *best) {
    return best->length == 0 || text->length < best->length ? -1
           : text->length > best->length                    ? 1
                                                            : strcmp(text->symbols, best->symbols);
}

// The shortest spelling of any phase and orientation; of those, the first in ASCII order. A code has no
// generation, so it is read with a blinking background dead, and only such phases count.
static void spell_best(analysis_context *context, periodic_object *kind, wechsler *best) {
    const linear_map *maps = context->is_hexagonal ? HEXAGONAL_VIEWS : SQUARE_VIEWS;
    size_t count = (context->is_hexagonal ? sizeof HEXAGONAL_VIEWS : sizeof SQUARE_VIEWS) / sizeof *maps;
    size_t best_view = 0;
    wechsler text;
    best->length = 0;
    for (int64_t phase = context->phase; phase < kind->period && context_ok(context);
         phase += context->background_period) {
        view seen = {periodic_phase(kind, phase), .states = context->rule->states};
        const swept_bounds octagon = swept_around(seen.cells);
        seen.layers = layers_of(seen.cells, seen.states);
        for (size_t n = 0; n < count; n++) {
            turn_view(&seen, &octagon, &maps[n]);
            context_spend(context, 4 * seen.cells.count);
            int order = is_small_enough(context, seen.box) && spell(&seen, &text)
                            ? compare_spellings(&text, best)
                            : 1;
            if (order < 0 || (order == 0 && n < best_view)) {
                best->length = text.length;
                memcpy(best->symbols, text.symbols, text.length);
                kind->code_phase = phase;
                best_view = n;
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
            kind->code_phase = -1;
            snprintf(code, kind->code.count, "ov_%c%" PRId64, letter, number);
        }
    }
    return kind->code.count > 0 ? kind->code.items : "";
}

// ---- Counting ----

// Keeps the lowest numbers, in order. Soups may finish out of turn.
static void note_sample(periodic_object *kind, uint64_t soup) {
    size_t at = kind->sample_count;
    while (at > 0 && kind->samples[at - 1] > soup) {
        at--;
    }
    if (soup != NO_SOUP && at < LIFE_CENSUS_SAMPLES && (at == 0 || kind->samples[at - 1] != soup)) {
        kind->sample_count += kind->sample_count < LIFE_CENSUS_SAMPLES;
        for (size_t later = kind->sample_count - 1; later > at; later--) {
            kind->samples[later] = kind->samples[later - 1];
        }
        kind->samples[at] = soup;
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
    life_object object = one_of(context, part->kind);
    int64_t *pairs =
        context_resize(context, numbers, 3 * cells.count);  // with room for the states after them
    uint8_t *states = pairs != NULL ? (uint8_t *)(pairs + 2 * cells.count) : NULL;
    for (size_t i = 0; pairs != NULL && i < cells.count; i += points_run(cells, i)) {
        pairs[2 * object.cell_count] = point_x(cells.items[i] + offset);
        pairs[2 * object.cell_count + 1] = point_y(cells.items[i] + offset);
        states[object.cell_count++] = (uint8_t)points_run(cells, i);
    }
    object.cells = pairs;
    object.states = states;
    int64_t spelt = part->kind->code_phase;
    object.phase = spelt < 0 ? -1 : remainder_down(generation - part->start - spelt, part->kind->period);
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
