// The HashLife engine, after Bill Gosper: the plane as a tree of squares that remember their future.
//
// A square of side 2^n decides what its middle, of half that side, holds for the next 2^(n-2) generations.
// That middle is its result. A result is made from the results of thirteen squares of half the side, and
// the kernel works out those of 64x64 cells directly. Since equal squares are one node (see store.h), each
// result is worked out once, however often its square recurs in space or time.
//
// results.c is that recursion, and streams.c its variant for spaceships that stream past each other.
#ifndef CSRC_ENGINES_HASHLIFE_HASHLIFE_H_
#define CSRC_ENGINES_HASHLIFE_HASHLIFE_H_

#include "engines/hashlife/store.h"

enum { LEAST_ROOT_LEVEL = LEAF_LEVEL + 2, MOST_ROOT_LEVEL = LIFE_MAX_COORDINATE_BITS + 1 };

// With h half its side, it covers -h to h - 1 on both axes.
typedef struct {
    uint32_t root;
    int level;
} tree;

// Whether streams.c is worth its cost, which samples of the results that are worked out decide.
typedef struct {
    uint64_t misses;  // results worked out
    uint64_t misses_at_collection;
    int64_t evidence;
    bool is_two_way;
    bool has_crossed;  // in the present step; if no opposed streams do, the layers are given up
} traffic_survey;

typedef struct {
    node_store store;
    tree cells;  // always trimmed
    int ramp;    // the next step may be of up to 2^ramp generations
    traffic_survey survey;
} hashlife;

#endif  // CSRC_ENGINES_HASHLIFE_HASHLIFE_H_
