// John von Neumann's automaton of 29 states, in which he designed a machine that builds a copy of itself, and
// two descendants with 32: that of Renato Nobili and Umberto Pesavento, and Tim Hutton's. A cell has four
// neighbours. The states are numbered as in Golly.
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
#include "rules/families/families.h"

// ---- The cells ----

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
    uint16_t sites;   // for Hutton's rule only: the hutton_site that an arrow of each direction would face
} jvn_inputs;

enum { BITS_PER_SITE = 4 };

static bool is_sensitised(int state) { return state >= SENSITISED && state < ORDINARY; }
static bool is_arrow(int state) { return state >= ORDINARY && state < CONFLUENT; }
static int direction_of(int arrow) { return (arrow - ORDINARY) % DIRECTIONS; }
static int reverse_of(int direction) { return (direction + WEST) % DIRECTIONS; }
static bool is_two_sides(unsigned sides) { return __builtin_popcount(sides) == 2; }

// Whether a pulse of its own sort, or a confluent cell, excites an arrow. Nothing enters against its point.
static bool is_fed(int arrow, const jvn_inputs *in) {
    unsigned pulses = arrow < SPECIAL ? in->ordinary_pulses : in->special_pulses;
    return ((pulses | in->firing) & ~(1u << reverse_of(direction_of(arrow)))) != 0;
}

// ---- Von Neumann's rule ----

