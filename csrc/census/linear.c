// Clusters that do not recur alone must belong to engines. Where an engine ends is not known, so it is taken
// to be one such cluster, with all that lies within some reach. The reach grows until the proof holds.
#include "census/linear.h"

#include <string.h>

#include "analysis/ash.h"
#include "analysis/naming.h"
#include "census/yl_code.h"

enum {
    PATIENCE = 64,
    FIRST_REACH = 4,
    MAX_REACH = 256,
    // The cells may take this many times as long to repeat as the population, by turning or reflecting.
    SYMMETRY = 4,
};

// What is known of a cluster. It is kept at the index of the cluster's root.
typedef enum { CLUSTER_FREE, CLUSTER_CHOSEN, CLUSTER_IN_ENGINE } cluster_use;

typedef struct {
    lab *work;
    points cells;
    int64_t multiple;  // of the engines' periods
    ash heap;
    list uses;     // of uint8_t: a cluster_use, for each cell
    list marks;    // of bool, for each cell
    list chosen;   // of point
    list engines;  // of engine
    list codes;    // of yl_code, for each engine that has an output
} inquest;

static uint8_t *use_of(const inquest *study, size_t cell) {
    return (uint8_t *)study->uses.items + set_root(study->heap.parents.items, (uint32_t)cell);
}

static void *cleared_for_each_cell(inquest *study, list *array) {
    void *items = lab_resize(study->work, array, study->cells.count);
    return items != NULL ? memset(items, 0, array->count * array->item_size) : NULL;
}

static const body *free_body(const inquest *study, size_t index) {
    const body *thing = (const body *)study->heap.bodies.items + index;
    return *use_of(study, thing->root) == CLUSTER_FREE ? thing : NULL;
}

// ---- Finding the engines ----

// Chooses the free clusters within reach of a cell, and says whether there were any.
static bool choose_round(inquest *study, point centre, int64_t reach) {
    points cells = study->cells;
    bool has_chosen = false;
    for (int64_t dy = -reach; dy <= reach; dy++) {
        size_t i = points_before(cells, centre + point_at(-reach, dy));
        for (; i < cells.count && cells.items[i] <= centre + point_at(reach, dy); i++) {
            has_chosen |= *use_of(study, i) == CLUSTER_FREE;
            *use_of(study, i) = *use_of(study, i) == CLUSTER_FREE ? CLUSTER_CHOSEN : *use_of(study, i);
        }
    }
    lab_spend(study->work, (size_t)reach);
    return has_chosen;
}

// Does so for each chosen cell that is in no body, where one stands for the next few that are close to it.
static bool choose_round_restless(inquest *study, int64_t reach) {
    points restless = points_in(&study->heap.restless);
    bool has_chosen = false;
    for (size_t i = 0; i < restless.count && lab_ok(study->work);) {
        point centre = restless.items[i++];
        bool is_chosen = *use_of(study, points_before(study->cells, centre)) == CLUSTER_CHOSEN;
        has_chosen |= is_chosen && choose_round(study, centre, reach);
        while (is_chosen && i < restless.count && points_are_within(restless.items[i], centre, reach / 4)) {
            i++;
        }
    }
    return has_chosen;
}

// Gives the cells of all that is chosen then.
static points widen_choice(inquest *study, int64_t reach) {
    for (bool again = true; again;) {
        again = choose_round_restless(study, reach);
    }
    study->chosen.count = 0;
    for (size_t i = 0; i < study->cells.count; i++) {
        if (*use_of(study, i) == CLUSTER_CHOSEN) {
            lab_append(study->work, &study->chosen, &study->cells.items[i]);
        }
    }
    return points_in(&study->chosen);
}

static bool touches_nothing(inquest *study, const engine *source) {
    bool is_clear = true;
    for (size_t i = 0; i < study->heap.bodies.count && is_clear; i++) {
        is_clear = free_body(study, i) == NULL || !engine_may_touch(study->work, source, free_body(study, i));
    }
    for (size_t i = 0; i < study->engines.count && is_clear; i++) {
        is_clear = !engines_may_touch(source, (const engine *)study->engines.items + i);
    }
    return is_clear;
}

static bool keep_if_engine(inquest *study, points cells) {
    engine source;
    bool is_sound =
        engine_prove(study->work, cells, study->multiple, &source) && touches_nothing(study, &source);
    engine *kept = is_sound ? lab_extend(study->work, &study->engines, 1) : NULL;
    if (kept != NULL) {
        *kept = source;
    } else {
        engine_free(study->work, &source);
    }
    return kept != NULL;
}

static bool find_engine_at(inquest *study, size_t cell) {
    size_t tried = 0;
    bool is_found = false;
    *use_of(study, cell) = CLUSTER_CHOSEN;
    for (int64_t reach = FIRST_REACH; reach <= MAX_REACH && !is_found; reach += reach / 2) {
        points cells = widen_choice(study, reach);
        is_found = cells.count > tried && keep_if_engine(study, cells);
        tried = cells.count;
    }
    for (size_t i = 0; i < study->cells.count; i++) {
        *use_of(study, i) = *use_of(study, i) == CLUSTER_FREE ? CLUSTER_FREE : CLUSTER_IN_ENGINE;
    }
    return is_found;
}

