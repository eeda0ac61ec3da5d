// Splits a periodic pattern into objects as Catagolue does: into as many parts as can each run alone and do
// just what they do together. So a bi-block is two blocks, but a block on a table is one object, as the table
// needs it.
#ifndef CSRC_ANALYSIS_OBJECTS_H_
#define CSRC_ANALYSIS_OBJECTS_H_

#include "analysis/periodic.h"

// Gives `kind->parts`, which it fills the first time. They are in the order of their first cells.
const list *split_into_objects(analysis_context *context, periodic_object *kind);

#endif  // CSRC_ANALYSIS_OBJECTS_H_
