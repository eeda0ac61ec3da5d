// Proves that a pattern grows linearly for ever: that it is sources of growth and periodic objects, none of
// which ever touches another. The sources may differ, and go different ways, as those of a symmetric soup do.
#ifndef CSRC_ANALYSIS_GROWTH_H_
#define CSRC_ANALYSIS_GROWTH_H_

#include "analysis/growth_source.h"

// The cells may take this many times as long to repeat as the population, by turning or reflecting.
enum { PERIODS_OF_SYMMETRY = 4 };

typedef struct {
    source_limits each;
    int64_t max_reach;   // how far from its changing cells a source may extend
    bool is_one_source;  // takes all that does not recur alone to be one source, rather than each cluster in
                         // turn
} growth_request;

typedef struct {
    list sources;     // of growth_source
    list bystanders;  // of placed_object: the rest of the pattern, with the earlier output of the sources
} growth_proof;

// True only if some source grows. Free `out` whatever the answer.
bool growth_prove(analysis_context *context, points cells, const growth_request *request, growth_proof *out);
void growth_free(growth_proof *proof);

static inline growth_source *growth_source_at(const growth_proof *proof, size_t index) {
    return (growth_source *)proof->sources.items + index;
}

#endif  // CSRC_ANALYSIS_GROWTH_H_
