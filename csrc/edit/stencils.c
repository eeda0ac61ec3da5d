#include "edit/stencils.h"

#include "base/key_map.h"
#include "base/report.h"
#include "edit/shape.h"
#include "universe/universe.h"

enum { MAX_POPULATION = 200000, MAX_PROBES = 10000000 };

// As life_match numbers them.
static const orientation TURNS[ORIENTATIONS] = {0, 6, 3, 5, 1, 4, 2, 7};

typedef struct {
    const life_universe *universe;
    const life_find_request *request;
    stencil_set *out;
    list phases;   // of shape
    key_map seen;  // from a hash of each form's cells to its number, counted from 1
    list near;     // of point: the latest phase and its margin
    list spare;    // likewise
    life_status status;
    life_report *report;
} builder;

// Gives the first added item, or NULL after any failure.
static void *extend(builder *build, list *array, size_t added) {
    void *items = build->status == LIFE_OK ? list_extend(array, added) : NULL;
    if (items == NULL && build->status == LIFE_OK) {
        build->status = LIFE_NO_MEMORY;
    }
    return items;
}

static void check_size(builder *build, size_t probes) {
    if (probes > MAX_PROBES && build->status == LIFE_OK) {
        build->status = report_error(
            build->report, LIFE_TOO_BIG, 0,
            "the pattern to find, with its margin and in all its forms, is over 10,000,000 cells");
    }
}

// ---- The margin ----

static void widen(builder *build, point unit) {
    const int64_t margin = build->request->margin;
    for (int64_t reached = 0; reached < margin && build->status == LIFE_OK;) {
        int64_t step = min_i64(margin - reached, 2 * reached + 1);  // three copies side by side leave no gap
        list narrow = build->near;
        build->near = build->spare;
        build->spare = narrow;
        build->near.count = 0;
        point *wide = extend(build, &build->near, 3 * narrow.count);
        build->near.count = wide != NULL ? points_spread(points_in(&narrow), step * unit, wide) : 0;
        check_size(build, build->near.count);
        reached += step;
    }
}

// Leaves in `near` the dead cells within the margin of a live one.
static void list_margin(builder *build, const shape *pattern) {
    build->near.count = 0;
    point *near = extend(build, &build->near, pattern->cells.count);
    for (size_t i = 0; i < build->near.count; i++) {
        near[i] = shape_cell_at(pattern, i)->at;
    }
    widen(build, point_at(1, 0));
    widen(build, point_at(0, 1));
    near = build->near.items;
    size_t live = 0;
    for (size_t i = 0; i < build->near.count; i++) {
        near[i - live] = near[i];
        live += live < pattern->cells.count && shape_cell_at(pattern, live)->at == near[i];
    }
    build->near.count -= live;
}

// ---- One form ----

static probe probe_at(point offset, int64_t state) {
    int64_t x = point_x(offset) + PIECE_SIDE / 2;
    int64_t y = point_y(offset) + PIECE_SIDE / 2;
    uint8_t across = (uint8_t)((uint64_t)x % PIECE_SIDE);
    uint8_t down = (uint8_t)((uint64_t)y % PIECE_SIDE);
    probe test = {point_at(x - across, y - down), across, down, (uint8_t)state};
    return test;
}

// The home piece keeps its order, in which the live cells come first, since they rule out the most.
static bool sort_by_piece(const list *all, probe *probes, size_t count) {
    size_t at_home = 0;
    for (size_t i = 0; i < count; i++) {
        if (probes[i].piece == HOME_PIECE) {
            probe moved = probes[i];
            probes[i] = probes[at_home];
            probes[at_home++] = moved;
        }
    }
    return points_sort_records(
        &(list){all->allocator, sizeof(probe), count - at_home, count - at_home, probes + at_home});
}

static void add_form(builder *build, const shape *pattern, stencil_form form) {
    const orientation turn = TURNS[form.orientation];
    const points dead = points_in(&build->near);
    const size_t live = pattern->cells.count;
    list *all = &build->out->probes;
    check_size(build, all->count + live + dead.count);
    probe *probes = extend(build, all, live + dead.count);
    stencil_form *kept = extend(build, &build->out->forms, 1);
    if (kept != NULL) {
        form.anchor = shape_turned(pattern, turn, shape_cell_at(pattern, 0)->at);
        form.end = all->count;
        *kept = form;
        for (size_t i = 0; i < live + dead.count; i++) {
            point cell = i < live ? shape_cell_at(pattern, i)->at : dead.items[i - live];
            probes[i] = probe_at(shape_turned(pattern, turn, cell) - form.anchor,
                                 i < live ? shape_cell_at(pattern, i)->state : 0);
        }
        build->status = sort_by_piece(all, probes, live + dead.count) ? LIFE_OK : LIFE_NO_MEMORY;
        int64_t reach = max_i64(pattern->width, pattern->height) - 1 + build->request->margin;
        build->out->reach = max_i64(build->out->reach, reach);
    }
}

static const shape *shape_of(const builder *build, const stencil_form *form) {
    return (const shape *)build->phases.items + form->phase;
}

