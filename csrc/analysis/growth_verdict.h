// What a proof of growth says of the pattern as a whole: its period, motion and output are those of all the
// sources together.
#ifndef CSRC_ANALYSIS_GROWTH_VERDICT_H_
#define CSRC_ANALYSIS_GROWTH_VERDICT_H_

#include "analysis/growth.h"

bool growth_has_trail(const growth_proof *proof);
// The seed came to the proof at `age`, and every source's period divides `multiple`. This fills in all of the
// identity but its population.
void growth_conclude(analysis_context *context, points seed, int64_t age, int64_t multiple,
                     const growth_proof *proof, life_identity *out);
// Adds what the sources make in that identity's period to a tally.
void growth_tally_output(analysis_context *context, const growth_proof *proof, int64_t period, list *tally);

#endif  // CSRC_ANALYSIS_GROWTH_VERDICT_H_
