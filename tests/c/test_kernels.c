// Each kernel that this processor runs, and AVX-512 in software, against the reference Life.
#include <stdio.h>
#include <string.h>

#include "kernels/kernel.h"
#include "reference.h"
#include "support.h"

extern const kernel software_avx512_kernel;

enum { COLUMNS = 2, MOST_LINES = 9, MOST_STACK_SIDE = 7, RULES = 5 };

typedef struct {
    test_tally *tally;
    const kernel *tested;
    uint64_t random;
    rule_table tables[2];  // tiles and leaves follow these in turn, and the rest only the first
    circuit gates[2];
} trial;

static plain_field soup(trial *test, int64_t width, int64_t height) {
    return plain_soup((plain_shape){conway(), LIFE_EDGES_DEAD, width, height}, 0, &test->random);
}

static circuit_turns turns_of(const trial *test) {
    circuit_turns turns = {{&test->gates[0], &test->gates[1]}};
    return turns;
}

static void step_in_turns(const trial *test, const plain_field *field, int generations) {
    for (int n = 0; n < generations; n++) {
        plain_step_under(field, &test->tables[n % 2]);
    }
}

static uint64_t *word_of(const block *cells, int64_t x, int64_t y) {
    return &cells->words[(x / 64 * cells->lines + y % cells->lines) * LINE_WORDS + y / cells->lines];
}

// Steps the field as a block, and compares all but its rim.
static void check_block(const trial *test, const plain_field *field, int drift) {
    uint64_t words[(COLUMNS + 2) * MOST_LINES * LINE_WORDS] = {0};
    int64_t width = field->shape.width;
    int64_t height = field->shape.height;
    block cells = {words + height, width / 64, height / LINE_WORDS};
    for (int64_t n = 0; n < width * height; n++) {
        *word_of(&cells, n % width, n / width) |= (uint64_t)field->cells[n] << n % 64;
    }
    test->tested->step_block(&test->gates[0], &cells, drift);
    cells.words += drift * height;
    step_in_turns(test, field, 1);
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
    for (int neighbourhood = 0; neighbourhood < 512; neighbourhood++) {
        for (int n = 0; n < 9; n++) {
            int at = (neighbourhood / 40 * 3 + n / 3) * 64 * COLUMNS + neighbourhood % 40 * 3 + n % 3;
            field.cells[at] = neighbourhood >> n & 1;
        }
    }
    check_block(test, &field, -1);
    plain_free(&field);
}

static void test_blocks_of_each_height(trial *test) {
    for (int lines = 3; lines <= MOST_LINES; lines++) {
        plain_field field = soup(test, lines % 3 == 0 ? 64 : 64 * COLUMNS, lines * LINE_WORDS);
        check_block(test, &field, lines % 2 == 0 ? 1 : -1);
        plain_free(&field);
    }
}

// One field of the stack is a soup, and the others are its opposite, which must not leak into it.
static void test_stack(trial *test, int64_t width, int64_t height, life_edges edges) {
    uint64_t before[(MOST_STACK_SIDE + 2) * MOST_STACK_SIDE * LINE_WORDS] = {0};
    uint64_t after[MOST_STACK_SIDE * MOST_STACK_SIDE * LINE_WORDS] = {0};
    plain_field field = plain_soup((plain_shape){conway(), edges, width, height}, 0, &test->random);
    bitsliced_batch fields = {before + width * LINE_WORDS, after, width, height,
                              edges == LIFE_EDGES_TORUS,   NULL};
    int place = (int)(next_random(&test->random) % (64 * LINE_WORDS));
    for (int64_t n = 0; n < width * height * LINE_WORDS; n++) {
        uint64_t own = (uint64_t)(n % LINE_WORDS == place / 64) << place % 64;
        fields.before[n] = field.cells[n / LINE_WORDS] != 0 ? own : ~own;
    }
    test->tested->step_bitsliced(&test->gates[0], &fields);
    step_in_turns(test, &field, 1);
    int wrong = 0;
    for (int64_t n = 0; n < width * height; n++) {
        wrong += (after[n * LINE_WORDS + place / 64] >> place % 64 & 1) != field.cells[n];
    }
    EXPECT(test->tally, wrong == 0);
    plain_free(&field);
}

