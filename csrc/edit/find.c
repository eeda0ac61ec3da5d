// Finds a pattern in a tree, searching equal parts of the tree only once.
//
// The pattern comes as stencils, one for each phase and orientation that is sought. A stencil is a list of
// probes, each of which asks for a state at an offset from one live cell, the anchor. It fits where all hold.
//
// A quartet is two squares by two. It owns the anchors in an area of one square's size, which is `inset`
// cells from its corner. No stencil reaches out of the quartet from there, so the quartet alone decides which
// fit.
//
//     +-----------+-----------+     A large quartet's anchors are those of four of half its side. So the fits
//     |  +--------|--+        |     are a tree too, in which equal quartets are memoized. They are counted on
//     |  |  anchors  |        |     that tree before any is listed.
//     +--|--------+--|--------+
//     |  +--------|--+        |
//     |           |           |
//     +-----------+-----------+
#include <stdlib.h>
#include <string.h>

#include "base/key_map.h"
#include "base/report.h"
#include "base/run.h"
#include "cells/byte_map.h"
#include "edit/tree_view.h"
#include "life_analysis.h"
#include "universe/universe.h"

enum { ANCHORS_LEVEL = 5, ANCHORS_SIDE = 1 << ANCHORS_LEVEL, EXCERPT_SIDE = 2 * ANCHORS_SIDE };
_Static_assert((int)LIFE_FIND_PIECE_SIDE == (int)ANCHORS_SIDE,
               "a piece and the anchors together fill an excerpt");

// Four squares of a tree, as nw, ne, sw, se. Coordinates count from its corner, and beyond it all is dead.
typedef struct {
    uint32_t squares[4];
    int level;  // of each
} quartet;

// The 64x64 cells from (x, y), drawn out of the tree: all that one piece of a stencil reaches from 32x32
// anchors.
typedef struct {
    bool is_drawn;
    int64_t x;
    int64_t y;
    uint64_t words[EXCERPT_SIDE];
    uint8_t states[EXCERPT_SIDE * EXCERPT_SIDE];  // if the rule has more than two
} excerpt;

// Within a quartet of the least level.
typedef struct {
    int32_t x;
    int32_t y;
    size_t stencil;
} near_fit;

// The fits that a quartet owns.
typedef struct {
    size_t count;
    size_t first;          // for a quartet of the least level: where they start in the list of near fits
    uint32_t quarters[4];  // for a larger one: their numbers in the memo
} quartet_fits;

typedef struct {
    const life_find_request *request;
    tree_view cells;
    int64_t inset;
    int least_level;
    list near_fits;
    keyed_list memo;  // the quartet_fits of each quartet
    size_t count;     // of the fits so far, with each repeat
    run progress;
    life_status status;
    // The 32x32 anchors that are being tried.
    quartet around;
    int64_t x;  // their corner in it
    int64_t y;
    excerpt home;  // round the anchors, where every stencil starts
    excerpt away;  // for whichever other piece was tried last
} search;

static void count_fits(search *job, size_t added) {
    job->count += added;
    job->status = job->status == LIFE_OK && job->count > job->request->most_fits ? LIFE_TOO_BIG : job->status;
}

// ---- 32x32 anchors at once: a probe is one shift and one AND for each row ----

static bool has_states(const tree_view *cells) { return cells->leaf_level == QUAD_LEAF_LEVEL; }

static void draw_leaf(const tree_view *cells, uint32_t number, int64_t x, int64_t y, excerpt *drawn) {
    leaf_view room;
    patch shown = cells->show(cells->store, number, &room);
    for (int64_t row = max_i64(0, -y); row < min_i64(shown.bits.height, EXCERPT_SIDE - y); row++) {
        drawn->words[y + row] |= x < 0 ? shown.bits.words[row] >> -x : shown.bits.words[row] << x;
    }
    if (shown.states != NULL) {
        byte_map_write((byte_map){drawn->states, EXCERPT_SIDE, EXCERPT_SIDE, EXCERPT_SIDE}, &shown, -x, -y,
                       WRITE_REPLACE);
    }
}

