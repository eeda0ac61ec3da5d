#include "analysis/points.h"

// Shell's sort needs no memory, and on the hundred cells of a soup's ash it is much faster than qsort.
void points_sort(list *cells) {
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
