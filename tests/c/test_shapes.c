// What is there for arrays of awkward shapes and types, on each kernel: stencils, folded fields, counting on
// the way, and numbers in and out. Every array has just its own size, so that a sanitizer sees any overrun.
#include <stdlib.h>
#include <string.h>

#include "arrays/by_stencil.h"
#include "life_analysis.h"
#include "reference.h"
#include "rules/families/families.h"
#include "support.h"
#include "universe/universe.h"

extern const kernel software_avx512_kernel;

static size_t size_of(plain_shape shape) { return (size_t)(shape.width * shape.height); }

static life_grid grid_of(plain_shape shape) {
    life_grid space = {.edges = shape.edges, .width = shape.width, .height = shape.height};
    return space;
}

// ---- Stencils ----

// Gives the cells' next states, under a rule in which those past 1 decay.
static plain_field after_decay(plain_shape shape, const uint8_t *cells, const rule_table *table, int states) {
    plain_field next = {shape, calloc(size_of(shape), 1)};
    for (size_t n = 0; n < size_of(shape); n++) {
        next.cells[n] = cells[n] == 1;
    }
    plain_step_under(&next, table);
    for (size_t n = 0; n < size_of(shape); n++) {
        bool lives = next.cells[n] == 1 && cells[n] <= 1;
        next.cells[n] = (uint8_t)(lives ? 1 : cells[n] == 0 ? 0 : (cells[n] + 1) % states);
    }
    return next;
}

// It takes one field, and then several in place.
static void check_stencil(test_tally *tally, const kernel *tested, plain_shape shape, int states,
                          uint64_t *random) {
    const int64_t fields = shape.width * shape.height < 100 ? 130 : 2;
    const life_grid space = grid_of(shape);
    const rule_table table = random_table(random);
    uint8_t packed[STENCIL_TABLE_BYTES];
    table_pack(&table, packed);
    const stencil_rule rule = stencil_to_step(&space, packed, states);
    uint8_t *room = calloc(stencil_bytes(&space, fields), 1);
    const stencil field = stencil_in(&space, fields, room);
    plain_shape stacked = {shape.rule, shape.edges, shape.width, fields * shape.height};
    plain_field before = plain_soup(stacked, 0, random);
    plain_field after = plain_soup(stacked, 0, random);
    plain_field first = plain_soup(shape, 0, random);
    for (size_t n = 0; n < size_of(stacked); n += 3) {
        before.cells[n] = (uint8_t)(next_random(random) % (uint64_t)states);
    }
    memcpy(after.cells, before.cells, size_of(stacked));
    tested->apply_stencil(&field, &rule, before.cells, 1, first.cells);
    tested->apply_stencil(&field, &rule, after.cells, fields, after.cells);
    int wrong = memcmp(first.cells, after.cells, size_of(shape)) != 0;
    for (size_t at = 0; at < size_of(stacked); at += size_of(shape)) {
        plain_field expected = after_decay(shape, before.cells + at, &table, states);
        wrong += memcmp(after.cells + at, expected.cells, size_of(shape)) != 0;
        plain_free(&expected);
    }
    EXPECT(tally, wrong == 0);
    plain_free(&before);
    plain_free(&after);
    plain_free(&first);
    free(room);
}

// The last few have two bands or more, or end with one, or are turned.
static void test_stencils(test_tally *tally, const kernel *tested, uint64_t *random) {
    static const int64_t SIZES[][2] = {{1, 1},   {2, 1},    {1, 2},    {3, 5},   {9, 7},
                                       {64, 1},  {13, 5},   {70, 3},   {64, 96}, {64, 97},
                                       {64, 98}, {1, 6200}, {6200, 1}, {6200, 3}};
    static const int STATES[] = {2, 3, 256};
    for (size_t n = 0; n < 2 * sizeof SIZES / sizeof *SIZES; n++) {
        plain_shape shape = {conway(), n % 2 == 0 ? LIFE_EDGES_TORUS : LIFE_EDGES_DEAD, SIZES[n / 2][0],
                             SIZES[n / 2][1]};
        check_stencil(tally, tested, shape, STATES[n % 3], random);
    }
}

