// Each cell's count of neighbours and its fate, as `life explain` gives them. The engine says whether a cell
// lives; the count only names a death.
#ifndef CSRC_WEB_MARKS_H_
#define CSRC_WEB_MARKS_H_

#include "game_of_life.h"

enum { FATE_EMPTY, FATE_SURVIVES, FATE_BORN, FATE_LONELY, FATE_CROWDED };

typedef struct {
    int32_t neighbours;
    int32_t fate;
} web_mark;

// The window lies on the grid, and `next` is the universe one generation on.
life_status mark_cells(life_universe *universe, life_universe *next, const life_window *window,
                       web_mark *marks, life_report *report);

#endif  // CSRC_WEB_MARKS_H_