static void test_stacks_of_each_size(trial *test) {
    for (int n = 0; n < MOST_STACK_SIDE * MOST_STACK_SIDE; n++) {
        test_stack(test, n % MOST_STACK_SIDE + 1, n / MOST_STACK_SIDE + 1, LIFE_EDGES_TORUS);
        test_stack(test, n % MOST_STACK_SIDE + 1, n / MOST_STACK_SIDE + 1, LIFE_EDGES_DEAD);
    }
}

static uint32_t row_at(const plain_field *field, int left, int y, int width) {
    uint32_t row = 0;
    for (int x = 0; x < width; x++) {
        row |= (uint32_t)field->cells[y * field->shape.width + left + x] << x;
    }
    return row;
}

static leaf leaf_cut_from(const plain_field *field, int left, int top) {
    leaf cells = {0};
    for (int y = 0; y < LEAF_SIDE; y++) {
        cells.rows[leaf_row(y)] = row_at(field, left, top + y, LEAF_SIDE);
    }
    return cells;
}

// The field is three tiles high, and has a column of them for each of a group, and one more on either side.
enum { TILES_ACROSS = LARGEST_TILE_GROUP + 2 };

static tile tile_at(const plain_field *field, uint32_t number) {
    tile cells = {0};
    for (int y = 0; y < TILE_SIDE; y++) {
        int left = (int)number % TILES_ACROSS * TILE_SIDE;
        cells.rows[y] = row_at(field, left, (int)number / TILES_ACROSS * TILE_SIDE + y, TILE_SIDE)
                        << TILE_HALO;
    }
    return cells;
}

static bool is_seen_from(int position, int side) {
    return side == 0 ? position < TILE_HALO : side == 1 || position >= TILE_SIDE - TILE_HALO;
}

static uint32_t reach_of_changes(const tile *before, const tile *after) {
    uint32_t reach = 0;
    for (int n = 0; n < TILE_SIDE * TILE_SIDE; n++) {
        bool changed =
            (before->rows[n / TILE_SIDE] ^ after->rows[n / TILE_SIDE]) >> TILE_HALO >> n % TILE_SIDE & 1;
        for (int place = 0; changed && place < TILES_AROUND; place++) {
            bool seen = is_seen_from(n % TILE_SIDE, place % 3) && is_seen_from(n / TILE_SIDE, place / 3);
            reach |= (uint32_t)seen << place;
        }
    }
    return reach;
}

static uint32_t changed_pairs(const tile *before, const tile *after) {
    uint32_t pairs = 0;
    for (int y = 0; y < TILE_SIDE; y++) {
        pairs |= (uint32_t)(before->rows[y] != after->rows[y]) << y / 2;
    }
    return pairs;
}

// The least that is allowed.
static tile_window window_round(uint32_t pairs) {
    int top = pairs != 0 ? lowest_bit(pairs) : 0;
    int end = pairs != 0 ? highest_bit(pairs) + 1 : 0;
    tile_window window = {(uint8_t)(2 * top), (uint8_t)(2 * (end - top))};
    return window;
}

