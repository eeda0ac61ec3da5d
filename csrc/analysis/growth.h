// Proves that a pattern grows linearly for ever: that it is sources of growth and periodic objects, none of
// which ever touches another. The sources may differ, and go different ways, as those of a symmetric soup do.
#ifndef CSRC_ANALYSIS_GROWTH_H_
#define CSRC_ANALYSIS_GROWTH_H_

#include "analysis/growth_source.h"

// The cells may take this many times as long to repeat as the population, by turning or reflecting.
enum { PERIODS_OF_SYMMETRY = 4 };

// How the cells of a source are told from the rest. A cluster is unresolved if it does not recur alone.
typedef enum {
    CHOOSE_EACH_CLUSTER,  // each unresolved one in turn, with more and more of what lies around it
    CHOOSE_ALL_CLUSTERS,  // the same, but all at once, since the streams of several sources may cross
    CHOOSE_WHAT_RECURS,   // all of them, and each object that comes back with the same shift as they do
    CHOOSE_EVERYTHING,
} source_choice;

typedef struct {
    source_limits each;
    int64_t max_reach;  // how far around its unresolved cells a source is sought
    source_choice choice;
} growth_request;

typedef struct {
    list sources;        // of growth_source
    list bystanders;     // of placed_object: the rest of the pattern, with the earlier output of the sources
    bool is_obstructed;  // a source was given up only because something may be in its way
} growth_proof;

// Free `out` whatever the answer. The first allows sources that make nothing, and the second needs one to
// grow.
bool growth_separate(analysis_context *context, points cells, const growth_request *request,
                     growth_proof *out);
bool growth_prove(analysis_context *context, points cells, const growth_request *request, growth_proof *out);
void growth_free(growth_proof *proof);

static inline growth_source *growth_source_at(const growth_proof *proof, size_t index) {
    return (growth_source *)proof->sources.items + index;
}

#endif  // CSRC_ANALYSIS_GROWTH_H_
