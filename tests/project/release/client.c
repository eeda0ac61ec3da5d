// A program written against the first release. It calls every function of that header, and fills each struct
// by position, so a member that moves or appears fails to compile. Never change it: add another.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game_of_life.h"

_Static_assert(sizeof(life_rule) == 4 && sizeof(life_shape) == 24, "these two are frozen");

static const char GLIDER[] = "A title\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

static void hear(void *context, int64_t line, const char *text) {
    printf("%s on line %" PRId64 ": %s\n", (const char *)context, line, text[0] != '\0' ? "heard" : "empty");
}

static bool print_bytes(void *context, const char *bytes, size_t size) {
    return fwrite(bytes, 1, size, context) == size;
}

static bool keep_going(void *context, const life_int *generation) {
    return ++*(int *)context > 0 && generation != NULL;
}

static void *resize(void *context, void *block, size_t old_size, size_t new_size) {
    char *resized = aligned_alloc(64, (new_size + 63) / 64 * 64);
    if (resized != NULL) {
        memset(resized, 0, new_size);
        if (block != NULL) {
            memcpy(resized, block, old_size < new_size ? old_size : new_size);
        }
        free(block);
        *(size_t *)context += new_size - old_size;
    }
    return resized;
}

static void release(void *context, void *block, size_t size) {
    *(size_t *)context -= size;
    free(block);
}

static void show_int(const char *label, life_int value) {
    char text[LIFE_INT_TEXT_SIZE];
    life_int_format(value, text);
    printf(" %s %s", label, text);
}

static void show(const char *title, life_status status, life_universe *universe) {
    life_info info = life_get_info(universe);
    life_int population = {{0}};
    life_box box = {true, population, population, population, population};
    char rule[LIFE_RULE_TEXT_SIZE];
    life_rule_format(info.shape.rule, rule);
    life_population(universe, &population, NULL);
    life_bounds(universe, &box, NULL);
    printf("%s: status %d, %s, edges %d, %" PRId64 "x%" PRId64 ", '%s' '%s',", title, status, rule,
           info.shape.edges, info.shape.width, info.shape.height, info.name, info.comments);
    show_int("generation", info.generation);
    show_int("population", population);
    if (!box.empty) {
        show_int("left", box.left);
        show_int("top", box.top);
        show_int("right", box.right);
        show_int("bottom", box.bottom);
    }
    printf("\n");
}

static void use_the_plane(life_universe *plane) {
    life_int far = {{0}};
    int64_t small = 0;
    int64_t series[3] = {0};
    int64_t pair[2] = {0};
    int asked = 0;
    life_monitor monitor = {keep_going, &asked};
    show("series", life_series(plane, 3, series, &monitor, NULL), plane);
    life_list_cells(plane, pair, 1, NULL);
    printf("last %" PRId64 ", listed %d\n", series[2], pair[0] > 0 || pair[1] > 0);
    show("engine", life_set_engine(plane, LIFE_ENGINE_HASHLIFE, NULL), plane);
    printf("engine %d, parsed %d\n", life_get_info(plane).engine,
           life_int_parse("1000000000000000000000001", 25, &far));
    printf("fits %d\n", life_int_to_i64(far, &small));
    show("far", life_advance(plane, far, &monitor, NULL), plane);
    show("no field engine", life_set_engine(plane, LIFE_ENGINE_FIELD, NULL), plane);
    show("no B0", life_set_rule(plane, (life_rule){1, 0}, NULL), plane);
    show("backwards", life_advance(plane, life_int_of(-1), NULL, NULL), plane);
}

