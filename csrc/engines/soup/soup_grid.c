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

// ---- Changing the cells ----

void soup_grid_add(soup_grid *soup, points cells) {
    rectangle box = points_bounds(cells);
    rectangle reached = groups_around(rectangle_widened(box, TILE_HALO));
    if (cells.count > 0 && is_clear_of_rim(reached)) {
        for (size_t i = 0; i < cells.count; i++) {
            uint32_t x = (uint32_t)point_x(cells.items[i]);
            uint32_t y = (uint32_t)point_y(cells.items[i]);
            soup->map.rows[band_start(0, (int)(x / TILE_SIDE)) + y] |= 1u << (x % TILE_SIDE + TILE_HALO);
        }
        group_set_add(&soup->map.changed, groups_around(box));
        group_set_add(&soup->map.awake, reached);
    } else if (cells.count > 0) {
        soup->map.has_overflowed = true;
    }
}

int64_t soup_grid_advance(soup_grid *soup, int64_t generations) {
    return TILE_HALO * soup->loops->step_row_groups(soup->turns, &soup->map, (int)(generations / TILE_HALO));
}

void soup_grid_count(soup_grid *soup) {
    for (int band = 0; band < BANDS; band++) {
        for (uint64_t rest = soup->map.changed.columns[band]; rest != 0; rest &= rest - 1) {
            int x = lowest_bit(rest);
            uint64_t held = soup->held.groups[band][x] | soup->map.changed.groups[band][x];
            size_t population = soup->loops->count_row_groups(soup->map.rows + band_start(band, x), &held);
            soup->population += population - soup->populations[band][x];
            soup->populations[band][x] = population;
            group_set_replace(&soup->held, band, x, held);
            soup->map.changed.groups[band][x] = 0;
        }
        soup->map.changed.columns[band] = 0;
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
            for (; doomed != 0; doomed &= doomed - 1) {
                memset(soup->map.rows + band_start(band, x) + lowest_bit(doomed) * GROUP_ROWS, 0,
                       GROUP_ROWS * sizeof *soup->map.rows);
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
                soup->loops->count_row_groups(soup->map.rows + band_start(band, lowest_bit(rest)), &held);
        }
    }
    return population;
}

// One column's part of a row.
typedef struct {
    point first;
    uint32_t bits;
} piece;

// Lists the cells of some groups that lie side by side, in reading order. A branch on whether a row is empty
// would often be mispredicted, so the empty ones are first left out without one.
static point *read_groups(const soup_grid *soup, int top, uint64_t columns, point *out) {
    piece pieces[GROUP_ROWS * GROUP_COLUMNS];
    size_t count = 0;
    for (int y = top; y < top + GROUP_ROWS; y++) {
        for (uint64_t rest = columns; rest != 0; rest &= rest - 1) {
            int x = lowest_bit(rest);
            piece next = {point_at(x * TILE_SIDE - TILE_HALO, y), soup->map.rows[band_start(0, x) + y]};
            pieces[count] = next;
            count += next.bits != 0;
        }
    }
    for (size_t n = 0; n < count; n++) {
        for (uint32_t bits = pieces[n].bits; bits != 0; bits &= bits - 1) {
            *out++ = pieces[n].first + lowest_bit(bits);
        }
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
