// A verdict and a speed in words, for Python and the page alike.
#include <inttypes.h>
#include <stdio.h>

#include "base/integer.h"
#include "life_analysis.h"

const char *life_identity_kind(const life_identity *found) {
    bool moves = found->dx != 0 || found->dy != 0;
    return found->verdict == LIFE_VERDICT_GROWS     ? (moves || found->diverges ? "puffer" : "gun")
           : found->verdict == LIFE_VERDICT_SETTLES ? (found->population > 0 ? "settles" : "dies")
           : found->verdict != LIFE_VERDICT_RECURS  ? "unknown"
           : moves                                  ? "spaceship"
           : found->period > 1                      ? "oscillator"
                                                    : "still life";
}

void life_speed_format(int64_t dx, int64_t dy, int64_t period, life_tiling tiling,
                       char text[LIFE_SPEED_TEXT_SIZE]) {
    // Triangles that point alike lie as hexagons do, which have a third axis.
    int64_t across = tiling == LIFE_TILING_TRIANGULAR ? (dx + dy) / 2 : dx;
    bool uses_third_axis = tiling != LIFE_TILING_SQUARE && (across < 0) == (dy < 0);
    int64_t one = imaxabs(across);
    int64_t other = imaxabs(dy);
    int64_t slant = uses_third_axis ? min_i64(one, other) : one;
    int64_t rest = uses_third_axis ? imaxabs(one - other) : other;
    int64_t fast = max_i64(slant, rest);
    int64_t slow = min_i64(slant, rest);
    int64_t distance = tiling == LIFE_TILING_SQUARE ? fast : fast + slow;
    text[0] = '\0';
    if (slow > 0 && slow < fast) {
        snprintf(text, LIFE_SPEED_TEXT_SIZE, "(%" PRId64 ",%" PRId64 ")c/%" PRId64, fast, slow, period);
    } else if (fast > 0) {
        int64_t common = gcd_i64(distance, period);
        int64_t cells = distance / common;
        int64_t generations = period / common;
        // With a precision of 0, a zero prints as nothing.
        snprintf(text, LIFE_SPEED_TEXT_SIZE, "%.0" PRId64 "c%s%.0" PRId64 " %s", cells > 1 ? cells : 0,
                 generations > 1 ? "/" : "", generations > 1 ? generations : 0,
                 slow > 0 ? "diagonal" : "orthogonal");
    }
}
