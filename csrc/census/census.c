// Runs the soups, a few at a time. Each goes a stride at a time on a soup_grid, until a proof holds that it
// has settled or grows. One that outgrows the grid starts again in a universe.
//
//     soups           turns a soup's bits into cells
//     escaping_ships  steps them, but not the spaceships that are clear of the rest
//     stabilization   watches the population, and says when a proof is worth trying
//     linear_growth   counts a soup with a gun or a puffer
//     records         finds the longest-lived soups, and the largest
//
// What becomes of a soup depends on nothing but the soup, and so not on how the soups are shared out.
#include <stdlib.h>

#include "analysis/growth.h"
#include "analysis/naming.h"
#include "base/report.h"
#include "census/linear_growth.h"
#include "census/records.h"
#include "census/soups.h"
#include "life_analysis.h"

enum { QUICK_MAX_PERIOD = 16, THOROUGH_MAX_PERIOD = 1024 };
// Past any of these, what has been counted is handed over, to make room.
enum { MAX_MEMO_BYTES = 32 << 20, MAX_CONTENDERS = 1 << 12, MAX_CONTENDERS_OBJECTS = 1 << 16 };

struct life_census {
    analysis_context context;
    life_allocator allocator;
    soup_slots slots;         // most soups run in these
    life_universe *universe;  // and the others in this
    list cells;
    stabilization_detector detectors[MAPS_AT_ONCE];  // one for each slot
    ash_separator ash;
    list tally;
    record_tracker tracker;
};

// ---- Making and freeing ----

static life_status set_up(life_census *census, const life_rule *rule, const life_options *options,
                          life_report *report) {
    analysis_context *context = &census->context;
    census->allocator = allocator_of(options);
    const life_options defaults = {0};
    life_options alone = options != NULL ? *options : defaults;
    alone.threads = 1;  // the other cores have censuses of their own
    context_open(context, rule, 0, &alone, report);
    census->universe = context_universe(context);
    slots_open(&census->slots, context);
    census->cells = list_of(context->allocator, sizeof(point));
    census->ash = ash_of(context);
    census->tally = list_of(context->allocator, sizeof(periodic_object *));
    census->tracker = tracker_of(context, &census->slots);
    return context->status;
}

life_status life_census_create(const life_rule *rule, bool names_as_catagolue, const life_options *options,
                               life_census **out, life_report *report) {
    life_allocator allocator = allocator_of(options);
    life_status status = LIFE_OK;
    life_census *census = NULL;
    const life_rule *plain = rule_has_marks(rule) ? rule->base : rule;
    if (!rule_has_apgcodes(plain)) {
        status =
            report_error(report, LIFE_BAD_RULE, 0, "a census runs only rules whose objects have apgcodes");
    } else if ((census = memory_allocate(&allocator, 1, sizeof(life_census))) == NULL) {
        status = report_error(report, LIFE_NO_MEMORY, 0, "out of memory while starting a census");
    } else {
        status = set_up(census, plain, options, report);
        census->context.names_as_catagolue = names_as_catagolue;
    }
    *out = status == LIFE_OK ? census : NULL;
    life_census_free(status == LIFE_OK ? NULL : census);
    return status;
}

void life_census_free(life_census *census) {
    if (census != NULL) {
        life_allocator allocator = census->allocator;
        tracker_free(&census->tracker);
        list_free(&census->tally);
        ash_free(&census->ash);
        list_free(&census->cells);
        slots_close(&census->slots);
        life_free(census->universe);
        periodic_forget_all(&census->context.memo);
        context_close(&census->context);
        memory_release(&allocator, census, 1, sizeof(life_census));
    }
}

// ---- Counting ----

// The longest period that a thorough proof should allow, or 0 if that proof is not worth trying. It is costly
// to fail in an old soup, such as a replicator's, so there the population must first be seen to repeat.
// The longest periods are sought only at a soup's last chance.
static int64_t thorough_period(life_census *census, int64_t generation, bool is_last, points cells) {
    int64_t quarter = generation / 4;
    int64_t longest = is_last ? quarter : THOROUGH_MAX_PERIOD;
    int64_t hint = quarter > THOROUGH_MAX_PERIOD ? find_long_period(&census->context, cells, longest) : 1;
    return hint > 0 || is_last ? max_i64(THOROUGH_MAX_PERIOD, PERIODS_OF_SYMMETRY * hint) : 0;
}

static bool count_if_settled(life_census *census, const stabilization_detector *detector, pending_checks due,
                             points cells) {
    int64_t longest = due.is_thorough ? thorough_period(census, detector->generation, due.is_last, cells) : 0;
    bool has_settled = longest > 0 ? ash_separate(&census->ash, cells, ASH_THOROUGH, longest)
                                   : ash_separate(&census->ash, cells, ASH_QUICK, QUICK_MAX_PERIOD);
    if (has_settled) {
        for (size_t i = 0; i < census->ash.objects.count; i++) {
            tally_add(&census->context, &census->tally, ash_object(&census->ash, i)->kind, detector->soup);
        }
        tracker_enter(&census->tracker, detector, &census->ash.objects);
    }
    return has_settled;
}

// Whether the soup is done with: proved and counted, or else given up. The cells may be left out if no check
// needs them.
static bool try_proofs(life_census *census, const stabilization_detector *detector, pending_checks due,
                       points cells) {
    uint64_t soup = detector->soup;
    bool is_proved =
        (due.population_period > 0 &&
         count_if_growing(&census->context, cells, due.population_period, soup, &census->tally)) ||
        (due.may_have_settled && count_if_settled(census, detector, due, cells));
    if (due.is_last && !is_proved) {
        context_give(&census->context, &(life_object){"unresolved", 1, .soups = &soup, .soup_count = 1});
    }
    return is_proved || due.is_last;
}

