#include "universe/facts.h"

#include "base/report.h"
#include "rules/families/larger.h"
#include "rules/names.h"
#include "rules/spelling.h"
#include "universe/universe.h"

static rule_facts facts_of(const automaton *rule, const grid *space) {
    rule_facts facts = {
        .family = rule->definition.family,
        .states = rule->states,
        .range = rule->definition.form == FORM_RANGE ? rule->definition.data->range.range : 1,
        .is_table = !rule_needs_bytes(&rule->definition),
        .is_triangular = rule->definition.form == FORM_RANGE && rule->definition.data->range.is_triangular,
        .is_hexagonal = rule->definition.is_hexagonal,
        .is_isotropic = automaton_is_isotropic(rule),
        .is_transposable = automaton_has_symmetry(rule, ORIENTATION_TRANSPOSES),
        .has_b0 = rule->background != BACKGROUND_STAYS_DEAD,
        .blinks = rule->background == BACKGROUND_BLINKS,
        .decisions = diagram_size(&rule->program.decisions),
        .edges = space->edges,
        .width = space->width,
        .height = space->height};
    if (facts.is_table && rule->program.kind != GATES_OF_DIAGRAM) {
        life_rule_format(rule->counts, facts.counts);
    }
    suffix_format(space, facts.suffix);
    return facts;
}

static bool send(const life_sink *sink, const char *text) {
    return sink->write(sink->context, text, strlen(text));
}

life_status facts_of_text(const char *text, const life_rule_options *rules, rule_facts *out,
                          const life_sink *spelling, const life_sink *file, life_report *report) {
    rule_sources sources = rule_sources_of(rules, NULL);
    rule_definition definition = {0};
    grid space = {0};
    life_status status = rule_parse(span_of(text), &sources, &definition, &space, report);
    if (status == LIFE_OK) {
        automaton rule = {0};
        automaton_compile(&definition, &rule);
        *out = facts_of(&rule, &space);
        out->marked_states = rule_dropped_states(rule_split(span_of(text)).rule, &definition);
        status = send(spelling, rule_text(&definition)) && send(file, rule_file_text(&definition))
                     ? LIFE_OK
                     : LIFE_WRITE_FAILED;
    }
    rule_release(&definition);
    return status;
}

rule_facts facts_of_universe(const life_universe *universe) {
    return facts_of(universe_rule(universe), universe_grid(universe));
}

bool facts_is_in_odd_phase(const life_universe *universe) { return universe_phase(universe) == 1; }

const char *facts_rule_name(size_t index) { return rule_name_at(index); }

// Marks are always on the cells that differ from the background, even on a field.
table_facts facts_of_table(const life_universe *universe) {
    const rule_definition *rule = &universe_rule(universe)->definition;
    bool has_true_states = rule->form == FORM_TABLE && grid_is_field(universe_grid(universe));
    rule_table table =
        has_true_states ? rule->table : table_of_differences(&rule->table, universe_phase(universe));
    table_facts facts = {.neighbours = rule->neighbours};
    memcpy(facts.next, table.next, sizeof facts.next);
    return facts;
}

static bool send_items(const life_sink *sink, const void *items, size_t count, size_t size) {
    return count == 0 || sink->write(sink->context, items, count * size);
}

life_status facts_of_range(const life_universe *universe, range_facts *out, const life_sink *weights,
                           const life_sink *births, const life_sink *survivals, life_report *report) {
    const rule_data *data = universe_rule(universe)->definition.data;
    *out = (range_facts){.reach_x = data->range.reach_x, .reach_y = data->range.reach_y};
    for (int n = 0; n < data->range.counted_states; n++) {
        out->state_weights[data->range.counted[n].state] = data->range.counted[n].weight;
    }
    larger_counting counting;
    bool is_sent =
        larger_counting_of(&data->range, &data->allocator, &counting) &&
        send_items(weights, counting.mask.weights, mask_area(&counting.mask), sizeof(int32_t)) &&
        send_items(births, counting.births.items, counting.births.count, sizeof(sum_interval)) &&
        send_items(survivals, counting.survivals.items, counting.survivals.count, sizeof(sum_interval));
    larger_counting_free(&counting, &data->allocator);
    return is_sent ? LIFE_OK
                   : report_error(report, LIFE_NO_MEMORY, 0, "out of memory for the rule's weights");
}

seam facts_of_seam(const life_universe *universe, int across, int down) {
    return grid_seam(universe_grid(universe), across, down);
}
