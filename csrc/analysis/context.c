#include "analysis/context.h"

#include <string.h>

#include "base/report.h"
#include "base/run.h"
#include "universe/universe.h"

// As work, a call counts as so many cells besides its own, and sorting a cell as so many more.
enum { CELLS_PER_CALL = 32, SORTING_COST = 15 };
// A run of many generations at once steps so many cells for the price of one.
enum { CELLS_RUN_PER_WORK = 4, GENERATIONS_BETWEEN_COUNTS = 64, GENERATIONS_WORTH_A_CHOICE = 4096 };
enum { WORK_WORTH_A_CHOICE = 20000000 };

void context_open(analysis_context *context, const life_rule *rule, int phase, const life_options *options,
                  life_report *report) {
    *context = (analysis_context){.report = report, .rule = rule, .background_period = 1};
    context->has_decay = rule->states > LIFE_STATES;
    context->is_hexagonal = rule_has_apgcodes(rule) && !rule_is_isotropic(rule);
    context->options = options != NULL ? *options : context->options;
    context->options.engine = LIFE_ENGINE_TILES;
    context->scratch = context_universe(context);
    if (context->scratch != NULL) {
        context->options = universe_options(context->scratch);
        context->allocator = universe_allocator(context->scratch);
        context->background_period = rule->background == BACKGROUND_BLINKS ? 2 : 1;
        context->phase = phase;
        context->tables[0] = table_of_differences(&rule->definition.table, phase);
        context->tables[1] = table_of_differences(&rule->definition.table, 1 - phase);
    }
    context->memo.slots = list_of(context->allocator, sizeof(void *));
}

void context_close(analysis_context *context) { life_free(context->scratch); }

void context_spend(analysis_context *context, size_t cells) {
    context->work += (int64_t)cells + CELLS_PER_CALL;
    if (context->work_limit > 0 && context->work > context->work_limit && context_ok(context)) {
        context->status = LIFE_STOPPED;
        context->is_over_limit = true;
    }
    if (context->work >= context->next_poll && context->monitor != NULL && context_ok(context)) {
        life_int progress = life_int_of(context->progress);
        context->next_poll = context->work + CELLS_BETWEEN_POLLS;
        context->status =
            context->monitor->keep_going(context->monitor->context, &progress) ? LIFE_OK : LIFE_STOPPED;
    }
}

void context_limit_work(analysis_context *context, int64_t work) {
    context->work_limit = work > 0 ? context->work + min_i64(work, INT64_MAX / 2) : 0;
}

bool context_lift_limit(analysis_context *context) {
    bool was_over = context->is_over_limit;
    context->status = was_over ? LIFE_OK : context->status;
    context->is_over_limit = false;
    context->work_limit = 0;
    return was_over;
}

void context_give(analysis_context *context, const life_object *object) {
    const life_object_sink *sink = context->sink;
    if (context_ok(context) && sink != NULL && !sink->take(sink->context, object)) {
        context->status =
            report_error(context->report, LIFE_WRITE_FAILED, 0, "the objects could not be handed over");
    }
}

// ---- Memory ----

// Passes a block on, and notes NULL as a lack of memory.
static void *checked(analysis_context *context, void *block) {
    if (block == NULL && context_ok(context)) {
        context->status =
            report_error(context->report, LIFE_NO_MEMORY, 0, "out of memory while separating objects");
    }
    return block;
}

void *context_allocate(analysis_context *context, size_t size) {
    return context_ok(context) ? checked(context, memory_allocate(context->allocator, 1, size)) : NULL;
}

void *context_extend(analysis_context *context, list *array, size_t added) {
    return context_ok(context) ? checked(context, list_extend(array, added)) : NULL;
}

void *context_resize(analysis_context *context, list *array, size_t count) {
    array->count = 0;
    return context_extend(context, array, count);
}

void *context_zeros(analysis_context *context, list *array, size_t count) {
    void *items = context_resize(context, array, count);
    return items != NULL ? memset(items, 0, count * array->item_size) : NULL;
}

void context_append(analysis_context *context, list *array, const void *item) {
    void *slot = context_extend(context, array, 1);
    if (slot != NULL) {
        memcpy(slot, item, array->item_size);
    }
}

// ---- Universes ----

life_universe *context_universe(analysis_context *context) {
    life_universe *universe = NULL;
    if (context_ok(context)) {
        context->status = life_create(context->rule, &(life_grid){.edges = LIFE_EDGES_PLANE},
                                      &context->options, &universe, context->report);
    }
    return universe;
}

life_universe *context_copy(analysis_context *context, life_universe *universe) {
    life_universe *copy = NULL;
    if (context_ok(context)) {
        context->status = life_copy(universe, &copy, context->report);
    }
    return copy;
}

void context_load(analysis_context *context, life_universe *universe, points cells) {
    if (context_ok(context)) {
        context->status = life_clear(universe, context->report);
        life_set_phase(universe, context->phase);
    }
    for (size_t i = 0; i < cells.count && context_ok(context);) {
        point first = cells.items[i];
        uint64_t word = 0;
        uint8_t states[64] = {0};
        int64_t width = 0;
        for (; i < cells.count && cells.items[i] - first < 64; i++) {
            width = cells.items[i] - first + 1;
            word |= UINT64_C(1) << (width - 1);
            states[width - 1]++;
        }
        patch row = {life_int_of(point_x(first)), life_int_of(point_y(first)), {width, 1, 1, &word}, NULL};
        row.states = context->has_decay ? states : NULL;
        context->status = universe_add(universe, &row, context->report);
    }
}

