// Any universe's cells as a tree to read: its own if it keeps one, and else a copy that lasts as long as the
// loan.
#ifndef CSRC_EDIT_LOAN_H_
#define CSRC_EDIT_LOAN_H_

#include "cells/quadtree.h"

// Start it zeroed.
typedef struct {
    tree_view cells;
    life_universe *lender;
    life_universe *copy;  // the lender, if it was made for this
} tree_loan;

life_status loan_open(life_universe *universe, int least_level, tree_loan *loan, life_report *report);
void loan_close(tree_loan *loan);  // accepts one that failed to open

#endif  // CSRC_EDIT_LOAN_H_
