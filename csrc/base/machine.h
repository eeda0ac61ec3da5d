// What this process may use of the machine.
#ifndef CSRC_BASE_MACHINE_H_
#define CSRC_BASE_MACHINE_H_

#include "game_of_life.h"

int machine_cores(void);
// The least memory limit of the Linux control groups that the file `membership` lists, and of those above
// them, in the folder `root`. SIZE_MAX if there is none.
size_t machine_container_limit(const char *membership, const char *root);

#endif  // CSRC_BASE_MACHINE_H_