// ---- Numbers ----

static void test_halves(test_tally *tally, const kernel *tested) {
    uint8_t all[256];
    uint8_t back[256];
    uint16_t halves[256];
    for (int n = 0; n < 256; n++) {
        all[n] = (uint8_t)n;
    }
    tested->widen_bytes(all, &(life_numbers){halves, 256, 2, true});
    EXPECT(tally, halves[0] == 0 && halves[1] == 0x3c00 && halves[255] == 0x5bf8);
    EXPECT(tally, tested->narrow(&(life_numbers){halves, 256, 2, true}, back) && memcmp(all, back, 256) == 0);
    int accepted = 0;
    for (int bits = 0; bits <= UINT16_MAX; bits++) {
        accepted += tested->narrow(&(life_numbers){&(uint16_t){(uint16_t)bits}, 1, 2, true}, back);
    }
    EXPECT(tally, accepted == 256);
}

static void check_gathering(test_tally *tally, int64_t fields, int64_t height, int64_t width) {
    const int64_t count = fields * height * width;
    uint8_t *bytes = calloc((size_t)count, 1);
    uint8_t *cells = calloc((size_t)count, 1);
    if (EXPECT(tally, bytes != NULL && cells != NULL) && bytes != NULL && cells != NULL) {
        for (int64_t n = 0; n < count; n++) {
            bytes[n] = (uint8_t)(n % 251);
        }
        life_strided array = {bytes, 3, (int64_t[]){fields, height, width},
                              (int64_t[]){1, fields, fields * height}};
        life_gather(&array, 0, cells);
        int wrong = 0;
        for (int64_t n = 0; n < count; n++) {
            wrong +=
                cells[n] != bytes[n / width / height + fields * (n / width % height + height * (n % width))];
        }
        EXPECT(tally, wrong == 0);
    }
    free(bytes);
    free(cells);
}

// The last fields fill only a part of a line.
static void test_column_major(test_tally *tally, uint64_t *random) {
    enum { FIELDS = 515, WIDTH = 4, HEIGHT = 3 };
    uint8_t before[WIDTH][HEIGHT][FIELDS];
    uint8_t after[WIDTH][HEIGHT][FIELDS];
    plain_shape shape = {conway(), LIFE_EDGES_DEAD, WIDTH, HEIGHT};
    plain_field field = plain_soup(shape, 0, random);
    for (int n = 0; n < WIDTH * HEIGHT; n++) {
        memset(before[n % WIDTH][n / WIDTH], field.cells[n], FIELDS);
    }
    life_rule *rule = NULL;
    life_rule_parse("Life", NULL, NULL, &rule, NULL, NULL);
    test_heap heap = {.fail_at = 1};
    life_options options = {.allocator = test_heap_allocator(&heap)};
    life_column_major job = {rule, grid_of(shape), FIELDS, 2, (uint8_t *)before, (uint8_t *)after};
    EXPECT(tally, life_step_column_major(&job, &options, NULL, NULL) == LIFE_NO_MEMORY);
    EXPECT(tally, life_step_column_major(&job, &options, NULL, NULL) == LIFE_OK && test_heap_is_clean(&heap));
    plain_step(&field, 2);
    for (int n = 0; n < WIDTH * HEIGHT; n++) {
        EXPECT(tally, after[n % WIDTH][n / WIDTH][FIELDS - 1] == field.cells[n]);
    }
    job.grid.edges = LIFE_EDGES_KLEIN;
    EXPECT(tally, life_step_column_major(&job, NULL, NULL, NULL) == LIFE_BAD_ARGUMENT);
    life_rule_free(rule);
    plain_free(&field);
}

// ---- Folded fields, and counting ----

static step_count count_plain_step(const plain_field *field, const rule_table *table) {
    plain_field next = after_decay(field->shape, field->cells, table, LIFE_STATES);
    step_count counted = {0};
    for (size_t n = 0; n < size_of(field->shape); n++) {
        counted.alive += next.cells[n];
        counted.born += next.cells[n] > field->cells[n];
        field->cells[n] = next.cells[n];
    }
    plain_free(&next);
    return counted;
}