static bool find_engines(inquest *study) {
    points restless = points_in(&study->heap.restless);
    bool is_sound = cleared_for_each_cell(study, &study->uses) != NULL;
    for (size_t i = 0; i < restless.count && is_sound; i++) {
        size_t cell = points_before(study->cells, restless.items[i]);
        is_sound = *use_of(study, cell) != CLUSTER_FREE || find_engine_at(study, cell);
    }
    return is_sound;
}

// The heap has seen to the bodies that keep pace with each other.
static bool spaceships_are_clear(inquest *study) {
    bool is_clear = true;
    for (size_t i = 0; i < study->heap.bodies.count && is_clear; i++) {
        const body *ship = free_body(study, i);
        size_t others = ship != NULL && ship->kind->shift != 0 ? study->heap.bodies.count : 0;
        for (size_t j = 0; j < others && is_clear; j++) {
            is_clear =
                j == i || free_body(study, j) == NULL || !bodies_may_touch(ship, free_body(study, j), 0);
        }
        lab_spend(study->work, others);
    }
    return is_clear;
}

// False if nothing grows, or something has no code.
static bool name_engines(inquest *study) {
    bool has_codes = true;
    for (size_t i = 0; i < study->engines.count && has_codes; i++) {
        const engine *source = (const engine *)study->engines.items + i;
        if (source->output.count > 0) {
            yl_code code = yl_code_of(study->work, source);
            lab_append(study->work, &study->codes, &code);
            has_codes = code.text[0] != '\0';
        }
    }
    return has_codes && study->codes.count > 0;
}

// ---- Counting ----

// Marks a body's cells if they are all there. Says whether they are.
static bool mark_if_there(inquest *study, const body *thing) {
    point offset = 0;
    points own = body_cells(thing, 0, &offset);
    bool is_there = true;
    for (size_t i = 0; i < own.count && is_there; i++) {
        is_there = points_hold(study->cells, own.items[i] + offset);
    }
    for (size_t i = 0; i < own.count && is_there; i++) {
        ((bool *)study->marks.items)[points_before(study->cells, own.items[i] + offset)] = true;
    }
    return is_there;
}

// Follows each item of the output back through the earlier periods, as far as its row is unbroken.
static void mark_trail(inquest *study, const engine *source) {
    for (size_t item = 0; item < source->output.count; item++) {
        bool is_unbroken = true;
        for (int64_t periods = -1; is_unbroken; periods--) {
            body earlier = engine_output(source, item, periods);
            is_unbroken = mark_if_there(study, &earlier);
        }
    }
}

static bool is_marked(const inquest *study, const body *thing) {
    points own = species_phase(thing->kind, 0);
    bool all = true;
    for (size_t i = 0; i < own.count && all; i++) {
        all = ((const bool *)study->marks.items)[points_before(study->cells, own.items[i] + thing->anchor)];
    }
    return all;
}

static void tally_the_rest(inquest *study, uint64_t soup, list *tally) {
    lab *work = study->work;
    cleared_for_each_cell(study, &study->marks);
    for (size_t i = 0; i < study->engines.count && lab_ok(work); i++) {
        const engine *source = (const engine *)study->engines.items + i;
        const species *core = source->core.kind;
        species *whole =
            source->output.count == 0 ? species_of(work, species_phase(core, 0), core->period) : NULL;
        if (whole != NULL) {
            tally_add(work, tally, whole, soup);
        }
        mark_trail(study, source);
    }
    for (size_t i = 0; i < study->heap.bodies.count && lab_ok(work); i++) {
        if (free_body(study, i) != NULL && !is_marked(study, free_body(study, i))) {
            tally_add(work, tally, free_body(study, i)->kind, soup);
        }
    }
}

static void inquest_free(inquest *study) {
    for (size_t i = 0; i < study->engines.count; i++) {
        engine_free(study->work, (engine *)study->engines.items + i);
    }
    ash_free(&study->heap);
    list_free(&study->uses);
    list_free(&study->marks);
    list_free(&study->chosen);
    list_free(&study->engines);
    list_free(&study->codes);
}

bool linear_count(lab *work, points cells, int64_t rhythm, uint64_t soup, list *tally,
                  const life_sink *sink) {
    inquest study = {
        .work = work,
        .cells = cells,
        .multiple = SYMMETRY * rhythm,
        .heap = ash_of(work),
        .uses = list_of(work->allocator, sizeof(uint8_t)),
        .marks = list_of(work->allocator, sizeof(bool)),
        .chosen = list_of(work->allocator, sizeof(point)),
        .engines = list_of(work->allocator, sizeof(engine)),
        .codes = list_of(work->allocator, sizeof(yl_code)),
    };
    bool is_proved = ash_separate(&study.heap, cells, ASH_PARTIAL, PATIENCE) && find_engines(&study) &&
                     spaceships_are_clear(&study) && name_engines(&study);
    if (is_proved) {
        tally_the_rest(&study, soup, tally);
    }
    for (size_t i = 0; is_proved && i < study.codes.count; i++) {
        tally_write_one(work, ((const yl_code *)study.codes.items)[i].text, soup, sink);
    }
    inquest_free(&study);
    return is_proved;
}
