#include "rules/files/transitions.h"

#include <string.h>

#include "rules/files/compiler.h"
#include "rules/files/variables.h"

enum { MOST_ENTRIES = MOST_NEIGHBOURS + 2, MOST_ONE_DIGIT_STATES = 10, MOST_IMAGES = 2 * MOST_NEIGHBOURS };

typedef struct {
    section *reader;
    int states;  // these three are 0 until they are read
    const table_neighbourhood *neighbourhood;
    const table_symmetry *symmetry;
    bool has_begun;  // whether the settings are over
    int image_entries[MOST_IMAGES]
                     [MOST_NEIGHBOURS];  // which entry of a line each image has, in the tree's order
    variables variables;
    clause_store store;
    int64_t transitions;
    bool matches_empty_space;  // whether a transition so far does
} table_reader;

// The cell, its neighbours, and the result.
typedef struct {
    int count;
    span entries[MOST_ENTRIES];
    set_number sets[MOST_ENTRIES];
    const variable *named[MOST_ENTRIES];  // NULL for a state
    const variable *bound[MOST_ENTRIES];  // in the order of their names
    int bound_count;
} table_line;

// A setting may be repeated, but the last would hold for the whole table, so a change is a mistake.
static bool read_setting(table_reader *table) {
    section *reader = table->reader;
    bool found = true;
    bool changes = false;
    if (section_take_setting(reader, "n_states")) {
        int states = section_number(reader, section_take_entry(reader, ""), "n_states", 2, LIFE_MAX_STATES);
        changes = table->states != 0 && table->states != states;
        table->states = states;
    } else if (section_take_setting(reader, "neighborhood") ||
               section_take_setting(reader, "neighbourhood")) {
        const table_neighbourhood *neighbourhood = read_neighbourhood(reader);
        changes = table->neighbourhood != NULL && table->neighbourhood != neighbourhood;
        table->neighbourhood = neighbourhood;
    } else if (!section_take_setting(reader, "symmetries")) {
        found = false;
    } else if (table->neighbourhood == NULL) {
        section_fail(reader, LIFE_BAD_RULE, "the neighborhood must come before the symmetries");
    } else {
        const table_symmetry *symmetry = read_symmetry(reader, table->neighbourhood);
        changes = table->symmetry != NULL && table->symmetry != symmetry;
        table->symmetry = symmetry;
    }
    if (changes) {
        section_fail(reader, LIFE_BAD_RULE, "this changes an earlier setting, but a table can have only one");
    }
    return found;
}

static void list_images(table_reader *table) {
    int count = 0;
    for (int depth = 0; depth < MOST_NEIGHBOURS; depth++) {
        int position = position_in_ring(table->neighbourhood, TREE_PLACES[depth]);
        for (int image = 0; position >= 0 && image < images_under(table->symmetry); image++) {
            table->image_entries[image][count] =
                1 + neighbour_in_image(table->symmetry, table->neighbourhood->neighbours, image, position);
        }
        count += position >= 0;
    }
}

static void check_store(table_reader *table) {
    if (table->store.status == LIFE_TOO_BIG) {
        section_fail(table->reader, LIFE_TOO_BIG, "the table expands to more than %d partial transitions",
                     MOST_CLAUSES);
    } else if (table->store.status != LIFE_OK) {
        section_end_with(table->reader, table->store.status);
    }
}

// Whether all is ready for variables and transitions.
static bool end_settings(table_reader *table) {
    if (table->states == 0 || table->symmetry == NULL) {
        const char *later = table->neighbourhood == NULL ? "neighborhood" : "symmetries";
        section_fail(table->reader, LIFE_BAD_RULE,
                     "a table must begin with n_states, neighborhood and symmetries, but %s is missing",
                     table->states == 0 ? "n_states" : later);
    } else if (!table->has_begun && table->reader->status == LIFE_OK) {
        table->has_begun = true;
        table->store =
            clause_store_of(table->states, table->symmetry->permutes, table->variables.all.allocator);
        check_store(table);
        list_images(table);
    }
    return table->reader->status == LIFE_OK;
}

// Whether the line is like 012345, with a digit for each entry.
static bool is_packed(const table_reader *table, int entries) {
    span rest = table->reader->rest;
    return table->states <= MOST_ONE_DIGIT_STATES && table->variables.definitions == 0 &&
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
        line->named[n] =
            read_state_or_variable(reader, &table->variables, line->entries[n], table->states, &state);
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

static void check_empty_space(table_reader *table, const table_line *line) {
    bool matches = !table->matches_empty_space;
    for (int n = 0; matches && n < line->count - 1; n++) {
        matches = state_set_has(set_numbered(&table->store, line->sets[n]), 0);
    }
    if (matches && line->sets[line->count - 1] != 0) {
        section_refuse_birth_in_empty_space(table->reader);
    }
    table->matches_empty_space |= matches;
}

static void add_images(table_reader *table, const table_line *line) {
    check_empty_space(table, line);
    transition added = {
        .count = line->count - 2, .cell = line->sets[0], .result = (uint8_t)line->sets[line->count - 1]};
    for (int image = 0; image < images_under(table->symmetry); image++) {
        for (int n = 0; n < added.count; n++) {
            added.neighbours[n] = line->sets[table->image_entries[image][n]];
        }
        clause_store_add(&table->store, added);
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
    table_line line = {.count = table->neighbourhood->neighbours + 2};
    read_entries(table, &line);
    find_bound_variables(&line);
    int64_t transitions = images_under(table->symmetry);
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
        read_variable(table->reader, &table->variables, &table->store);
        check_store(table);
    } else {
        read_transition(table);
    }
}

void read_transitions(section *reader, state_tree *out, unsigned *neighbours) {
    table_reader table = {.reader = reader, .variables = variables_of(out->entries.allocator)};
    while (section_next_line(reader)) {
        if (!read_setting(&table) && end_settings(&table)) {
            read_variable_or_transition(&table);
        }
    }
    variables_free(&table.variables);
    reader->lines.number = reader->heading_line;
    if (end_settings(&table)) {
        key_map_free(&table.store.known_clauses);  // to make room for the tree
        *neighbours = places_in_ring(table.neighbourhood);
        section_end_with(reader, compile_clauses(&table.store, table.neighbourhood, out));
    }
    clause_store_free(&table.store);
}
