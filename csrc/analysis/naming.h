// Names objects by apgcode, counts them, and gives them to the context's sink.
#ifndef CSRC_ANALYSIS_NAMING_H_
#define CSRC_ANALYSIS_NAMING_H_

#include "analysis/periodic.h"

// An object with no phase within 256x256 gets `ov_` and its kind, such as ov_p46. If the context names as
// Catagolue does, a phase must instead have (width + 2)(height + 2) up to 40,000, and take up to 1,280
// symbols.
const char *apgcode_of(analysis_context *context, periodic_object *kind);

static const uint64_t NO_SOUP = UINT64_MAX;

// A tally is a list of the periodic_object * whose counts are not 0.
void tally_add(analysis_context *context, list *tally, periodic_object *kind,
               uint64_t soup);                            // adds each of its parts
void tally_give(analysis_context *context, list *tally);  // and empties it, even after a failure

// Gives each part of each placed_object in a list, with its cells at a generation.
void give_with_cells(analysis_context *context, const list *objects, int64_t generation);

#endif  // CSRC_ANALYSIS_NAMING_H_
