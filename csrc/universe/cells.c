// Writing a universe's cells as patches, and reading and writing them as the public header offers: as bytes,
// at random and as densities.
#include <string.h>

#include "base/integer.h"
#include "base/report.h"
#include "cells/byte_map.h"
#include "universe/state.h"
#include "universe/universe.h"

// A window is read or written in parts that fit the stack, and whose sides are whole tiles and whole leaves.
enum { PART_WIDTH = 1536, PART_HEIGHT = 96, PART_STRIDE = PART_WIDTH / 64, MOST_WINDOW_BITS = 40 };

enum { MOST_ERASED_BITS = 2 * LIFE_MAX_COORDINATE_BITS - 64 };  // of a coordinate, so that no sum overflows

// ---- Patches ----

life_status universe_write_unchecked(life_universe *universe, const patch *cells, write_mode mode) {
    life_status status = universe->engine->write(universe_edit(universe), cells, mode);
    if (status == LIFE_OK) {
        autopilot_look_at_cells(universe);
    }
    return status;
}

static life_status write_patch(life_universe *universe, const patch *cells, write_mode mode,
                               life_report *report) {
    life_box box = box_of_patch(cells);
    life_status status = universe_check_box(universe, &box, report);
    if (status == LIFE_OK && !box.empty) {
        status = universe_engine_for_box(universe, &box);
        status = status == LIFE_OK ? universe_write_unchecked(universe, cells, mode) : status;
        universe_explain(universe, status, report);
    }
    return status;
}

life_status universe_add(life_universe *universe, const patch *cells, life_report *report) {
    return write_patch(universe, cells, WRITE_ADD, report);
}

life_status life_clear(life_universe *universe, life_report *report) {
    (void)report;
    universe->engine->clear(universe_edit(universe));
    universe->pilot = (autopilot){0};
    return LIFE_OK;
}

life_status life_erase(life_universe *universe, const life_box *box, life_report *report) {
    life_status status = box_bit_length(box) > MOST_ERASED_BITS
                             ? LIFE_TOO_BIG
                             : universe->engine->erase(universe_edit(universe), box);
    return universe_explain(universe, status, report);
}

// ---- Windows ----

static life_status check_window(const life_universe *universe, const life_window *window,
                                life_report *report) {
    int64_t most = INT64_C(1) << MOST_WINDOW_BITS;
    life_status status = LIFE_OK;
    if (window->width < 0 || window->height < 0) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0, "a window cannot have a negative size");
    } else if (window->height > most / max_i64(window->width, 1) || window->width > most) {
        status = report_error(report, LIFE_TOO_BIG, 0, "a window is at most 2^%d cells", MOST_WINDOW_BITS);
    } else if (max_i64(int_bit_length(window->x), int_bit_length(window->y)) > 2 * LIFE_MAX_COORDINATE_BITS) {
        status = universe_explain(universe, LIFE_TOO_BIG, report);
    }
    return status;
}

life_status universe_check_window(const life_universe *universe, const life_window *window,
                                  life_report *report) {
    life_status status = check_window(universe, window, report);
    life_box box = box_of_window(window);
    return status == LIFE_OK ? universe_check_box(universe, &box, report) : status;
}

typedef struct window_job window_job;

struct window_job {
    life_universe *universe;
    const life_window *window;
    life_report *report;
    // Handles the part whose corner is (x, y) in the window.
    life_status (*handle)(const window_job *job, const patch *part, int64_t x, int64_t y);
    const uint8_t *source;
    uint8_t *target;
    uint64_t seed;
    uint64_t chance;  // of a cell's life, in units of 2^-32
};

static life_status for_each_part(const window_job *job) {
    const life_window *window = job->window;
    uint64_t words[PART_HEIGHT * PART_STRIDE];
    // What a low or narrow window leaves of the room goes to making its parts longer.
    int64_t part_width = PART_WIDTH * max_i64(PART_HEIGHT / max_i64(window->height, 1), 1);
    int64_t part_height = PART_HEIGHT * max_i64(PART_STRIDE / max_i64(divide_up(window->width, 64), 1), 1);
    life_status status = LIFE_OK;
    for (int64_t y = 0; status == LIFE_OK && y < window->height && window->width > 0; y += part_height) {
        for (int64_t x = 0; status == LIFE_OK && x < window->width; x += part_width) {
            int64_t width = min_i64(window->width - x, part_width);
            bitmap bits = {width, min_i64(window->height - y, part_height), divide_up(width, 64), words};
            memset(words, 0, (size_t)(bits.height * bits.stride) * sizeof *words);
            status =
                job->handle(job, &(patch){int_plus(window->x, x), int_plus(window->y, y), bits, NULL}, x, y);
        }
    }
    return status;
}

