// The four operations: a pattern from some of the cells of two others.
#include "base/integer.h"
#include "base/report.h"
#include "edit/tree_view.h"
#include "universe/universe.h"

static bool is_empty(life_universe *universe) {
    life_int population = {{0}};
    return life_occupied(universe, &population, NULL) == LIFE_OK && int_is_zero(population);
}

static const char *grid_in_words(const life_universe *universe) {
    return grid_is_plane(universe_grid(universe)) ? "the plane" : life_get_grid(universe);
}

static life_status check_alike(life_universe *first, life_universe *second, life_report *report) {
    life_status status = LIFE_OK;
    if (!life_rule_equals(universe_rule(first), universe_rule(second))) {
        status =
            report_error(report, LIFE_BAD_ARGUMENT, 0,
                         "the two universes need one rule, not %.200s and %.200s: set the rule of either",
                         life_get_rule(first), life_get_rule(second));
    } else if (!grids_are_same(universe_grid(first), universe_grid(second))) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "the two universes need one grid, not %s and %s: use place",
                              grid_in_words(first), grid_in_words(second));
    } else if (universe_phase(first) != universe_phase(second) && !is_empty(first) && !is_empty(second)) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "the two universes need one %s out of step: step either once",
                              universe_rule(first)->odd != NULL ? "next rule, but they alternate"
                                                                : "background, but they blink");
    }
    return status;
}

// The target keeps a tree.
static life_status fill_tree(life_universe *target, life_universe *first, life_universe *second,
                             venn_regions kept, life_report *report) {
    open_view ours = {0};
    open_view theirs = {0};
    life_status status = tree_view_open(first, 0, &ours, report);
    theirs.cells = ours.cells;  // a universe has only one view at a time
    if (status == LIFE_OK && second != first) {
        status = tree_view_open(second, ours.cells.level, &theirs, report);
    }
    if (status == LIFE_OK && ours.cells.level < theirs.cells.level) {
        status = universe_view_tree(ours.owner, theirs.cells.level, &ours.cells, report);
    }
    status =
        status == LIFE_OK ? universe_combine_trees(target, &ours.cells, &theirs.cells, kept, report) : status;
    tree_view_close(&ours);
    tree_view_close(&theirs);
    return status;
}

static life_status combine_as_trees(life_universe *first, life_universe *second, venn_regions kept,
                                    life_universe **out, life_report *report) {
    life_options options = universe_options(first);
    life_engine asked = options.engine;
    options.engine = LIFE_ENGINE_HASHLIFE;
    life_status status = life_create_like(first, NULL, &options, out, report);
    status = status == LIFE_OK ? fill_tree(*out, first, second, kept, report) : status;
    return universe_unless_failed(out, status == LIFE_OK ? life_set_engine(*out, asked, report) : status);
}

static life_status combine(life_universe *first, life_universe *second, int kept, life_universe **out,
                           life_report *report) {
    venn_regions regions = {kept & LIFE_KEEP_FIRST_ONLY, kept & LIFE_KEEP_SECOND_ONLY, kept & LIFE_KEEP_BOTH,
                            rule_has_marks(universe_rule(first))};
    // A tree may hold more than could ever be listed, so it stays one where it can.
    bool is_tree =
        universe_keeps_tree(first) || (universe_keeps_tree(second) && universe_may_keep_tree(first));
    life_status status = check_alike(first, second, report);
    if (status == LIFE_OK) {
        status = (is_tree ? combine_as_trees : universe_combine)(first, second, regions, out, report);
    }
    if (status == LIFE_OK && universe_rule(first)->odd == NULL &&
        universe_phase(first) != universe_phase(second) && is_empty(first)) {
        life_set_phase(*out, universe_phase(second));
    }
    return status;
}

// Whether a rule only adds states to another, as LifeSuper does to LifeHistory, and both do to Life.
static bool extends(const life_rule *rule, const life_rule *other) {
    const life_rule *beneath = rule_has_marks(rule) && rule_has_marks(other) ? other->base : other;
    return rule->base != NULL && rule->states > other->states && life_rule_equals(rule->base, beneath);
}

life_status life_combine(life_universe *first, life_universe *second, int kept, life_universe **out,
                         life_report *report) {
    life_universe *pair[2] = {first, second};
    life_universe *extended = NULL;
    life_status status = LIFE_OK;
    *out = NULL;
    for (int n = 0; n < 2 && status == LIFE_OK; n++) {
        const life_rule *other = universe_rule(pair[1 - n]);
        if (extends(other, universe_rule(pair[n]))) {
            status = life_copy(pair[n], &extended, report);
            status = status == LIFE_OK ? life_set_rule(extended, other, report) : status;
            pair[n] = extended;
        }
    }
    status = status == LIFE_OK ? combine(pair[0], pair[1], kept, out, report) : status;
    life_free(extended);
    return status;
}
