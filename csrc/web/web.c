#include "web/web.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "life_analysis.h"
#include "web/verdict.h"

enum { MEMORY_CAP = 1 << 30, MOST_RLE_BYTES = 1 << 24 };

// They appear in the message for a rule that is not found.
static const char *const FOLDERS[] = {"the files opened here", "the page's own", NULL};

typedef struct {
    char *bytes;
    size_t size;
    size_t capacity;
} buffer;

struct web_session {
    buffer answer;
    buffer rule_store;  // a path and then a text for each file, all terminated
    char notes[LIFE_MESSAGE_SIZE];
    life_report report;
};

// The first of so many more bytes; NULL without memory.
static char *extend(buffer *whole, size_t added) {
    size_t size = whole->size + added;
    size_t capacity = size < whole->capacity ? whole->capacity : 2 * size + 1;
    char *bytes = capacity > whole->capacity ? realloc(whole->bytes, capacity) : whole->bytes;
    *whole = bytes != NULL ? (buffer){bytes, size, capacity} : *whole;
    return bytes != NULL ? bytes + size - added : NULL;
}

static bool append(buffer *whole, const char *bytes, size_t size) {
    char *added = extend(whole, size);
    return added != NULL && memcpy(added, bytes, size) != NULL;
}

// ---- Answers ----

static bool say(web_session *session, const char *line) {
    return append(&session->answer, line, strlen(line)) && append(&session->answer, "\n", 1);
}

static bool say_number(web_session *session, life_int number) {
    char text[LIFE_INT_TEXT_SIZE];
    life_int_format(number, text);
    return say(session, text);
}

static void keep_note(void *context, int64_t line, const char *text) {
    char *notes = context;
    (void)line;
    snprintf(notes + strlen(notes), LIFE_MESSAGE_SIZE - strlen(notes), "%s\n", text);
}

static life_report *begin(web_session *session) {
    session->answer.size = 0;
    session->notes[0] = '\0';
    session->report = (life_report){.note = keep_note, .context = session->notes};
    return &session->report;
}

static life_status unless_full(web_session *session, bool fits) {
    if (!fits) {
        snprintf(session->report.error, LIFE_MESSAGE_SIZE, "out of memory");
    }
    return fits ? LIFE_OK : LIFE_NO_MEMORY;
}

const char *web_answer(const web_session *session) {
    return session->report.error[0] != '\0' ? session->report.error : session->answer.bytes;
}

size_t web_answer_size(const web_session *session) {
    return session->report.error[0] != '\0' ? strlen(session->report.error) : session->answer.size;
}

const char *web_notes(const web_session *session) { return session->notes; }

// The script writes these itself, so one that does not fit is all that can go wrong. It reads as too big.
static life_int number_in(const char *text) {
    life_int number = {.words[LIFE_INT_WORDS - 1] = UINT64_C(1) << 62};
    life_int_parse(text, strlen(text), &number);
    return number;
}

web_session *web_open_session(void) { return calloc(1, sizeof(web_session)); }

void web_close_session(web_session *session) {
    free(session->answer.bytes);
    free(session->rule_store.bytes);
    free(session);
}

// ---- Making universes ----

life_status web_store_rule(web_session *session, const char *file_name, const char *text, bool is_users) {
    char path[LIFE_MESSAGE_SIZE];
    buffer *store = &session->rule_store;
    size_t before = store->size;
    snprintf(path, sizeof path, "%s/%s", FOLDERS[!is_users], file_name);
    bool fits = append(store, path, strlen(path) + 1) && append(store, text, strlen(text) + 1);
    store->size = fits ? store->size : before;
    begin(session);
    return unless_full(session, fits);
}

// The latest of a name counts.
static int read_stored_rule(void *context, const char *path, const life_sink *sink) {
    const buffer *store = context;
    const char *found = NULL;
    for (size_t at = 0; at < store->size;) {
        const char *name = store->bytes + at;
        const char *text = name + strlen(name) + 1;
        found = strcmp(name, path) == 0 ? text : found;
        at += strlen(name) + strlen(text) + 2;
    }
    if (found != NULL) {
        sink->write(sink->context, found, strlen(found));
    }
    return found != NULL ? 0 : ENOENT;
}

static life_rule_options rules_of(web_session *session, const char *rule_file) {
    life_rule_options rules = {false, rule_file, FOLDERS, 1, read_stored_rule, &session->rule_store};
    return rules;
}

