// Each cell's count of neighbours, and its fate.
#include <string.h>

#include "arrays/by_stencil.h"
#include "base/memory.h"
#include "base/report.h"
#include "life_analysis.h"
#include "universe/universe.h"

// ---- What the rule counts ----

// Of two that alternate, the one whose turn it is.
static const life_rule *next_rule(const life_universe *universe) {
    return rule_in_phase(universe_rule(universe), universe_phase(universe));
}

static const range_rule *range_of(const life_rule *rule) {
    return rule->definition.form == FORM_RANGE ? &rule->definition.data->range : NULL;
}

static life_counting counting_of_nearest(unsigned neighbours) {
    int places = count_places(neighbours);
    life_counting counting = {1, 1, neighbours, places, places, .greatest = places};
    return counting;
}

// Marks are always on the cells that differ from the background, even on a field.
life_status life_get_counting(const life_universe *universe, life_counting *out, life_report *report) {
    const life_rule *rule = next_rule(universe);
    const range_rule *range = range_of(rule);
    bool has_b0 = (rule->base != NULL ? rule->base : rule)->background != BACKGROUND_STAYS_DEAD;
    *out = range != NULL ? range->counting : counting_of_nearest(rule->definition.neighbours);
    out->shows_differences = has_b0 && (rule->base != NULL || !grid_is_field(universe_grid(universe)));
    out->has_counts =
        range != NULL ? !out->shows_differences : rule->definition.form == FORM_TABLE || rule->base != NULL;
    return rule->definition.alive != ALIVE_DEPENDS
               ? LIFE_OK
               : report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "under %s a cell has no one count of neighbours: some states count only for a "
                              "birth, and some only for survival",
                              life_get_rule(universe));
}

static bool get_run_of_table(const life_universe *universe, unsigned cell, size_t index,
                             life_count_run *out) {
    const rule_definition *rule = &next_rule(universe)->definition;
    bool has_true_states = rule->form == FORM_TABLE && grid_is_field(universe_grid(universe));
    rule_table table =
        has_true_states ? rule->table : table_of_differences(&rule->table, universe_phase(universe));
    unsigned counts[2] = {0};  // a bit for each with which the cell can be dead next, and alive
    for (unsigned n = 0; n < NEIGHBOURHOODS; n++) {
        counts[table.next[n]] |= (unsigned)((n & THE_CELL) == cell) << count_places(n & rule->neighbours);
    }
    unsigned rest = counts[true];
    for (size_t n = 0; n < index && rest != 0; n++) {
        rest &= rest - 1;
    }
    int count = rest != 0 ? __builtin_ctz(rest) : 0;
    *out = (life_count_run){count, count, counts[false] >> count & 1};
    return rest != 0;
}

static bool get_run_of_range(const range_rule *rule, bool is_alive, size_t index, life_count_run *out) {
    const list *sums = is_alive ? &rule->survivals : &rule->births;
    int64_t surplus = is_alive ? rule->surplus : 0;
    if (index < sums->count) {
        const sum_interval *interval = (const sum_interval *)sums->items + index;
        *out = (life_count_run){interval->least - surplus, interval->most - surplus, false};
    }
    return index < sums->count;
}

bool life_get_count_run(const life_universe *universe, bool is_alive, size_t index, life_count_run *out) {
    const range_rule *range = range_of(next_rule(universe));
    life_counting counting = {0};
    return life_get_counting(universe, &counting, NULL) == LIFE_OK && counting.has_counts &&
           (range != NULL ? get_run_of_range(range, is_alive, index, out)
                          : get_run_of_table(universe, is_alive ? THE_CELL : 0, index, out));
}

// ---- The cells that are counted ----

typedef struct {
    life_window window;
    const uint8_t *cells;  // NULL for the universe's own, or else whole fields like the window
    size_t fields;
    void *counts;
    bool are_bytes;
} count_request;

