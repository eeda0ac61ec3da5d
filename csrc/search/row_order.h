// A spaceship as one sequence of rows, after David Eppstein's "Searching for Spaceships" (2000).
//
// Call row y of generation t (y, t). A ship that moves up by k in p generations has (y, t + p) = (y + k, t),
// so p*y + k*t is the same for all copies of a row, and sorts the rows of all phases into one sequence. The
// rule says that (y - 2, t), (y - 1, t) and (y, t) evolve into (y - 1, t + 1). Of those four, (y, t) comes
// last, so the rows that are already chosen say what the next may be. A ship is a path from empty rows to
// empty rows.
//
// If p and k have a common factor g, then g rows tie. They make a level, in which each is the one before,
// some generations later. A ship has a shorter period just if all its levels repeat within themselves. With
// glide symmetry, the second half of a level mirrors the first, and is left out.
#ifndef CSRC_SEARCH_ROW_ORDER_H_
#define CSRC_SEARCH_ROW_ORDER_H_

#include "life_search.h"

typedef uint16_t ship_row;  // bit 0 is the leftmost column; of a mirrored ship, only the left half

// Where one row is in the sequence, from another.
typedef struct {
    int32_t offset;
    bool is_mirrored;
} row_link;

// The rows that bear on a new one, (y, t). BESIDE_n is (y, t - n), and ABOVE_n and BELOW_n are next to that.
typedef enum {
    TWO_ABOVE,
    ABOVE,
    ABOVE_LATER,  // (y - 1, t + 1)
    ABOVE_1,
    BESIDE_1,
    ABOVE_2,
    BESIDE_2,
    BELOW_2,
    BESIDE_3,
    BELOW_3,
    ROW_ROLES
} row_role;

typedef struct {
    int period;
    int shift;
    int ties;          // g
    int level_size;    // g, or half of it
    int turn_per_row;  // how the place in a level changes with y
    int turn_per_generation;
    // At the speed of light, a level's first row depends on its last, and is checked only once that is
    // chosen.
    bool is_light_speed;
    int gap_size;    // so many empty rows end a ship
    int state_size;  // so many of the last rows decide what may follow
    int reach;       // no link leads further back. So many empty rows lie before every path.
    row_link links[LIFE_SHIP_MAX_PERIOD][ROW_ROLES];  // for each place in a level
} row_order;

void row_order_init(row_order *order, const life_ship_request *request);
// From a row with this place in its level, to the one that is `down` rows lower and `later` generations
// later.
row_link row_order_link(const row_order *order, int place, int down, int later);

static inline int place_in_level(const row_order *order, int32_t index) {
    return order->level_size == 1 ? 0 : index % order->level_size;
}

// Whether nothing in the path has any bearing on what may follow.
static inline bool path_has_ended(const row_order *order, const ship_row *path, int32_t length) {
    int empty = 0;
    while (empty < order->gap_size && path[length - 1 - empty] == 0) {
        empty++;
    }
    return empty == order->gap_size && length > 0 &&
           (!order->is_light_speed || place_in_level(order, length) == 0);
}

// A bit for each prime factor of g. It is set if all whole levels of the path have a period that is so many
// times shorter. `mirrored` has each row's mirror image.
unsigned path_shorter_periods(const row_order *order, const ship_row *mirrored, const ship_row *path,
                              int32_t length);

#endif  // CSRC_SEARCH_ROW_ORDER_H_
