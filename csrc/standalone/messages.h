// What the program says on stderr, what it writes on stdout, and its exit statuses.
//
// Throughout the standalone, a function that returns an int returns an exit status, and has already said why
// if it is not STATUS_DONE.
#ifndef CSRC_STANDALONE_MESSAGES_H_
#define CSRC_STANDALONE_MESSAGES_H_

#include "game_of_life.h"

enum { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_USAGE = 2, STATUS_SIGNALLED = 128 };

// Passes on what the library reports, adding the place that the library does not know.
typedef struct {
    life_report report;
    const char *source;  // the file being read, or NULL
    int64_t typed_line;  // stands in for the library's line while lines are loaded one by one
    char last_note[LIFE_MESSAGE_SIZE];
} messenger;

void messenger_init(messenger *messages);
// The exit status for a library call, with its error said if it failed.
int messenger_check(const messenger *messages, life_status status);

// Fills in a report as the library would, and returns `status`.
life_status explain(life_report *report, life_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Says one line, free of control characters, and returns `status`.
int complain(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Writes all the bytes, unbuffered. If it cannot, it leaves errno in `*error`; from then on it does nothing.
void output_write(const char *bytes, size_t size, int *error);
// The exit status after such an error, or after 0. A closed pipe needs no words.
int output_check(int error);

#endif  // CSRC_STANDALONE_MESSAGES_H_
