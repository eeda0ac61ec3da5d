#include "view.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "messages.h"
#include "overview.h"

enum { SCROLLS_PER_WINDOW = 8, PART_SIZE = 2 * LIFE_INT_TEXT_SIZE, LINE_SIZE = 2 * LIFE_MESSAGE_SIZE };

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

// ---- Which cells are in sight ----

// The cells in sight along one axis.
typedef struct {
    int64_t first;
    int64_t count;
    int64_t total;  // 0 along an open side
} sight_line;

static int64_t clamp(int64_t value, int64_t least, int64_t most) {
    return value < least ? least : value > most ? most : value;
}

static sight_line line_around(int64_t middle, int64_t room, int64_t total) {
    int64_t count = clamp(room, 0, total);
    sight_line sight = {clamp(middle - count / 2, 0, total - count), count, total};
    sight_line endless = {middle - room / 2, room > 0 ? room : 0, 0};
    return total != 0 ? sight : endless;
}

static sight_line columns_in_sight(int64_t x, const game *played, const screen *canvas) {
    return line_around(x, canvas->columns, life_get_info(played->universe).grid.width);
}

// The hints give up their row when that lets the whole field fit, or when there is next to no room.
static sight_line rows_in_sight(int64_t y, const game *played, const screen *canvas) {
    int64_t height = life_get_info(played->universe).grid.height;
    bool has_hints = canvas->rows != height + 1 && canvas->rows > 2;
    return line_around(y, canvas->rows - (has_hints ? 2 : 1), height);
}

int view_rows(const game *played, const screen *canvas) {
    return 1 + (int)rows_in_sight(0, played, canvas).count;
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

// It starts from the true middle, so that presses against an edge need no undoing.
static int64_t scrolled(sight_line sight, int direction) {
    return sight.first + sight.count / 2 + direction * (1 + sight.count / SCROLLS_PER_WINDOW);
}

void view_scroll(view *self, const game *played, const screen *canvas, int across, int down) {
    self->fitted = false;
    self->x = scrolled(columns_in_sight(self->x, played, canvas), across);
    self->y = scrolled(rows_in_sight(self->y, played, canvas), down);
}

// ---- Drawing ----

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

// As in a printed frame.
static char symbol_of(uint8_t state) {
    static const char SYMBOLS[] = "-#23456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    return state < strlen(SYMBOLS) ? SYMBOLS[state] : '?';
}

// `line` is room for the symbols. Only a rule with many states is coloured.
static void draw_row(const game *played, const uint8_t *cells, char *line, size_t width, int row,
                     screen *canvas) {
    for (size_t i = 0; i < width; i++) {
        line[i] = symbol_of(cells[i]);
    }
    screen_put(canvas, row, line, width);
    bool has_many = life_get_states(played->universe) > 2;
    for (size_t i = 0; has_many && i < width; i++) {
        if (cells[i] != 0) {
            screen_tint(canvas, row, (int)i,
                        life_rule_colour(life_get_info(played->universe).rule, cells[i]));
        }
    }
}

static life_status draw_field(const game *played, sight_line columns, sight_line rows, screen *canvas) {
    size_t width = (size_t)columns.count;
    uint8_t *cells = malloc(2 * width);
    life_status status = cells != NULL ? LIFE_OK : LIFE_NO_MEMORY;
    for (int row = 0; row < rows.count && status == LIFE_OK; row++) {
        life_window window = {life_int_of(columns.first), life_int_of(rows.first + row), columns.count, 1};
        status = life_get_cells(played->universe, &window, cells, played->report);
        if (status == LIFE_OK) {
            draw_row(played, cells, (char *)cells + width, width, 1 + row, canvas);
        }
    }
    free(cells);
    return status == LIFE_NO_MEMORY ? explain(played->report, status, "out of memory") : status;
}

static void describe_sight(const char *name, sight_line sight, char text[PART_SIZE]) {
    if (sight.total == 0) {
        snprintf(text, PART_SIZE, " | %s %" PRId64 " to %" PRId64, name, sight.first,
                 sight.first + sight.count - 1);
    } else if (sight.count < sight.total) {
        snprintf(text, PART_SIZE, " | %s %" PRId64 "-%" PRId64 " of %" PRId64, name, sight.first,
                 sight.first + sight.count - 1, sight.total);
    }
}

static bool is_cut(sight_line columns, sight_line rows) {
    return columns.count != columns.total || rows.count != rows.total;
}

// `side` is how many cells a character of a fitted picture spans each way; 0 if the picture is not fitted.
static void draw_hints(const view *self, sight_line columns, sight_line rows, int64_t side, screen *canvas) {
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
        describe_sight("columns", columns, across);
        describe_sight("rows", rows, down);
        size_t length = strlen(ALWAYS) + strlen(FULL) + strlen(down) + strlen(across);
        keys = length <= (size_t)canvas->columns ? FULL : ", f fits";
    }
    snprintf(line, sizeof line, "%s%s%s%s%s%s", ALWAYS, keys, down, across, self->note[0] ? " | " : "",
             self->note);
    put_words(canvas, 1 + (int)rows.count, line);
}

life_status view_draw(const view *self, const game *played, screen *canvas) {
    sight_line columns = columns_in_sight(self->x, played, canvas);
    sight_line rows = rows_in_sight(self->y, played, canvas);
    screen_clear(canvas);
    life_status status = draw_status(self, played, canvas);
    if (self->helping) {
        for (size_t i = 0; i < sizeof KEYS / sizeof KEYS[0]; i++) {
            screen_put(canvas, 2 + (int)i, KEYS[i], strlen(KEYS[i]));
        }
    } else if (status == LIFE_OK) {
        int64_t side = 0;
        status = self->fitted && is_cut(columns, rows)
                     ? overview_draw(played, columns.count, rows.count, canvas, &side)
                     : draw_field(played, columns, rows, canvas);
        draw_hints(self, columns, rows, side, canvas);
    }
    return status;
}
