// Reads a @TABLE:
//
//     n_states:3
//     neighborhood:vonNeumann
//     symmetries:rotate4
//     var a={1,2}
//     0,a,0,0,0,a     the cell, its neighbours, and its next state
//
// The first transition that matches wins, and with none a cell stays as it is. A variable that is named twice
// in a line is bound: it has one value throughout. Such a line stands for a transition for each choice of
// values, in the order listed, and the variable whose name sorts last changes slowest. Each of those in turn
// stands for its images under the symmetry.
#include "base/integer.h"
#include "rules/files/table_settings.h"
#include "rules/files/transitions.h"

enum {
    MOST_VARIABLES = 30000,      // counting each definition
    MOST_TRANSITIONS = 2000000,  // counting every choice and image; `permute` makes just one image
    MOST_ENTRIES = MOST_NEIGHBOURS + 2,
    MOST_ONE_DIGIT_STATES = 10,
};

_Static_assert(LIFE_MAX_STATES + MOST_VARIABLES <= UINT16_MAX, "every variable's set has a set_number");

// A tree is quicker to step than a matcher, and the more so the longer the table is. So a longer table may
// spend more on its tree: see compile_budget.
enum { LEAST_EFFORT = 20000000, EFFORT_PER_TRANSITION = 2000, MOST_EFFORT = 1000000000 };
enum { MOST_TREE_BYTES = 440 << 20, EFFORT_PER_STORED_PARTIAL = 1000 };

typedef struct {
    section *reader;
    table_settings settings;
    keyed_list variables;
    int definitions;  // of variables
    transition_store store;
    int64_t transitions;
} table_reader;

static void check_store(table_reader *table) {
    check_memory(&table->reader->status, table->store.status == LIFE_OK);
}

// ---- Variables ----

typedef struct {
    span name;
    set_number set;
    int count;
    uint8_t values[LIFE_MAX_STATES];  // in the order listed, each once
} variable;

// NULL if there is none, and then `key` is free for it. Defining another variable may move it.
static variable *find_variable(const table_reader *table, span name, key_entry *key) {
    *key = (key_entry){0};
    for (const char *at = name.start; at < name.end; at++) {
        key->first = split_mix(key->first, (uint8_t)*at);
    }
    variable *found = keyed_list_find(&table->variables, *key);
    while (found != NULL && !same_text(found->name, name)) {
        key->second++;  // another name has the same hash
        found = keyed_list_find(&table->variables, *key);
    }
    return found;
}

// Gives the variable that an entry names, or else NULL and the entry's state.
static const variable *read_state_or_variable(table_reader *table, span entry, int *state) {
    key_entry key;
    const variable *found = find_variable(table, entry, &key);
    if (found == NULL && !is_digit(first_byte(entry)) && !is_one_of(first_byte(entry), "+-")) {
        section_fail(table->reader, LIFE_BAD_RULE, "'%.*s' is neither a state nor a variable defined above",
                     quoted_length(entry), entry.start);
    }
    *state = found == NULL
                 ? section_leading_number(table->reader, entry, "a state", 0, table->settings.states - 1)
                 : 0;
    return found;
}

static void add_value(variable *defined, state_set *set, int state) {
    if (!state_set_has(set, state)) {
        state_set_add(set, state);
        defined->values[defined->count++] = (uint8_t)state;
    }
}

// As in `name={0,1,earlier}`.
static variable read_name_and_values(table_reader *table) {
    static const char SEPARATORS[] = "={,}";
    variable defined = {.name = section_take_entry(table->reader, SEPARATORS)};
    state_set set = {{0}};
    span entry = section_take_entry(table->reader, SEPARATORS);
    while (!span_is_empty(entry) && table->reader->status == LIFE_OK) {
        int state = 0;
        const variable *earlier = read_state_or_variable(table, entry, &state);
        if (earlier == NULL) {
            add_value(&defined, &set, state);
        } else if (!state_set_has_all(&set, set_numbered(&table->store, earlier->set))) {
            for (int n = 0; n < earlier->count; n++) {
                add_value(&defined, &set, earlier->values[n]);
            }
        }
        entry = section_take_entry(table->reader, SEPARATORS);
    }
    defined.set = number_of_set(&table->store, &set);
    return defined;
}

static void read_variable(table_reader *table) {
    variable defined = read_name_and_values(table);
    key_entry key;
    variable *earlier = find_variable(table, defined.name, &key);
    if (defined.count == 0) {
        section_fail(table->reader, LIFE_BAD_RULE, "a variable needs a name and states, as in var a={0,1}");
    } else if (++table->definitions > MOST_VARIABLES) {
        section_fail(table->reader, LIFE_TOO_BIG, "a table can define at most %d variables", MOST_VARIABLES);
    } else if (earlier != NULL) {
        *earlier = defined;
    } else {
        check_memory(&table->reader->status, keyed_list_add(&table->variables, key, &defined) != 0);
    }
    check_store(table);
}

// ---- Transitions ----

// The cell, its neighbours, and the result.
typedef struct {
    int count;
    span entries[MOST_ENTRIES];
    set_number sets[MOST_ENTRIES];
    const variable *named[MOST_ENTRIES];  // NULL for a state
    const variable *bound[MOST_ENTRIES];  // in the order of their names
    int bound_count;
} table_line;

// Whether the line is like 012345, with a digit for each entry.
static bool is_packed(const table_reader *table, int entries) {
    span rest = table->reader->rest;
    return table->settings.states <= MOST_ONE_DIGIT_STATES && table->definitions == 0 &&
           span_length(rest) >= (size_t)entries && !span_has(rest, ',') &&
           is_made_of((span){rest.start, rest.start + entries}, "0123456789");
}

