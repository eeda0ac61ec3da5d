// A search as bytes. Numbers are unsigned, with the lowest byte first. Version 1 is:
//
//     24 bytes   "life-engine ship search\n"
//     4          the version
//     4 each     the period, the shift, the width and the life_ship_symmetry
//     64         the rule's table, as a MAP holds it
//     8 each     the members of search_counts, the number of branches, and the number of ships
//     a branch   4 for its fixed rows, and a path: 4 for its length, and 2 for each row
//     a ship     a path
//     8          the FNV-1a hash of all the bytes before
//
// What a path means depends on row_order.h, and on rows being tried in rising order. It does not depend on
// the lookahead.
#ifndef CSRC_SEARCH_CHECKPOINT_H_
#define CSRC_SEARCH_CHECKPOINT_H_

#include "life_search.h"

enum { CHECKSUM_BYTES = 8 };

void checkpoint_seal(uint8_t *bytes, size_t size);  // puts the hash in the last bytes

#endif  // CSRC_SEARCH_CHECKPOINT_H_
