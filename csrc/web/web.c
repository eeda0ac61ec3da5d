#include "web/web.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/integer.h"
#include "base/list.h"
#include "base/report.h"
#include "base/run.h"
#include "web/marks.h"

enum { MEMORY_CAP = 1 << 30, MOST_RLE_BYTES = 1 << 24 };

// They appear in the message for a rule that is not found.
static const char *const FOLDERS[] = {"the files opened here", "the page's own", NULL};

struct web_desk {
    life_allocator allocator;
    list answer;  // of char
    list shelf;   // of char: a path and then a text for each file, all terminated
    char notes[LIFE_MESSAGE_SIZE];
    life_report report;
};

// ---- Answers ----

static bool say(web_desk *desk, const char *line) {
    return list_append(&desk->answer, line, strlen(line)) && list_append(&desk->answer, "\n", 1);
}

static bool say_number(web_desk *desk, life_int number) {
    char text[LIFE_INT_TEXT_SIZE];
    life_int_format(number, text);
    return say(desk, text);
}

static void keep_note(void *context, int64_t line, const char *text) {
    char *notes = context;
    (void)line;
    snprintf(notes + strlen(notes), LIFE_MESSAGE_SIZE - strlen(notes), "%s\n", text);
}

static life_report *begin(web_desk *desk) {
    desk->answer.count = 0;
    desk->notes[0] = '\0';
    desk->report = (life_report){.note = keep_note, .context = desk->notes};
    return &desk->report;
}

static life_status unless_full(web_desk *desk, bool fits) {
    return fits ? LIFE_OK : report_error(&desk->report, LIFE_NO_MEMORY, 0, "out of memory");
}

const char *web_answer(const web_desk *desk) {
    return desk->report.error[0] != '\0' ? desk->report.error : desk->answer.items;
}

size_t web_answer_size(const web_desk *desk) {
    return desk->report.error[0] != '\0' ? strlen(desk->report.error) : desk->answer.count;
}

const char *web_notes(const web_desk *desk) { return desk->notes; }

// The script writes these itself, so one that does not fit is all that can go wrong. It reads as too big.
static life_int number_in(const char *text) {
    life_int number = {{0}};
    return life_int_parse(text, strlen(text), &number) ? number : int_power_of_two(64 * LIFE_INT_WORDS - 2);
}

web_desk *web_open_desk(void) {
    life_allocator allocator = allocator_of(NULL);
    web_desk *desk = memory_allocate(&allocator, 1, sizeof *desk);
    if (desk != NULL) {
        desk->allocator = allocator;
        desk->answer = desk->shelf = list_of(&desk->allocator, sizeof(char));
    }
    return desk;
}

void web_close_desk(web_desk *desk) {
    life_allocator allocator = desk->allocator;
    list_free(&desk->answer);
    list_free(&desk->shelf);
    memory_release(&allocator, desk, 1, sizeof *desk);
}

// ---- Making universes ----

life_status web_shelve(web_desk *desk, const char *file_name, const char *text, bool is_users) {
    char path[LIFE_MESSAGE_SIZE];
    size_t before = desk->shelf.count;
    snprintf(path, sizeof path, "%s/%s", FOLDERS[!is_users], file_name);
    bool fits = list_append(&desk->shelf, path, strlen(path) + 1) &&
                list_append(&desk->shelf, text, strlen(text) + 1);
    desk->shelf.count = fits ? desk->shelf.count : before;
    begin(desk);
    return unless_full(desk, fits);
}

// The latest of a name counts.
static int read_from_shelf(void *context, const char *path, const life_sink *sink) {
    const list *shelf = context;
    const char *found = NULL;
    for (size_t at = 0; at < shelf->count;) {
        const char *name = (const char *)shelf->items + at;
        const char *text = name + strlen(name) + 1;
        found = strcmp(name, path) == 0 ? text : found;
        at += strlen(name) + strlen(text) + 2;
    }
    if (found != NULL) {
        sink->write(sink->context, found, strlen(found));
    }
    return found != NULL ? 0 : ENOENT;
}

life_universe *web_load(web_desk *desk, const char *seed, size_t size, const char *file_name,
                        const char *rule_file, const char *stand_in, bool marks) {
    life_rule_options rules = {marks, rule_file, FOLDERS, 1, read_from_shelf, &desk->shelf};
    life_request request = {.file_name = file_name, .rule = stand_in[0] != '\0' ? stand_in : NULL};
    life_options options = {.threads = 1, .memory = MEMORY_CAP};
    life_universe *universe = NULL;
    life_load_with(seed, size, &request, &rules, &options, &universe, begin(desk));
    return universe;
}