// A window's cells with a halo round them, as wide as the rule's reach.
typedef struct {
    life_universe *universe;
    life_counting counting;
    life_window whole;
    uint8_t state_weights[LIFE_MAX_STATES];
    uint8_t *cells;
    uint64_t *sums;  // under a range, running sums of the cells, after `lead` zeros
    int64_t lead;
    life_report *report;
} haloed_window;

// -1 before a finite side, 1 after it, and else 0.
static int beyond(int64_t place, int64_t side) { return side == 0 ? 0 : (place >= side) - (place < 0); }

// `area` is the whole window in the grid's coordinates, but from 0 along an open side.
static life_status fill_halo_cell(const haloed_window *job, rectangle area, int64_t x, int64_t y) {
    const life_grid *space = universe_grid(job->universe);
    seam way = grid_seam(space, beyond(x, space->width), beyond(y, space->height));
    rectangle source = seam_source(space, way, (rectangle){x, y, x + 1, y + 1});
    int64_t column = source.left - area.left;
    int64_t row = source.top - area.top;
    uint8_t *cell = &job->cells[(y - area.top) * job->whole.width + x - area.left];
    bool is_at_hand = beyond(column, job->whole.width) == 0 && beyond(row, job->whole.height) == 0;
    life_status status = LIFE_OK;
    if (is_at_hand) {
        *cell = job->cells[row * job->whole.width + column];
    } else {
        life_window one = {int_plus(job->whole.x, column), int_plus(job->whole.y, row), 1, 1};
        status = life_get_cells(job->universe, &one, cell, job->report);
    }
    return status;
}

// A cell past an edge that joins another is the one that it stands for.
static life_status fill_halo(const haloed_window *job) {
    const life_grid *space = universe_grid(job->universe);
    int64_t left = space->width != 0 ? int_clamp(job->whole.x, INT32_MAX) : 0;
    int64_t top = space->height != 0 ? int_clamp(job->whole.y, INT32_MAX) : 0;
    rectangle area = {left, top, left + job->whole.width, top + job->whole.height};
    int64_t right_edge = space->width != 0 ? space->width : area.right;
    life_status status = LIFE_OK;
    for (int64_t y = top; space->edges != LIFE_EDGES_DEAD && y < area.bottom; y++) {
        int64_t on_grid_from = beyond(y, space->height) == 0 ? max_i64(left, 0) : area.right;
        for (int64_t x = left; status == LIFE_OK && x < on_grid_from; x++) {
            status = fill_halo_cell(job, area, x, y);
        }
        for (int64_t x = max_i64(on_grid_from, right_edge); status == LIFE_OK && x < area.right; x++) {
            status = fill_halo_cell(job, area, x, y);
        }
    }
    return status;
}

static life_status gather(const haloed_window *job, const count_request *request, size_t field) {
    const life_window *window = &request->window;
    uint8_t *first = job->cells + job->counting.reach_y * job->whole.width + job->counting.reach_x;
    for (int64_t y = 0; request->cells != NULL && y < window->height; y++) {
        const uint8_t *row = request->cells + ((int64_t)field * window->height + y) * window->width;
        memcpy(first + y * job->whole.width, row, (size_t)window->width);
    }
    life_status status = request->cells == NULL
                             ? life_get_cells(job->universe, &job->whole, job->cells, job->report)
                             : LIFE_OK;
    return status == LIFE_OK ? fill_halo(job) : status;
}

// Replaces each state by its weight.
static void weigh(const haloed_window *job) {
    uint8_t *restrict cells = job->cells;
    int64_t count = job->whole.width * job->whole.height;
    if (range_of(next_rule(job->universe)) == NULL && life_get_states(job->universe) == LIFE_STATES) {
        for (int64_t n = 0; n < count; n++) {
            cells[n] = cells[n] != 0;
        }
    } else {
        for (int64_t n = 0; n < count; n++) {
            cells[n] = job->state_weights[cells[n]];
        }
    }
}

// ---- Counting ----

enum { PIECE_CELLS = 1024 };  // of a row, that are counted at once

