// What the Python package may ask of the analysis. It is no part of the public C API.
//
//     lab       what one job shares: scratch memory, a test universe and a sticky status
//     points    sorted lists of cells
//     sets      disjoint sets of cells
//     species   patterns that are proved periodic on their own, remembered by their cells
//     discovery runs cells to prove them a species
//     objects   splits a species into the objects that Catagolue counts
//     naming    apgcodes
//     motion    whether two things in steady motion can ever meet
//     bodies    species at a place and a time
//     ash       proves that a pattern has settled
//     growth    proves that a pattern is a gun or a puffer
//     trail     proves it of a puffer with an unbroken trail
//     fragments puts together a spaceship that is in pieces
//     completion finds when a gun or a puffer is complete
//     rule_range the least and the greatest rule in which a pattern works
//     figures   heat, rotor and the like
//     inventory lists each object with its cells
//     identify  runs one pattern until one of the proofs holds
//     census/   runs many soups; it has a header of its own
//
// Objects come back through a sink, as lines of `APGCODE COUNT FIRST_SOUP`. One apgcode may have several.
// cffi reads this file with its # lines dropped.
#ifndef CSRC_ANALYSIS_ANALYSIS_H_
#define CSRC_ANALYSIS_ANALYSIS_H_

#include "game_of_life.h"

enum {
    ANALYSIS_MAX_GENERATIONS = 100000000,
    ANALYSIS_MAX_POPULATION = 1000000,
    ANALYSIS_MAX_SIDE = 268435456,     // with the limit on generations, this keeps coordinates within 32 bits
    ANALYSIS_MAX_MEASURED = 16777216,  // cells, in all the generations of a span together
    ANALYSIS_CODE_SIZE = 14000,
    ANALYSIS_RULE_SIZE = 96,
};

typedef enum {
    VERDICT_UNKNOWN,
    VERDICT_TOO_BIG,  // unknown too
    VERDICT_RECURS,   // the pattern comes back as it began, though it may have moved
    VERDICT_SETTLES,  // perhaps into nothing
    VERDICT_GROWS,    // a gun or a puffer; its objects are those made in one period, if they come apart
} analysis_verdict;

typedef struct {
    int64_t generations;
    int64_t work;  // roughly, the sum of the populations to step through; 0 sets no limit
} analysis_budget;

typedef struct {
    analysis_verdict verdict;
    int64_t generation;  // when it settled or was complete, or else how far it ran; counted from the call
    int64_t population;  // at that generation
    int64_t period;      // 0 if there is none, as when objects fly apart
    int64_t dx;
    int64_t dy;
    int64_t horizon;                   // after this generation, a gun or a puffer shows no new neighbourhood
    bool collision_ahead;              // it is unknown only because a spaceship may yet hit something
    char apgcode[ANALYSIS_CODE_SIZE];  // of a pattern that recurs
} analysis_result;

// Runs a copy of the universe's cells on the plane.
life_status analysis_identify(life_universe *universe, const analysis_budget *budget, analysis_result *out,
                              const life_sink *objects, const life_monitor *monitor, life_report *report);

// The same, but if the pattern has settled already, each object comes in two writes. The first is its
// apgcode. The second is of int64_t: its period, dx and dy, and the x and y of each cell, in reading order,
// counted from the corner of the pattern's bounds.
life_status analysis_separate(life_universe *universe, const analysis_budget *budget, analysis_result *out,
                              const life_sink *objects, const life_monitor *monitor, life_report *report);

typedef struct {
    int64_t generations;
    bool is_period;  // or else no changes are counted
} analysis_span;

typedef struct {
    bool is_measured;  // false past a limit, and then the rest is not to be used
    int64_t changes;   // of a cell's state
    int64_t rotor;
    int64_t strict_rotor;  // the cells that have the whole period
    int64_t stator;
    int64_t min_population;
    int64_t max_population;
    int64_t width;  // of all phases together
    int64_t height;
    int64_t phase_width;  // the most of any one
    int64_t phase_height;
    char
        min_rule[ANALYSIS_RULE_SIZE];  // these hold only on the plane, under an isotropic table of two states
    char max_rule[ANALYSIS_RULE_SIZE];
} analysis_figures;

// Advances the universe through the span, under any rule and on any grid.
life_status analysis_measure(life_universe *universe, const analysis_span *span, analysis_figures *out,
                             const life_monitor *monitor, life_report *report);

#endif  // CSRC_ANALYSIS_ANALYSIS_H_
