#include "standalone.h"

static bool is_before_deadline(void *deadline, const life_int *generation) {
    (void)generation;
    return life_clock() < *(double *)deadline;
}

// Differences between low words are exact, however high the seed's own generation is.
static uint64_t low_generation(const game *self) { return life_get_info(self->universe).generation.words[0]; }

// It looks one generation ahead, because a field is known to be dead only if it stays empty.
static life_status look_for_cycle(game *self, const life_monitor *monitor) {
    life_cycle cycle = {0};
    life_status status = life_watch_run(self->watch, self->steps + 1, &cycle, monitor, self->report);
    if (status == LIFE_OK && cycle.found) {
        self->cycle = cycle;
        life_watch_free(self->watch);
        self->watch = NULL;
    }
    return status;
}

life_status game_watch(game *self) {
    return life_watch_create(self->universe, NULL, &self->watch, self->report);
}

life_status game_advance(game *self, uint64_t count, double seconds) {
    double deadline = life_clock() + seconds;
    life_monitor monitor = {is_before_deadline, &deadline};
    uint64_t before = low_generation(self);
    life_status status = life_advance(self->universe, life_int_of((int64_t)count), &monitor, self->report);
    self->steps += low_generation(self) - before;
    if ((status == LIFE_OK || status == LIFE_STOPPED) && self->watch != NULL) {
        deadline = life_clock() + seconds;
        status = look_for_cycle(self, &monitor);
    }
    return status == LIFE_STOPPED ? LIFE_OK : status;
}

bool game_has_repeated(const game *self) {
    return self->cycle.found && self->steps >= self->cycle.start + self->cycle.period;
}