// The square's corner is (x, y) of the excerpt.
static void draw_square(const tree_view *cells, uint32_t number, int level, int64_t x, int64_t y,
                        excerpt *drawn) {
    if (number == 0 || max_i64(x, y) >= EXCERPT_SIDE || min_i64(x, y) <= -(INT64_C(1) << level)) {
        return;
    }
    int64_t side = INT64_C(1) << level;
    if (level == cells->leaf_level) {
        draw_leaf(cells, number, x, y, drawn);
    } else {
        const uint32_t *children = cells->children(cells->store, number);
        for (int n = 0; n < 4; n++) {
            draw_square(cells, children[n], level - 1, x + n % 2 * side / 2, y + n / 2 * side / 2, drawn);
        }
    }
}

// Where the piece that holds an offset starts.
static int64_t piece_start(int64_t offset) {
    return divide_down(offset + LIFE_FIND_PIECE_SIDE / 2, LIFE_FIND_PIECE_SIDE) * LIFE_FIND_PIECE_SIDE -
           LIFE_FIND_PIECE_SIDE / 2;
}

static const excerpt *excerpt_for(search *job, const life_probe *test) {
    int64_t x = job->x + piece_start(test->dx);
    int64_t y = job->y + piece_start(test->dy);
    bool is_home = x == job->x + piece_start(0) && y == job->y + piece_start(0);
    excerpt *drawn = is_home ? &job->home : &job->away;
    if (!drawn->is_drawn || drawn->x != x || drawn->y != y) {
        const quartet *around = &job->around;
        int64_t side = INT64_C(1) << around->level;
        drawn->is_drawn = true;
        drawn->x = x;
        drawn->y = y;
        memset(drawn->words, 0, sizeof drawn->words);  // a state is looked at only where its bit is set
        for (int n = 0; n < 4; n++) {
            draw_square(&job->cells, around->squares[n], around->level, n % 2 * side - x, n / 2 * side - y,
                        drawn);
        }
    }
    return drawn;
}

// `states` is the cell that the first anchor's probe looks at.
static void keep_state(const uint8_t *states, int wanted, uint64_t rows[ANCHORS_SIDE]) {
    for (int y = 0; y < ANCHORS_SIDE; y++) {
        for (uint64_t rest = rows[y]; rest != 0; rest &= rest - 1) {
            int x = __builtin_ctzll(rest);
            rows[y] &= ~((uint64_t)(states[y * EXCERPT_SIDE + x] != wanted) << x);
        }
    }
}

// False once no anchor is left.
static bool apply_probe(search *job, const life_probe *test, uint64_t *restrict rows) {
    const excerpt *drawn = excerpt_for(job, test);
    int64_t x = job->x + test->dx - drawn->x;
    int64_t y = job->y + test->dy - drawn->y;
    uint64_t inversion = test->state == 0 ? UINT64_MAX : 0;
    uint64_t any = 0;
    for (int n = 0; n < ANCHORS_SIDE; n++) {
        rows[n] &= (drawn->words[y + n] >> x) ^ inversion;
        any |= rows[n];
    }
    if (test->state != 0 && has_states(&job->cells)) {
        keep_state(&drawn->states[y * EXCERPT_SIDE + x], test->state, rows);
    }
    return any != 0;
}

// Sets bit x of rows[y] where the stencil fits. It gives how many probes it tried, and so what that cost.
static size_t try_stencil(search *job, const life_probe *first, const life_probe *end,
                          uint64_t rows[ANCHORS_SIDE]) {
    for (int y = 0; y < ANCHORS_SIDE; y++) {
        rows[y] = low_bits(ANCHORS_SIDE);
    }
    const life_probe *next = first;
    for (bool may_fit = true; may_fit && next < end; next++) {
        may_fit = apply_probe(job, next, rows);
    }
    return (size_t)(next - first);
}

