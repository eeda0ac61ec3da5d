// Each kernel that this processor runs, and AVX-512 in software, against the reference Life.
#include <stdio.h>
#include <string.h>

#include "kernels/kernel.h"
#include "reference.h"
#include "support.h"

extern const kernel software_avx512_kernel;

enum { COLUMNS = 2, MOST_LINES = 9, RULES = 6 };

typedef struct {
    test_tally *tally;
    const kernel *tested;
    life_rule rule;
    uint64_t random;
} trial;

static plain_field soup(trial *test, int64_t width, int64_t height) {
    return plain_soup((life_shape){test->rule, LIFE_EDGES_DEAD, width, height}, 0, &test->random);
}

static uint64_t *word_of(const block *cells, int64_t x, int64_t y) {
    return &cells->words[(x / 64 * cells->lines + y % cells->lines) * LINE_WORDS + y / cells->lines];
}

// Steps the field as a block, and compares all but its rim.
static void check_block(const trial *test, const plain_field *field, int drift) {
    uint64_t words[(COLUMNS + 2) * MOST_LINES * LINE_WORDS] = {0};
    int64_t width = field->shape.width;
    int64_t height = field->shape.height;
    block cells = {words + height, COLUMNS, height / LINE_WORDS};
    for (int64_t n = 0; n < width * height; n++) {
        *word_of(&cells, n % width, n / width) |= (uint64_t)field->cells[n] << n % 64;
    }
    circuit gates = circuit_of(test->rule);
    test->tested->step_block(&gates, &cells, drift);
    cells.words += drift * height;
    plain_step(field, 1);
    int wrong = 0;
    for (int64_t y = 1; y < height - 1; y++) {
        for (int64_t x = 1; x < width - 1; x++) {
            wrong += (*word_of(&cells, x, y) >> x % 64 & 1) != field->cells[y * width + x];
        }
    }
    EXPECT(test->tally, wrong == 0);
}

static void test_all_512_neighbourhoods(trial *test) {
    plain_field field = soup(test, 64 * COLUMNS, 48);
    for (int square_index = 0; square_index < 512; square_index++) {
        for (int n = 0; n < 9; n++) {
            int at = (square_index / 40 * 3 + n / 3) * 64 * COLUMNS + square_index % 40 * 3 + n % 3;
            field.cells[at] = square_index >> n & 1;
        }
    }
    check_block(test, &field, -1);
    plain_free(&field);
}

static void test_blocks_of_each_height(trial *test) {
    for (int lines = 3; lines <= MOST_LINES; lines++) {
        plain_field field = soup(test, 64 * COLUMNS, lines * LINE_WORDS);
        check_block(test, &field, lines % 2 == 0 ? 1 : -1);
        plain_free(&field);
    }
}

// The part of a field from (left, top) as a square, without a margin of the given width.
static square square_at(const plain_field *field, int left, int top, int margin, int64_t (*row_of)(int64_t)) {
    square cells = {0};
    for (int y = margin; y < SQUARE_SIDE - margin; y++) {
        for (int x = margin; x < SQUARE_SIDE - margin; x++) {
            cells.rows[row_of(y)] |= (uint32_t)field->cells[(top + y) * field->shape.width + left + x] << x;
        }
    }
    return cells;
}

static square tile_at(const plain_field *field, int place) {
    return square_at(field, place % 3 * TILE_SIDE - TILE_MARGIN, place / 3 * TILE_SIDE - TILE_MARGIN,
                     TILE_MARGIN, tile_row);
}

static void test_tiles(trial *test, int generations) {
    plain_field field = soup(test, 3 * TILE_SIDE, 3 * TILE_SIDE);
    square cells[TILES_AROUND] = {0};
    tile_links links[TILES_AROUND] = {0};
    for (int place = 0; place < TILES_AROUND; place++) {
        cells[place] = tile_at(&field, place);
        links[TILE_ITSELF].around[place] = (uint32_t)place;
    }
    square next = {0};
    uint16_t changes = 0;
    circuit gates = circuit_of(test->rule);
    tile_batch batch = {cells, links, &(uint32_t){TILE_ITSELF}, 1, generations, &next, &changes};
    EXPECT(test->tally, !test->tested->step_tiles(&gates, &batch));
    plain_step(&field, generations);
    square expected = tile_at(&field, TILE_ITSELF);
    EXPECT(test->tally, memcmp(&next, &expected, sizeof next) == 0 && changes >> TILE_ITSELF & 1);
    plain_free(&field);
}

