// The census's hot loop. Populations only suggest when to try the proof in ash.c, which alone decides.
#include "analysis/analysis.h"
#include "analysis/ash.h"
#include "analysis/fleet.h"
#include "analysis/naming.h"
#include "base/integer.h"
#include "base/report.h"
#include "base/split_mix.h"
#include "rules/families/counts.h"
#include "universe/patches.h"

enum {
    STRIDE = 60,  // a multiple of the tiles' step, and of the period of all common ash
    QUICK_PATIENCE = 16,
    THOROUGH_PATIENCE = 1024,
    THOROUGH_FROM = 32,   // strides with one population
    SWEEP = 64 * STRIDE,  // generations between tries, whatever the population does
    FLEET_FROM = 480,     // before this generation, few ships are far enough out to be lifted
    MAX_SPECIES_BYTES = 32 << 20,
};

struct census {
    lab work;
    life_allocator allocator;
    life_universe *soup;
    ash heap;
    fleet away;
    list tally;
};

void census_soup(uint64_t rng, uint64_t index, uint64_t rows[CENSUS_SOUP_SIDE]) {
    uint64_t seed = split_mix(split_mix(rng, 0), index);
    for (uint64_t y = 0; y < CENSUS_SOUP_SIDE; y++) {
        rows[y] = split_mix(seed, y) & low_bits(CENSUS_SOUP_SIDE);
    }
}

static life_status equip(census *search, const rule_definition *rule, const life_options *options,
                         life_report *report) {
    search->allocator = allocator_of(options);
    lab_open(&search->work, rule, 0, options, report);
    search->soup = lab_universe(&search->work);
    search->heap = ash_of(&search->work);
    search->away = fleet_of(&search->work, search->soup);
    search->tally = list_of(search->work.allocator, sizeof(species *));
    return search->work.status;
}

life_status census_create(life_rule rule, const life_options *options, census **out, life_report *report) {
    life_allocator allocator = allocator_of(options);
    rule_definition definition = {0};
    life_status status = define_by_masks(rule, &definition, report);
    if (status == LIFE_OK && definition.table.next[0]) {
        status = report_error(report, LIFE_BAD_RULE, 0, "a census cannot run a rule with B0");
    }
    census *search = status == LIFE_OK ? memory_allocate(&allocator, 1, sizeof(census)) : NULL;
    if (status == LIFE_OK) {
        status = search != NULL
                     ? equip(search, &definition, options, report)
                     : report_error(report, LIFE_NO_MEMORY, 0, "out of memory while starting a census");
    }
    *out = status == LIFE_OK ? search : NULL;
    census_free(status == LIFE_OK ? NULL : search);
    return status;
}

void census_free(census *search) {
    if (search != NULL) {
        life_allocator allocator = search->allocator;
        ash_free(&search->heap);
        fleet_free(&search->away);
        list_free(&search->tally);
        life_free(search->soup);
        lab_close(&search->work);
        memory_release(&allocator, search, 1, sizeof(census));
    }
}

static void sow(census *search, uint64_t rng, uint64_t index) {
    uint64_t rows[CENSUS_SOUP_SIDE];
    census_soup(rng, index, rows);
    lab_clear(&search->work, search->soup);
    search->away.ships.count = 0;
    if (lab_ok(&search->work)) {
        // Any place gives the same ash. This one is the middle of a tile, so a young soup wakes few others.
        patch cells = {life_int_of(4), life_int_of(4), {CENSUS_SOUP_SIDE, CENSUS_SOUP_SIDE, 1, rows}, NULL};
        search->work.status = universe_add(search->soup, &cells, search->work.report);
    }
}

static bool has_settled(census *search, int64_t generation, bool thorough) {
    points cells = fleet_read(&search->away, generation);
    return thorough ? ash_separate(&search->heap, cells, ASH_THOROUGH, THOROUGH_PATIENCE)
                    : ash_separate(&search->heap, cells, ASH_QUICK, QUICK_PATIENCE);
}

static bool settle(census *search, int64_t generations) {
    lab *work = &search->work;
    size_t population = 0;
    int64_t calm = 0;
    bool settled = false;
    bool over = false;
    for (int64_t generation = 0; !settled && !over;) {
        size_t before = population;
        int64_t stride = min_i64(STRIDE, generations - generation);
        if (generation >= FLEET_FROM) {
            fleet_review(&search->away, generation, stride);
        }
        lab_advance(work, search->soup, stride);
        generation += stride;
        population = fleet_population(&search->away, generation);
        calm = population == before ? calm + 1 : 0;
        bool last = generation == generations;
        bool promising = calm > 0 && (calm & (calm - 1)) == 0;
        bool exploded = population > CENSUS_MAX_POPULATION;
        if (!exploded && (promising || last || generation % SWEEP == 0)) {
            settled = has_settled(search, generation, last || calm >= THOROUGH_FROM);
        }
        over = last || exploded || !lab_ok(work);
    }
    return settled;
}

life_status census_run(census *search, const census_batch *batch, const life_sink *objects,
                       const life_monitor *monitor, life_report *report) {
    if (batch->generations < 0 || batch->generations > ANALYSIS_MAX_GENERATIONS) {
        return report_error(report, LIFE_TOO_BIG, 0, "a soup may run for at most 10^8 generations");
    }
    lab *work = &search->work;
    work->status = LIFE_OK;
    work->monitor = monitor;
    work->report = report;
    uint64_t unresolved = 0;
    uint64_t first_unresolved = 0;
    for (uint64_t done = 0; done < batch->soups && lab_ok(work); done++) {
        uint64_t index = batch->first_soup + done;
        if (work->known.bytes > MAX_SPECIES_BYTES) {
            tally_write(work, &search->tally, objects);
            species_forget_all(&work->known);
        }
        sow(search, batch->rng, index);
        if (settle(search, batch->generations)) {
            const body *bodies = search->heap.bodies.items;
            for (size_t i = 0; i < search->heap.bodies.count; i++) {
                tally_add(work, &search->tally, bodies[i].kind, index);
            }
        } else if (unresolved++ == 0) {
            first_unresolved = index;
        }
    }
    tally_write(work, &search->tally, objects);
    if (unresolved > 0) {
        tally_write_line(work, "unresolved", unresolved, first_unresolved, objects);
    }
    return work->status;
}