life_universe *web_copy(web_desk *desk, life_universe *universe) {
    life_universe *copy = NULL;
    life_copy(universe, &copy, begin(desk));
    return copy;
}

life_status web_label(web_desk *desk, life_universe *universe, const char *rule, const char *generation,
                      const char *name, const char *comments) {
    life_status status = life_set_generation(universe, number_in(generation), begin(desk));
    if (status == LIFE_OK && rule[0] != '\0') {
        status = life_set_rule_text(universe, rule, NULL, &desk->report);
    }
    return status == LIFE_OK ? life_set_text(universe, name, comments, &desk->report) : status;
}

// ---- State and time ----

life_status web_describe(web_desk *desk, life_universe *universe) {
    life_info info = life_get_info(universe);
    begin(desk);
    return unless_full(desk, say_number(desk, info.generation) &&
                                 say_number(desk, life_int_of(info.shape.width)) &&
                                 say_number(desk, life_int_of(info.shape.height)) && say(desk, info.name) &&
                                 say(desk, info.comments));
}

life_status web_measure(web_desk *desk, life_universe *universe) {
    life_int population = {{0}};
    life_box box = {0};
    life_status status = life_population(universe, &population, begin(desk));
    status = status == LIFE_OK ? life_bounds(universe, &box, &desk->report) : status;
    const life_int numbers[] = {
        life_get_info(universe).generation, population, box.left, box.top, box.right, box.bottom};
    for (int n = 0; status == LIFE_OK && n < (box.empty ? 2 : 6); n++) {
        status = unless_full(desk, say_number(desk, numbers[n]));
    }
    return status;
}

static bool has_time_left(void *deadline, const life_int *generation) {
    (void)generation;
    return system_clock.elapsed(NULL) < *(const double *)deadline;
}

life_status web_approach(web_desk *desk, life_universe *universe, const char *generation, double seconds) {
    double deadline = system_clock.elapsed(NULL) + seconds;
    life_int remaining = int_subtract(number_in(generation), life_get_info(universe).generation);
    life_status status =
        life_advance(universe, remaining, &(life_monitor){has_time_left, &deadline}, begin(desk));
    bool is_well = status == LIFE_OK || status == LIFE_STOPPED;
    return is_well ? unless_full(desk, say_number(desk, life_get_info(universe).generation)) : status;
}

// ---- Cells ----

// Room in the answer for an item for each of the window's cells; NULL if there is none.
static void *room_for(web_desk *desk, const life_window *window, size_t item_size) {
    begin(desk);
    return list_extend(&desk->answer, (size_t)max_i64(window->width * window->height, 1) * item_size);
}

life_status web_look(web_desk *desk, life_universe *universe, const char *x, const char *y, int width,
                     int height, int scale) {
    life_window window = {number_in(x), number_in(y), width, height};
    uint8_t *squares = room_for(desk, &window, 1);
    return squares == NULL ? unless_full(desk, false)
           : scale == 0    ? life_get_cells(universe, &window, squares, &desk->report)
                           : life_get_density(universe, &window, scale, squares, &desk->report);
}

life_status web_explain(web_desk *desk, life_universe *universe, life_universe *next, const char *x,
                        const char *y, int width, int height) {
    life_window window = {number_in(x), number_in(y), width, height};
    web_mark *marks = room_for(desk, &window, sizeof *marks);
    return marks == NULL ? unless_full(desk, false)
                         : mark_cells(universe, next, &window, marks, &desk->report);
}

life_status web_set_cell(web_desk *desk, life_universe *universe, const char *x, const char *y, int state) {
    return life_set_cells(universe, &(life_window){number_in(x), number_in(y), 1, 1},
                          &(uint8_t){(uint8_t)state}, begin(desk));
}

static bool keep_rle(void *context, const char *bytes, size_t size) {
    list *answer = context;
    return answer->count + size <= MOST_RLE_BYTES && list_append(answer, bytes, size);
}

life_status web_write_rle(web_desk *desk, life_universe *universe) {
    life_report *report = begin(desk);
    life_status status = life_save(universe, LIFE_FORMAT_RLE, &(life_sink){keep_rle, &desk->answer}, report);
    return status == LIFE_WRITE_FAILED
               ? report_error(report, LIFE_TOO_BIG, 0, "the RLE is over the limit of %d MiB",
                              MOST_RLE_BYTES >> 20)
               : status;
}