// ---- Quartets of the least level ----

static void keep_fits(search *job, const uint64_t rows[ANCHORS_SIDE], size_t stencil) {
    for (int y = 0; y < ANCHORS_SIDE; y++) {
        for (uint64_t rest = rows[y]; rest != 0 && job->status == LIFE_OK; rest &= rest - 1) {
            near_fit *fit = list_extend(&job->near_fits, 1);
            job->status = fit != NULL ? LIFE_OK : LIFE_NO_MEMORY;
            if (fit != NULL) {
                *fit = (near_fit){(int32_t)job->x + __builtin_ctzll(rest), (int32_t)job->y + y, stencil};
                count_fits(job, 1);
            }
        }
    }
}

static void try_anchors(search *job, int64_t x, int64_t y) {
    const life_find_request *request = job->request;
    job->x = x;
    job->y = y;
    job->home.is_drawn = job->away.is_drawn = false;
    for (size_t n = 0; n < request->stencils && job->status == LIFE_OK; n++) {
        uint64_t rows[ANCHORS_SIDE];
        const life_probe *first = request->probes + (n > 0 ? request->ends[n - 1] : 0);
        size_t tried = try_stencil(job, first, request->probes + request->ends[n], rows);
        job->status = run_status_after(&job->progress, (int64_t)tried * NANOSECONDS_PER_PROBE);
        keep_fits(job, rows, n);
    }
}

static bool has_owned_anchors(const search *job, int level, int64_t x, int64_t y) {
    return min_i64(x, y) + (INT64_C(1) << level) > job->inset &&
           max_i64(x, y) < job->inset + (INT64_C(1) << job->least_level);
}

// An anchor is alive, so empty squares are passed over.
static void search_square(search *job, uint32_t number, int level, int64_t x, int64_t y) {
    if (number == 0 || !has_owned_anchors(job, level, x, y) || job->status != LIFE_OK) {
        return;
    }
    int64_t side = INT64_C(1) << level;
    if (level == ANCHORS_LEVEL) {
        try_anchors(job, x, y);
    } else {
        const uint32_t *children = job->cells.children(job->cells.store, number);
        for (int n = 0; n < 4; n++) {
            search_square(job, children[n], level - 1, x + n % 2 * side / 2, y + n / 2 * side / 2);
        }
    }
}

// ---- Quartets of any level ----

