// What the page's script calls, once the library is WebAssembly. It only marshals the public API.
//
// The script knows no struct's layout. Generations and coordinates cross as decimal text, and whatever a call
// gives back waits in the session until the next call. After a failure, that is the reason.
#ifndef CSRC_WEB_WEB_H_
#define CSRC_WEB_WEB_H_

#include "game_of_life.h"

typedef struct web_session web_session;

web_session *web_open_session(void);  // NULL without memory
void web_close_session(web_session *session);
const char *web_answer(const web_session *session);
size_t web_answer_size(const web_session *session);
const char *web_notes(const web_session *session);  // of the latest call, a line for each

// Keeps a rule file for later seeds. One of the user's own goes with a pattern that is saved.
life_status web_store_rule(web_session *session, const char *file_name, const char *text, bool is_users);
// NULL on failure. `rule_file` comes before those that are stored. `grid`, unless it is NULL, is the suffix
// of the very grid to use.
life_universe *web_load(web_session *session, const char *seed, size_t size, const char *file_name,
                        const char *rule_file, const char *grid);
life_universe *web_copy(web_session *session, life_universe *universe);
life_status web_label(web_session *session, life_universe *universe, const char *generation, const char *name,
                      const char *comments);
// The text may end in a suffix, if that is of the universe's own grid.
life_status web_set_rule(web_session *session, life_universe *universe, const char *text);
// A line each for the name of a rule that is built in.
life_status web_list_rules(web_session *session);
size_t web_memory_used(const life_universe *universe);
const char *web_rule_file(const life_universe *universe);  // its text, or ""

// A line each for the generation, the width and the height (0 if open), the life_tiling, the name, and then
// the comments.
life_status web_describe(web_session *session, life_universe *universe);
// Two lines for each state: its colour as a number, and its name.
life_status web_describe_states(web_session *session, life_universe *universe);
// A line each for the generation, the population and, if any cell lives, the left, top, right and bottom.
life_status web_measure(web_session *session, life_universe *universe);
// The answer is the count that the text spells, in digits.
life_status web_read_count(web_session *session, const char *text);
// Advances by so many generations, or as far as it gets in about so long.
life_status web_advance(web_session *session, life_universe *universe, const char *generations,
                        double seconds);

// A byte for each square of side 2^scale, from the cell (x, y): its state at scale 0, and else its density.
// With `is_coloured`, a uint32_t for each square's colour comes before them all. The scale is then above 0.
life_status web_look(web_session *session, life_universe *universe, const char *x, const char *y, int width,
                     int height, int scale, bool is_coloured);
// Two doubles for each cell of a window on the grid: its count of neighbours, and its life_fate. `next` is
// the universe one generation on.
life_status web_explain(web_session *session, life_universe *universe, life_universe *next, const char *x,
                        const char *y, int width, int height);
life_status web_set_cell(web_session *session, life_universe *universe, const char *x, const char *y,
                         int state);
life_status web_write_rle(web_session *session, life_universe *universe);
// As a seed for another session, in whichever format suits its engine.
life_status web_write_seed(web_session *session, life_universe *universe);

// The answer is the rows of verdict.h. It may take minutes, and cannot be stopped.
life_status web_identify(web_session *session, life_universe *universe, const char *names, double generations,
                         double work, double cost_of_states);

#endif  // CSRC_WEB_WEB_H_
