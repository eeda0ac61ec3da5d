// The parts of ./game_of_life. main.c reads the options, opens the seed, and then either plays it or prints
// its frames.
//
// A function here that returns an int returns an exit status, unless its comment says otherwise. It has
// already said why, if that is not STATUS_DONE.
#ifndef CSRC_STANDALONE_STANDALONE_H_
#define CSRC_STANDALONE_STANDALONE_H_

#include "game_of_life.h"
#include "platform.h"

// ---- messages.c: stderr, stdout and exit statuses ----

enum { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_USAGE = 2, STATUS_SIGNALLED = 128 };

// Prints what the library reports, with the file and the line that it is about.
typedef struct {
    life_report report;
    const char *source;  // the file being read, or NULL
    int64_t typed_line;  // stands in for the library's line while lines are loaded one by one
    char last_note[LIFE_MESSAGE_SIZE];
} messenger;

void messenger_init(messenger *messages);
// The exit status for a library call, with its error said if it failed.
int messenger_check(const messenger *messages, life_status status);

// Fills in a report as the library would, and returns `status`.
life_status explain(life_report *report, life_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Says one line, free of control characters, and returns `status`.
int complain(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

// The exit status after the error that output_write left, or after 0. A closed pipe needs no words.
int output_check(int error);

// ---- input.c: a file that is being read ----

// Start it with only `file` set.
typedef struct {
    int file;
    bool has_ended;  // or failed; clear it to read on at a terminal
    int error;       // the errno, if it failed
    size_t next;
    size_t end;
    char buffer[4096];
} input_stream;

int input_byte(input_stream *self);                               // or EOF
size_t input_some(input_stream *self, char *bytes, size_t size);  // gives how many

// ---- options.c: the command line ----

typedef struct {
    const char *file;  // NULL for stdin
    life_request request;
    life_options library;  // the engine, threads and memory
    bool drops_marks;
    bool random;
    double density;
    bool has_rng;
    uint64_t rng;
    bool has_generations;
    uint64_t generations;
    double speed;  // generations a second; infinite for `max`
    bool step;
    bool last;
    bool help;
    bool version;
} options;

// Takes main's arguments, and may be called only once. `out` points into them.
int options_parse(int count, char *const *words, options *out);
int options_print_help(void);

// ---- seed.c and rule_files.c: the first universe ----

// The caller frees `*out`, even after a failure. With --step, what follows `-1 -1` is left on stdin.
int seed_open(const options *chosen, input_stream *standard_input, messenger *messages, life_universe **out);
// Like life_load, with the folders of rule files and what else was chosen.
life_status load_with_rule_files(const char *seed, size_t size, const life_request *request,
                                 const options *chosen, life_universe **out, life_report *report);

// ---- game.c: a universe being played, and whether it has repeated ----

typedef struct {
    life_universe *universe;
    life_report *report;
    uint64_t steps;     // generations since the seed
    life_watch *watch;  // NULL unless a cycle is being looked for
    life_cycle cycle;   // it may be found before the game reaches it
} game;

// Starts looking for a cycle. Call it before the first step.
life_status game_watch(game *self);
// Advances `count` generations, or as many as `seconds` allow. The watch then gets as long again to keep up.
life_status game_advance(game *self, uint64_t count, double seconds);
// Whether the field is known to equal an earlier one.
bool game_has_repeated(const game *self);

// ---- terminal.c: the keys and signals during play ----

// Only after success does the terminal need console_close.
int terminal_open(terminal *self);
// Gives an event, or EVENT_NONE after `seconds` or when it must poll the signals.
int terminal_next_event(terminal *self, double seconds);

// ---- screen.c: a grid of characters. Showing it sends only the rows that changed, in one write. ----

// A character in the low byte, and above it its colour: one of the terminal's 256, or 0 for its own.
typedef uint16_t glyph;

typedef struct {
    int columns;
    int rows;
    bool has_colour;
    glyph *next;   // the picture being drawn; one block holds all three buffers
    glyph *shown;  // the picture on the terminal
    char *codes;   // the bytes that turn one into the other
} screen;

// Fits the screen to the terminal, and forgets what is shown. False if memory ran out.
bool screen_reset(screen *self, const terminal *term);
void screen_clear(screen *self);
// What is off the screen is ignored, and what is not ASCII becomes ?. The colour is 0xRRGGBB, or 0 for none.
void screen_set(screen *self, int row, int column, char symbol, uint32_t colour);
void screen_put(screen *self, int row, const char *text, size_t length);  // from the left, without colour
void screen_show(screen *self, terminal *term);
// Prints the top rows as plain lines, at the cursor.
void screen_print(screen *self, int rows, terminal *term);
void screen_free(screen *self);

// ---- view.c: a status line, as much of the field as fits, and a line of hints ----

typedef struct {
    int64_t x;  // the cell at the middle of the screen
    int64_t y;
    double speed;
    bool paused;
    bool fitted;       // a field that is too large is shrunk, not cut
    bool helping;      // the list of keys is in the field's place
    const char *note;  // the seed's last note, which the full screen would otherwise hide
} view;

life_status view_centre_on_cells(view *self, const game *played);
// Moves by a fraction of the screen for each unit of `across` and `down`.
void view_scroll(view *self, const game *played, const screen *canvas, int across, int down);
life_status view_draw(const view *self, const game *played, screen *canvas);
// How many rows the status line and the field take.
int view_rows(const game *played, const screen *canvas);

// ---- frames.c and player.c: the two ways to show it ----

int frames_print(life_universe *universe, const options *chosen, input_stream *standard_input,
                 messenger *messages);
// Plays copies of the seed, which stays as it is.
int player_run(life_universe *seed, const options *chosen, messenger *messages);

#endif  // CSRC_STANDALONE_STANDALONE_H_
