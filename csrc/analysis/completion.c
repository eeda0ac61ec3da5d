// Two copies run side by side: the seed, and the finished pattern, which is some whole periods ahead.
#include "analysis/completion.h"

#include "base/integer.h"
#include "universe/patches.h"

static const double ROUNDING = 0.001;

typedef struct {
    lab *work;
    const track *zone;
    int64_t age;  // of the proof, which is the zone's generation 0
    life_universe *young;
    life_universe *finished;
    int64_t head_start;  // in generations
    point lead;          // how far it has moved in those
    int64_t generation;  // of the young one
    bool has_stray;
} comparison;

static void advance_both(comparison *pair, int64_t generations) {
    lab_advance(pair->work, pair->young, generations);
    lab_advance(pair->work, pair->finished, generations);
    pair->generation += generations;
}

static void restart(comparison *pair, points seed) {
    lab_load(pair->work, pair->young, seed);
    lab_load(pair->work, pair->finished, seed);
    lab_advance(pair->work, pair->finished, pair->head_start);
    pair->generation = 0;
}

// Whether the least octagon round the cells overlaps it.
static bool touches_zone(const comparison *pair, points cells) {
    track spot = track_round(cells);
    bool touches = true;
    for (int axis = 0; axis < AXES; axis++) {
        double drift = pair->zone->speed[axis] * (double)(pair->generation - pair->age);
        touches = touches && spot.high[axis] > pair->zone->low[axis] + drift - ROUNDING &&
                  spot.low[axis] < pair->zone->high[axis] + drift + ROUNDING;
    }
    return touches;
}

static bool is_in_zone(const comparison *pair, point cell) { return touches_zone(pair, (points){&cell, 1}); }

static bool has_stray(const comparison *pair, const patch *part, point corner) {
    uint64_t expected[PATCH_SIDE] = {0};
    patch same_place = {life_int_of(point_x(corner + pair->lead)),
                        life_int_of(point_y(corner + pair->lead)),
                        {part->bits.width, part->bits.height, 1, expected},
                        NULL};
    universe_read(pair->finished, &same_place);
    bool found = false;
    for (int64_t y = 0; y < part->bits.height; y++) {
        uint64_t strays = part->bits.words[y * part->bits.stride] & ~expected[y];
        for (; strays != 0 && !found; strays &= strays - 1) {
            found = is_in_zone(pair, corner + point_at(__builtin_ctzll(strays), y));
        }
    }
    return found;
}

static life_status seek_stray(void *context, const patch *part) {
    comparison *pair = context;
    point corner = point_at((int64_t)part->x.words[0], (int64_t)part->y.words[0]);
    point down = point_at(0, part->bits.height);
    const point corners[] = {corner, corner + part->bits.width, corner + down,
                             corner + down + part->bits.width};
    pair->has_stray =
        pair->has_stray || (touches_zone(pair, (points){corners, 4}) && has_stray(pair, part, corner));
    return LIFE_OK;
}

static int64_t end_of_strays(comparison *pair, size_t population) {
    int64_t end = 0;
    while (pair->generation < pair->age && lab_ok(pair->work)) {
        pair->has_stray = false;
        pair->work->status = universe_visit(pair->young, &(patch_visitor){seek_stray, pair});
        advance_both(pair, 1);
        end = pair->has_stray ? pair->generation : end;
        lab_spend(pair->work, population);
    }
    return end;
}

// Takes a step, and says whether a cell was born in it that the finished pattern had already.
static bool fills_in(comparison *pair) {
    list lists[3];
    lists[0] = lists[1] = lists[2] = list_of(pair->work->allocator, sizeof(point));
    points before = lab_read(pair->work, pair->young, &lists[0]);
    points expected = lab_read(pair->work, pair->finished, &lists[1]);
    advance_both(pair, 1);
    points after = lab_read(pair->work, pair->young, &lists[2]);
    bool is_late = false;
    for (size_t i = 0; i < after.count && !is_late; i++) {
        point cell = after.items[i];
        is_late =
            !points_hold(before, cell) && points_hold(expected, cell + pair->lead) && is_in_zone(pair, cell);
    }
    for (int i = 0; i < 3; i++) {
        list_free(&lists[i]);
    }
    return is_late;
}

int64_t completion_time(lab *work, points seed, int64_t age, const growth *proved) {
    int64_t laps = divide_up(age, proved->period);
    comparison pair = {.work = work, .zone = &proved->zone, .age = age};
    pair.head_start = laps * proved->period;
    pair.lead = laps * proved->shift;
    pair.young = lab_universe(work);
    pair.finished = lab_universe(work);
    restart(&pair, seed);
    int64_t complete = end_of_strays(&pair, seed.count);
    restart(&pair, seed);
    advance_both(&pair, complete);
    while (complete < age && fills_in(&pair)) {
        complete++;
    }
    life_free(pair.young);
    life_free(pair.finished);
    return complete;
}
