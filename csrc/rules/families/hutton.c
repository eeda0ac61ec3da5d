// Tim Hutton's rule makes building simpler than Nobili's, in two ways.
//
// A new arrow's direction is reckoned from the wire that spells it, so one spelling means "turn left"
// whichever way the wire runs. And one ordinary wire is a whole construction arm: its tip watches the site
// ahead, and for some spellings it clears itself away, so that the arm draws back as it writes.
//
// A gap has no direction. So when a spelling pauses, the tip turns special for a while, and special pulses
// stand for the gaps. They show the way, and only ordinary pulses count as pulses.
#include "rules/families/jvn_cell.h"

// The sensitised states from SENSITISED_00 on are sites of their own.
enum { JUST_SENSITISED = SENSITISED, FINISHED = ORDINARY, QUIET_SPECIAL };

int hutton_site(int state) {
    int site = state < ORDINARY ? state : FINISHED;
    site = state >= SENSITISED && state < SENSITISED_00 ? JUST_SENSITISED : site;
    return state >= SPECIAL && state < SPECIAL_EXCITED ? QUIET_SPECIAL : site;
}

static int site_ahead(int arrow, const jvn_inputs *in) {
    return in->sites >> (BITS_PER_SITE * direction_of(arrow)) & ((1 << BITS_PER_SITE) - 1);
}

// Von Neumann's spellings hold for a wire that runs east.
static int turned(int state, int heading) {
    return is_arrow(state) ? state - direction_of(state) + (direction_of(state) + heading) % DIRECTIONS
                           : state;
}

// With no pulse of either sort, a spelling goes on as after a gap, but has no direction in which to end.
// The last four entries are what Golly gives then.
static int next_of_abandoned_site(int cell) {
    static const uint8_t ENDS[ORDINARY] = {
        [GROUND] = GROUND,
        [SENSITISED] = SENSITISED_0,
        [SENSITISED_0] = SENSITISED_00,
        [SENSITISED_1] = SENSITISED_10,
        [SENSITISED_00] = SENSITISED_000,
        [SENSITISED_01] = SENSITISED_11,
        [SENSITISED_10] = SPECIAL + EAST,
        [SENSITISED_11] = ORDINARY_EXCITED + WEST,
        [SENSITISED_000] = SENSITISED_000,
    };
    return ENDS[cell];
}

static int next_of_site(int cell, const jvn_inputs *in) {
    if (in->ordinary_pulses == 0 && in->special_pulses == 0) {
        return next_of_abandoned_site(cell);
    }
    int heading =
        __builtin_ctz(in->ordinary_pulses | in->special_pulses);  // of several, the first direction leads
    bool is_pulse = in->ordinary_pulses != 0;
    int next = turned(jvn_spell(cell, is_pulse), heading);
    if (cell == GROUND && !is_pulse) {
        next = ORDINARY + heading;  // a lone pulse lengthens the arm
    } else if (cell == SENSITISED_01 && is_pulse && (in->special_pulses >> heading & 1)) {
        next = CONFLUENT + heading;  // another of Golly's odd ends, when wires of both sorts spell at once
    }
    return next;
}

static int next_of_ordinary(int cell, const jvn_inputs *in) {
    int site = site_ahead(cell, in);
    bool is_excited = cell >= ORDINARY_EXCITED;
    bool fed = is_fed(cell, in);
    bool draws_back = site == SENSITISED_000 || site == QUIET_SPECIAL ||
                      site == (is_excited ? SENSITISED_00 : SENSITISED_01);
    int next = von_neumann_next(cell, in);
    if (in->special_pulses != 0 || (fed && draws_back)) {
        next = GROUND;
    } else if (is_excited && site == SENSITISED_11) {
        next = fed ? SENSITISED : GROUND;
    } else if (is_excited && !fed && site <= JUST_SENSITISED) {
        next = SPECIAL_EXCITED + direction_of(cell);
    }
    return next;
}

// It may be the tip of an ordinary wire, standing for a gap. Then the wire behind does not destroy it.
static int next_of_excited_special(int cell, const jvn_inputs *in) {
    int site = site_ahead(cell, in);
    int direction = direction_of(cell);
    unsigned head_on = 1u << reverse_of(direction);
    bool is_tip = is_sensitised(site) && ((in->ordinary_pulses | in->ordinary_gaps) & ~head_on) != 0;
    int next = von_neumann_next(cell, in);
    if (site == GROUND) {
        next = in->special_pulses != 0 ? cell : SPECIAL + direction;
    } else if (is_tip && site <= SENSITISED_00) {
        next = in->ordinary_pulses != 0 ? ORDINARY_EXCITED + direction : cell;
    } else if (is_tip) {
        next = in->ordinary_pulses != 0 ? GROUND : ORDINARY + direction;
    }
    return next;
}

// Any two arrows in and two out make a crossing of a quiet confluent cell. Hutton has no memory cells.
static bool is_crossing(int cell, const jvn_inputs *in) {
    unsigned inputs = in->ordinary_pulses | in->ordinary_gaps | in->special_pulses | in->special_gaps;
    return cell >= CROSSING_HORIZONTAL ||
           (cell == CONFLUENT && is_two_sides(in->outputs) && is_two_sides(inputs));
}

int hutton_next(int cell, const jvn_inputs *in) {
    int next = GROUND;
    if (cell < ORDINARY) {
        next = next_of_site(cell, in);
    } else if (cell < SPECIAL) {
        next = next_of_ordinary(cell, in);
    } else if (cell >= SPECIAL_EXCITED && cell < CONFLUENT) {
        next = next_of_excited_special(cell, in);
    } else if (is_crossing(cell, in)) {
        next = jvn_cross(in);
    } else {
        next = von_neumann_next(cell, in);
    }
    return next;
}
