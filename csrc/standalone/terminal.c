#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <unistd.h>

#include "standalone.h"

enum {
    ESCAPE = 27,
    SIGNAL_POLL_MS = 50,
    ESCAPE_WAIT_MS = 25,
    SEQUENCE_WAIT_MS = 500,
    USUAL_COLUMNS = 80,
    USUAL_ROWS = 24
};

// The alternate screen, with the cursor hidden, and with pasted text between `ESC [200~` and `ESC [201~`.
static const char ENTER_SCREEN[] = "\x1b[?1049h\x1b[?25l\x1b[?2004h";
static const char LEAVE_SCREEN[] = "\x1b[?2004l\x1b[H\x1b[2J\x1b[?25h\x1b[?1049l";

static const char PASTE_END[] = "\x1b[201~";
enum { PASTE_START_NUMBER = 200 };

static const int POLLED_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH};
enum { POLLED_COUNT = sizeof POLLED_SIGNALS / sizeof POLLED_SIGNALS[0] };

// ---- Modes ----

static void send_codes(terminal *self, const char *codes) {
    output_write(codes, self->dumb ? 0 : strlen(codes), &self->write_error);
}

static void measure(terminal *self) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    self->columns = size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
    self->rows = size.ws_row > 0 ? size.ws_row : USUAL_ROWS;
}

// Without IXON, Ctrl-S cannot stall a write while the signals are blocked.
static void set_playing_modes(const terminal *self) {
    struct termios modes = self->old_modes;
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    modes.c_iflag &= ~(tcflag_t)IXON;
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    tcsetattr(self->keyboard, TCSANOW, &modes);
}

static void take_over(terminal *self) {
    sigset_t polled;
    sigemptyset(&polled);
    for (size_t i = 0; i < POLLED_COUNT; i++) {
        sigaddset(&polled, POLLED_SIGNALS[i]);
    }
    tcdrain(self->keyboard);  // a background job stops here, where `kill` can still end it
    sigprocmask(SIG_BLOCK, &polled, &self->old_mask);
    tcgetattr(self->keyboard, &self->old_modes);
    set_playing_modes(self);
    send_codes(self, ENTER_SCREEN);
    measure(self);
}

static void hand_back(terminal *self) {
    send_codes(self, LEAVE_SCREEN);
    tcsetattr(self->keyboard, TCSANOW, &self->old_modes);
    sigprocmask(SIG_SETMASK, &self->old_mask, NULL);
}

static void do_nothing(int number) { (void)number; }

// macOS discards a signal that would be ignored, even while it is blocked, unless it has a handler.
static void keep_harmless_signals(void) {
    struct sigaction action = {.sa_handler = do_nothing, .sa_flags = SA_RESTART};
    sigaction(SIGWINCH, &action, NULL);
    sigaction(SIGCONT, &action, NULL);
}

int terminal_open(terminal *self) {
    const char *name = getenv("TERM");
    *self = (terminal){.keyboard = open("/dev/tty", O_RDWR), .dumb = name && strcmp(name, "dumb") == 0};
    self->keyboard = self->keyboard >= 0 ? self->keyboard : dup(STDOUT_FILENO);
    int status = STATUS_DONE;
    if (self->keyboard >= 0 && self->keyboard < FD_SETSIZE) {
        keep_harmless_signals();
        take_over(self);
    } else {
        status = complain(STATUS_FAILED, "cannot open the terminal: %s",
                          strerror(self->keyboard < 0 ? errno : EMFILE));
    }
    return status;
}

void terminal_close(terminal *self) {
    hand_back(self);
    close(self->keyboard);
}

// ---- Signals ----

// Takes one signal that is waiting; 0 if none is.
static int take_signal(void) {
    sigset_t pending;
    sigpending(&pending);
    int number = 0;
    for (size_t i = 0; i < POLLED_COUNT && number == 0; i++) {
        if (sigismember(&pending, POLLED_SIGNALS[i]) == 1) {
            sigset_t only;
            sigemptyset(&only);
            sigaddset(&only, POLLED_SIGNALS[i]);
            sigwait(&only, &number);
        }
    }
    return number;
}

static int event_of_signal(terminal *self, int number) {
    int event = EVENT_REDRAW;
    if (number == SIGTSTP) {
        self->pasting = false;  // the terminal has dropped the rest
        hand_back(self);
        kill(getpid(), SIGTSTP);
        take_over(self);
    } else if (number == SIGCONT || number == SIGWINCH) {
        set_playing_modes(self);  // after SIGSTOP, the shell has put its own back
        measure(self);
    } else {
        self->signal = number;
        event = EVENT_SIGNALLED;
    }
    return event;
}

// ---- Keys ----

// It waits with select, since poll does not work on /dev/tty in macOS.
static int read_byte(terminal *self, int milliseconds) {
    fd_set keyboard;
    FD_ZERO(&keyboard);
    FD_SET(self->keyboard, &keyboard);
    struct timeval timeout = {.tv_usec = 1000 * milliseconds};
    int event = EVENT_NONE;
    if (select(self->keyboard + 1, &keyboard, NULL, NULL, &timeout) > 0) {
        unsigned char byte = 0;
        bool hung_up = read(self->keyboard, &byte, 1) != 1;
        self->signal = hung_up ? SIGHUP : 0;
        event = hung_up ? EVENT_SIGNALLED : byte;
    }
    return event;
}

// After `ESC [` or `ESC O` come any parameters and one final byte. Only the arrows and a paste's start mean
// anything here.
static int read_escape(terminal *self) {
    int event = read_byte(self, ESCAPE_WAIT_MS);
    if (event == '[' || event == 'O') {
        int number = 0;
        do {
            event = read_byte(self, SEQUENCE_WAIT_MS);
            number = event >= '0' && event <= '9' ? number % 1000 * 10 + event - '0' : number;
        } while (event < '@');
        self->pasting = event == '~' && number == PASTE_START_NUMBER;
        event = event >= 'A' && event <= 'D' ? EVENT_UP + (event - 'A') : EVENT_NONE;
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
    int number = take_signal();
    int event = EVENT_NONE;
    if (number != 0) {
        event = event_of_signal(self, number);
    } else {
        double milliseconds = seconds > 0 ? seconds * 1000 + 1 : 0;  // rounded up, so as not to spin
        event = read_byte(self, milliseconds < SIGNAL_POLL_MS ? (int)milliseconds : SIGNAL_POLL_MS);
    }
    if (self->pasting) {
        event = event < EVENT_NONE ? skip_pasted(self, event) : event;
    } else if (event == ESCAPE) {
        event = read_escape(self);
    }
    return event;
}
