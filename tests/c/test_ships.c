// The search for spaceships: with threads, without memory, and through checkpoints.
#include <string.h>

#include "search/checkpoint.h"
#include "support.h"

enum { TALLEST = 64 };

static const life_ship_request LIGHTWEIGHT = {4, 2, 6, LIFE_SHIP_ASYMMETRIC};
static const life_ship_request WITHOUT_SHIP = {4, 1, 7, LIFE_SHIP_ASYMMETRIC};
static const life_ship_request WIDER = {4, 2, 7, LIFE_SHIP_ASYMMETRIC};

static life_status exhaust(life_ship_search *search, life_report *report) {
    life_status status = search != NULL ? LIFE_OK : LIFE_BAD_ARGUMENT;
    while (status == LIFE_OK && !life_ships_progress(search).is_exhausted) {
        status = life_ships_advance(search, NULL, report);
    }
    return status;
}

// Bit n is set if a ship has n cells, which does not depend on the order in which they came.
static uint64_t populations_of(const life_ship_search *search) {
    uint64_t populations = 0;
    for (size_t ship = 0; ship < life_ships_progress(search).ships; ship++) {
        uint64_t rows[TALLEST] = {0};
        size_t height = life_ships_rows(search, ship, rows, TALLEST);
        int population = 0;
        for (size_t y = 0; y < height && y < TALLEST; y++) {
            population += __builtin_popcountll(rows[y]);
        }
        populations |= UINT64_C(1) << population % 64;
    }
    return populations;
}

static bool has_lightweight_ship(const life_ship_search *search) {
    return (populations_of(search) & (1 << 9 | 1 << 12)) != 0;
}

static bool stop(void *context, const life_int *generation) {
    (void)context;
    (void)generation;
    return false;
}

static void test_threads_prove_the_same(test_tally *tally, const life_rule *rule) {
    const life_ship_request request = {4, 1, 8, LIFE_SHIP_ASYMMETRIC};
    uint64_t nodes[2] = {0};
    for (int index = 0; index < 2; index++) {
        life_ship_search *search = NULL;
        const life_options options = {.threads = 1 + 3 * index};
        if (EXPECT(tally, life_ships_create(rule, &request, &options, &search, NULL) == LIFE_OK)) {
            EXPECT(tally, exhaust(search, NULL) == LIFE_OK && life_ships_progress(search).ships == 0);
            EXPECT(tally, life_ships_rows(search, 0, NULL, 0) == 0);
            nodes[index] = life_ships_progress(search).nodes;
        }
        life_ships_free(search);
    }
    // They differ only in the few branches that are dropped.
    EXPECT(tally, nodes[0] > 100000 && nodes[1] > nodes[0] * 19 / 20 && nodes[1] < nodes[0] * 21 / 20);
}

// A search that was refused memory goes on, to the same end, once there is some.
static bool survives_refusal(test_tally *tally, const life_rule *rule, const saved_file *file, size_t call,
                             bool keep_failing) {
    test_heap heap = {.fail_at = call, .keep_failing = keep_failing};
    const life_options options = {.threads = 1, .allocator = test_heap_allocator(&heap)};
    life_report report = {0};
    life_ship_search *search = NULL;
    life_status status = file->size == 0 ? life_ships_create(rule, &LIGHTWEIGHT, &options, &search, &report)
                                         : life_ships_resume(rule, &LIGHTWEIGHT, file->text, file->size,
                                                             &options, &search, &report);
    status = status == LIFE_OK ? exhaust(search, &report) : status;
    EXPECT(tally, status == LIFE_OK || (status == LIFE_NO_MEMORY && strstr(report.error, "out of memory")));
    heap.fail_at = 0;
    heap.keep_failing = false;
    EXPECT(tally, search == NULL || (exhaust(search, NULL) == LIFE_OK && has_lightweight_ship(search)));
    life_ships_free(search);
    EXPECT(tally, test_heap_is_clean(&heap));
    return heap.refusals > 0;
}

static void test_each_allocation_refused(test_tally *tally, const life_rule *rule, const saved_file *file) {
    size_t call = 1;
    while (survives_refusal(tally, rule, file, call, false)) {
        survives_refusal(tally, rule, file, call, true);
        call++;
    }
    EXPECT(tally, call > 10);
}

static void test_the_cap_holds(test_tally *tally, const life_rule *rule) {
    for (size_t cap = 16 << 10; cap <= 1 << 20; cap *= 4) {
        test_heap heap = {0};
        const life_options options = {.threads = 4, .memory = cap, .allocator = test_heap_allocator(&heap)};
        life_report report = {0};
        life_ship_search *search = NULL;
        life_status status = life_ships_create(rule, &WITHOUT_SHIP, &options, &search, &report);
        status = status == LIFE_OK ? exhaust(search, &report) : status;
        EXPECT(tally, cap == 1 << 20 ? status == LIFE_OK : strstr(report.error, "under a cap") != NULL);
        life_ships_free(search);
        EXPECT(tally, heap.peak_bytes <= cap && test_heap_is_clean(&heap));
    }
}

