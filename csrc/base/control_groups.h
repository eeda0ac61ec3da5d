// The limits of a Linux container. Each is the least among the control groups that the file `membership`
// lists and those above them, in the folder `root`. It is SIZE_MAX if there is none, or no such file.
#ifndef CSRC_BASE_CONTROL_GROUPS_H_
#define CSRC_BASE_CONTROL_GROUPS_H_

#include <stddef.h>

size_t control_groups_memory(const char *membership, const char *root);  // in bytes
// The CPU quota, rounded up to whole cores.
size_t control_groups_cores(const char *membership, const char *root);

#endif  // CSRC_BASE_CONTROL_GROUPS_H_
