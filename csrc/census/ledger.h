// Tries the proofs that a soup's vigil suggests, and counts what they find. Only they decide anything.
#ifndef CSRC_CENSUS_LEDGER_H_
#define CSRC_CENSUS_LEDGER_H_

#include "analysis/ash.h"
#include "census/records.h"

typedef struct {
    lab *work;
    const life_sink *objects;
    ash heap;
    list tally;
    jury judges;
} ledger;

ledger ledger_of(lab *work, fleet *away);
void ledger_free(ledger *book);
void ledger_open(ledger *book, const census_batch *batch, const life_sink *objects, census_record *records);
// Whether the soup is done with: proved and counted, or else at its end. It reads the cells only if the
// agenda needs them.
bool ledger_judge(ledger *book, const vigil *watch, agenda due, points cells);
bool ledger_is_full(const ledger *book);
// Hands over all that has been counted, and decides the records. Only then may the lab forget its species.
void ledger_flush(ledger *book);

#endif  // CSRC_CENSUS_LEDGER_H_
