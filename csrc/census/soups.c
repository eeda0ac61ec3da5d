#include "census/soups.h"

#include "base/integer.h"
#include "census/bowl.h"

void census_draw(uint64_t rng, uint64_t index, uint8_t bits[CENSUS_SOUP_BYTES]) {
    uint64_t seed = split_mix(split_mix(rng, 0), index);
    for (uint64_t row = 0; row < CENSUS_SOUP_BYTES / 2; row++) {
        uint64_t drawn = split_mix(seed, row);
        bits[2 * row] = (uint8_t)drawn;
        bits[2 * row + 1] = (uint8_t)(drawn >> 8);
    }
}

point soups_offset(const census_batch *batch) {
    rectangle box = {0};
    for (size_t i = 0; i < batch->marks; i++) {
        census_mark mark = batch->stencil[i];
        box = rectangle_union(box, (rectangle){mark.x, mark.y, mark.x + 1, mark.y + 1});
    }
    // Any place gives the same ash. This one is the middle of as few columns as will do.
    int64_t columns = divide_up(rectangle_width(box) + 2 * TILE_HALO, TILE_SIDE);
    int64_t left =
        (SLAB_COLUMNS - columns) / 2 * TILE_SIDE + (columns * TILE_SIDE - rectangle_width(box)) / 2;
    return point_at(left - box.left, (COLUMN_ROWS - rectangle_height(box)) / 2 - box.top);
}

points soup_cells(lab *work, const census_batch *batch, uint64_t soup, point offset, list *cells) {
    uint8_t drawn[CENSUS_SOUP_BYTES] = {0};
    const uint8_t *bits = drawn;
    if (batch->bits != NULL) {
        bits = batch->bits + (soup - batch->first_soup) * batch->bytes_per_soup;
    } else {
        census_draw(batch->rng, soup, drawn);
    }
    point *items = lab_resize(work, cells, batch->marks);
    size_t count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        census_mark mark = batch->stencil[i];
        items[count] = offset + point_at(mark.x, mark.y);
        count += bits[mark.bit >> 3] >> (mark.bit & 7) & 1;
    }
    cells->count = count;
    return points_in(cells);
}

void soup_load(lab *work, const census_batch *batch, uint64_t soup, life_universe *universe, list *scratch) {
    soup_cells(work, batch, soup, 0, scratch);
    points_sort(scratch);
    lab_load(work, universe, points_in(scratch));
}
