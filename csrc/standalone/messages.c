#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "standalone.h"

enum { LINE_SIZE = 8192 };  // room for a path and a message
enum { CLOSED_PIPE = 13 };  // the number of SIGPIPE, where there is one

int complain(int status, const char *format, ...) {
    char raw[LINE_SIZE];
    char line[2 * LINE_SIZE + sizeof "game_of_life: \n"] = "game_of_life: ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    life_printable(raw, line + strlen(line));
    size_t length = strlen(line);
    line[length] = '\n';
    file_write(STANDARD_ERROR, line, length + 1);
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

int output_check(int error) {
    int status = STATUS_DONE;
    if (error == EPIPE) {
        status = STATUS_SIGNALLED + CLOSED_PIPE;
    } else if (error != 0) {
        status = complain(STATUS_FAILED, "stdout: cannot write: %s", strerror(error));
    }
    return status;
}
