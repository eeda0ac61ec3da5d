// The public C API of life-engine: rules, grids, universes and files. life_analysis.h asks questions about
// patterns, and life_arrays.h runs many fields at once.
//
// A universe is cells, a rule, a grid and a generation count. It is a finite field, the infinite plane, or a
// tube, which is infinite one way. x is the column and grows rightwards, y is the row and grows downwards,
// and along a finite side both count from 0.
//
// The library never prints or aborts, and the only files that it opens are a container's limits. A call
// that can fail returns a status and explains itself in a report, which may be NULL. After any failure the
// universe is still valid. One thread at a time may use a universe, even to read it, since reading fills
// caches. That thread needs a stack of 1 MiB, which is more than macOS and musl give a new one by default.
//
// cffi reads the public headers with their # lines dropped, so its constants are enums, never macros.
#ifndef CSRC_GAME_OF_LIFE_H_
#define CSRC_GAME_OF_LIFE_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LIFE_VERSION "0.2.0"

enum {
    LIFE_INT_WORDS = 12,
    LIFE_INT_TEXT_SIZE = 240,
    LIFE_GRID_TEXT_SIZE = 48,
    LIFE_MESSAGE_SIZE = 1024,
    LIFE_DEFAULT_WIDTH = 80,
    LIFE_DEFAULT_HEIGHT = 25,
};

