// Von Neumann's rule, and Nobili's additions to it.
#include "rules/families/jvn_cell.h"

enum { HORIZONTAL = 1 << EAST | 1 << WEST, VERTICAL = 1 << NORTH | 1 << SOUTH };

int jvn_spell(int cell, bool is_pulse) {
    static const uint8_t AFTER_GAP_OR_PULSE[ORDINARY][2] = {
        [GROUND] = {GROUND, SENSITISED},
        [SENSITISED] = {SENSITISED_0, SENSITISED_1},
        [SENSITISED_0] = {SENSITISED_00, SENSITISED_01},
        [SENSITISED_1] = {SENSITISED_10, SENSITISED_11},
        [SENSITISED_00] = {SENSITISED_000, ORDINARY + WEST},
        [SENSITISED_01] = {ORDINARY + SOUTH, SPECIAL + EAST},
        [SENSITISED_10] = {SPECIAL + NORTH, SPECIAL + WEST},
        [SENSITISED_11] = {SPECIAL + SOUTH, CONFLUENT},
        [SENSITISED_000] = {ORDINARY + EAST, ORDINARY + NORTH},
    };
    return AFTER_GAP_OR_PULSE[cell][is_pulse];
}

static int next_of_arrow(int cell, const jvn_inputs *in) {
    bool is_special = cell >= SPECIAL;
    bool is_destroyed = (is_special ? in->ordinary_pulses : in->special_pulses) != 0;
    int quiet = is_special ? SPECIAL : ORDINARY;
    int excited = is_special ? SPECIAL_EXCITED : ORDINARY_EXCITED;
    return is_destroyed ? GROUND : (is_fed(cell, in) ? excited : quiet) + direction_of(cell);
}

static int next_of_confluent(int cell, const jvn_inputs *in) {
    bool fires = cell == CONFLUENT_PRIMED || cell == CONFLUENT_FIRING_AND_PRIMED;
    bool is_primed = in->ordinary_pulses != 0 && in->ordinary_gaps == 0;
    return in->special_pulses != 0 ? GROUND : (fires ? CONFLUENT_FIRING : CONFLUENT) + is_primed;
}

int von_neumann_next(int cell, const jvn_inputs *in) {
    return cell < ORDINARY    ? jvn_spell(cell, (in->ordinary_pulses | in->special_pulses) != 0)
           : cell < CONFLUENT ? next_of_arrow(cell, in)
                              : next_of_confluent(cell, in);
}

static bool is_crossroads(const jvn_inputs *in) {
    unsigned inputs = in->ordinary_pulses | in->ordinary_gaps | in->special_pulses | in->special_gaps;
    return __builtin_popcount(inputs) == 2 && __builtin_popcount(in->outputs) == 2;
}

static int next_of_crossing(const jvn_inputs *in) {
    static const uint8_t CARRYING[2][2] = {{CONFLUENT, CROSSING_VERTICAL}, {CROSSING_HORIZONTAL, CROSSING_BOTH}};
    unsigned pulses = in->ordinary_pulses;
    return in->special_pulses != 0 ? GROUND : CARRYING[(pulses & HORIZONTAL) != 0][(pulses & VERTICAL) != 0];
}

int nobili_next(int cell, const jvn_inputs *in) {
    bool is_crossing = cell >= CROSSING_HORIZONTAL || (cell == CONFLUENT && is_crossroads(in));
    return is_crossing ? next_of_crossing(in) : von_neumann_next(cell, in);
}