// `first` is the piece's first cell, counted from the start of the haloed window.
static void count_nearest(const haloed_window *job, int64_t first, int64_t count, uint8_t *restrict counts) {
    memset(counts, 0, (size_t)count);
    for (int place = 0; place < PLACES; place++) {
        const uint8_t *cells = job->cells + first + (place / 3 - 1) * job->whole.width + place % 3 - 1;
        int64_t added = (job->counting.nearest & value_of_place(place)) != 0 ? count : 0;
        for (int64_t n = 0; n < added; n++) {
            counts[n] += cells[n];
        }
    }
}

// As the kernel does, it takes the window for one long row: see kernels/step_range.h.
static void make_running_sums(const haloed_window *job, const summing_plan *plan) {
    uint64_t *sums = job->sums + job->lead;
    int64_t count = job->whole.width * job->whole.height;
    for (int64_t n = 0; n < count; n++) {
        sums[n] = job->cells[n];
    }
    for (const summing_pass *pass = plan->passes; pass < plan->passes + plan->count; pass++) {
        int64_t lag = pass->dy * job->whole.width + pass->dx;
        for (int64_t n = 0; pass->sums_rows && n < count; n++) {
            sums[n] += sums[n - 1];
        }
        for (int64_t n = 0; pass->dy != 0 && n < count; n++) {
            sums[n] += sums[n - lag];
        }
    }
}

// Nearly every tap is 1 or -1, for every cell, and those two loops become vector code.
static void add_tap(uint64_t *restrict counts, const uint64_t *sums, int64_t count, int stride,
                    int32_t weight) {
    if (stride == 1 && weight == 1) {
        for (int64_t n = 0; n < count; n++) {
            counts[n] += sums[n];
        }
    } else if (stride == 1 && weight == -1) {
        for (int64_t n = 0; n < count; n++) {
            counts[n] -= sums[n];
        }
    } else {
        for (int64_t n = 0; n < count; n += stride) {
            counts[n] += (uint64_t)weight * sums[n];
        }
    }
}

// Every other triangle points down, and has taps of its own.
static void count_in_range(const haloed_window *job, int64_t first, int64_t count, bool starts_odd,
                           uint64_t *restrict counts) {
    const range_rule *rule = range_of(next_rule(job->universe));
    int stride = tap_lists(rule);
    for (int64_t n = 0; n < count; n++) {
        counts[n] = (uint64_t)(-rule->surplus * job->cells[first + n]);
    }
    for (int parity = 0; parity < stride; parity++) {
        const range_tap *taps = rule->taps[parity].all.items;
        for (size_t t = 0; t < rule->taps[parity].all.count; t++) {
            const uint64_t *sums = job->sums + job->lead + first + taps[t].y * job->whole.width + taps[t].x;
            int64_t skipped = (parity + starts_odd) % stride;
            add_tap(counts + skipped, sums + skipped, count - skipped, stride, taps[t].weight);
        }
    }
}

// The piece of a row that starts at (x, y) in the window gives the counts from number `done` on.
static void count_piece(const haloed_window *job, const count_request *request, int64_t x, int64_t y,
                        int64_t done) {
    int64_t count = min_i64(request->window.width - x, PIECE_CELLS);
    int64_t first = (y + job->counting.reach_y) * job->whole.width + x + job->counting.reach_x;
    if (job->sums == NULL) {
        uint8_t narrow[PIECE_CELLS];
        count_nearest(job, first, count, request->are_bytes ? (uint8_t *)request->counts + done : narrow);
        for (int64_t n = 0; !request->are_bytes && n < count; n++) {
            ((int64_t *)request->counts)[done + n] = narrow[n];
        }
    } else {
        uint64_t wide[PIECE_CELLS];
        bool starts_odd = (x + y + int_bit(request->window.x, 0) + int_bit(request->window.y, 0)) % 2 == 1;
        count_in_range(job, first, count, starts_odd,
                       request->are_bytes ? wide : (uint64_t *)request->counts + done);
        for (int64_t n = 0; request->are_bytes && n < count; n++) {
            ((uint8_t *)request->counts)[done + n] = (uint8_t)wide[n];
        }
    }
}

