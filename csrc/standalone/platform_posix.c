// Linux and macOS.
#include "platform.h"

#if !defined(_WIN32) && !defined(__wasm__)

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>

#define GOLLY_HOME_FOLDER "/Library/Application Support/Golly/Rules"

bool platform_program_path(char path[PATH_SIZE]) {
    char started_as[PATH_SIZE];
    uint32_t size = sizeof started_as;
    return _NSGetExecutablePath(started_as, &size) == 0 && realpath(started_as, path) != NULL;
}
#else
#define GOLLY_HOME_FOLDER "/.golly/Rules"

bool platform_program_path(char path[PATH_SIZE]) { return realpath("/proc/self/exe", path) != NULL; }
#endif

const conventions platform = {
    .keyboard = "/dev/tty",
    .end_of_typing = "Ctrl-D",
    .folder_ends = "/",
    .list_separator = ":",
    .golly_folders = "/usr/share/golly/Rules:/usr/local/share/golly/Rules",
    .home_variable = "HOME",
    .golly_home_folder = GOLLY_HOME_FOLDER,
};

void platform_start(void) { signal(SIGPIPE, SIG_IGN); }

uint32_t platform_process_id(void) { return (uint32_t)getpid(); }

// ---- Files ----

enum { LARGEST_TRANSFER = 1 << 30 };  // macOS refuses 2 GiB or more at once

static size_t transfer_of(size_t size) { return size < LARGEST_TRANSFER ? size : LARGEST_TRANSFER; }

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

int file_open(const char *path, int *file) {
    *file = open(path, O_RDONLY);
    return *file >= 0 ? 0 : errno;
}

int file_open_regular(const char *path, int *file) {
    struct stat info;
    int error = stat(path, &info) != 0 ? errno : S_ISREG(info.st_mode) ? 0 : ENOENT;
    *file = error == 0 ? open(path, O_RDONLY | O_NONBLOCK) : -1;
    return error == 0 && *file < 0 ? errno : error;
}

int file_read(int file, char *bytes, size_t size, size_t *count) {
    ssize_t done = read(file, bytes, transfer_of(size));
    *count = done > 0 ? (size_t)done : 0;
    return done >= 0 ? 0 : errno;
}

int file_write(int file, const char *bytes, size_t size) {
    int error = 0;
    for (size_t done = 0; done < size && error == 0;) {
        ssize_t count = write(file, bytes + done, transfer_of(size - done));
        done += count > 0 ? (size_t)count : 0;
        error = count >= 0 || errno == EINTR ? 0 : errno;
    }
    return error;
}

void file_close(int file) { close(file); }

bool file_is_terminal(int file) { return isatty(file); }

void file_drop_typed_ahead(int file) { tcflush(file, TCIFLUSH); }

// ---- The terminal's modes ----

struct console {
    int keyboard;
    struct termios old_modes;
    sigset_t old_mask;
};

static const int POLLED_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH};
enum { POLLED_COUNT = sizeof POLLED_SIGNALS / sizeof POLLED_SIGNALS[0] };

static void measure(terminal *term) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    term->columns = size.ws_col > 0 ? size.ws_col : term->columns;
    term->rows = size.ws_row > 0 ? size.ws_row : term->rows;
}

// Without IXON, Ctrl-S cannot stall a write while the signals are blocked.
static void set_playing_modes(const console *self) {
    struct termios modes = self->old_modes;
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    modes.c_iflag &= ~(tcflag_t)IXON;
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    tcsetattr(self->keyboard, TCSANOW, &modes);
}

static void take_over(terminal *term) {
    console *self = term->device;
    sigset_t polled;
    sigemptyset(&polled);
    for (size_t i = 0; i < POLLED_COUNT; i++) {
        sigaddset(&polled, POLLED_SIGNALS[i]);
    }
    tcdrain(self->keyboard);  // a background job stops here, where `kill` can still end it
    sigprocmask(SIG_BLOCK, &polled, &self->old_mask);
    tcgetattr(self->keyboard, &self->old_modes);
    set_playing_modes(self);
    terminal_send(term, ENTER_SCREEN);
    measure(term);
}

static void hand_back(const console *self) {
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

int console_open(terminal *term) {
    term->device = malloc(sizeof(console));
    int error = ENOMEM;
    if (term->device != NULL) {
        int keyboard = open(platform.keyboard, O_RDWR);
        term->device->keyboard = keyboard >= 0 ? keyboard : dup(STDOUT_FILENO);
        error = term->device->keyboard < 0 ? errno : term->device->keyboard < FD_SETSIZE ? 0 : EMFILE;
    }
    if (error == 0) {
        keep_harmless_signals();
        take_over(term);
    } else {
        free(term->device);
    }
    return error;
}

void console_close(terminal *term) {
    hand_back(term->device);
    close(term->device->keyboard);
    free(term->device);
}

// ---- Signals and keys ----

// Takes one signal that is waiting; 0 if none is.
static int take_pending(void) {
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

int console_take_signal(terminal *term) {
    int number = take_pending();
    int event = number != 0 ? EVENT_REDRAW : EVENT_NONE;
    if (number == SIGTSTP) {
        term->pasting = false;  // the terminal has dropped the rest
        terminal_send(term, LEAVE_SCREEN);
        hand_back(term->device);
        kill(getpid(), SIGTSTP);
        take_over(term);
    } else if (number == SIGCONT || number == SIGWINCH) {
        set_playing_modes(term->device);  // after SIGSTOP, the shell has put its own back
        measure(term);
    } else if (number != 0) {
        term->signal = number;
        event = EVENT_SIGNALLED;
    }
    return event;
}

// It waits with select, since poll does not work on /dev/tty in macOS.
int console_read_key(terminal *term, int milliseconds) {
    int keyboard = term->device->keyboard;
    fd_set awaited;
    FD_ZERO(&awaited);
    FD_SET(keyboard, &awaited);
    struct timeval timeout = {.tv_usec = 1000 * milliseconds};
    int event = EVENT_NONE;
    if (select(keyboard + 1, &awaited, NULL, NULL, &timeout) > 0) {
        unsigned char byte = 0;
        bool hung_up = read(keyboard, &byte, 1) != 1;
        term->signal = hung_up ? SIGHUP : 0;
        event = hung_up ? EVENT_SIGNALLED : byte;
    }
    return event;
}

#endif