static void check_tiles(const trial *test, const plain_field *field, int generations) {
    tile cells[3 * TILES_ACROSS] = {0};
    tile_links links[3 * TILES_ACROSS] = {0};
    uint32_t awake[LARGEST_TILE_GROUP] = {0};
    for (uint32_t number = 0; number < 3 * TILES_ACROSS; number++) {
        cells[number] = tile_at(field, number);
    }
    step_in_turns(test, field, generations);
    tile expected[LARGEST_TILE_GROUP] = {0};
    tile_window windows[LARGEST_TILE_GROUP] = {0};
    for (uint32_t n = 0; n < LARGEST_TILE_GROUP; n++) {
        awake[n] = TILES_ACROSS + 1 + n;
        for (uint32_t place = 0; place < TILES_AROUND; place++) {
            links[awake[n]].around[place] = place / 3 * TILES_ACROSS + n + place % 3;
        }
        expected[n] = tile_at(field, awake[n]);
        windows[n] = window_round(changed_pairs(&cells[awake[n]], &expected[n]));
    }
    tile next[LARGEST_TILE_GROUP] = {0};
    uint32_t changes[LARGEST_TILE_GROUP] = {0};
    test->tested->step_tiles(turns_of(test), &(tile_batch){cells, links, LARGEST_TILE_GROUP, generations,
                                                           awake, windows, next, changes});
    EXPECT(test->tally, memcmp(next, expected, sizeof expected) == 0);
    for (int n = 0; n < LARGEST_TILE_GROUP; n++) {
        const tile *before = &cells[awake[n]];
        uint32_t pairs = test->gates[0].kind == GATES_OF_DIAGRAM ? changed_pairs(before, &expected[n]) : 0;
        EXPECT(test->tally, changes[n] == (reach_of_changes(before, &expected[n]) | pairs << TILES_AROUND));
    }
}

// A soup, and then a few lone cells, whose deaths only some neighbours can see.
static void test_tiles(trial *test, int generations) {
    plain_field field = soup(test, TILES_ACROSS * TILE_SIDE, 3 * TILE_SIDE);
    check_tiles(test, &field, generations);
    for (int64_t n = 0; n < field.shape.width * field.shape.height; n++) {
        field.cells[n] = next_random(&test->random) % 300 == 0;
    }
    check_tiles(test, &field, generations);
    plain_free(&field);
}

// Each tile has a patch of soup, at a height of its own.
static void test_tiles_with_windows(trial *test, int rows, int generations) {
    plain_field field = soup(test, TILES_ACROSS * TILE_SIDE, 3 * TILE_SIDE);
    for (int left = 0; left < field.shape.width; left += TILE_SIDE) {
        int top = TILE_SIDE - rows + (int)(next_random(&test->random) % (TILE_SIDE + rows));
        for (int n = 0; n < 3 * TILE_SIDE * TILE_SIDE; n++) {
            int x = n % TILE_SIDE;
            int y = n / TILE_SIDE;
            field.cells[y * field.shape.width + left + x] &=
                y >= top && y < top + rows && x >= TILE_HALO && x < TILE_SIDE - TILE_HALO;
        }
    }
    check_tiles(test, &field, generations);
    plain_free(&field);
}

// Steps the field, and frees it.
static void check_leaves(trial *test, plain_field field, int generations) {
    leaf leaves[4] = {0};
    for (int n = 0; n < 4; n++) {
        leaves[n] = leaf_cut_from(&field, n % 2 * LEAF_SIDE, n / 2 * LEAF_SIDE);
    }
    leaf middle = {0};
    const leaf *const four[4] = {&leaves[0], &leaves[1], &leaves[2], &leaves[3]};
    test->tested->step_leaves(turns_of(test), four, generations, &middle);
    step_in_turns(test, &field, generations);
    leaf expected = leaf_cut_from(&field, LEAF_SIDE / 2, LEAF_SIDE / 2);
    EXPECT(test->tally, memcmp(&middle, &expected, sizeof middle) == 0);
    plain_free(&field);
}

static void test_leaves(trial *test, int generations) {
    check_leaves(test, soup(test, 2 * LEAF_SIDE, 2 * LEAF_SIDE), generations);
}