// Each of the two runs is longer than a halo is deep.
static void check_field(test_tally *tally, plain_shape shape, const rule_table *table, uint64_t *random) {
    enum { GENERATIONS = 35 };
    plain_field field = plain_soup(shape, 0, random);
    life_universe *universe = universe_from(&field, shape.edges, NULL, 0, 0);
    char text[RULE_TEXT_SIZE];
    spell_map(table, text);
    step_count counts[GENERATIONS] = {{0}};
    run progress = run_of(NULL, &system_clock);
    EXPECT(tally, set_rule_text(universe, text, NULL) == LIFE_OK &&
                      universe_run_counting(universe, GENERATIONS, counts, &progress, NULL) == LIFE_OK &&
                      life_advance(universe, life_int_of(GENERATIONS), NULL, NULL) == LIFE_OK);
    int wrong = 0;
    for (int n = 0; n < 2 * GENERATIONS; n++) {
        step_count expected = count_plain_step(&field, table);
        wrong += n < GENERATIONS && (counts[n].alive != expected.alive || counts[n].born != expected.born);
    }
    EXPECT(tally, wrong == 0 && universe_matches(universe, &field, 0, 0));
    life_free(universe);
    plain_free(&field);
}

static void test_fields(test_tally *tally, uint64_t *random) {
    static const int64_t SIZES[][2] = {{1024, 1}, {1531, 1}, {1027, 2}, {1100, 9}, {70, 30}};
    for (size_t n = 0; n < 6 * sizeof SIZES / sizeof *SIZES; n++) {
        rule_table table = n % 3 == 0 ? random_table(random)
                                      : plain_table(n % 3 == 1 ? conway() : random_rule(random, true));
        plain_shape shape = {conway(), n % 2 == 0 ? LIFE_EDGES_TORUS : LIFE_EDGES_DEAD, SIZES[n / 6][0],
                             SIZES[n / 6][1]};
        check_field(tally, shape, &table, random);
    }
}

static void test_floats_in_and_neighbours_out(test_tally *tally) {
    float values[] = {0, 1, 0, 0, 255, 0, 0, 1, 0};
    const life_numbers numbers = {values, 9, sizeof(float), true};
    const life_grid space = {.edges = LIFE_EDGES_DEAD, .width = 3, .height = 3};
    uint8_t cells[9];
    uint8_t counts[9] = {0};
    life_rule *rule = NULL;
    EXPECT(tally, life_narrow(&numbers, cells) && cells[1] == 1 && cells[4] == 255);
    EXPECT(tally, life_rule_parse("Life", NULL, NULL, &rule, NULL, NULL) == LIFE_OK);
    EXPECT(tally, life_count_in_fields(rule, &space, cells, 1, counts, true, NULL, NULL) == LIFE_OK);
    life_widen(counts, &numbers);
    EXPECT(tally, values[0] == 2 && values[1] == 1 && values[3] == 3 && values[8] == 2);
    float half = 0.5f;
    EXPECT(tally, !life_narrow(&(life_numbers){&half, 1, sizeof half, true}, cells));
    life_rule_free(rule);
}

int main(void) {
    test_tally tally = {0};
    uint64_t random = 1;
    for (size_t n = 0; kernel_at(n) != NULL; n++) {
        if (kernel_at(n)->needs <= cpu_level_here()) {
            test_stencils(&tally, kernel_at(n), &random);
            test_halves(&tally, kernel_at(n));
        }
    }
    test_stencils(&tally, &software_avx512_kernel, &random);
    for (int64_t n = 0; n < 12; n++) {
        check_gathering(&tally, n % 2 == 0 ? 3 : 130, 1 + n % 3 * 4, 2 + n);
    }
    test_column_major(&tally, &random);
    test_fields(&tally, &random);
    test_floats_in_and_neighbours_out(&tally);
    return test_summary(&tally, "shapes");
}
