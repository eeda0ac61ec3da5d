// Names objects by apgcode, and counts them.
#ifndef CSRC_ANALYSIS_NAMING_H_
#define CSRC_ANALYSIS_NAMING_H_

#include "analysis/discovery.h"

// An object with no phase within 256x256 gets `ov_` and its kind, such as ov_p46. If the lab names as
// Catagolue does, a phase must instead have (width + 2)(height + 2) up to 40,000, and take up to 1,280
// symbols.
const char *species_code(lab *work, species *kind);

// A tally is a list of the species * whose counts are not 0.
void tally_add(lab *work, list *tally, species *kind, uint64_t soup);  // adds each of its objects
void tally_write(lab *work, list *tally, const life_sink *sink);       // and empties it, even after a failure
void tally_write_one(lab *work, const char *code, uint64_t soup, const life_sink *sink);  // of no species

#endif  // CSRC_ANALYSIS_NAMING_H_