// Small soups, under tables near Life's, so that rows fall asleep and are woken again.
static void test_leaves_that_settle(trial *test, bool takes_turns, int generations) {
    for (int turn = 0; turn < 2; turn++) {
        rule_table near_life = plain_table(conway());
        for (int change = 0; change < 25; change++) {
            near_life.next[1 + next_random(&test->random) % (NEIGHBOURHOODS - 1)] ^= 1;
        }
        test->tables[turn] = turn == 0 || takes_turns ? near_life : test->tables[0];
        test->gates[turn] = circuit_of(&test->tables[turn]);
    }
    plain_field field = soup(test, 2 * LEAF_SIDE, 2 * LEAF_SIDE);
    uint64_t rows = 0;
    uint64_t columns = 0;
    for (int side = 1; side <= 3; side++) {
        rows |= low_bits(side) << next_random(&test->random) % 64;
        columns |= low_bits(side) << next_random(&test->random) % 64;
    }
    for (int n = 0; n < 64 * 64; n++) {
        field.cells[n] &= rows >> n / 64 & columns >> n % 64 & 1;
    }
    check_leaves(test, field, generations);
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

static void test_rule(trial *test, rule_table first, rule_table second, int variant) {
    test->tables[0] = first;
    test->tables[1] = second;
    test->gates[0] = circuit_of(&first);
    test->gates[1] = circuit_of(&second);
    EXPECT(test->tally, test->gates[0].kind == test->gates[1].kind);
    test_all_512_neighbourhoods(test);
    test_blocks_of_each_height(test);
    test_stacks_of_each_size(test);
    test_tiles(test, TILE_HALO - variant % TILE_HALO);
    test_leaves(test, 16 >> variant);
    test_leaves(test, 15 - 2 * variant);
}

// Its diagram skips most places.
static rule_table blind_but_for(rule_table table, unsigned places) {
    for (unsigned n = 0; n < NEIGHBOURHOODS; n++) {
        table.next[n] = table.next[n & places];
    }
    return table;
}

static rule_table random_counts(trial *test) { return plain_table(random_rule(&test->random, true)); }

// Life, but for some entries, and those that are the same upside down.
static rule_table near_life_both_ways_up(trial *test, int changes) {
    rule_table table = plain_table(conway());
    for (int change = 0; change < changes; change++) {
        unsigned n = 1 + (unsigned)(next_random(&test->random) % (NEIGHBOURHOODS - 1));
        table.next[n] = table.next[orient_neighbourhood(n, ORIENTATION_NEGATES_Y)] = !table.next[n];
    }
    return table;
}

static void test_hashed_tables(trial *test) {
    int with_parts[MOST_PARTS + 1] = {0};
    for (int n = 0; n < TILE_SIDE; n++) {
        for (int turn = 0; turn < 2; turn++) {
            test->tables[turn] = near_life_both_ways_up(test, n % 3 == 0 ? 1 : n % 3 == 1 ? 3 : 200);
            test->gates[turn] = circuit_of_diagram(&test->tables[turn]);
        }
        with_parts[test->gates[0].hashed.parts]++;
        test_all_512_neighbourhoods(test);
        test_tiles_with_windows(test, n, 1 + n / 2 % TILE_HALO);
    }
    EXPECT(test->tally,
           with_parts[0] == 0 && with_parts[1] > 0 && with_parts[2] > 0 && with_parts[MOST_PARTS] > 0);
}

static void test_kernel(test_tally *tally, const kernel *tested) {
    trial test = {.tally = tally, .tested = tested, .random = 1};
    printf("kernel %s\n", tested->name);
    test_rule(&test, plain_table(conway()), plain_table(conway()), 0);
    for (int generations = 1; generations < LEAF_SIDE / 2; generations++) {
        test_leaves(&test, generations);
    }
    for (int n = 0; n <= RULES; n++) {
        rule_table counts = random_counts(&test);
        rule_table any = random_table(&test.random);
        test_rule(&test, counts, n % 2 == 0 ? random_counts(&test) : counts, n);
        test_rule(&test, any, n % 2 == 0 ? random_table(&test.random) : any, n);
    }
    rule_table table = random_table(&test.random);
    test_rule(&test, blind_but_for(table, VON_NEUMANN_NEIGHBOURS), blind_but_for(table, 0701), 0);
    test_hashed_tables(&test);
    for (int64_t count = 0; count < 200; count++) {
        test_packing(&test, count);
    }
    for (int n = 0; n < 256; n++) {
        test_leaves_that_settle(&test, n % 3 == 0, 1 + n % 16);
    }
}

int main(void) {
    test_tally tally = {0};
    for (size_t n = 0; kernel_at(n) != NULL; n++) {
        if (kernel_at(n)->needs <= cpu_level_here()) {
            test_kernel(&tally, kernel_at(n));
        }
    }
    test_kernel(&tally, &software_avx512_kernel);
    return test_summary(&tally, "kernels");
}
