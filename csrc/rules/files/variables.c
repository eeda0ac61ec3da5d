#include "rules/files/variables.h"

#include "base/integer.h"

_Static_assert(LIFE_MAX_STATES + MOST_VARIABLES <= UINT16_MAX, "every variable's set has a set_number");

static const char SEPARATORS[] = "={,}";

variables variables_of(const life_allocator *allocator) {
    variables none = {.all = list_of(allocator, sizeof(variable)), .by_name.allocator = allocator};
    return none;
}

void variables_free(variables *known) {
    list_free(&known->all);
    key_map_free(&known->by_name);
}

// Leaves `key` at the variable's key, or at a free one.
static variable *find(const variables *known, span name, key_entry *key) {
    *key = (key_entry){0};
    for (const char *at = name.start; at < name.end; at++) {
        key->first = split_mix(key->first, (uint8_t)*at);
    }
    variable *all = known->all.items;
    uint32_t number = key_map_get(&known->by_name, *key);
    while (number != 0 && !same_text(all[number - 1].name, name)) {
        key->second++;
        number = key_map_get(&known->by_name, *key);
    }
    return number == 0 ? NULL : &all[number - 1];
}

const variable *read_state_or_variable(section *reader, const variables *known, span entry, int states,
                                       int *state) {
    key_entry key;
    const variable *found = find(known, entry, &key);
    if (found == NULL && !is_digit(first_byte(entry)) && !is_one_of(first_byte(entry), "+-")) {
        section_fail(reader, LIFE_BAD_RULE, "'%.*s' is neither a state nor a variable defined above",
                     quoted_length(entry), entry.start);
    }
    *state = found == NULL ? section_number(reader, entry, "a state", 0, states - 1) : 0;
    return found;
}

static void add_value(variable *defined, state_set *set, int state) {
    if (!state_set_has(set, state)) {
        state_set_add(set, state);
        defined->values[defined->count++] = (uint8_t)state;
    }
}

static void read_values(section *reader, const variables *known, clause_store *store, variable *defined) {
    state_set set = {{0}};
    span entry = section_take_entry(reader, SEPARATORS);
    for (; !span_is_empty(entry) && reader->status == LIFE_OK;
         entry = section_take_entry(reader, SEPARATORS)) {
        int state = 0;
        const variable *earlier = read_state_or_variable(reader, known, entry, store->states, &state);
        if (earlier == NULL) {
            add_value(defined, &set, state);
        } else if (!state_set_has_all(&set, set_numbered(store, earlier->set))) {
            for (int n = 0; n < earlier->count; n++) {
                add_value(defined, &set, earlier->values[n]);
            }
        }
    }
    defined->set = clause_store_number(store, &set);
}

static void define(section *reader, variables *known, const variable *defined) {
    key_entry key;
    variable *room = find(known, defined->name, &key);
    if (room == NULL) {
        room = list_extend(&known->all, 1);
        key_map_put(&known->by_name, key, (uint32_t)known->all.count);
    }
    if (room == NULL || known->by_name.failed) {
        section_end_with(reader, LIFE_NO_MEMORY);
    } else {
        *room = *defined;
    }
}

void read_variable(section *reader, variables *known, clause_store *store) {
    variable defined = {.name = section_take_entry(reader, SEPARATORS)};
    read_values(reader, known, store, &defined);
    if (defined.count == 0) {
        section_fail(reader, LIFE_BAD_RULE, "a variable needs a name and states, as in var a={0,1}");
    } else if (++known->definitions > MOST_VARIABLES) {
        section_fail(reader, LIFE_TOO_BIG, "a table can define at most %d variables", MOST_VARIABLES);
    } else {
        define(reader, known, &defined);
    }
}
