// Windows 10 (version 1903) and later. A console is read and written in UTF-16, since its code page is seldom
// UTF-8, and a change to that would outlast the program.
#include "platform.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <windows.h>

enum { CTRL_C = 3, CTRL_Z = 26, HANG_UP = 1 };  // the last is SIGHUP's number elsewhere

const conventions platform = {
    .keyboard = "CONIN$",
    .end_of_typing = "Ctrl-Z and Enter",
    .folder_ends = "/\\:",
    .list_separator = ";",
    .golly_folders = "",
    .home_variable = "APPDATA",
    .golly_home_folder = "\\Golly\\Rules",
};

void platform_start(void) {
    for (int file = STANDARD_INPUT; file <= STANDARD_ERROR; file++) {
        _setmode(file, _O_BINARY);
    }
}

bool platform_program_path(char path[PATH_SIZE]) {
    DWORD length = GetModuleFileNameA(NULL, path, PATH_SIZE);
    return length > 0 && length < PATH_SIZE;
}

uint32_t platform_process_id(void) { return GetCurrentProcessId(); }

// ---- Files ----

enum { LARGEST_TRANSFER = 1 << 30, CONSOLE_UNITS = 1024, MOST_BYTES_PER_UNIT = 3 };

static HANDLE handle_of(int file) { return (HANDLE)_get_osfhandle(file); }

static unsigned transfer_of(size_t size) {
    return size < LARGEST_TRANSFER ? (unsigned)size : LARGEST_TRANSFER;
}

bool file_exists(const char *path) { return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES; }

// Windows says "permission denied" of a folder, and "invalid argument" of a name that no file may have.
int file_open(const char *path, int *file) {
    *file = _open(path, _O_RDONLY | _O_BINARY);
    int error = *file >= 0 ? 0 : errno == EINVAL ? ENOENT : errno;
    DWORD attributes = error == EACCES ? GetFileAttributesA(path) : INVALID_FILE_ATTRIBUTES;
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : error;
}

// In any folder, a name such as CON.rule may mean a device, whose full path then starts with \\.\ instead.
int file_open_regular(const char *path, int *file) {
    char full[PATH_SIZE] = "";
    GetFullPathNameA(path, sizeof full, full, NULL);
    int error = strncmp(full, "\\\\.\\", 4) == 0 ? ENOENT : file_open(path, file);
    return error == EISDIR ? ENOENT : error;
}

// Ctrl-C breaks a read off a moment before it ends the program, and must not be taken for the end of the
// file.
static bool read_units(HANDLE keyboard, WCHAR *units, DWORD most, DWORD *count) {
    bool is_read = false;
    do {
        SetLastError(ERROR_SUCCESS);
        is_read = ReadConsoleW(keyboard, units, most, count, NULL);
    } while (*count == 0 && GetLastError() == ERROR_OPERATION_ABORTED);
    return is_read;
}

// Lines end in LF alone, as at any other terminal.
static int read_console(HANDLE keyboard, char *bytes, size_t *count) {
    WCHAR units[CONSOLE_UNITS + 1];
    DWORD length = 0;
    DWORD more = 0;
    bool is_read = read_units(keyboard, units, CONSOLE_UNITS, &length);
    if (is_read && length > 0 && (IS_HIGH_SURROGATE(units[length - 1]) || units[length - 1] == '\r')) {
        is_read = read_units(keyboard, units + length, 1, &more);
    }
    int kept = 0;
    for (DWORD n = 0; is_read && n < length + more && units[0] != CTRL_Z; n++) {
        units[kept] = units[n];
        kept += units[n] != '\r';
    }
    int room = (CONSOLE_UNITS + 1) * MOST_BYTES_PER_UNIT;
    *count = kept > 0 ? (size_t)WideCharToMultiByte(CP_UTF8, 0, units, kept, bytes, room, NULL, NULL) : 0;
    return is_read ? 0 : EIO;
}

int file_read(int file, char *bytes, size_t size, size_t *count) {
    if (file_is_terminal(file)) {
        return read_console(handle_of(file), bytes, count);
    }
    int done = _read(file, bytes, transfer_of(size));
    *count = done > 0 ? (size_t)done : 0;
    return done >= 0 ? 0 : errno;
}

static int write_console(HANDLE screen, const char *bytes, unsigned size) {
    WCHAR *units = malloc(size * sizeof(WCHAR));
    int error = units != NULL ? 0 : ENOMEM;
    DWORD length =
        error == 0 ? (DWORD)MultiByteToWideChar(CP_UTF8, 0, bytes, (int)size, units, (int)size) : 0;
    for (DWORD done = 0, count = 0; done < length && error == 0; done += count) {
        error = WriteConsoleW(screen, units + done, length - done, &count, NULL) ? 0 : EIO;
    }
    free(units);
    return error;
}

// Of a pipe whose reader has gone, the C library says only "invalid argument".
int file_write(int file, const char *bytes, size_t size) {
    bool is_console = file_is_terminal(file);
    int error = 0;
    for (size_t done = 0; done < size && error == 0;) {
        int count = (int)transfer_of(size - done);
        if (is_console) {
            error = write_console(handle_of(file), bytes + done, (unsigned)count);
        } else if ((count = _write(file, bytes + done, (unsigned)count)) < 0) {
            error = errno == EINVAL && GetFileType(handle_of(file)) == FILE_TYPE_PIPE ? EPIPE : errno;
        }
        done += (size_t)count;
    }
    return error;
}

void file_close(int file) { _close(file); }

// _isatty would count NUL too.
bool file_is_terminal(int file) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(file), &mode);
}

