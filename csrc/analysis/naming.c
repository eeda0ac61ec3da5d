#include "analysis/naming.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "analysis/analysis.h"
#include "analysis/objects.h"
#include "base/integer.h"

enum {
    MAX_SIDE = 256,
    STRIP_ROWS = 5,
    MAX_STRIPS = 52,
    LONGEST_GAP = 39,
    NUMBER_SIZE = 32,  // with a prefix or a space
    CATAGOLUE_MAX_AREA = 40000,
    CATAGOLUE_MAX_SYMBOLS = 1280,
};

_Static_assert((MAX_SIDE + 1) * MAX_STRIPS + NUMBER_SIZE < ANALYSIS_CODE_SIZE, "the longest code must fit");
// A strip with its separator has a third as many symbols as a single row has area, and more rows have fewer.
_Static_assert(CATAGOLUE_MAX_AREA / 3 + NUMBER_SIZE < ANALYSIS_CODE_SIZE, "so must Catagolue's");

static const char DIGITS[] = "0123456789abcdefghijklmnopqrstuvwxyz";

// One phase, cut into strips of five rows with a byte for each column.
typedef struct {
    int64_t width;
    int64_t count;
    uint8_t columns[ANALYSIS_CODE_SIZE];
} strips;

typedef struct {
    size_t length;
    char symbols[ANALYSIS_CODE_SIZE];
} wechsler;

static bool is_small_enough(const lab *work, int64_t width, int64_t height) {
    return work->names_as_catagolue ? (width + 2) * (height + 2) <= CATAGOLUE_MAX_AREA
                                    : width <= MAX_SIDE && height <= MAX_SIDE;
}

// False if the cells do not fit. The orientation's three bits mirror x, mirror y, and exchange them.
static bool cut_strips(const lab *work, points cells, int orientation, strips *out) {
    track box = track_round(cells);
    int across = orientation & 4 ? AXIS_Y : AXIS_X;
    int down = orientation & 4 ? AXIS_X : AXIS_Y;
    int64_t height = (int64_t)(box.high[down] - box.low[down]) + 1;
    out->width = (int64_t)(box.high[across] - box.low[across]) + 1;
    out->count = divide_up(height, STRIP_ROWS);
    bool fits = is_small_enough(work, out->width, height);
    memset(out->columns, 0, fits ? (size_t)(out->width * out->count) : 0);
    for (size_t i = 0; fits && i < cells.count; i++) {
        const int64_t place[2] = {point_x(cells.items[i]), point_y(cells.items[i])};
        int64_t x = place[across] - (int64_t)box.low[across];
        int64_t y = place[down] - (int64_t)box.low[down];
        x = orientation & 1 ? out->width - 1 - x : x;
        y = orientation & 2 ? height - 1 - y : y;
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
static void spell_best(lab *work, const species *kind, wechsler *best) {
    strips cut;
    wechsler text;
    best->length = 0;
    for (int64_t view = 0; view < kind->period / work->beat * ORIENTATIONS && lab_ok(work); view++) {
        points cells = species_phase(kind, view / ORIENTATIONS * work->beat + work->phase);
        lab_spend(work, 4 * cells.count);
        if (cut_strips(work, cells, (int)(view % ORIENTATIONS), &cut)) {
            spell(&cut, &text);
            if (best->length == 0 || text.length < best->length ||
                (text.length == best->length && strcmp(text.symbols, best->symbols) < 0)) {
                best->length = text.length;
                memcpy(best->symbols, text.symbols, text.length);
            }
        }
    }
}

const char *species_code(lab *work, species *kind) {
    if (kind->code.count == 0) {
        wechsler best;
        spell_best(work, kind, &best);
        char letter = kind->shift != 0 ? 'q' : kind->period > 1 ? 'p' : 's';
        int64_t number = letter == 's' ? (int64_t)kind->cells.count : kind->period;
        char *code = lab_extend(work, &kind->code, NUMBER_SIZE + best.length);
        bool is_too_long = work->names_as_catagolue && best.length > CATAGOLUE_MAX_SYMBOLS + 1;  // with a NUL
        if (code != NULL && best.length > 0 && !is_too_long) {
            snprintf(code, kind->code.count, "x%c%" PRId64 "_%s", letter, number, best.symbols);
        } else if (code != NULL) {
            snprintf(code, kind->code.count, "ov_%c%" PRId64, letter, number);
        }
    }
    return kind->code.count > 0 ? kind->code.items : "";
}

static void note_sample(species *kind, uint64_t soup) {
    size_t count = kind->sample_count;
    if (count < SPECIES_SAMPLES && (count == 0 || kind->samples[count - 1] != soup)) {
        kind->samples[kind->sample_count++] = soup;
    }
}

void tally_add(lab *work, list *tally, species *kind, uint64_t soup) {
    if (kind->objects.count == 0) {
        species_split(work, kind);
    }
    species **objects = kind->objects.items;
    for (size_t i = 0; i < kind->objects.count; i++) {
        if (objects[i]->count == 0) {
            objects[i]->sample_count = 0;
            lab_append(work, tally, &objects[i]);
        }
        objects[i]->count += lab_ok(work);
        note_sample(objects[i], soup);
    }
}

static void write_line(lab *work, const char *code, uint64_t count, const uint64_t *soups, size_t soup_count,
                       const life_sink *sink) {
    char line[ANALYSIS_CODE_SIZE + (SPECIES_SAMPLES + 1) * NUMBER_SIZE];
    size_t length = (size_t)snprintf(line, sizeof line, "%s %" PRIu64, code, count);
    for (size_t i = 0; i < soup_count; i++) {
        length += (size_t)snprintf(line + length, sizeof line - length, " %" PRIu64, soups[i]);
    }
    line[length++] = '\n';
    lab_hand_over(work, sink, line, length);
}

void tally_write_one(lab *work, const char *code, uint64_t soup, const life_sink *sink) {
    write_line(work, code, 1, &soup, 1, sink);
}

void tally_write(lab *work, list *tally, const life_sink *sink) {
    species **objects = tally->items;
    for (size_t i = 0; i < tally->count; i++) {
        species *kind = objects[i];
        write_line(work, species_code(work, kind), kind->count, kind->samples, kind->sample_count, sink);
        kind->count = 0;
    }
    tally->count = 0;
}
