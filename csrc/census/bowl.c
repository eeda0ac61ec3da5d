#include "census/bowl.h"

#include <string.h>

#include "universe/universe.h"

bowl *bowl_create(lab *work) {
    bowl *soup = lab_allocate(work, sizeof(bowl));
    if (soup != NULL) {
        soup->loops = universe_kernel(work->dish);
        soup->turns = automaton_turns(universe_rule(work->dish), universe_grid(work->dish), 0);
    }
    return soup;
}

void bowl_free(const lab *work, bowl *soup) { memory_release(work->allocator, soup, 1, sizeof(bowl)); }

rectangle all_slabs(void) {
    rectangle all = {0, 0, SLAB_COLUMNS, COLUMN_SLABS};
    return all;
}

static rectangle slabs_round(rectangle cells) {
    rectangle slabs = {divide_down(cells.left, TILE_SIDE), divide_down(cells.top, SLAB_ROWS),
                       divide_down(cells.right - 1, TILE_SIDE) + 1,
                       divide_down(cells.bottom - 1, SLAB_ROWS) + 1};
    return slabs;
}

rectangle slabs_under(rectangle cells) {
    rectangle slabs = rectangle_overlap(slabs_round(cells), all_slabs());
    rectangle none = {0};
    return rectangle_is_empty(slabs) ? none : slabs;
}

static bool is_clear_of_rim(rectangle slabs) {
    return slabs.left > 0 && slabs.top > 0 && slabs.right < SLAB_COLUMNS && slabs.bottom < COLUMN_SLABS;
}

void bowl_add(bowl *soup, points cells) {
    rectangle box = points_bounds(cells);
    rectangle reached = slabs_round(rectangle_widened(box, TILE_HALO));
    if (cells.count > 0 && is_clear_of_rim(reached)) {
        for (size_t i = 0; i < cells.count; i++) {
            uint32_t x = (uint32_t)point_x(cells.items[i]);
            uint32_t y = (uint32_t)point_y(cells.items[i]);
            soup->map.rows[band_start(0, (int)(x / TILE_SIDE)) + y] |= 1u << (x % TILE_SIDE + TILE_HALO);
        }
        slab_set_add(&soup->map.stirred, slabs_round(box));
        slab_set_add(&soup->map.awake, reached);
    } else if (cells.count > 0) {
        soup->map.has_spilt = true;
    }
}

int64_t bowl_advance(bowl *soup, int64_t generations) {
    return TILE_HALO * soup->loops->step_slabs(soup->turns, &soup->map, (int)(generations / TILE_HALO));
}

void bowl_count(bowl *soup) {
    for (int band = 0; band < BANDS; band++) {
        for (uint64_t rest = soup->map.stirred.columns[band]; rest != 0; rest &= rest - 1) {
            int x = lowest_bit(rest);
            uint64_t held = soup->held.slabs[band][x] | soup->map.stirred.slabs[band][x];
            size_t population = soup->loops->count_slabs(soup->map.rows + band_start(band, x), &held);
            soup->population += population - soup->populations[band][x];
            soup->populations[band][x] = population;
            slab_set_replace(&soup->held, band, x, held);
            soup->map.stirred.slabs[band][x] = 0;
        }
        soup->map.stirred.columns[band] = 0;
    }
}

void bowl_erase(bowl *soup, rectangle slabs) {
    bowl_count(soup);
    for (int band = first_band(slabs); slabs_of(slabs, band) != 0; band++) {
        for (uint64_t columns = soup->held.columns[band] & columns_of(slabs); columns != 0;
             columns &= columns - 1) {
            int x = lowest_bit(columns);
            uint64_t doomed = soup->held.slabs[band][x] & slabs_of(slabs, band);
            slab_set_include(&soup->map.stirred, band, x, doomed);
            for (; doomed != 0; doomed &= doomed - 1) {
                memset(soup->map.rows + band_start(band, x) + lowest_bit(doomed) * SLAB_ROWS, 0,
                       SLAB_ROWS * sizeof *soup->map.rows);
            }
        }
    }
    bowl_count(soup);
}

void bowl_empty(bowl *soup) {
    bowl_erase(soup, all_slabs());
    slab_set_clear(&soup->map.awake);
    slab_set_clear(&soup->map.guarded);
    soup->map.has_spilt = false;
}

size_t bowl_population_in(const bowl *soup, rectangle slabs) {
    size_t population = 0;
    for (int band = first_band(slabs); slabs_of(slabs, band) != 0; band++) {
        for (uint64_t rest = soup->held.columns[band] & columns_of(slabs); rest != 0; rest &= rest - 1) {
            uint64_t held = soup->held.slabs[band][lowest_bit(rest)] & slabs_of(slabs, band);
            population +=
                soup->loops->count_slabs(soup->map.rows + band_start(band, lowest_bit(rest)), &held);
        }
    }
    return population;
}

// One column's part of a row.
typedef struct {
    point first;
    uint32_t bits;
} piece;

// Lists the cells of some slabs that lie side by side, in reading order. Which of their rows are empty is a
// coin toss to the processor, so those are first left out without a branch.
static point *read_slabs(const bowl *soup, int top, uint64_t columns, point *out) {
    piece pieces[SLAB_ROWS * SLAB_COLUMNS];
    size_t count = 0;
    for (int y = top; y < top + SLAB_ROWS; y++) {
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

static point *read_band(const bowl *soup, rectangle slabs, int band, point *out) {
    const uint64_t *held = soup->held.slabs[band];
    uint64_t columns = soup->held.columns[band] & columns_of(slabs);
    uint64_t any = 0;
    for (uint64_t rest = columns; rest != 0; rest &= rest - 1) {
        any |= held[lowest_bit(rest)];
    }
    for (any &= slabs_of(slabs, band); any != 0; any &= any - 1) {
        uint64_t holders = 0;
        for (uint64_t rest = columns; rest != 0; rest &= rest - 1) {
            holders |= (held[lowest_bit(rest)] >> lowest_bit(any) & 1) << lowest_bit(rest);
        }
        out = read_slabs(soup, band * BAND_ROWS + lowest_bit(any) * SLAB_ROWS, holders, out);
    }
    return out;
}

points bowl_read(lab *work, const bowl *soup, rectangle slabs, list *cells) {
    point *out = lab_resize(work, cells, bowl_population_in(soup, slabs));
    for (int band = first_band(slabs); out != NULL && slabs_of(slabs, band) != 0; band++) {
        out = read_band(soup, slabs, band, out);
    }
    return points_in(cells);
}
