// The live cells beneath the marks of History and Super: counting them, and copying them out.
//
// A copy is made by giving each state a new one. A tree's leaves are renumbered where they lie, so that costs
// by its nodes.
#include "rules/marks.h"

#include "base/report.h"
#include "cells/byte_map.h"
#include "universe/state.h"
#include "universe/universe.h"

life_status life_population(life_universe *universe, life_int *out, life_report *report) {
    return rule_has_marks(universe_rule(universe))
               ? universe_explain(universe, universe->engine->count_odd(universe->state, out), report)
               : life_occupied(universe, out, report);
}

// ---- Renumbering ----

enum { MOST_OVERLAY_STATES = 32 };

typedef struct {
    life_universe *copy;
    uint8_t new_states[MOST_OVERLAY_STATES];
    uint32_t seen;  // a bit for each old state
} renumbering;

static void renumber(renumbering *job, const uint8_t *old, uint8_t *states, int64_t count) {
    uint32_t seen = 0;
    for (int64_t n = 0; n < count; n++) {
        seen |= UINT32_C(1) << old[n];
        states[n] = job->new_states[old[n]];
    }
    job->seen |= seen;
}

static life_status renumber_patch(void *context, const patch *cells) {
    renumbering *job = context;
    int64_t width = cells->bits.width;
    uint8_t states[PATCH_SIDE * PATCH_SIDE];
    uint64_t words[PATCH_SIDE];
    uint64_t any = 0;
    for (int64_t y = 0; y < cells->bits.height; y++) {
        renumber(job, cells->states + y * width, states + y * width, width);
        words[y] = pack_few(states + y * width, width);
        any |= words[y];
    }
    bool has_states = life_get_states(job->copy) > LIFE_STATES;
    patch renumbered = {
        cells->x, cells->y, {width, cells->bits.height, 1, words}, has_states ? states : NULL};
    return any != 0 ? job->copy->engine->write(job->copy->state, &renumbered, WRITE_ADD) : LIFE_OK;
}

static life_status renumber_tree(renumbering *job, life_universe *source, life_report *report) {
    const life_int zero = life_int_of(0);
    universe_make_room(source);
    quadtree cells = quadtree_of(universe_allocator(source));
    life_status status = universe_export_own_tree(source, &cells, report);
    for (size_t n = 0; status == LIFE_OK && n < cells.nodes.count; n++) {
        quad_node *node = (quad_node *)cells.nodes.items + n;
        if (node->level == QUAD_LEAF_LEVEL) {
            uint8_t *states = quad_states(&cells, node);
            renumber(job, states, states, sizeof(quad_square));
            node->cells = pack_few(states, sizeof(quad_square));
        }
    }
    if (status == LIFE_OK) {
        status = job->copy->engine->import_tree(job->copy->state, &cells, zero, zero);
        universe_explain(job->copy, status, report);
    }
    quadtree_free(&cells);
    return status;
}

// The rule is the source's base, or else History. The copy has the source's kind of engine.
static life_status copy_under(life_universe *source, const life_rule *rule, renumbering *job,
                              life_report *report) {
    life_options options = source->options;
    options.engine = source->engine->kind;
    for (int state = 0; state < life_get_states(source); state++) {
        job->new_states[state] = rule_has_marks(rule) ? mark_in_history((uint8_t)state) : state % 2;
    }
    life_status status = life_create(rule, universe_grid(source), &options, &job->copy, report);
    if (status == LIFE_OK) {
        job->copy->options.engine = source->options.engine;
        job->copy->generation = source->generation;
        status = universe_copy_text(job->copy, source, report);
    }
    if (status == LIFE_OK && engine_keeps_tree(source->engine)) {
        status = renumber_tree(job, source, report);
    } else if (status == LIFE_OK) {
        status = universe_visit(source, &(patch_visitor){renumber_patch, job});
        universe_explain(job->copy, status, report);
    }
    return universe_unless_failed(&job->copy, status);
}

static bool saw_walls(const renumbering *job) { return job->seen >> MARK_OF_WALL & 1; }

// ---- What lies beneath ----

life_status life_copy_live(life_universe *universe, life_universe **out, life_report *report) {
    if (!rule_has_marks(universe_rule(universe))) {
        return life_copy(universe, out, report);
    }
    renumbering job = {0};
    life_status status = copy_under(universe, universe_rule(universe)->base, &job, report);
    *out = job.copy;
    return status;
}

life_status life_copy_plain(life_universe *universe, life_universe **out, life_report *report) {
    const life_rule *rule = universe_rule(universe);
    renumbering job = {0};
    // Under B0, an overlay's cells are those that differ from the background, unlike a plain field's.
    bool may_be_plain = rule->base != NULL && (rule->base->background == BACKGROUND_STAYS_DEAD ||
                                               !grid_is_field(universe_grid(universe)));
    life_status status = may_be_plain ? copy_under(universe, rule->base, &job, report) : LIFE_OK;
    bool is_steered = rule_has_marks(rule) ? saw_walls(&job) : job.seen >> LIFE_STATES != 0;
    life_free(is_steered ? job.copy : NULL);
    *out = is_steered ? NULL : job.copy;
    return status;
}

// ---- Going under another rule ----

// A rule file may have marks of its own, and a scratch universe, whose rule has no name, only holds cells.
static bool takes_states_as_they_are(const life_rule *rule, const life_rule *marked) {
    const rule_definition *definition = &rule->definition;
    return rule->states >= marked->states && (rule_has_marks(rule) || rule_file_text(definition)[0] != '\0' ||
                                              rule_text(definition)[0] == '\0');
}

static life_status refit(life_universe *universe, const life_rule *rule, life_universe **copy,
                         life_report *report) {
    const life_rule *own = universe_rule(universe);
    renumbering job = {0};
    life_status status = copy_under(universe, rule_has_marks(rule) ? rule : own->base, &job, report);
    if (status == LIFE_OK && !rule_has_marks(rule) && saw_walls(&job)) {
        status =
            report_error(report, LIFE_BAD_ARGUMENT, 0,
                         "the pattern has walls (state %d), which %.100s lacks: erase them, or keep to a "
                         "History or Super rule",
                         MARK_OF_WALL, rule_text(&rule->definition));
    }
    *copy = job.copy;
    return universe_unless_failed(copy, status);
}

life_status universe_fit_to_rule(life_universe *universe, const life_rule *rule, life_universe **copy,
                                 life_report *report) {
    const life_rule *own = universe_rule(universe);
    *copy = NULL;
    return rule_has_marks(own) && !takes_states_as_they_are(rule, own)
               ? refit(universe, rule, copy, report)
               : universe_check_fits_rule(universe, rule, report);
}
