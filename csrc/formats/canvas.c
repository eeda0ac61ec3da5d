// A seed's cells, on their way from a reader to a universe.
#include <inttypes.h>
#include <string.h>

#include "cells/byte_map.h"
#include "formats/seed.h"
#include "rules/marks.h"
#include "universe/universe.h"

// Neighbouring pieces are painted as one patch, while it stays small and is not mostly empty. The first
// patches are smaller, so that `auto` can choose an engine before much is written.
enum { PATCH_WORDS = 1 << 15, WORDS_PER_PIECE = 32, FIRST_PIECES = 512 };

enum { BYTE_PATCH_WIDTH = 6 * PATCH_SIDE };  // long rows of bytes are quicker to copy and pack

// ---- Adding cells ----

void canvas_free(canvas *cells) {
    list_free(&cells->pieces);
    list_free(&cells->states);
    cells->population = 0;
}

void seed_add(parsed_seed *seed, piece cells, int64_t line) {
    if (cells.bits == 0) {
        return;
    }
    list *pieces = &seed->cells.pieces;
    int lead = __builtin_ctzll(cells.bits);
    piece tight = {cells.x + lead, cells.y, cells.bits >> lead};
    piece *last = pieces->count > 0 ? (piece *)pieces->items + pieces->count - 1 : NULL;
    if (last != NULL && last->y == tight.y && last->x <= tight.x &&
        tight.x + used_width(tight.bits) <= last->x + 64) {
        last->bits |= tight.bits << (tight.x - last->x);
    } else {
        seed_check_memory(seed, list_append(pieces, &tight, 1));
    }
    seed->cells.population += __builtin_popcountll(tight.bits);
    if (seed->cells.population > MAX_LISTED_CELLS) {
        seed_refuse_limit(seed, line,
                          "100,000,000 live cells: only a macrocell (.mc) or a packed PBM holds more");
    }
}

void seed_add_run(parsed_seed *seed, int64_t x, int64_t y, int64_t length, int64_t line) {
    if (length > MAX_LISTED_CELLS) {
        seed_refuse_limit(seed, line, "100,000,000 live cells in a run");
    }
    for (int64_t done = 0; done < length && seed_ok(seed); done += 64) {
        seed_add(seed, (piece){x + done, y, low_bits(length - done)}, line);
    }
}

// The formats differ on a count that starts with 0. Compilers turn `|` here into branches, but not a sum.
static bool continues_runs(char byte, uint64_t count, const char symbols[2]) {
    int is_counting = is_digit((uint8_t)byte) - ((count == 0) & (byte == '0'));
    return (byte == symbols[0]) + (byte == symbols[1]) + is_counting != 0;
}

// Nearly all of a large file passes through here, in an order that no processor can predict, so the loop's
// body has no branch.
int64_t seed_take_short_runs(parsed_seed *seed, span *text, const char symbols[2], int64_t x, int64_t y,
                             int64_t line) {
    const char *at = text->start;
    uint64_t count = 0;
    uint64_t width = 0;
    uint64_t bits = 0;
    for (; at < text->end && width + count < 63 && continues_runs(*at, count, symbols); at++) {
        uint64_t digit = (uint64_t)(uint8_t)*at - '0';
        uint64_t if_digit = -(uint64_t)(digit < 10);
        uint64_t if_alive = -(uint64_t)(*at == symbols[1]);
        uint64_t length = (count + (count == 0)) & ~if_digit;
        bits |= (((UINT64_C(1) << length) - 1) & if_alive) << width;
        width += length;
        count = (count * 10 + digit) & if_digit;
    }
    text->start = at - (count > 0) - (count > 9) - (count > 99);  // a count stays with its symbol
    seed_add(seed, (piece){x, y, bits}, line);
    return (int64_t)width;
}

// Reading the seed again will keep the walls, unless the rule that was asked for has no marks.
static void meet_wall(parsed_seed *seed, int64_t line) {
    const char *asked = seed->request->rule;
    seed->has_walls = true;
    bool is_known = seed->request->known_rule != NULL;
    if (is_known || (asked != NULL && rule_marked_states(rule_split(span_of(asked)).rule) == LIFE_STATES)) {
        seed_refuse(seed, line,
                    "the pattern has walls (state 6, F), which two states cannot show: erase them, or leave "
                    "out --rule");
    }
}

uint8_t seed_state_for(parsed_seed *seed, int64_t written, int64_t line) {
    bool drops_marks = seed->marked_states != 0;
    if (written >= seed_states(seed)) {
        seed_refuse(seed, line, "a cell is in state %" PRId64 ", but %s has only %d states", written,
                    seed->request->rule != NULL && !drops_marks ? "the rule asked for" : "the file's rule",
                    seed_states(seed));
    } else if (drops_marks && written == MARK_OF_WALL && !seed->has_walls) {
        meet_wall(seed, line);
    }
    seed->has_marks = seed->has_marks || (drops_marks && written > 1);
    return (uint8_t)(drops_marks ? written % 2 : written);
}

