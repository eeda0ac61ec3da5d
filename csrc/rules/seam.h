// How two edges of a grid join. cffi reads this file with its # lines dropped.
#ifndef CSRC_RULES_SEAM_H_
#define CSRC_RULES_SEAM_H_

#include "game_of_life.h"

// Which cell of the field a cell beyond its edge stands for. In this order: exchange x and y, turn x into
// -1 - x, turn y into -1 - y, add (dx, dy), and take the remainders by the width and the height.
typedef struct {
    bool transposes;
    bool mirrors_x;
    bool mirrors_y;
    int64_t dx;
    int64_t dy;
} seam;

#endif  // CSRC_RULES_SEAM_H_
