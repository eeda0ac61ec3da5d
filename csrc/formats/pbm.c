// Netpbm's bitmaps: `P1` or `P4`, a width and a height, and then the cells, as digits or packed eight to a
// byte. Comments such as `#R B3/S23:T80,25` hold the rest of a universe, and other programs pass over them.
#include <inttypes.h>
#include <string.h>

#include "cells/byte_map.h"
#include "formats/formats.h"
#include "universe/universe.h"

// ---- Reading ----

typedef struct {
    char kind;  // the digit after the P; 0 if this is no Netpbm file
    raster size;
    span heading;  // all before the cells
    span cells;
} netpbm_file;

static bool is_space(uint32_t byte) { return is_one_of(byte, " \t\n\v\f\r"); }

// Blanks and comments.
static bool take_gap(span *text) {
    const char *start = text->start;
    for (bool in_comment = false;
         !span_is_empty(*text) && (in_comment || *text->start == '#' || is_space(first_byte(*text)));
         text->start++) {
        in_comment = (in_comment || *text->start == '#') && !is_line_end(*text->start);
    }
    return text->start > start;
}

// Just one blank ends the heading, since the first byte of packed cells may look like a blank too.
static netpbm_file netpbm_of(span text) {
    netpbm_file file = {.heading = text};
    char kind = take_byte(&text, 'P') && is_one_of(first_byte(text), "123456") ? *text.start++ : 0;
    bool valid = kind != 0 && take_gap(&text) && take_count(&text, &file.size.width) && take_gap(&text) &&
                 take_count(&text, &file.size.height) && is_space(first_byte(text));
    file.kind = valid ? kind : 0;
    file.heading.end = text.start;
    file.cells = (span){text.start + valid, text.end};
    return file;
}

bool is_netpbm(span text) { return netpbm_of(text).kind != 0; }

static bool is_within_limits(const raster *size) { return fits_raster(size->width, size->height); }

static size_t packed_size(const raster *size) { return (size_t)(raster_row_bytes(size) * size->height); }

size_t life_seed_limit(const char *start, size_t size) {
    netpbm_file file = netpbm_of((span){start, start + size});
    return LIFE_MAX_SEED_BYTES +
           (file.kind == '4' && is_within_limits(&file.size) ? packed_size(&file.size) : 0);
}

static void read_comments(parsed_seed *seed, span heading) {
    for (line_cursor lines = lines_of(heading); seed_next_line(seed, &lines);) {
        const char *hash = memchr(lines.line.start, '#', span_length(lines.line));
        span comment = {hash != NULL ? hash : lines.line.end, lines.line.end};
        span rest = comment;
        if (take_prefix(&rest, "#P ") && take_big_integer(&rest, &seed->x) && take_blanks(&rest) &&
            take_big_integer(&rest, &seed->y)) {
            seed->positioned = true;
        } else if (hash != NULL) {
            seed_read_tagged_line(seed, comment, lines.number);
        }
    }
}

static void refuse_count(parsed_seed *seed, bool too_few) {
    seed_refuse(seed, 0, "the PBM has %s cells than the %" PRId64 "x%" PRId64 " of its heading%s",
                too_few ? "fewer" : "more", seed->width, seed->height,
                too_few ? ": it may have been cut short" : "");
}

static void read_digits(parsed_seed *seed, span text) {
    int64_t count = 0;
    for (take_gap(&text); seed_ok(seed) && is_one_of(first_byte(text), "01") && seed->width > 0;
         take_gap(&text)) {
        seed_add(seed, (piece){count % seed->width, count / seed->width, *text.start++ == '1'}, 0);
        count++;
    }
    if (!span_is_empty(text)) {
        span word = take_word(&text);
        seed_refuse(seed, 0, "'%.*s' is not a cell of a PBM, which is 0 or 1", quoted_length(word),
                    word.start);
    } else if (count != seed->width * seed->height) {
        refuse_count(seed, count < seed->width * seed->height);
    }
}

