// Files that are no seed, or not until they are unwrapped. This is the one place that knows their marks.
#ifndef CSRC_FORMATS_FOREIGN_H_
#define CSRC_FORMATS_FOREIGN_H_

#include "game_of_life.h"

// What the bytes are, and what to do about it; NULL if they may be a seed.
const char *foreign_fault(const char *bytes, size_t size);

#endif  // CSRC_FORMATS_FOREIGN_H_
