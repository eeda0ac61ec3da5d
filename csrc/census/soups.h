// Turns the bits of a batch's soups into cells.
#ifndef CSRC_CENSUS_SOUPS_H_
#define CSRC_CENSUS_SOUPS_H_

#include "analysis/lab.h"
#include "census/census.h"

// The shift that puts the batch's soups in the middle of a bowl.
point soups_offset(const census_batch *batch);
// Replaces the list's points. They are in no order, and may repeat.
points soup_cells(lab *work, const census_batch *batch, uint64_t soup, point offset, list *cells);
void soup_load(lab *work, const census_batch *batch, uint64_t soup, life_universe *universe, list *scratch);

#endif  // CSRC_CENSUS_SOUPS_H_