static bool save(const life_ship_search *search, saved_file *file) {
    file->size = 0;
    return life_ships_save(search, &(life_sink){saved_file_write, file}, NULL) == LIFE_OK;
}

// Replaces the search by one that resumes from its checkpoint, unless that is too large for the file.
static bool round_trip(test_tally *tally, const life_rule *rule, life_ship_search **search) {
    saved_file file = {0};
    saved_file again = {0};
    life_ship_search *resumed = NULL;
    bool is_resumed =
        save(*search, &file) &&
        EXPECT(tally, life_ships_resume(rule, &WIDER, file.text, file.size, NULL, &resumed, NULL) == LIFE_OK);
    if (is_resumed) {
        EXPECT(tally, save(resumed, &again) && again.size == file.size &&
                          memcmp(again.text, file.text, file.size) == 0);
        life_ships_free(*search);
        *search = resumed;
    }
    return is_resumed;
}

static void test_round_trips(test_tally *tally, const life_rule *rule) {
    life_ship_search *whole = NULL;
    life_ship_search *search = NULL;
    if (EXPECT(tally, life_ships_create(rule, &WIDER, NULL, &whole, NULL) == LIFE_OK &&
                          life_ships_create(rule, &WIDER, NULL, &search, NULL) == LIFE_OK)) {
        int trips = 0;
        while (trips < 40 && !life_ships_progress(search).is_exhausted) {
            life_ships_advance(search, &(life_monitor){stop, NULL}, NULL);
            life_ships_advance(search, &(life_monitor){stop, NULL}, NULL);
            trips += round_trip(tally, rule, &search);
        }
        EXPECT(tally, trips > 3 && exhaust(whole, NULL) == LIFE_OK && exhaust(search, NULL) == LIFE_OK);
        EXPECT(tally, populations_of(whole) != 0 && populations_of(whole) == populations_of(search));
    }
    life_ships_free(search);
    life_ships_free(whole);
}

static life_status resume_and_search(const life_rule *rule, const saved_file *file) {
    life_ship_search *search = NULL;
    life_status status = life_ships_resume(rule, &LIGHTWEIGHT, file->text, file->size,
                                           &(life_options){.memory = 1 << 20}, &search, NULL);
    if (status == LIFE_OK) {
        life_ships_advance(search, &(life_monitor){stop, NULL}, NULL);
        populations_of(search);
    }
    life_ships_free(search);
    return status;
}

static void test_damage(test_tally *tally, const life_rule *rule, const saved_file *file) {
    size_t still_refused = 0;
    for (size_t index = 0; index < file->size; index += index < 256 ? 1 : 37) {
        saved_file spoilt = *file;
        spoilt.size = index;
        EXPECT(tally, resume_and_search(rule, &spoilt) == LIFE_BAD_SEED);
        spoilt.size = file->size;
        spoilt.text[index] ^= 0x41;
        EXPECT(tally, resume_and_search(rule, &spoilt) == LIFE_BAD_SEED);
        // With the right checksum it may be taken, but must do no harm.
        checkpoint_seal((uint8_t *)spoilt.text, spoilt.size);
        still_refused += resume_and_search(rule, &spoilt) != LIFE_OK;
    }
    EXPECT(tally, still_refused > 150);
}

// With a ship, and open branches.
static bool save_halfway(const life_rule *rule, saved_file *file) {
    life_ship_search *search = NULL;
    bool is_saved = life_ships_create(rule, &LIGHTWEIGHT, NULL, &search, NULL) == LIFE_OK &&
                    life_ships_advance(search, NULL, NULL) == LIFE_OK &&
                    life_ships_progress(search).branches > 0 && save(search, file);
    life_ships_free(search);
    return is_saved;
}

int main(void) {
    test_tally tally = {0};
    life_rule *rule = NULL;
    saved_file file = {0};
    if (EXPECT(&tally, life_rule_parse("B3/S23", NULL, NULL, &rule, NULL, NULL) == LIFE_OK)) {
        test_threads_prove_the_same(&tally, rule);
        test_the_cap_holds(&tally, rule);
        test_round_trips(&tally, rule);
        test_each_allocation_refused(&tally, rule, &file);
        EXPECT(&tally, save_halfway(rule, &file));
        test_each_allocation_refused(&tally, rule, &file);
        test_damage(&tally, rule, &file);
    }
    life_rule_free(rule);
    return test_summary(&tally, "ships");
}
