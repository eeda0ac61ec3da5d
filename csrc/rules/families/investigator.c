// Investigator. Only states 0 and 1 live and die. The rest are fixtures, which stay as they are or blink
// between two states, and act on the cells beside them. Those called ON count as live neighbours.
#include "rules/families/overlay.h"

enum {
    DEAD,
    ALIVE,
    KILLER_ON,
    KILLER_OFF,
    FIXED_ON,
    FIXED_OFF,
    BLINKING_KILLER_ON,
    BLINKING_KILLER_OFF,
    SPAWNER_ON,
    SPAWNER_OFF,
    BLINKING_ON,
    BLINKING_OFF,
    BLINKING_SPAWNER_ON,
    BLINKING_SPAWNER_OFF,
    INVERTER,   // kills and spawns
    HELPER_ON,  // a dead cell beside it is born only if a true live cell is there too
    KILLING_HELPER_ON,
    ON_FOR_BIRTHS,
    ON_FOR_SURVIVAL,
    BLINKING_ON_FOR_BIRTHS,
    BLINKING_ON_FOR_SURVIVAL,
    INVESTIGATOR_STATES,
};

enum {
    HELPERS = STATE_BIT(HELPER_ON) | STATE_BIT(KILLING_HELPER_ON),
    KILLERS = STATE_BIT(KILLER_ON) | STATE_BIT(KILLER_OFF) | STATE_BIT(BLINKING_KILLER_ON) |
              STATE_BIT(BLINKING_KILLER_OFF) | STATE_BIT(INVERTER) | STATE_BIT(KILLING_HELPER_ON),
    SPAWNERS = STATE_BIT(SPAWNER_ON) | STATE_BIT(SPAWNER_OFF) | STATE_BIT(BLINKING_SPAWNER_ON) |
               STATE_BIT(BLINKING_SPAWNER_OFF) | STATE_BIT(INVERTER),
    ALWAYS_ON = STATE_BIT(ALIVE) | STATE_BIT(KILLER_ON) | STATE_BIT(FIXED_ON) |
                STATE_BIT(BLINKING_KILLER_ON) | STATE_BIT(SPAWNER_ON) | STATE_BIT(BLINKING_ON) |
                STATE_BIT(BLINKING_SPAWNER_ON) | HELPERS,
    // Each of these swaps with the state after it.
    BLINKERS = STATE_BIT(BLINKING_KILLER_ON) | STATE_BIT(BLINKING_ON) | STATE_BIT(BLINKING_SPAWNER_ON) |
               STATE_BIT(BLINKING_ON_FOR_BIRTHS),
};

enum { BESIDE_KILLER = 1, BESIDE_SPAWNER = 2, BESIDE_HELPER = 4, BESIDE_LIFE = 8 };

static uint32_t note_fixtures(uint32_t notes, int neighbour) {
    return notes | (has_state_bit(KILLERS, neighbour) ? BESIDE_KILLER : 0) |
           (has_state_bit(SPAWNERS, neighbour) ? BESIDE_SPAWNER : 0) |
           (has_state_bit(HELPERS, neighbour) ? BESIDE_HELPER : 0) | (neighbour == ALIVE ? BESIDE_LIFE : 0);
}

static int next_with_fixtures(int cell, surroundings around) {
    int next = cell;
    if (cell == DEAD) {
        bool has_only_help = (around.notes & (BESIDE_HELPER | BESIDE_LIFE)) == BESIDE_HELPER;
        next = (around.notes & BESIDE_SPAWNER) != 0 || (around.is_born && !has_only_help);
    } else if (cell == ALIVE) {
        next = around.survives && (around.notes & BESIDE_KILLER) == 0;
    } else if (has_state_bit(BLINKERS, cell)) {
        next = cell + 1;
    } else if (has_state_bit(BLINKERS, cell - 1)) {
        next = cell - 1;
    }
    return next;
}

static const state_style STYLES[INVESTIGATOR_STATES] = {
    {0x000000, "dead"},
    {0x30e050, "alive"},
    {0xff4040, "killer, on"},
    {0x902020, "killer, off"},
    {0xffffff, "fixed, on"},
    {0x707070, "fixed, off"},
    {0xff9830, "blinking killer, on"},
    {0x905018, "blinking killer, off"},
    {0x5090ff, "spawner, on"},
    {0x203890, "spawner, off"},
    {0xf8e030, "blinking, on"},
    {0x807418, "blinking, off"},
    {0x40e0e8, "blinking spawner, on"},
    {0x187078, "blinking spawner, off"},
    {0xa040e0, "killer and spawner"},
    {0xb0f0a0, "helper of births"},
    {0xff70b8, "killer, and helper of births"},
    {0xb0c8ff, "on for births"},
    {0xffd0a0, "on for survival"},
    {0x7880b8, "blinking, on for births"},
    {0xb89070, "blinking, on for survival"},
};

const rule_overlay investigator_overlay = {
    .name = "Investigator",
    .states = INVESTIGATOR_STATES,
    .alive = ALIVE_DEPENDS,
    .alive_for_births = ALWAYS_ON | STATE_BIT(ON_FOR_BIRTHS) | STATE_BIT(BLINKING_ON_FOR_BIRTHS),
    .alive_for_survival = ALWAYS_ON | STATE_BIT(ON_FOR_SURVIVAL) | STATE_BIT(BLINKING_ON_FOR_SURVIVAL),
    .note = note_fixtures,
    .next = next_with_fixtures,
    .styles = STYLES,
};
