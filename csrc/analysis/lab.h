// What every part of one analysis shares.
//
// The status is sticky. After a failure these functions do nothing and give empty answers, so their callers
// need to look at it only to leave a loop, and whatever they conclude is thrown away.
#ifndef CSRC_ANALYSIS_LAB_H_
#define CSRC_ANALYSIS_LAB_H_

#include "analysis/species.h"
#include "cells/bitmap.h"
#include "rules/automaton.h"

typedef struct {
    life_status status;
    life_report *report;
    const life_monitor *monitor;
    int64_t progress;  // what the monitor hears
    int64_t work;      // roughly, the cells handled so far
    int64_t next_poll;
    rule_definition rule;
    // Under a blinking background, cells are compared and loaded only at even ages, in the seed's phase.
    int beat;              // 2 then, and else 1
    int phase;             // the seed's
    rule_table tables[2];  // that the cells follow at even ages, and at odd ones
    life_options options;
    life_universe *dish;  // where a piece of a pattern runs on its own
    const life_allocator *allocator;
    species_table known;
    bool names_as_catagolue;  // see naming.h
} lab;

void lab_open(lab *work, const rule_definition *rule, int phase, const life_options *options,
              life_report *report);
void lab_close(lab *work);

static inline bool lab_ok(const lab *work) { return work->status == LIFE_OK; }
// Counts work, and now and then asks the monitor whether to go on.
void lab_spend(lab *work, size_t cells);

void lab_hand_over(lab *work, const life_sink *objects, const void *bytes, size_t size);

void *lab_checked(lab *work, void *block);  // passes a block on, and notes NULL as a lack of memory
void *lab_allocate(lab *work, size_t size);
void *lab_extend(lab *work, list *array, size_t added);  // the first added item, or NULL
void *lab_resize(lab *work, list *array, size_t count);  // the first item, or NULL
void lab_append(lab *work, list *array, const void *item);

life_universe *lab_universe(lab *work);  // an empty plane on the tiles engine, or NULL
void lab_load(lab *work, life_universe *universe, points cells);  // replaces its cells
void lab_advance(lab *work, life_universe *universe, int64_t generations);
size_t lab_population(lab *work, life_universe *universe);
points lab_read(lab *work, life_universe *universe, list *cells);  // replaces the list's points
void lab_add_patch(lab *work, list *cells, const patch *part);     // a patch of at most 64 columns

#endif  // CSRC_ANALYSIS_LAB_H_