static void read_entries(table_reader *table, table_line *line) {
    section *reader = table->reader;
    bool packed = is_packed(table, line->count);
    for (int n = 0; n < line->count && reader->status == LIFE_OK; n++) {
        span entry = packed ? (span){reader->rest.start + n, reader->rest.start + n + 1}
                            : section_take_entry(reader, ",");
        line->entries[n] = entry;
        if (span_is_empty(entry)) {
            section_fail(
                reader, LIFE_BAD_RULE,
                "a transition needs %d entries, for the cell, its neighbours and the result, but this has %d",
                line->count, n);
        }
    }
    for (int n = 0; n < line->count && reader->status == LIFE_OK; n++) {
        int state = 0;
        line->named[n] = read_state_or_variable(table, line->entries[n], &state);
        line->sets[n] = line->named[n] != NULL ? line->named[n]->set : (set_number)state;
    }
}

static bool sorts_before(span first, span second) {
    size_t shared = span_length(first) < span_length(second) ? span_length(first) : span_length(second);
    int order = memcmp(first.start, second.start, shared);
    return order < 0 || (order == 0 && shared < span_length(second));
}

static int uses_before(const table_line *line, int entry) {
    int uses = 0;
    for (int n = 0; n < entry; n++) {
        uses += line->named[n] == line->named[entry];
    }
    return uses;
}

static void find_bound_variables(table_line *line) {
    for (int n = 0; n < line->count; n++) {
        if (line->named[n] != NULL && uses_before(line, n) == 1) {
            int at = line->bound_count++;
            for (; at > 0 && sorts_before(line->named[n]->name, line->bound[at - 1]->name); at--) {
                line->bound[at] = line->bound[at - 1];
            }
            line->bound[at] = line->named[n];
        }
    }
}

static void add_images(table_reader *table, const table_line *line) {
    transition added = {
        .count = line->count - 2, .cell = line->sets[0], .result = (uint8_t)line->sets[line->count - 1]};
    for (int image = 0; image < table->settings.images; image++) {
        for (int n = 0; n < added.count; n++) {
            added.neighbours[n] = line->sets[table->settings.image_entries[image][n]];
        }
        transition_store_add(&table->store, added);
    }
    check_store(table);
}

// Tries every value of the first `unchosen` bound variables.
static void add_choices(table_reader *table, table_line *line, int unchosen) {
    if (unchosen == 0) {
        add_images(table, line);
    } else {
        const variable *chosen = line->bound[unchosen - 1];
        for (int value = 0; value < chosen->count && table->reader->status == LIFE_OK; value++) {
            for (int n = 0; n < line->count; n++) {
                line->sets[n] = line->named[n] == chosen ? chosen->values[value] : line->sets[n];
            }
            add_choices(table, line, unchosen - 1);
        }
    }
}

static void read_transition(table_reader *table) {
    section *reader = table->reader;
    table_line line = {.count = count_places(table->settings.places) + 2};
    read_entries(table, &line);
    find_bound_variables(&line);
    int64_t transitions = table->settings.images;
    for (int n = 0; n < line.bound_count; n++) {
        transitions *= line.bound[n]->count;
    }
    table->transitions += transitions;
    const variable *result = line.named[line.count - 1];
    if (result != NULL && result->count > 1 && uses_before(&line, line.count - 1) == 0) {
        section_fail(reader, LIFE_BAD_RULE,
                     "the result '%.*s' has several values, so it must also be an input",
                     quoted_length(result->name), result->name.start);
    } else if (table->transitions > MOST_TRANSITIONS) {
        section_fail(reader, LIFE_TOO_BIG, "bound variables and symmetries make more than %d transitions",
                     MOST_TRANSITIONS);
    } else if (reader->status == LIFE_OK) {
        add_choices(table, &line, line.bound_count);
    }
}

static void read_variable_or_transition(table_reader *table) {
    span ahead = table->reader->rest;
    if (take_prefix(&ahead, "var") && take_blanks(&ahead)) {
        table->reader->rest = ahead;
        read_variable(table);
    } else {
        read_transition(table);
    }
}

// Builds the tree, or if that is past the budget, a matcher in its place. False without memory.
static bool compile(transition_store *store, unsigned neighbours, state_tree *out) {
    int64_t effort =
        min_i64(LEAST_EFFORT + EFFORT_PER_TRANSITION * (int64_t)store->transitions.count, MOST_EFFORT);
    transition_store_split(store, (size_t)(effort / EFFORT_PER_STORED_PARTIAL));
    life_status status = store->status;
    if (status == LIFE_OK) {
        status = compile_transitions(store, neighbours, (compile_budget){MOST_TREE_BYTES, effort}, out);
    }
    if (status == LIFE_TOO_BIG) {
        list_free(&out->entries);
        *out = (state_tree){.states = store->states,
                            .neighbours = tree_neighbours_for(neighbours),
                            .unbuilt = transition_store_matcher(store, neighbours)};
    }
    return status == LIFE_OK || out->unbuilt != NULL;
}

void read_table_section(section *reader, rule_definition *rule) {
    const life_allocator *allocator = &rule->data->allocator;
    table_reader table = {.reader = reader,
                          .settings = table_settings_of(reader),
                          .variables = keyed_list_of(allocator, sizeof(variable))};
    table.store = transition_store_of(table.settings.states, table.settings.permutes, allocator);
    check_store(&table);
    while (section_next_line(reader)) {
        if (!is_table_setting(*reader)) {
            read_variable_or_transition(&table);
        }
    }
    keyed_list_free(&table.variables);
    if (reader->status == LIFE_OK) {
        rule->neighbours = table.settings.places;
        check_memory(&reader->status, compile(&table.store, rule->neighbours, &rule->data->tree));
    }
    transition_store_free(&table.store);
}
