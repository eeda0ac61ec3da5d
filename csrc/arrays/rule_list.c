#include "arrays/rule_list.h"

#include "base/memory.h"
#include "base/report.h"
#include "rules/families/counts.h"
#include "rules/spelling.h"

enum { MASK_BITS = MOST_NEIGHBOURS + 1 };

// ---- Codes ----

int64_t code_of_counts(life_rule counts) { return counts.birth | counts.survival << MASK_BITS; }

life_rule counts_of_code(int64_t code) {
    life_rule counts = {(uint16_t)(code % (1 << MASK_BITS)), (uint16_t)(code >> MASK_BITS)};
    return counts;
}

static rule_definition *other_rule(const rule_list *rules, int64_t code) {
    return (rule_definition *)rules->others.items + (code - FIRST_OTHER_RULE);
}

rule_definition rule_of_code(const rule_list *rules, int64_t code) {
    rule_definition rule = {0};
    if (code_is_counts(code)) {
        define_by_masks(counts_of_code(code), &rule, NULL);
    } else {
        rule = *other_rule(rules, code);
    }
    return rule;
}

bool code_needs_bytes(const rule_list *rules, int64_t code) {
    return !code_is_counts(code) && rule_needs_bytes(other_rule(rules, code));
}

// ---- Reading ----

void rule_list_begin(rule_list *rules, const life_options *options) {
    *rules = (rule_list){.allocator = allocator_of(options), .facts.states = LIFE_STATES};
    rules->others = list_of(&rules->allocator, sizeof(rule_definition));
}

void rule_list_end(rule_list *rules) {
    for (size_t n = 0; n < rules->others.count; n++) {
        rule_release(other_rule(rules, FIRST_OTHER_RULE + (int64_t)n));
    }
    list_free(&rules->others);
}

// `named` is the grid of the rule's suffix, or a torus.
static life_status share_grid(rule_list *rules, grid named, span suffix, const life_shape *shape,
                              life_report *report) {
    bool is_overruled = shape->edges != LIFE_EDGES_UNSET && !grid_has_edges(&named, shape->edges);
    grid plain = {.edges = shape->edges};
    grid space = is_overruled ? plain : named;
    space.width = shape->width;
    space.height = shape->height;
    life_status status = suffix_check_names(suffix, &space, report);
    if (rules->space.edges == LIFE_EDGES_UNSET) {
        rules->space = space;
    } else if (status == LIFE_OK && !grids_are_same(&rules->space, &space)) {
        status =
            report_error(report, LIFE_BAD_RULE, 0,
                         "the fields of a batch have one grid: give every rule the same suffix, or none");
    }
    return status;
}

static life_status keep(rule_list *rules, const rule_definition *rule, int64_t *code, life_report *report) {
    life_rule counts = {0};
    bool is_counts = !rule_needs_bytes(rule) && table_as_counts(&rule->table, &counts);
    *code = is_counts ? code_of_counts(counts) : FIRST_OTHER_RULE + (int64_t)rules->others.count;
    rule_definition *kept = is_counts ? NULL : list_extend(&rules->others, 1);
    if (kept != NULL) {
        *kept = *rule;
        rule_hold(kept);
    }
    return is_counts || kept != NULL ? LIFE_OK : explain_no_system_memory(report);
}

static int larger(int a, int b) { return a > b ? a : b; }

life_status rule_list_read(rule_list *rules, const char *text, const life_rule_options *search,
                           const life_shape *shape, int64_t *code, life_report *report) {
    rule_sources sources = rule_sources_of(search, &(life_options){.allocator = rules->allocator});
    rule_parts parts = rule_split(span_of(text));
    rule_definition rule = {0};
    grid named = {.edges = LIFE_EDGES_TORUS};
    life_status status = rule_parse(span_of(text), &sources, &rule, &named, report);
    status = status == LIFE_OK ? share_grid(rules, named, parts.grid, shape, report) : status;
    status = status == LIFE_OK ? keep(rules, &rule, code, report) : status;
    rules->facts.states = larger(rules->facts.states, rule.states);
    rules->facts.marked_states = larger(rules->facts.marked_states, rule_dropped_states(parts.rule, &rule));
    rule_release(&rule);
    return status;
}

// ---- For Python ----

life_status rule_list_create(const char *texts, size_t count, const life_rule_options *rules,
                             const life_shape *shape, int64_t *codes, rule_list **out, life_report *report) {
    life_allocator allocator = allocator_of(NULL);
    rule_list *made = memory_allocate(&allocator, 1, sizeof *made);
    life_status status = made != NULL ? LIFE_OK : explain_no_system_memory(report);
    if (made != NULL) {
        rule_list_begin(made, NULL);
        for (size_t n = 0; status == LIFE_OK && n < count; n++, texts += strlen(texts) + 1) {
            status = rule_list_read(made, texts, rules, shape, &codes[n], report);
            made->first = codes[0];
        }
    }
    if (status != LIFE_OK) {
        rule_list_free(made);
    }
    *out = status == LIFE_OK ? made : NULL;
    return status;
}

rule_list_facts rule_list_describe(const rule_list *rules) { return rules->facts; }

void rule_list_free(rule_list *rules) {
    if (rules == NULL) {
        return;
    }
    life_allocator allocator = rules->allocator;
    rule_list_end(rules);
    memory_release(&allocator, rules, 1, sizeof *rules);
}
