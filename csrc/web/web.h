// What the page's script calls, once the library is WebAssembly. It is no part of the public C API.
//
// The script knows no struct's layout. Generations and coordinates cross as decimal text, and whatever a call
// gives back waits on a desk until the next call. After a failure, that is the reason.
#ifndef CSRC_WEB_WEB_H_
#define CSRC_WEB_WEB_H_

#include "game_of_life.h"

typedef struct web_desk web_desk;

web_desk *web_open_desk(void);  // NULL without memory
void web_close_desk(web_desk *desk);
const char *web_answer(const web_desk *desk);
size_t web_answer_size(const web_desk *desk);
const char *web_notes(const web_desk *desk);  // of the latest call, a line for each

// Keeps a rule file for later seeds. One of the user's own goes with a pattern that is saved.
life_status web_shelve(web_desk *desk, const char *file_name, const char *text, bool is_users);
// NULL on failure. `rule_file` comes before those on the shelf. `stand_in`, unless it is empty, is a rule and
// a grid in place of the seed's, and web_label then gives the true `rule`.
life_universe *web_load(web_desk *desk, const char *seed, size_t size, const char *file_name,
                        const char *rule_file, const char *stand_in, bool marks);
life_universe *web_copy(web_desk *desk, life_universe *universe);
life_status web_label(web_desk *desk, life_universe *universe, const char *rule, const char *generation,
                      const char *name, const char *comments);

// A line each for the generation, the width and the height (0 if open), the name, and then the comments.
life_status web_describe(web_desk *desk, life_universe *universe);
// A line each for the generation, the population and, if any cell lives, the left, top, right and bottom.
life_status web_measure(web_desk *desk, life_universe *universe);
// Advances towards a generation for about so long. The answer is the one that it reached.
life_status web_approach(web_desk *desk, life_universe *universe, const char *generation, double seconds);

// A byte for each square of side 2^scale, from the cell (x, y): its state at scale 0, and else its density.
life_status web_look(web_desk *desk, life_universe *universe, const char *x, const char *y, int width,
                     int height, int scale);
// A web_mark for each cell of a window on the grid. `next` is the universe one generation on.
life_status web_explain(web_desk *desk, life_universe *universe, life_universe *next, const char *x,
                        const char *y, int width, int height);
life_status web_set_cell(web_desk *desk, life_universe *universe, const char *x, const char *y, int state);
life_status web_write_rle(web_desk *desk, life_universe *universe);

#endif  // CSRC_WEB_WEB_H_
