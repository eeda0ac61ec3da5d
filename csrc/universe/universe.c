// Making and freeing a universe, what can be asked of it, and its limits.
#include "universe/universe.h"

#include <inttypes.h>
#include <string.h>

#include "base/report.h"
#include "cells/byte_map.h"
#include "universe/state.h"

enum { BITS_SURELY_IN_RANGE = LIFE_MAX_GENERATION_DIGITS * 3 };  // since 2^3 is less than 10

const char *life_version(void) { return LIFE_VERSION; }

const life_allocator *universe_allocator(const life_universe *universe) {
    return &universe->context.allocator;
}

const life_allocator *universe_uncapped_allocator(const life_universe *universe) {
    return &universe->context.budget.source;
}

life_options universe_options(const life_universe *universe) { return universe->options; }

const life_rule *universe_rule(const life_universe *universe) { return universe->context.rule; }

const life_grid *universe_grid(const life_universe *universe) { return &universe->context.grid; }

const kernel *universe_kernel(const life_universe *universe) { return universe->context.kernel; }

int universe_phase(const life_universe *universe) {
    return rule_has_phases(universe_rule(universe), universe_grid(universe)) ? universe->phase : 0;
}

void life_set_phase(life_universe *universe, bool is_odd) { universe->phase = is_odd; }

void *universe_edit(life_universe *universe) {
    if (universe->move.state != NULL) {
        universe->move.engine->destroy(universe->move.state);
    }
    universe->move = (engine_move){0};
    return universe->state;
}

void universe_make_room(life_universe *universe) {
    const memory_budget *budget = &universe->context.budget;
    if (universe->engine->drop_cache != NULL && budget->used > budget->limit / 2) {
        universe->engine->drop_cache(universe_edit(universe));
    }
}

// ---- Making and freeing ----

// A universe like `model`, but with no text. Its cells are a copy of those in an engine's state, or else
// none.
static life_status make_like(const life_universe *model, void *cells, life_universe **out,
                             life_report *report) {
    life_universe *universe = memory_allocate(&model->context.budget.source, 1, sizeof *universe);
    life_status status = universe != NULL ? LIFE_OK : explain_no_system_memory(report);
    if (universe != NULL) {
        *universe = (life_universe){.context = model->context,
                                    .options = model->options,
                                    .engine = model->engine,
                                    .generation = model->generation,
                                    .phase = model->phase};
        life_rule_hold(model->context.rule);
        memcpy(universe->suffix, model->suffix, sizeof universe->suffix);
        universe->context.budget.used = 0;
        universe->context.budget.source_refused = false;
        universe->context.allocator = budget_allocator(&universe->context.budget);
        universe->state = cells != NULL ? model->engine->copy(cells, &universe->context)
                                        : model->engine->create(&universe->context);
        if (universe->state == NULL) {
            status = universe_explain(universe, LIFE_NO_MEMORY, report);
            life_free(universe);
            universe = NULL;
        }
    }
    *out = universe;
    return status;
}

life_status life_create(const life_rule *rule, const life_grid *grid, const life_options *options,
                        life_universe **out, life_report *report) {
    life_universe model = {.options = options != NULL ? *options : (life_options){0}};
    engine_context *context = &model.context;
    life_status status = grid_check(grid, report);
    *out = NULL;
    if (status == LIFE_OK) {
        *context = (engine_context){rule, grid_tidied(*grid), .threads = model.options.threads};
        status = engine_choose(model.options.engine, rule, &context->grid, &model.engine, report);
    }
    if (status == LIFE_OK) {
        context->kernel = kernel_choose(report);
        context->budget = budget_of(options);
        model.options.memory = context->budget.limit;  // so that those made like it need not look it up
        life_grid_format(&context->grid, model.suffix);
        status = context->kernel != NULL ? make_like(&model, NULL, out, report) : LIFE_BAD_ARGUMENT;
    }
    return status;
}

life_status life_create_like(const life_universe *model, const life_grid *grid, const life_options *options,
                             life_universe **out, life_report *report) {
    life_status status = LIFE_OK;
    if (grid == NULL && options == NULL) {
        status = make_like(model, NULL, out, report);
    } else {
        status = life_create(universe_rule(model), grid != NULL ? grid : universe_grid(model),
                             options != NULL ? options : &model->options, out, report);
    }
    if (status == LIFE_OK) {
        (*out)->generation = model->generation;
        (*out)->phase = universe_phase(model);
    }
    return status;
}

static bool duplicate_text(const life_universe *universe, char **kept, const char *text) {
    size_t size = text != NULL ? strlen(text) + 1 : 0;
    *kept = size > 1 ? memory_allocate(universe_allocator(universe), size, 1) : NULL;
    if (*kept != NULL) {
        memcpy(*kept, text, size);
    }
    return *kept != NULL || size <= 1;
}

