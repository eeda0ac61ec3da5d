// History, Super and Investigator are overlays. Each adds states, by which people annotate a pattern, to any
// two-state rule, the base, and is written after it, as in B36/S23History. The names and the numbers of their
// states are Golly's.
//
// History leaves a trail wherever a cell has lived, keeps a mark on chosen cells, and has walls. Super adds
// cells without a trail, colours that newborn cells inherit, and labels. In both, the odd states are alive,
// and without walls they evolve just as the base does, so their extra states, the marks, can be dropped.
// Investigator adds fixtures that pose as live or dead neighbours, or that force deaths and births, to ask
// what a pattern would do if something else helped it.
#ifndef CSRC_RULES_FAMILIES_OVERLAY_H_
#define CSRC_RULES_FAMILIES_OVERLAY_H_

#include "rules/families/families.h"

#define STATE_BIT(state) (UINT32_C(1) << (state))

static inline bool has_state_bit(uint32_t states, int state) { return (states >> state & 1) != 0; }

typedef struct {
    bool is_born;    // what the base rule says of a dead cell here
    bool survives;   // and of a live one
    uint32_t notes;  // what `note` made of the neighbours
} surroundings;

typedef struct {
    const char *name;
    int states;
    alive_states alive;
    uint32_t alive_for_births;  // the states that the base rule counts as alive, a bit for each
    uint32_t alive_for_survival;
    // Folds one neighbour into the notes, which start at 0: all that `next` needs besides the base's verdict.
    uint32_t (*note)(uint32_t notes, int neighbour);
    int (*next)(int cell, surroundings around);
    const state_style *styles;
} rule_overlay;

extern const rule_overlay history_overlay, super_overlay, investigator_overlay;

// Turns `rule`, the base, into the tree of the overlay on it, or refuses a base that cannot have one.
void overlay_add(const rule_overlay *overlay, rule_reader *reader, rule_definition *rule);

#endif  // CSRC_RULES_FAMILIES_OVERLAY_H_
