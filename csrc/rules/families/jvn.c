#include "rules/families/jvn.h"

#include "rules/families/jvn_cell.h"

typedef union {
    uint64_t seen;
    jvn_inputs inputs;
} summary;

_Static_assert(sizeof(jvn_inputs) == sizeof(uint64_t), "the inputs are what a tree's builder has seen");

static bool fires_towards(int state, int heading) {
    int crossing = heading == EAST || heading == WEST ? CROSSING_HORIZONTAL : CROSSING_VERTICAL;
    return state == CONFLUENT_FIRING || state == CONFLUENT_FIRING_AND_PRIMED || state == crossing ||
           state == CROSSING_BOTH;
}

static uint64_t see(void *context, uint64_t seen, int place, int state) {
    static const uint8_t HEADING_FROM[PLACES] = {[1] = SOUTH, [3] = EAST, [5] = WEST, [7] = NORTH};
    const jvn_kind *kind = context;
    summary sum = {seen};
    jvn_inputs *in = &sum.inputs;
    int heading = HEADING_FROM[place];
    in->ordinary_pulses |= (state == ORDINARY_EXCITED + heading) << heading;
    in->special_pulses |= (state == SPECIAL_EXCITED + heading) << heading;
    in->ordinary_gaps |= (state == ORDINARY + heading) << heading;
    in->special_gaps |= (state == SPECIAL + heading) << heading;
    in->firing |= fires_towards(state, heading) << heading;
    in->outputs |= (is_arrow(state) && direction_of(state) != heading) << heading;
    in->sites |= *kind == JVN_HUTTON ? hutton_site(state) << (BITS_PER_SITE * reverse_of(heading)) : 0;
    return sum.seen;
}

static int decide(void *context, uint64_t seen, int cell) {
    const jvn_kind *kind = context;
    summary sum = {seen};
    return *kind == JVN_29       ? von_neumann_next(cell, &sum.inputs)
           : *kind == JVN_NOBILI ? nobili_next(cell, &sum.inputs)
                                 : hutton_next(cell, &sum.inputs);
}

int jvn_states(jvn_kind kind) { return kind == JVN_29 ? CROSSING_HORIZONTAL : JVN_MOST_STATES; }

life_status jvn_build(jvn_kind kind, const life_allocator *allocator, state_tree *out) {
    tree_logic logic = {jvn_states(kind), DIRECTIONS, see, decide, &kind};
    return state_tree_build(&logic, INT64_MAX, allocator, out);
}

// Ordinary wires are blue, special ones red and confluent cells green. All are brighter when excited.
static const struct {
    uint32_t colour;
    const char *name;
} LOOKS[JVN_MOST_STATES] = {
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

uint32_t jvn_colour(int state) { return LOOKS[state].colour; }

const char *jvn_state_name(int state) { return LOOKS[state].name; }
