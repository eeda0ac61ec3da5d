#include "cells/points.h"

#include <string.h>

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, FEW_RECORDS = 32 };

// One stable pass of a radix sort, by a digit of how far each item's first point is from a corner.
static void sort_by_digit(points from, point *to, size_t width, point corner, int shift) {
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < from.count; i += width) {
        starts[(size_t)((from.items[i] - corner) >> shift) % DIGITS + 1] += width;
    }
    for (int digit = 1; digit < DIGITS; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t i = 0; i < from.count;) {
        size_t *start = &starts[(size_t)((from.items[i] - corner) >> shift) % DIGITS];
        for (size_t end = i + width; i < end; i++) {
            to[(*start)++] = from.items[i];
        }
    }
}

static void radix_sort(const list *records, point *spare) {
    size_t width = records->item_size / sizeof(point);
    points from = {records->items, records->count * width};
    rectangle box = rectangle_of_none();
    for (size_t i = 0; i < from.count; i += width) {
        box = rectangle_union(box, rectangle_sized(point_x(from.items[i]), point_y(from.items[i]), 1, 1));
    }
    point span = point_at(rectangle_width(box) - 1, rectangle_height(box) - 1);
    for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((shift < 32 ? (uint32_t)span : span) >> shift != 0) {
            point *to = from.items == records->items ? spare : records->items;
            sort_by_digit(from, to, width, point_at(box.left, box.top), shift);
            from.items = to;
        }
    }
    memmove(records->items, from.items, from.count * sizeof(point));
}

static bool insertion_sort(const list *records) {
    size_t width = records->item_size / sizeof(point);
    point *items = records->items;
    for (size_t i = width; i < records->count * width; i += width) {
        for (size_t at = i; at > 0 && items[at - width] > items[at]; at -= width) {
            for (size_t n = at; n < at + width; n++) {
                point moved = items[n];
                items[n] = items[n - width];
                items[n - width] = moved;
            }
        }
    }
    return true;
}

bool points_sort_records(list *records) {
    if (records->count <= FEW_RECORDS) {
        return insertion_sort(records);
    }
    list spare = list_of(records->allocator, records->item_size);
    point *room = list_extend(&spare, records->count);
    if (room != NULL) {
        radix_sort(records, room);
    }
    list_free(&spare);
    return room != NULL;
}

// Shell's sort needs no memory, and on the hundred cells of a soup's ash it is the fastest.
void points_sort(list *cells) {
    if (cells->count >= POINTS_WORTH_A_RADIX_SORT && points_sort_records(cells)) {
        return;
    }
    point *items = cells->items;
    size_t count = cells->count;
    size_t gap = 1;
    while (gap < count / 8) {
        gap = 3 * gap + 1;
    }
    for (; gap > 0; gap /= 3) {
        for (size_t i = gap; i < count; i++) {
            point moved = items[i];
            size_t hole = i;
            for (; hole >= gap && items[hole - gap] > moved; hole -= gap) {
                items[hole] = items[hole - gap];
            }
            items[hole] = moved;
        }
    }
}

void points_merge(list *cells, points more) {
    point *items = cells->items;
    size_t old = cells->count - more.count;
    for (size_t left = more.count; left > 0; left--) {
        for (; old > 0 && items[old - 1] > more.items[left - 1]; old--) {
            items[old + left - 1] = items[old - 1];
        }
        items[old + left - 1] = more.items[left - 1];
    }
}

size_t points_spread(points cells, point step, point *out) {
    size_t places[3] = {0};
    size_t count = 0;
    while (places[2] < cells.count) {
        point heads[3];
        for (int n = 0; n < 3; n++) {
            heads[n] = places[n] < cells.count ? cells.items[places[n]] + (n - 1) * step : INT64_MAX;
        }
        out[count] = min_i64(heads[0], min_i64(heads[1], heads[2]));
        for (int n = 0; n < 3; n++) {
            places[n] += heads[n] == out[count];
        }
        count += count == 0 || out[count] != out[count - 1];
    }
    return count;
}

size_t points_before(points cells, point limit) {
    size_t low = 0;
    size_t high = cells.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (cells.items[middle] < limit) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool points_hold(points cells, point cell) {
    size_t at = points_before(cells, cell);
    return at < cells.count && cells.items[at] == cell;
}

void points_drop_repeats(list *cells) {
    point *items = cells->items;
    size_t count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        items[count] = items[i];
        count += count == 0 || items[count] != items[count - 1];
    }
    cells->count = count;
}

int points_state(points cells, point cell) {
    size_t at = points_before(cells, cell);
    return at < cells.count && cells.items[at] == cell ? (int)points_run(cells, at) : 0;
}

size_t points_population(points cells) {
    size_t population = cells.count;
    for (size_t i = 1; i < cells.count; i++) {
        population -= cells.items[i] == cells.items[i - 1];
    }
    return population;
}

rectangle points_bounds(points cells) {
    rectangle box = rectangle_of_none();
    for (size_t i = 0; i < cells.count; i++) {
        int64_t x = point_x(cells.items[i]);
        int64_t y = point_y(cells.items[i]);
        box = rectangle_union(box, (rectangle){x, y, x + 1, y + 1});
    }
    return box;
}

uint64_t points_hash(points cells) {
    uint64_t hash = 0;
    for (size_t i = 0; i < cells.count; i++) {
        hash = (hash << 23 | hash >> 41) * UINT64_C(0x9e3779b97f4a7c15);
        hash += (uint64_t)(cells.items[i] - cells.items[0]);
    }
    return (hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 24;
}

bool points_alike(points a, points b) {
    bool alike = a.count == b.count;
    for (size_t i = 1; alike && i < a.count; i++) {
        alike = a.items[i] - a.items[0] == b.items[i] - b.items[0];
    }
    return alike;
}

bool points_equal(points a, points b) {
    return points_alike(a, b) && (a.count == 0 || a.items[0] == b.items[0]);
}
