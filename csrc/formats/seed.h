// Loading has three steps. `seed_detect` names the format, that format's reader fills a parsed_seed, and
// `seed_place` decides where the seed lives and makes its universe.
//
// The first error sticks: later ones are ignored, and every loop ends once `seed_ok` is false.
#ifndef CSRC_FORMATS_SEED_H_
#define CSRC_FORMATS_SEED_H_

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cells/quadtree.h"
#include "formats/canvas.h"
#include "formats/raster.h"
#include "rules/grid.h"
#include "rules/spelling.h"

// Where a list of bracketed rows lies in the seed: see boards/lines.h.
typedef struct {
    span inside;   // between its outer brackets
    int64_t line;  // where it opens; 0 if there is no such list
    int64_t last_line;
    int64_t sequel_line;  // if lists follow one another, where the second opens; `line` is then 0
} nested_list;

typedef struct {
    // What the user asks for. Unset parts of `asked` are zero.
    const life_request *request;
    life_grid asked;
    life_report *report;
    const memory_budget *budget;  // of the reader's own lists
    life_status status;

    // What the seed says.
    life_format format;
    int64_t last_title_line;  // up to it, what is no comment is skipped
    int64_t last_line;        // where the format says that its cells end; else 0
    bool has_skipped;         // any text
    nested_list nested;
    rule_sources sources;
    rule_definition rule;  // the request's, if that has one; a known rule's is only borrowed
    life_grid grid;        // with the edges unset, unless it names a field
    bool has_rule;
    span spelt;  // the seed's own rule, without its suffix
    int64_t rule_line;
    int marked_states;      // of a History or Super rule, if it is read as two states; else 0
    bool has_marks;         // which were dropped
    bool has_walls;         // so it must be read again, with its marks
    span embedded;          // see embedded.h
    int64_t embedded_line;  // 0 if there is none
    life_int generation;
    list name;
    list comments;

    canvas cells;
    quadtree tree;        // in place of `cells`, for a macrocell
    raster packed;        // in place of `cells`, for a packed PBM or a life_raster
    bool is_whole_field;  // whether a picture was plainly drawn as one
    bool positioned;      // whether the seed itself says where its cells lie
    life_int x;           // where the cell (0, 0) of `cells` or `tree` lies
    life_int y;
    int64_t width;  // as drawn or declared, dead margins included; 0 if unknown
    int64_t height;
} parsed_seed;

static inline bool seed_ok(const parsed_seed *seed) { return seed->status == LIFE_OK; }

static inline bool has_comment_mark(span line) { return first_byte(line) == '#' || first_byte(line) == '!'; }

// How many states the seed's cells may be written in.
static inline int seed_states(const parsed_seed *seed) {
    return seed->marked_states != 0 ? seed->marked_states : seed->rule.states;
}

void seed_refuse(parsed_seed *seed, int64_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void seed_refuse_limit(parsed_seed *seed, int64_t line, const char *limit);
void seed_refuse_extent(parsed_seed *seed, int64_t line);  // of cells that are over MAX_LISTED_SIDE apart
// Refuses a line for not being what was `expected`.
void seed_refuse_line(parsed_seed *seed, const line_cursor *lines, const char *expected);
void seed_check_memory(parsed_seed *seed, bool allocated);
void seed_note_skipped(parsed_seed *seed, const line_cursor *lines, const char *what);
// Notes the first line after `lines` that is neither blank nor a comment, if there is one.
void seed_note_rest(parsed_seed *seed, line_cursor lines, const char *what);

// Like next_filled_line, but passes the titles that detection found.
bool seed_next_line(const parsed_seed *seed, line_cursor *lines);
void seed_add(parsed_seed *seed, piece cells, int64_t line);
void seed_add_run(parsed_seed *seed, int64_t x, int64_t y, int64_t length, int64_t line);
// The state that a cell is given, for the one that is written. It refuses a state that the rule lacks.
uint8_t seed_state_for(parsed_seed *seed, int64_t written, int64_t line);
// A run in any written state, from the place of `first`. Runs must come in reading order.
void seed_add_states(parsed_seed *seed, piece first, int64_t length, int64_t written, int64_t line);
// How far a coordinate lies from an origin. The first that is read becomes the origin.
void seed_locate(parsed_seed *seed, life_int x, life_int y, piece *out, int64_t line);

bool take_tag(span *line, const char *tag);  // such as `#N`, if it is a whole word
void seed_add_comment(parsed_seed *seed, const char *label, span text);
// Reads what follows a comment's mark, such as `!`. "Name:" there gives the name.
void seed_read_comment(parsed_seed *seed, span text);
// Reads a line that starts with `#`: `#N` is the name, `#O` the author, and the rest are comments.
void seed_read_hash_line(parsed_seed *seed, span line);

#endif  // CSRC_FORMATS_SEED_H_