life_status universe_copy_text(life_universe *fresh, const life_universe *source, life_report *report) {
    bool fits = duplicate_text(fresh, &fresh->name, source->name) &&
                duplicate_text(fresh, &fresh->comments, source->comments);
    return universe_explain(fresh, fits ? LIFE_OK : LIFE_NO_MEMORY, report);
}

life_status universe_unless_failed(life_universe **made, life_status status) {
    if (status != LIFE_OK) {
        life_free(*made);
        *made = NULL;
    }
    return status;
}

life_status universe_copy_cells(life_universe *universe, life_universe **out, life_report *report) {
    return make_like(universe, universe->state, out, report);
}

life_status universe_copy_with_cap(life_universe *universe, size_t cap, life_universe **out,
                                   life_report *report) {
    life_universe model = *universe;
    model.options.memory = model.context.budget.limit = cap;
    life_status status = universe_copy_cells(&model, out, report);
    return universe_unless_failed(out,
                                  status == LIFE_OK ? universe_copy_text(*out, universe, report) : status);
}

life_status life_copy(life_universe *universe, life_universe **out, life_report *report) {
    return universe_copy_with_cap(universe, universe->options.memory, out, report);
}

static void free_text(const life_universe *universe, char *text) {
    memory_release(&universe->context.allocator, text, text != NULL ? strlen(text) + 1 : 0, 1);
}

void life_free(life_universe *universe) {
    if (universe == NULL) {
        return;
    }
    life_allocator source = universe->context.budget.source;
    if (universe->state != NULL) {
        universe->engine->destroy(universe_edit(universe));
    }
    free_text(universe, universe->name);
    free_text(universe, universe->comments);
    life_rule_free((life_rule *)universe->context.rule);
    memory_release(&source, universe, 1, sizeof *universe);
}

// ---- What it holds ----

life_info life_get_info(const life_universe *universe) {
    life_info info = {universe_rule(universe),
                      *universe_grid(universe),
                      universe->engine->kind,
                      universe->generation,
                      universe_phase(universe) == 1,
                      universe->context.budget.used,
                      universe->name != NULL ? universe->name : "",
                      universe->comments != NULL ? universe->comments : ""};
    return info;
}

const char *life_get_rule(const life_universe *universe) {
    return rule_text(&universe_rule(universe)->definition);
}

int life_get_states(const life_universe *universe) { return universe_rule(universe)->states; }

const char *life_get_grid(const life_universe *universe) { return universe->suffix; }

life_status life_occupied(life_universe *universe, life_int *out, life_report *report) {
    return universe_explain(universe, universe->engine->population(universe->state, out), report);
}

life_status life_bounds(life_universe *universe, life_box *out, life_report *report) {
    return universe_explain(universe, universe->engine->bounds(universe->state, out), report);
}

void universe_read(life_universe *universe, const patch *cells) {
    universe->engine->read(universe->state, cells);
}

life_status universe_visit(life_universe *universe, const patch_visitor *visitor) {
    return universe->engine->visit(universe->state, visitor);
}

life_status universe_export_own_tree(life_universe *universe, quadtree *cells, life_report *report) {
    life_status status =
        universe->engine->export_tree(universe->state, life_int_of(0), life_int_of(0), cells);
    return universe_explain(universe, status, report);
}

void universe_count_from_zero(life_universe *universe) { universe->generation = life_int_of(0); }

life_status life_set_generation(life_universe *universe, life_int generation, life_report *report) {
    life_status status = universe_check_generation(generation, report);
    if (status == LIFE_OK) {
        universe->generation = generation;
        universe->phase = universe_rule(universe)->odd != NULL ? int_bit(generation, 0) : universe->phase;
    }
    return status;
}

static bool replace_text(const life_universe *universe, char **kept, const char *text, bool lines) {
    if (text == NULL) {
        return true;
    }
    const life_allocator *allocator = &universe->context.allocator;
    size_t room = 2 * strlen(text) + 1;
    char *draft = memory_allocate(allocator, room, 1);
    char *fitted = NULL;
    if (draft != NULL) {
        text_printable(text, lines, draft);
        fitted = memory_resize(allocator, draft, room, strlen(draft) + 1, 1);
    }
    if (fitted != NULL) {
        free_text(universe, *kept);
        *kept = fitted;
    } else {
        memory_release(allocator, draft, room, 1);
    }
    return fitted != NULL;
}

life_status life_set_text(life_universe *universe, const char *name, const char *comments,
                          life_report *report) {
    bool fits = replace_text(universe, &universe->name, name, false) &&
                replace_text(universe, &universe->comments, comments, true);
    return universe_explain(universe, fits ? LIFE_OK : LIFE_NO_MEMORY, report);
}

