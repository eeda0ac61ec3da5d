// A species is a pattern that is proved to recur on its own, in one phase and one orientation. It may be
// several objects close together. Ash is the same few over and over, so the lab remembers each by its cells.
#ifndef CSRC_ANALYSIS_SPECIES_H_
#define CSRC_ANALYSIS_SPECIES_H_

#include "analysis/lab.h"
#include "analysis/motion.h"

enum { SPECIES_MAX_CELLS = 1 << 24 };  // in all of its phases together

// Its first cell in phase 0 is at (0, 0).
typedef struct {
    int64_t period;
    point shift;  // in one period
    track path;
    list cells;  // of point: phase after phase
    list ends;   // of size_t: where each phase ends
    uint64_t hash;
    list objects;  // of species *; empty until it is split
    list code;     // of char; empty until it is named
    uint64_t count;
    uint64_t first_soup;
} species;

// NULL unless the cells recur within `patience` generations. What the lab remembers never changes the answer.
species *species_of(lab *work, points cells, int64_t patience);
void species_forget_all(lab *work);

static inline points species_phase(const species *kind, int64_t phase) {
    const size_t *ends = kind->ends.items;
    size_t start = phase > 0 ? ends[phase - 1] : 0;
    points cells = {(const point *)kind->cells.items + start, ends[phase] - start};
    return cells;
}

#endif  // CSRC_ANALYSIS_SPECIES_H_
