#include "census/records.h"

#include "census/soups.h"

enum { FIRST_LOOK = 8 };  // generations with the ash's population, after which the cells are worth comparing

typedef struct {
    census_record bounds;  // its figures are at most these, and its population is 0 only if that is
    int64_t unsettled;     // a generation that is known to be no later than its lifespan
    size_t first_body;
    size_t bodies;
} contender;

jury jury_of(lab *work, fleet *away) {
    jury judges = {.work = work,
                   .away = away,
                   .contenders = list_of(work->allocator, sizeof(contender)),
                   .bodies = list_of(work->allocator, sizeof(body)),
                   .cells = list_of(work->allocator, sizeof(point)),
                   .expected = list_of(work->allocator, sizeof(point))};
    return judges;
}

void jury_free(jury *judges) {
    list_free(&judges->contenders);
    list_free(&judges->bodies);
    list_free(&judges->cells);
    list_free(&judges->expected);
}

// -1 if it has no part in the contest.
static int64_t score_of(census_record entry, int contest) {
    bool takes_part = entry.is_held && (contest != CENSUS_LONGEST_DIEHARD || entry.population == 0);
    return !takes_part ? -1 : contest == CENSUS_LARGEST ? entry.population : entry.lifespan;
}

static bool beats(census_record entry, census_record rival, int contest) {
    int64_t lead = score_of(entry, contest) - score_of(rival, contest);
    return score_of(entry, contest) >= 0 && (lead > 0 || (lead == 0 && entry.soup < rival.soup));
}

// Runs the ash backwards, to the last stride after which the soup had another population. Or else it gives 0.
static int64_t last_unsettled(const vigil *watch, const list *bodies) {
    int64_t found = 0;
    for (int64_t stride = watch->strides - 1; found == 0 && vigil_remembers(watch, stride); stride--) {
        size_t settled = bodies_population(bodies, stride * STRIDE - watch->generation);
        found = vigil_population(watch, stride) != (int64_t)settled ? stride * STRIDE : 0;
    }
    return found;
}

void jury_enter(jury *judges, const vigil *watch, const list *bodies) {
    census_record bounds = {true, watch->soup, watch->generation, 0};
    for (size_t i = 0; i < bodies->count; i++) {
        bounds.population += (int64_t)((const body *)bodies->items)[i].kind->peak;
    }
    bool has_chance = false;
    for (int contest = 0; contest < CENSUS_CONTESTS; contest++) {
        has_chance = has_chance || beats(bounds, judges->records[contest], contest);
    }
    if (has_chance) {
        contender entry = {bounds, last_unsettled(watch, bodies), judges->bodies.count, bodies->count};
        lab_append(judges->work, &judges->contenders, &entry);
        for (size_t i = 0; i < bodies->count; i++) {
            lab_append(judges->work, &judges->bodies, (const body *)bodies->items + i);
        }
    }
}

// Puts a soup in the dish, as it is after some whole strides. It may be shifted.
static void replay(jury *judges, uint64_t soup, int64_t generations) {
    lab *work = judges->work;
    fleet_sow(judges->away,
              soup_cells(work, judges->batch, soup, soups_offset(judges->batch), &judges->cells));
    bool fits = !judges->away->home->map.has_spilt;
    for (int64_t generation = 0; generation < generations && fits; generation += STRIDE) {
        fits = fleet_advance(judges->away, generation, STRIDE);
    }
    if (fits) {
        lab_load(work, work->dish, fleet_read(judges->away, generations));
    } else {
        soup_load(work, judges->batch, soup, work->dish, &judges->cells);
        lab_advance(work, work->dish, generations);
    }
}

// Whether the dish holds just the ash, as it was at a generation.
static bool dish_is_ash(jury *judges, const list *ash, int64_t generation) {
    judges->expected.count = 0;
    for (size_t i = 0; i < ash->count; i++) {
        body_list_cells(judges->work, (const body *)ash->items + i, generation, &judges->expected);
    }
    points_sort(&judges->expected);
    return points_alike(lab_read(judges->work, judges->work->dish, &judges->cells),
                        points_in(&judges->expected));
}

// Runs the soup again, and notes the last generation at which its population is not the ash's. Once the cells
// themselves are the ash's, there can be no later one.
static census_record measure(jury *judges, const contender *entry) {
    lab *work = judges->work;
    const list ash = {.count = entry->bodies, .items = (body *)judges->bodies.items + entry->first_body};
    int64_t proved = entry->bounds.lifespan;  // which is generation 0 to the ash
    census_record exact = {true, entry->bounds.soup, entry->unsettled, 0};
    replay(judges, exact.soup, entry->unsettled);
    bool is_ash = false;
    for (int64_t generation = entry->unsettled; generation < proved && !is_ash && lab_ok(work);
         generation++) {
        if (lab_population(work, work->dish) != bodies_population(&ash, generation - proved)) {
            exact.lifespan = generation + 1;
        } else if ((generation - exact.lifespan) % STRIDE == FIRST_LOOK) {
            is_ash = dish_is_ash(judges, &ash, generation - proved);
        }
        lab_advance(work, work->dish, 1);
    }
    exact.population = (int64_t)bodies_population(&ash, exact.lifespan - proved);
    return exact;
}

// The contender with the best bound, if that beats the record. Else NULL.
static contender *favourite(const jury *judges, int contest) {
    contender *all = judges->contenders.items;
    contender *best = NULL;
    for (size_t i = 0; i < judges->contenders.count && lab_ok(judges->work); i++) {
        best = beats(all[i].bounds, best != NULL ? best->bounds : judges->records[contest], contest) ? &all[i]
                                                                                                     : best;
    }
    return best;
}

static void enter_exactly(jury *judges, census_record exact) {
    for (int contest = 0; contest < CENSUS_CONTESTS && lab_ok(judges->work); contest++) {
        if (beats(exact, judges->records[contest], contest)) {
            judges->records[contest] = exact;
        }
    }
}

void jury_decide(jury *judges) {
    for (int contest = 0; contest < CENSUS_CONTESTS; contest++) {
        for (contender *next = favourite(judges, contest); next != NULL; next = favourite(judges, contest)) {
            enter_exactly(judges, measure(judges, next));
            next->bounds.is_held = false;
        }
    }
    judges->contenders.count = 0;
    judges->bodies.count = 0;
}
