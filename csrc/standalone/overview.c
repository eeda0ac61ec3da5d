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

int64_t overview_side(int64_t width, int64_t height, int64_t columns, int64_t rows) {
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

life_status overview_draw(const game *played, int64_t columns, int64_t rows, screen *canvas) {
    life_shape field = life_get_info(played->universe).shape;
    int64_t side = overview_side(field.width, field.height, columns, rows);
    int scale = scale_for(side);
    int64_t count = side >> scale;
    int64_t width = divide_up(field.width, side);
    int64_t height = divide_up(field.height, side);
    life_window whole = {.width = width * count, .height = height * count};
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
