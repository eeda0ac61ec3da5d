// Under B0 a field here has its true states, but Golly's files hold the cells that differ from the
// background, as any file of the plane does. So where the background is alive, a field is inverted on its way
// in and out.
#include "base/report.h"
#include "formats/formats.h"
#include "universe/universe.h"

// Golly 3.3 runs Larger than Life and rule files on the true states. LifeViewer's triangles are differences.
static bool golly_holds_differences(const life_rule *rule) {
    return rule->background != BACKGROUND_STAYS_DEAD &&
           (rule->definition.data == NULL || rule_needs_even_sides(&rule->definition));
}

static life_status add_inverted_square(life_universe *field, rectangle square, life_universe *inverse,
                                       life_report *report) {
    uint64_t words[PATCH_SIDE] = {0};
    bitmap bits = {rectangle_width(square), rectangle_height(square), 1, words};
    patch cells = {life_int_of(square.left), life_int_of(square.top), bits, NULL};
    universe_read(field, &cells);
    for (int64_t y = 0; y < bits.height; y++) {
        words[y] = ~words[y] & low_bits(bits.width);
    }
    return universe_add(inverse, &cells, report);
}

// The caller frees the inverse, even after a failure.
static life_status make_inverse(life_universe *field, const life_options *options, life_universe **inverse,
                                life_report *report) {
    const life_grid *grid = universe_grid(field);
    life_status status = life_create(universe_rule(field), grid, options, inverse, report);
    if (status == LIFE_OK && (uint64_t)(grid->width * grid->height / 8) > budget_of(options).limit) {
        status = universe_explain(*inverse, LIFE_NO_MEMORY, report);  // without first filling the memory
    }
    for (int64_t y = 0; status == LIFE_OK && y < grid->height; y += PATCH_SIDE) {
        for (int64_t x = 0; status == LIFE_OK && x < grid->width; x += PATCH_SIDE) {
            rectangle square = {x, y, min_i64(x + PATCH_SIDE, grid->width),
                                min_i64(y + PATCH_SIDE, grid->height)};
            status = add_inverted_square(field, square, *inverse, report);
        }
    }
    return status;
}

// ---- Loading ----

// Version 0.1.0 wrote the true states, with no tag. Cells that are given another rule are taken as they are.
static bool holds_differences(const parsed_seed *seed, const life_rule *rule) {
    const char *text = rule_text(&rule->definition);
    rule_definition own = {0};
    span own_text = rule_define_simply(seed->spelt, &own) ? span_of(own.text) : seed->spelt;
    bool is_own_rule = seed->has_rule && (seed->request->rule == NULL || same_text(own_text, span_of(text)));
    bool is_endless = !grid_is_field(&seed->grid) && (format_row(seed->format)->traits & OPENS_ON_TORUS) == 0;
    bool is_gollys = golly_holds_differences(rule) &&
                     (seed->format == LIFE_FORMAT_RLE || seed->format == LIFE_FORMAT_MACROCELL);
    bool may_be_ours = seed->opens_as_ours && same_text(seed->spelt, span_of(text));
    return seed->is_as_in_golly || (is_own_rule && (is_endless || (is_gollys && !may_be_ours)));
}

life_universe *seed_fill_background(parsed_seed *seed, life_universe *universe) {
    const life_rule *rule = universe_rule(universe);
    bool matters = grid_is_field(universe_grid(universe)) && rule->states == LIFE_STATES &&
                   background_is_alive(rule->background, seed->is_in_odd_phase);
    life_universe *filled = universe;
    if (matters && holds_differences(seed, rule)) {
        life_options options = universe_options(universe);
        filled = NULL;
        seed->status = make_inverse(universe, &options, &filled, seed->report);
        life_free(universe);
    } else if (matters && seed->format == LIFE_FORMAT_RLE && seed->opens_as_ours &&
               grid_is_field(&seed->grid) && golly_holds_differences(rule)) {
        report_note(
            seed->report, 0,
            "read the cells as true states, as version 0.1.0 wrote them under B0: if Golly wrote them, add "
            "the line `#C Background: as in Golly`");
    } else if (!grid_is_field(universe_grid(universe)) && rule->background != BACKGROUND_STAYS_DEAD) {
        report_note(seed->report, 0,
                    "under a B0 rule, empty space comes alive, so the cells here are those that differ from "
                    "it, as in Golly");
    }
    return filled;
}

// ---- Saving ----

life_status subtract_background(snapshot *saved, life_universe **inverse, life_report *report) {
    const life_rule *rule = saved->info.rule;
    saved->is_as_in_golly =
        has_trait(saved, IS_GOLLYS) && grid_is_field(saved->grid) && golly_holds_differences(rule);
    life_status status = LIFE_OK;
    if (saved->is_as_in_golly && background_is_alive(rule->background, int_bit(saved->generation, 0))) {
        life_options options = universe_options(saved->universe);
        options.memory = budget_for_files(&options).limit;
        life_int population = {{0}};
        status = life_population(saved->universe, &population, report);
        if (saved->grid->width * saved->grid->height - int_clamp(population, INT64_MAX) > MAX_LISTED_CELLS) {
            status =
                report_error(report, LIFE_TOO_BIG, 0,
                             "over 100,000,000 cells differ from the background, which is too many for %s: "
                             "save it as packed PBM (.pbm)",
                             saved->format->title);
        }
        status = status == LIFE_OK ? make_inverse(saved->universe, &options, inverse, report) : status;
        saved->universe = *inverse;
    }
    return status;
}
