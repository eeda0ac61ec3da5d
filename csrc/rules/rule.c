#include "rules/rule.h"

#include "base/memory.h"
#include "rules/families/counts.h"
#include "rules/families/families.h"

// ---- Compiling ----

// Against Life on bits, as measured.
enum { COST_OF_DECAY = 8, COST_OF_TREE = 40, COST_PER_RANGE_COST = 2 };

static circuit compile_differences(const life_rule *rule, int phase) {
    rule_table table = table_of_differences(&rule->definition.table, phase);
    circuit gates = circuit_of(&table);
    // One phase may happen to be Life, but the two must be of one kind.
    bool needs_terms = rule->background == BACKGROUND_BLINKS && gates.kind == GATES_OF_LIFE;
    gates.kind = needs_terms ? GATES_OF_COUNTS : gates.kind;
    return gates;
}

static void spell_portably(life_rule *rule) {
    if (rule->odd != NULL) {
        rule->is_counts = false;
    } else if (rule->is_counts) {
        spell_counts(rule->counts, rule->portable_text);
    } else if (rule->definition.data != NULL) {
        spell_map(&rule->definition.table, rule->portable_text);
    } else if (rule->states == LIFE_STATES) {
        memcpy(rule->portable_text, rule->definition.text, RULE_TEXT_SIZE);
    }
}

static void compile_table(life_rule *rule) {
    const rule_table *table = &rule->definition.table;
    bool is_counted = table_as_counts(table, &rule->counts);
    rule->is_counts = is_counted && rule->states == LIFE_STATES;
    rule->symmetries = is_counted ? ALL_SYMMETRIES : table_symmetries(table);
    rule->reads_one_row = table_reads_only(table, MIDDLE_ROW);
    rule->background = table_background(table);
    rule->program = circuit_of(table);
    rule->cost = circuit_cost(&rule->program) + (rule->states > LIFE_STATES ? COST_OF_DECAY : 0);
    for (int phase = 0; phase < 2; phase++) {
        rule->in_phase[phase] =
            rule->background == BACKGROUND_STAYS_DEAD ? rule->program : compile_differences(rule, phase);
    }
    spell_portably(rule);
}

static void describe_range(life_rule *rule, const range_rule *range) {
    rule->range = range->reach_x > range->reach_y ? range->reach_x : range->reach_y;
    rule->symmetries = range->symmetries;
    rule->background = !range->is_born_alone     ? BACKGROUND_STAYS_DEAD
                       : range->survives_crowded ? BACKGROUND_STAYS_ALIVE
                                                 : BACKGROUND_BLINKS;
    rule->cost = 1 + COST_PER_RANGE_COST * range->cost;
}

// The two circuits must be of one kind, so each takes the more general of the two.
static void add_odd_turn(life_rule *rule) {
    const life_rule *odd = rule->odd;
    rule->range = odd->range > rule->range ? odd->range : rule->range;
    rule->cost = odd->cost > rule->cost ? odd->cost : rule->cost;
    rule->symmetries &= odd->symmetries;
    rule->reads_one_row = rule->reads_one_row && odd->reads_one_row;
    gate_kind kind = odd->program.kind > rule->program.kind ? odd->program.kind : rule->program.kind;
    for (int phase = 0; rule->definition.form == FORM_TABLE && phase < 2; phase++) {
        const life_rule *half = rule_in_phase(rule, phase);
        bool lacks_diagram = kind == GATES_OF_DIAGRAM && half->program.kind != kind;
        rule->in_phase[phase] = lacks_diagram ? circuit_of_diagram(&half->definition.table) : half->program;
        rule->in_phase[phase].kind = kind;
    }
}

// A tree's symmetries are not worked out, so it is taken to have none.
static void compile(life_rule *rule) {
    rule->states = rule->definition.states;
    rule->range = 1;
    rule->symmetries = 1;
    rule->background = BACKGROUND_STAYS_DEAD;
    rule->cost = COST_OF_TREE;
    if (rule->definition.form == FORM_TABLE) {
        compile_table(rule);
    } else if (rule->definition.form == FORM_RANGE) {
        describe_range(rule, &rule->definition.data->range);
    } else if (state_tree_next_of_empty(&rule->definition.data->tree) != 0) {
        rule->background = BACKGROUND_STAYS_ALIVE;  // only a field runs it, so what follows does not matter
    }
    if (rule->odd != NULL) {
        add_odd_turn(rule);
    }
}

