// A set of the slabs of a slab_map, with a bit for each. A rectangle of slabs counts columns across, and
// slabs down.
#ifndef CSRC_CELLS_SLAB_SET_H_
#define CSRC_CELLS_SLAB_SET_H_

#include "cells/rectangle.h"

// A band is as many slabs as a word has bits. The bands are odd in number, so a soup starts well inside one.
enum { SLAB_COLUMNS = 56, BANDS = 5, BAND_SLABS = 64, COLUMN_SLABS = BANDS * BAND_SLABS };

typedef struct {
    uint64_t columns[BANDS];  // bit x is set if slabs[band][x] has any, so that loops can skip the rest
    uint64_t slabs[BANDS][SLAB_COLUMNS];
} slab_set;

static inline int lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
static inline int highest_bit(uint64_t bits) { return 63 - __builtin_clzll(bits); }
// The lowest set bits that follow each other.
static inline uint64_t lowest_run(uint64_t bits) { return bits & ~(bits + (bits & -bits)); }

static inline uint64_t bits_below(int64_t end) {
    return end <= 0 ? 0 : end >= 64 ? UINT64_MAX : (UINT64_C(1) << end) - 1;
}

// These three take an area within the map. A loop over its bands ends at the first that has no slabs of it.
static inline int first_band(rectangle area) { return (int)(area.top / BAND_SLABS); }
static inline uint64_t columns_of(rectangle area) { return bits_below(area.right) & ~bits_below(area.left); }
static inline uint64_t slabs_of(rectangle area, int band) {
    return bits_below(area.bottom - band * BAND_SLABS) & ~bits_below(area.top - band * BAND_SLABS);
}

static inline void slab_set_include(slab_set *set, int band, int x, uint64_t slabs) {
    set->slabs[band][x] |= slabs;
    set->columns[band] |= (uint64_t)(slabs != 0) << x;
}

static inline void slab_set_replace(slab_set *set, int band, int x, uint64_t slabs) {
    set->slabs[band][x] = 0;
    set->columns[band] &= ~(UINT64_C(1) << x);
    slab_set_include(set, band, x, slabs);
}

void slab_set_clear(slab_set *set);
void slab_set_add(slab_set *set, rectangle area);
bool slab_set_has_any(const slab_set *set, rectangle area);
bool slab_sets_overlap(const slab_set *a, const slab_set *b);

#endif  // CSRC_CELLS_SLAB_SET_H_
