// Finds where a pattern's stencils fit (see stencils.h), trying 32x32 anchors at once.
//
// A small pattern is simply tried at every live cell. A large one, or any in a universe that keeps a tree, is
// sought in a tree, so that equal parts are searched only once.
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
#include <string.h>

#include "base/key_map.h"
#include "base/report.h"
#include "base/run.h"
#include "cells/byte_map.h"
#include "edit/stencils.h"
#include "edit/tree_view.h"
#include "life_analysis.h"
#include "universe/universe.h"

enum { ANCHORS_LEVEL = 5, ANCHORS_SIDE = 1 << ANCHORS_LEVEL, EXCERPT_SIDE = 2 * ANCHORS_SIDE };
enum { FEW_PROBES = 4096, MATCHES_PER_WRITE = 64 };
_Static_assert((int)PIECE_SIDE == (int)ANCHORS_SIDE, "a piece and the anchors together fill an excerpt");

// Four squares of a tree, as nw, ne, sw, se. Coordinates count from its corner, and beyond it all is dead.
typedef struct {
    uint32_t squares[4];
    int level;  // of each
} quartet;

// The 64x64 cells that one piece of a stencil reaches from 32x32 anchors.
typedef struct {
    point piece;
    uint64_t words[EXCERPT_SIDE];
    uint8_t states[EXCERPT_SIDE * EXCERPT_SIDE];  // if the rule has more than two
} excerpt;

// Where an anchor is, in the universe or in a quartet of the least level.
typedef struct {
    int64_t x;
    int64_t y;
    size_t form;
} near_fit;

// The fits that a quartet owns.
typedef struct {
    size_t count;
    size_t first;          // for a quartet of the least level: where they start in the list of near fits
    uint32_t quarters[4];  // for a larger one: their numbers in the memo
} quartet_fits;

typedef struct {
    life_universe *universe;
    stencil_set stencils;
    tree_view cells;  // zeros, unless it is a tree that is searched
    int64_t inset;
    int least_level;
    list near_fits;
    keyed_list memo;  // the quartet_fits of each quartet
    size_t count;     // of the fits so far, with each repeat
    run progress;
    life_status status;
    quartet around;
    rectangle anchors;  // that are being tried: at most 32x32, in that quartet or else in the universe
    excerpt home;       // round them, where every stencil starts
    excerpt away;       // for whichever other piece was tried last
    const life_sink *sink;
    size_t waiting;  // of the matches, which have not been written yet
    life_match matches[MATCHES_PER_WRITE];
} search;

