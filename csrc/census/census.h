// What the Python package may ask of the census. It is no part of the public C API.
//
//     soups     turns a soup's bits into cells
//     bowl      the cells of one soup
//     fleet     spares the stepping of spaceships that are clear of the rest
//     vigil     watches a soup's population, and says when a proof is worth trying
//     engines   proves that cells are a gun or a puffer, and what it may meet
//     linear    proves that a soup is such engines and settled ash
//     yl_code   names their growth
//     records   finds the longest-lived soups, and the largest
//     ledger    tries the proofs, and counts what they find
//     search    runs one soup after another
//
// cffi reads this file with its # lines dropped.
#ifndef CSRC_CENSUS_CENSUS_H_
#define CSRC_CENSUS_CENSUS_H_

#include "game_of_life.h"

enum { CENSUS_SOUP_BYTES = 32, CENSUS_SAMPLES = 10, CENSUS_MAX_POPULATION = 10000 };

// A census keeps the species that it has met from one batch to the next, which changes only its speed.
typedef struct census census;

// This cell is alive in each soup that has this bit. Bits count from the low end of each byte.
typedef struct {
    int32_t bit;
    int32_t x;
    int32_t y;
} census_mark;

typedef struct {
    const census_mark *stencil;
    size_t marks;
    const uint8_t *bits;  // of one soup after another; if it is NULL, census_draw gives them
    size_t bytes_per_soup;
    uint64_t rng;
    uint64_t first_soup;
    uint64_t soups;
    int64_t generations;  // the most for each soup
} census_batch;

typedef enum { CENSUS_LONGEST_LIVED, CENSUS_LONGEST_DIEHARD, CENSUS_LARGEST, CENSUS_CONTESTS } census_contest;

typedef struct {
    bool is_held;
    uint64_t soup;
    int64_t lifespan;    // the generation from which the population is periodic
    int64_t population;  // at that generation
} census_record;

// The rule is spelt out, and isotropic, with two states and a range of 1.
life_status census_create(const char *rule, bool names_as_catagolue, const life_options *options,
                          census **out, life_report *report);
// Objects come as lines of `APGCODE COUNT SOUP...`, with the first few soups that have one. A code may have
// several lines. Each soup that stays unproved has one with `unresolved` for a code. The code of linear
// growth ends in `SQUARES#CUBES`, which the caller replaces by its MD5.
//
// There is a record for each contest. Each is replaced if a soup beats it, or equals it with a lower number.
life_status census_run(census *search, const census_batch *batch, const life_sink *objects,
                       census_record *records, const life_monitor *monitor, life_report *report);
void census_free(census *search);  // accepts NULL

// A random soup's bits.
void census_draw(uint64_t rng, uint64_t index, uint8_t bits[CENSUS_SOUP_BYTES]);

#endif  // CSRC_CENSUS_CENSUS_H_
