// The full-screen player: keys in, generations at the chosen speed, pictures out.
#include <math.h>

#include "standalone.h"

enum { FRAMES_PER_SECOND = 60, LONGEST_STRIDE = 1 << 20 };

// How long the keys may have to wait for one generation, and for a stride of many.
static const double STEP_SECONDS = 0.1;
static const double STRIDE_SECONDS = 0.02;

static const double SPEEDS[] = {0.1, 0.25, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 1e4, 1e5, 1e6};
enum { SPEED_COUNT = sizeof SPEEDS / sizeof SPEEDS[0] };

typedef struct {
    life_universe *seed;
    uint64_t end;  // the step after which it exits
    game played;
    view shown;
    screen canvas;
    terminal term;
    double due;        // when the next stride may start
    uint64_t strides;  // taken so far
    bool quitting;
    life_status status;
} player;

// ---- Pace ----

static double faster_than(double speed) {
    size_t i = 0;
    while (i < SPEED_COUNT && SPEEDS[i] <= speed) {
        i++;
    }
    return i < SPEED_COUNT ? SPEEDS[i] : INFINITY;
}

static double slower_than(double speed) {
    size_t i = SPEED_COUNT;
    while (i > 0 && SPEEDS[i - 1] >= speed) {
        i--;
    }
    return i > 0 ? SPEEDS[i - 1] : speed;
}

// A stride is the generations from one picture to the next. Any one length would freeze the oscillators whose
// period divides it, so every other stride is a generation longer.
static uint64_t next_stride(const player *self) {
    double exact = self->shown.speed / FRAMES_PER_SECOND;
    uint64_t stride = exact < LONGEST_STRIDE ? (uint64_t)exact : LONGEST_STRIDE;
    return stride > 0 ? stride + self->strides % 2 : 1;
}

static double next_interval(const player *self) {
    double speed = self->shown.speed;
    return isfinite(speed) ? (double)next_stride(self) / speed : 1.0 / FRAMES_PER_SECOND;
}

static void advance(player *self, uint64_t count) {
    uint64_t left = self->end - self->played.steps;
    double seconds = count > 1 ? STRIDE_SECONDS : STEP_SECONDS;
    self->status = game_advance(&self->played, count < left ? count : left, seconds);
}

// It keeps to the speed on average, but never hurries to make up for a slow stretch.
static void take_stride(player *self) {
    double now = life_clock();
    double interval = next_interval(self);
    self->due = (now - self->due < interval ? self->due : now) + interval;
    advance(self, next_stride(self));
    self->strides++;
}

// ---- Events ----

static void discard_game(game *played) {
    life_watch_free(played->watch);
    life_free(played->universe);
    *played = (game){.report = played->report};
}

static void restart(player *self) {
    discard_game(&self->played);
    self->status = life_copy(self->seed, &self->played.universe, self->played.report);
    if (self->status == LIFE_OK) {
        self->status = game_watch(&self->played);
    }
    if (self->status == LIFE_OK) {
        advance(self, 0);  // an empty seed is dead from the start
    }
}

static void fit_screen(player *self) {
    if (!screen_reset(&self->canvas, &self->term)) {
        self->status = explain(self->played.report, LIFE_NO_MEMORY, "out of memory");
    }
}

// A key that changes the pace gives the picture on the screen a full interval.
static void obey_key(player *self, int key) {
    view *shown = &self->shown;
    bool changes_pace = true;
    if (key == ' ') {
        shown->paused = !shown->paused;
    } else if (key == 'n') {
        shown->paused = true;
        advance(self, 1);
    } else if (key == '+' || key == '=' || key == 'a') {
        shown->speed = faster_than(shown->speed);
    } else if (key == '-' || key == '_' || key == 'z') {
        shown->speed = slower_than(shown->speed);
    } else if (key == 'r') {
        restart(self);
    } else {
        changes_pace = false;
    }
    self->due = changes_pace ? life_clock() + next_interval(self) : self->due;
}

static void obey(player *self, int event) {
    int key = event >= 'A' && event <= 'Z' ? event - 'A' + 'a' : event;
    if (event == EVENT_SIGNALLED || key == 'q') {
        self->quitting = true;
    } else if (event == EVENT_REDRAW || key == '\f') {
        fit_screen(self);
    } else if (event == EVENT_PASTE) {
        self->shown.note = "pasted text is not read here";
    } else if (self->shown.helping || key == '?') {
        self->shown.helping = !self->shown.helping;
    } else if (key == 'f') {
        self->shown.fitted = !self->shown.fitted;
    } else if (event >= EVENT_UP && event <= EVENT_LEFT) {
        view_scroll(&self->shown, &self->played, &self->canvas, (key == EVENT_RIGHT) - (key == EVENT_LEFT),
                    (key == EVENT_DOWN) - (key == EVENT_UP));
    } else {
        obey_key(self, key);
    }
}

// Waits for an event or for the next stride, and deals with it. Keys come first, so `q` never queues.
static void take_turn(player *self) {
    bool running = !self->shown.paused && !self->shown.helping;
    int event = EVENT_NONE;
    do {
        event = terminal_next_event(&self->term, running ? self->due - life_clock() : INFINITY);
    } while (event == EVENT_NONE && (!running || life_clock() < self->due));
    if (event == EVENT_NONE) {
        take_stride(self);
    } else {
        obey(self, event);
    }
}

// ---- The loop ----

static bool is_playing(const player *self) {
    return self->status == LIFE_OK && self->term.write_error == 0 && !self->quitting;
}

static void play(player *self) {
    bool finished = false;
    fit_screen(self);
    self->due = life_clock() + next_interval(self);
    while (is_playing(self) && !finished) {
        self->status = view_draw(&self->shown, &self->played, &self->canvas);
        screen_show(&self->canvas, &self->term);
        finished = self->played.steps == self->end;
        if (is_playing(self) && !finished) {
            take_turn(self);
        }
    }
    terminal_send(&self->term, LEAVE_SCREEN);
    if (finished && !self->term.dumb) {  // the alternate screen has gone, and the last picture with it
        screen_print(&self->canvas, view_rows(&self->played, &self->canvas), &self->term);
    }
    console_close(&self->term);  // last, since a Windows console then forgets escape codes
}

static int outcome(const player *self, const messenger *messages) {
    int status = messenger_check(messages, self->status);
    if (self->term.signal != 0) {
        status = STATUS_SIGNALLED + self->term.signal;
    } else if (status == STATUS_DONE) {
        status = output_check(self->term.write_error);
    }
    return status;
}

int player_run(life_universe *seed, const options *chosen, messenger *messages) {
    player self = {
        .seed = seed,
        .end = chosen->has_generations ? chosen->generations : UINT64_MAX,
        .played = {.report = &messages->report},
        .shown = {.speed = chosen->speed, .note = messages->last_note},
    };
    restart(&self);
    if (self.status == LIFE_OK) {
        self.status = view_centre_on_cells(&self.shown, &self.played);
    }
    int status = self.status == LIFE_OK ? terminal_open(&self.term) : messenger_check(messages, self.status);
    if (status == STATUS_DONE) {
        play(&self);
        status = outcome(&self, messages);
    }
    screen_free(&self.canvas);
    discard_game(&self.played);
    return status;
}