static life_status count_fields(const haloed_window *job, const count_request *request) {
    const range_rule *range = range_of(next_rule(job->universe));
    const life_window *window = &request->window;
    life_status status = LIFE_OK;
    for (size_t field = 0; status == LIFE_OK && field < request->fields; field++) {
        status = gather(job, request, field);
        weigh(job);
        if (range != NULL) {
            make_running_sums(job, &range->plan);
        }
        for (int64_t y = 0; y < window->height; y++) {
            for (int64_t x = 0; x < window->width; x += PIECE_CELLS) {
                count_piece(job, request, x, y, ((int64_t)field * window->height + y) * window->width + x);
            }
        }
        memset(job->cells, 0, (size_t)(job->whole.width * job->whole.height));
    }
    return status;
}

static void list_state_weights(const life_rule *rule, uint8_t weights[LIFE_MAX_STATES]) {
    const range_rule *range = range_of(rule);
    for (int state = 0; state < LIFE_MAX_STATES; state++) {
        int meant = rule->states == LIFE_STATES ? state != 0 : state;
        weights[state] = range != NULL ? range_state_weight(range, meant) : life_rule_is_alive(rule, meant);
    }
}

// Counts are the caller's concern, so they are not charged to a small cap.
static life_status count_with_halo(life_universe *universe, const count_request *request,
                                   life_report *report) {
    haloed_window job = {.universe = universe, .report = report};
    life_status status = life_get_counting(universe, &job.counting, report);
    if (status == LIFE_OK) {
        const life_window *window = &request->window;
        life_options options = universe_options(universe);
        memory_budget budget = budget_for_reading(&options);
        life_allocator allocator = budget_allocator(&budget);
        bool has_range = range_of(next_rule(universe)) != NULL;
        job.whole = (life_window){
            int_plus(window->x, -job.counting.reach_x), int_plus(window->y, -job.counting.reach_y),
            window->width + 2 * job.counting.reach_x, window->height + 2 * job.counting.reach_y};
        job.lead = MOST_SUMMING_PASSES * (job.whole.width + 2);
        size_t size = (size_t)(job.whole.width * job.whole.height);
        job.cells = memory_allocate(&allocator, size, 1);
        job.sums = has_range ? memory_allocate(&allocator, size + (size_t)job.lead, sizeof *job.sums) : NULL;
        list_state_weights(next_rule(universe), job.state_weights);
        bool fits = job.cells != NULL && (job.sums != NULL || !has_range);
        status = fits ? count_fields(&job, request) : budget_explain(&budget, report);
        memory_release(&allocator, job.cells, size, 1);
        memory_release(&allocator, job.sums, size + (size_t)job.lead, sizeof *job.sums);
    }
    return status;
}

// ---- Whole fields, where they lie ----

static bool suits_stencil(const life_rule *rule, const life_grid *space, const count_request *request) {
    return request->are_bytes && stencil_suits(space) && range_of(rule) == NULL &&
           rule->definition.alive != ALIVE_DEPENDS && request->window.width == space->width &&
           request->window.height == space->height;
}

static life_status count_by_stencil(const life_rule *rule, const life_grid *space,
                                    const count_request *request, const life_options *options,
                                    life_report *report) {
    const kernel *loops = kernel_choose(report);
    const int64_t fields = (int64_t)request->fields;
    life_allocator allocator = allocator_of(options);
    uint8_t *room = loops != NULL ? memory_allocate(&allocator, stencil_bytes(space, fields), 1) : NULL;
    if (room != NULL) {
        stencil field = stencil_in(space, fields, room);
        stencil_rule counter = stencil_to_count(space, rule);
        loops->apply_stencil(&field, &counter, request->cells, fields, request->counts);
        memory_release(&allocator, room, stencil_bytes(space, fields), 1);
    }
    return loops == NULL ? LIFE_BAD_ARGUMENT : room != NULL ? LIFE_OK : explain_no_system_memory(report);
}

