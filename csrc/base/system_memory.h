// The allocator that is used unless the caller brings one.
#ifndef CSRC_BASE_SYSTEM_MEMORY_H_
#define CSRC_BASE_SYSTEM_MEMORY_H_

#include "game_of_life.h"

extern const life_allocator system_allocator;

#endif  // CSRC_BASE_SYSTEM_MEMORY_H_
