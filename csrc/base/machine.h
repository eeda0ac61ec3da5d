// What this process may use of the machine. cffi reads this file with its # lines dropped.
#ifndef CSRC_BASE_MACHINE_H_
#define CSRC_BASE_MACHINE_H_

#include <stddef.h>

int machine_cores(void);
// The cap when none is given, in bytes: half of the machine's memory, or of its container's if that is less.
size_t machine_default_memory(void);
// The least memory limit of the Linux control groups that the file `membership` lists, and of those above
// them, in the folder `root`. SIZE_MAX if there is none.
size_t machine_container_limit(const char *membership, const char *root);

#endif  // CSRC_BASE_MACHINE_H_
