// ./game_of_life: reads a seed, then plays it at a terminal or prints its frames.
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "standalone.h"

static int print_version(const char *kernel) {
    printf("game_of_life %s (kernel: %s)\n", life_version(), kernel);
    return output_check(fflush(stdout) == 0 ? 0 : errno);
}

static int run(const options *chosen) {
    messenger messages;
    messenger_init(&messages);
    life_universe *seed = NULL;
    int status = seed_open(chosen, &messages, &seed);
    if (status == STATUS_DONE) {
        bool full_screen = isatty(STDOUT_FILENO) && !chosen->step && !chosen->last;
        status = full_screen ? player_run(seed, chosen, &messages) : frames_print(seed, chosen, &messages);
    }
    life_free(seed);
    return status;
}

int main(int argc, char **argv) {
    signal(SIGPIPE, SIG_IGN);  // a closed pipe is then a failed write, and everything is freed on the way out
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
