#include "view.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/report.h"

enum { SCROLLS_IN_A_WINDOW = 8, PART_SIZE = 2 * LIFE_INT_TEXT_SIZE, LINE_SIZE = 2 * LIFE_MESSAGE_SIZE };

static const char *const KEYS[] = {
    "space    pause, or go on",
    "n        one generation, then pause",
    "+ or a   faster",
    "- or z   slower",
    "r        restart from the seed",
    "arrows   scroll a field that does not fit",
    "q        quit",
    "",
    "Any other key goes back to the field.",
};

// ---- Which cells are in sight ----

// The cells in sight along one axis.
typedef struct {
    int64_t first;
    int64_t count;
    int64_t total;
} span;

static int64_t clamp(int64_t value, int64_t least, int64_t most) {
    return max_i64(least, min_i64(value, most));
}

static span span_around(int64_t middle, int64_t room, int64_t total) {
    int64_t count = clamp(room, 0, total);
    span sight = {clamp(middle - count / 2, 0, total - count), count, total};
    return sight;
}

static span columns_in_sight(int64_t x, const game *played, const screen *canvas) {
    return span_around(x, canvas->columns, life_get_info(played->universe).shape.width);
}

// The hints give up their row when that lets the whole field fit, or when there is next to no room.
static span rows_in_sight(int64_t y, const game *played, const screen *canvas) {
    int64_t height = life_get_info(played->universe).shape.height;
    bool has_hints = canvas->rows != height + 1 && canvas->rows > 2;
    return span_around(y, canvas->rows - (has_hints ? 2 : 1), height);
}

int view_rows(const game *played, const screen *canvas) {
    return 1 + (int)rows_in_sight(0, played, canvas).count;
}

// On a field, every coordinate fits in its low word.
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
static int64_t scrolled(span sight, int direction) {
    return sight.first + sight.count / 2 + direction * (1 + sight.count / SCROLLS_IN_A_WINDOW);
}

void view_scroll(view *self, const game *played, const screen *canvas, int across, int down) {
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

static void describe_fate(const game *played, bool empty, char text[PART_SIZE]) {
    life_cycle cycle = played->cycle;
    life_int ago = life_int_of((int64_t)(played->steps - cycle.start));
    char start[LIFE_INT_TEXT_SIZE];
    life_int_format(int_subtract(life_get_info(played->universe).generation, ago), start);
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

static life_status draw_field(const game *played, span columns, span rows, screen *canvas) {
    size_t width = (size_t)columns.count;
    uint8_t *cells = malloc(width);
    life_status status = cells != NULL ? LIFE_OK : LIFE_NO_MEMORY;
    for (int row = 0; row < rows.count && status == LIFE_OK; row++) {
        life_window window = {life_int_of(columns.first), life_int_of(rows.first + row), columns.count, 1};
        status = life_get_cells(played->universe, &window, cells, played->report);
        for (size_t i = 0; i < width; i++) {
            cells[i] = status == LIFE_OK && cells[i] ? '#' : '-';
        }
        screen_put(canvas, 1 + row, (const char *)cells, width);
    }
    free(cells);
    return status == LIFE_NO_MEMORY ? report_error(played->report, status, 0, "out of memory") : status;
}

static void describe_span(const char *name, span sight, char text[PART_SIZE]) {
    if (sight.count < sight.total) {
        snprintf(text, PART_SIZE, " | %s %" PRId64 "-%" PRId64 " of %" PRId64, name, sight.first,
                 sight.first + sight.count - 1, sight.total);
    }
}

static void draw_hints(const view *self, span columns, span rows, screen *canvas) {
    char across[PART_SIZE] = "";
    char down[PART_SIZE] = "";
    char line[LINE_SIZE];
    describe_span("columns", columns, across);
    describe_span("rows", rows, down);
    snprintf(line, sizeof line, "? keys, q quits%s%s%s%s%s", across[0] || down[0] ? ", arrows scroll" : "",
             down, across, self->note[0] ? " | " : "", self->note);
    put_words(canvas, 1 + (int)rows.count, line);
}

life_status view_draw(const view *self, const game *played, screen *canvas) {
    span columns = columns_in_sight(self->x, played, canvas);
    span rows = rows_in_sight(self->y, played, canvas);
    screen_clear(canvas);
    life_status status = draw_status(self, played, canvas);
    if (self->helping) {
        for (size_t i = 0; i < sizeof KEYS / sizeof KEYS[0]; i++) {
            screen_put(canvas, 2 + (int)i, KEYS[i], strlen(KEYS[i]));
        }
    } else if (status == LIFE_OK) {
        status = draw_field(played, columns, rows, canvas);
        draw_hints(self, columns, rows, canvas);
    }
    return status;
}
