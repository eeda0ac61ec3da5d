// HashLife's steps of 2^n generations, which add up to any run.
#ifndef CSRC_ENGINES_HASHLIFE_STEP_H_
#define CSRC_ENGINES_HASHLIFE_STEP_H_

#include "engines/hashlife/hashlife.h"

life_status hashlife_advance(void *state, run *progress);

#endif  // CSRC_ENGINES_HASHLIFE_STEP_H_
