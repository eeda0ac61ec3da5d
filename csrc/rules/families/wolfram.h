// Stephen Wolfram's rules for a line of cells, such as W30, drawn with time running down the plane. No cell
// dies. The three cells above a dead one make a number from 0 to 7, and that bit of the rule gives a birth.
#ifndef CSRC_RULES_FAMILIES_WOLFRAM_H_
#define CSRC_RULES_FAMILIES_WOLFRAM_H_

#include "rules/definition.h"

bool starts_as_wolfram(span text);
void read_wolfram(rule_reader *reader, rule_definition *out);

#endif  // CSRC_RULES_FAMILIES_WOLFRAM_H_
