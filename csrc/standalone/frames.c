// Plain frames, one below another: for a pipe or a file, for --step and for --last.
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "standalone.h"

enum { GENERATIONS_IN_A_PIPE = 1000 };

// ---- The answers to --step ----

typedef struct {
    input_stream *stream;
    bool may_use_terminal;  // if stdin ends before its first answer, the answers come from the terminal
    input_stream keyboard;
} answers;

// Reads a line. EOF if there is none; else 'y' if it is only y, Y or blanks, and 'n' if it is anything else.
static int read_answer(input_stream *stream) {
    int byte = input_byte(stream);
    int answer = byte == EOF ? EOF : 'y';
    int letters = 0;
    while (byte != EOF && byte != '\n' && answer == 'y') {
        letters += !isspace(byte);
        answer = isspace(byte) || (letters == 1 && tolower(byte) == 'y') ? 'y' : 'n';
        byte = input_byte(stream);
    }
    return answer;
}

static bool wants_another(answers *user) {
    fputs("Go on? [Y/n] ", stderr);
    int answer = read_answer(user->stream);
    if (answer == EOF && user->may_use_terminal && file_open(platform.keyboard, &user->keyboard.file) == 0) {
        user->stream = &user->keyboard;
        answer = read_answer(user->stream);
    }
    user->may_use_terminal = false;
    if (answer == EOF || !file_is_terminal(user->stream->file)) {
        fputc('\n', stderr);  // no Enter was echoed
    }
    return answer == 'y';
}

// ---- Frames ----

static bool write_bytes(void *error, const char *bytes, size_t size) {
    output_write(bytes, size, error);
    return *(int *)error == 0;
}

static int print_frame(const game *played, messenger *messages) {
    int error = 0;
    life_sink sink = {write_bytes, &error};
    life_status status = life_save(played->universe, LIFE_FORMAT_FRAME, &sink, &messages->report);
    return error != 0 ? output_check(error) : messenger_check(messages, status);
}

// So that the last frame opens anywhere.
static int print_rule_file(const game *played) {
    life_rule_info rule = life_rule_describe(life_get_info(played->universe).rule);
    int error = 0;
    if (rule.is_users_own) {
        output_write(rule.file, strlen(rule.file), &error);
    }
    return output_check(error);
}

static int print_until(game *played, uint64_t end, const options *chosen, answers *user,
                       messenger *messages) {
    uint64_t stride = chosen->last && chosen->has_generations ? end : 1;
    bool going = true;
    int status = STATUS_DONE;
    while (going && status == STATUS_DONE) {
        going = played->steps < end && !game_has_repeated(played);
        if (!going || !chosen->last) {
            status = print_frame(played, messages);
        }
        going = going && status == STATUS_DONE && (!chosen->step || wants_another(user));
        if (going) {
            status = messenger_check(messages, game_advance(played, stride, INFINITY));
        }
    }
    return status == STATUS_DONE ? print_rule_file(played) : status;
}

int frames_print(life_universe *universe, const options *chosen, input_stream *standard_input,
                 messenger *messages) {
    answers user = {.stream = standard_input, .may_use_terminal = !file_is_terminal(STANDARD_INPUT)};
    game played = {.universe = universe, .report = &messages->report};
    uint64_t end = GENERATIONS_IN_A_PIPE;
    int status = STATUS_DONE;
    if (chosen->has_generations) {
        end = chosen->generations;
    } else if (chosen->step && file_is_terminal(STANDARD_OUTPUT)) {
        end = UINT64_MAX;
    } else {
        status = messenger_check(messages, game_watch(&played));
    }
    if (status == STATUS_DONE) {
        status = print_until(&played, end, chosen, &user, messages);
    }
    if (user.stream == &user.keyboard) {
        file_close(user.keyboard.file);
    }
    life_watch_free(played.watch);
    return status;
}
