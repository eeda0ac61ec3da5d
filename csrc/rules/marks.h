// What editing must know of marks, the states that History and Super add to a two-state rule.
//
// A cell there is two things at once: it is alive if its state is odd, and it may bear a mark, such as a
// trail, a label or a wall. Only a wall ever changes what lives. families/history.c has the states.
#ifndef CSRC_RULES_MARKS_H_
#define CSRC_RULES_MARKS_H_

#include "cells/quadtree.h"

enum { MARK_OF_WALL = 6 };

// Combines the live cells of two patterns, and apart from those their marks. So a live cell that lands on a
// mark keeps it, and a trail never covers a live cell. Where they clash, the first's state is kept, unless it
// is a plain live cell or a trail.
uint8_t marks_combine(venn_regions kept, uint8_t first, uint8_t second);
// The union of two runs of cells, with `added` as the first.
void marks_add(uint8_t *cells, const uint8_t *added, size_t count);
// The state of History that is nearest to one of Super.
uint8_t mark_in_history(uint8_t state);

// For any rule, with marks or without.
static inline uint8_t states_combine(venn_regions kept, uint8_t first, uint8_t second) {
    uint8_t state = first != 0 ? first : second;
    return kept.has_marks                             ? marks_combine(kept, first, second)
           : venn_word(kept, first != 0, second != 0) ? state
                                                      : 0;
}

#endif  // CSRC_RULES_MARKS_H_
