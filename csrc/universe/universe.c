// The middle of the library: one universe over whichever engine. Its cells are in universe_cells.c and
// universe_place.c, and its time in advance.c.
#include <inttypes.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "base/integer.h"
#include "base/report.h"
#include "universe/state.h"

enum { NEIGHBOUR_COUNTS = 9, BITS_SURELY_IN_RANGE = LIFE_MAX_GENERATION_DIGITS * 3 };

const char *life_version(void) { return "0.1.0"; }

const life_allocator *universe_allocator(const life_universe *universe) {
    return &universe->context.allocator;
}

life_options universe_options(const life_universe *universe) { return universe->options; }

life_status universe_explain(const life_universe *universe, life_status status, life_report *report) {
    if (status == LIFE_NO_MEMORY) {
        report_error(report, status, 0, "out of memory, under a cap of %.6g MiB (--memory sets it)",
                     (double)(universe->context.budget.limit >> 10) / 1024);
    } else if (status == LIFE_TOO_BIG) {
        report_error(
            report, status, 0,
            "cells would be past the limit on coordinates: 2^%d either way, or 2^%d on the tiles engine",
            LIFE_MAX_COORDINATE_BITS, TILES_COORDINATE_BITS);
    }
    return status;
}

// ---- Checks ----

static life_status check_rule(life_rule rule, life_edges edges, life_report *report) {
    life_status status = LIFE_OK;
    if ((rule.birth | rule.survival) >> NEIGHBOUR_COUNTS != 0) {
        status = report_error(report, LIFE_BAD_RULE, 0, "a cell has at most 8 neighbours");
    } else if (edges == LIFE_EDGES_PLANE && rule.birth % 2 != 0) {
        status = report_error(report, LIFE_BAD_RULE, 0,
                              "a B0 rule would fill the whole plane at once; give it a field with --size");
    }
    return status;
}

static life_status check_size(const life_shape *shape, life_report *report) {
    life_status status = LIFE_OK;
    if (shape->edges == LIFE_EDGES_PLANE) {
        if (shape->width != 0 || shape->height != 0) {
            status = report_error(report, LIFE_BAD_ARGUMENT, 0, "the plane has no size");
        }
    } else if (shape->edges != LIFE_EDGES_TORUS && shape->edges != LIFE_EDGES_DEAD) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0, "the edges must be torus, dead or plane");
    } else if (shape->width < 1 || shape->height < 1) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0, "a field is at least 1x1");
    } else if (shape->width > LIFE_MAX_FIELD_SIDE || shape->height > LIFE_MAX_FIELD_SIDE ||
               shape->width * shape->height > INT64_C(1) << LIFE_MAX_FIELD_CELL_BITS) {
        status =
            report_error(report, LIFE_TOO_BIG, 0,
                         "a field of %" PRId64 "x%" PRId64 " is past the limit of %d a side and 2^%d cells",
                         shape->width, shape->height, LIFE_MAX_FIELD_SIDE, LIFE_MAX_FIELD_CELL_BITS);
    }
    return status;
}