void file_drop_typed_ahead(int file) { FlushConsoleInputBuffer(handle_of(file)); }

// ---- The console's modes ----

struct console {
    HANDLE keyboard;
    DWORD old_input_mode;
    DWORD old_output_mode;
};

static HANDLE open_keyboard(void) {
    return CreateFileA(platform.keyboard, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                       NULL, OPEN_EXISTING, 0, NULL);
}

// It runs on a thread of its own, and only types Ctrl-C for the player to read.
static BOOL WINAPI pass_on_interrupt(DWORD kind) {
    INPUT_RECORD key = {KEY_EVENT, {.KeyEvent = {.bKeyDown = TRUE, .wRepeatCount = 1, .uChar = {CTRL_C}}}};
    HANDLE keyboard =
        kind == CTRL_C_EVENT || kind == CTRL_BREAK_EVENT ? open_keyboard() : INVALID_HANDLE_VALUE;
    DWORD count = 0;
    if (keyboard != INVALID_HANDLE_VALUE) {
        WriteConsoleInputW(keyboard, &key, 1, &count);
        CloseHandle(keyboard);
    }
    return count == 1;
}

// The window, and not the buffer behind it. Gives whether its size has changed.
static bool measure(terminal *term) {
    CONSOLE_SCREEN_BUFFER_INFO info;
    bool has_changed = false;
    if (GetConsoleScreenBufferInfo(handle_of(STANDARD_OUTPUT), &info)) {
        int columns = info.srWindow.Right - info.srWindow.Left + 1;
        int rows = info.srWindow.Bottom - info.srWindow.Top + 1;
        has_changed = columns != term->columns || rows != term->rows;
        term->columns = columns;
        term->rows = rows;
    }
    return has_changed;
}

// Without processed input, Ctrl-C is a key like any other. Only virtual-terminal input marks a paste. The
// legacy console refuses both virtual-terminal modes, and is played as a dumb terminal.
static void take_over(terminal *term) {
    console *self = term->device;
    HANDLE screen = handle_of(STANDARD_OUTPUT);
    SetConsoleCtrlHandler(pass_on_interrupt, TRUE);
    GetConsoleMode(self->keyboard, &self->old_input_mode);
    GetConsoleMode(screen, &self->old_output_mode);
    term->dumb |= !SetConsoleMode(
        screen, ENABLE_PROCESSED_OUTPUT | ENABLE_WRAP_AT_EOL_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    DWORD raw =
        self->old_input_mode & ~(DWORD)(ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT | ENABLE_PROCESSED_INPUT);
    SetConsoleMode(self->keyboard, term->dumb ? raw : raw | ENABLE_VIRTUAL_TERMINAL_INPUT);
    terminal_send(term, ENTER_SCREEN);
    measure(term);
}

int console_open(terminal *term) {
    term->device = calloc(1, sizeof(console));
    int error = ENOMEM;
    if (term->device != NULL) {
        term->device->keyboard = open_keyboard();
        error = term->device->keyboard != INVALID_HANDLE_VALUE ? 0 : ENXIO;
    }
    if (error == 0) {
        take_over(term);
    } else {
        free(term->device);
    }
    return error;
}

void console_close(terminal *term) {
    console *self = term->device;
    SetConsoleMode(self->keyboard, self->old_input_mode);
    SetConsoleMode(handle_of(STANDARD_OUTPUT), self->old_output_mode);
    SetConsoleCtrlHandler(pass_on_interrupt, FALSE);
    CloseHandle(self->keyboard);
    free(self);
}

// ---- Signals and keys ----

int console_take_signal(terminal *term) { return measure(term) ? EVENT_REDRAW : EVENT_NONE; }

// Releases, the mouse and changes of focus are events too. An arrow comes as a key of its own only without
// virtual-terminal input. No key here is outside ASCII, so those all stand as one byte that means nothing.
static int event_of(const INPUT_RECORD *record) {
    static const int ARROWS[] = {EVENT_LEFT, EVENT_UP, EVENT_RIGHT, EVENT_DOWN};
    const KEY_EVENT_RECORD *key = &record->Event.KeyEvent;
    bool is_press = record->EventType == KEY_EVENT && key->bKeyDown;
    int event = EVENT_NONE;
    if (is_press && key->uChar.UnicodeChar != 0) {
        event = key->uChar.UnicodeChar < UINT8_MAX ? key->uChar.UnicodeChar : UINT8_MAX;
    } else if (is_press && key->wVirtualKeyCode >= VK_LEFT && key->wVirtualKeyCode <= VK_DOWN) {
        event = ARROWS[key->wVirtualKeyCode - VK_LEFT];
    }
    return event;
}

static bool has_input_before(HANDLE keyboard, double deadline) {
    double milliseconds = 1000 * (deadline - life_clock());
    return WaitForSingleObject(keyboard, milliseconds > 0 ? (DWORD)(milliseconds + 0.5) : 0) != WAIT_TIMEOUT;
}

int console_read_key(terminal *term, int milliseconds) {
    HANDLE keyboard = term->device->keyboard;
    double deadline = life_clock() + milliseconds / 1000.0;
    int event = EVENT_NONE;
    while (event == EVENT_NONE && has_input_before(keyboard, deadline)) {
        INPUT_RECORD record = {0};
        DWORD count = 0;
        bool hung_up = !ReadConsoleInputW(keyboard, &record, 1, &count);
        event = event_of(&record);
        term->signal = hung_up ? HANG_UP : event == CTRL_C ? SIGINT : 0;
        event = term->signal != 0 ? EVENT_SIGNALLED : event;
    }
    return event;
}

#endif
