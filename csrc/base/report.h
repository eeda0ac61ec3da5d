// Errors and notes, and keeping a user's text from acting on a terminal.
#ifndef CSRC_BASE_REPORT_H_
#define CSRC_BASE_REPORT_H_

#include "game_of_life.h"

// Copies text as printable UTF-8: control characters are dropped (a tab becomes a space, and \n stays if
// `lines`), and a byte that is not UTF-8 is read as Latin-1. `out` needs twice the text's length, plus one.
void text_printable(const char *text, bool lines, char *out);

// Both pass through text_printable, so a message may quote a file's bytes. An error returns `status`, so that
// a failure is one statement.
life_status report_error(life_report *report, life_status status, int64_t line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void report_note(const life_report *report, int64_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif  // CSRC_BASE_REPORT_H_
