#include "universe/engine_choice.h"

#include "base/report.h"

static const engine_table *const ENGINES[] = {
    [LIFE_ENGINE_FIELD] = &field_engine,
    [LIFE_ENGINE_TILES] = &tiles_engine,
    [LIFE_ENGINE_HASHLIFE] = &hashlife_engine,
};

enum { ENGINE_COUNT = sizeof ENGINES / sizeof ENGINES[0] };

// The first that accepts, or else the one that comes nearest to it, whose refusal tells the most.
static const engine_table *most_willing(const automaton *rule, const grid *space) {
    const engine_table *best = ENGINES[LIFE_ENGINE_FIELD];
    for (int n = LIFE_ENGINE_FIELD + 1; n < ENGINE_COUNT; n++) {
        best = ENGINES[n]->accepts(rule, space) > best->accepts(rule, space) ? ENGINES[n] : best;
    }
    return best;
}

static life_status check(const engine_table *engine, const automaton *rule, const grid *space,
                         life_report *report) {
    engine_answer answer = engine->accepts(rule, space);
    life_status status = LIFE_OK;
    if (answer == ENGINE_REFUSES_GRID) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0, "the %s engine cannot run %s", engine->name,
                              grid_is_plane(space) ? "the plane; give a --size, or use another engine"
                                                   : "a field; use --edges plane, or the field engine");
    } else if (answer == ENGINE_REFUSES_RULE) {
        status = report_error(report, LIFE_BAD_RULE, 0, "the %s engine cannot run %s", engine->name,
                              rule->definition.text);
    }
    return status;
}

life_status engine_choose(life_engine asked, const automaton *rule, const grid *space,
                          const engine_table **out, life_report *report) {
    if ((unsigned)asked >= ENGINE_COUNT) {
        return report_error(report, LIFE_BAD_ARGUMENT, 0,
                            "the engine must be auto, field, tiles or hashlife");
    }
    const engine_table *best = most_willing(rule, space);
    life_status status = check(best, rule, space, report);
    *out = asked == LIFE_ENGINE_AUTO ? best : ENGINES[asked];
    return status == LIFE_OK ? check(*out, rule, space, report) : status;
}