// What ground or a sensitised cell becomes after a pulse or a gap.
static int next_in_spelling(int cell, bool is_pulse) {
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

static int von_neumann_next(int cell, const jvn_inputs *in) {
    return cell < ORDINARY    ? next_in_spelling(cell, (in->ordinary_pulses | in->special_pulses) != 0)
           : cell < CONFLUENT ? next_of_arrow(cell, in)
                              : next_of_confluent(cell, in);
}

// ---- Nobili's rule ----

enum { HORIZONTAL = 1 << EAST | 1 << WEST, VERTICAL = 1 << NORTH | 1 << SOUTH };

// Each pulse goes straight on, a generation later.
static int next_of_crossing(const jvn_inputs *in) {
    static const uint8_t CARRYING[2][2] = {{CONFLUENT, CROSSING_VERTICAL},
                                           {CROSSING_HORIZONTAL, CROSSING_BOTH}};
    unsigned pulses = in->ordinary_pulses;
    return in->special_pulses != 0 ? GROUND : CARRYING[(pulses & HORIZONTAL) != 0][(pulses & VERTICAL) != 0];
}

// Von Neumann needed a large organ to cross two wires, and another to store a bit. Here one confluent cell
// does either. It is a crossing if two ordinary wires enter at right angles and two leave. With no way out,
// it is a memory: it keeps its excitation until an arrow is built to read it.
static int nobili_next(int cell, const jvn_inputs *in) {
    if (cell < CONFLUENT || in->special_pulses != 0) {
        return von_neumann_next(cell, in);
    }
    unsigned inputs = in->ordinary_pulses | in->ordinary_gaps;
    bool crosses = (inputs & HORIZONTAL) != 0 && (inputs & VERTICAL) != 0 && is_two_sides(in->outputs);
    bool remembers = in->outputs == 0 && cell < CROSSING_HORIZONTAL && !all_inputs_pulse(in);
    return crosses ? next_of_crossing(in) : remembers ? cell : next_of_confluent(cell, in);
}

// ---- Hutton's rule ----
//
// It makes building simpler than Nobili's, in two ways.
//
// A new arrow's direction is reckoned from the wire that spells it, so one spelling means "turn left"
// whichever way the wire runs. And one ordinary wire is a whole construction arm: its tip watches the site
// ahead, and for some spellings it clears itself away, so that the arm draws back as it writes.
//
// A gap has no direction. So when a spelling pauses, the tip turns special for a while, and special pulses
// stand for the gaps. They show the way, and only ordinary pulses count as pulses.

// A site is the cell that an arrow points at, with the states that the arrow treats alike made one. GROUND
// and the sensitised states from SENSITISED_00 on keep their numbers.
enum { JUST_SENSITISED = SENSITISED, FINISHED = ORDINARY, QUIET_SPECIAL };

static int hutton_site(int state) {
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
    // Of several wires, the one with the first direction leads.
    int heading = __builtin_ctz(in->ordinary_pulses | in->special_pulses);
    bool is_pulse = in->ordinary_pulses != 0;
    int next = turned(next_in_spelling(cell, is_pulse), heading);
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

static int hutton_next(int cell, const jvn_inputs *in) {
    int next = GROUND;
    if (cell < ORDINARY) {
        next = next_of_site(cell, in);
    } else if (cell < SPECIAL) {
        next = next_of_ordinary(cell, in);
    } else if (cell >= SPECIAL_EXCITED && cell < CONFLUENT) {
        next = next_of_excited_special(cell, in);
    } else if (is_crossing(cell, in)) {
        next = next_of_crossing(in);
    } else {
        next = von_neumann_next(cell, in);
    }
    return next;
}

// ---- The family ----

typedef struct {
    const char *name;
    const char *old_name;  // in early versions of Golly
    int states;
    int (*next)(int cell, const jvn_inputs *in);
} jvn_rule;

static const jvn_rule RULES[] = {
    {"JvN29", "JvN-29", CROSSING_HORIZONTAL, von_neumann_next},
    {"Nobili32", "JvN-32", JVN_MOST_STATES, nobili_next},
    {"Hutton32", "modJvN-32", JVN_MOST_STATES, hutton_next},
};

typedef union {
    uint64_t seen;
    jvn_inputs inputs;
} summary;

_Static_assert(sizeof(jvn_inputs) == sizeof(uint64_t), "the inputs must fit in a tree_logic's summary");

static bool fires_towards(int state, int heading) {
    int crossing = heading == EAST || heading == WEST ? CROSSING_HORIZONTAL : CROSSING_VERTICAL;
    return state == CONFLUENT_FIRING || state == CONFLUENT_FIRING_AND_PRIMED || state == crossing ||
           state == CROSSING_BOTH;
}

static uint64_t see(void *context, uint64_t seen, int place, int state) {
    static const uint8_t HEADING_FROM[PLACES] = {[1] = SOUTH, [3] = EAST, [5] = WEST, [7] = NORTH};
    const jvn_rule *rule = context;
    summary sum = {seen};
    jvn_inputs *in = &sum.inputs;
    int heading = HEADING_FROM[place];
    in->ordinary_pulses |= (state == ORDINARY_EXCITED + heading) << heading;
    in->special_pulses |= (state == SPECIAL_EXCITED + heading) << heading;
    in->ordinary_gaps |= (state == ORDINARY + heading) << heading;
    in->special_gaps |= (state == SPECIAL + heading) << heading;
    in->firing |= fires_towards(state, heading) << heading;
    in->outputs |= (is_arrow(state) && direction_of(state) != heading) << heading;
    in->sites |= rule->next == hutton_next ? hutton_site(state) << (BITS_PER_SITE * reverse_of(heading)) : 0;
    return sum.seen;
}

static int decide(void *context, uint64_t seen, int cell) {
    const jvn_rule *rule = context;
    summary sum = {seen};
    return rule->next(cell, &sum.inputs);
}

// Ordinary wires are blue, special ones red and confluent cells green. All are brighter when excited.
static const state_style STYLES[JVN_MOST_STATES] = {
    {0x000000, "ground"},
    {0xff8020, "sensitised"},
    {0xf09028, "sensitised, 0"},
    {0xffa030, "sensitised, 1"},
    {0xe0b038, "sensitised, 00"},
    {0xf0c040, "sensitised, 01"},
    {0xf8d048, "sensitised, 10"},
    {0xffe050, "sensitised, 11"},
    {0xfff080, "sensitised, 000"},
    {0x3050d0, "ordinary, east"},
    {0x4060e0, "ordinary, north"},
    {0x4848c0, "ordinary, west"},
    {0x2868c0, "ordinary, south"},
    {0x90e0ff, "ordinary, east, excited"},
    {0xa8e8ff, "ordinary, north, excited"},
    {0xa8d0ff, "ordinary, west, excited"},
    {0x80f0ff, "ordinary, south, excited"},
    {0xc03030, "special, east"},
    {0xd04040, "special, north"},
    {0xb02848, "special, west"},
    {0xb84028, "special, south"},
    {0xff98d0, "special, east, excited"},
    {0xffb0d8, "special, north, excited"},
    {0xf898f0, "special, west, excited"},
    {0xffa8b8, "special, south, excited"},
    {0x209040, "confluent"},
    {0x40c050, "confluent, primed"},
    {0x80f870, "confluent, firing"},
    {0xc0ffa0, "confluent, firing and primed"},
    {0xc0f0d8, "crossing, horizontal pulse"},
    {0xe0f0c0, "crossing, vertical pulse"},
    {0xffffff, "crossing, both pulses"},
};

static const jvn_rule *jvn_rule_named(span text) {
    const jvn_rule *found = NULL;
    for (size_t n = 0; n < sizeof RULES / sizeof *RULES; n++) {
        found = spells(text, RULES[n].name) || spells(text, RULES[n].old_name) ? &RULES[n] : found;
    }
    return found;
}

static bool is_jvn(span text) { return jvn_rule_named(text) != NULL; }

static void read_jvn(rule_reader *reader, rule_definition *out) {
    jvn_rule rule = *jvn_rule_named(reader->rest);
    tree_logic logic = {rule.states, DIRECTIONS, see, decide, &rule, 0};
    *out = rule_of_family("JvN", VON_NEUMANN_NEIGHBOURS);
    check_memory(&reader->status, rule_add_tree(out, &logic, STYLES, reader->allocator) &&
                                      data_print(&out->data->text, "%s", rule.name));
}

const rule_family jvn_family = {FORM_TREE, is_jvn, read_jvn};
