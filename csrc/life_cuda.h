// What it takes to launch the GPU's kernels, which are in kernels/cuda/. The library itself never touches a
// GPU: life/_arrays/cuda/ compiles the kernels at run time, and launches them.
//
// On the device a batch is one wide bitmap, with its fields side by side. A row of a field starts a new word
// of 32 cells, and column x is bit x % 32. With more than two states there is such a bitmap, a layer, for
// each binary digit. So the words are indexed by [layer][y][field][x / 32].
//
// A warp of 32 lanes takes a strip of columns, and walks down one band of its rows. A launch has a warp for
// each strip of each band.
#ifndef CSRC_LIFE_CUDA_H_
#define CSRC_LIFE_CUDA_H_

#include "game_of_life.h"

enum {
    LIFE_CUDA_WARP_LANES = 32,
    LIFE_CUDA_MOST_GENERATIONS = 16,
    LIFE_CUDA_TERMS = 18,
    LIFE_CUDA_MOST_DECISIONS = 141
};

// The kinds of circuit in rules/circuit.h, and one for a batch in which each field has its own terms.
enum { LIFE_CUDA_LIFE, LIFE_CUDA_COUNTS, LIFE_CUDA_DIAGRAM, LIFE_CUDA_OWN_COUNTS };

typedef struct {
    int32_t place;
    int32_t if_dead;
    int32_t if_alive;
    int32_t gives;
} life_cuda_decision;

typedef struct {
    int32_t gates;
    int32_t terms;  // a bit for each
    int32_t answer;
    int32_t size;
    life_cuda_decision decisions[LIFE_CUDA_MOST_DECISIONS];
} life_cuda_circuit;

// False unless the rule is a table of range 1, with or without decay.
bool life_cuda_circuit_of(const life_rule *rule, life_cuda_circuit *out);
// The terms of each B/S rule, from its code in life_arrays.h.
void life_cuda_terms(const int64_t *codes, size_t count, uint32_t *terms);

// What a kernel is compiled for. It holds only 32-bit integers, so it can be written as a list of them.
typedef struct {
    int32_t states;
    int32_t layers;
    int32_t generations;  // that one launch advances
    int32_t wraps;        // the edges; otherwise they are dead
    int32_t is_ragged;    // the width is no multiple of 32, or the address of the bytes no multiple of 16
    int32_t counts;       // the population and the births
    int32_t has_chance;
    life_cuda_circuit circuit;
} life_cuda_constants;

// What it is told at each launch. The pointers are the device's.
typedef struct {
    int64_t fields;
    int64_t width;
    int64_t height;
    const uint32_t *before;  // the words that are read
    uint32_t *after;         // and those that are written

    int64_t strips;
    int64_t top;  // the bands cover `rows` rows from here
    int64_t rows;
    int64_t band_rows;

    uint8_t *cells;  // to pack or unpack: those rows of each field, a byte a cell

    // To step, a warp is cut into groups of lanes, one for each field. If a row has over 32 words, there is
    // one group, whose outer lanes are a halo, and a field takes several strips.
    int64_t group_lanes;
    int64_t halo_lanes;  // at each end
    int64_t field_strips;
    const uint32_t *terms;  // for each field
    // These two are added to. They have a row for each generation of the launch, and in it each field.
    int64_t *population;  // before the step
    int64_t *births;
    // As in kernels/chance.h.
    uint64_t synchrony;
    uint64_t noise;
    uint64_t seed;
    uint64_t generation;
} life_cuda_job;

#endif  // CSRC_LIFE_CUDA_H_
