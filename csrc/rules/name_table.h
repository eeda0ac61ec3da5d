// The names of rules, as data. names.h looks them up.
#ifndef CSRC_RULES_NAME_TABLE_H_
#define CSRC_RULES_NAME_TABLE_H_

#include <stddef.h>

typedef enum {
    NAME_IS_FIRM,     // it comes before a rule file of the same name. All of these are tables of two states.
    NAME_YIELDS,      // such a file comes first
    NAME_IS_REFUSED,  // its rule does not run here, which is better said than that the name is unknown
    NAME_RANKS
} name_rank;

typedef struct {
    const char *name;
    const char *rule;
} named_rule;

typedef struct {
    const named_rule *rows;
    size_t count;
} name_table;

extern const name_table RULE_NAMES[NAME_RANKS];

#endif  // CSRC_RULES_NAME_TABLE_H_
