// HashLife for opposed streams of spaceships, after Adam P. Goucher's StreamLife.
//
// Two streams that pass each other look new at every offset, so plain HashLife never learns them. Here the
// cells lie in two layers, with whatever travels backwards in the second. Where the layers are known not to
// touch (see traffic.h), each steps alone, as the one stream that it is. Only elsewhere is the pair
// remembered.
#ifndef CSRC_ENGINES_HASHLIFE_STREAMS_H_
#define CSRC_ENGINES_HASHLIFE_STREAMS_H_

#include "engines/hashlife/results.h"

enum { STREAMS_IN_FLIGHT_PER_LEVEL = 3 * SQUARES_PER_RESULT };

// The same square as result_of gives. The layers part in the first generations, and are merged at the end.
uint32_t streams_result(stepper *task, uint32_t number, int level);

#endif  // CSRC_ENGINES_HASHLIFE_STREAMS_H_
