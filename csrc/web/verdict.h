// What a pattern is, as the rows of a table. They are the fields of Python's Identity. The sentences of
// `life identify` are not repeated here.
#ifndef CSRC_WEB_VERDICT_H_
#define CSRC_WEB_VERDICT_H_

#include "game_of_life.h"

typedef struct {
    const char *names;       // of Life's objects: for each, a newline, its apgcode, a tab and its name
    int64_t generations;     // the most for a pattern that is not taken apart into objects
    int64_t work;            // as in a life_identify_request
    int64_t cost_of_states;  // how much more of it a cell takes with many states, or at a long range
} verdict_request;

// Writes a line for each row, with tabs between its columns. A fact has a label and a value. Some objects
// have a count, a name and an apgcode, and one apgcode may come several times.
life_status verdict_write(life_universe *universe, const verdict_request *request, const life_sink *sink,
                          life_report *report);

#endif  // CSRC_WEB_VERDICT_H_
