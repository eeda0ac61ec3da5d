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

// Combines two runs of cells under any rule, with marks or without. `out` may be either of them.
static inline void states_combine(venn_regions kept, const uint8_t *first, const uint8_t *second,
                                  uint8_t *out, size_t count) {
    for (size_t n = 0; kept.has_marks && n < count; n++) {
        out[n] = (first[n] | second[n]) != 0 ? marks_combine(kept, first[n], second[n]) : 0;
    }
    for (size_t n = 0; !kept.has_marks && n < count; n++) {
        uint8_t in_first = first[n] != 0 ? UINT8_MAX : 0;  // masks, so that the loop is vectorised
        uint8_t in_second = second[n] != 0 ? UINT8_MAX : 0;
        out[n] = (uint8_t)((first[n] | (second[n] & ~in_first)) & venn_word(kept, in_first, in_second));
    }
}

#endif  // CSRC_RULES_MARKS_H_