static size_t count_of(const life_window *window) { return (size_t)(window->width * window->height); }

// Whether the window is a whole field, and most of some samples of the source have a live cell.
static bool brings_crowd(const window_job *job) {
    enum { SAMPLES = 61, SAMPLE_CELLS = 32, LEAST_CELLS = 1 << 20 };
    const life_grid *space = universe_grid(job->universe);
    size_t count = count_of(job->window);
    bool is_sampled = job->source != NULL && count >= LEAST_CELLS && job->window->width == space->width &&
                      job->window->height == space->height;
    int live = 0;
    for (uint64_t n = 0; is_sampled && n < SAMPLES; n++) {
        live += highest_state(job->source + split_mix(0, n) % (count - SAMPLE_CELLS), SAMPLE_CELLS) != 0;
    }
    return live > SAMPLES / 2;
}

// The whole window is checked first, so that a refusal changes nothing.
static life_status write_each_part(const window_job *job) {
    life_status status = universe_check_window(job->universe, job->window, job->report);
    if (status == LIFE_OK && job->universe->engine->expect_crowd != NULL && brings_crowd(job)) {
        job->universe->engine->expect_crowd(universe_edit(job->universe));
    }
    return status == LIFE_OK ? for_each_part(job) : status;
}

// States are bytes already, so they need no parts.
static patch as_one_patch(const life_window *window, uint8_t *states) {
    patch whole = {window->x, window->y, {.width = window->width, .height = window->height}, states};
    return whole;
}

static life_status get_part(const window_job *job, const patch *part, int64_t x, int64_t y) {
    const bitmap *bits = &part->bits;
    universe_read(job->universe, part);
    for (int64_t row = 0; row < bits->height; row++) {
        job->universe->context.kernel->unpack(bits->words + row * bits->stride, bits->width,
                                              job->target + (y + row) * job->window->width + x);
    }
    return LIFE_OK;
}

life_status life_get_cells(life_universe *universe, const life_window *window, uint8_t *cells,
                           life_report *report) {
    life_status status = check_window(universe, window, report);
    if (status == LIFE_OK && life_get_states(universe) == LIFE_STATES) {
        status = for_each_part(&(window_job){universe, window, report, get_part, .target = cells});
    } else if (status == LIFE_OK && count_of(window) > 0) {
        patch whole = as_one_patch(window, memset(cells, 0, count_of(window)));
        universe_read(universe, &whole);
    }
    return status;
}

static life_status set_part(const window_job *job, const patch *part, int64_t x, int64_t y) {
    const bitmap *bits = &part->bits;
    for (int64_t row = 0; row < bits->height; row++) {
        job->universe->context.kernel->pack(job->source + (y + row) * job->window->width + x, bits->width,
                                            bits->words + row * bits->stride);
    }
    return write_patch(job->universe, part, WRITE_REPLACE, job->report);
}

static life_status set_states(life_universe *universe, const life_window *window, const uint8_t *cells,
                              life_report *report) {
    life_status status = check_window(universe, window, report);
    if (status == LIFE_OK) {
        status = universe_check_state(universe, highest_state(cells, count_of(window)), report);
    }
    patch whole = as_one_patch(window, (uint8_t *)cells);
    return status == LIFE_OK ? write_patch(universe, &whole, WRITE_REPLACE, report) : status;
}

life_status life_set_cells(life_universe *universe, const life_window *window, const uint8_t *cells,
                           life_report *report) {
    return life_get_states(universe) > LIFE_STATES
               ? set_states(universe, window, cells, report)
               : write_each_part(&(window_job){universe, window, report, set_part, .source = cells});
}

// ---- At random ----

// 64 cells at once, bit-sliced: each lives if its random fraction is below the chance. The fractions are
// drawn a binary digit at a time, until all are decided.
static uint64_t random_word(uint64_t state, uint64_t chance) {
    uint64_t alive = chance >> 32 != 0 ? UINT64_MAX : 0;
    uint64_t undecided = ~alive;
    for (int digit = 31; digit >= 0 && undecided != 0 && (chance & low_bits(digit + 1)) != 0; digit--) {
        uint64_t drawn = split_mix(state, (uint64_t)digit);
        bool set = chance >> digit & 1;
        alive |= set ? undecided & ~drawn : 0;
        undecided &= set ? drawn : ~drawn;
    }
    return alive;
}

static life_status fill_part(const window_job *job, const patch *part, int64_t x, int64_t y) {
    const bitmap *bits = &part->bits;
    for (int64_t row = 0; row < bits->height; row++) {
        int64_t first = (y + row) * divide_up(job->window->width, 64) + x / 64;
        for (int64_t n = 0; n < bits->stride; n++) {
            uint64_t word = random_word(split_mix(job->seed, (uint64_t)(first + n)), job->chance);
            bits->words[row * bits->stride + n] = word & low_bits(bits->width - 64 * n);
        }
    }
    return write_patch(job->universe, part, WRITE_REPLACE, job->report);
}

