#include "formats/canvas.h"

#include <string.h>

#include "base/integer.h"
#include "universe/universe.h"

// Neighbouring pieces are painted as one patch, while it stays small and is not mostly empty. The first
// patches are smaller, so that `auto` can choose an engine before much is written.
enum { PATCH_WORDS = 1 << 15, WORDS_PER_PIECE = 32, FIRST_PIECES = 512 };

canvas canvas_of(const life_allocator *allocator) {
    canvas empty = {list_of(allocator, sizeof(piece)), list_of(allocator, 1), 0};
    return empty;
}

void canvas_free(canvas *cells) {
    const life_allocator *allocator = cells->pieces.allocator;
    list_free(&cells->pieces);
    list_free(&cells->states);
    *cells = canvas_of(allocator);
}

static bool append(canvas *cells, piece added) {
    piece *slot = list_extend(&cells->pieces, 1);
    if (slot != NULL) {
        *slot = added;
    }
    return slot != NULL;
}

bool canvas_add(canvas *cells, piece added) {
    if (added.bits == 0) {
        return true;
    }
    int lead = __builtin_ctzll(added.bits);
    piece tight = {added.x + lead, added.y, added.bits >> lead};
    piece *last = cells->pieces.count > 0 ? (piece *)cells->pieces.items + cells->pieces.count - 1 : NULL;
    bool joins = last != NULL && last->y == tight.y && last->x <= tight.x &&
                 tight.x + used_width(tight.bits) <= last->x + 64;
    if (joins) {
        last->bits |= tight.bits << (tight.x - last->x);
    }
    cells->population += __builtin_popcountll(tight.bits);
    return joins || append(cells, tight);
}

bool canvas_add_states(canvas *cells, uint8_t state, int64_t count) {
    size_t ones = (size_t)cells->population - cells->states.count;
    uint8_t *added = list_extend(&cells->states, ones + (size_t)count);
    if (added != NULL) {
        memset(added, 1, ones);
        memset(added + ones, state, (size_t)count);
    }
    return added != NULL;
}

static rectangle piece_bounds(piece part) {
    rectangle box = {part.x, part.y, part.x + used_width(part.bits), part.y + 1};
    return box;
}

static rectangle enclose(rectangle box, piece part) { return rectangle_union(box, piece_bounds(part)); }

rectangle canvas_bounds(const canvas *cells) {
    const piece *pieces = cells->pieces.items;
    rectangle box = {0};
    for (size_t i = 0; i < cells->pieces.count; i++) {
        box = i == 0 ? piece_bounds(pieces[0]) : enclose(box, pieces[i]);
    }
    return box;
}

static bool is_worth_one_patch(rectangle box, size_t count) {
    int64_t most = min_i64(PATCH_WORDS, (int64_t)count * WORDS_PER_PIECE);
    int64_t words_across = divide_up(rectangle_width(box), 64);
    return rectangle_height(box) <= most && words_across <= most &&
           words_across * rectangle_height(box) <= most;
}

// How many of the pieces go into the next patch, and the box round them.
static size_t next_group(const piece *pieces, size_t available, rectangle *box) {
    size_t count = 1;
    *box = piece_bounds(pieces[0]);
    while (count < available && is_worth_one_patch(enclose(*box, pieces[count]), count + 1)) {
        *box = enclose(*box, pieces[count++]);
    }
    return count;
}

static bitmap draw_group(const piece *pieces, size_t count, rectangle box, uint64_t *words) {
    bitmap bits = {rectangle_width(box), rectangle_height(box), divide_up(rectangle_width(box), 64), words};
    memset(words, 0, (size_t)(bits.stride * bits.height) * sizeof *words);
    for (size_t i = 0; i < count; i++) {
        int64_t x = pieces[i].x - box.left;
        uint64_t *word = words + (pieces[i].y - box.top) * bits.stride + x / 64;
        word[0] |= pieces[i].bits << x % 64;
        if (x % 64 + used_width(pieces[i].bits) > 64) {
            word[1] |= pieces[i].bits >> (64 - x % 64);
        }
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

life_status canvas_paint(const canvas *cells, life_universe *universe, life_int dx, life_int dy,
                         life_report *report) {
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
        patch drawn = {int_plus(dx, box.left), int_plus(dy, box.top), draw_group(group, count, box, words),
                       states};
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