static void count_fits(search *job, size_t added) {
    job->count += added;
    job->status = job->status == LIFE_OK && job->count > LIFE_FIND_MAX_MATCHES ? LIFE_TOO_BIG : job->status;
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

// Only the part that some probe can reach is read.
static void read_excerpt(const search *job, rectangle whole, excerpt *drawn) {
    rectangle part = rectangle_overlap(whole, rectangle_widened(job->anchors, job->stencils.reach));
    if (!rectangle_is_empty(part)) {
        uint64_t *words = drawn->words + (part.top - whole.top);
        bitmap bits = {rectangle_width(part), rectangle_height(part), 1, words};
        universe_read(job->universe, &(patch){life_int_of(part.left), life_int_of(part.top), bits, NULL});
        for (int64_t y = 0; y < bits.height; y++) {
            words[y] <<= part.left - whole.left;
        }
    }
}

static void draw_excerpt(const search *job, point piece, excerpt *drawn) {
    const quartet *around = &job->around;
    int64_t x = job->anchors.left + point_x(piece) - PIECE_SIDE / 2;
    int64_t y = job->anchors.top + point_y(piece) - PIECE_SIDE / 2;
    drawn->piece = piece;
    memset(drawn->words, 0, sizeof drawn->words);  // a state is looked at only where its bit is set
    if (job->cells.store == NULL) {
        read_excerpt(job, rectangle_sized(x, y, EXCERPT_SIDE, EXCERPT_SIDE), drawn);
    } else {
        int64_t side = INT64_C(1) << around->level;
        for (int n = 0; n < 4; n++) {
            draw_square(&job->cells, around->squares[n], around->level, n % 2 * side - x, n / 2 * side - y,
                        drawn);
        }
    }
}

// The anchors at which a stencil may still fit. Those outside the rows from `first` to `end` do not.
typedef struct {
    int first;
    int end;
    uint64_t rows[ANCHORS_SIDE];
} candidates;

// `states` is the cell that the first anchor's probe looks at.
static void keep_state(const uint8_t *states, int wanted, candidates *left) {
    for (int y = left->first; y < left->end; y++) {
        for (uint64_t rest = left->rows[y]; rest != 0; rest &= rest - 1) {
            int x = __builtin_ctzll(rest);
            left->rows[y] &= ~((uint64_t)(states[y * EXCERPT_SIDE + x] != wanted) << x);
        }
    }
}

// False once no anchor is left.
static bool apply_probe(search *job, const probe *test, candidates *restrict left) {
    excerpt *drawn = test->piece == HOME_PIECE ? &job->home : &job->away;
    if (drawn->piece != test->piece) {
        draw_excerpt(job, test->piece, drawn);
    }
    const uint64_t *words = drawn->words + test->y;
    const uint64_t inversion = test->state == 0 ? UINT64_MAX : 0;
    uint64_t any = 0;
    for (int y = left->first, end = left->end, x = test->x; y < end; y++) {
        left->rows[y] &= (words[y] >> x) ^ inversion;
        any |= left->rows[y];
    }
    if (test->state != 0 && has_states(&job->cells)) {
        keep_state(&drawn->states[test->y * EXCERPT_SIDE + test->x], test->state, left);
    }
    return any != 0;
}

static void keep_fits(search *job, const candidates *left, size_t form) {
    for (int y = left->first; y < left->end; y++) {
        for (uint64_t rest = left->rows[y]; rest != 0 && job->status == LIFE_OK; rest &= rest - 1) {
            near_fit fit = {job->anchors.left + __builtin_ctzll(rest), job->anchors.top + y, form};
            job->status = list_append(&job->near_fits, &fit, 1) ? LIFE_OK : LIFE_NO_MEMORY;
            count_fits(job, 1);
        }
    }
}

static candidates live_anchors(const search *job) {
    candidates live = {0};
    for (int y = 0; y < rectangle_height(job->anchors); y++) {
        live.rows[y] =
            job->home.words[y + PIECE_SIDE / 2] >> PIECE_SIDE / 2 & low_bits(rectangle_width(job->anchors));
        live.first = live.rows[y] != 0 && live.end == 0 ? y : live.first;
        live.end = live.rows[y] != 0 ? y + 1 : live.end;
    }
    return live;
}

static void try_anchors(search *job, rectangle anchors) {
    const stencil_form *forms = job->stencils.forms.items;
    const probe *probes = job->stencils.probes.items;
    job->anchors = anchors;
    job->away.piece = HOME_PIECE;  // which is to say that it holds none
    draw_excerpt(job, HOME_PIECE, &job->home);
    const candidates live = live_anchors(job);
    for (size_t n = 0; live.end > 0 && n < job->stencils.forms.count && job->status == LIFE_OK; n++) {
        const size_t first = n > 0 ? forms[n - 1].end : 0;
        candidates left = live;
        size_t next = first;
        bool may_fit = true;
        for (; may_fit && next < forms[n].end; next++) {
            may_fit = apply_probe(job, &probes[next], &left);
        }
        job->status = run_status_after(&job->progress, (int64_t)(next - first) * NANOSECONDS_PER_PROBE);
        if (may_fit) {
            keep_fits(job, &left, n);
        }
    }
}

// ---- Without a tree ----

static life_status search_patch(void *context, const patch *part) {
    search *job = context;
    const rectangle whole = rectangle_of_patch(part);
    uint64_t any = 0;
    for (int64_t y = 0; y < part->bits.height; y++) {
        any |= part->bits.words[y * part->bits.stride];
    }
    const rectangle used = {whole.left + (any != 0 ? __builtin_ctzll(any) : 0), whole.top,
                            whole.left + used_width(any), whole.bottom};
    for (int64_t y = used.top; y < used.bottom; y += ANCHORS_SIDE) {
        for (int64_t x = used.left; x < used.right; x += ANCHORS_SIDE) {
            try_anchors(job, rectangle_overlap(used, rectangle_sized(x, y, ANCHORS_SIDE, ANCHORS_SIDE)));
        }
    }
    return job->status;
}

// ---- Quartets of the least level ----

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
        try_anchors(job, rectangle_sized(x, y, ANCHORS_SIDE, ANCHORS_SIDE));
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

// ---- Handing the matches over ----

static void flush_matches(search *job) {
    const life_sink *sink = job->sink;
    if (job->waiting > 0 && job->status == LIFE_OK &&
        !sink->write(sink->context, (const char *)job->matches, job->waiting * sizeof(life_match))) {
        job->status = LIFE_WRITE_FAILED;
    }
    job->waiting = 0;
}

// They count from (x, y) of the universe.
static void write_near_fits(search *job, size_t first, size_t count, life_int x, life_int y) {
    for (size_t n = first; n < first + count && job->status == LIFE_OK; n++) {
        const near_fit *near = (const near_fit *)job->near_fits.items + n;
        const stencil_form *form = (const stencil_form *)job->stencils.forms.items + near->form;
        life_match *match = &job->matches[job->waiting];
        *match = (life_match){int_plus(x, near->x - point_x(form->anchor)),
                              int_plus(y, near->y - point_y(form->anchor)), form->orientation, form->phase};
        job->waiting += form->parity < 0 || (int_bit(match->x, 0) ^ int_bit(match->y, 0)) == form->parity;
        if (job->waiting == MATCHES_PER_WRITE) {
            flush_matches(job);
        }
    }
}

// The quartet's corner is (x, y) of the universe.
static void write_fits(search *job, uint32_t number, int level, life_int x, life_int y) {
    if (number == 0 || fits_at(job, number)->count == 0 || job->status != LIFE_OK) {
        return;
    }
    const quartet_fits *found = fits_at(job, number);
    if (level == job->least_level) {
        write_near_fits(job, found->first, found->count, x, y);
    } else {
        life_int half = int_power_of_two(level - 1);
        for (int n = 0; n < 4; n++) {
            write_fits(job, found->quarters[n], level - 1, n % 2 ? int_add(x, half) : x,
                       n / 2 ? int_add(y, half) : y);
        }
    }
}

// ---- The whole ----

// The root is the first square of a quartet, and wide enough for that to own every live cell.
static life_status search_tree(search *job, life_report *report) {
    const int64_t reach = job->stencils.reach;
    job->inset = divide_up(reach, ANCHORS_SIDE) * ANCHORS_SIDE;
    job->least_level = (int)max_i64(ANCHORS_LEVEL, used_width((uint64_t)max_i64(job->inset + reach - 1, 0)));
    life_box box = {0};
    open_view view = {0};
    life_status status = life_bounds(job->universe, &box, report);
    int level = (int)max_i64(box.empty ? 0 : box_bit_length(&box), job->least_level) + 2;
    status = status == LIFE_OK ? tree_view_open(job->universe, level, &view, report) : status;
    job->cells = view.cells;
    if (status == LIFE_OK) {
        uint32_t number = search_quartet(job, &(quartet){{job->cells.root}, job->cells.level});
        life_int corner = root_corner(job->cells.level);
        write_fits(job, number, job->cells.level, corner, corner);
    }
    tree_view_close(&view);
    return status;
}

static void search_cells(search *job) {
    life_status status = universe_visit(job->universe, &(patch_visitor){search_patch, job});
    job->status = job->status == LIFE_OK ? status : job->status;
    write_near_fits(job, 0, job->near_fits.count, life_int_of(0), life_int_of(0));
}

static life_status search_universe(search *job, life_report *report) {
    life_status status = LIFE_OK;
    if (job->stencils.probes.count <= FEW_PROBES && life_get_states(job->universe) == LIFE_STATES &&
        life_get_info(job->universe).engine != LIFE_ENGINE_HASHLIFE) {
        search_cells(job);
    } else {
        status = search_tree(job, report);
    }
    flush_matches(job);
    if (job->status == LIFE_TOO_BIG) {
        report_error(report, job->status, 0, "there are over 1,000,000 matches: crop the universe first");
    } else if (job->status == LIFE_WRITE_FAILED) {
        report_error(report, job->status, 0, "the matches could not be handed over");
    } else {
        universe_explain(job->universe, job->status, report);
    }
    return status == LIFE_OK ? job->status : status;
}

life_status life_find(life_universe *universe, const life_find_request *request, const life_sink *matches,
                      const life_monitor *monitor, life_report *report) {
    const life_allocator *allocator = universe_allocator(universe);
    const life_options options = universe_options(universe);
    const life_allocator uncapped = allocator_of(&options);  // the stencils have a limit of their own
    search job = {.universe = request->unfolded != NULL ? request->unfolded : universe,
                  .near_fits = list_of(allocator, sizeof(near_fit)),
                  .memo = keyed_list_of(allocator, sizeof(quartet_fits)),
                  .progress = run_of(monitor, &system_clock),
                  .sink = matches};
    life_status status = stencils_make(universe, request, &uncapped, &job.progress, &job.stencils, report);
    status = status == LIFE_OK ? search_universe(&job, report) : status;
    stencils_free(&job.stencils);
    list_free(&job.near_fits);
    keyed_list_free(&job.memo);
    return status;
}
