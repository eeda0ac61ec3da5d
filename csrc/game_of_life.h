// The whole public C API of life-engine.
//
// A universe is cells, a rule, edges and a generation count. It is a finite field, the infinite plane, or a
// tube, which is infinite one way. x is the column and grows rightwards, y is the row and grows downwards,
// and along a finite side both count from 0.
//
// The library never prints or aborts, and the only files that it opens are the system's memory limits. A call
// that can fail returns a status and explains itself in a report, which may be NULL. After any failure the
// universe is still valid. One thread at a time may use a universe, even to read it, since reading fills
// caches.
//
// cffi reads this very file with its # lines dropped, so constants are enums, never macros.
#ifndef CSRC_GAME_OF_LIFE_H_
#define CSRC_GAME_OF_LIFE_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    LIFE_INTERFACE_VERSION = 4,  // rises whenever this header gains something
    LIFE_INT_WORDS = 12,
    LIFE_INT_TEXT_SIZE = 240,
    LIFE_RULE_TEXT_SIZE = 24,
    LIFE_MESSAGE_SIZE = 1024,
    LIFE_DEFAULT_WIDTH = 80,
    LIFE_DEFAULT_HEIGHT = 25,
};

// Past a limit comes LIFE_TOO_BIG, never a wrap-around.
enum {
    LIFE_MAX_GENERATION_DIGITS = 110,  // a generation is below 10^110
    LIFE_MAX_COORDINATE_BITS = 376,    // a coordinate is from -2^376 to 2^376 - 1
    LIFE_MAX_FIELD_SIDE = 16777216,
    LIFE_MAX_FIELD_CELL_BITS = 36,    // a field has at most 2^36 cells
    LIFE_MAX_SEED_BYTES = 268435456,  // but see life_seed_limit
};

// ---- Exact integers ----

// 768 bits in two's complement, lowest word first: enough for a breeder's population at generation 10^100.
typedef struct {
    uint64_t words[LIFE_INT_WORDS];
} life_int;

life_int life_int_of(int64_t value);
bool life_int_to_i64(life_int value, int64_t *out);  // false if it does not fit
// Reads decimal digits after an optional sign. False if there is anything else, or it does not fit.
bool life_int_parse(const char *text, size_t length, life_int *out);
void life_int_format(life_int value, char text[LIFE_INT_TEXT_SIZE]);

// ---- Statuses and reports ----

typedef enum {
    LIFE_OK,
    LIFE_STOPPED,       // a monitor said so
    LIFE_NO_MEMORY,     // the allocator refused, or the memory cap was reached
    LIFE_BAD_SEED,      // not a seed, ambiguous, or it does not fit its field
    LIFE_BAD_RULE,      // not a rule, or one of a kind that does not run here
    LIFE_BAD_ARGUMENT,  // such as a cell off the field, or an engine that cannot run the universe
    LIFE_TOO_BIG,       // past a stated limit
    LIFE_WRITE_FAILED,  // a sink refused
} life_status;

// Every text is one line of printable UTF-8 with no file name and no final stop. Lines count from 1, and 0
// means that no line is to blame.
typedef struct {
    void (*note)(void *context, int64_t line, const char *text);  // hears notes and warnings; may be NULL
    void *context;
    int64_t line;
    char error[LIFE_MESSAGE_SIZE];
} life_report;

// Makes any text as harmless as a report's, for a file's name that is printed beside one. Control characters
// are dropped, and bytes that are not UTF-8 are read as Latin-1. `out` needs twice the text's length, plus
// one.
void life_printable(const char *text, char *out);

// Long calls ask every few milliseconds whether to go on. `generation` is the one reached so far.
typedef struct {
    bool (*keep_going)(void *context, const life_int *generation);
    void *context;
} life_monitor;

typedef struct {
    bool (*write)(void *context, const char *bytes, size_t size);  // false if it failed
    void *context;
} life_sink;

// ---- Making a universe ----

// Bit n is set where n live neighbours give a birth, or let a cell survive.
typedef struct {
    uint16_t birth;
    uint16_t survival;
} life_rule;