// Gives a state to the next `count` cells, and state 1 to those before them that have none.
static bool list_states(canvas *cells, uint8_t state, int64_t count) {
    size_t ones = (size_t)cells->population - cells->states.count;
    uint8_t *added = list_extend(&cells->states, ones + (size_t)count);
    if (added != NULL) {
        memset(added, 1, ones);
        memset(added + ones, state, (size_t)count);
    }
    return added != NULL;
}

void seed_add_states(parsed_seed *seed, piece first, int64_t length, int64_t written, int64_t line) {
    uint8_t state = seed_state_for(seed, written, line);
    if (state > 1 && length <= MAX_LISTED_CELLS && seed_ok(seed)) {
        seed_check_memory(seed, list_states(&seed->cells, state, length));
    }
    if (state > 0) {
        seed_add_run(seed, first.x, first.y, length, line);
    }
}

void seed_locate(parsed_seed *seed, life_int x, life_int y, piece *out, int64_t line) {
    if (!seed->positioned) {
        seed->positioned = true;
        seed->x = x;
        seed->y = y;
    }
    out->x = int_clamp(int_subtract(x, seed->x), MAX_LISTED_SIDE);
    out->y = int_clamp(int_subtract(y, seed->y), MAX_LISTED_SIDE);
    if (max_i64(max_i64(out->x, -out->x), max_i64(out->y, -out->y)) == MAX_LISTED_SIDE) {
        seed_refuse_extent(seed, line);
    }
}

// ---- Measuring them ----

// The 64 cells from (x, y) rightwards, where x is a multiple of 64.
static uint64_t aligned_word(const raster *cells, int64_t x, int64_t y) {
    if (x >= cells->width) {
        return 0;
    }
    uint64_t bytes = 0;
    memcpy(&bytes, cells->bytes + y * raster_row_bytes(cells) + x / 8,
           (size_t)min_i64(raster_row_bytes(cells) - x / 8, sizeof bytes));
    return mirror_each_byte(bytes) & low_bits(cells->width - x);
}

static uint64_t word_at(const raster *cells, int64_t x, int64_t y) {
    int shift = (int)(x % 64);
    uint64_t low = aligned_word(cells, x - shift, y);
    return shift == 0 ? low : low >> shift | aligned_word(cells, x - shift + 64, y) << (64 - shift);
}

// The same as aligned_word, for bytes.
static uint64_t occupied_word(const raster *cells, int64_t x, int64_t y) {
    return pack_few((const uint8_t *)cells->bytes + y * cells->width + x, min_i64(cells->width - x, 64));
}

// The piece starts with a live cell.
static rectangle enclose(rectangle box, piece part) {
    return rectangle_union(box, rectangle_sized(part.x, part.y, used_width(part.bits), 1));
}

// Only the first and the last word that have cells matter.
static rectangle enclose_row(rectangle box, const raster *image, int64_t y) {
    uint64_t (*word_of)(const raster *, int64_t, int64_t) =
        image->has_byte_cells ? occupied_word : aligned_word;
    int64_t left = 0;
    int64_t right = (image->width - 1) / 64 * 64;
    while (left < image->width && word_of(image, left, y) == 0) {
        left += 64;
    }
    while (right > left && word_of(image, right, y) == 0) {
        right -= 64;
    }
    if (left < image->width) {
        box = rectangle_union(box, (rectangle){left + __builtin_ctzll(word_of(image, left, y)), y,
                                               right + used_width(word_of(image, right, y)), y + 1});
    }
    return box;
}

rectangle seed_bounds(const parsed_seed *seed) {
    const raster *image = &seed->image;
    const piece *pieces = seed->cells.pieces.items;
    rectangle box = rectangle_of_none();
    for (size_t i = 0; i < seed->cells.pieces.count; i++) {
        box = enclose(box, pieces[i]);
    }
    for (int64_t y = 0; image->bytes != NULL && y < image->height; y++) {
        box = enclose_row(box, image, y);
    }
    const rectangle nothing = {0};
    return rectangle_is_empty(box) ? nothing : box;
}

// ---- Painting them ----

static bool is_worth_one_patch(rectangle box, size_t count) {
    int64_t most = min_i64(PATCH_WORDS, (int64_t)count * WORDS_PER_PIECE);
    int64_t words_across = divide_up(rectangle_width(box), 64);
    return rectangle_height(box) <= most && words_across <= most &&
           words_across * rectangle_height(box) <= most;
}

// How many of the pieces go into the next patch, and the box round them.
static size_t next_group(const piece *pieces, size_t available, rectangle *box) {
    size_t count = 1;
    *box = enclose(rectangle_of_none(), pieces[0]);
    while (count < available && is_worth_one_patch(enclose(*box, pieces[count]), count + 1)) {
        *box = enclose(*box, pieces[count++]);
    }
    return count;
}