void context_advance(analysis_context *context, life_universe *universe, int64_t generations) {
    // A short step ends before the monitor is due, and asking it costs more than the step.
    const life_monitor *monitor = generations > 1024 ? context->monitor : NULL;
    if (context_ok(context)) {
        context->status = life_advance(universe, life_int_of(generations), monitor, context->report);
    }
}

void context_step_on(analysis_context *context, life_universe *universe, int64_t so_far) {
    if (context_ok(context) && context->work > WORK_WORTH_A_CHOICE &&
        universe_options(universe).engine != LIFE_ENGINE_AUTO) {
        context->status = life_set_engine(universe, LIFE_ENGINE_AUTO, context->report);
    }
    run progress = run_of(NULL, &system_clock);
    progress.later = so_far;
    if (context_ok(context)) {
        context->status = universe_run(universe, life_int_of(1), &progress, context->report);
    }
}

size_t context_population(analysis_context *context, life_universe *universe) {
    life_int population = {{0}};
    if (context_ok(context)) {
        context->status = life_population(universe, &population, context->report);
    }
    context_spend(context, population.words[0]);
    return context_ok(context) ? population.words[0] : 0;
}

size_t context_run(analysis_context *context, life_universe *universe, int64_t generations) {
    size_t population = 0;
    do {
        int64_t part = min_i64(generations, GENERATIONS_BETWEEN_COUNTS);
        context_advance(context, universe, part);
        population = context_population(context, universe);
        context->work += (int64_t)population * part / CELLS_RUN_PER_WORK;
        generations -= part;
    } while (generations > 0 && context_ok(context));
    return population;
}

points context_jump(analysis_context *context, points cells, int64_t generations, list *later) {
    life_options options = context->options;
    options.engine = LIFE_ENGINE_AUTO;
    life_universe *own = NULL;
    if (context_ok(context) && generations > GENERATIONS_WORTH_A_CHOICE) {
        context->status = life_create(context->rule, &(life_grid){.edges = LIFE_EDGES_PLANE}, &options, &own,
                                      context->report);
    }
    life_universe *runner = own != NULL ? own : context->scratch;
    context_load(context, runner, cells);
    context_advance(context, runner, generations);
    context_read(context, runner, later);
    life_free(own);
    return points_in(later);
}

typedef struct {
    analysis_context *context;
    list *cells;
} reading;

static life_status read_patch(void *state, const patch *part) {
    const reading *reader = state;
    const bitmap *bits = &part->bits;
    size_t count = reader->cells->count;
    if (context_extend(reader->context, reader->cells, (size_t)(bits->width * bits->height)) != NULL) {
        point *items = reader->cells->items;
        point corner = point_at((int64_t)part->x.words[0], (int64_t)part->y.words[0]);
        for (int64_t y = 0; y < bits->height; y++) {
            for (uint64_t row = bits->words[y * bits->stride]; row != 0; row &= row - 1) {
                items[count++] = corner + point_at(__builtin_ctzll(row), y);
            }
        }
        reader->cells->count = count;
    }
    return reader->context->status;
}

static life_status read_patch_of_states(void *state, const patch *part) {
    const reading *reader = state;
    const bitmap *bits = &part->bits;
    point corner = point_at((int64_t)part->x.words[0], (int64_t)part->y.words[0]);
    for (int64_t y = 0; y < bits->height; y++) {
        for (uint64_t row = bits->words[y * bits->stride]; row != 0; row &= row - 1) {
            size_t repeats = part->states[y * bits->width + __builtin_ctzll(row)];
            point *added = context_extend(reader->context, reader->cells, repeats);
            for (size_t i = 0; added != NULL && i < repeats; i++) {
                added[i] = corner + point_at(__builtin_ctzll(row), y);
            }
        }
    }
    return reader->context->status;
}

points context_read_unsorted(analysis_context *context, life_universe *universe, list *cells) {
    reading reader = {context, cells};
    cells->count = 0;
    if (context_ok(context)) {
        patch_visitor visitor = {context->has_decay ? read_patch_of_states : read_patch, &reader};
        context->status = universe_visit(universe, &visitor);
    }
    context_spend(context, cells->count);
    cells->count = context_ok(context) ? cells->count : 0;
    return points_in(cells);
}

points context_read(analysis_context *context, life_universe *universe, list *cells) {
    context->work += SORTING_COST * (int64_t)context_read_unsorted(context, universe, cells).count;
    points_sort(cells);
    return points_in(cells);
}

shape context_read_shape(analysis_context *context, life_universe *universe, const life_box *box) {
    shape found = {0};
    if (context_ok(context)) {
        life_status status = shape_read(universe, box, context->allocator, &found);
        context->status = universe_explain(context->scratch, status, context->report);
    }
    context_spend(context, (1 + SORTING_COST) * found.cells.count);
    if (!context_ok(context)) {
        list_free(&found.cells);
    }
    return found;
}