typedef enum {
    LIFE_EDGES_UNSET,
    LIFE_EDGES_TORUS,
    LIFE_EDGES_DEAD,
    LIFE_EDGES_PLANE,
    // life_create refuses the rest, since a shape cannot say all about them.
    LIFE_EDGES_KLEIN,
    LIFE_EDGES_CROSS,
    LIFE_EDGES_SPHERE,
    LIFE_EDGES_TUBE,
    LIFE_EDGES_SHIFTED,  // a torus
} life_edges;

// A B/S rule and a plain grid. An infinite side is 0. For any other rule or grid, give life_load its text,
// such as "B2-a/S12:K80*,25". The shape of such a universe is one that life_create refuses.
typedef struct {
    life_rule rule;
    life_edges edges;
    int64_t width;
    int64_t height;
} life_shape;

typedef enum { LIFE_ENGINE_AUTO, LIFE_ENGINE_FIELD, LIFE_ENGINE_TILES, LIFE_ENGINE_HASHLIFE } life_engine;

// `resize` allocates when `block` is NULL. It returns a block aligned to 64 bytes whose added bytes are zero,
// or NULL, leaving the old block as it was. Neither function is ever called with a size of 0.
typedef struct {
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
    void (*release)(void *context, void *block, size_t size);
    void *context;
} life_allocator;

// How a universe is run. None of it changes the cells. Zeros, or NULL for the whole, choose the defaults.
typedef struct {
    life_engine engine;
    int threads;               // the most that a large job may use; by default, one a core
    size_t memory;             // a cap in bytes; by default, half of the machine's or container's memory
    life_allocator allocator;  // by default, the system's
} life_options;

typedef struct life_universe life_universe;

life_status life_create(const life_shape *shape, const life_options *options, life_universe **out,
                        life_report *report);
life_status life_copy(life_universe *universe, life_universe **out, life_report *report);
void life_free(life_universe *universe);  // accepts NULL

const char *life_version(void);
// The kernel that new universes get: the fastest that this processor runs, or the one that the environment
// variable LIFE_KERNEL names. NULL, with an error, if that one is unknown or cannot run here.
const char *life_kernel(life_report *report);

// ---- Rules as text ----

// Where a rule that is not spelt out may be found, and how it is read. Zeros, or NULL for the whole, find
// only what is built in. A name is sought as NAME.rule in each folder, and never leads outside it. A rule
// that the caller gives, unlike a seed's, may also be a path that ends in .rule.
typedef struct {
    bool marks;  // keeps the states of History and Super; otherwise two are read, unless there are walls
    const char *text;            // of a rule file, which comes before any other of its name
    const char *const *folders;  // the last is NULL
    int users_folders;  // so many of the first hold the user's own rules, which a saved RLE takes along
    // Writes a file's bytes to the sink, until that refuses. Gives 0, or else an errno, such as ENOENT.
    int (*read)(void *context, const char *path, const life_sink *sink);
    void *context;
} life_rule_options;

// ---- Its state ----

typedef struct {
    life_shape shape;
    life_engine engine;  // the one that holds the cells now, never LIFE_ENGINE_AUTO
    life_int generation;
    size_t memory_used;
    const char *name;      // "" if it has none; valid until life_set_text or life_free
    const char *comments;  // likewise; lines are separated by \n
} life_info;

// Inclusive. The coordinates of an empty box mean nothing.
typedef struct {
    bool empty;
    life_int left;
    life_int top;
    life_int right;
    life_int bottom;
} life_box;

life_info life_get_info(const life_universe *universe);
// The canonical spelling of any rule, valid until the rule is set or the universe is freed.
const char *life_get_rule(const life_universe *universe);
// The suffix for its grid, such as ":T80,25", valid until it is freed. The plane's is "".
const char *life_get_grid(const life_universe *universe);
// The text of its rule's file, with which life_rule_options makes the rule again; "" if it has none.
const char *life_get_rule_file(const life_universe *universe);
// A cell's state is below this, which is from 2 to 256. Any but 0 counts as alive in what follows.
int life_get_states(const life_universe *universe);
uint32_t life_get_colour(const life_universe *universe, int state);  // 0xRRGGBB, chosen to suit state 0's
const char *life_get_state_name(const life_universe *universe, int state);  // may be ""; valid as the rule is
life_status life_population(life_universe *universe, life_int *out, life_report *report);
life_status life_bounds(life_universe *universe, life_box *out, life_report *report);
// Whether the same cells are in the same states. Shapes and generations are not compared.
life_status life_same_cells(life_universe *a, life_universe *b, bool *out, life_report *report);

