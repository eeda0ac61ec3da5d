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

static bool all_inputs_pulse(const jvn_inputs *in) {
    return in->ordinary_pulses != 0 && in->ordinary_gaps == 0;
}

static int next_of_confluent(int cell, const jvn_inputs *in) {
    bool fires = cell == CONFLUENT_PRIMED || cell == CONFLUENT_FIRING_AND_PRIMED;
    return in->special_pulses != 0 ? GROUND : (fires ? CONFLUENT_FIRING : CONFLUENT) + all_inputs_pulse(in);
}

int von_neumann_next(int cell, const jvn_inputs *in) {
    return cell < ORDINARY    ? jvn_spell(cell, (in->ordinary_pulses | in->special_pulses) != 0)
           : cell < CONFLUENT ? next_of_arrow(cell, in)
                              : next_of_confluent(cell, in);
}

int jvn_cross(const jvn_inputs *in) {
    static const uint8_t CARRYING[2][2] = {{CONFLUENT, CROSSING_VERTICAL},
                                           {CROSSING_HORIZONTAL, CROSSING_BOTH}};
    unsigned pulses = in->ordinary_pulses;
    return in->special_pulses != 0 ? GROUND : CARRYING[(pulses & HORIZONTAL) != 0][(pulses & VERTICAL) != 0];
}

// Von Neumann needed a large organ to cross two wires, and another to store a bit. Here one confluent cell
// does either. It is a crossing if two ordinary wires enter at right angles and two leave. With no way out,
// it is a memory: it keeps its excitation until an arrow is built to read it.
int nobili_next(int cell, const jvn_inputs *in) {
    if (cell < CONFLUENT || in->special_pulses != 0) {
        return von_neumann_next(cell, in);
    }
    unsigned inputs = in->ordinary_pulses | in->ordinary_gaps;
    bool is_crossing = (inputs & HORIZONTAL) != 0 && (inputs & VERTICAL) != 0 && is_two_sides(in->outputs);
    bool remembers = in->outputs == 0 && cell < CROSSING_HORIZONTAL && !all_inputs_pulse(in);
    return is_crossing ? jvn_cross(in) : remembers ? cell : next_of_confluent(cell, in);
}
