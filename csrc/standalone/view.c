#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "standalone.h"

enum { SCROLLS_PER_SCREEN = 8, PART_SIZE = 2 * LIFE_INT_TEXT_SIZE, LINE_SIZE = 2 * LIFE_MESSAGE_SIZE };

static const char *const KEYS[] = {
    "space    pause, or go on",
    "n        one generation, then pause",
    "+ or a   faster",
    "- or z   slower",
    "r        restart from the seed",
    "arrows   scroll a field that does not fit",
    "f        fit such a field into the window, or stop",
    "q        quit",
    "",
    "Any other key goes back to the field.",
};

// ---- Which cells are visible ----

// The cells to show along one axis.
typedef struct {
    int64_t first;
    int64_t count;
    int64_t total;  // 0 along an open side
} extent;

static int64_t clamp(int64_t value, int64_t least, int64_t most) {
    return value < least ? least : value > most ? most : value;
}

static extent extent_around(int64_t middle, int64_t room, int64_t total) {
    int64_t count = clamp(room, 0, total);
    extent visible = {clamp(middle - count / 2, 0, total - count), count, total};
    extent endless = {middle - room / 2, room > 0 ? room : 0, 0};
    return total != 0 ? visible : endless;
}

static extent visible_columns(int64_t x, const game *played, const screen *canvas) {
    return extent_around(x, canvas->columns, life_get_info(played->universe).grid.width);
}

// The hints give up their row when that lets the whole field fit, or when there is next to no room.
static extent visible_rows(int64_t y, const game *played, const screen *canvas) {
    int64_t height = life_get_info(played->universe).grid.height;
    bool has_hints = canvas->rows != height + 1 && canvas->rows > 2;
    return extent_around(y, canvas->rows - (has_hints ? 2 : 1), height);
}

int view_rows(const game *played, const screen *canvas) {
    return 1 + (int)visible_rows(0, played, canvas).count;
}

// Off the plane, every coordinate fits in its low word.
static int64_t midway(life_int first, life_int last) {
    return (int64_t)(first.words[0] + last.words[0] + 1) / 2;
}

life_status view_centre_on_cells(view *self, const game *played) {
    life_box box = {.empty = true};
    life_status status = life_bounds(played->universe, &box, played->report);
    self->x = box.empty ? 0 : midway(box.left, box.right);
    self->y = box.empty ? 0 : midway(box.top, box.bottom);
    return status;
}

// It starts from the middle of what is visible, so that presses against an edge do not add up unseen.
static int64_t scrolled(extent visible, int direction) {
    return visible.first + visible.count / 2 + direction * (1 + visible.count / SCROLLS_PER_SCREEN);
}

void view_scroll(view *self, const game *played, const screen *canvas, int across, int down) {
    self->fitted = false;
    self->x = scrolled(visible_columns(self->x, played, canvas), across);
    self->y = scrolled(visible_rows(self->y, played, canvas), down);
}

// ---- The status line ----

// A line that is too long loses whole words, since part of a number would read as another number.
static void put_words(screen *canvas, int row, const char *line) {
    size_t length = strlen(line);
    if (length > (size_t)canvas->columns) {
        length = (size_t)canvas->columns;
        while (length > 0 && line[length] != ' ') {
            length--;
        }
    }
    screen_put(canvas, row, line, length > 0 ? length : strlen(line));
}

// The library has no arithmetic to offer, but a life_int's words are public.
static life_int earlier_by(life_int generation, uint64_t count) {
    uint64_t borrow = count;
    for (int i = 0; i < LIFE_INT_WORDS; i++) {
        uint64_t before = generation.words[i];
        generation.words[i] -= borrow;
        borrow = before < borrow;
    }
    return generation;
}

