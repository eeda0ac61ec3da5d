// A table's variables: `var name={0,1,earlier}` names a list of states.
#ifndef CSRC_RULES_FILES_VARIABLES_H_
#define CSRC_RULES_FILES_VARIABLES_H_

#include "rules/files/clauses.h"
#include "rules/files/section.h"

enum { MOST_VARIABLES = 30000 };  // counting each definition

typedef struct {
    span name;
    set_number set;
    int count;
    uint8_t values[LIFE_MAX_STATES];  // in the order listed, each once
} variable;

typedef struct {
    list all;
    key_map by_name;  // by hash and by try, since two names may have one hash
    int definitions;
} variables;

variables variables_of(const life_allocator *allocator);
void variables_free(variables *known);

void read_variable(section *reader, variables *known, clause_store *store);  // the line, after `var`
// Gives the variable that an entry names, until the next is read. Otherwise gives NULL, and the entry's
// state.
const variable *read_state_or_variable(section *reader, const variables *known, span entry, int states,
                                       int *state);

#endif  // CSRC_RULES_FILES_VARIABLES_H_
