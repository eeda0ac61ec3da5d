// Errors and notes. Both pass through text_printable, so a message may quote a file's bytes.
#ifndef CSRC_BASE_REPORT_H_
#define CSRC_BASE_REPORT_H_

#include "game_of_life.h"

// Returns `status`, so that a failure is one statement.
life_status report_error(life_report *report, life_status status, int64_t line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void report_note(const life_report *report, int64_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif  // CSRC_BASE_REPORT_H_