static life_status check_engine(life_engine engine, life_edges edges, life_report *report) {
    life_status status = LIFE_OK;
    if (engine == LIFE_ENGINE_FIELD && edges == LIFE_EDGES_PLANE) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "the field engine cannot run the plane; give a --size, or use another engine");
    } else if ((engine == LIFE_ENGINE_TILES || engine == LIFE_ENGINE_HASHLIFE) && edges != LIFE_EDGES_PLANE) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "the %s engine cannot run a field; use --edges plane, or the field engine",
                              engine == LIFE_ENGINE_TILES ? "tiles" : "hashlife");
    } else if ((unsigned)engine > LIFE_ENGINE_HASHLIFE) {
        status =
            report_error(report, LIFE_BAD_ARGUMENT, 0, "the engine must be auto, field, tiles or hashlife");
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

// ---- Making and freeing ----

static int usable_cores(void) {
    int cores = (int)sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : cores;
#endif
    return cores;
}

static const engine_table *table_for(life_engine engine, life_edges edges) {
    return edges != LIFE_EDGES_PLANE        ? &field_engine
           : engine == LIFE_ENGINE_HASHLIFE ? &hashlife_engine
                                            : &tiles_engine;
}

// A universe like `model`, with cells made by `copy` if the model has any, and no text.
static life_status make_like(const life_universe *model, life_universe **out, life_report *report) {
    life_universe *universe = memory_allocate(&model->context.budget.source, 1, sizeof *universe);
    if (universe != NULL) {
        *universe = (life_universe){.context = model->context,
                                    .options = model->options,
                                    .engine = model->engine,
                                    .generation = model->generation};
        universe->context.budget.used = 0;
        universe->context.allocator = budget_allocator(&universe->context.budget);
        universe->state = model->state != NULL ? model->engine->copy(model->state, &universe->context)
                                               : model->engine->create(&universe->context);
        if (universe->state == NULL) {
            life_free(universe);
            universe = NULL;
        }
    }
    *out = universe;
    return universe_explain(model, universe != NULL ? LIFE_OK : LIFE_NO_MEMORY, report);
}

life_status life_create(const life_shape *shape, const life_options *options, life_universe **out,
                        life_report *report) {
    life_universe model = {.options = options != NULL ? *options : (life_options){0}};
    life_status status = check_size(shape, report);
    status = status == LIFE_OK ? check_rule(shape->rule, shape->edges, report) : status;
    status = status == LIFE_OK ? check_engine(model.options.engine, shape->edges, report) : status;
    const kernel *chosen = status == LIFE_OK ? kernel_choose(report) : NULL;
    *out = NULL;
    if (chosen != NULL) {
        bool counts_cores = model.options.threads < 1 && shape->edges != LIFE_EDGES_PLANE;
        model.engine = table_for(model.options.engine, shape->edges);
        model.context = (engine_context){.shape = *shape,
                                         .rule = circuit_of(shape->rule),
                                         .kernel = chosen,
                                         .threads = counts_cores ? usable_cores() : model.options.threads,
                                         .budget = budget_of(options)};
        status = make_like(&model, out, report);
    } else if (status == LIFE_OK) {
        status = LIFE_BAD_ARGUMENT;
    }
    return status;
}

life_status life_copy(life_universe *universe, life_universe **out, life_report *report) {
    life_status status = make_like(universe, out, report);
    status = status == LIFE_OK ? life_set_text(*out, universe->name, universe->comments, report) : status;
    if (status != LIFE_OK) {
        life_free(*out);
        *out = NULL;
    }
    return status;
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
    memory_release(&source, universe, 1, sizeof *universe);
}

// ---- State ----

life_info life_get_info(const life_universe *universe) {
    life_info info = {universe->context.shape,
                      universe->engine->kind,
                      universe->generation,
                      universe->context.budget.used,
                      universe->name != NULL ? universe->name : "",
                      universe->comments != NULL ? universe->comments : ""};
    return info;
}

life_status life_population(life_universe *universe, life_int *out, life_report *report) {
    return universe_explain(universe, universe->engine->population(universe->state, out), report);
}

life_status life_bounds(life_universe *universe, life_box *out, life_report *report) {
    return universe_explain(universe, universe->engine->bounds(universe->state, out), report);
}

life_status life_set_rule(life_universe *universe, life_rule rule, life_report *report) {
    life_status status = check_rule(rule, universe->context.shape.edges, report);
    if (status == LIFE_OK) {
        universe->context.shape.rule = rule;
        universe->context.rule = circuit_of(rule);
        universe->engine->rule_changed(universe_edit(universe));
        universe->pilot = (autopilot){0};
    }
    return status;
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
    life_edges edges = universe->context.shape.edges;
    life_status status = check_engine(engine, edges, report);
    if (status == LIFE_OK && engine != LIFE_ENGINE_AUTO) {
        status =
            universe_explain(universe, universe_change_engine(universe, table_for(engine, edges)), report);
    }
    if (status == LIFE_OK) {
        universe_edit(universe);
        universe->options.engine = engine;
        universe->pilot = (autopilot){0};
    }
    return status;
}
