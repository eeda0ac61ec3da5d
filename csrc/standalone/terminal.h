// The terminal during play: its modes, its size, and the keys and signals that come from it.
//
// Signals are blocked and then polled, so no handler does any work, and every way out restores the terminal.
#ifndef CSRC_STANDALONE_TERMINAL_H_
#define CSRC_STANDALONE_TERMINAL_H_

#include <signal.h>
#include <stdbool.h>
#include <termios.h>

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

typedef struct {
    int keyboard;     // a descriptor of the controlling terminal, since stdin may be the seed
    bool dumb;        // it knows no escape codes
    int signal;       // the one behind EVENT_SIGNALLED
    int write_error;  // as output_write leaves it
    bool pasting;
    int paste_end_seen;  // how many bytes of the mark that ends a paste
    int columns;
    int rows;
    struct termios old_modes;
    sigset_t old_mask;
} terminal;

// Returns an exit status. Only after success does the terminal need closing.
int terminal_open(terminal *self);
// Waits for up to `seconds`, but gives EVENT_NONE sooner if that is long. It sees to Ctrl-Z by itself.
int terminal_next_event(terminal *self, double seconds);
void terminal_close(terminal *self);

#endif  // CSRC_STANDALONE_TERMINAL_H_