static void read_packed(parsed_seed *seed, const netpbm_file *file) {
    size_t size = packed_size(&file->size);
    bool too_few = span_length(file->cells) < size;
    span rest = {too_few ? file->cells.end : file->cells.start + size, file->cells.end};
    if (too_few || !is_made_of(rest, "\r\n")) {
        refuse_count(seed, too_few);
    }
    seed->image = (raster){file->cells.start, file->size.width, file->size.height, false};
}

void read_pbm(parsed_seed *seed, line_cursor lines) {
    netpbm_file file = netpbm_of(lines.rest);
    if (file.kind == 0) {
        seed_refuse(seed, 1, "this is no PBM, which starts with P1 or P4, a width and a height");
    } else if (file.kind != '1' && file.kind != '4') {
        seed_refuse(seed, 0,
                    "this is a grey or colour image (PGM or PPM): save it in black and white, as PBM");
    } else if (!is_within_limits(&file.size)) {
        seed_refuse_limit(seed, 0, RASTER_LIMIT);
    } else {
        seed->width = file.size.width;
        seed->height = file.size.height;
        read_comments(seed, file.heading);
        if (file.kind == '4') {
            read_packed(seed, &file);
        } else {
            read_digits(seed, file.cells);
        }
    }
}

// Under another rule than their own, states are dropped or refused one by one, as in any other format.
static void read_foreign_states(parsed_seed *seed, const life_raster *cells) {
    seed->image.bytes = NULL;
    for (int64_t n = 0; seed_ok(seed) && n < cells->width * cells->height; n++) {
        seed_add_states(seed, (piece){n % cells->width, n / cells->width, 1}, 1, cells->cells[n], 0);
    }
}

void read_raster(parsed_seed *seed, const life_raster *cells) {
    if (cells->width < 0 || cells->height < 0 || !fits_raster(cells->width, cells->height)) {
        seed_refuse_limit(seed, 0, RASTER_LIMIT);
    } else {
        seed->width = cells->width;
        seed->height = cells->height;
        seed->image = (raster){(const char *)cells->cells, cells->width, cells->height, true};
        read_comments(seed, span_of(cells->tags != NULL ? cells->tags : ""));
    }
    bool is_overridden = seed->has_rule && seed->request->rule != NULL;
    bool has_states = seed_ok(seed) && (seed->rule.states > LIFE_STATES || is_overridden);
    int highest = has_states ? highest_state(cells->cells, (size_t)(cells->width * cells->height)) : 0;
    if (highest >= seed->rule.states && is_overridden) {
        read_foreign_states(seed, cells);
    } else if (highest >= seed->rule.states) {
        seed_refuse(seed, 0, "%d is not a state: this rule's are the whole numbers 0 to %d", highest,
                    seed->rule.states - 1);
    }
}

// ---- Writing ----

static void put_row(output *out, const snapshot *saved, int64_t y, int64_t width) {
    enum { WORDS = OUTPUT_MOST_RESERVED / sizeof(uint64_t) };
    for (int64_t x = 0; x < width && output_ok(out); x += 64 * WORDS) {
        uint64_t words[WORDS] = {0};
        bitmap bits = {min_i64(width - x, 64 * WORDS), 1, WORDS, words};
        universe_read(saved->universe,
                      &(patch){int_plus(saved->left, x), int_plus(saved->top, y), bits, NULL});
        for (size_t n = 0; n < WORDS; n++) {
            words[n] = mirror_each_byte(words[n]);
        }
        memcpy(output_reserve(out), words, sizeof words);
        out->used += (size_t)divide_up(bits.width, 8);
    }
}

// No image is empty, so the empty plane is one dead cell.
void write_pbm(output *out, const snapshot *saved) {
    int64_t width = max_i64(saved->width, 1);
    int64_t height = max_i64(saved->height, 1);
    put_text(out, "P4\n");
    put_tagged_lines(out, saved);
    if (!grid_is_field(saved->grid)) {
        put_pair(out, "#P ", saved->x, " ", saved->y);
        put_byte(out, '\n');
    }
    put_pair(out, "", life_int_of(width), " ", life_int_of(height));
    put_byte(out, '\n');
    for (int64_t y = 0; y < height && output_ok(out); y++) {
        put_row(out, saved, y, width);
    }
}
