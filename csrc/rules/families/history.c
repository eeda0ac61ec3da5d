// History and Super. History is Super's first seven states, which never lead to the others.
#include "rules/families/overlay.h"
#include "rules/marks.h"

enum {
    DEAD,
    ALIVE,
    TRAIL,
    MARKED_ALIVE,
    MARKED_DEAD,
    ORIGINAL,
    WALL = MARK_OF_WALL,
    HISTORY_STATES,
    TRACELESS_MARKED_ALIVE = HISTORY_STATES,
    TRACELESS_MARKED_DEAD,
    FIRST_TRIBE,  // a tribe is a colour that is inherited, and has its own trail
    FIRST_TRAIL,
    SECOND_TRIBE,
    SECOND_TRAIL,
    TRACELESS,  // from here, the odd states are colours without a trail, and the even ones are labels
    FADING_LABEL = 14,
    FUSE_LABEL = 16,  // starts to fade when life or fading touches it
    FIRST_CYCLING_LABEL = 18,
    SECOND_CYCLING_LABEL = 20,
    THIRD_CYCLING_LABEL = 22,
    WAITING_LABEL = 24,  // joins the cycle when life, fading or the cycle's first label touches it
    SUPER_STATES = 26,
};

#define ODD_STATES UINT32_C(0xaaaaaaaa)
#define TRACELESS_COLOURS (ODD_STATES >> TRACELESS << TRACELESS)
#define TRIBES (STATE_BIT(FIRST_TRIBE) | STATE_BIT(SECOND_TRIBE))
#define NOTED_DEAD_STATES                                                         \
    (STATE_BIT(WALL) | STATE_BIT(FADING_LABEL) | STATE_BIT(FIRST_CYCLING_LABEL) | \
     STATE_BIT(SECOND_CYCLING_LABEL) | STATE_BIT(THIRD_CYCLING_LABEL))

// The state of a newborn cell, from the set of its parents' states. It inherits a colour if all its parents
// have that one, or are marked: MARKED_ALIVE for a traceless colour, and TRACELESS_MARKED_ALIVE for a tribe.
static int colour_born_of(uint32_t parents) {
    uint32_t colours = parents & (TRIBES | TRACELESS_COLOURS);
    uint32_t company = STATE_BIT((colours & TRIBES) != 0 ? TRACELESS_MARKED_ALIVE : MARKED_ALIVE);
    bool is_one_colour = colours != 0 && (colours & (colours - 1)) == 0;
    int colour = ALIVE;
    if (is_one_colour && (parents & ~company) == colours) {
        colour = __builtin_ctz(colours);
    } else if (parents != 0 && (parents & ~(TRACELESS_COLOURS | STATE_BIT(TRACELESS_MARKED_ALIVE))) == 0) {
        colour = TRACELESS;
    }
    return colour;
}

// Many sets of parents give the same colour, whatever other parents join them. Using one set for all of those
// keeps the tree quick to build.
static uint32_t simplest_parents(uint32_t parents) {
    int colour = colour_born_of(parents);
    uint32_t simplest = parents;
    if (colour == ALIVE && (parents & ~STATE_BIT(MARKED_ALIVE)) != 0) {
        simplest = STATE_BIT(ALIVE);
    } else if (colour == TRACELESS && (parents & ~STATE_BIT(MARKED_ALIVE)) > STATE_BIT(TRACELESS)) {
        simplest = STATE_BIT(TRACELESS) | STATE_BIT(TRACELESS_MARKED_ALIVE);
    }
    return simplest;
}

// The notes are the set of the neighbours' states, less those that make no difference.
static uint32_t note_for_super(uint32_t notes, int neighbour) {
    uint32_t beside = notes | STATE_BIT(neighbour);
    uint32_t parents = simplest_parents(beside & ODD_STATES);
    // Beside a wall every label vanishes, and life does to a label all that fading does.
    uint32_t dead = has_state_bit(beside, WALL) ? STATE_BIT(WALL) : beside & NOTED_DEAD_STATES;
    return parents | (parents != 0 ? dead & ~STATE_BIT(FADING_LABEL) : dead);
}

static uint32_t note_walls(uint32_t notes, int neighbour) {
    return notes | (STATE_BIT(neighbour) & STATE_BIT(WALL));
}

static int after_death(int cell) {
    return cell >= TRACELESS  ? DEAD
           : cell == ORIGINAL ? MARKED_DEAD
                              : cell + 1;  // a trail follows its live state
}

static int after_birth(int cell, uint32_t beside) {
    bool is_marked = cell == MARKED_DEAD || cell == TRACELESS_MARKED_DEAD;
    return is_marked ? cell - 1 : colour_born_of(beside & ODD_STATES);
}

