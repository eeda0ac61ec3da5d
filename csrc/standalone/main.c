// ./game_of_life: reads a seed, then plays it at a terminal or prints its frames.
#include <stdio.h>
#include <string.h>

#include "standalone.h"

static int print_version(const char *kernel) {
    char line[LIFE_MESSAGE_SIZE];
    snprintf(line, sizeof line, "game_of_life %s (kernel: %s)\n", life_version(), kernel);
    return output_check(file_write(STANDARD_OUTPUT, line, strlen(line)));
}

static int run(const options *chosen) {
    messenger messages;
    messenger_init(&messages);
    input_stream in = {.file = STANDARD_INPUT};
    life_universe *seed = NULL;
    int status = seed_open(chosen, &in, &messages, &seed);
    if (status == STATUS_DONE) {
        bool full_screen = file_is_terminal(STANDARD_OUTPUT) && !chosen->step && !chosen->last;
        status =
            full_screen ? player_run(seed, chosen, &messages) : frames_print(seed, chosen, &in, &messages);
    }
    life_free(seed);
    return status;
}

int main(int argc, char **argv) {
    platform_start();
    options chosen;
    life_report report = {0};
    const char *kernel = life_kernel(&report);
    int status = options_parse(argc, argv, &chosen);
    if (status == STATUS_DONE && chosen.help) {
        status = options_print_help();
    } else if (status == STATUS_DONE && kernel == NULL) {
        status = complain(STATUS_FAILED, "%s", report.error);
    } else if (status == STATUS_DONE) {
        status = chosen.version ? print_version(kernel) : run(&chosen);
    }
    return status;
}