// Decides the records, and hands over all that has been counted. Only then, with no soup running, may the
// memo be emptied.
static void flush(life_census *census) {
    tracker_decide(&census->tracker);
    tally_give(&census->context, &census->tally);
    if (census->context.memo.bytes > MAX_MEMO_BYTES) {
        periodic_forget_all(&census->context.memo);
    }
}

// ---- Running ----

// Runs a soup to its end: from where it is if it has only a short stride to go, or again if it was lost.
static void finish_in_universe(life_census *census, const life_soup_batch *batch, int slot) {
    analysis_context *context = &census->context;
    stabilization_detector *detector = &census->detectors[slot];
    escaping_ships *ships = &census->slots.each[slot];
    if (ships_are_lost(ships)) {
        detector_begin(detector, detector->soup, detector->limit, batch->cell_count);
    }
    context_load(context, census->universe,
                 ships_are_lost(ships) ? soup_sorted_cells(context, batch, detector->soup, &census->cells)
                                       : ships_read(ships));
    for (bool is_done = false; !is_done && context_ok(context);) {
        context_advance(context, census->universe, detector_stride(detector));
        pending_checks due = detector_note(detector, context_population(context, census->universe), false);
        points cells =
            checks_need_cells(due) ? context_read(context, census->universe, &census->cells) : NO_POINTS;
        is_done = try_proofs(census, detector, due, cells);
    }
}

// Looks at a slot's soup, which is new or has just taken a stride. Says whether it is to take another.
static bool goes_on(life_census *census, const life_soup_batch *batch, int slot) {
    stabilization_detector *detector = &census->detectors[slot];
    escaping_ships *ships = &census->slots.each[slot];
    bool is_done = false;
    if (ships->generation > 0 && !ships_are_lost(ships)) {
        size_t population = ships_population(ships);
        pending_checks due = detector_note(detector, population, ships_grid_is_asleep(ships));
        is_done = try_proofs(census, detector, due, checks_need_cells(due) ? ships_read(ships) : NO_POINTS);
        context_spend(&census->context, population);
    }
    bool fits = !ships_are_lost(ships) && detector_stride(detector) == STRIDE;
    if (!is_done && !fits) {
        finish_in_universe(census, batch, slot);
    }
    return !is_done && fits;
}

static void begin_soup(life_census *census, const life_soup_batch *batch, uint64_t soup, point offset,
                       int slot) {
    analysis_context *context = &census->context;
    // Under a blinking background, cells can be compared only at even generations.
    int64_t limit = batch->generations - batch->generations % context->background_period;
    detector_begin(&census->detectors[slot], soup, limit, batch->cell_count);
    ships_start(&census->slots.each[slot], soup_cells(context, batch, soup, offset, &census->cells));
}

static bool has_room(const life_census *census) {
    return census->context.memo.bytes <= MAX_MEMO_BYTES &&
           census->tracker.contenders.count < MAX_CONTENDERS &&
           census->tracker.objects.count < MAX_CONTENDERS_OBJECTS;
}

// Runs the batch's soups from an index on, while there is room. Gives the index of the first that is left.
static uint64_t run_soups(life_census *census, const life_soup_batch *batch, uint64_t next) {
    point offset = soups_offset(batch);
    uint64_t running = 0;
    do {
        slots_advance(&census->slots, running, STRIDE);
        for (int slot = 0; slot < MAPS_AT_ONCE; slot++) {
            bool is_running = (running >> slot & 1) && goes_on(census, batch, slot);
            while (!is_running && next < batch->soups && has_room(census) && context_ok(&census->context)) {
                begin_soup(census, batch, batch->first_soup + next++, offset, slot);
                is_running = goes_on(census, batch, slot);
            }
            running = (running & ~(UINT64_C(1) << slot)) | (uint64_t)is_running << slot;
        }
    } while (running != 0 && context_ok(&census->context));
    return next;
}

static life_status check_batch(const life_soup_batch *batch, life_report *report) {
    size_t bytes = batch->bits != NULL ? batch->bytes_per_soup : LIFE_SOUP_BYTES;
    life_status status = LIFE_OK;
    if (batch->generations < 0 || batch->generations > LIFE_ANALYSIS_MAX_GENERATIONS) {
        status = report_error(report, LIFE_TOO_BIG, 0, "a soup may run for 0 to 10^8 generations");
    }
    for (size_t i = 0; i < batch->cell_count && status == LIFE_OK; i++) {
        life_soup_cell cell = batch->layout[i];
        if (cell.bit < 0 || (size_t)cell.bit / 8 >= bytes) {
            status = report_error(report, LIFE_BAD_ARGUMENT, 0,
                                  "cell %zu of the layout has a bit that the soups lack", i);
        } else if (max_i64(llabs(cell.x), llabs(cell.y)) > LIFE_ANALYSIS_MAX_SIDE / 2) {
            status =
                report_error(report, LIFE_TOO_BIG, 0, "cell %zu of the layout is over 2^27 from (0, 0)", i);
        }
    }
    return status;
}

life_status life_census_run(life_census *census, const life_soup_batch *batch,
                            const life_object_sink *objects, life_census_record *records,
                            const life_monitor *monitor, life_report *report) {
    analysis_context *context = &census->context;
    record_tracker *tracker = &census->tracker;
    context->status = check_batch(batch, report);
    context->monitor = monitor;
    context->report = report;
    context->sink = objects;
    tracker->batch = batch;
    tracker->records = records;
    for (uint64_t next = 0; next < batch->soups && context_ok(context);) {
        next = run_soups(census, batch, next);
        flush(census);
    }
    return context->status;
}