// Of the dead cells that are not born, only labels change.
static int after_no_birth(int cell, uint32_t beside) {
    static const struct {
        uint32_t triggers;
        int next;
    } LABELS[SUPER_STATES] = {
        [FUSE_LABEL] = {ODD_STATES | STATE_BIT(FADING_LABEL), FADING_LABEL},
        [FIRST_CYCLING_LABEL] = {STATE_BIT(THIRD_CYCLING_LABEL), THIRD_CYCLING_LABEL},
        [SECOND_CYCLING_LABEL] = {STATE_BIT(FIRST_CYCLING_LABEL), FIRST_CYCLING_LABEL},
        [THIRD_CYCLING_LABEL] = {STATE_BIT(SECOND_CYCLING_LABEL), SECOND_CYCLING_LABEL},
        [WAITING_LABEL] = {ODD_STATES | STATE_BIT(FADING_LABEL) | STATE_BIT(FIRST_CYCLING_LABEL),
                           FIRST_CYCLING_LABEL},
    };
    return cell == FADING_LABEL ? DEAD : (beside & LABELS[cell].triggers) != 0 ? LABELS[cell].next : cell;
}

static int next_with_history(int cell, surroundings around) {
    bool is_by_wall = has_state_bit(around.notes, WALL);
    bool is_traceless = cell == TRACELESS_MARKED_ALIVE || cell == TRACELESS_MARKED_DEAD || cell >= TRACELESS;
    int next = WALL;
    if (is_by_wall && is_traceless) {
        next = DEAD;
    } else if (has_state_bit(ODD_STATES, cell)) {
        next = around.survives && !is_by_wall ? cell : after_death(cell);
    } else if (cell != WALL) {
        next = around.is_born ? after_birth(cell, around.notes) : after_no_birth(cell, around.notes);
    }
    return next;
}

// ---- Editing ----

// What a cell bears besides its life, as a dead state.
static int mark_of(int cell) {
    bool is_marked = cell == MARKED_ALIVE || cell == TRACELESS_MARKED_ALIVE;
    return is_marked ? cell + 1 : cell % 2 == 1 ? DEAD : cell;
}

static int life_of(int cell) { return cell % 2 == 1 ? cell : DEAD; }

// Of two marks or two lives, either of which may be DEAD. A first that is only `plain` gives way.
static int kept_of(venn_regions kept, int first, int second, int plain) {
    return first == DEAD    ? (kept.second_only ? second : DEAD)
           : second == DEAD ? (kept.first_only ? first : DEAD)
           : !kept.both     ? DEAD
           : first == plain ? second
                            : first;
}

uint8_t marks_combine(venn_regions kept, uint8_t first, uint8_t second) {
    int life = kept_of(kept, life_of(first), life_of(second), ALIVE);
    int mark = kept_of(kept, mark_of(first), mark_of(second), TRAIL);
    return (uint8_t)(life == DEAD ? mark : life == ALIVE ? after_birth(mark, 0) : life);
}

void marks_add(uint8_t *cells, const uint8_t *added, size_t count) {
    for (size_t n = 0; n < count; n++) {
        cells[n] = cells[n] == DEAD || added[n] == DEAD
                       ? cells[n] | added[n]
                       : marks_combine((venn_regions){true, true, true, true}, added[n], cells[n]);
    }
}

uint8_t mark_in_history(uint8_t state) {
    bool is_trail = state == FIRST_TRAIL || state == SECOND_TRAIL;
    int alive = state == TRACELESS_MARKED_ALIVE ? MARKED_ALIVE : ALIVE;
    return (uint8_t)(state < HISTORY_STATES ? state
                     : state % 2 == 1       ? alive
                     : is_trail             ? TRAIL
                                            : MARKED_DEAD);
}

// ---- The overlays ----

static const state_style STYLES[SUPER_STATES] = {
    {0x000000, "dead"},
    {0x30e050, "alive"},
    {0x182890, "dead, once alive"},
    {0xffffff, "alive, marked"},
    {0xe83030, "dead, marked"},
    {0xf8e030, "alive since the start"},
    {0x707070, "wall"},
    {0xffc8e0, "alive, marked, no trail"},
    {0x982050, "dead, marked, no trail"},
    {0x40c8ff, "alive, first tribe"},
    {0x104858, "trail of the first tribe"},
    {0xd070ff, "alive, second tribe"},
    {0x482068, "trail of the second tribe"},
    {0xb0f0a0, "alive, no trail"},
    {0x785028, "fading label"},
    {0xff9830, "alive, orange, no trail"},
    {0x987848, "fuse label"},
    {0x30e8c8, "alive, turquoise, no trail"},
    {0x607828, "first cycling label"},
    {0xff60b0, "alive, pink, no trail"},
    {0x287860, "second cycling label"},
    {0x8098ff, "alive, blue, no trail"},
    {0x585088, "third cycling label"},
    {0xc8f030, "alive, lime, no trail"},
    {0x506070, "waiting label"},
    {0xffb098, "alive, peach, no trail"},
};

const rule_overlay history_overlay = {
    .name = "History",
    .states = HISTORY_STATES,
    .alive = ALIVE_IF_ODD,
    .alive_for_births = ODD_STATES,
    .alive_for_survival = ODD_STATES,
    .note = note_walls,
    .next = next_with_history,
    .styles = STYLES,
};

const rule_overlay super_overlay = {
    .name = "Super",
    .states = SUPER_STATES,
    .alive = ALIVE_IF_ODD,
    .alive_for_births = ODD_STATES,
    .alive_for_survival = ODD_STATES,
    .note = note_for_super,
    .next = next_with_history,
    .styles = STYLES,
};