// Says whether the form is new, and if so, notes it as the next. Forms with one hash take keys in turn.
static bool is_new(builder *build, const stencil_form *form) {
    const stencil_form *forms = build->out->forms.items;
    const shape *pattern = shape_of(build, form);
    key_entry key = {0, (uint64_t)form->parity, 0, 0};
    for (size_t i = 0; i < pattern->cells.count; i++) {
        const shape_cell *cell = shape_cell_at(pattern, i);
        key.first += split_mix((uint64_t)shape_turned(pattern, TURNS[form->orientation], cell->at),
                               (uint64_t)cell->state);
    }
    uint32_t number = key_map_get(&build->seen, key);
    while (number != 0 &&
           !shapes_match(pattern, TURNS[form->orientation], shape_of(build, &forms[number - 1]),
                         TURNS[forms[number - 1].orientation])) {
        key.kind++;
        number = key_map_get(&build->seen, key);
    }
    if (number == 0) {
        key_map_put(&build->seen, key, (uint32_t)build->out->forms.count + 1);
        build->status = build->seen.failed ? LIFE_NO_MEMORY : build->status;
    }
    return number == 0;
}

// ---- One phase ----

static bool fits_grid(const shape *pattern, orientation turn, const life_grid *grid) {
    return (grid->width == 0 || (transposes(turn) ? pattern->height : pattern->width) <= grid->width) &&
           (grid->height == 0 || (transposes(turn) ? pattern->width : pattern->height) <= grid->height);
}

// Where its triangles point the right way. Upside down, they turn over.
static int parity_of(const life_box *box, orientation turn) {
    return int_bit(negates_x(turn) ? box->right : box->left, 0) ^
           int_bit(negates_y(turn) ? box->bottom : box->top, 0) ^ negates_y(turn);
}

static void add_orientations(builder *build, const life_box *box) {
    const bool has_triangles =
        life_rule_describe(universe_rule(build->universe)).tiling == LIFE_TILING_TRIANGULAR;
    stencil_form form = {.phase = (int32_t)build->phases.count - 1};
    const shape *pattern = shape_of(build, &form);
    bool has_margin = false;
    for (; form.orientation < (build->request->turns ? ORIENTATIONS : 1) && build->status == LIFE_OK;
         form.orientation++) {
        orientation turn = TURNS[form.orientation];
        form.parity = has_triangles ? parity_of(box, turn) : -1;
        if (fits_grid(pattern, turn, universe_grid(build->universe)) &&
            !(has_triangles && transposes(turn)) && is_new(build, &form)) {
            if (!has_margin) {
                list_margin(build, pattern);
            }
            has_margin = true;
            add_form(build, pattern, form);
        }
    }
}

static life_status check_pattern(life_universe *pattern, life_box *box, life_report *report) {
    life_int population = {{0}};
    life_status status = life_occupied(pattern, &population, report);
    status = status == LIFE_OK ? life_bounds(pattern, box, report) : status;
    if (status == LIFE_OK && box->empty) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0, "the pattern to find has no live cells");
    } else if (status == LIFE_OK && (int_clamp(population, INT32_MAX) > MAX_POPULATION ||
                                     !box_fits_square(box, LIFE_FIND_MAX_SIDE))) {
        status =
            report_error(report, LIFE_TOO_BIG, 0,
                         "a pattern to find is limited to 200,000 live cells, and 16,777,216 cells across");
    }
    return status;
}

// A phase on the other background is not sought, and keeps an empty shape.
static void add_phase(builder *build, life_universe *pattern) {
    life_box box = {0};
    shape *added = extend(build, &build->phases, 1);
    if (added != NULL &&
        (build->request->phases == 0 || universe_phase(pattern) == universe_phase(build->universe))) {
        build->status = check_pattern(pattern, &box, build->report);
        build->status = build->status == LIFE_OK ? shape_read(pattern, &box, build->phases.allocator, added)
                                                 : build->status;
        add_orientations(build, &box);
    }
}

// ---- The whole ----

static void add_phases(builder *build, run *progress) {
    life_universe *runner = NULL;
    build->status = life_copy(build->request->pattern, &runner, build->report);
    for (int64_t phase = 0; phase < build->request->phases && build->status == LIFE_OK; phase++) {
        add_phase(build, runner);
        build->status =
            build->status == LIFE_OK ? universe_step_once(runner, progress, build->report) : build->status;
    }
    life_free(runner);
}

life_status stencils_make(const life_universe *universe, const life_find_request *request,
                          const life_allocator *allocator, run *progress, stencil_set *out,
                          life_report *report) {
    *out = (stencil_set){list_of(allocator, sizeof(stencil_form)), list_of(allocator, sizeof(probe)), 0};
    const list no_points = list_of(allocator, sizeof(point));
    builder build = {
        universe,  request, out,   list_of(allocator, sizeof(shape)), {.allocator = allocator}, no_points,
        no_points, LIFE_OK, report};
    if (request->margin < 0 || request->margin > LIFE_FIND_MAX_MARGIN) {
        build.status = report_error(report, LIFE_BAD_ARGUMENT, 0, "a margin is from 0 to %d cells",
                                    LIFE_FIND_MAX_MARGIN);
    } else if (request->phases == 0) {
        add_phase(&build, request->pattern);
    } else {
        add_phases(&build, progress);
    }
    shape *phases = build.phases.items;
    for (size_t i = 0; i < build.phases.count; i++) {
        list_free(&phases[i].cells);
    }
    list_free(&build.phases);
    key_map_free(&build.seen);
    list_free(&build.near);
    list_free(&build.spare);
    return build.status == LIFE_NO_MEMORY ? explain_no_system_memory(report) : build.status;
}

void stencils_free(stencil_set *stencils) {
    list_free(&stencils->forms);
    list_free(&stencils->probes);
}
