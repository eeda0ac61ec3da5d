// The census's hot loop. Each soup runs in the bowl, a stride at a time, until a proof holds. One that
// outgrows the bowl starts again in a universe.
//
// What becomes of a soup depends on nothing but the soup, and so not on how the soups are shared out.
#include "analysis/analysis.h"
#include "base/report.h"
#include "census/census.h"
#include "census/fleet.h"
#include "census/ledger.h"
#include "census/soups.h"
#include "rules/spelling.h"

enum { MAX_SPECIES_BYTES = 32 << 20 };

struct census {
    lab work;
    life_allocator allocator;
    fleet away;  // with its bowl
    life_universe *universe;
    list cells;
    vigil watch;
    ledger book;
};

// ---- Making and freeing ----

static life_status equip(census *search, const rule_definition *rule, const life_options *options,
                         life_report *report) {
    lab *work = &search->work;
    search->allocator = allocator_of(options);
    lab_open(work, rule, 0, options, report);
    search->universe = lab_universe(work);
    search->away = fleet_of(work, bowl_create(work));
    search->cells = list_of(work->allocator, sizeof(point));
    search->book = ledger_of(work, &search->away);
    return work->status;
}

static bool define_isotropic(const char *text, rule_definition *rule) {
    return rule_define_simply(span_of(text), rule) && !rule_needs_bytes(rule) &&
           table_symmetries(&rule->table) == ALL_SYMMETRIES;
}

life_status census_create(const char *rule, bool names_as_catagolue, const life_options *options,
                          census **out, life_report *report) {
    life_allocator allocator = allocator_of(options);
    rule_definition definition = {0};
    life_status status = LIFE_OK;
    census *search = NULL;
    if (!define_isotropic(rule, &definition)) {
        status = report_error(report, LIFE_BAD_RULE, 0, "a census runs only isotropic rules of two states");
    } else if ((search = memory_allocate(&allocator, 1, sizeof(census))) == NULL) {
        status = report_error(report, LIFE_NO_MEMORY, 0, "out of memory while starting a census");
    } else {
        status = equip(search, &definition, options, report);
        search->work.names_as_catagolue = names_as_catagolue;
    }
    *out = status == LIFE_OK ? search : NULL;
    census_free(status == LIFE_OK ? NULL : search);
    return status;
}

void census_free(census *search) {
    if (search != NULL) {
        life_allocator allocator = search->allocator;
        ledger_free(&search->book);
        list_free(&search->cells);
        bowl_free(&search->work, search->away.home);
        fleet_free(&search->away);
        life_free(search->universe);
        lab_close(&search->work);
        memory_release(&allocator, search, 1, sizeof(census));
    }
}

// ---- Running ----

// Goes on with the soup for as long as it fits, and has a whole stride to go. Says whether it is done.
static bool run_in_bowl(census *search) {
    vigil *watch = &search->watch;
    fleet *away = &search->away;
    bool is_done = false;
    while (!is_done && vigil_stride(watch) == STRIDE && lab_ok(&search->work) &&
           fleet_advance(away, watch->generation, STRIDE)) {
        size_t population = fleet_population(away, watch->generation + STRIDE);
        agenda due = vigil_note(watch, population, fleet_is_asleep(away));
        points cells = agenda_needs_cells(due) ? fleet_read(away, watch->generation) : NO_POINTS;
        is_done = ledger_judge(&search->book, watch, due, cells);
        lab_spend(&search->work, population);
    }
    return is_done;
}

// Goes on with the soup to its end.
static void run_in_universe(census *search) {
    lab *work = &search->work;
    vigil *watch = &search->watch;
    for (bool is_done = false; !is_done && lab_ok(work);) {
        lab_advance(work, search->universe, vigil_stride(watch));
        agenda due = vigil_note(watch, lab_population(work, search->universe), false);
        points cells = agenda_needs_cells(due) ? lab_read(work, search->universe, &search->cells) : NO_POINTS;
        is_done = ledger_judge(&search->book, watch, due, cells);
    }
}

static void run_soup(census *search, const census_batch *batch, uint64_t soup, point offset) {
    lab *work = &search->work;
    // Under a blinking background, cells can be compared only at even generations.
    int64_t limit = batch->generations - batch->generations % work->beat;
    vigil_begin(&search->watch, soup, limit);
    fleet_sow(&search->away, soup_cells(work, batch, soup, offset, &search->cells));
    if (!run_in_bowl(search)) {
        if (search->away.home->map.has_spilt) {
            vigil_begin(&search->watch, soup, limit);
            soup_load(work, batch, soup, search->universe, &search->cells);
        } else {
            lab_load(work, search->universe, fleet_read(&search->away, search->watch.generation));
        }
        run_in_universe(search);
    }
}

life_status census_run(census *search, const census_batch *batch, const life_sink *objects,
                       census_record *records, const life_monitor *monitor, life_report *report) {
    if (batch->generations < 0 || batch->generations > ANALYSIS_MAX_GENERATIONS) {
        return report_error(report, LIFE_TOO_BIG, 0, "a soup may run for at most 10^8 generations");
    }
    lab *work = &search->work;
    work->status = LIFE_OK;
    work->monitor = monitor;
    work->report = report;
    ledger_open(&search->book, batch, objects, records);
    point offset = soups_offset(batch);
    for (uint64_t done = 0; done < batch->soups && lab_ok(work); done++) {
        bool knows_too_much = work->known.bytes > MAX_SPECIES_BYTES;
        if (knows_too_much || ledger_is_full(&search->book)) {
            ledger_flush(&search->book);
        }
        if (knows_too_much) {
            species_forget_all(&work->known);
        }
        run_soup(search, batch, batch->first_soup + done, offset);
    }
    ledger_flush(&search->book);
    return work->status;
}
