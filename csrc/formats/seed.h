// A seed that is being read, and what the readers share. load.c has the steps: detect.c names the format,
// that format's reader fills a parsed_seed, and place.c decides where the seed lives and makes its universe.
//
// The first error sticks: later ones are ignored, and every loop ends once `seed_ok` is false.
#ifndef CSRC_FORMATS_SEED_H_
#define CSRC_FORMATS_SEED_H_

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cells/quadtree.h"
#include "cells/rectangle.h"
#include "rules/grid.h"
#include "rules/spelling.h"

// Only a macrocell or a packed PBM holds more cells than this, and only a macrocell cells further apart.
enum { MAX_LISTED_CELLS = 100000000 };
#define MAX_LISTED_SIDE INT64_C(1000000000000000000)
#define RASTER_LIMIT "16,777,216 cells a side and 2^36 in all"

enum { LETTER_STATES = 24 };  // runs spell the states from 1 as A to X, and higher ones with a prefix

// Up to 64 cells of a row: bit n of `bits` is the cell (x + n, y).
typedef struct {
    int64_t x;
    int64_t y;
    uint64_t bits;
} piece;

// The live cells that have been read. Its size follows the cells, not the space between them, and it needs no
// bounds in advance.
typedef struct {
    list pieces;         // each starts with a live cell
    list states;         // a byte for each live cell in turn, as far as the last that is not in state 1
    int64_t population;  // counting a cell as often as it was added
} canvas;

// The cells of a packed PBM or a life_raster, left where they lie: a copy could double the memory needed.
typedef struct {
    const char *bytes;  // NULL if there is no raster
    int64_t width;
    int64_t height;
    // Otherwise each row starts a new byte, and a byte's highest bit is its leftmost cell.
    bool has_byte_cells;
} raster;

// Where a list of bracketed rows lies in the seed: see boards/lines.h.
typedef struct {
    span inside;   // between its outer brackets
    int64_t line;  // where it opens; 0 if there is no such list
    int64_t last_line;
    int64_t sequel_line;  // if lists follow one another, where the second opens; `line` is then 0
} nested_list;

enum {
    COPY_OF_PATTERN,
    COPY_WITHOUT_MARKUP,
    COPY_WITHOUT_DECORATION,
    COPY_OF_RULE,
    COPY_OF_RULE_LINES,
    COPIES
};

