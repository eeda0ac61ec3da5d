// Files that are no seed, or not until they are unwrapped. This is the one place that knows their marks.
// cffi reads this file with its # lines dropped.
#ifndef CSRC_FORMATS_FOREIGN_H_
#define CSRC_FORMATS_FOREIGN_H_

#include <stddef.h>

// What the bytes are, and what to do about it; NULL if they may be a seed.
const char *foreign_fault(const char *bytes, size_t size);
// "gzip", "npy", "png", or the name of an encoding such as "UTF-16", if that is round the seed; else NULL.
const char *foreign_wrapping(const char *bytes, size_t size);

#endif  // CSRC_FORMATS_FOREIGN_H_
