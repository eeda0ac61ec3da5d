#include "universe/states.h"

#include "base/report.h"
#include "universe/patches.h"
#include "universe/state.h"
#include "universe/trees.h"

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
        status = universe_export(universe, &cells, report);
        *out = tree_highest_state(&cells);
    } else if (universe->context.rule->states > LIFE_STATES) {
        status = universe_visit(universe, &(patch_visitor){note_highest, out});
    }
    quadtree_free(&cells);
    return status;
}

life_status rule_check_state(const rule_definition *rule, int state, life_report *report) {
    return state < rule->states
               ? LIFE_OK
               : report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "a cell is in state %d, but %.100s has only the states 0 to %d", state,
                              rule_text(rule), rule->states - 1);
}

life_status rule_check_states_of(const rule_definition *rule, life_universe *universe, life_report *report) {
    int highest = 0;
    life_status status = universe->context.rule->states > rule->states
                             ? universe_highest_state(universe, &highest, report)
                             : LIFE_OK;
    return status == LIFE_OK ? rule_check_state(rule, highest, report) : status;
}