life_universe *web_load(web_session *session, const char *seed, size_t size, const char *file_name,
                        const char *rule_file, const char *grid) {
    life_report *report = begin(session);
    life_grid known = {0};
    life_rule_options rules = rules_of(session, rule_file);
    life_request request = {
        .file_name = file_name, .rules = &rules, .known_grid = grid != NULL ? &known : NULL};
    life_options options = {.threads = 1, .memory = MEMORY_CAP};
    life_universe *universe = NULL;
    if (grid == NULL || life_grid_parse(grid, &known, report) == LIFE_OK) {
        life_load(seed, size, &request, &options, &universe, report);
    }
    return universe;
}

life_universe *web_copy(web_session *session, life_universe *universe) {
    life_universe *copy = NULL;
    life_copy(universe, &copy, begin(session));
    return copy;
}

life_status web_label(web_session *session, life_universe *universe, const char *generation, const char *name,
                      const char *comments) {
    life_status status = life_set_generation(universe, number_in(generation), begin(session));
    return status == LIFE_OK ? life_set_text(universe, name, comments, &session->report) : status;
}

const char *web_rule_file(const life_universe *universe) {
    return life_rule_describe(life_get_info(universe).rule).file;
}

// A stored file comes first, since it may have been revised. The present rule's may have come inside a seed.
static life_status read_rule(web_session *session, const life_universe *universe, const char *text,
                             life_rule **rule, life_grid *grid) {
    life_status status = LIFE_BAD_RULE;
    for (int n = 0; status == LIFE_BAD_RULE && n < 2; n++) {
        life_rule_options rules = rules_of(session, n == 0 ? "" : web_rule_file(universe));
        status = life_rule_parse(text, &rules, NULL, rule, grid, begin(session));
    }
    return status;
}

life_status web_set_rule(web_session *session, life_universe *universe, const char *text) {
    life_report *report = &session->report;
    life_rule *rule = NULL;
    life_grid grid = {0};
    char suffix[LIFE_GRID_TEXT_SIZE] = "";
    life_status status = read_rule(session, universe, text, &rule, &grid);
    if (status == LIFE_OK && grid.edges != LIFE_EDGES_UNSET) {
        life_grid_format(&grid, suffix);
    }
    if (suffix[0] != '\0' && strcmp(suffix, life_get_grid(universe)) != 0) {
        snprintf(report->error, LIFE_MESSAGE_SIZE, "the grid cannot be changed here: leave out %s", suffix);
        status = LIFE_BAD_RULE;
    }
    status = status == LIFE_OK ? life_set_rule(universe, rule, report) : status;
    life_rule_free(rule);
    return status;
}

life_status web_list_rules(web_session *session) {
    bool fits = true;
    begin(session);
    for (size_t n = 0; fits && life_rule_common_name(n) != NULL; n++) {
        fits = say(session, life_rule_common_name(n));
    }
    return unless_full(session, fits);
}

size_t web_memory_used(const life_universe *universe) { return life_get_info(universe).memory_used; }

// ---- State and time ----

life_status web_describe(web_session *session, life_universe *universe) {
    life_info info = life_get_info(universe);
    begin(session);
    return unless_full(session, say_number(session, info.generation) &&
                                    say_number(session, life_int_of(info.grid.width)) &&
                                    say_number(session, life_int_of(info.grid.height)) &&
                                    say_number(session, life_int_of(life_rule_describe(info.rule).tiling)) &&
                                    say(session, info.name) && say(session, info.comments));
}

life_status web_describe_states(web_session *session, life_universe *universe) {
    const life_rule *rule = life_get_info(universe).rule;
    bool fits = true;
    begin(session);
    for (int state = 0; fits && state < life_get_states(universe); state++) {
        fits = say_number(session, life_int_of(life_rule_colour(rule, state))) &&
               say(session, life_rule_state_name(rule, state));
    }
    return unless_full(session, fits);
}

life_status web_measure(web_session *session, life_universe *universe) {
    life_int population = {{0}};
    life_box box = {0};
    life_status status = life_population(universe, &population, begin(session));
    status = status == LIFE_OK ? life_bounds(universe, &box, &session->report) : status;
    const life_int numbers[] = {
        life_get_info(universe).generation, population, box.left, box.top, box.right, box.bottom};
    for (int n = 0; status == LIFE_OK && n < (box.empty ? 2 : 6); n++) {
        status = unless_full(session, say_number(session, numbers[n]));
    }
    return status;
}

