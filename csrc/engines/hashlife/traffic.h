// Squares whose cells only travel, at the speed of a glider or of a lightweight spaceship.
//
// A direction is one of four axes, forwards or backwards. Across an axis lie lanes, eight cells wide, which
// are counted from a square's corner and numbered modulo 32. Whatever travels along the axis keeps its lanes.
// So two squares whose cells travel on different lanes can be laid over each other, and stepped apart.
#ifndef CSRC_ENGINES_HASHLIFE_TRAFFIC_H_
#define CSRC_ENGINES_HASHLIFE_TRAFFIC_H_

#include "engines/hashlife/hashlife.h"

// A set of directions has bit n for forwards along axis n, and bit AXES + n for backwards.
enum { AXES = 4, FORWARDS = (1 << AXES) - 1, BACKWARDS = FORWARDS << AXES };

// These take nodes over leaves of bits, under a background that does not blink.
//
// The directions in which all that decides the square's result travels. An empty square has them all.
unsigned traffic_directions(node_store *store, uint32_t number, int level);
// The lanes that come within a cell of it meanwhile. It must travel along the axis.
uint32_t traffic_lanes(node_store *store, uint32_t number, int level, int axis);

enum { MISSES_PER_SAMPLE = 4096 };

// When it finds for streams.c, it halts the store, so that the step starts again there.
void traffic_sample(traffic_survey *survey, node_store *store, uint32_t number, int level);

#endif  // CSRC_ENGINES_HASHLIFE_TRAFFIC_H_
