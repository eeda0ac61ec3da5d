// The formats, and what their writers share. A format is a file with a reader and perhaps a writer, which are
// declared below, and a row of the table in table.c. One with no signature needs a test in detect.c too.
#ifndef CSRC_FORMATS_FORMATS_H_
#define CSRC_FORMATS_FORMATS_H_

#include "formats/seed.h"

typedef struct output output;
typedef struct snapshot snapshot;

// ---- The table ----

// Saving refuses states that a format does not hold. Anything else that it has no field for is written as a
// setting, or is lost with a warning if the format is an export, which has no comments.
enum {
    HOLDS_STATES = 1 << 0,  // above 1
    HOLDS_RULE = 1 << 1,    // and the grid
    HOLDS_GENERATION = 1 << 2,
    HOLDS_POSITION = 1 << 3,
    DRAWS_DEAD_CELLS = 1 << 4,  // along the whole of a finite side, and along an open one within the bounds
    OPENS_ON_TORUS = 1 << 5,    // if it names no grid; the others open on the plane
    IS_GOLLYS = 1 << 6,         // Golly reads its rule, so its suffix and its cells mean what they do there
    IS_FOR_DISPLAY = 1 << 7,    // so it is as short as its future allows
};

// How a format starts the lines of its name and comments.
typedef struct {
    const char *name;
    const char *comment;
    const char *author;  // NULL if that is a comment like any other
} comment_prefixes;

// How a writer takes the cells: from next_piece, as the snapshot's tree, or by reading the universe itself.
// Columns are 64 cells wide.
typedef enum { BY_ROWS, BY_COLUMNS, AS_TREE, AS_BITMAP, NO_CELLS } cell_source;

typedef struct {
    const char *name;  // as --from and --to have it
    void (*read)(parsed_seed *seed, line_cursor lines);
    // NULL if it is only read. It runs twice, first with no sink to learn that the file is within the limit
    // for a seed, so that whatever is saved can be opened again. A bitmap has no such limit, and runs once.
    void (*write)(output *out, const snapshot *saved);
    const char *title;  // for messages about saving
    unsigned traits;    // a sum of the above
    cell_source cells;
    const comment_prefixes *comments;  // NULL for an export
    const char *signature;  // how its first line starts, with `#` or `[`; NULL if it has no such line
    const char *version;    // what must follow that, after any blanks; may be NULL
} file_format;

const file_format *format_row(life_format format);  // NULL if there is no such format
life_format format_signed_by(span line);            // LIFE_FORMAT_AUTO if the line has no signature

// ---- Each format's reader and writer, and what detection asks of it ----

void read_board(parsed_seed *seed, line_cursor lines);  // and .cells
void write_board(output *out, const snapshot *saved);
void write_cells(output *out, const snapshot *saved);
void read_pairs(parsed_seed *seed, line_cursor lines);
bool is_pair_list(parsed_seed *seed, line_cursor lines);  // refuses one that may as well be a matrix

void read_state_frame(parsed_seed *seed, line_cursor lines);
void write_frame(output *out, const snapshot *saved);
bool is_state_frame(line_cursor lines);  // whether it shows a state above 1
bool is_frame_header(span line);         // such as `Generation 4, population 5`
life_int read_frame_header(parsed_seed *seed, const line_cursor *lines);  // gives the population
void refuse_second_frame(parsed_seed *seed, int64_t line);
void check_frame_population(parsed_seed *seed, life_int stated, int64_t counted);

void read_rle(parsed_seed *seed, line_cursor lines);
void write_rle(output *out, const snapshot *saved);
void read_rle_heading(parsed_seed *seed, line_cursor *lines);  // leaves `lines` where the runs start
void write_rle_heading(output *out, const snapshot *saved);
bool is_rle_header(span line);
const char *find_rle_header(span line);  // anywhere on the line; NULL if there is none
bool is_line_of_runs(span line);         // up to any `!`
bool starts_as_prose(span text, bool has_states);
bool is_rle_body(line_cursor lines);
bool is_old_position(span line);  // `#P x y` or `#R x y`: other programs write it, and Golly ignores it

void read_life105(parsed_seed *seed, line_cursor lines);
void write_life105(output *out, const snapshot *saved);
void read_life106(parsed_seed *seed, line_cursor lines);
void write_life106(output *out, const snapshot *saved);
bool opens_xlife_list(span line);  // `#A`, `#R` or `#R x y`

void read_macrocell(parsed_seed *seed, line_cursor lines);
void write_macrocell(output *out, const snapshot *saved);

void read_pbm(parsed_seed *seed, line_cursor lines);
void write_pbm(output *out, const snapshot *saved);
void read_raster(parsed_seed *seed, const life_raster *cells);  // as the PBM of those cells would be read
bool is_netpbm(span text);

