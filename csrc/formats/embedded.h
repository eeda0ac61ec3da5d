// A rule file that a seed carries below its cells, from a line `@RULE Name` to the end.
#ifndef CSRC_FORMATS_EMBEDDED_H_
#define CSRC_FORMATS_EMBEDDED_H_

#include "formats/seed.h"

// Gives the text above the rule, which is all that detection and the readers see.
span seed_without_embedded(parsed_seed *seed, span text);
// The seed's sources, for the rule of this name.
rule_sources seed_sources_for(const parsed_seed *seed, span name);
// Once the seed is read: it must have named the rule that it carries.
void seed_check_embedded(parsed_seed *seed);

#endif  // CSRC_FORMATS_EMBEDDED_H_
