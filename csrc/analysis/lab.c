#include "analysis/lab.h"

#include <string.h>

#include "base/report.h"
#include "base/run.h"
#include "universe/patches.h"
#include "universe/universe.h"

enum { CELLS_PER_CALL = 32 };  // what a call counts as, besides its cells

void lab_open(lab *work, const rule_definition *rule, int phase, const life_options *options,
              life_report *report) {
    *work = (lab){.report = report, .rule = *rule, .beat = 1};
    work->options = options != NULL ? *options : work->options;
    work->options.engine = LIFE_ENGINE_TILES;
    work->dish = lab_universe(work);
    if (work->dish != NULL) {
        const automaton *compiled = universe_rule(work->dish);
        work->options = universe_options(work->dish);
        work->allocator = universe_allocator(work->dish);
        work->beat = compiled->background == BACKGROUND_BLINKS ? 2 : 1;
        work->phase = phase;
        work->tables[0] = table_of_differences(&rule->table, phase);
        work->tables[1] = table_of_differences(&rule->table, 1 - phase);
    }
    work->known = species_table_of(work->allocator);
}

void lab_close(lab *work) {
    species_forget_all(&work->known);
    life_free(work->dish);
}

void lab_spend(lab *work, size_t cells) {
    work->work += (int64_t)cells + CELLS_PER_CALL;
    if (work->work >= work->next_poll && work->monitor != NULL && lab_ok(work)) {
        life_int progress = life_int_of(work->progress);
        work->next_poll = work->work + CELLS_BETWEEN_POLLS;
        work->status = work->monitor->keep_going(work->monitor->context, &progress) ? LIFE_OK : LIFE_STOPPED;
    }
}

void lab_hand_over(lab *work, const life_sink *objects, const void *bytes, size_t size) {
    if (lab_ok(work) && !objects->write(objects->context, bytes, size)) {
        work->status =
            report_error(work->report, LIFE_WRITE_FAILED, 0, "the objects could not be handed over");
    }
}

// ---- Memory ----

void *lab_checked(lab *work, void *block) {
    if (block == NULL && lab_ok(work)) {
        work->status =
            report_error(work->report, LIFE_NO_MEMORY, 0, "out of memory while separating objects");
    }
    return block;
}

void *lab_allocate(lab *work, size_t size) {
    return lab_ok(work) ? lab_checked(work, memory_allocate(work->allocator, 1, size)) : NULL;
}

void *lab_extend(lab *work, list *array, size_t added) {
    return lab_ok(work) ? lab_checked(work, list_extend(array, added)) : NULL;
}

void *lab_resize(lab *work, list *array, size_t count) {
    array->count = 0;
    return lab_extend(work, array, count);
}

void lab_append(lab *work, list *array, const void *item) {
    void *slot = lab_extend(work, array, 1);
    if (slot != NULL) {
        memcpy(slot, item, array->item_size);
    }
}

// ---- Universes ----

life_universe *lab_universe(lab *work) {
    life_universe *universe = NULL;
    if (lab_ok(work)) {
        work->status = universe_create(&work->rule, &(grid){.edges = LIFE_EDGES_PLANE}, &work->options,
                                       &universe, work->report);
    }
    return universe;
}

static void lab_clear(lab *work, life_universe *universe) {
    if (lab_ok(work)) {
        work->status = life_clear(universe, work->report);
        universe_set_phase(universe, work->phase);
    }
}

static void lab_add(lab *work, life_universe *universe, points cells) {
    for (size_t i = 0; i < cells.count && lab_ok(work);) {
        point first = cells.items[i];
        uint64_t word = 0;
        int64_t width = 0;
        for (; i < cells.count && cells.items[i] - first < 64; i++) {
            width = cells.items[i] - first + 1;
            word |= UINT64_C(1) << (width - 1);
        }
        patch row = {life_int_of(point_x(first)), life_int_of(point_y(first)), {width, 1, 1, &word}, NULL};
        work->status = universe_add(universe, &row, work->report);
    }
}

void lab_load(lab *work, life_universe *universe, points cells) {
    lab_clear(work, universe);
    lab_add(work, universe, cells);
}

void lab_advance(lab *work, life_universe *universe, int64_t generations) {
    // A short step ends before the monitor is due, and asking it costs more than the step.
    const life_monitor *monitor = generations > 1024 ? work->monitor : NULL;
    if (lab_ok(work)) {
        work->status = life_advance(universe, life_int_of(generations), monitor, work->report);
    }
}

size_t lab_population(lab *work, life_universe *universe) {
    life_int population = {{0}};
    if (lab_ok(work)) {
        work->status = life_population(universe, &population, work->report);
    }
    lab_spend(work, population.words[0]);
    return lab_ok(work) ? population.words[0] : 0;
}

void lab_add_patch(lab *work, list *cells, const patch *part) {
    const bitmap *bits = &part->bits;
    size_t count = cells->count;
    if (lab_extend(work, cells, (size_t)(bits->width * bits->height)) != NULL) {
        point *items = cells->items;
        point corner = point_at((int64_t)part->x.words[0], (int64_t)part->y.words[0]);
        for (int64_t y = 0; y < bits->height; y++) {
            for (uint64_t row = bits->words[y * bits->stride]; row != 0; row &= row - 1) {
                items[count++] = corner + point_at(__builtin_ctzll(row), y);
            }
        }
        cells->count = count;
    }
}

typedef struct {
    lab *work;
    list *cells;
} reading;

static life_status read_patch(void *context, const patch *part) {
    const reading *reader = context;
    lab_add_patch(reader->work, reader->cells, part);
    return reader->work->status;
}

points lab_read(lab *work, life_universe *universe, list *cells) {
    reading reader = {work, cells};
    cells->count = 0;
    if (lab_ok(work)) {
        work->status = universe_visit(universe, &(patch_visitor){read_patch, &reader});
    }
    lab_spend(work, 16 * cells->count);
    cells->count = lab_ok(work) ? cells->count : 0;
    points_sort(cells);
    return points_in(cells);
}
