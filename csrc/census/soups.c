#include "census/soups.h"

#include "base/integer.h"
#include "cells/row_groups.h"

void life_soup_draw(uint64_t rng, uint64_t soup, uint8_t bits[LIFE_SOUP_BYTES]) {
    uint64_t seed = split_mix(split_mix(rng, 0), soup);
    for (uint64_t row = 0; row < LIFE_SOUP_BYTES / 2; row++) {
        uint64_t drawn = split_mix(seed, row);
        bits[2 * row] = (uint8_t)drawn;
        bits[2 * row + 1] = (uint8_t)(drawn >> 8);
    }
}

point soups_offset(const life_soup_batch *batch) {
    rectangle box = {0};
    for (size_t i = 0; i < batch->cell_count; i++) {
        life_soup_cell cell = batch->layout[i];
        box = rectangle_union(box, (rectangle){cell.x, cell.y, cell.x + 1, cell.y + 1});
    }
    // Any place gives the same ash. This one is the middle of as few columns as will do.
    int64_t columns = divide_up(rectangle_width(box) + 2 * TILE_HALO, TILE_SIDE);
    int64_t left =
        (GROUP_COLUMNS - columns) / 2 * TILE_SIDE + (columns * TILE_SIDE - rectangle_width(box)) / 2;
    return point_at(left - box.left, (COLUMN_ROWS - rectangle_height(box)) / 2 - box.top);
}

// A symmetry may give a cell twice, which is not a second state.
static points sorted_once(list *cells) {
    points_sort(cells);
    points_drop_repeats(cells);
    return points_in(cells);
}

points soup_cells(analysis_context *context, const life_soup_batch *batch, uint64_t soup, point offset,
                  list *cells) {
    uint8_t drawn[LIFE_SOUP_BYTES] = {0};
    const uint8_t *bits = drawn;
    if (batch->bits != NULL) {
        bits = batch->bits + (soup - batch->first_soup) * batch->bytes_per_soup;
    } else {
        life_soup_draw(batch->rng, soup, drawn);
    }
    point *items = context_resize(context, cells, batch->cell_count);
    size_t count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        life_soup_cell cell = batch->layout[i];
        items[count] = offset + point_at(cell.x, cell.y);
        count += bits[cell.bit >> 3] >> (cell.bit & 7) & 1;
    }
    cells->count = count;
    return context->has_decay ? sorted_once(cells) : points_in(cells);
}

points soup_sorted_cells(analysis_context *context, const life_soup_batch *batch, uint64_t soup,
                         list *cells) {
    soup_cells(context, batch, soup, 0, cells);
    return sorted_once(cells);
}
