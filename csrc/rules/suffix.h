// A grid as Golly writes it after a rule. A side of 0 is open.
//
//     :P80,25      dead edges                 :K80*,25     a Klein bottle; the * marks the mirrored side
//     :T80,25      a torus                    :K80*+1,25   the same, with the mirror moved onto a cell
//     :T80+3,25    a shifted torus            :C80,25      a cross-surface, with both sides mirrored
//     :T0,25       a tube                     :S25         a sphere
#ifndef CSRC_RULES_SUFFIX_H_
#define CSRC_RULES_SUFFIX_H_

#include "base/text.h"
#include "rules/grid.h"

enum { SUFFIX_SIZE = 48 };

// Reads a suffix, from its colon on. An empty one leaves `out` as it is.
life_status suffix_parse(span text, grid *out, life_report *report);
void suffix_format(const grid *space, char text[SUFFIX_SIZE]);  // the plane has none
// Refuses a suffix that names another grid than this one. An empty one names none.
life_status suffix_check_names(span text, const grid *space, life_report *report);

#endif  // CSRC_RULES_SUFFIX_H_