void read_apgcode(parsed_seed *seed, line_cursor lines);
bool starts_as_apgcode(span line);     // though what follows may be wrong
bool is_apgcode_line(span line);       // a well-formed code alone, or an address even among words
bool are_apgcodes(line_cursor lines);  // one or more, with nothing else but comments and words
bool are_soup_addresses(span text);    // one on each line, perhaps among words

void read_dblife(parsed_seed *seed, line_cursor lines);
bool is_dblife(line_cursor lines);

void read_mcell(parsed_seed *seed, line_cursor lines);

// ---- What a writer is given ----

// A universe, made ready by save.c.
struct snapshot {
    const file_format *format;
    life_universe *universe;
    life_info info;
    const rule_definition *rule;
    const life_grid *grid;
    const char *suffix;
    life_int population;
    life_int occupied;
    life_int generation;  // in the format's own field, or 0 if it has none. It is odd if the phase is.
    bool is_as_in_golly;  // see background.c
    bool has_states;      // whether the rule has more than two, and the format holds them

    // The rectangle to be written. Pieces count from its corner.
    life_int left;
    life_int top;
    int64_t width;
    int64_t height;
    life_int x;  // that corner in Golly's coordinates, which count from the middle of a finite side
    life_int y;

    quadtree tree;
    list chunks;  // these three are for pieces.c
    list rows;    // of uint64_t: room for the most chunks that are read at once
    list states;  // as much room again, a byte a cell
};

static inline bool has_trait(const snapshot *saved, unsigned trait) {
    return (saved->format->traits & trait) != 0;
}

// background.c: the snapshot may be given an inverse of its universe, which the caller frees.
life_status subtract_background(snapshot *saved, life_universe **inverse, life_report *report);

// Start from `{.saved = saved}`. A snapshot serves one cursor at a time.
typedef struct {
    const snapshot *saved;
    size_t first;  // of the chunks that have been read
    size_t count;
    size_t chunk;           // among those, where the next piece is sought
    uint64_t rows_left;     // in those, a bit for each
    const uint8_t *states;  // of the last piece's 64 cells, if the snapshot has states
} piece_cursor;

bool prepare_pieces(snapshot *saved, const life_allocator *allocator);  // false without memory
// No piece is empty, none overlap, and each starts at a multiple of 64.
bool next_piece(piece_cursor *cursor, piece *out);

// ---- output.c ----

enum { OUTPUT_BUFFER_SIZE = 1 << 14, OUTPUT_MOST_RESERVED = 256 };

// The first failure sticks, and later output is dropped.
struct output {
    const life_sink *sink;  // NULL only counts
    size_t limit;           // in bytes
    life_status status;
    size_t flushed;
    size_t used;
    char buffer[OUTPUT_BUFFER_SIZE];
};

static inline bool output_ok(const output *out) { return out->status == LIFE_OK; }

void output_flush(output *out);

// Room for OUTPUT_MOST_RESERVED bytes; add to `used` those that were filled.
static inline char *output_reserve(output *out) {
    if (out->used > OUTPUT_BUFFER_SIZE - OUTPUT_MOST_RESERVED) {
        output_flush(out);
    }
    return out->buffer + out->used;
}

static inline void put_byte(output *out, char byte) {
    *output_reserve(out) = byte;
    out->used++;
}

void put_span(output *out, span text);
void put_text(output *out, const char *text);
void put_repeated(output *out, char byte, int64_t count);
size_t format_count(char *text, uint64_t count);  // gives the length, and does not end the text
void put_number(output *out, int64_t number);
void put_big_number(output *out, life_int number);
// A line of two numbers, each after its label, such as `#P 3 4`. The caller ends it.
void put_pair(output *out, const char *label, life_int first, const char *second_label, life_int second);
// The first `count` bits, as `symbols[0]` for dead and `symbols[1]` for alive.
void put_cells(output *out, uint64_t bits, int64_t count, const char *symbols);
// Then the rule's own text goes in a setting.
static inline bool saves_rule_as_map(const snapshot *saved) {
    return has_trait(saved, IS_GOLLYS) && saved->rule->is_map_in_golly;
}
void put_rule(output *out, const snapshot *saved);  // with its suffix, and the end of the line

// ---- description.c ----

void put_settings(output *out, const snapshot *saved);
void put_description(output *out, const snapshot *saved);          // the name, the settings and the comments
void put_commented_rule_file(output *out, const snapshot *saved);  // if it is the user's own
// The description, any rule file, and then the rule and the generation as `#R` and `#G`.
void put_tagged_lines(output *out, const snapshot *saved);

#endif  // CSRC_FORMATS_FORMATS_H_
