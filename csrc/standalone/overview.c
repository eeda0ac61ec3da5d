#include "overview.h"

#include <stdlib.h>

#include "messages.h"

// The library shades squares whose side is a power of two. A character is made of up to this many of them
// each way, so that the picture can have nearly any size.
enum { MOST_SHADES_PER_SIDE = 8, FULL_SHADE = 255 };

static int64_t divide_up(int64_t a, int64_t divisor) { return (a + divisor - 1) / divisor; }

static int scale_for(int64_t side) {
    int scale = 0;
    while (side > (int64_t)MOST_SHADES_PER_SIDE << scale) {
        scale++;
    }
    return scale;
}

static int64_t side_to_fit(int64_t width, int64_t height, int64_t columns, int64_t rows) {
    int64_t across = divide_up(width, columns);
    int64_t down = divide_up(height, rows > 0 ? rows : 1);
    int64_t least = across > down ? across : down;
    int64_t unit = INT64_C(1) << scale_for(least);
    return divide_up(least, unit) * unit;
}

// `corner` is the first of `count` by `count` shades. Settled Life fills a thirtieth of its space, and a soup
// a third.
static char symbol_for(const uint8_t *corner, int64_t count, int64_t stride) {
    int64_t sum = 0;
    for (int64_t n = 0; n < count * count; n++) {
        sum += corner[n / count * stride + n % count];
    }
    int64_t full = FULL_SHADE * count * count;
    return sum == 0 ? '-' : 16 * sum < full ? '+' : 5 * sum < full ? '*' : '#';
}

// The cells to show along one axis.
typedef struct {
    int64_t first;
    int64_t count;
} extent;

// The whole of a finite side, or the live cells along an open one. Shades start at multiples of their side,
// so this starts at a multiple of a power of two that is larger than any of those.
static extent extent_of(int64_t side, life_int first, life_int last, int64_t longest) {
    int64_t unit = INT64_C(2) << scale_for(longest);
    int64_t start = (int64_t)first.words[0] & -unit;
    extent whole = {0, side};
    extent occupied = {start, (int64_t)last.words[0] - start + 1};
    return side != 0 ? whole : occupied;
}

static life_status find_extents(const game *played, extent *across, extent *down) {
    life_grid grid = life_get_info(played->universe).grid;
    life_box box = {.empty = true};
    bool is_field = grid.width != 0 && grid.height != 0;
    life_status status = is_field ? LIFE_OK : life_bounds(played->universe, &box, played->report);
    const life_box origin_only = {0};
    box = box.empty ? origin_only : box;
    int64_t longest =
        grid.width + grid.height +
        (int64_t)(box.right.words[0] - box.left.words[0] + box.bottom.words[0] - box.top.words[0]);
    *across = extent_of(grid.width, box.left, box.right, longest);
    *down = extent_of(grid.height, box.top, box.bottom, longest);
    return status;
}

static life_status draw_shrunk(const game *played, extent across, extent down, int64_t side, screen *canvas) {
    int scale = scale_for(side);
    int64_t count = side >> scale;
    int64_t width = divide_up(across.count, side);
    int64_t height = divide_up(down.count, side);
    life_window whole = {life_int_of(across.first), life_int_of(down.first), width * count, height * count};
    uint8_t *shades = malloc((size_t)(whole.width * whole.height));
    char *line = malloc((size_t)width);
    life_status status = shades != NULL && line != NULL
                             ? life_get_density(played->universe, &whole, scale, shades, played->report)
                             : explain(played->report, LIFE_NO_MEMORY, "out of memory");
    for (int64_t y = 0; status == LIFE_OK && y < height; y++) {
        for (int64_t x = 0; x < width; x++) {
            line[x] = symbol_for(shades + (y * whole.width + x) * count, count, whole.width);
        }
        screen_put(canvas, 1 + (int)y, line, (size_t)width);
    }
    free(shades);
    free(line);
    return status;
}

life_status overview_draw(const game *played, int64_t columns, int64_t rows, screen *canvas, int64_t *side) {
    extent across = {0};
    extent down = {0};
    life_status status = find_extents(played, &across, &down);
    *side = side_to_fit(across.count, down.count, columns, rows);
    return status == LIFE_OK ? draw_shrunk(played, across, down, *side, canvas) : status;
}