life_status life_count_neighbours(life_universe *universe, const life_window *window, void *counts,
                                  bool are_bytes, life_report *report) {
    const life_rule *rule = next_rule(universe);
    count_request request = {*window, NULL, 1, counts, are_bytes};
    life_status status = universe_check_window(universe, window, report);
    if (status == LIFE_OK && suits_stencil(rule, universe_grid(universe), &request)) {
        life_options options = universe_options(universe);
        request.cells = counts;
        status = life_get_cells(universe, window, counts, report);
        status = status == LIFE_OK
                     ? count_by_stencil(rule, universe_grid(universe), &request, &options, report)
                     : status;
    } else if (status == LIFE_OK) {
        status = count_with_halo(universe, &request, report);
    }
    return status;
}

life_status life_count_in_fields(const life_rule *rule, const life_grid *grid, const uint8_t *cells,
                                 size_t fields, void *counts, bool are_bytes, const life_options *options,
                                 life_report *report) {
    count_request request = {
        {.width = grid->width, .height = grid->height}, cells, fields, counts, are_bytes};
    life_universe *empty = NULL;
    life_status status = grid_check_for_array(grid, report);
    if (status == LIFE_OK && suits_stencil(rule, grid, &request)) {
        status = count_by_stencil(rule, grid, &request, options, report);
    } else if (status == LIFE_OK) {
        status = life_create(rule, grid, options, &empty, report);
        status = status == LIFE_OK ? count_with_halo(empty, &request, report) : status;
    }
    life_free(empty);
    return status;
}

// ---- Fates ----

// A cell that dies with fewer neighbours is lonely.
static int64_t least_crowd(const life_universe *universe) {
    life_counting counting = {0};
    life_get_counting(universe, &counting, NULL);
    int64_t least = counting.has_counts ? 1 : divide_down(counting.total_weight + 1, 2);
    life_count_run counts = {0};
    for (size_t n = 0; life_get_count_run(universe, true, n, &counts); n++) {
        least = max_i64(least, counts.most);
    }
    return least;
}

static life_fate fate_of(const life_rule *rule, const life_outlook *cell, int64_t crowd) {
    bool is_alive = life_rule_is_alive(rule, cell->state);
    life_fate death = cell->neighbours < crowd ? LIFE_FATE_LONELY : LIFE_FATE_CROWDED;
    return life_rule_is_alive(rule, cell->next_state) ? (is_alive ? LIFE_FATE_SURVIVES : LIFE_FATE_BORN)
                                                      : (is_alive ? death : LIFE_FATE_EMPTY);
}

life_status life_explain(life_universe *universe, life_universe *next, const life_window *window,
                         life_outlook *cells, life_report *report) {
    life_status status = universe_check_window(universe, window, report);
    life_options options = universe_options(universe);
    life_allocator allocator = allocator_of(&options);
    size_t count = status == LIFE_OK ? (size_t)(window->width * window->height) : 0;
    int64_t *counts = memory_allocate(&allocator, count, sizeof *counts);
    uint8_t *states = memory_allocate(&allocator, count, 2);
    status =
        status == LIFE_OK && (counts == NULL || states == NULL) ? explain_no_system_memory(report) : status;
    status = status == LIFE_OK ? life_count_neighbours(universe, window, counts, false, report) : status;
    status = status == LIFE_OK ? life_get_cells(universe, window, states, report) : status;
    status = status == LIFE_OK ? life_get_cells(next, window, states + count, report) : status;
    int64_t crowd = least_crowd(universe);
    for (size_t n = 0; status == LIFE_OK && n < count; n++) {
        cells[n].neighbours = counts[n];
        cells[n].state = states[n];
        cells[n].next_state = states[count + n];
        cells[n].fate = fate_of(next_rule(universe), &cells[n], crowd);
    }
    memory_release(&allocator, counts, count, sizeof *counts);
    memory_release(&allocator, states, count, 2);
    return status;
}
