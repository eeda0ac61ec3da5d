#include "search/row_order.h"

#include <string.h>

#include "base/integer.h"

static const struct {
    int down;
    int later;
} ROLES[ROW_ROLES] = {
    [TWO_ABOVE] = {-2, 0}, [ABOVE] = {-1, 0},    [ABOVE_LATER] = {-1, 1}, [ABOVE_1] = {-1, -1},
    [BESIDE_1] = {0, -1},  [ABOVE_2] = {-1, -2}, [BESIDE_2] = {0, -2},    [BELOW_2] = {1, -2},
    [BESIDE_3] = {0, -3},  [BELOW_3] = {1, -3},
};

row_link row_order_link(const row_order *order, int place, int down, int later) {
    int ties = order->ties;
    int levels = order->period / ties * down + order->shift / ties * later;
    int turned = (place + order->turn_per_row * (down % ties) + order->turn_per_generation * later) % ties;
    turned += turned < 0 ? ties : 0;
    row_link link = {levels * order->level_size + turned % order->level_size - place,
                     turned >= order->level_size};
    return link;
}

// Going k/g rows down and p/g generations back stays in a level, and must move by one place. Backwards lets
// the lookahead know more rows. But at the speed of light ABOVE_LATER ties with the new row, and must come
// first.
static void choose_turns(row_order *order) {
    int rows = order->shift / order->ties;
    int generations = order->period / order->ties;
    int step = order->is_light_speed ? 1 : -1;
    while ((order->turn_per_row * rows - step) % generations != 0) {
        order->turn_per_row++;
    }
    order->turn_per_generation = (order->turn_per_row * rows - step) / generations;
}

void row_order_init(row_order *order, const life_ship_request *request) {
    memset(order, 0, sizeof *order);
    order->period = request->period;
    order->shift = request->shift;
    order->ties = (int)gcd_i64(request->period, request->shift);
    order->level_size = request->symmetry == LIFE_SHIP_GLIDE ? order->ties / 2 : order->ties;
    order->is_light_speed = request->period == request->shift;
    choose_turns(order);
    for (int place = 0; place < order->level_size; place++) {
        for (int role = 0; role < ROW_ROLES; role++) {
            row_link link = row_order_link(order, place, ROLES[role].down, ROLES[role].later);
            order->links[place][role] = link;
            order->reach = -link.offset > order->reach ? -link.offset : order->reach;
        }
        int back = -order->links[place][TWO_ABOVE].offset;
        order->gap_size = back > order->gap_size ? back : order->gap_size;
    }
    order->state_size = order->gap_size + (order->is_light_speed ? order->level_size - 1 : 0);
    order->reach = order->state_size > order->reach ? order->state_size : order->reach;
}

static bool levels_repeat(const row_order *order, const ship_row *mirrored, const ship_row *path,
                          int32_t length, int after) {
    int size = order->level_size;
    bool repeats = true;
    for (int32_t index = 0; repeats && index < length - length % size; index++) {
        int place = index % size;
        int turned = (place + after) % order->ties;
        ship_row other = path[index - place + turned % size];
        repeats = path[index] == (turned >= size ? mirrored[other] : other);
    }
    return repeats;
}

unsigned path_shorter_periods(const row_order *order, const ship_row *mirrored, const ship_row *path,
                              int32_t length) {
    unsigned periods = 0;
    int rest = order->ties;
    for (int factor = 2; rest > 1; factor++) {
        if (rest % factor == 0) {
            periods = periods << 1 | levels_repeat(order, mirrored, path, length, order->ties / factor);
        }
        while (rest % factor == 0) {
            rest /= factor;
        }
    }
    return periods;
}