// Past a limit comes LIFE_TOO_BIG, never a wrap-around.
enum {
    LIFE_MAX_GENERATION_DIGITS = 110,  // a generation is below 10^110
    LIFE_MAX_COORDINATE_BITS = 376,    // a coordinate is from -2^376 to 2^376 - 1
    LIFE_MAX_STATES = 256,
    LIFE_MAX_FIELD_SIDE = 2000000000,  // as in Golly
    LIFE_MAX_RASTER_SIDE = 16777216,   // of what holds the dead cells too: an array or a picture
    LIFE_MAX_RASTER_CELL_BITS = 36,    // it has at most 2^36 cells
    LIFE_MAX_SEED_BYTES = 268435456,   // but see life_seed_limit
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

// Reads a count as people type it, exactly: 1000, 1_000, 1e9, 2.5e6, 10^30 or 2**64. It is below 10^110.
life_status life_count_parse(const char *text, life_int *out, life_report *report);

// Long calls ask every few milliseconds whether to go on. `generation` is the one reached so far.
typedef struct {
    bool (*keep_going)(void *context, const life_int *generation);
    void *context;
} life_monitor;

double life_clock(void);  // seconds since some fixed moment, for a monitor that has a deadline

typedef struct {
    bool (*write)(void *context, const char *bytes, size_t size);  // false if it failed
    void *context;
} life_sink;

// ---- How the library runs ----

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

// Each call of these two reads a container's limits anew, which takes some tens of microseconds.
size_t life_default_memory(void);
int life_core_count(void);  // that this process may use, within its affinity and its container's CPU quota
const char *life_version(void);
// The kernel that new universes get: the fastest that this processor runs, or the one that the environment
// variable LIFE_KERNEL names. NULL, with an error, if that one is unknown or cannot run here.
const char *life_kernel(life_report *report);

// ---- Grids ----

typedef enum {
    LIFE_EDGES_UNSET,
    LIFE_EDGES_TORUS,
    LIFE_EDGES_DEAD,
    LIFE_EDGES_PLANE,
    LIFE_EDGES_KLEIN,
    LIFE_EDGES_CROSS,
    LIFE_EDGES_SPHERE,
    LIFE_EDGES_TUBE,
    LIFE_EDGES_SHIFTED,  // a torus
} life_edges;

// A universe's size, and how its edges join. A side of 0 is open: it goes on for ever. The plane has two such
// sides. A tube has one, and so may dead edges.
typedef struct {
    life_edges edges;
    int64_t width;
    int64_t height;
    // On a shifted torus or a Klein bottle, one pair of edges is twisted: the top and bottom meet with x
    // shifted or mirrored, or else the left and right meet with y so.
    bool twists_x;
    int64_t shift;
} life_grid;

// Golly's suffix, such as ":T80,25". The plane's is "".
life_status life_grid_parse(const char *suffix, life_grid *out, life_report *report);
void life_grid_format(const life_grid *grid, char text[LIFE_GRID_TEXT_SIZE]);

// ---- Rules ----

// A B/S rule. Bit n is set where n live neighbours give a birth, or let a cell survive.
typedef struct {
    uint16_t birth;
    uint16_t survival;
} life_counts;

// A compiled rule. It never changes, so any number of universes and threads may share it, and it lasts until
// all that hold it have let go.
typedef struct life_rule life_rule;

// Where a rule that is not spelt out may be found, and how it is read. Zeros, or NULL for the whole, find
// only what is built in. A name is sought as NAME.rule in each folder, and never leads outside it. A rule
// that the caller gives, unlike a seed's, may also be a path that ends in .rule.
typedef struct {
    bool drops_marks;            // reads History and Super as two states, unless there are walls
    const char *text;            // of a rule file, which comes before any other of its name
    const char *const *folders;  // the last is NULL
    int users_folders;           // so many of the first hold the user's own rules
    // Writes a file's bytes to the sink, until that refuses. Gives 0, or else an errno, such as ENOENT.
    int (*read)(void *context, const char *path, const life_sink *sink);
    void *context;
} life_rule_options;

// Reads any spelling, a name or a path. `grid` gets that of the text's suffix, or unset edges if it has none.
// With `grid` NULL, a suffix is refused. Of the options, only the allocator matters.
life_status life_rule_parse(const char *text, const life_rule_options *rules, const life_options *options,
                            life_rule **out, life_grid *grid, life_report *report);
const char *life_rule_suffix(const char *text);  // within the text, from its colon on; empty if there is none
// The plainest spelling of a two-state rule, from its next state for each neighbourhood in a MAP's order.
enum { LIFE_TABLE_TEXT_SIZE = 96 };
void life_spell_table(const bool next[512], char text[LIFE_TABLE_TEXT_SIZE]);
life_rule *life_rule_hold(const life_rule *rule);  // the same rule, to be freed once more
void life_rule_free(life_rule *rule);              // accepts NULL

// The shape of a rule's cells, which are always addressed as squares are.
//
// A hexagon touches all eight neighbours but the north-east and the south-west, so each row lies half a cell
// to the left of the one above. The triangle at (0, 0) points down, with its flat side on top, as does every
// one whose x + y is even. The others point up. So only a move with an even x + y keeps a pattern's future.
typedef enum { LIFE_TILING_SQUARE, LIFE_TILING_HEXAGONAL, LIFE_TILING_TRIANGULAR } life_tiling;

// What it points to lasts as long as the rule.
typedef struct {
    const char *text;  // the canonical spelling, or the name of its file
    const char *file;  // that file's text, with which life_rule_options makes the rule again; or ""
    // For two states at a range of 1, a spelling that needs no file: the B/S rule that it equals, if any.
    const char *portable_text;
    const char *family;
    const life_rule *base;  // for History, Super and Investigator, the two-state rule beneath; else NULL
    bool has_marks;  // it is History or Super: odd states are alive, and only walls, 6, change what lives
    int states;
    int marked_states;  // those of a History or Super rule whose text was read as two; else 0
    int range;
    bool is_counts;  // it equals a B/S rule
    life_counts counts;
    bool is_spelt_out;  // its text means this rule whatever files there are
    bool is_users_own;  // its file is no standard one, so a saved universe takes it along
    bool is_table;      // one table, of two states at a range of 1, which is what most analysis takes
    bool alternates;    // it is two rules, of which the first steps from even generations
    life_tiling tiling;
    bool is_isotropic;
    bool has_objects;      // it is a table, or a Generations rule
    bool has_apgcodes;     // and it is isotropic, or else it is so on hexagons
    bool is_transposable;  // it stays the same when x and y are exchanged
    bool reads_one_row;    // it is a table that ignores the rows above and below, as E30 is
    bool has_b0;           // empty space comes alive
    bool blinks;           // and then dies again
} life_rule_info;

life_rule_info life_rule_describe(const life_rule *rule);
bool life_rule_equals(const life_rule *a, const life_rule *b);  // two files may have one name
// What a state that the rule lacks gives: false, 0 and "".
bool life_rule_is_alive(const life_rule *rule, int state);           // marks and dying cells are not
uint32_t life_rule_colour(const life_rule *rule, int state);         // 0xRRGGBB, chosen to suit state 0's
const char *life_rule_state_name(const life_rule *rule, int state);  // may be ""
const char *life_rule_common_name(size_t index);                     // such as HighLife; NULL past the last
const char *life_rule_of_name(const char *name);  // the canonical spelling; NULL unless it names one rule

// ---- A universe ----

typedef struct life_universe life_universe;

// An empty one, which takes its own hold on the rule.
life_status life_create(const life_rule *rule, const life_grid *grid, const life_options *options,
                        life_universe **out, life_report *report);
// An empty one with another's rule, generation and phase. NULL keeps that one's grid, or its options.
life_status life_create_like(const life_universe *model, const life_grid *grid, const life_options *options,
                             life_universe **out, life_report *report);
life_status life_copy(life_universe *universe, life_universe **out, life_report *report);
void life_free(life_universe *universe);  // accepts NULL

typedef struct {
    const life_rule *rule;  // valid until the rule is set or the universe is freed, unless it is held
    life_grid grid;
    life_engine engine;  // the one that holds the cells now, never LIFE_ENGINE_AUTO
    life_int generation;
    // Whether a background that blinks under a B0 rule is alive now. A field's cells have their true states,
    // so there it is always false. Where two rules alternate, whether the second is next.
    bool is_in_odd_phase;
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
// These three are short for what its rule and its grid say.
const char *life_get_rule(const life_universe *universe);
const char *life_get_grid(const life_universe *universe);
int life_get_states(const life_universe *universe);
// Here and below, a cell in any state but 0 counts as alive, unless the rule has marks.
life_status life_population(life_universe *universe, life_int *out, life_report *report);
// These two take in every cell that is not 0, and so the marks too.
life_status life_occupied(life_universe *universe, life_int *out, life_report *report);
life_status life_bounds(life_universe *universe, life_box *out, life_report *report);
// Whether the same cells are in the same states. Shapes and generations are not compared.
life_status life_same_cells(life_universe *a, life_universe *b, bool *out, life_report *report);
// Whether they have the same rule, grid and phase too, and so the same future.
life_status life_equals(life_universe *a, life_universe *b, bool *out, life_report *report);

// A copy without any marks: under History or Super, of the live cells under the base rule.
life_status life_copy_live(life_universe *universe, life_universe **out, life_report *report);
// A copy under the base rule, which is far quicker to step, if its live cells have the same future there.
// Otherwise `out` is NULL: with no base, with walls or Investigator's fixtures, or on a field under B0.
life_status life_copy_plain(life_universe *universe, life_universe **out, life_report *report);

// A rule that lacks the state of some cell is refused. But of marks, only walls are: the rest are dropped, or
// from Super become the nearest of History's. A rule file with enough states takes them as they are.
life_status life_set_rule(life_universe *universe, const life_rule *rule, life_report *report);
life_status life_set_engine(life_universe *universe, life_engine engine, life_report *report);
// It only renumbers: a background that blinks under a B0 rule stays as it is. But where two rules
// alternate, its parity says which is next.
life_status life_set_generation(life_universe *universe, life_int generation, life_report *report);
void life_set_phase(life_universe *universe, bool is_odd);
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
// The cells (x + i dx, y + j dy), for i below the width and j below the height. The steps are above 0.
typedef struct {
    life_window points;
    life_int dx;
    life_int dy;
} life_slice;

// The same for a slice, whose cost follows its points and not the area that they cover.
life_status life_get_slice(life_universe *universe, const life_slice *slice, uint8_t *cells,
                           life_report *report);
life_status life_set_slice(life_universe *universe, const life_slice *slice, const uint8_t *cells,
                           life_report *report);
// A zoomed-out view: each byte stands for a square of side 2^scale, and x and y are multiples of that side.
// It is 0 for an empty square, else from 1 to 255 with the square's density.
life_status life_get_density(life_universe *universe, const life_window *window, int scale, uint8_t *shades,
                             life_report *report);
// The same, and unless `colours` is NULL, the mean of life_rule_colour over each square's cells that are not
// 0. An empty square has the colour of state 0.
life_status life_get_colours(life_universe *universe, const life_window *window, int scale, uint8_t *shades,
                             uint32_t *colours, life_report *report);
// Writes x, y for each live cell, in reading order. If there are more than `capacity`, it is for some of
// them.
life_status life_list_cells(life_universe *universe, int64_t *pairs, size_t capacity, life_report *report);
// Brings to life the cell at each x, y.
life_status life_add_cells(life_universe *universe, const int64_t *pairs, size_t count, life_report *report);
// The same two, where a pair is y, x, as an array is indexed.
life_status life_list_indices(life_universe *universe, int64_t *pairs, size_t capacity, life_report *report);
life_status life_add_indices(life_universe *universe, const int64_t *pairs, size_t count,
                             life_report *report);

life_status life_erase(life_universe *universe, const life_box *box, life_report *report);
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

// Where a cell stands on a grid, when it lies so many widths across and heights down from it: move it so, and
// take the remainders by the width and the height.
life_transform life_grid_seam(const life_grid *grid, int across, int down);

// Adds the cells of another universe, in the states that life_set_rule would give them under the target's
// rule. Marks and live cells are added apart, so a trail kills nothing. Cells wrap round a plain torus or a
// tube; past any other edge is an error.
life_status life_place(life_universe *target, life_universe *source, const life_transform *transform,
                       life_report *report);

// A copy whose cells are moved as by life_place, and whose grid turns with them.
life_status life_copy_moved(life_universe *universe, const life_transform *transform, life_universe **out,
                            life_report *report);
// The same, with the shift that leaves the top-left corner of the field, or else of the cells, where it is.
life_status life_copy_turned(life_universe *universe, bool transpose, bool negate_x, bool negate_y,
                             life_universe **out, life_report *report);

enum { LIFE_KEEP_FIRST_ONLY = 1, LIFE_KEEP_SECOND_ONLY = 2, LIFE_KEEP_BOTH = 4 };

// Makes a universe like the first, with some of the cells of the two. `kept` is a sum of the above. Marks
// and live cells are combined apart. If one rule only adds states to the other, the result has that one.
life_status life_combine(life_universe *first, life_universe *second, int kept, life_universe **out,
                         life_report *report);

enum { LIFE_DIGEST_VIEWS = 8, LIFE_DIGEST_PRIMES = 4 };

typedef struct {
    life_int occupied;
    life_box bounds;
    // For each orientation, the present one first, a hash that does not depend on where the cells are.
    uint32_t sums[LIFE_DIGEST_VIEWS][LIFE_DIGEST_PRIMES];
} life_digest_parts;

// Only the first `views` of the sums are worked out. The rest are 0.
life_status life_digest(life_universe *universe, int views, life_digest_parts *out, life_report *report);

// ---- Time ----

// After LIFE_STOPPED or a failure the universe is whole, at the generation that it reached, and another call
// goes on from there without losing work. `monitor` may be NULL.
life_status life_advance(life_universe *universe, life_int generations, const life_monitor *monitor,
                         life_report *report);
// Advances `count` generations, and writes the population after each.
life_status life_series(life_universe *universe, size_t count, int64_t *populations,
                        const life_monitor *monitor, life_report *report);

// A watch finds when a universe first repeats, by comparing cells, but not marks. It works on copies of its
// own.
typedef struct life_watch life_watch;

// Zeros, or NULL for the whole, seek an exact repeat and set no limits.
typedef struct {
    bool allows_moves;          // the cells may come back elsewhere, if they have the same future there
    uint64_t most_generations;  // it gives up once it has searched so many
    uint64_t most_population;   // or one has more cells than this
    uint64_t most_work;         // or their occupied cells add up to more than this
} life_watch_options;

// Generation `start + period` is the first to equal an earlier one, moved by (dx, dy). Generations count from
// the watch's creation.
typedef struct {
    bool found;
    uint64_t start;
    uint64_t period;
    int64_t dx;
    int64_t dy;
    uint64_t searched;    // how many generations
    life_int population;  // at `start`, or if there is none, at `searched`
} life_cycle;

life_status life_watch_create(life_universe *universe, const life_watch_options *options, life_watch **out,
                              life_report *report);
// Finds the cycle if `start + period` is at most `horizon`, and sometimes a later one. It takes up to five
// times `horizon` generations in all, and each call goes on where the last one ended or was stopped.
life_status life_watch_run(life_watch *watch, uint64_t horizon, life_cycle *out, const life_monitor *monitor,
                           life_report *report);
void life_watch_free(life_watch *watch);  // accepts NULL

// ---- Seeds and files ----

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
    LIFE_FORMAT_FRAME,    // what the players print; it names a rule file, whose text may follow it
    LIFE_FORMAT_DBLIFE,   // read only
    LIFE_FORMAT_PBM,      // written packed, so not as text; it holds any two-state field
    LIFE_FORMAT_MCELL,    // read only
    LIFE_FORMAT_TAGS,  // written only: a life_raster's tags, which say all but the cells and their position
} life_format;

// The name that `--from` and `--to` use; NULL past the last format.
const char *life_format_name(life_format format);

// Where a seed goes when neither it nor the request names its edges or size.
typedef enum {
    LIFE_HOME_BY_FORMAT,  // a board on the default torus, any other format on the plane
    LIFE_HOME_FIELD,      // a torus, enlarged to fit
    LIFE_HOME_PLANE,
} life_home;

// Which of the patterns in a text was read, counting from 1, and how many there are.
typedef struct {
    size_t number;
    size_t count;
} life_choice;

// What the user says of a seed. Each part overrides only its own part of the seed; zeros override nothing.
typedef struct {
    life_format format;
    const char *alive;      // the symbols of a picture's live cells
    const char *file_name;  // only its ending is looked at
    size_t pick;            // which of several patterns in a text such as a forum's post, from 1
    life_choice *choice;    // is filled in. Without it or a pick, a note tells of any other patterns.
    const char *rule;       // as life_rule_parse reads it, but the seed may carry its file
    life_edges edges;
    int64_t width;  // one of these two may be 0 if the edges are LIFE_EDGES_TUBE
    int64_t height;
    life_home home;
    const life_rule_options *rules;
    const life_rule *known_rule;  // stands for whatever `rule` has before its suffix
    const life_grid *known_grid;  // is taken just as it is, whatever else names edges or a size
    bool is_dialogue;  // a listed pair that is off the field is then skipped with a note, and not refused
} life_request;

// With `seed` NULL, makes the empty universe that the request describes, as if from a board.
life_status life_load(const char *seed, size_t size, const life_request *request, const life_options *options,
                      life_universe **out, life_report *report);

// A seed that the caller has decoded from a file of its own, such as an array or a picture.
typedef struct {
    const uint8_t *cells;  // as for life_set_cells
    int64_t width;
    int64_t height;
    const char *tags;  // lines such as `#R B3/S23:T80,25`, `#P x y` and `#G 12`, as in a PBM; may be NULL
} life_raster;

life_status life_load_raster(const life_raster *seed, const life_request *request,
                             const life_options *options, life_universe **out, life_report *report);
// What the caller must undo first: "gzip", "zip", "npy", "png", an encoding such as "UTF-16", or "soup" for
// the addresses of Catagolue's soups. Else NULL.
const char *life_seed_wrapping(const char *start, size_t size);
// Whether a word that names no file is a seed itself: xq4_153, xq4_153/b3s23, or an address on Catagolue.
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