// ---- Limits ----

life_status universe_explain(const life_universe *universe, life_status status, life_report *report) {
    bool is_tube = grid_has_size(&universe->context.grid) && !grid_is_field(&universe->context.grid);
    if (status == LIFE_NO_MEMORY) {
        budget_explain(&universe->context.budget, report);
    } else if (status == LIFE_TOO_BIG && is_tube) {
        report_error(report, status, 0,
                     "cells would be past the limits of a tube: 2^%d either way, and a stretch of %d cells",
                     field_engine.coordinate_bits, LIFE_MAX_FIELD_SIDE);
    } else if (status == LIFE_TOO_BIG) {
        report_error(
            report, status, 0,
            "cells would be past the limit on coordinates: 2^%d either way, or 2^%d on the tiles engine",
            LIFE_MAX_COORDINATE_BITS, tiles_engine.coordinate_bits);
    }
    return status;
}

static bool is_below_generation_limit(life_int generation) {
    life_int limit = life_int_of(1);
    for (int n = 0; n < LIFE_MAX_GENERATION_DIGITS; n++) {
        limit = int_times(limit, 10);
    }
    return int_compare(generation, limit) < 0;
}

life_status universe_check_generation(life_int generation, life_report *report) {
    life_status status = LIFE_OK;
    if (int_is_negative(generation)) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0, "a number of generations cannot be negative");
    } else if (int_bit_length(generation) > BITS_SURELY_IN_RANGE && !is_below_generation_limit(generation)) {
        status = report_error(report, LIFE_TOO_BIG, 0, "the generation would reach the limit of 10^%d",
                              LIFE_MAX_GENERATION_DIGITS);
    }
    return status;
}

static bool lies_within(life_int first, life_int last, int64_t side) {
    return side == 0 || (!int_is_negative(first) && int_clamp(last, side) < side);
}

life_status universe_check_box(const life_universe *universe, const life_box *box, life_report *report) {
    if (box->empty) {
        return LIFE_OK;
    }
    const life_grid *grid = &universe->context.grid;
    int limit =
        universe_may_change_engine(universe) ? LIFE_MAX_COORDINATE_BITS : universe->engine->coordinate_bits;
    life_status status = LIFE_OK;
    if (lies_within(box->left, box->right, grid->width) && lies_within(box->top, box->bottom, grid->height)) {
        status = universe_explain(universe, box_bit_length(box) > limit ? LIFE_TOO_BIG : LIFE_OK, report);
    } else if (grid_is_field(grid)) {
        status =
            report_error(report, LIFE_BAD_ARGUMENT, 0, "cells would be off the %" PRId64 "x%" PRId64 " field",
                         grid->width, grid->height);
    } else {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "cells would be off the grid, whose %s are 0 to %" PRId64,
                              grid->width == 0 ? "rows" : "columns", grid->width + grid->height - 1);
    }
    return status;
}

// ---- States that a rule may lack ----

int tree_highest_state(const quadtree *cells) {
    return highest_state(cells->squares.items, cells->squares.count * sizeof(quad_square));
}

static life_status note_highest(void *context, const patch *cells) {
    int *highest = context;
    *highest = (int)max_i64(*highest, patch_highest_state(cells));
    return LIFE_OK;
}

life_status universe_highest_state(life_universe *universe, int *out, life_report *report) {
    quadtree cells = quadtree_of(&universe->context.budget.source);
    life_status status = LIFE_OK;
    *out = 0;
    if (universe->context.rule->states > LIFE_STATES && engine_keeps_tree(universe->engine)) {
        status = universe_export_own_tree(universe, &cells, report);
        *out = tree_highest_state(&cells);
    } else if (universe->context.rule->states > LIFE_STATES) {
        status = universe_visit(universe, &(patch_visitor){note_highest, out});
    }
    quadtree_free(&cells);
    return status;
}

static life_status check_state(const life_rule *rule, int state, life_report *report) {
    return state < rule->states
               ? LIFE_OK
               : report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "a cell is in state %d, but %.100s has only the states 0 to %d", state,
                              life_rule_describe(rule).text, rule->states - 1);
}

life_status universe_check_state(const life_universe *universe, int state, life_report *report) {
    return check_state(universe->context.rule, state, report);
}

life_status universe_check_fits_rule(life_universe *universe, const life_rule *rule, life_report *report) {
    int highest = 0;
    life_status status = universe->context.rule->states > rule->states
                             ? universe_highest_state(universe, &highest, report)
                             : LIFE_OK;
    return status == LIFE_OK ? check_state(rule, highest, report) : status;
}
