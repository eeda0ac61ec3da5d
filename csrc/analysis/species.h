// A species is a pattern that is proved to recur on its own, in one phase and one orientation. It may be
// several objects close together. Ash is the same few over and over, so the lab remembers each by its cells.
#ifndef CSRC_ANALYSIS_SPECIES_H_
#define CSRC_ANALYSIS_SPECIES_H_

#include "analysis/motion.h"

enum {
    SPECIES_MAX_CELLS = 1 << 24,  // in all of its phases together
    SPECIES_SAMPLES = 10,
};

// Its first cell in phase 0 is at (0, 0).
typedef struct {
    int64_t period;
    point shift;  // in one period
    track path;
    list cells;   // of point: phase after phase
    list ends;    // of size_t: where each phase ends
    size_t peak;  // the most cells in a phase
    uint64_t hash;
    list objects;  // of species *; empty until it is split
    list code;     // of char; empty until it is named
    uint64_t count;
    size_t sample_count;
    uint64_t samples[SPECIES_SAMPLES];  // the first soups that it was counted in
} species;

// The species that have been met. Start from `species_table_of(allocator)`.
typedef struct {
    list slots;  // of species *, open-addressed
    size_t count;
    size_t bytes;  // roughly
} species_table;

species_table species_table_of(const life_allocator *allocator);
species *species_find(const species_table *table, points cells);  // NULL if it is not there
// Takes a new species over, and returns it. Without memory it frees it, and gives NULL.
species *species_remember(species_table *table, species *kind);
void species_forget_all(species_table *table);
void species_free(const life_allocator *allocator, species *kind);  // accepts NULL

static inline points species_phase(const species *kind, int64_t phase) {
    const size_t *ends = kind->ends.items;
    size_t start = phase > 0 ? ends[phase - 1] : 0;
    points cells = {(const point *)kind->cells.items + start, ends[phase] - start};
    return cells;
}

#endif  // CSRC_ANALYSIS_SPECIES_H_
