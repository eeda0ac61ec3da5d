// Splits a species into objects as Catagolue does: into as many parts as can each run alone and do just what
// they do together. So a bi-block is two blocks, but a block on a table is one object, as the table needs it.
#ifndef CSRC_ANALYSIS_OBJECTS_H_
#define CSRC_ANALYSIS_OBJECTS_H_

#include "analysis/discovery.h"

void species_split(lab *work, species *kind);  // fills its list of objects

#endif  // CSRC_ANALYSIS_OBJECTS_H_
