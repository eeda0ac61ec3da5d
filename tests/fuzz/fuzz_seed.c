// Any bytes are a seed or get a printable error. A seed is stepped, written and read back.
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/list.h"
#include "fuzz.h"

// A short input can describe a vast universe, which would only slow the search.
enum { MEMORY_CAP = 8 << 20, MOST_CELLS = 1 << 14, MOST_DRAWN_SIDE = 1 << 9 };

static const life_rule_options NO_MARKS = {.drops_marks = true};

// Their count shares no factor with that of the formats below, so that each meets them all.
static const life_request REQUESTS[] = {
    {.rules = &NO_MARKS},
    {.home = LIFE_HOME_BY_FORMAT},
    {.home = LIFE_HOME_BY_FORMAT},
    {.home = LIFE_HOME_FIELD},
    {.home = LIFE_HOME_PLANE, .file_name = "seed.cells"},
    {.width = 65, .height = 9, .edges = LIFE_EDGES_DEAD},
    {.rule = "B36/S23:T30,20"},
    {.alive = "#1■"},
    {.is_dialogue = true},
    {.format = LIFE_FORMAT_BOARD},
    {.format = LIFE_FORMAT_XY, .edges = LIFE_EDGES_PLANE},
    {.format = LIFE_FORMAT_RLE},
    {.format = LIFE_FORMAT_LIFE105},
    {.format = LIFE_FORMAT_MACROCELL},
    {.format = LIFE_FORMAT_APGCODE},
    {.format = LIFE_FORMAT_MCELL},
    {.rule = "345/2/40"},
};

static const life_format WRITTEN[] = {LIFE_FORMAT_RLE,     LIFE_FORMAT_MACROCELL, LIFE_FORMAT_LIFE105,
                                      LIFE_FORMAT_LIFE106, LIFE_FORMAT_BOARD,     LIFE_FORMAT_CELLS,
                                      LIFE_FORMAT_FRAME,   LIFE_FORMAT_PBM};

static const life_options OPTIONS = {.threads = 1, .memory = MEMORY_CAP};

static void check_note(void *context, int64_t line, const char *text) {
    (void)context;
    assert(line >= 0 && is_printable(text));
}

static bool keep(void *context, const char *bytes, size_t size) {
    char *added = list_extend(context, size);
    if (added != NULL) {
        memcpy(added, bytes, size);
    }
    return added != NULL;
}

static bool is_within(life_int first, life_int last, int64_t side) {
    return int_clamp(int_subtract(last, first), side) < side;
}

static bool is_quick_to_write(life_universe *universe, life_format format) {
    life_int population = {{0}};
    life_box box = {0};
    life_grid grid = life_get_info(universe).grid;
    bool known = life_population(universe, &population, NULL) == LIFE_OK &&
                 life_bounds(universe, &box, NULL) == LIFE_OK;
    bool is_drawn = format == LIFE_FORMAT_BOARD || format == LIFE_FORMAT_CELLS ||
                    format == LIFE_FORMAT_FRAME || format == LIFE_FORMAT_PBM;
    bool is_small = max_i64(grid.width, grid.height) < MOST_DRAWN_SIDE &&
                    is_within(box.left, box.right, MOST_DRAWN_SIDE) &&
                    is_within(box.top, box.bottom, MOST_DRAWN_SIDE);
    bool is_sparse = int_clamp(population, MOST_CELLS) < MOST_CELLS;
    return known && (is_sparse || format == LIFE_FORMAT_MACROCELL) && (is_small || !is_drawn);
}

static void compare(life_universe *original, life_universe *copy, life_format format) {
    life_int before;
    life_int after;
    if (life_population(original, &before, NULL) == LIFE_OK &&
        life_population(copy, &after, NULL) == LIFE_OK) {
        assert(int_compare(before, after) == 0);
    }
    bool same = false;
    bool is_full = format != LIFE_FORMAT_LIFE106;
    if (is_full && life_same_cells(original, copy, &same, NULL) == LIFE_OK) {
        life_info a = life_get_info(original);
        life_info b = life_get_info(copy);
        assert(same || (format == LIFE_FORMAT_FRAME && (a.grid.width == 0 || a.grid.height == 0)));
        assert(strcmp(life_get_rule(original), life_get_rule(copy)) == 0);
        assert(a.grid.edges == b.grid.edges && a.grid.width == b.grid.width &&
               a.grid.height == b.grid.height);
        assert(int_compare(a.generation, b.generation) == 0);
    }
}

// A frame only names a rule file.
static bool must_open(const life_universe *universe, life_format format) {
    return format != LIFE_FORMAT_FRAME || !life_rule_describe(life_get_info(universe).rule).is_users_own;
}

static void write_and_read_back(life_universe *universe, life_format format) {
    life_allocator allocator = allocator_of(NULL);
    list file = list_of(&allocator, 1);
    life_status status =
        life_save(universe, format, &(life_sink){keep, &file}, &(life_report){.note = check_note});
    bool may_refuse_states = life_get_states(universe) > 2 && format != LIFE_FORMAT_RLE &&
                             format != LIFE_FORMAT_MACROCELL && format != LIFE_FORMAT_FRAME;
    bool is_refused = status == LIFE_NO_MEMORY || status == LIFE_TOO_BIG ||
                      (status == LIFE_BAD_ARGUMENT && may_refuse_states);
    assert(status == LIFE_OK || (is_refused && file.count == 0));
    life_universe *copy = NULL;
    if (status == LIFE_OK && must_open(universe, format)) {
        status = life_load(file.items, file.count, NULL, &OPTIONS, &copy, NULL);
        assert(status == LIFE_OK || status == LIFE_NO_MEMORY);
    }
    if (copy != NULL) {
        compare(universe, copy, format);
    }
    life_free(copy);
    list_free(&file);
}

// The room is exact, so that the sanitizer sees any overrun.
static void check_plain_rows(const char *text, size_t size) {
    char *plain = malloc(2 * size + 1);
    assert(plain == NULL || life_plain_rows(text, size, plain) <= 2 * size + 1);
    free(plain);
}

// The input's length chooses the request, the pick and the format, so every file is a seed as it stands.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    life_request request = REQUESTS[size % (sizeof REQUESTS / sizeof *REQUESTS)];
    life_format format = WRITTEN[size % (sizeof WRITTEN / sizeof *WRITTEN)];
    life_report report = {.note = check_note};
    life_universe *universe = NULL;
    request.pick = size / 2 % 7 < 4 ? 0 : size / 2 % 7 - 3;
    if (life_load((const char *)data, size, &request, &OPTIONS, &universe, &report) == LIFE_OK) {
        life_status status = life_advance(universe, life_int_of((int64_t)size % 3), NULL, NULL);
        assert(status == LIFE_OK || status == LIFE_NO_MEMORY || status == LIFE_TOO_BIG);
    } else {
        assert(universe == NULL && is_printable(report.error));
    }
    if (universe != NULL && is_quick_to_write(universe, format)) {
        write_and_read_back(universe, format);
    }
    life_free(universe);
    check_plain_rows((const char *)data, size);
    return 0;
}