life_status web_read_count(web_session *session, const char *text) {
    life_int count = {{0}};
    life_status status = life_count_parse(text, &count, begin(session));
    return status == LIFE_OK ? unless_full(session, say_number(session, count)) : status;
}

static bool has_time_left(void *deadline, const life_int *generation) {
    (void)generation;
    return life_clock() < *(const double *)deadline;
}

life_status web_advance(web_session *session, life_universe *universe, const char *generations,
                        double seconds) {
    double deadline = life_clock() + seconds;
    life_status status = life_advance(universe, number_in(generations),
                                      &(life_monitor){has_time_left, &deadline}, begin(session));
    return status == LIFE_STOPPED ? LIFE_OK : status;
}

// ---- Cells ----

life_status web_look(web_session *session, life_universe *universe, const char *x, const char *y, int width,
                     int height, int scale, bool is_coloured) {
    life_report *report = begin(session);
    life_window window = {number_in(x), number_in(y), width, height};
    size_t count = (size_t)width * (size_t)height;
    size_t colour_bytes = is_coloured ? count * sizeof(uint32_t) : 0;
    void *answer = extend(&session->answer, colour_bytes + count);
    return answer == NULL ? unless_full(session, false)
           : scale == 0   ? life_get_cells(universe, &window, answer, report)
                          : life_get_colours(universe, &window, scale, (uint8_t *)answer + colour_bytes,
                                           is_coloured ? answer : NULL, report);
}

life_status web_explain(web_session *session, life_universe *universe, life_universe *next, const char *x,
                        const char *y, int width, int height) {
    life_report *report = begin(session);
    life_window window = {number_in(x), number_in(y), width, height};
    size_t count = (size_t)width * (size_t)height;
    life_outlook *cells = calloc(count + 1, sizeof *cells);
    life_status status =
        cells != NULL ? life_explain(universe, next, &window, cells, report) : unless_full(session, false);
    for (size_t n = 0; status == LIFE_OK && n < count; n++) {
        const double pair[] = {(double)cells[n].neighbours, cells[n].fate};
        status = unless_full(session, append(&session->answer, (const char *)pair, sizeof pair));
    }
    free(cells);
    return status;
}

life_status web_set_cell(web_session *session, life_universe *universe, const char *x, const char *y,
                         int state) {
    return life_set_cells(universe, &(life_window){number_in(x), number_in(y), 1, 1},
                          &(uint8_t){(uint8_t)state}, begin(session));
}

static bool keep_rle(void *context, const char *bytes, size_t size) {
    buffer *answer = context;
    return answer->size + size <= MOST_RLE_BYTES && append(answer, bytes, size);
}

life_status web_write_rle(web_session *session, life_universe *universe) {
    life_report *report = begin(session);
    life_status status =
        life_save(universe, LIFE_FORMAT_RLE, &(life_sink){keep_rle, &session->answer}, report);
    if (status == LIFE_WRITE_FAILED) {
        snprintf(report->error, LIFE_MESSAGE_SIZE, "the RLE is over the limit of %d MiB",
                 MOST_RLE_BYTES >> 20);
    }
    return status;
}

static bool keep_all(void *answer, const char *bytes, size_t size) { return append(answer, bytes, size); }

life_status web_write_seed(web_session *session, life_universe *universe) {
    bool is_tree = life_get_info(universe).engine == LIFE_ENGINE_HASHLIFE;
    life_status status = life_save(universe, is_tree ? LIFE_FORMAT_MACROCELL : LIFE_FORMAT_RLE,
                                   &(life_sink){keep_all, &session->answer}, begin(session));
    return status == LIFE_WRITE_FAILED ? unless_full(session, false) : status;
}

// ---- What it is ----

life_status web_identify(web_session *session, life_universe *universe, const char *names, double generations,
                         double work, double cost_of_states) {
    verdict_request request = {names, (int64_t)generations, (int64_t)work, (int64_t)cost_of_states};
    life_status status =
        verdict_write(universe, &request, &(life_sink){keep_all, &session->answer}, begin(session));
    return status == LIFE_WRITE_FAILED ? unless_full(session, false) : status;
}
