#include "analysis/symmetry.h"

#include "base/text.h"
#include "universe/universe.h"

// As bits of a set of orientations.
enum {
    MIRROR_X = 1 << ORIENTATION_NEGATES_X,
    MIRROR_Y = 1 << ORIENTATION_NEGATES_Y,
    HALF_TURN = 1 << (ORIENTATION_NEGATES_X | ORIENTATION_NEGATES_Y),
    QUARTER_TURN = 1 << (ORIENTATION_TRANSPOSES | ORIENTATION_NEGATES_Y),
};

static shape read_shape(analysis_context *context, life_universe *universe) {
    life_box box = {0};
    context->status = context_ok(context) ? life_bounds(universe, &box, context->report) : context->status;
    return context_read_shape(context, universe, &box);
}

// The set of orientations that turn one into the other.
static unsigned turns_between(const shape *from, const shape *to) {
    unsigned turns = 0;
    for (orientation turn = 0; turn < ORIENTATIONS; turn++) {
        turns |= (unsigned)shapes_match(from, turn, to, 0) << turn;
    }
    return turns;
}

static unsigned turns_onto(analysis_context *context, life_universe *universe, const shape *to) {
    shape from = read_shape(context, universe);
    unsigned turns = context_ok(context) ? turns_between(&from, to) : 0;
    list_free(&from.cells);
    return turns;
}

// Where two rules alternate, one match across an odd gap says nothing of the generations after it.
static bool turns_in(analysis_context *context, life_universe *universe, const shape *first, int64_t gap,
                     int64_t period) {
    life_universe *later = context_copy(context, universe);
    context_advance(context, later, gap);
    unsigned turns = turns_onto(context, later, first);
    life_universe *now =
        universe_rule(universe)->odd != NULL && gap % 2 == 1 ? context_copy(context, universe) : NULL;
    for (int64_t n = 0; now != NULL && n < period && turns != 0; n++) {
        context_advance(context, now, 1);
        context_advance(context, later, 1);
        shape expected = read_shape(context, now);
        turns &= turns_onto(context, later, &expected);
        list_free(&expected.cells);
    }
    life_free(now);
    life_free(later);
    return turns != 0;
}

// Catagolue's name. Its ending says how many cells meet at the centre, or at a lone mirror.
static void name_symmetry(const shape *pattern, char *text) {
    const unsigned kept = turns_between(pattern, pattern);
    const bool has_mirror = (kept & (MIRROR_X | MIRROR_Y)) != 0;
    const bool has_two = __builtin_popcount(kept) == 2;
    const int64_t across = 2 - pattern->width % 2;
    const int64_t down = 2 - pattern->height % 2;
    const char *group = kept & QUARTER_TURN ? (has_mirror ? "D8_" : "C4_")
                        : kept & HALF_TURN  ? (has_two      ? "C2_"
                                               : has_mirror ? "D4_+"
                                                            : "D4_x")
                        : has_mirror        ? "D2_+"
                        : has_two           ? "D2_x"
                                            : "C1";
    int64_t meeting = kept & HALF_TURN  ? across * down
                      : kept & MIRROR_X ? across
                      : kept & MIRROR_Y ? down
                                        : 0;
    copy_text(copy_text(text, group), (char[]){meeting > 0 ? (char)('0' + meeting) : '\0', '\0'});
}

void measure_symmetry(analysis_context *context, life_universe *universe, int64_t period,
                      life_statistics *out) {
    const int64_t background_period = rule_blinks(universe_rule(universe), universe_grid(universe)) ? 2 : 1;
    shape first = read_shape(context, universe);
    out->mod = period;
    // Four quarter turns, or two of any other, restore the pattern. So the mod is a quarter, a half or all.
    for (int64_t laps = 4; laps > 1 && out->mod == period; laps /= 2) {
        if (period % (laps * background_period) == 0 &&
            turns_in(context, universe, &first, period / laps, period)) {
            out->mod = period / laps;
        }
    }
    if (context_ok(context)) {
        name_symmetry(&first, out->symmetry);
    }
    list_free(&first.cells);
}
