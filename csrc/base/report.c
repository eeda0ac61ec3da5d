#include "base/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

// Besides C0 and C1 there are Unicode's line separators and the controls that reorder what a reader sees.
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

void text_printable(const char *text, bool lines, char *out) {
    for (span rest = span_of(text); !span_is_empty(rest);) {
        const char *start = rest.start;
        uint32_t code = take_character(&rest);
        size_t length = (size_t)(rest.start - start);
        if (code == '\t' || code == '\n') {
            *out++ = code == '\n' && lines ? '\n' : ' ';
        } else if (!is_control(code) && code >= 0x80 && length == 1) {
            *out++ = (char)(0xC0 | code >> 6);
            *out++ = (char)(0x80 | (code & 0x3F));
        } else if (!is_control(code)) {
            memcpy(out, start, length);
            out += length;
        }
    }
    *out = '\0';
}

void life_printable(const char *text, char *out) { text_printable(text, false, out); }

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
