// Chooses among the kernels.
#ifndef CSRC_KERNELS_DISPATCH_H_
#define CSRC_KERNELS_DISPATCH_H_

#include "kernels/kernel.h"

// The kernels built for this architecture, fastest first; NULL past the last.
const kernel *kernel_at(size_t index);
// See life_kernel.
const kernel *kernel_choose(life_report *report);

#endif  // CSRC_KERNELS_DISPATCH_H_
