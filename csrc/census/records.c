#include "census/records.h"

#include "census/soups.h"

enum { FIRST_LOOK = 8 };  // generations with the ash's population, after which the cells are worth comparing

typedef struct {
    life_census_record bounds;  // upper bounds; this population is 0 only if the true one is
    int64_t unsettled;          // a generation that is known to be no later than its lifespan
    size_t first_object;
    size_t objects;
} contender;

record_tracker tracker_of(analysis_context *context, soup_slots *slots) {
    record_tracker tracker = {.context = context,
                              .slots = slots,
                              .contenders = list_of(context->allocator, sizeof(contender)),
                              .objects = list_of(context->allocator, sizeof(placed_object)),
                              .cells = list_of(context->allocator, sizeof(point)),
                              .expected = list_of(context->allocator, sizeof(point))};
    return tracker;
}

void tracker_free(record_tracker *tracker) {
    list_free(&tracker->contenders);
    list_free(&tracker->objects);
    list_free(&tracker->cells);
    list_free(&tracker->expected);
}

// -1 if it cannot hold that kind of record.
static int64_t score_of(life_census_record entry, int kind) {
    bool takes_part = entry.is_held && (kind != LIFE_CONTEST_LONGEST_DIEHARD || entry.population == 0);
    return !takes_part ? -1 : kind == LIFE_CONTEST_LARGEST ? entry.population : entry.lifespan;
}

static bool beats(life_census_record entry, life_census_record rival, int kind) {
    int64_t lead = score_of(entry, kind) - score_of(rival, kind);
    return score_of(entry, kind) >= 0 && (lead > 0 || (lead == 0 && entry.soup < rival.soup));
}

// Runs the ash backwards, to the last stride after which the soup had another population. Or else it gives 0.
static int64_t last_unsettled(const stabilization_detector *detector, const list *objects) {
    int64_t found = 0;
    for (int64_t stride = detector->strides - 1; found == 0 && detector_remembers(detector, stride);
         stride--) {
        size_t settled = placed_population(objects, stride * STRIDE - detector->generation);
        found = detector_population(detector, stride) != (int64_t)settled ? stride * STRIDE : 0;
    }
    return found;
}

void tracker_enter(record_tracker *tracker, const stabilization_detector *detector, const list *objects) {
    life_census_record bounds = {true, detector->soup, detector->generation, 0};
    for (size_t i = 0; i < objects->count; i++) {
        bounds.population += (int64_t)((const placed_object *)objects->items)[i].kind->peak;
    }
    bool has_chance = false;
    for (int kind = 0; kind < LIFE_CONTESTS; kind++) {
        has_chance = has_chance || beats(bounds, tracker->records[kind], kind);
    }
    if (has_chance) {
        contender entry = {bounds, last_unsettled(detector, objects), tracker->objects.count, objects->count};
        context_append(tracker->context, &tracker->contenders, &entry);
        for (size_t i = 0; i < objects->count; i++) {
            context_append(tracker->context, &tracker->objects, (const placed_object *)objects->items + i);
        }
    }
}

// Puts a soup in the scratch universe, as it is after some whole strides. It may be shifted.
static void replay(record_tracker *tracker, uint64_t soup, int64_t generations) {
    analysis_context *context = tracker->context;
    escaping_ships *ships = tracker->slots->each;
    ships_start(ships,
                soup_cells(context, tracker->batch, soup, soups_offset(tracker->batch), &tracker->cells));
    while (ships->generation < generations && !ships_are_lost(ships) && context_ok(context)) {
        slots_advance(tracker->slots, 1, STRIDE);
    }
    if (!ships_are_lost(ships)) {
        context_load(context, context->scratch, ships_read(ships));
    } else {
        context_load(context, context->scratch,
                     soup_sorted_cells(context, tracker->batch, soup, &tracker->cells));
        context_advance(context, context->scratch, generations);
    }
}

// Runs the soup again, and notes the last generation at which its population is not the ash's. Once the cells
// themselves are the ash's, there can be no later one.
static life_census_record measure(record_tracker *tracker, const contender *entry) {
    analysis_context *context = tracker->context;
    const list ash = {.count = entry->objects,
                      .items = (placed_object *)tracker->objects.items + entry->first_object};
    int64_t proved = entry->bounds.lifespan;  // which is generation 0 to the ash
    life_census_record exact = {true, entry->bounds.soup, entry->unsettled, 0};
    replay(tracker, exact.soup, entry->unsettled);
    bool is_ash = false;
    for (int64_t generation = entry->unsettled; generation < proved && !is_ash && context_ok(context);
         generation++) {
        if (context_population(context, context->scratch) != placed_population(&ash, generation - proved)) {
            exact.lifespan = generation + 1;
        } else if ((generation - exact.lifespan) % STRIDE == FIRST_LOOK) {
            is_ash = points_alike(context_read(context, context->scratch, &tracker->cells),
                                  placed_list_cells(context, &ash, generation - proved, &tracker->expected));
        }
        context_advance(context, context->scratch, 1);
    }
    exact.population = (int64_t)placed_population(&ash, exact.lifespan - proved);
    return exact;
}

// The contender with the best bound, if that beats the record. Else NULL.
static contender *favourite(const record_tracker *tracker, int kind) {
    contender *all = tracker->contenders.items;
    contender *best = NULL;
    for (size_t i = 0; i < tracker->contenders.count && context_ok(tracker->context); i++) {
        best =
            beats(all[i].bounds, best != NULL ? best->bounds : tracker->records[kind], kind) ? &all[i] : best;
    }
    return best;
}

static void enter_exactly(record_tracker *tracker, life_census_record exact) {
    for (int kind = 0; kind < LIFE_CONTESTS && context_ok(tracker->context); kind++) {
        if (beats(exact, tracker->records[kind], kind)) {
            tracker->records[kind] = exact;
        }
    }
}

void tracker_decide(record_tracker *tracker) {
    for (int kind = 0; kind < LIFE_CONTESTS; kind++) {
        for (contender *next = favourite(tracker, kind); next != NULL; next = favourite(tracker, kind)) {
            enter_exactly(tracker, measure(tracker, next));
            next->bounds.is_held = false;
        }
    }
    tracker->contenders.count = 0;
    tracker->objects.count = 0;
}
