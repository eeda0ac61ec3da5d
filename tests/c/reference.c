#include "reference.h"

#include <stdlib.h>
#include <string.h>

#include "life_arrays.h"
#include "rules/families/counts.h"
#include "rules/rule.h"

life_counts conway(void) {
    life_counts rule = {1 << 3, 1 << 2 | 1 << 3};
    return rule;
}

uint64_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005 + 1442695040888963407;
    return *state >> 33;
}

life_counts random_rule(uint64_t *state, bool allow_b0) {
    uint16_t birth = next_random(state) & (allow_b0 ? 0x1ff : 0x1fe);
    life_counts rule = {birth, next_random(state) & 0x1ff};
    return rule;
}

static size_t size_of(const plain_field *field) { return (size_t)(field->shape.width * field->shape.height); }

plain_field plain_soup(plain_shape shape, int64_t border, uint64_t *state) {
    plain_field field = {shape, calloc((size_t)(shape.width * shape.height), 1)};
    for (int64_t y = border; y < shape.height - border; y++) {
        for (int64_t x = border; x < shape.width - border; x++) {
            field.cells[y * shape.width + x] = next_random(state) & 1;
        }
    }
    return field;
}

void plain_free(const plain_field *field) { free(field->cells); }

static int cell_at(const plain_field *field, int64_t x, int64_t y) {
    int64_t width = field->shape.width;
    int64_t height = field->shape.height;
    int64_t column = x < 0 ? width - 1 : x == width ? 0 : x;
    int64_t row = y < 0 ? height - 1 : y == height ? 0 : y;
    bool outside = field->shape.edges == LIFE_EDGES_DEAD && (column != x || row != y);
    return outside ? 0 : field->cells[row * width + column];
}

rule_table plain_table(life_counts rule) {
    rule_table table = {0};
    for (unsigned n = 0; n < NEIGHBOURHOODS; n++) {
        int neighbours = __builtin_popcount(n & MOORE_NEIGHBOURS);
        table.next[n] = (n & THE_CELL ? rule.survival : rule.birth) >> neighbours & 1;
    }
    return table;
}

rule_table random_table(uint64_t *state) {
    rule_table table = {0};
    for (unsigned n = 0; n < NEIGHBOURHOODS; n++) {
        table.next[n] = next_random(state) & 1;
    }
    return table;
}

static int neighbourhood_at(const plain_field *field, int64_t x, int64_t y) {
    int neighbourhood = 0;
    for (int n = 0; n < PLACES; n++) {
        neighbourhood = 2 * neighbourhood + cell_at(field, x + n % 3 - 1, y + n / 3 - 1);
    }
    return neighbourhood;
}

void plain_step_under(const plain_field *field, const rule_table *table) {
    uint8_t *next = malloc(size_of(field));
    for (int64_t y = 0; y < field->shape.height; y++) {
        for (int64_t x = 0; x < field->shape.width; x++) {
            next[y * field->shape.width + x] = table->next[neighbourhood_at(field, x, y)];
        }
    }
    memcpy(field->cells, next, size_of(field));
    free(next);
}

void plain_step(const plain_field *field, int64_t generations) {
    rule_table table = plain_table(field->shape.rule);
    for (int64_t generation = 0; generation < generations; generation++) {
        plain_step_under(field, &table);
    }
}

static life_window window_for(const plain_field *field, int64_t x, int64_t y) {
    life_window window = {life_int_of(x), life_int_of(y), field->shape.width, field->shape.height};
    return window;
}

static life_status compile_counts(life_counts counts, const life_options *options, life_rule **out) {
    rule_definition definition = {0};
    define_counts(counts, &definition);
    return rule_compile(&definition, options, out, NULL);
}

life_status create_plain(const plain_shape *shape, const life_options *options, life_universe **out,
                         life_report *report) {
    life_rule *rule = NULL;
    life_grid grid = {.edges = shape->edges, .width = shape->width, .height = shape->height};
    life_status status = compile_counts(shape->rule, options, &rule);
    status = status == LIFE_OK ? life_create(rule, &grid, options, out, report) : status;
    life_rule_free(rule);
    return status;
}

life_status set_rule_text(life_universe *universe, const char *text, const life_rule_options *rules) {
    life_rule *rule = NULL;
    life_status status = life_rule_parse(text, rules, NULL, &rule, NULL, NULL);
    status = status == LIFE_OK ? life_set_rule(universe, rule, NULL) : status;
    life_rule_free(rule);
    return status;
}

life_status advance_batch(const plain_batch *fields, int64_t generations, const life_options *options,
                          const life_monitor *monitor) {
    const plain_shape *shape = &fields->shape;
    life_rule *rule = NULL;
    life_status status = compile_counts(shape->rule, NULL, &rule);
    life_film last = {.frames = 1,
                      .first = life_int_of(generations),
                      .window = {.width = shape->width, .height = shape->height},
                      .cells = fields->after};
    life_batch batch = {{.edges = shape->edges, .width = shape->width, .height = shape->height},
                        fields->before,
                        (const life_rule *[]){rule},
                        NULL,
                        NULL};
    life_record kept = {(int64_t)fields->count, &last, NULL};
    status = status == LIFE_OK ? life_record_batch(&batch, &kept, options, monitor, NULL) : status;
    life_rule_free(rule);
    return status;
}

life_universe *universe_from(const plain_field *field, life_edges edges, const life_options *options,
                             int64_t x, int64_t y) {
    plain_shape shape =
        edges == LIFE_EDGES_PLANE ? (plain_shape){field->shape.rule, edges, 0, 0} : field->shape;
    life_window window = window_for(field, x, y);
    life_universe *universe = NULL;
    if (create_plain(&shape, options, &universe, NULL) == LIFE_OK &&
        life_set_cells(universe, &window, field->cells, NULL) != LIFE_OK) {
        life_free(universe);
        universe = NULL;
    }
    return universe;
}

bool universe_matches(life_universe *universe, const plain_field *field, int64_t x, int64_t y) {
    life_window window = window_for(field, x, y);
    uint8_t *cells = malloc(size_of(field));
    life_int population = {{0}};
    int64_t counted = -1;
    int64_t expected = 0;
    for (size_t n = 0; n < size_of(field); n++) {
        expected += field->cells[n];
    }
    bool matches = life_get_cells(universe, &window, cells, NULL) == LIFE_OK &&
                   memcmp(cells, field->cells, size_of(field)) == 0 &&
                   life_population(universe, &population, NULL) == LIFE_OK &&
                   life_int_to_i64(population, &counted) && counted == expected;
    free(cells);
    return matches;
}
