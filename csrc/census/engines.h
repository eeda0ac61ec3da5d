// Proves that some cells are an engine: that on their own they become a shifted copy of themselves and some
// bodies, the output, and that neither the copy nor any later output ever touches those. By induction, every
// period then does as the first did.
//
// A trail that is all of one piece never comes apart into bodies, and trail.h proves that kind. Its core is
// then all of the cells, and so is its output, standing still. Between them they cover more than there will
// ever be.
#ifndef CSRC_CENSUS_ENGINES_H_
#define CSRC_CENSUS_ENGINES_H_

#include "analysis/bodies.h"

// A large oscillator or spaceship is an engine with no output.
typedef struct {
    body core;       // its cells, but for the output of earlier periods; it owns its species
    list output;     // of body: that of the first period, which appears at its end
    species *trail;  // the output's, if it is unbroken; else NULL
} engine;

// Tries the divisors of `multiple` as the period. Free `out` whatever the answer.
bool engine_prove(lab *work, points cells, int64_t multiple, engine *out);
void engine_free(const lab *work, engine *source);

// An item of the output, as it was made so many periods after the first.
body engine_output(const engine *source, size_t item, int64_t periods_later);
// These are false only if nothing of the one ever touches anything of the other.
bool engine_may_touch(lab *work, const engine *source, const body *thing);
bool engines_may_touch(const engine *a, const engine *b);

#endif  // CSRC_CENSUS_ENGINES_H_
