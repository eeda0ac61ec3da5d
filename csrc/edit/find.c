// Finds where stencils fit in a tree, searching equal parts of it only once.
//
// A quartet is two squares by two. It owns the anchors in an area of one square's size, which is `inset`
// cells from its corner. No stencil reaches out of the quartet from there, so the quartet alone decides which
// fit.
//
//     +-----------+-----------+     A large quartet's anchors are those of four of half its side. So the fits
//     |  +--------|--+        |     are a tree too, in which equal quartets are shared. They are counted on
//     |  |  anchors  |        |     that tree before any is listed.
//     +--|--------+--|--------+
//     |  +--------|--+        |
//     |           |           |
//     +-----------+-----------+
#include <stdlib.h>

#include "base/key_map.h"
#include "base/report.h"
#include "base/run.h"
#include "cells/rectangle.h"
#include "edit/loan.h"
#include "edit/stencils.h"
#include "universe/refusals.h"
#include "universe/universe.h"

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
    uint32_t quarters[4];  // for a larger one: their places in the list of findings, plus one
} finding;

typedef struct {
    const find_request *request;
    tree_view cells;
    int64_t inset;
    int least_level;
    trial_ground ground;
    list near_fits;
    list findings;
    key_map places;  // from a quartet to its finding's place, plus one
    size_t count;    // of the fits so far, with each repeat
    run progress;
    life_status status;
} search;

static void *extended(search *job, list *array) {
    void *added = list_extend(array, 1);
    job->status = added != NULL ? job->status : LIFE_NO_MEMORY;
    return added;
}

static const finding *finding_at(const search *job, uint32_t place) {
    return (const finding *)job->findings.items + place - 1;
}

static void count_fits(search *job, size_t added) {
    job->count += added;
    job->status = job->status == LIFE_OK && job->count > job->request->most_fits ? LIFE_TOO_BIG : job->status;
}

// ---- Quartets of the least level ----

static void keep_fits(search *job, const uint64_t rows[ANCHORS_SIDE], size_t stencil) {
    for (int y = 0; y < ANCHORS_SIDE; y++) {
        for (uint64_t rest = rows[y]; rest != 0 && job->status == LIFE_OK; rest &= rest - 1) {
            near_fit *fit = extended(job, &job->near_fits);
            if (fit != NULL) {
                *fit = (near_fit){(int32_t)job->ground.x + __builtin_ctzll(rest), (int32_t)job->ground.y + y,
                                  stencil};
                count_fits(job, 1);
            }
        }
    }
}

static void try_anchors(search *job, int64_t x, int64_t y) {
    const find_request *request = job->request;
    ground_move(&job->ground, x, y);
    for (size_t n = 0; n < request->stencils && job->status == LIFE_OK; n++) {
        uint64_t rows[ANCHORS_SIDE];
        const probe *first = request->probes + (n > 0 ? request->ends[n - 1] : 0);
        size_t tried = stencil_try(&job->ground, first, request->probes + request->ends[n], rows);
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

static uint32_t search_quartet(search *job, const quartet *area);

static finding search_anew(search *job, const quartet *area) {
    size_t count_before = job->count;
    finding found = {.first = job->near_fits.count};
    int64_t side = INT64_C(1) << job->least_level;
    job->ground.around = *area;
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

// Gives its finding's place, plus one; 0 if it is empty.
static uint32_t search_quartet(search *job, const quartet *area) {
    if ((row_key(area, 0) | row_key(area, 1)) == 0 || job->status != LIFE_OK) {
        return 0;
    }
    key_entry key = {row_key(area, 0), row_key(area, 1), (uint32_t)area->level, 0};
    uint32_t place = key_map_get(&job->places, key);
    if (place != 0) {
        count_fits(job, finding_at(job, place)->count);
    } else {
        finding found = search_anew(job, area);
        finding *kept = extended(job, &job->findings);
        if (kept != NULL) {
            *kept = found;
            place = (uint32_t)job->findings.count;
            key_map_put(&job->places, key, place);
        }
        job->status = job->places.failed ? LIFE_NO_MEMORY : job->status;
    }
    return place;
}

// ---- The whole ----

// The quartet's corner is (x, y) of the universe.
static bool write_fits(const search *job, uint32_t place, int level, life_int x, life_int y,
                       const life_sink *sink) {
    if (place == 0 || finding_at(job, place)->count == 0) {
        return true;
    }
    const finding *found = finding_at(job, place);
    bool written = true;
    for (size_t n = 0; level == job->least_level && n < found->count && written; n++) {
        const near_fit *near = (const near_fit *)job->near_fits.items + found->first + n;
        stencil_fit fit = {int_plus(x, near->x), int_plus(y, near->y), near->stencil};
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
    const find_request *request = job->request;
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
    tree_loan loan = {0};
    life_status status = life_bounds(universe, &box, report);
    int level = (int)max_i64(box.empty ? 0 : box_bit_length(&box), job->least_level) + 2;
    status = status == LIFE_OK ? loan_open(universe, level, &loan, report) : status;
    job->cells = loan.cells;
    if (status == LIFE_OK) {
        uint32_t place = search_quartet(job, &(quartet){{job->cells.root}, job->cells.level});
        life_int corner = int_negate(int_power_of_two(job->cells.level - 1));
        status = job->status;
        if (status == LIFE_TOO_BIG) {
            report_error(report, status, 0, "there are more matches than the limit");
        } else if (status != LIFE_OK) {
            universe_explain(universe, status, report);
        } else if (!write_fits(job, place, job->cells.level, corner, corner, fits)) {
            status = report_error(report, LIFE_WRITE_FAILED, 0, "the matches could not be handed over");
        }
    }
    loan_close(&loan);
    return status;
}

life_status workbench_find(life_universe *universe, const find_request *request, const life_sink *fits,
                           const life_monitor *monitor, life_report *report) {
    const life_allocator *allocator = universe_allocator(universe);
    search job = {.request = request,
                  .near_fits = list_of(allocator, sizeof(near_fit)),
                  .findings = list_of(allocator, sizeof(finding)),
                  .places = {.allocator = allocator},
                  .progress = run_of(monitor, &system_clock)};
    job.ground.cells = &job.cells;
    choose_sizes(&job);
    life_status status = search_tree(&job, universe, fits, report);
    list_free(&job.near_fits);
    list_free(&job.findings);
    key_map_free(&job.places);
    return status;
}