static quartet quarter_of(const tree_view *cells, const quartet *whole, int quarter) {
    quartet part = {.level = whole->level - 1};
    for (int n = 0; n < 4; n++) {
        int x = quarter % 2 + n % 2;  // among the sixteen squares of that level
        int y = quarter / 2 + n / 2;
        part.squares[n] = cells->children(cells->store, whole->squares[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2];
    }
    return part;
}

static const quartet_fits *fits_at(const search *job, uint32_t number) {
    return keyed_list_at(&job->memo, number);
}

static uint32_t search_quartet(search *job, const quartet *area);

static quartet_fits search_anew(search *job, const quartet *area) {
    size_t count_before = job->count;
    quartet_fits found = {.first = job->near_fits.count};
    int64_t side = INT64_C(1) << job->least_level;
    job->around = *area;
    for (int n = 0; n < 4; n++) {
        if (area->level == job->least_level) {
            search_square(job, area->squares[n], area->level, n % 2 * side, n / 2 * side);
        } else {
            quartet part = quarter_of(&job->cells, area, n);
            found.quarters[n] = search_quartet(job, &part);
        }
    }
    found.count = job->count - count_before;
    return found;
}

static uint64_t row_key(const quartet *area, int row) {
    return area->squares[2 * row] | (uint64_t)area->squares[2 * row + 1] << 32;
}

// Gives its number in the memo; 0 if it is empty.
static uint32_t search_quartet(search *job, const quartet *area) {
    if ((row_key(area, 0) | row_key(area, 1)) == 0 || job->status != LIFE_OK) {
        return 0;
    }
    key_entry key = {row_key(area, 0), row_key(area, 1), (uint32_t)area->level, 0};
    uint32_t number = key_map_get(&job->memo.numbers, key);
    if (number != 0) {
        count_fits(job, fits_at(job, number)->count);
    } else {
        quartet_fits found = search_anew(job, area);
        number = keyed_list_add(&job->memo, key, &found);
        job->status = number != 0 ? job->status : LIFE_NO_MEMORY;
    }
    return number;
}

// ---- The whole ----

// The quartet's corner is (x, y) of the universe.
static bool write_fits(const search *job, uint32_t number, int level, life_int x, life_int y,
                       const life_sink *sink) {
    if (number == 0 || fits_at(job, number)->count == 0) {
        return true;
    }
    const quartet_fits *found = fits_at(job, number);
    bool written = true;
    for (size_t n = 0; level == job->least_level && n < found->count && written; n++) {
        const near_fit *near = (const near_fit *)job->near_fits.items + found->first + n;
        life_fit fit = {int_plus(x, near->x), int_plus(y, near->y), near->stencil};
        written = sink->write(sink->context, (const char *)&fit, sizeof fit);
    }
    life_int half = int_power_of_two(level - 1);
    for (int n = 0; level > job->least_level && n < 4 && written; n++) {
        written = write_fits(job, found->quarters[n], level - 1, n % 2 ? int_add(x, half) : x,
                             n / 2 ? int_add(y, half) : y, sink);
    }
    return written;
}

static void choose_sizes(search *job) {
    const life_find_request *request = job->request;
    int64_t reach = 0;
    for (size_t n = 0; request->stencils > 0 && n < request->ends[request->stencils - 1]; n++) {
        reach = max_i64(reach, max_i64(abs(request->probes[n].dx), abs(request->probes[n].dy)));
    }
    job->inset = divide_up(reach, ANCHORS_SIDE) * ANCHORS_SIDE;
    job->least_level = (int)max_i64(ANCHORS_LEVEL, used_width((uint64_t)max_i64(job->inset + reach - 1, 0)));
}

// The root is the first square of a quartet, and wide enough for that to own every live cell.
static life_status search_tree(search *job, life_universe *universe, const life_sink *fits,
                               life_report *report) {
    life_box box = {0};
    open_view view = {0};
    life_status status = life_bounds(universe, &box, report);
    int level = (int)max_i64(box.empty ? 0 : box_bit_length(&box), job->least_level) + 2;
    status = status == LIFE_OK ? tree_view_open(universe, level, &view, report) : status;
    job->cells = view.cells;
    if (status == LIFE_OK) {
        uint32_t number = search_quartet(job, &(quartet){{job->cells.root}, job->cells.level});
        life_int corner = root_corner(job->cells.level);
        status = job->status;
        if (status == LIFE_TOO_BIG) {
            report_error(report, status, 0, "there are more matches than the limit");
        } else if (status != LIFE_OK) {
            universe_explain(universe, status, report);
        } else if (!write_fits(job, number, job->cells.level, corner, corner, fits)) {
            status = report_error(report, LIFE_WRITE_FAILED, 0, "the matches could not be handed over");
        }
    }
    tree_view_close(&view);
    return status;
}

life_status life_find(life_universe *universe, const life_find_request *request, const life_sink *fits,
                      const life_monitor *monitor, life_report *report) {
    const life_allocator *allocator = universe_allocator(universe);
    search job = {.request = request,
                  .near_fits = list_of(allocator, sizeof(near_fit)),
                  .memo = keyed_list_of(allocator, sizeof(quartet_fits)),
                  .progress = run_of(monitor, &system_clock)};
    choose_sizes(&job);
    life_status status = search_tree(&job, universe, fits, report);
    list_free(&job.near_fits);
    keyed_list_free(&job.memo);
    return status;
}
