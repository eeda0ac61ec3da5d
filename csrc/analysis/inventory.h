// Lists each object of some ash, with its cells.
#ifndef CSRC_ANALYSIS_INVENTORY_H_
#define CSRC_ANALYSIS_INVENTORY_H_

#include "analysis/bodies.h"

// Writes the objects of a list of bodies as they are at a generation, in the form that analysis.h gives.
void inventory_write(lab *work, const list *bodies, int64_t generation, const life_sink *sink);

#endif  // CSRC_ANALYSIS_INVENTORY_H_
