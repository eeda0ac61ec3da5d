// A seed's rule and generation.
#ifndef CSRC_FORMATS_SEED_RULE_H_
#define CSRC_FORMATS_SEED_RULE_H_

#include "formats/seed.h"

// Takes the `#R` of a line that gives a rule.
bool take_rule_tag(span *line);
void seed_read_asked_rule(parsed_seed *seed);  // the request's, if that has one
void seed_read_rule(parsed_seed *seed, span text, int64_t line);
// The same, unless another rule came before it.
void seed_read_first_rule(parsed_seed *seed, span text, int64_t line);
// Says what became of the marks of a History or Super rule, once the cells are read.
void seed_note_marks(const parsed_seed *seed);
void seed_read_generation(parsed_seed *seed, span *text, int64_t line);
// Reads a line that starts with `#`, where `#R` is the rule and `#G` the generation.
void seed_read_tagged_line(parsed_seed *seed, span text, int64_t line);

bool mentions_another_rule(span text);  // than Life
// Neither a comment nor skipped text sets the rule, but one that names another than Life must not pass
// unnoticed.
void seed_check_named_rule(parsed_seed *seed, line_cursor lines);

#endif  // CSRC_FORMATS_SEED_RULE_H_
