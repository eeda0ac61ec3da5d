#include "engines/soup/soup_grid.h"

#include <string.h>

// ---- Sets of groups ----

void group_set_clear(group_set *set) {
    for (int band = 0; band < BANDS; band++) {
        for (uint64_t rest = set->columns[band]; rest != 0; rest &= rest - 1) {
            set->groups[band][lowest_bit(rest)] = 0;
        }
        set->columns[band] = 0;
    }
}

void group_set_add(group_set *set, rectangle area) {
    for (int band = first_band(area); groups_of(area, band) != 0; band++) {
        for (int64_t x = area.left; x < area.right; x++) {
            group_set_include(set, band, (int)x, groups_of(area, band));
        }
    }
}

bool group_set_has_any(const group_set *set, rectangle area) {
    uint64_t found = 0;
    for (int band = first_band(area); groups_of(area, band) != 0; band++) {
        for (uint64_t rest = set->columns[band] & columns_of(area); rest != 0; rest &= rest - 1) {
            found |= set->groups[band][lowest_bit(rest)] & groups_of(area, band);
        }
    }
    return found != 0;
}

bool group_sets_overlap(const group_set *a, const group_set *b) {
    uint64_t found = 0;
    for (int band = 0; band < BANDS; band++) {
        for (uint64_t rest = a->columns[band] & b->columns[band]; rest != 0; rest &= rest - 1) {
            found |= a->groups[band][lowest_bit(rest)] & b->groups[band][lowest_bit(rest)];
        }
    }
    return found != 0;
}

rectangle all_groups(void) {
    rectangle all = {0, 0, GROUP_COLUMNS, COLUMN_GROUPS};
    return all;
}

static rectangle groups_around(rectangle cells) {
    rectangle groups = {divide_down(cells.left, TILE_SIDE), divide_down(cells.top, GROUP_ROWS),
                        divide_down(cells.right - 1, TILE_SIDE) + 1,
                        divide_down(cells.bottom - 1, GROUP_ROWS) + 1};
    return groups;
}

rectangle groups_under(rectangle cells) {
    rectangle groups = rectangle_overlap(groups_around(cells), all_groups());
    rectangle none = {0};
    return rectangle_is_empty(groups) ? none : groups;
}

static bool is_clear_of_rim(rectangle groups) {
    return groups.left > 0 && groups.top > 0 && groups.right < GROUP_COLUMNS && groups.bottom < COLUMN_GROUPS;
}

// ---- The grids together ----

size_t soup_grids_size(int states) {
    int layers = (MAPS_AT_ONCE + 1) * layers_for(states) + (states > LIFE_STATES);
    return sizeof(soup_grids) + (size_t)layers * sizeof(row_layer);
}

void soup_grids_set_up(soup_grids *grids, const kernel *loops, circuit_turns turns, int states) {
    int layers = layers_for(states);
    for (int n = 0; n < MAPS_AT_ONCE; n++) {
        grids->each[n].loops = loops;
        grids->each[n].map.layer_count = layers;
        grids->each[n].map.layers = grids->layers + n * layers;
    }
    grids->turns = turns;
    grids->batch.states = states;
    grids->batch.buffers = grids->layers + MAPS_AT_ONCE * layers;
}

int64_t soup_grids_advance(soup_grids *grids, uint64_t running, int64_t generations) {
    row_group_batch *batch = &grids->batch;
    batch->count = 0;
    for (; running != 0; running &= running - 1) {
        row_group_map *map = &grids->each[lowest_bit(running)].map;
        map->is_alarmed = false;
        batch->maps[batch->count] = map;
        batch->count += !map->has_overflowed;
    }
    return TILE_HALO *
           grids->each->loops->step_row_groups(grids->turns, batch, (int)(generations / TILE_HALO));
}

// ---- Changing the cells ----

// Where a cell is in a layer.
typedef struct {
    half_row *row;
    uint32_t bit;
} cell_place;

static inline cell_place place_of(row_layer *layer, point cell) {
    uint32_t x = (uint32_t)cell;
    cell_place place = {layer->halves[x % 2] + band_start(0, x / TILE_SIDE) + (cell >> 32),
                        x % TILE_SIDE / 2 + HALF_HALO};
    return place;
}

static void write_cells(const row_group_map *map, points cells) {
    for (int layer = 0; layer < map->layer_count; layer++) {
        for (size_t i = 0; i < cells.count;) {
            size_t state = map->layer_count > 1 ? points_run(cells, i) : 1;
            cell_place place = place_of(map->layers + layer, cells.items[i]);
            *place.row |= (half_row)((state >> layer & 1) << place.bit);
            i += state;
        }
    }
}

void soup_grid_add(soup_grid *soup, points cells) {
    rectangle box = points_bounds(cells);
    rectangle reached = groups_around(rectangle_widened(box, TILE_HALO));
    if (cells.count > 0 && is_clear_of_rim(reached)) {
        write_cells(&soup->map, cells);
        group_set_add(&soup->map.changed, groups_around(box));
        group_set_add(&soup->map.awake, reached);
    } else if (cells.count > 0) {
        soup->map.has_overflowed = true;
    }
}

void soup_grid_count(soup_grid *soup) {
    for (int band = 0; band < BANDS; band++) {
        for (uint64_t rest = soup->map.changed.columns[band]; rest != 0; rest &= rest - 1) {
            int x = lowest_bit(rest);
            uint64_t held = soup->held.groups[band][x] | soup->map.changed.groups[band][x];
            size_t population = soup->loops->count_row_groups(&soup->map, band_start(band, x), &held);
            soup->population += population - soup->populations[band][x];
            soup->populations[band][x] = population;
            group_set_replace(&soup->held, band, x, held);
            soup->map.changed.groups[band][x] = 0;
        }
        soup->map.changed.columns[band] = 0;
    }
}