typedef struct {
    // What the user asks for. Unset parts of `asked` are zero.
    const life_request *request;
    life_grid asked;
    life_report *report;
    const memory_budget *budget;  // of the reader's own lists
    life_status status;
    list copies[COPIES];  // of parts of the text, into which the spans below may point

    // What the seed says.
    life_format format;
    unsigned traits;          // of the format that was detected: see formats.h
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
    span embedded;          // a rule file below the cells, from its line `@RULE Name` to the end
    int64_t embedded_line;  // 0 if there is none
    life_int generation;
    bool is_in_odd_phase;
    bool is_frame;
    bool is_as_in_golly;  // these two are for background.c
    bool opens_as_ours;
    list name;
    list comments;

    canvas cells;
    quadtree tree;        // in place of `cells`, for a macrocell
    raster image;         // in place of `cells`, for a packed PBM or a life_raster
    bool is_whole_field;  // whether a picture is drawn as a saved field is
    bool is_rectangle;    // whether every row of a picture is drawn to its full width
    bool positioned;      // whether the seed itself says where its cells lie
    life_int x;           // where the cell (0, 0) of `cells`, `tree` or `image` lies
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

static inline int64_t raster_row_bytes(const raster *cells) { return divide_up(cells->width, 8); }

// Counting both ends. Any length over MAX_LISTED_SIDE gives one more than that.
static inline int64_t length_between(life_int first, life_int last) {
    return int_clamp(int_subtract(last, first), MAX_LISTED_SIDE) + 1;
}

// ---- seed.c: errors, lines and comments ----

void seed_refuse(parsed_seed *seed, int64_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void seed_refuse_limit(parsed_seed *seed, int64_t line, const char *limit);
void seed_refuse_extent(parsed_seed *seed, int64_t line);  // of cells that are over MAX_LISTED_SIDE apart
// Refuses a line for not being what was `expected`.
void seed_refuse_line(parsed_seed *seed, const line_cursor *lines, const char *expected);
void seed_check_memory(parsed_seed *seed, bool allocated);
void seed_note_skipped(parsed_seed *seed, const line_cursor *lines, const char *what);
void seed_note_skipped_part(parsed_seed *seed, span text, int64_t line, const char *what);
// Notes the first line after `lines` that is neither blank nor a comment, if there is one.
void seed_note_rest(parsed_seed *seed, line_cursor lines, const char *what);

// Like next_filled_line, but passes the titles that detection found.
bool seed_next_line(const parsed_seed *seed, line_cursor *lines);
bool take_tag(span *line, const char *tag);  // such as `#N`, if it is a whole word
bool take_two_integers(span *text);          // with blanks between them
// Whether a line is just two integers, with blanks or a comma between them.
bool is_plain_pair(span line, int64_t numbers[2]);
// Takes up to 64 bytes that are each one of the two symbols, and gives how many. Bit n of `seconds` is set if
// the nth is the second.
int take_either(span *text, const char symbols[2], uint64_t *seconds);
span without_forum_tags(span line);  // such as `[code]`
// Without Markdown's backticks and a reply's `>` too. It is not for a picture, which may be drawn with those.
span without_markup(span line);

void seed_append_line(parsed_seed *seed, list *lines, span text);  // and a \n
void seed_add_comment(parsed_seed *seed, const char *label, span text);
// Reads what follows the sign that opens a comment, such as `!`. "Name:" there gives the name.
void seed_read_comment(parsed_seed *seed, span text);
// Reads a line that starts with `#` or `!`: `#N` is the name, `#O` the author, and the rest are comments.
void seed_read_hash_line(parsed_seed *seed, span line);

// ---- canvas.c: the cells ----

void seed_add(parsed_seed *seed, piece cells, int64_t line);  // its bits may be 0
void seed_add_run(parsed_seed *seed, int64_t x, int64_t y, int64_t length, int64_t line);
// Takes whole runs of `symbols[0]` for dead and `symbols[1]` for alive, such as `2b3o`, while they fit in one
// word, and adds them at (x, y). Gives their width.
int64_t seed_take_short_runs(parsed_seed *seed, span *text, const char symbols[2], int64_t x, int64_t y,
                             int64_t line);
// The state that a cell is given, for the one that is written. It refuses a state that the rule lacks.
uint8_t seed_state_for(parsed_seed *seed, int64_t written, int64_t line);
// A run in any written state, from the place of `first`. Runs must come in reading order, and not overlap.
void seed_add_states(parsed_seed *seed, piece first, int64_t length, int64_t written, int64_t line);
// Gives the place on the canvas of a cell that the file puts at (x, y). The first becomes the origin.
void seed_locate(parsed_seed *seed, life_int x, life_int y, piece *out, int64_t line);
void canvas_free(canvas *cells);  // leaves it empty

rectangle seed_bounds(const parsed_seed *seed);  // of its canvas or its image; all zero if nothing lives
// Adds the cells to the universe, at the seed's x and y.
life_status seed_paint(const parsed_seed *seed, life_universe *universe, life_report *report);

// ---- seed_rule.c: the rule and the generation ----

// Gives the text above any embedded rule file, which is all that detection and the readers see.
span seed_without_embedded(parsed_seed *seed, span text);
// Once the seed is read: it must have named the rule that it embeds.
void seed_check_embedded(parsed_seed *seed);

bool take_rule_tag(span *line);                // the `#R` of a line that gives a rule
void seed_read_asked_rule(parsed_seed *seed);  // the request's, if that has one
void seed_read_rule(parsed_seed *seed, span text, int64_t line);
// The same, unless another rule came before it.
void seed_read_first_rule(parsed_seed *seed, span text, int64_t line);
// Says what became of the marks of a History or Super rule, once the cells are read.
void seed_note_marks(const parsed_seed *seed);
void seed_read_generation(parsed_seed *seed, span *text, int64_t line);
// Reads a line that starts with `#`, where `#R` is the rule and `#G` the generation.
void seed_read_tagged_line(parsed_seed *seed, span text, int64_t line);

bool mentions_another_rule(span text);  // than Life
// Refuses a seed that has no rule, if the text that was skipped above it names another than Life.
void seed_check_named_rule(parsed_seed *seed, line_cursor lines);

// ---- The steps of loading, in their order ----

// detect.c: what the bytes are, and what to do about it; NULL if they may be a seed.
const char *foreign_fault(span bytes);

// post.c: one of the patterns in a text such as a forum's post.
typedef struct {
    span text;          // the pattern, on the lines that it had, and any @RULE below
    line_cursor prose;  // the pattern with the words that lead up to it, which may name its rule
    span trailing;      // what follows a pattern that was not picked by number
} chosen_pattern;

// These two give the text itself if there is nothing to take out, and otherwise a copy in `room`.
chosen_pattern seed_choose(parsed_seed *seed, span text, list *room);
span seed_without_markup(parsed_seed *seed, span text, list *room);
void seed_check_pick(parsed_seed *seed, size_t count);      // refuses one beyond the patterns that there are
void seed_keep_trailing(parsed_seed *seed, span trailing);  // as comments, like any text after an RLE's `!`

// detect.c: LIFE_FORMAT_AUTO is left for a picture, which its own reader finds to be a board or .cells.
life_format seed_detect(parsed_seed *seed, line_cursor lines);

// seed_settings.c: the first is called before the seed is placed, and the second after.
void seed_obey_settings(parsed_seed *seed);
void seed_obey_time(parsed_seed *seed, const life_rule *rule);

// place.c: after an error it gives NULL, or a half-built universe to free.
life_universe *seed_place(parsed_seed *seed, const life_options *options);

// background.c: gives the universe, or one that takes its place, and may be half built after an error.
life_universe *seed_fill_background(parsed_seed *seed, life_universe *universe);

#endif  // CSRC_FORMATS_SEED_H_
