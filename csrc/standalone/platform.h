// All that the standalone asks of the operating system: files, signals, the terminal and where things are
// kept. platform_posix.c and platform_windows.c are each the whole of it, and are empty on the other
// platform.
//
// Text is UTF-8 everywhere. On Windows, windows.manifest makes it so for arguments, paths and the
// environment.
#ifndef CSRC_STANDALONE_PLATFORM_H_
#define CSRC_STANDALONE_PLATFORM_H_

#include <string.h>

#include "game_of_life.h"

enum { PATH_SIZE = 4096 };

typedef struct {
    const char *keyboard;           // the path of the terminal, since stdin may be the seed
    const char *end_of_typing;      // the keys that end a typed file
    const char *folder_ends;        // the characters that may stand before a file's own name in a path
    const char *list_separator;     // in a list of paths
    const char *golly_folders;      // such a list, of where Golly's rules may be installed
    const char *home_variable;      // and the environment variable, with...
    const char *golly_home_folder;  // ...the folder under it, where it keeps a user's own
} conventions;

extern const conventions platform;

// Makes the standard streams pass bytes unchanged, and a closed pipe a failed write.
void platform_start(void);
bool platform_program_path(char path[PATH_SIZE]);
uint32_t platform_process_id(void);

// ---- Files, by their descriptors. A function here that returns an int returns 0, or else an errno. ----

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

bool file_exists(const char *path);
int file_open(const char *path, int *file);  // to read
// Anything but a regular file counts as missing: a pipe or a device could keep us waiting for ever.
int file_open_regular(const char *path, int *file);
// Waits for some bytes. `*count` is 0 at the end, which a terminal may be read past. `size` is 4096 or more.
int file_read(int file, char *bytes, size_t size, size_t *count);
int file_write(int file, const char *bytes, size_t size);  // all of them, unbuffered
void file_close(int file);
bool file_is_terminal(int file);
void file_drop_typed_ahead(int file);

// ---- The terminal during play ----
//
// Signals are held back and then polled, so no handler does any work, and every way out restores the
// terminal.

// An event is a typed byte, or one of these.
enum {
    EVENT_NONE = 256,
    EVENT_UP,
    EVENT_DOWN,
    EVENT_RIGHT,
    EVENT_LEFT,
    EVENT_PASTE,
    EVENT_REDRAW,
    EVENT_SIGNALLED
};

typedef struct console console;  // the keyboard, and the modes to restore

typedef struct {
    console *device;
    bool dumb;        // it knows no escape codes
    int signal;       // the one behind EVENT_SIGNALLED
    int write_error;  // the first errno of a write to it
    bool pasting;
    int paste_end_seen;  // how many bytes of the code that ends a paste
    int columns;         // these two stay as they are if the system does not know them
    int rows;
} terminal;

// The alternate screen, with the cursor hidden, and with pasted text between `ESC [200~` and `ESC [201~`.
#define ENTER_SCREEN "\x1b[?1049h\x1b[?25l\x1b[?2004h"
#define LEAVE_SCREEN "\x1b[?2004l\x1b[H\x1b[2J\x1b[?25h\x1b[?1049l"

// Writes to stdout. If it cannot, it leaves the errno in `*error`; from then on it does nothing.
static inline void output_write(const char *bytes, size_t size, int *error) {
    *error = *error == 0 ? file_write(STANDARD_OUTPUT, bytes, size) : *error;
}

static inline void terminal_send(terminal *term, const char *codes) {
    output_write(codes, term->dumb ? 0 : strlen(codes), &term->write_error);
}

// Sets the terminal's modes, enters the screen and measures it. It gives 0, and then needs closing, or else
// an errno.
int console_open(terminal *term);
void console_close(terminal *term);  // the caller has left the screen
// EVENT_REDRAW, EVENT_SIGNALLED or EVENT_NONE, without waiting. It handles Ctrl-Z itself.
int console_take_signal(terminal *term);
// A byte, an arrow or EVENT_SIGNALLED; or EVENT_NONE after so long, which is less than a second.
int console_read_key(terminal *term, int milliseconds);

#endif  // CSRC_STANDALONE_PLATFORM_H_