static bool is_seen_from(int position, int side) {
    return side == 0 ? position < TILE_MARGIN : side == 1 || position >= TILE_SIDE - TILE_MARGIN;
}

static void test_reach_of_each_cell(const trial *test) {
    int wrong = 0;
    for (int n = 0; n < TILE_SIDE * TILE_SIDE; n++) {
        square tile = {0};
        unsigned expected = 0;
        tile.rows[tile_row(n / TILE_SIDE + TILE_MARGIN)] = 1u << (n % TILE_SIDE + TILE_MARGIN);
        for (int place = 0; place < TILES_AROUND; place++) {
            bool seen = is_seen_from(n % TILE_SIDE, place % 3) && is_seen_from(n / TILE_SIDE, place / 3);
            expected |= (unsigned)seen << place;
        }
        wrong += test->tested->tile_reach(&tile) != expected;
    }
    EXPECT(test->tally, wrong == 0);
}

static void test_leaves(trial *test, int generations) {
    plain_field field = soup(test, 2 * SQUARE_SIDE, 2 * SQUARE_SIDE);
    square leaves[4] = {0};
    for (int n = 0; n < 4; n++) {
        leaves[n] = square_at(&field, n % 2 * SQUARE_SIDE, n / 2 * SQUARE_SIDE, 0, leaf_row);
    }
    square middle = {0};
    circuit gates = circuit_of(test->rule);
    const square *const four[4] = {&leaves[0], &leaves[1], &leaves[2], &leaves[3]};
    test->tested->step_leaves(&gates, four, generations, &middle);
    plain_step(&field, generations);
    square expected = square_at(&field, SQUARE_SIDE / 2, SQUARE_SIDE / 2, 0, leaf_row);
    EXPECT(test->tally, memcmp(&middle, &expected, sizeof middle) == 0);
    plain_free(&field);
}

static void test_packing(trial *test, int64_t count) {
    uint8_t bytes[200] = {0};
    uint8_t unpacked[200] = {0};
    uint64_t words[4] = {0};
    uint64_t alive = 0;
    for (int64_t n = 0; n < count; n++) {
        bytes[n] = next_random(&test->random) % 2 == 0 ? (uint8_t)(1 << n % 8) : 0;
        alive += bytes[n] != 0;
    }
    test->tested->pack(bytes, count, words);
    test->tested->unpack(words, count, unpacked);
    int wrong = test->tested->count_bits(words, 4) != alive;
    for (int n = 0; n < 200; n++) {
        wrong += unpacked[n] != (bytes[n] != 0) || (words[n / 64] >> n % 64 & 1) != unpacked[n];
    }
    EXPECT(test->tally, wrong == 0);
}

static void test_kernel(test_tally *tally, const kernel *tested) {
    trial test = {tally, tested, conway(), 1};
    printf("kernel %s\n", tested->name);
    for (int n = 0; n < RULES; n++) {
        test_all_512_neighbourhoods(&test);
        test_blocks_of_each_height(&test);
        test_tiles(&test, TILE_MARGIN - n % TILE_MARGIN);
        test_leaves(&test, 16 >> n);
        test.rule = random_rule(&test.random, true);
    }
    test_reach_of_each_cell(&test);
    for (int64_t count = 0; count < 200; count++) {
        test_packing(&test, count);
    }
}

int main(void) {
    test_tally tally = {0};
    for (size_t n = 0; kernel_at(n) != NULL; n++) {
        if (kernel_at(n)->runs_here()) {
            test_kernel(&tally, kernel_at(n));
        }
    }
    test_kernel(&tally, &software_avx512_kernel);
    return test_summary(&tally, "kernels");
}
