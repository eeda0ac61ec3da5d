// The public C API for finding orthogonal spaceships of any length, row by row. game_of_life.h has the
// conventions.
#ifndef CSRC_LIFE_SEARCH_H_
#define CSRC_LIFE_SEARCH_H_

#include "game_of_life.h"

enum {
    LIFE_SHIP_MAX_PERIOD = 256,
    // The columns that a search chooses. Mirrored ships may be twice as wide, and have a gutter besides.
    LIFE_SHIP_MAX_COLUMNS = 16,
};

typedef enum {
    LIFE_SHIP_ASYMMETRIC,  // any ship, symmetric or not
    LIFE_SHIP_MIRRORED,    // left mirrors right
    LIFE_SHIP_GUTTER,      // likewise, about a middle column that stays empty
    LIFE_SHIP_GLIDE,       // half a period later, it is its own mirror image
} life_ship_symmetry;

// The ships that move up by `shift` cells in exactly `period` generations, with every phase inside `width`
// columns.
typedef struct {
    int period;
    int shift;
    int width;
    life_ship_symmetry symmetry;
} life_ship_request;

typedef struct life_ship_search life_ship_search;

// The rule is a table of two states at a range of 1, without B0. Of the options, the engine does not matter.
life_status life_ships_create(const life_rule *rule, const life_ship_request *request,
                              const life_options *options, life_ship_search **out, life_report *report);
void life_ships_free(life_ship_search *search);  // accepts NULL

// Goes on until it has found a ship, or is exhausted. After any status, another call goes on from there.
life_status life_ships_advance(life_ship_search *search, const life_monitor *monitor, life_report *report);

typedef struct {
    // Whether every ship has been found, or else its mirror image. A ship ends at the first two rows that are
    // empty in every phase, so ships that merely follow each other are not one.
    bool is_exhausted;
    size_t ships;     // one may come several times
    uint64_t nodes;   // the partial ships that have been extended
    size_t branches;  // of the search's tree, which are still open
    int64_t longest;  // the rows of the longest open partial ship
} life_ship_progress;

life_ship_progress life_ships_progress(const life_ship_search *search);
// Gives the height of one phase of a ship, and fills as many of its rows as there is room for. Bit x of a row
// is column x. Ships are numbered from 0 as they are found, and one that has not been has no rows.
size_t life_ships_rows(const life_ship_search *search, size_t ship, uint64_t *rows, size_t room);

// A checkpoint holds the open branches and the ships. It is the same on every machine, and for any options.
life_status life_ships_save(const life_ship_search *search, const life_sink *sink, life_report *report);
// As life_ships_create, but goes on from a checkpoint. One that is damaged, or is from another search, gets
// LIFE_BAD_SEED.
life_status life_ships_resume(const life_rule *rule, const life_ship_request *request, const char *bytes,
                              size_t size, const life_options *options, life_ship_search **out,
                              life_report *report);

#endif  // CSRC_LIFE_SEARCH_H_
