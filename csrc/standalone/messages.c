#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "standalone.h"

enum { LINE_SIZE = 8192 };  // room for a path and a message

int complain(int status, const char *format, ...) {
    char raw[LINE_SIZE];
    char printable[2 * LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    life_printable(raw, printable);
    fprintf(stderr, "game_of_life: %s\n", printable);
    return status;
}

static void say_with_place(const messenger *messages, const char *label, int64_t line, const char *text) {
    int64_t place = messages->typed_line > 0 ? messages->typed_line : line;
    if (messages->source == NULL) {
        complain(STATUS_DONE, "%s%s", label, text);
    } else if (place == 0) {
        complain(STATUS_DONE, "%s%s: %s", label, messages->source, text);
    } else {
        complain(STATUS_DONE, "%s%s:%" PRId64 ": %s", label, messages->source, place, text);
    }
}

static void hear_note(void *context, int64_t line, const char *text) {
    messenger *messages = context;
    say_with_place(messages, "note: ", line, text);
    snprintf(messages->last_note, sizeof messages->last_note, "%s", text);
}

life_status explain(life_report *report, life_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->error, sizeof report->error, format, arguments);
    va_end(arguments);
    report->line = 0;
    return status;
}

void messenger_init(messenger *messages) {
    *messages = (messenger){.report = {.note = hear_note, .context = messages}};
}

int messenger_check(const messenger *messages, life_status status) {
    if (status != LIFE_OK) {
        say_with_place(messages, "", messages->report.line, messages->report.error);
    }
    return status == LIFE_OK ? STATUS_DONE : STATUS_FAILED;
}

void output_write(const char *bytes, size_t size, int *error) {
    size_t done = 0;
    while (done < size && *error == 0) {
        ssize_t count = write(STDOUT_FILENO, bytes + done, size - done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            *error = errno;
        }
    }
}

int output_check(int error) {
    int status = STATUS_DONE;
    if (error == EPIPE) {
        status = STATUS_SIGNALLED + SIGPIPE;
    } else if (error != 0) {
        status = complain(STATUS_FAILED, "stdout: cannot write: %s", strerror(error));
    }
    return status;
}