life_status life_set_rule(life_universe *universe, life_rule rule, life_report *report);
// Any rule, in any spelling. A suffix is refused, unless it names the universe's own grid, and so is a rule
// that lacks the state of some cell.
life_status life_set_rule_text(life_universe *universe, const char *rule, const life_rule_options *rules,
                               life_report *report);
life_status life_set_engine(life_universe *universe, life_engine engine, life_report *report);
// It only renumbers: a background that blinks under a B0 rule stays as it is.
life_status life_set_generation(life_universe *universe, life_int generation, life_report *report);
// Control characters are dropped, and bytes that are not UTF-8 are read as Latin-1. NULL keeps a text.
life_status life_set_text(life_universe *universe, const char *name, const char *comments,
                          life_report *report);

// ---- Its cells ----

// A rectangle of `width` by `height` bytes, row after row, whose first stands for the cell (x, y).
typedef struct {
    life_int x;
    life_int y;
    int64_t width;
    int64_t height;
} life_window;

// Writes each cell's state: 1 for alive and 0 for dead. Off a field, cells read as dead.
life_status life_get_cells(life_universe *universe, const life_window *window, uint8_t *cells,
                           life_report *report);
// Replaces every cell of the window, which must lie on the field. With two states, non-zero is alive. With
// more, a state that the rule lacks is refused.
life_status life_set_cells(life_universe *universe, const life_window *window, const uint8_t *cells,
                           life_report *report);
// A zoomed-out view: each byte stands for a square of side 2^scale, and x and y are multiples of that side.
// It is 0 for an empty square, else from 1 to 255 with the square's density.
life_status life_get_density(life_universe *universe, const life_window *window, int scale, uint8_t *shades,
                             life_report *report);
// Writes x, y for each live cell, in no set order, until `capacity` pairs are written.
life_status life_list_cells(life_universe *universe, int64_t *pairs, size_t capacity, life_report *report);

life_status life_clear(life_universe *universe, life_report *report);
// Replaces the window's cells. One seed, density and size give the same cells on every machine.
life_status life_fill_random(life_universe *universe, const life_window *window, double density,
                             uint64_t seed, life_report *report);

// Moves a cell in this order: exchange x and y, negate x, negate y, add (dx, dy).
typedef struct {
    bool transpose;
    bool negate_x;
    bool negate_y;
    life_int dx;
    life_int dy;
} life_transform;

// Adds the live cells of another universe, in their states, which the target's rule must have. They wrap
// round a plain torus or a tube; past any other edge is an error.
life_status life_place(life_universe *target, life_universe *source, const life_transform *transform,
                       life_report *report);

// ---- Time ----

// After LIFE_STOPPED or a failure the universe is whole, at the generation that it reached, and another call
// goes on from there without losing work. `monitor` may be NULL.
life_status life_advance(life_universe *universe, life_int generations, const life_monitor *monitor,
                         life_report *report);
// Advances `count` generations, and writes the population after each.
life_status life_series(life_universe *universe, size_t count, int64_t *populations,
                        const life_monitor *monitor, life_report *report);

// `count` fields of one shape, a byte a cell, one after another. `after` may be `before`. A large batch is
// shared among threads, unless the options bring an allocator. Only the calling thread asks the monitor.
typedef struct {
    life_shape shape;
    size_t count;
    const uint8_t *before;
    uint8_t *after;
} life_batch;

life_status life_advance_batch(const life_batch *batch, life_int generations, const life_options *options,
                               const life_monitor *monitor, life_report *report);
// The same under any rule, whose text takes the place of the shape's. A suffix must agree with the shape,
// whose edges may be left unset; with neither, they are a torus.
life_status life_advance_batch_under(const char *rule, const life_rule_options *rules,
                                     const life_batch *batch, life_int generations,
                                     const life_options *options, const life_monitor *monitor,
                                     life_report *report);

// A watch finds when a universe first repeats, by comparing cells. It works on copies of its own.
typedef struct life_watch life_watch;

// Generation `start + period` is the first to equal an earlier one. `start` counts from the watch's creation.
typedef struct {
    bool found;
    uint64_t start;
    uint64_t period;
} life_cycle;

