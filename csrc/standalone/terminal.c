#include <stdlib.h>
#include <string.h>

#include "standalone.h"

enum {
    ESCAPE = 27,
    SIGNAL_POLL_MS = 50,
    ESCAPE_WAIT_MS = 25,
    SEQUENCE_WAIT_MS = 500,
    USUAL_COLUMNS = 80,
    USUAL_ROWS = 24
};

static const char PASTE_END[] = "\x1b[201~";
enum { PASTE_START_NUMBER = 200 };

int terminal_open(terminal *self) {
    const char *name = getenv("TERM");
    *self = (terminal){.columns = USUAL_COLUMNS, .rows = USUAL_ROWS};
    self->dumb = name != NULL && strcmp(name, "dumb") == 0;
    int error = console_open(self);
    return error == 0 ? STATUS_DONE
                      : complain(STATUS_FAILED, "cannot open the terminal: %s", strerror(error));
}

// After `ESC [` or `ESC O` come any parameters and one final byte. Only the arrows and a paste's start mean
// anything here.
static int read_escape(terminal *self) {
    int event = console_read_key(self, ESCAPE_WAIT_MS);
    if (event == '[' || event == 'O') {
        int number = 0;
        do {
            event = console_read_key(self, SEQUENCE_WAIT_MS);
            number = event >= '0' && event <= '9' ? number % 1000 * 10 + event - '0' : number;
        } while (event < '@');
        self->pasting = event == '~' && number == PASTE_START_NUMBER;
        event = event >= 'A' && event <= 'D' ? EVENT_UP + (event - 'A')
                : event == EVENT_SIGNALLED   ? event
                                             : EVENT_NONE;
    } else if (event == EVENT_NONE) {
        event = ESCAPE;
    }
    return event;
}

// Drops a byte of a paste, and gives EVENT_PASTE at its end.
static int skip_pasted(terminal *self, int byte) {
    self->paste_end_seen =
        byte == PASTE_END[self->paste_end_seen] ? self->paste_end_seen + 1 : byte == ESCAPE;
    self->pasting = PASTE_END[self->paste_end_seen] != '\0';
    self->paste_end_seen *= self->pasting;
    return self->pasting ? EVENT_NONE : EVENT_PASTE;
}

int terminal_next_event(terminal *self, double seconds) {
    int event = console_take_signal(self);
    if (event == EVENT_NONE) {
        double milliseconds = seconds > 0 ? seconds * 1000 + 1 : 0;  // rounded up, so as not to spin
        event = console_read_key(self, milliseconds < SIGNAL_POLL_MS ? (int)milliseconds : SIGNAL_POLL_MS);
    }
    if (self->pasting) {
        event = event < EVENT_NONE ? skip_pasted(self, event) : event;
    } else if (event == ESCAPE) {
        event = read_escape(self);
    }
    return event;
}
