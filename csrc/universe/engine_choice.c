// Which engine runs a rule on a grid. Each says for itself what it accepts.
#include <inttypes.h>

#include "base/report.h"
#include "universe/state.h"

static const engine_table *const ENGINES[] = {&field_engine, &byte_field_engine, &tiles_engine,
                                              &byte_tiles_engine, &hashlife_engine};

const engine_table *engine_best_suited(life_engine kind, const life_rule *rule, const life_grid *grid) {
    const engine_table *best = NULL;
    for (size_t n = 0; n < sizeof ENGINES / sizeof ENGINES[0]; n++) {
        bool is_asked = kind == LIFE_ENGINE_AUTO || kind == ENGINES[n]->kind;
        best = is_asked && (best == NULL || ENGINES[n]->accepts(rule, grid) > best->accepts(rule, grid))
                   ? ENGINES[n]
                   : best;
    }
    return best;
}

static life_status check(const engine_table *engine, const life_rule *rule, const life_grid *grid,
                         life_report *report) {
    engine_answer answer = engine->accepts(rule, grid);
    life_status status = LIFE_OK;
    if (answer == ENGINE_REFUSES_GRID) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0, "the %s engine cannot run %s", engine->name,
                              grid_is_plane(grid) ? "the plane; give it a size, or use another engine"
                                                  : "a field; use the plane, or the field engine");
    } else if (answer == ENGINE_REFUSES_RULE) {
        status = report_error(report, LIFE_BAD_RULE, 0, "the %s engine cannot run %s", engine->name,
                              rule_text(&rule->definition));
    } else if (answer == ENGINE_REFUSES_SEAMS) {
        status = report_error(report, LIFE_BAD_RULE, 0,
                              "a rule %s runs only on the plane, a plain torus, a tube or dead edges",
                              rule_is_triangular(&rule->definition) ? "on triangles" : "with a range");
    } else if (answer == ENGINE_REFUSES_ODD_SIDE) {
        status = report_error(report, LIFE_BAD_RULE, 0,
                              "triangles point up and down in turn, so they wrap only round even sides, "
                              "unlike those of %" PRId64 "x%" PRId64,
                              grid->width, grid->height);
    } else if (answer == ENGINE_REFUSES_BACKGROUND) {
        status = report_error(report, LIFE_BAD_RULE, 0,
                              "a B0 rule with more than two states would fill all of space at once; give it "
                              "a size");
    }
    return status;
}

life_status engine_choose(life_engine asked, const life_rule *rule, const life_grid *grid,
                          const engine_table **out, life_report *report) {
    if ((unsigned)asked > LIFE_ENGINE_HASHLIFE) {
        return report_error(report, LIFE_BAD_ARGUMENT, 0,
                            "the engine must be auto, field, tiles or hashlife");
    }
    // Under a rule that is a tree, such as WireWorld, most patterns are circuits of long wires, which repeat.
    // Those with marks are as varied as the plain rule's.
    bool suits_hashlife = rule->definition.form == FORM_TREE && !rule_has_marks(rule) && grid_is_plane(grid);
    const engine_table *best =
        engine_best_suited(suits_hashlife ? LIFE_ENGINE_HASHLIFE : LIFE_ENGINE_AUTO, rule, grid);
    life_status status = check(best, rule, grid, report);
    *out = asked == LIFE_ENGINE_AUTO ? best : engine_best_suited(asked, rule, grid);
    return status == LIFE_OK ? check(*out, rule, grid, report) : status;
}
