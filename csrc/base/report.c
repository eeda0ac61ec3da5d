#include "base/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// The length of the well-formed UTF-8 character that starts the text, with its code point; 0 if none does.
static int decode_utf8(const unsigned char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    int length = text[0] < 0x80 ? 1 : __builtin_clz(~((uint32_t)text[0] << 24));
    bool valid = text[0] < 0x80 || (length >= 2 && length <= 4);
    *code = length == 1 ? text[0] : text[0] & (0xFFu >> (length + 1));
    for (int i = 1; valid && i < length; i++) {
        valid = (text[i] & 0xC0) == 0x80;
        *code = *code << 6 | (text[i] & 0x3Fu);
    }
    valid = valid && *code >= least[length] && *code <= 0x10FFFF && (*code < 0xD800 || *code > 0xDFFF);
    return valid ? length : 0;
}

// Besides C0 and C1 there are Unicode's line separators and the controls that reorder what a reader sees.
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

void text_printable(const char *text, bool lines, char *out) {
    const unsigned char *in = (const unsigned char *)text;
    while (*in != '\0') {
        uint32_t code = 0;
        int length = decode_utf8(in, &code);
        if (*in == '\t' || *in == '\n') {
            *out++ = *in == '\n' && lines ? '\n' : ' ';
        } else if (length == 0 && !is_control(*in)) {
            *out++ = (char)(0xC0 | *in >> 6);
            *out++ = (char)(0x80 | (*in & 0x3F));
        } else if (length > 0 && !is_control(code)) {
            memcpy(out, in, (size_t)length);
            out += length;
        }
        in += length > 0 ? length : 1;
    }
    *out = '\0';
}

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