static void use_cells(life_universe *field, life_universe *glider) {
    life_window whole = {life_int_of(0), life_int_of(0), 8, 6};
    life_window row = {life_int_of(1), life_int_of(2), 3, 1};
    life_transform turn = {true, true, false, life_int_of(7), life_int_of(3)};
    uint8_t cells[3] = {1, 0, 7};
    uint8_t shade = 0;
    show("random", life_fill_random(field, &whole, 0.4, 9, NULL), field);
    show("cleared", life_clear(field, NULL), field);
    show("set", life_set_cells(field, &row, cells, NULL), field);
    show("placed", life_place(field, glider, &turn, NULL), field);
    life_get_cells(field, &row, cells, NULL);
    life_get_density(field, &(life_window){whole.x, whole.y, 1, 1}, 3, &shade, NULL);
    printf("cells %d%d%d, shade %d\n", cells[0], cells[1], cells[2], shade);
    show("rule", life_set_rule(field, (life_rule){1 << 3 | 1 << 6, 1 << 2 | 1 << 3}, NULL), field);
    show("renumbered", life_set_generation(field, life_int_of(40), NULL), field);
    show("named", life_set_text(field, "Name", "A comment", NULL), field);
}

static void use_time(life_universe *field) {
    life_universe *copy = NULL;
    life_watch *watch = NULL;
    life_cycle cycle = {false, 0, 0};
    bool same = false;
    life_copy(field, &copy, NULL);
    life_watch_create(field, &watch, NULL);
    life_watch_run(watch, 500, &cycle, NULL, NULL);
    show("stepped", life_advance(copy, life_int_of(2), NULL, NULL), copy);
    life_same_cells(field, copy, &same, NULL);
    printf("cycle %d %" PRIu64 " %" PRIu64 ", same %d\n", cycle.found, cycle.start, cycle.period, same);
    life_watch_free(watch);
    life_free(copy);
}

static void save_in_every_format(life_universe *field) {
    life_sink sink = {print_bytes, stdout};
    for (int format = LIFE_FORMAT_AUTO; format <= LIFE_FORMAT_FRAME; format++) {
        printf("-- %d %s\n", format, life_format_name(format));
        printf("status %d\n", life_save(field, format, &sink, NULL));
    }
}

static void use_a_batch(void) {
    uint8_t cells[2][9] = {{0, 1, 0, 0, 1, 0, 0, 1, 0}, {1, 1, 0, 1, 0, 0, 0, 0, 0}};
    life_batch batch = {{{8, 12}, LIFE_EDGES_DEAD, 3, 3}, 2, cells[0], cells[0]};
    printf("batch %d ", life_advance_batch(&batch, life_int_of(1), NULL, NULL, NULL));
    for (int n = 0; n < 18; n++) {
        printf("%d", cells[n / 9][n % 9]);
    }
    printf("\n");
}

int main(void) {
    size_t held = 0;
    char label[] = "note";
    life_report report = {hear, label, 0, ""};
    life_options options = {LIFE_ENGINE_AUTO, 1, 64 << 20, {resize, release, &held}};
    life_request request = {LIFE_FORMAT_AUTO, NULL, "a.rle", NULL, LIFE_EDGES_UNSET, 0, 0, LIFE_HOME_PLANE};
    life_shape shape = {{0, 0}, LIFE_EDGES_UNSET, 0, 0};
    life_universe *glider = NULL;
    life_universe *field = NULL;
    printf("known %d %d\n", life_version()[0] != '\0', life_kernel(&report) != NULL);
    printf("list ends at %zu\n", life_seed_end("1 2\n-1 -1\ny\n", 12));
    printf("bad rule %d\n", life_rule_parse("B9/S", &shape, &report));
    printf("bad seed %d\n", life_load("x = 1, y = 1\no?!", 16, &request, &options, &glider, &report));
    printf("on line %" PRId64 "\n", report.line);
    printf("rule %d\n", life_rule_parse("23/3:T8,6", &shape, &report));
    life_status status = life_create(&shape, &options, &field, &report);
    show("created", status, field);
    status = life_load(GLIDER, strlen(GLIDER), &request, &options, &glider, &report);
    printf("loaded %d\n", status);
    use_cells(field, glider);
    use_time(field);
    save_in_every_format(field);
    use_the_plane(glider);
    use_a_batch();
    life_free(field);
    life_free(glider);
    printf("held %zu\n", held);
    return 0;
}