life_status rule_compile(rule_definition *definition, const life_options *options, life_rule **out,
                         life_report *report) {
    life_allocator allocator = allocator_of(options);
    rule_data *data = definition->data;
    life_rule *base = NULL;
    life_rule *odd = NULL;
    bool has_base = data != NULL && data->base.states != 0;
    bool goes_on = !has_base || rule_compile(&data->base, options, &base, NULL) == LIFE_OK;
    goes_on =
        goes_on && (!rule_alternates(definition) || rule_compile(&data->odd, options, &odd, NULL) == LIFE_OK);
    life_rule *rule = goes_on ? memory_allocate(&allocator, 1, sizeof *rule) : NULL;
    if (rule != NULL) {
        atomic_init(&rule->holders, 1);
        rule->allocator = allocator;
        rule->definition = *definition;
        rule->base = base;
        rule->odd = odd;
        definition->data = NULL;
        compile(rule);
    } else {
        life_rule_free(base);
        life_rule_free(odd);
        rule_free_data(definition);
    }
    *out = rule;
    return rule != NULL ? LIFE_OK : explain_no_system_memory(report);
}

life_status rule_of_states(int states, const life_options *options, life_rule **out, life_report *report) {
    rule_definition blank = rule_of_family("", MOORE_NEIGHBOURS);
    blank.states = states;
    return rule_compile(&blank, options, out, report);
}

// ---- Sharing ----

// The count of holders is the one part of a rule that changes.
life_rule *life_rule_hold(const life_rule *rule) {
    life_rule *held = (life_rule *)rule;
    atomic_fetch_add(&held->holders, 1);
    return held;
}

void life_rule_free(life_rule *rule) {
    if (rule != NULL && atomic_fetch_sub(&rule->holders, 1) == 1) {
        life_allocator allocator = rule->allocator;
        life_rule_free(rule->base);
        life_rule_free(rule->odd);
        rule_free_data(&rule->definition);
        memory_release(&allocator, rule, 1, sizeof *rule);
    }
}

// ---- Asking ----

static int range_in_text(const life_rule *rule) {
    return rule->definition.form == FORM_RANGE ? rule->definition.data->range.range : 1;
}

life_rule_info life_rule_describe(const life_rule *rule) {
    const rule_definition *definition = &rule->definition;
    const char *file = rule_file_text(definition);
    life_rule_info info = {.text = rule_text(definition),
                           .file = file,
                           .portable_text = rule->portable_text,
                           .family = definition->family,
                           .base = rule->base,
                           .has_marks = rule_has_marks(rule),
                           .states = rule->states,
                           .marked_states = definition->marked_states,
                           .range = (int)max_i64(range_in_text(rule), range_in_text(rule_in_phase(rule, 1))),
                           .is_spelt_out = file[0] == '\0' && !definition->yields_to_file,
                           .is_users_own = rule_is_users_own(definition),
                           .is_table = rule_is_one_table(definition),
                           .alternates = rule->odd != NULL,
                           .is_counts = rule->is_counts,
                           .counts = rule->counts,
                           .tiling = rule_is_triangular(definition) ? LIFE_TILING_TRIANGULAR
                                     : definition->is_hexagonal     ? LIFE_TILING_HEXAGONAL
                                                                    : LIFE_TILING_SQUARE,
                           .is_isotropic = rule_is_isotropic(rule),
                           .has_objects = rule_has_objects(rule),
                           .has_apgcodes = rule_has_apgcodes(rule),
                           .is_transposable = rule_has_symmetry(rule, ORIENTATION_TRANSPOSES),
                           .reads_one_row = rule->reads_one_row,
                           .has_b0 = rule->background != BACKGROUND_STAYS_DEAD,
                           .blinks = rule->background == BACKGROUND_BLINKS};
    return info;
}

bool life_rule_equals(const life_rule *a, const life_rule *b) {
    return a == b ||
           (a->states == b->states && strcmp(rule_text(&a->definition), rule_text(&b->definition)) == 0 &&
            strcmp(rule_file_text(&a->definition), rule_file_text(&b->definition)) == 0);
}

static bool has_state(const life_rule *rule, int state) { return state >= 0 && state < rule->states; }

bool life_rule_is_alive(const life_rule *rule, int state) {
    bool is_alive = rule->definition.form != FORM_TREE       ? state == 1
                    : rule->definition.alive == ALIVE_IF_ODD ? state % 2 == 1
                                                             : state != 0;
    return has_state(rule, state) && is_alive;
}

uint32_t life_rule_colour(const life_rule *rule, int state) {
    const rule_definition *definition = &rule->definition;
    return !has_state(rule, state)       ? 0
           : rule_has_styles(definition) ? definition->data->colours[state]
                                         : usual_colour(state, rule->states);
}

const char *life_rule_state_name(const life_rule *rule, int state) {
    return has_state(rule, state) ? rule_state_name(&rule->definition, state) : "";
}
