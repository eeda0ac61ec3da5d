// The least and the greatest isotropic rule under which a pattern does just what it does. Each shape of
// neighbourhood that occurs in it is bound to its outcome; the others are dead in the one, and alive in the
// other.
#ifndef CSRC_ANALYSIS_RULE_RANGE_H_
#define CSRC_ANALYSIS_RULE_RANGE_H_

#include "analysis/points.h"
#include "rules/definition.h"

// Notes the neighbourhood of every cell of the plane. If the background is alive, `cells` are the dead ones.
void neighbourhoods_note(points cells, bool background, bool seen[NEIGHBOURHOODS]);
// The rule that follows the isotropic `table` in the shapes that were seen, and gives `otherwise` in the
// rest.
void rule_range_spell(const rule_table *table, const bool seen[NEIGHBOURHOODS], bool otherwise,
                      char text[RULE_TEXT_SIZE]);

#endif  // CSRC_ANALYSIS_RULE_RANGE_H_
