// The cells of von Neumann's machine, and what one can tell of its neighbours.
//
// A transmission cell is an arrow. Excited for one generation by an arrow that points at it, it excites the
// cell that it points at in the next, so a line of them is a wire. Wires are ordinary or special, and a pulse
// of one sort destroys a cell of the other.
//
// A confluent cell joins and forks wires. When every ordinary arrow that points at it is excited, it fires
// two generations later, into all the arrows beside it that point elsewhere. A special pulse destroys it.
//
// A pulse into empty ground sensitises it. The pulses and gaps that follow spell what it is to become, and
// the sensitised states remember the spelling so far. So a machine can build another, and take it apart.
#ifndef CSRC_RULES_FAMILIES_JVN_CELL_H_
#define CSRC_RULES_FAMILIES_JVN_CELL_H_

#include <stdbool.h>
#include <stdint.h>

enum { EAST, NORTH, WEST, SOUTH, DIRECTIONS };  // each is a left turn from the last

enum {
    GROUND,
    SENSITISED,
    SENSITISED_0,  // the digits are what came after the first pulse: 1 for a pulse, 0 for a gap
    SENSITISED_1,
    SENSITISED_00,
    SENSITISED_01,
    SENSITISED_10,
    SENSITISED_11,
    SENSITISED_000,
    ORDINARY,  // add a direction to this and the next three
    ORDINARY_EXCITED = ORDINARY + DIRECTIONS,
    SPECIAL = ORDINARY_EXCITED + DIRECTIONS,
    SPECIAL_EXCITED = SPECIAL + DIRECTIONS,
    CONFLUENT = SPECIAL_EXCITED + DIRECTIONS,
    CONFLUENT_PRIMED,  // fires in the next generation
    CONFLUENT_FIRING,
    CONFLUENT_FIRING_AND_PRIMED,
    CROSSING_HORIZONTAL,  // these three are Nobili's
    CROSSING_VERTICAL,
    CROSSING_BOTH,
    JVN_MOST_STATES,
};

// The first six are sets of neighbours. Each has the bit of the direction in which it would send a pulse to
// the cell, so the one to the west has bit EAST.
typedef struct {
    uint8_t ordinary_pulses;  // the arrows that point at the cell, and are excited
    uint8_t special_pulses;
    uint8_t ordinary_gaps;  // those that point at it, and are not
    uint8_t special_gaps;
    uint8_t firing;   // confluent cells and crossings that fire this way
    uint8_t outputs;  // arrows that point elsewhere
    uint16_t sites;  // for Hutton's rule only: BITS_PER_SITE from hutton_site, for an arrow of each direction
} jvn_inputs;

enum { BITS_PER_SITE = 4 };

static inline bool is_sensitised(int state) { return state >= SENSITISED && state < ORDINARY; }
static inline bool is_arrow(int state) { return state >= ORDINARY && state < CONFLUENT; }
static inline int direction_of(int arrow) { return (arrow - ORDINARY) % DIRECTIONS; }
static inline int reverse_of(int direction) { return (direction + WEST) % DIRECTIONS; }
static inline bool is_two_sides(unsigned sides) { return __builtin_popcount(sides) == 2; }

// Whether a pulse of its own sort, or a confluent cell, excites an arrow. Nothing enters against its point.
static inline bool is_fed(int arrow, const jvn_inputs *in) {
    unsigned pulses = arrow < SPECIAL ? in->ordinary_pulses : in->special_pulses;
    return ((pulses | in->firing) & ~(1u << reverse_of(direction_of(arrow)))) != 0;
}

// What ground or a sensitised cell becomes after a pulse or a gap.
int jvn_spell(int cell, bool is_pulse);
// The next state of a confluent cell that serves as a crossing: each pulse goes straight on, a generation
// later.
int jvn_cross(const jvn_inputs *in);

int von_neumann_next(int cell, const jvn_inputs *in);
int nobili_next(int cell, const jvn_inputs *in);
int hutton_next(int cell, const jvn_inputs *in);
// As much of a cell's state as matters to an arrow of Hutton's that points at it.
int hutton_site(int state);

#endif  // CSRC_RULES_FAMILIES_JVN_CELL_H_