static bitmap draw_group(const piece *pieces, size_t count, rectangle box, uint64_t *words) {
    bitmap bits = {rectangle_width(box), rectangle_height(box), divide_up(rectangle_width(box), 64), words};
    memset(words, 0, (size_t)(bits.stride * bits.height) * sizeof *words);
    for (size_t i = 0; i < count; i++) {
        bitmap_add_word(&bits, pieces[i].x - box.left, pieces[i].y - box.top, pieces[i].bits);
    }
    return bits;
}

// `used` counts the live cells that have been drawn.
static void draw_states(const canvas *cells, const piece *pieces, size_t count, rectangle box,
                        uint8_t *states, size_t *used) {
    const uint8_t *listed = cells->states.items;
    memset(states, 0, (size_t)(rectangle_width(box) * rectangle_height(box)));
    for (size_t i = 0; i < count; i++) {
        uint8_t *first = states + (pieces[i].y - box.top) * rectangle_width(box) + (pieces[i].x - box.left);
        for (uint64_t bits = pieces[i].bits; bits != 0; bits &= bits - 1, ++*used) {
            first[__builtin_ctzll(bits)] = *used < cells->states.count ? listed[*used] : 1;
        }
    }
}

static life_status paint_canvas(const parsed_seed *seed, life_universe *universe, life_report *report) {
    const canvas *cells = &seed->cells;
    size_t capacity = (size_t)min_i64(PATCH_WORDS, (int64_t)cells->pieces.count * WORDS_PER_PIECE);
    uint64_t *words = memory_allocate(cells->pieces.allocator, capacity, sizeof *words);
    bool has_states = cells->states.count > 0;
    uint8_t *states = has_states ? memory_allocate(cells->pieces.allocator, capacity, 64) : NULL;
    life_status status =
        words != NULL && (states != NULL || !has_states) ? LIFE_OK : explain_no_system_memory(report);
    size_t used = 0;
    size_t done = 0;
    while (status == LIFE_OK && done < cells->pieces.count) {
        const piece *group = (const piece *)cells->pieces.items + done;
        int64_t left = (int64_t)(cells->pieces.count - done);
        rectangle box;
        size_t count = next_group(group, (size_t)min_i64(left, (int64_t)done + FIRST_PIECES), &box);
        patch drawn = {int_plus(seed->x, box.left), int_plus(seed->y, box.top),
                       draw_group(group, count, box, words), states};
        if (states != NULL) {
            draw_states(cells, group, count, box, states, &used);
        }
        status = universe_add(universe, &drawn, report);
        done += count;
    }
    memory_release(cells->pieces.allocator, words, capacity, sizeof *words);
    memory_release(cells->pieces.allocator, states, capacity, 64);
    return status;
}

// `place` is where the patch goes, and (x, y) where it starts in the raster.
static life_status paint_bits(const raster *cells, int64_t x, int64_t y, const life_window *place,
                              life_universe *universe, life_report *report) {
    uint64_t words[PATCH_SIDE] = {0};
    uint64_t any = 0;
    for (int64_t row = 0; row < place->height; row++) {
        words[row] = word_at(cells, x, y + row);
        any |= words[row];
    }
    patch square = {place->x, place->y, {place->width, place->height, 1, words}, NULL};
    return any != 0 ? universe_add(universe, &square, report) : LIFE_OK;
}

static life_status paint_bytes(const raster *cells, int64_t x, int64_t y, const life_window *place,
                               life_universe *universe, life_report *report) {
    uint8_t states[BYTE_PATCH_WIDTH * PATCH_SIDE];
    for (int64_t row = 0; row < place->height; row++) {
        memcpy(states + row * place->width, cells->bytes + (y + row) * cells->width + x,
               (size_t)place->width);
    }
    bool has_any = highest_state(states, (size_t)(place->width * place->height)) != 0;
    return has_any ? life_set_cells(universe, place, states, report) : LIFE_OK;
}

// Only the box round the live cells is painted, since the dead margins need not fit a field.
static life_status paint_raster(const parsed_seed *seed, life_universe *universe, life_report *report) {
    const raster *cells = &seed->image;
    rectangle box = seed_bounds(seed);
    int64_t width = cells->has_byte_cells ? BYTE_PATCH_WIDTH : PATCH_SIDE;
    life_status status = LIFE_OK;
    for (int64_t y = box.top; status == LIFE_OK && y < box.bottom; y += PATCH_SIDE) {
        for (int64_t x = box.left; status == LIFE_OK && x < box.right; x += width) {
            life_window place = {int_plus(seed->x, x), int_plus(seed->y, y), min_i64(box.right - x, width),
                                 min_i64(box.bottom - y, PATCH_SIDE)};
            status =
                (cells->has_byte_cells ? paint_bytes : paint_bits)(cells, x, y, &place, universe, report);
        }
    }
    return status;
}

life_status seed_paint(const parsed_seed *seed, life_universe *universe, life_report *report) {
    return seed->tree.nodes.count > 0  ? universe_import(universe, &seed->tree, seed->x, seed->y, report)
           : seed->image.bytes != NULL ? paint_raster(seed, universe, report)
                                       : paint_canvas(seed, universe, report);
}
