#include "base/report.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/printable.h"

static void format_message(char message[LIFE_MESSAGE_SIZE], const char *format, va_list arguments) {
    char raw[LIFE_MESSAGE_SIZE / 2];
    vsnprintf(raw, sizeof raw, format, arguments);
    text_printable(raw, false, message);
}

life_status report_error(life_report *report, life_status status, int64_t line, const char *format, ...) {
    if (report != NULL) {
        va_list arguments;
        va_start(arguments, format);
        format_message(report->error, format, arguments);
        va_end(arguments);
        report->line = line;
    }
    return status;
}

void report_note(const life_report *report, int64_t line, const char *format, ...) {
    if (report != NULL && report->note != NULL) {
        char message[LIFE_MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        format_message(message, format, arguments);
        va_end(arguments);
        report->note(report->context, line, message);
    }
}
