#include "census/ledger.h"

#include "analysis/naming.h"
#include "census/linear.h"

enum { QUICK_PATIENCE = 16, THOROUGH_PATIENCE = 1024, MAX_CONTENDERS = 1 << 12, MAX_BODIES = 1 << 16 };

_Static_assert((int)CENSUS_SAMPLES == (int)SPECIES_SAMPLES, "the caller is told how many samples to expect");

ledger ledger_of(lab *work, fleet *away) {
    ledger book = {work, NULL, ash_of(work), list_of(work->allocator, sizeof(species *)),
                   jury_of(work, away)};
    return book;
}

void ledger_free(ledger *book) {
    ash_free(&book->heap);
    list_free(&book->tally);
    jury_free(&book->judges);
}

void ledger_open(ledger *book, const census_batch *batch, const life_sink *objects, census_record *records) {
    book->objects = objects;
    book->judges.batch = batch;
    book->judges.records = records;
}

static bool count_if_settled(ledger *book, const vigil *watch, bool is_thorough, points cells) {
    bool has_settled = is_thorough ? ash_separate(&book->heap, cells, ASH_THOROUGH, THOROUGH_PATIENCE)
                                   : ash_separate(&book->heap, cells, ASH_QUICK, QUICK_PATIENCE);
    if (has_settled) {
        const body *bodies = book->heap.bodies.items;
        for (size_t i = 0; i < book->heap.bodies.count; i++) {
            tally_add(book->work, &book->tally, bodies[i].kind, watch->soup);
        }
        jury_enter(&book->judges, watch, &book->heap.bodies);
    }
    return has_settled;
}

bool ledger_judge(ledger *book, const vigil *watch, agenda due, points cells) {
    bool is_proved = (due.rhythm > 0 && linear_count(book->work, cells, due.rhythm, watch->soup, &book->tally,
                                                     book->objects)) ||
                     (due.may_have_settled && count_if_settled(book, watch, due.is_thorough, cells));
    if (due.is_last && !is_proved) {
        tally_write_one(book->work, "unresolved", watch->soup, book->objects);
    }
    return is_proved || due.is_last;
}

bool ledger_is_full(const ledger *book) {
    return book->judges.contenders.count >= MAX_CONTENDERS || book->judges.bodies.count >= MAX_BODIES;
}

void ledger_flush(ledger *book) {
    jury_decide(&book->judges);
    tally_write(book->work, &book->tally, book->objects);
}
