#include "arrays/by_stencil.h"

#include <string.h>

#include "base/integer.h"
#include "cells/byte_map.h"

enum { BAND_CELLS = 6144 };          // so that a band's arrays stay in the first-level cache
enum { GENERATIONS_PER_LOOK = 24 };  // for a repeat: the commonest periods divide it

// ---- The room ----

// A long row has the same bytes as a long column, which needs less room. The rule is then transposed.
static bool is_turned(const life_grid *space) { return space->height == 1 && space->width > BAND_CELLS; }

static stencil shape_of(const life_grid *space, int64_t fields) {
    stencil field = {.width = is_turned(space) ? 1 : space->width,
                     .height = is_turned(space) ? space->width : space->height,
                     .wraps = grid_wraps(space)};
    field.band = divide_up(BAND_CELLS, field.width);
    if (field.band >= field.height) {
        field.band = field.height * min_i64(field.band / field.height, max_i64(fields, 1));
    }
    return field;
}

static int64_t room_for(const stencil *field, int64_t rows) {
    return (divide_up(rows * field->width, BYTE_CHUNK) + 2) * BYTE_CHUNK;
}

// For `top_rows`, which is also what is read past the codes.
static int64_t room_for_whole_fields(const stencil *field) {
    return field->band >= field->height ? room_for(field, field->band + 1) : 0;
}

size_t stencil_bytes(const life_grid *space, int64_t fields) {
    stencil field = shape_of(space, fields);
    return (size_t)(2 * room_for(&field, field.band + 1) + room_for(&field, field.band + 3) +
                    room_for_whole_fields(&field));
}

stencil stencil_in(const life_grid *space, int64_t fields, uint8_t *zeroed) {
    stencil field = shape_of(space, fields);
    field.row_starts = zeroed;
    field.alive = zeroed + room_for(&field, field.band + 1);
    field.codes = field.alive + room_for(&field, field.band + 1);
    field.top_rows = field.codes + room_for(&field, field.band + 3);
    for (int64_t row = 0; row <= field.band + 1; row++) {
        field.row_starts[row * field.width] = UINT8_MAX;
    }
    for (int64_t row = 0; field.band >= field.height && row <= field.band; row += field.height) {
        memset(field.top_rows + row * field.width, UINT8_MAX, (size_t)field.width);
    }
    return field;
}

// ---- The rule ----

stencil_rule stencil_to_step(const life_grid *space, const uint8_t table[STENCIL_TABLE_BYTES], int states) {
    stencil_rule rule = {UINT8_MAX, states > LIFE_STATES ? 1 : UINT8_MAX, states, {0}};
    memcpy(rule.table, table, is_turned(space) ? 0 : sizeof rule.table);
    for (unsigned n = 0; is_turned(space) && n < NEIGHBOURHOODS; n++) {
        unsigned was = orient_neighbourhood(n, ORIENTATION_TRANSPOSES);
        rule.table[n / 8] |= (uint8_t)((table[was / 8] << was % 8 & 128) >> n % 8);
    }
    return rule;
}

// Which states are alive is as in life_rule_is_alive.
stencil_rule stencil_to_count(const life_grid *space, const life_rule *rule) {
    bool is_any_alive = rule->states == LIFE_STATES || rule->definition.form == FORM_TREE;
    stencil_rule counter = {rule_has_marks(rule) ? 1 : UINT8_MAX, is_any_alive ? UINT8_MAX : 1, 0, {0}};
    unsigned places =
        orient_neighbourhood(rule->definition.neighbours, is_turned(space) ? ORIENTATION_TRANSPOSES : 0);
    for (unsigned row = 0; row < 3; row++) {
        for (unsigned code = 0; code < 8; code++) {
            counter.table[row * STENCIL_COUNTS_APART + code] =
                (uint8_t)count_places(places >> (6 - 3 * row) & code);
        }
    }
    return counter;
}

// ---- Frames ----

static void copy_cells(const stencil_job *job, const uint8_t *cells, int64_t count, uint8_t *out) {
    const uint8_t highest = (uint8_t)(job->rule.states - 1);
    for (int64_t n = 0; n < count; n++) {
        out[n] = cells[n] < highest ? cells[n] : highest;
    }
}

static bool step_fields(const stencil_job *job, const uint8_t *cells, int64_t fields, int64_t generations,
                        uint8_t *out) {
    const int64_t count = fields * job->field.width * job->field.height;
    bool goes_on = true;
    for (int64_t n = 0; goes_on && n < generations; n++, cells = out) {
        job->kernel->apply_stencil(&job->field, &job->rule, cells, fields, out);
        goes_on = run_goes_on(job->progress, 1 + 2 * count / job->kernel->look_ups_at_once);
    }
    return goes_on;
}

// For no more fields than fill a band. Small fields soon settle, and the rest of their run is then skipped.
static bool step_until_settled(const stencil_job *job, const uint8_t *cells, int64_t fields,
                               int64_t generations, uint8_t *out) {
    const size_t count = (size_t)(fields * job->field.width * job->field.height);
    uint8_t earlier[BAND_CELLS];
    bool goes_on = true;
    for (; goes_on && generations > GENERATIONS_PER_LOOK; cells = out) {
        memcpy(earlier, cells, count);
        goes_on = step_fields(job, cells, fields, GENERATIONS_PER_LOOK, out);
        generations = memcmp(earlier, out, count) == 0 ? generations % GENERATIONS_PER_LOOK
                                                       : generations - GENERATIONS_PER_LOOK;
    }
    return goes_on && step_fields(job, cells, fields, generations, out);
}

static bool step_band_by_band(const stencil_job *job, const uint8_t *cells, int64_t fields,
                              int64_t generations, uint8_t *out) {
    const int64_t each = job->field.width * job->field.height;
    const int64_t together = BAND_CELLS / each;
    bool goes_on = true;
    for (int64_t first = 0; goes_on && first < fields; first += together) {
        goes_on = step_until_settled(job, cells + first * each, min_i64(fields - first, together),
                                     generations, out + first * each);
    }
    return goes_on;
}

// Each frame is stepped in its own place, from the one before.
life_status film_by_stencil(const stencil_job *job, const uint8_t *cells, int64_t fields,
                            const life_record *kept, int64_t target) {
    const life_film *filmed = kept->filmed;
    const int64_t each = job->field.width * job->field.height;
    const int64_t count = fields * each;
    const uint8_t *latest = cells;
    bool goes_on = true;
    for (int64_t frame = 0; goes_on && frame < filmed->frames; frame++) {
        uint8_t *out = filmed->cells + (frame * kept->fields + target) * each;
        int64_t generations = int_clamp(frame == 0 ? filmed->first : filmed->every, INT32_MAX);
        if (generations == 0) {
            copy_cells(job, latest, count, out);
        }
        goes_on = generations > 2 * GENERATIONS_PER_LOOK && each <= BAND_CELLS
                      ? step_band_by_band(job, latest, fields, generations, out)
                      : step_fields(job, latest, fields, generations, out);
        latest = generations > 0 ? out : latest;
    }
    return goes_on ? LIFE_OK : LIFE_STOPPED;
}
