#include "formats/canvas.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/report.h"
#include "universe/patches.h"

// Neighbouring pieces are painted as one patch, while it stays small and is not mostly empty.
enum { PATCH_WORDS = 1 << 15, WORDS_PER_PIECE = 32 };

canvas canvas_of(const life_allocator *allocator) {
    canvas empty = {list_of(allocator, sizeof(piece)), 0};
    return empty;
}

static int64_t piece_width(piece part) { return 64 - __builtin_clzll(part.bits); }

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
                 tight.x + piece_width(tight) <= last->x + 64;
    if (joins) {
        last->bits |= tight.bits << (tight.x - last->x);
    }
    cells->population += __builtin_popcountll(tight.bits);
    return joins || append(cells, tight);
}

static rectangle piece_bounds(piece part) {
    rectangle box = {part.x, part.y, part.x + piece_width(part), part.y + 1};
    return box;
}

static rectangle enclose(rectangle box, piece part) { return rectangle_round(box, piece_bounds(part)); }

rectangle canvas_bounds(const canvas *cells) {
    const piece *pieces = cells->pieces.items;
    rectangle box = {0};
    for (size_t i = 0; i < cells->pieces.count; i++) {
        box = i == 0 ? piece_bounds(pieces[0]) : enclose(box, pieces[i]);
    }
    return box;
}

// ---- Into a universe ----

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
        if (x % 64 + piece_width(pieces[i]) > 64) {
            word[1] |= pieces[i].bits >> (64 - x % 64);
        }
    }
    return bits;
}

life_status canvas_paint(const canvas *cells, life_universe *universe, life_int dx, life_int dy,
                         life_report *report) {
    size_t capacity = (size_t)min_i64(PATCH_WORDS, (int64_t)cells->pieces.count * WORDS_PER_PIECE);
    uint64_t *words = memory_allocate(cells->pieces.allocator, capacity, sizeof *words);
    life_status status = words != NULL ? LIFE_OK : report_error(report, LIFE_NO_MEMORY, 0, NO_MEMORY_TEXT);
    size_t done = 0;
    while (status == LIFE_OK && done < cells->pieces.count) {
        const piece *group = (const piece *)cells->pieces.items + done;
        rectangle box;
        size_t count = next_group(group, cells->pieces.count - done, &box);
        patch drawn = {int_plus(dx, box.left), int_plus(dy, box.top), draw_group(group, count, box, words)};
        status = universe_add(universe, &drawn, report);
        done += count;
    }
    memory_release(cells->pieces.allocator, words, capacity, sizeof *words);
    return status;
}

// ---- Out of a universe ----

typedef struct {
    canvas *cells;
    life_int left;
    life_int top;
} gathering;

static life_status gather_patch(void *context, const patch *found) {
    const gathering *job = context;
    int64_t x = int_clamp(int_subtract(found->x, job->left), 2 * MAX_LISTED_SIDE);
    int64_t y = int_clamp(int_subtract(found->y, job->top), 2 * MAX_LISTED_SIDE);
    int64_t column = divide_down(x, 64) * 64;
    bool stored = true;
    for (int64_t row = 0; stored && row < found->bits.height; row++) {
        uint64_t bits = found->bits.words[row * found->bits.stride];
        piece low = {column, y + row, bits << (x - column)};
        piece high = {column + 64, y + row, x == column ? 0 : bits >> (64 - (x - column))};
        stored = (low.bits == 0 || append(job->cells, low)) && (high.bits == 0 || append(job->cells, high));
    }
    life_status status = stored ? LIFE_OK : LIFE_NO_MEMORY;
    return job->cells->pieces.count > MAX_GATHERED_PIECES ? LIFE_TOO_BIG : status;
}

static int compare(int64_t a, int64_t b) { return (a > b) - (a < b); }

static int by_rows(const void *first, const void *second) {
    const piece *a = first;
    const piece *b = second;
    return a->y != b->y ? compare(a->y, b->y) : compare(a->x, b->x);
}

static int by_columns(const void *first, const void *second) {
    const piece *a = first;
    const piece *b = second;
    return a->x != b->x ? compare(a->x, b->x) : compare(a->y, b->y);
}

static void merge_overlaps(canvas *cells) {
    piece *pieces = cells->pieces.items;
    size_t last = 0;
    for (size_t i = 1; i < cells->pieces.count; i++) {
        if (by_rows(&pieces[last], &pieces[i]) == 0) {
            pieces[last].bits |= pieces[i].bits;
        } else {
            pieces[++last] = pieces[i];
        }
    }
    cells->pieces.count = last + 1;
}

life_status canvas_gather(canvas *cells, life_universe *universe, life_int left, life_int top,
                          canvas_order order) {
    gathering job = {cells, left, top};
    life_status status = universe_visit(universe, &(patch_visitor){gather_patch, &job});
    if (status == LIFE_OK && cells->pieces.count > 0) {
        qsort(cells->pieces.items, cells->pieces.count, sizeof(piece),
              order == BY_ROWS ? by_rows : by_columns);
        merge_overlaps(cells);
    }
    return status;
}
