// Turns the bits of a batch's soups into cells.
#ifndef CSRC_CENSUS_SOUPS_H_
#define CSRC_CENSUS_SOUPS_H_

#include "analysis/context.h"

// The shift that puts the batch's soups in the middle of a soup_grid.
point soups_offset(const life_soup_batch *batch);
// Replaces the list's points. With two states, they are in no order, and may repeat.
points soup_cells(analysis_context *context, const life_soup_batch *batch, uint64_t soup, point offset,
                  list *cells);
// The same, but sorted, each once, and not shifted.
points soup_sorted_cells(analysis_context *context, const life_soup_batch *batch, uint64_t soup, list *cells);

#endif  // CSRC_CENSUS_SOUPS_H_