// For refusing without first filling the memory. At such a density, a field needs a bit for every cell.
static bool is_sure_to_outgrow(const life_universe *universe, const life_window *window, double density) {
    const life_grid *grid = &universe->context.grid;
    double bits = (double)min_i64(window->width, grid->width) * (double)min_i64(window->height, grid->height);
    return density * PATCH_SIDE * PATCH_SIDE > 0.25 && bits / 8 > (double)universe->context.budget.limit;
}

life_status life_fill_random(life_universe *universe, const life_window *window, double density,
                             uint64_t seed, life_report *report) {
    if (!(density >= 0 && density <= 1)) {
        return report_error(report, LIFE_BAD_ARGUMENT, 0, "a density is from 0 to 1");
    }
    uint64_t chance = (uint64_t)(density * 0x1p32 + 0.5);
    window_job job = {universe, window, report, fill_part, .seed = split_mix(seed, 0), .chance = chance};
    life_status status = LIFE_OK;
    if (is_sure_to_outgrow(universe, window, density)) {
        status = universe_explain(universe, LIFE_NO_MEMORY, report);
    } else if ((double)window->width * (double)window->height >
               (double)(INT64_C(1) << LIFE_MAX_RASTER_CELL_BITS)) {
        status = report_error(report, LIFE_TOO_BIG, 0, "a random fill is at most 2^%d cells",
                              LIFE_MAX_RASTER_CELL_BITS);
    } else {
        status = write_each_part(&job);
    }
    return status;
}

// ---- Zoomed out ----

static life_status check_scale(const life_window *window, int scale, life_report *report) {
    if (scale < 0 || scale > LIFE_MAX_COORDINATE_BITS + 1) {
        return report_error(report, LIFE_BAD_ARGUMENT, 0, "a scale is from 0 to %d",
                            LIFE_MAX_COORDINATE_BITS + 1);
    }
    bool aligned = int_compare(int_shift_left(int_shift_right(window->x, scale), scale), window->x) == 0 &&
                   int_compare(int_shift_left(int_shift_right(window->y, scale), scale), window->y) == 0;
    return aligned ? LIFE_OK
                   : report_error(report, LIFE_BAD_ARGUMENT, 0, "the window must start at a multiple of 2^%d",
                                  scale);
}

// `colours` may be NULL. False without memory.
static bool shade_squares(life_universe *universe, const life_window *window, int scale, uint8_t *shades,
                          uint32_t *colours) {
    // This is not charged to the cap, so that a universe whose cache has filled it can still be drawn.
    const life_allocator *allocator = &universe->context.budget.source;
    size_t count = count_of(window);
    uint32_t palette[LIFE_MAX_STATES] = {0};
    key_map known = {.allocator = allocator};
    density_map map = {*window,
                       scale,
                       memory_allocate(allocator, count, sizeof(double)),
                       colours != NULL ? memory_allocate(allocator, count, sizeof(tint)) : NULL,
                       palette,
                       &known};
    bool fits = map.counts != NULL && (map.tints != NULL || colours == NULL);
    for (int state = 0; colours != NULL && state < life_get_states(universe); state++) {
        palette[state] = life_rule_colour(universe_rule(universe), state);
    }
    if (fits) {
        double area = int_to_double(int_power_of_two(2 * scale));
        universe->engine->count_densities(universe->state, &map);
        for (size_t n = 0; n < count; n++) {
            shades[n] = map.counts[n] > 0 ? (uint8_t)(1 + 254 * (map.counts[n] / area)) : 0;
        }
        for (size_t n = 0; colours != NULL && n < count; n++) {
            colours[n] = shades[n] != 0 ? tint_colour(&map.tints[n]) : palette[0];
        }
        fits = !known.failed;
    }
    memory_release(allocator, map.counts, count, sizeof(double));
    memory_release(allocator, map.tints, count, sizeof(tint));
    key_map_free(&known);
    return fits;
}

life_status life_get_colours(life_universe *universe, const life_window *window, int scale, uint8_t *shades,
                             uint32_t *colours, life_report *report) {
    life_status status = check_window(universe, window, report);
    status = status == LIFE_OK ? check_scale(window, scale, report) : status;
    bool is_wanted = status == LIFE_OK && count_of(window) > 0;
    return is_wanted && !shade_squares(universe, window, scale, shades, colours)
               ? explain_no_system_memory(report)
               : status;
}

life_status life_get_density(life_universe *universe, const life_window *window, int scale, uint8_t *shades,
                             life_report *report) {
    return life_get_colours(universe, window, scale, shades, NULL, report);
}
