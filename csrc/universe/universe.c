#include "universe/universe.h"

#include <string.h>

#include "base/report.h"
#include "kernels/kernel.h"
#include "universe/engine_change.h"
#include "universe/engine_choice.h"
#include "universe/refusals.h"

const char *life_version(void) { return LIFE_VERSION; }

const life_allocator *universe_allocator(const life_universe *universe) {
    return &universe->context.allocator;
}

life_options universe_options(const life_universe *universe) { return universe->options; }

const life_rule *universe_rule(const life_universe *universe) { return universe->context.rule; }

const life_grid *universe_grid(const life_universe *universe) { return &universe->context.grid; }

const kernel *universe_kernel(const life_universe *universe) { return universe->context.kernel; }

int universe_phase(const life_universe *universe) {
    return rule_blinks(universe_rule(universe), universe_grid(universe)) ? universe->phase : 0;
}

void life_set_phase(life_universe *universe, bool is_odd) { universe->phase = is_odd; }

// ---- Making and freeing ----

// A universe like `model`, with cells made by `copy` if the model has any, and no text.
static life_status make_like(const life_universe *model, life_universe **out, life_report *report) {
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
        universe->state = model->state != NULL ? model->engine->copy(model->state, &universe->context)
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
    life_status status = grid_check(grid, report);
    const life_grid tidy = grid_tidied(*grid);
    const life_grid *space = &tidy;
    if (status == LIFE_OK) {
        status = engine_choose(model.options.engine, rule, space, &model.engine, report);
    }
    const kernel *chosen = status == LIFE_OK ? kernel_choose(report) : NULL;
    *out = NULL;
    if (chosen != NULL) {
        model.context.rule = rule;
        model.context.grid = *space;
        model.context.kernel = chosen;
        model.context.threads = model.options.threads;
        model.context.budget = budget_of(options);
        life_grid_format(space, model.suffix);
        model.options.memory = model.context.budget.limit;  // so that those made like it need not look it up
        status = make_like(&model, out, report);
    } else if (status == LIFE_OK) {
        status = LIFE_BAD_ARGUMENT;
    }
    return status;
}

life_status universe_copy_under(life_universe *universe, size_t cap, life_universe **out,
                                life_report *report) {
    life_universe model = *universe;
    model.options.memory = model.context.budget.limit = cap;
    life_status status = make_like(&model, out, report);
    status = status == LIFE_OK ? life_set_text(*out, universe->name, universe->comments, report) : status;
    if (status != LIFE_OK) {
        life_free(*out);
        *out = NULL;
    }
    return status;
}

life_status life_copy(life_universe *universe, life_universe **out, life_report *report) {
    return universe_copy_under(universe, universe->options.memory, out, report);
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

// ---- State ----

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

life_status life_population(life_universe *universe, life_int *out, life_report *report) {
    return universe_explain(universe, universe->engine->population(universe->state, out), report);
}

life_status life_bounds(life_universe *universe, life_box *out, life_report *report) {
    return universe_explain(universe, universe->engine->bounds(universe->state, out), report);
}

life_status life_set_generation(life_universe *universe, life_int generation, life_report *report) {
    life_status status = universe_check_generation(generation, report);
    universe->generation = status == LIFE_OK ? generation : universe->generation;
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

life_status life_set_engine(life_universe *universe, life_engine engine, life_report *report) {
    const engine_table *chosen = NULL;
    life_status status =
        engine_choose(engine, universe_rule(universe), universe_grid(universe), &chosen, report);
    if (status == LIFE_OK && engine != LIFE_ENGINE_AUTO) {
        status = universe_explain(universe, universe_change_engine(universe, chosen), report);
    }
    if (status == LIFE_OK) {
        universe_edit(universe);
        universe->options.engine = engine;
        universe->pilot = (autopilot){0};
    }
    return status;
}