static void erase_groups(row_layer *layer, size_t first_row, uint64_t groups) {
    for (; groups != 0; groups &= groups - 1) {
        size_t y = first_row + lowest_bit(groups) * GROUP_ROWS;
        memset(layer->halves[EVEN] + y, 0, GROUP_ROWS * sizeof(half_row));
        memset(layer->halves[ODD] + y, 0, GROUP_ROWS * sizeof(half_row));
    }
}

void soup_grid_erase(soup_grid *soup, rectangle groups) {
    soup_grid_count(soup);
    for (int band = first_band(groups); groups_of(groups, band) != 0; band++) {
        for (uint64_t columns = soup->held.columns[band] & columns_of(groups); columns != 0;
             columns &= columns - 1) {
            int x = lowest_bit(columns);
            uint64_t doomed = soup->held.groups[band][x] & groups_of(groups, band);
            group_set_include(&soup->map.changed, band, x, doomed);
            for (int layer = 0; layer < soup->map.layer_count; layer++) {
                erase_groups(soup->map.layers + layer, band_start(band, x), doomed);
            }
        }
    }
    soup_grid_count(soup);
}

void soup_grid_empty(soup_grid *soup) {
    soup_grid_erase(soup, all_groups());
    group_set_clear(&soup->map.awake);
    group_set_clear(&soup->map.guarded);
    soup->map.has_overflowed = false;
}

// ---- Reading them ----

size_t soup_grid_population_in(const soup_grid *soup, rectangle groups) {
    size_t population = 0;
    for (int band = first_band(groups); groups_of(groups, band) != 0; band++) {
        for (uint64_t rest = soup->held.columns[band] & columns_of(groups); rest != 0; rest &= rest - 1) {
            uint64_t held = soup->held.groups[band][lowest_bit(rest)] & groups_of(groups, band);
            population +=
                soup->loops->count_row_groups(&soup->map, band_start(band, lowest_bit(rest)), &held);
        }
    }
    return population;
}

int soup_grid_state(const soup_grid *soup, point cell) {
    int state = 0;
    for (int layer = 0; layer < soup->map.layer_count; layer++) {
        cell_place place = place_of(soup->map.layers + layer, cell);
        state |= (*place.row >> place.bit & 1) << layer;
    }
    return state;
}

// Moves each bit of the low half of each 32 to twice its place.
static uint64_t spread_out(uint64_t bits) {
    bits &= 0x0000ffff0000ffff;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
    bits = (bits | bits << 2) & 0x3333333333333333;
    return (bits | bits << 1) & 0x5555555555555555;
}

// One column's part of a row.
typedef struct {
    point first;
    uint32_t bits;
} piece;

// Most pieces have a few cells, and the end of a loop over them would be mispredicted. So it takes four at
// each turn, and may write one point too many.
static point *read_piece(piece cells, point *out) {
    uint64_t bits = cells.bits;
    do {
#pragma GCC unroll 4
        for (int n = 0; n < 4; n++) {
            *out = cells.first + lowest_bit(bits | UINT64_C(1) << 32);
            out += bits != 0;
            bits &= bits - 1;
        }
    } while (bits != 0);
    return out;
}

// Lists the cells of some groups that lie side by side, in reading order.
static point *read_groups(const soup_grid *soup, int top, uint64_t columns, point *out) {
    piece pieces[GROUP_COLUMNS][GROUP_ROWS];
    size_t count = 0;
    for (; columns != 0; columns &= columns - 1, count++) {
        int x = lowest_bit(columns);
        uint64_t even = occupied_half(&soup->map, EVEN, band_start(0, x) + top);
        uint64_t odd = occupied_half(&soup->map, ODD, band_start(0, x) + top);
        const uint64_t pairs[2] = {spread_out(even) | spread_out(odd) << 1,
                                   spread_out(even >> 16) | spread_out(odd >> 16) << 1};
        for (int y = 0; y < GROUP_ROWS; y++) {
            pieces[count][y].first = point_at(x * TILE_SIDE - TILE_HALO, top + y);
            pieces[count][y].bits = (uint32_t)(pairs[y % 2] >> y / 2 * 32);
        }
    }
    for (size_t n = 0, y = 0; y < GROUP_ROWS;) {
        out = read_piece(pieces[n][y], out);
        n++;
        y += n == count;
        n = n == count ? 0 : n;
    }
    return out;
}

static point *read_band(const soup_grid *soup, rectangle groups, int band, point *out) {
    const uint64_t *held = soup->held.groups[band];
    uint64_t columns = soup->held.columns[band] & columns_of(groups);
    uint64_t any = 0;
    for (uint64_t rest = columns; rest != 0; rest &= rest - 1) {
        any |= held[lowest_bit(rest)];
    }
    for (any &= groups_of(groups, band); any != 0; any &= any - 1) {
        uint64_t holders = 0;
        for (uint64_t rest = columns; rest != 0; rest &= rest - 1) {
            holders |= (held[lowest_bit(rest)] >> lowest_bit(any) & 1) << lowest_bit(rest);
        }
        out = read_groups(soup, band * BAND_ROWS + lowest_bit(any) * GROUP_ROWS, holders, out);
    }
    return out;
}

void soup_grid_read(const soup_grid *soup, rectangle groups, point *out) {
    for (int band = first_band(groups); groups_of(groups, band) != 0; band++) {
        out = read_band(soup, groups, band, out);
    }
}