static void describe_fate(const game *played, bool empty, char text[PART_SIZE]) {
    life_cycle cycle = played->cycle;
    char start[LIFE_INT_TEXT_SIZE];
    life_int_format(earlier_by(life_get_info(played->universe).generation, played->steps - cycle.start),
                    start);
    if (empty && cycle.found && cycle.period == 1 && played->steps >= cycle.start) {
        snprintf(text, PART_SIZE, " | died at %s", start);
    } else if (game_has_repeated(played) && cycle.period == 1) {
        snprintf(text, PART_SIZE, " | still since %s", start);
    } else if (game_has_repeated(played)) {
        snprintf(text, PART_SIZE, " | repeats from %s, period %" PRIu64, start, cycle.period);
    }
}

static life_status draw_status(const view *self, const game *played, screen *canvas) {
    life_int population = {0};
    life_status status = life_population(played->universe, &population, played->report);
    char generation[LIFE_INT_TEXT_SIZE];
    char speed[PART_SIZE] = "max speed";
    char fate[PART_SIZE] = "";
    char line[LINE_SIZE];
    life_int_format(life_get_info(played->universe).generation, generation);
    if (isfinite(self->speed)) {
        snprintf(speed, sizeof speed, "%.10g gen/s", self->speed);
    }
    describe_fate(played, population.words[0] == 0, fate);
    snprintf(line, sizeof line, "Generation %s, population %" PRIu64 " | %s%s%s", generation,
             population.words[0], self->paused ? "paused, " : "", speed, fate);
    put_words(canvas, 0, line);
    return status;
}

// ---- The cells, one to a character ----

// As in a printed frame.
static char symbol_of(uint8_t state) {
    static const char SYMBOLS[] = "-#23456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    return state < strlen(SYMBOLS) ? SYMBOLS[state] : '?';
}

// Only a rule with many states is coloured.
static life_status draw_field(const game *played, extent columns, extent rows, screen *canvas) {
    const life_rule *rule = life_get_info(played->universe).rule;
    bool has_many = life_rule_describe(rule).states > 2;
    uint8_t *cells = malloc((size_t)columns.count);
    life_status status = cells != NULL ? LIFE_OK : LIFE_NO_MEMORY;
    for (int y = 0; y < rows.count && status == LIFE_OK; y++) {
        life_window row = {life_int_of(columns.first), life_int_of(rows.first + y), columns.count, 1};
        status = life_get_cells(played->universe, &row, cells, played->report);
        for (int x = 0; x < columns.count && status == LIFE_OK; x++) {
            uint32_t colour = has_many && cells[x] != 0 ? life_rule_colour(rule, cells[x]) : 0;
            screen_set(canvas, 1 + y, x, symbol_of(cells[x]), colour);
        }
    }
    free(cells);
    return status == LIFE_NO_MEMORY ? explain(played->report, status, "out of memory") : status;
}

// ---- The cells, shrunk to fit: a character stands for a square of them ----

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
static char symbol_of_shades(const uint8_t *corner, int64_t count, int64_t stride) {
    int64_t sum = 0;
    for (int64_t n = 0; n < count * count; n++) {
        sum += corner[n / count * stride + n % count];
    }
    int64_t full = FULL_SHADE * count * count;
    return sum == 0 ? '-' : 16 * sum < full ? '+' : 5 * sum < full ? '*' : '#';
}

// The whole of a finite side, or the live cells along an open one. Shades start at multiples of their side,
// so this starts at a multiple of a power of two that is larger than any of those.
static extent whole_extent(int64_t side, life_int first, life_int last, int64_t longest) {
    int64_t unit = INT64_C(2) << scale_for(longest);
    int64_t start = (int64_t)first.words[0] & -unit;
    extent whole = {0, side, side};
    extent occupied = {start, (int64_t)last.words[0] - start + 1, 0};
    return side != 0 ? whole : occupied;
}

static life_status draw_shrunk(const game *played, extent across, extent down, int64_t side, screen *canvas) {
    int scale = scale_for(side);
    int64_t count = side >> scale;
    int64_t width = divide_up(across.count, side);
    int64_t height = divide_up(down.count, side);
    life_window whole = {life_int_of(across.first), life_int_of(down.first), width * count, height * count};
    uint8_t *shades = malloc((size_t)(whole.width * whole.height));
    life_status status = shades != NULL
                             ? life_get_density(played->universe, &whole, scale, shades, played->report)
                             : explain(played->report, LIFE_NO_MEMORY, "out of memory");
    for (int64_t y = 0; status == LIFE_OK && y < height; y++) {
        for (int64_t x = 0; x < width; x++) {
            char symbol = symbol_of_shades(shades + (y * whole.width + x) * count, count, whole.width);
            screen_set(canvas, 1 + (int)y, (int)x, symbol, 0);
        }
    }
    free(shades);
    return status;
}

