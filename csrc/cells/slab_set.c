#include "cells/slab_set.h"

void slab_set_clear(slab_set *set) {
    for (int band = 0; band < BANDS; band++) {
        for (uint64_t rest = set->columns[band]; rest != 0; rest &= rest - 1) {
            set->slabs[band][lowest_bit(rest)] = 0;
        }
        set->columns[band] = 0;
    }
}

void slab_set_add(slab_set *set, rectangle area) {
    for (int band = first_band(area); slabs_of(area, band) != 0; band++) {
        for (int64_t x = area.left; x < area.right; x++) {
            slab_set_include(set, band, (int)x, slabs_of(area, band));
        }
    }
}

bool slab_set_has_any(const slab_set *set, rectangle area) {
    uint64_t found = 0;
    for (int band = first_band(area); slabs_of(area, band) != 0; band++) {
        for (uint64_t rest = set->columns[band] & columns_of(area); rest != 0; rest &= rest - 1) {
            found |= set->slabs[band][lowest_bit(rest)] & slabs_of(area, band);
        }
    }
    return found != 0;
}

bool slab_sets_overlap(const slab_set *a, const slab_set *b) {
    uint64_t found = 0;
    for (int band = 0; band < BANDS; band++) {
        for (uint64_t rest = a->columns[band] & b->columns[band]; rest != 0; rest &= rest - 1) {
            found |= a->slabs[band][lowest_bit(rest)] & b->slabs[band][lowest_bit(rest)];
        }
    }
    return found != 0;
}
