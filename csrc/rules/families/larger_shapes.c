#include "rules/families/larger_shapes.h"

#include <stdlib.h>

#include "rules/table.h"

// Whether one of the shapes that are made of lines has the offset.
static bool lines_have(char letter, int x, int y) {
    bool on_axis = x == 0 || y == 0;
    bool on_diagonal = abs(x) == abs(y);
    return letter == '+'   ? on_axis                                       // cross
           : letter == 'X' ? on_diagonal                                   // saltire
           : letter == '*' ? on_axis || on_diagonal                        // star
           : letter == '#' ? abs(x) == 1 || abs(y) == 1                    // hash
           : letter == 'A' ? on_axis || x == y                             // asterisk, on hexagons
                           : (on_axis && x + y < 0) || (x == y && x > 0);  // 3, the tripod, on hexagons
}

static bool shape_has(char letter, int range, int x, int y) {
    return letter == 'M'   ? true                                        // Moore
           : letter == 'N' ? abs(x) + abs(y) <= range                    // von Neumann
           : letter == 'C' ? x * x + y * y <= range * range + range      // circular
           : letter == '2' ? x * x + y * y <= range * range              // Euclidean
           : letter == 'B' ? (x + y) % 2 != 0                            // checkerboard
           : letter == 'D' ? (x + y) % 2 == 0                            // aligned checkerboard
           : letter == 'H' ? abs(x - y) <= range                         // hexagonal
           : letter == 'L' ? abs(x) <= 2 * range + (y < 0 ? 1 + y : -y)  // triangular
                           : lines_have(letter, x, y);
}

// `place` counts cells in reading order, but the bits leave the middle out.
static int custom_weight(span digits, int place, int middle) {
    int bit = place - (place > middle);
    return place == middle ? 1 : hex_value(digits.start[bit / 4]) >> (3 - bit % 4) & 1;
}

// A weight's top bit is a minus sign.
static int listed_weight(span digits, int place, int cells) {
    bool has_pairs = span_length(digits) > (size_t)cells;
    int code = has_pairs ? hex_value(digits.start[2 * place]) * 16 + hex_value(digits.start[2 * place + 1])
                         : hex_value(digits.start[place]);
    int sign_bit = has_pairs ? 0x80 : 0x8;
    return code >= sign_bit ? sign_bit - code : code;
}

static int weight_in_shape(const range_shape *shape, int x, int y) {
    int range = shape->range;
    int side = 2 * range + 1;
    int place = (y + range) * side + x + range;
    return shape->letter == '@'   ? custom_weight(shape->digits, place, side * side / 2)
           : shape->letter == 'W' ? listed_weight(shape->digits, place, side * side)
           : shape->letter == 'G' ? (range + 1 - abs(x)) * (range + 1 - abs(y))
                                  : shape_has(shape->letter, range, x, y);
}

weight_mask mask_of_shape(const range_shape *shape, const life_allocator *allocator) {
    weight_mask mask = {shape->letter == 'L' ? 2 * shape->range : shape->range, shape->range, NULL};
    mask.weights = memory_allocate(allocator, mask_area(&mask), sizeof(int32_t));
    for (int y = -mask.reach_y; mask.weights != NULL && y <= mask.reach_y; y++) {
        for (int x = -mask.reach_x; x <= mask.reach_x; x++) {
            *mask_weight(&mask, x, y) = weight_in_shape(shape, x, y);
        }
    }
    return mask;
}

static bool mask_has_symmetry(const weight_mask *mask, orientation turn) {
    bool same = true;
    for (int y = -mask->reach_y; y <= mask->reach_y; y++) {
        for (int x = -mask->reach_x; same && x <= mask->reach_x; x++) {
            int64_t turned_x = x;
            int64_t turned_y = y;
            orient_point(&turned_x, &turned_y, turn);
            same = *mask_weight(mask, x, y) == *mask_weight(mask, (int)turned_x, (int)turned_y);
        }
    }
    return same;
}

unsigned mask_symmetries(const weight_mask *mask) {
    unsigned symmetries = 0;
    for (orientation turn = 0; turn < ORIENTATIONS; turn++) {
        symmetries |= (unsigned)mask_has_symmetry(mask, turn) << turn;
    }
    return symmetries;
}