life_status life_watch_create(life_universe *universe, life_watch **out, life_report *report);
// Finds the cycle if `start + period` is at most `horizon`, and sometimes a later one. It takes up to five
// times `horizon` generations in all, and each call goes on where the last one ended or was stopped.
life_status life_watch_run(life_watch *watch, uint64_t horizon, life_cycle *out, const life_monitor *monitor,
                           life_report *report);
void life_watch_free(life_watch *watch);  // accepts NULL

// ---- Rules, seeds and files ----

// Reads a rule that a shape can hold, in any spelling or by name. Without a suffix the edges are unset.
life_status life_rule_parse(const char *text, life_shape *out, life_report *report);
void life_rule_format(life_rule rule, char text[LIFE_RULE_TEXT_SIZE]);

typedef enum {
    LIFE_FORMAT_AUTO,
    LIFE_FORMAT_BOARD,
    LIFE_FORMAT_ROWCOL,  // read only
    LIFE_FORMAT_XY,      // read only
    LIFE_FORMAT_RLE,
    LIFE_FORMAT_CELLS,
    LIFE_FORMAT_LIFE105,
    LIFE_FORMAT_LIFE106,
    LIFE_FORMAT_MACROCELL,
    LIFE_FORMAT_APGCODE,  // read only
    LIFE_FORMAT_FRAME,    // what the players print; it is read as a board
    LIFE_FORMAT_DBLIFE,   // read only
    LIFE_FORMAT_PBM,      // written packed, so not as text; it holds any two-state field
    LIFE_FORMAT_MCELL,    // read only
} life_format;

// The name that `--from` and `--to` use; NULL past the last format.
const char *life_format_name(life_format format);

// Where a seed goes when neither it nor the request names its edges or size.
typedef enum {
    LIFE_HOME_BY_FORMAT,  // a board on the default torus, any other format on the plane
    LIFE_HOME_FIELD,      // a torus, enlarged to fit
    LIFE_HOME_PLANE,
} life_home;

// What the user says of a seed. Each part overrides only its own part of the seed; zeros override nothing.
typedef struct {
    life_format format;
    const char *alive;      // the symbols of a picture's live cells
    const char *file_name;  // only its ending is looked at
    const char *rule;
    life_edges edges;
    int64_t width;  // one of these two may be 0 if the edges are LIFE_EDGES_TUBE
    int64_t height;
    life_home home;
} life_request;

// With `seed` NULL, makes the empty universe that the request describes, as if from a board.
life_status life_load(const char *seed, size_t size, const life_request *request, const life_options *options,
                      life_universe **out, life_report *report);
// The same, for a rule that may be in a file.
life_status life_load_with(const char *seed, size_t size, const life_request *request,
                           const life_rule_options *rules, const life_options *options, life_universe **out,
                           life_report *report);
// The same, for one of several patterns in a text such as a forum's post. `pick` counts from 1. With 0, as in
// the calls above, a note says how many there are, and which was read.
life_status life_load_pick(const char *seed, size_t size, size_t pick, const life_request *request,
                           const life_rule_options *rules, const life_options *options, life_universe **out,
                           life_report *report);
// Whether a word that names no file is a seed itself: xq4_153, xq4_153/b3s23, or its address on Catagolue.
bool life_is_apgcode(const char *text);
// The most bytes that a seed may have, given its first ones: LIFE_MAX_SEED_BYTES, and besides them the cells
// of a packed PBM.
size_t life_seed_limit(const char *start, size_t size);
// How many bytes reach to the end of the line that closes a list with `-1 -1`; 0 if no line does.
size_t life_seed_end(const char *text, size_t size);
// Rewrites what a program printed, line for line, without borders, row numbers, brackets, quotes or commas,
// and with TRUE and 1.0 as 1. A line that only rules a picture becomes one NUL. `out` needs 2 * size + 1
// bytes, and the result is how many were written.
size_t life_plain_rows(const char *text, size_t size, char *out);

// A universe that the format cannot hold is refused before anything is written. The memory that saving needs
// does not count against the universe's cap.
life_status life_save(life_universe *universe, life_format format, const life_sink *sink,
                      life_report *report);

#endif  // CSRC_GAME_OF_LIFE_H_
