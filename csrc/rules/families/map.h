// MAP rules spell out the whole table in base64, six entries to a character, from its highest bit down. The
// length tells which neighbours count: 86 characters for all eight, 22 for a hexagon's six, and 6 for four.
#ifndef CSRC_RULES_FAMILIES_MAP_H_
#define CSRC_RULES_FAMILIES_MAP_H_

#include "rules/definition.h"

bool is_whole_map(span text);  // by its length
void read_map(rule_reader *reader, rule_definition *out);
void spell_map(const rule_table *table, char text[RULE_TEXT_SIZE]);

#endif  // CSRC_RULES_FAMILIES_MAP_H_