// Draws in as many characters as the cut field would take, and gives the side of their squares.
static life_status draw_fitted(const game *played, extent columns, extent rows, screen *canvas,
                               int64_t *side) {
    life_box box = {.empty = true};
    bool is_field = columns.total != 0 && rows.total != 0;
    life_status status = is_field ? LIFE_OK : life_bounds(played->universe, &box, played->report);
    const life_box origin_only = {0};
    box = box.empty ? origin_only : box;
    uint64_t spread = box.right.words[0] - box.left.words[0] + box.bottom.words[0] - box.top.words[0];
    int64_t longest = columns.total + rows.total + (int64_t)spread;
    extent across = whole_extent(columns.total, box.left, box.right, longest);
    extent down = whole_extent(rows.total, box.top, box.bottom, longest);
    *side = side_to_fit(across.count, down.count, columns.count, rows.count);
    return status == LIFE_OK ? draw_shrunk(played, across, down, *side, canvas) : status;
}

// ---- The hints, and the whole ----

static void describe_extent(const char *name, extent visible, char text[PART_SIZE]) {
    if (visible.total == 0) {
        snprintf(text, PART_SIZE, " | %s %" PRId64 " to %" PRId64, name, visible.first,
                 visible.first + visible.count - 1);
    } else if (visible.count < visible.total) {
        snprintf(text, PART_SIZE, " | %s %" PRId64 "-%" PRId64 " of %" PRId64, name, visible.first,
                 visible.first + visible.count - 1, visible.total);
    }
}

static bool is_cut(extent columns, extent rows) {
    return columns.count != columns.total || rows.count != rows.total;
}

// `side` is how many cells a character of a fitted picture spans each way; 0 if the picture is not fitted.
static void draw_hints(const view *self, extent columns, extent rows, int64_t side, screen *canvas) {
    static const char ALWAYS[] = "? keys, q quits";
    static const char FULL[] = ", f fits, arrows scroll";
    char across[PART_SIZE] = "";
    char down[PART_SIZE] = "";
    char line[LINE_SIZE];
    const char *keys = "";
    if (side != 0) {
        snprintf(down, sizeof down, " | a character is %" PRId64 "x%" PRId64 " cells", side, side);
        keys = ", f shows single cells";
    } else if (is_cut(columns, rows)) {
        describe_extent("columns", columns, across);
        describe_extent("rows", rows, down);
        size_t length = strlen(ALWAYS) + strlen(FULL) + strlen(down) + strlen(across);
        keys = length <= (size_t)canvas->columns ? FULL : ", f fits";
    }
    snprintf(line, sizeof line, "%s%s%s%s%s%s", ALWAYS, keys, down, across, self->note[0] ? " | " : "",
             self->note);
    put_words(canvas, 1 + (int)rows.count, line);
}

life_status view_draw(const view *self, const game *played, screen *canvas) {
    extent columns = visible_columns(self->x, played, canvas);
    extent rows = visible_rows(self->y, played, canvas);
    screen_clear(canvas);
    life_status status = draw_status(self, played, canvas);
    if (self->helping) {
        for (size_t i = 0; i < sizeof KEYS / sizeof KEYS[0]; i++) {
            screen_put(canvas, 2 + (int)i, KEYS[i], strlen(KEYS[i]));
        }
    } else if (status == LIFE_OK) {
        int64_t side = 0;
        status = self->fitted && is_cut(columns, rows) ? draw_fitted(played, columns, rows, canvas, &side)
                                                       : draw_field(played, columns, rows, canvas);
        draw_hints(self, columns, rows, side, canvas);
    }
    return status;
}
