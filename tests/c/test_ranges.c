// Larger than Life: its spellings and faults, and each kernel against a plain weighted count.
#include <stdio.h>
#include <stdlib.h>

#include "base/system.h"
#include "kernels/kernel.h"
#include "reference.h"
#include "rules/families/families.h"
#include "support.h"

extern const kernel software_avx512_kernel;

enum { TEXT_SIZE = 8192, MOST_REACH = 12, MOST_STATES_TRIED = 5, LISTED_SUMS = 700 };

static rule_reader read_text(const char *text, const life_allocator *allocator, rule_definition *out) {
    rule_reader reader = {.rest = span_of(text), .allocator = allocator};
    larger_family.read(&reader, out);
    return reader;
}

// ---- The text ----

static void test_spellings(test_tally *tally, const life_allocator *allocator) {
    static const char *const PAIRS[][2] = {
        {"r5, c2, m1, s34..58, b34..45, nm", "R5,C0,M1,S34..58,B34..45,NM"},
        {"5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"},
        {"R5,B34..45,S33..57", "R5,C0,M0,S33..57,B34..45,NM"},
        {"R2,C1,S7,3,2-4,B6,5,NM", "R2,C0,S2-4,7,B5-6"},
        {"R2,C256,S,B,N+", "R2,C256,S,B,N+"},
        {"R2,C0,M1,S0,3-4,9,B3", "R2,C0,S2-3,8,B3"},
        {"R1,C2,M1,S3..9,B4..5,9", "R1,C0,S2-8,B4-5"},
        {"R1,M1,S2,4,B7..9", "R1,C0,S1,3,B7-8"},
        {"R1,C0,S1,B2,N@a6l", "R1,C0,S1,B2,N@A6L"},
        {"R1,C3,S1,B2,Nw12345670ah,01f", "R1,C3,S1,B2,NW12345670A,01FH"},
    };
    for (size_t n = 0; n < 2 * sizeof PAIRS / sizeof PAIRS[0]; n++) {
        rule_definition rule;
        EXPECT(tally, larger_family.recognises(span_of(PAIRS[n / 2][n % 2])));
        EXPECT(tally, read_text(PAIRS[n / 2][n % 2], allocator, &rule).status == LIFE_OK &&
                          strcmp(rule_text(&rule), PAIRS[n / 2][1]) == 0);
        rule_free_data(&rule);
    }
    EXPECT(tally, !larger_family.recognises(span_of("23/3")) && !larger_family.recognises(span_of("R2D2")));
}

static void test_faults(test_tally *tally, const life_allocator *allocator) {
    static const char *const PAIRS[][2] = {
        {"R501,S1,B1", "from 1 to 500, not 501"},
        {"R1,C257,S1,B1", "not 257"},
        {"R1,M2,S1,B1", "M must be"},
        {"R1,M0,S1..9,B1..2", "S goes up to 9, but this neighbourhood counts at most 8"},
        {"R1,S1,B5,NN", "B goes up to 5"},
        {"R1,S3-2,B1", "from 3 to 2"},
        {"R1,S1-,B1", "a count at ',B1'"},
        {"R1,S99999999999999999999999,B1", "too large"},
        {"R1,S1,S2,B1", "S stands twice"},
        {"R1,S1", "before B"},
        {"R1,S1,B1,NQ", "at 'Q'"},
        {"R1,S1,B1,NMM", "'M' is left over"},
        {"R2,S1,B1,N@FF", "takes 6 hex digits, not 2"},
        {"R1,S1,B1,NW1111", "9 or 18"},
        {"R1,S1,B1,NW111111111,012", "2 weights, not 3"},
        {"5,34,45", "four counts"},
    };
    for (size_t n = 0; n < sizeof PAIRS / sizeof PAIRS[0]; n++) {
        rule_definition rule;
        rule_reader reader = read_text(PAIRS[n][0], allocator, &rule);
        EXPECT(tally, reader.status == LIFE_BAD_RULE);
        EXPECT(tally, strstr(reader.fault, PAIRS[n][1]) != NULL);
        rule_free_data(&rule);
    }
}

static void test_properties(test_tally *tally, const life_allocator *allocator) {
    static const struct {
        const char *text;
        unsigned symmetries;
        bool is_born_alone;
        bool survives_crowded;
        size_t taps;
        int sum_bytes;
    } CASES[] = {
        {"R7,S224,B1", 0xFF, false, true, 4, 1},
        {"R130,M1,S0..68120,B0..1", 0xFF, true, false, 4, 4},
        {"R100,S1,B1,NN", 0xFF, false, false, 8, 2},
        {"R20,S1,B1,NH", 0x99, false, false, 12, 2},
        {"R20,S1,B1,NL", 0x01, false, false, 16, 2},
        {"R255,S4294967296,B1,NG", 0xFF, false, true, 9, 8},
        {"R1,S0,B2,NW010000000,20", 0x03, true, true, 1, 1},
    };
    for (size_t n = 0; n < sizeof CASES / sizeof CASES[0]; n++) {
        rule_definition rule;
        EXPECT(tally, read_text(CASES[n].text, allocator, &rule).status == LIFE_OK);
        const range_rule *range = &rule.data->range;
        EXPECT(tally,
               range->symmetries == CASES[n].symmetries && range->is_born_alone == CASES[n].is_born_alone);
        EXPECT(tally, range->survives_crowded == CASES[n].survives_crowded);
        EXPECT(tally, range->taps[0].all.count == CASES[n].taps && range->sum_bytes == CASES[n].sum_bytes);
        rule_free_data(&rule);
    }
}

static void test_each_allocation_failing(test_tally *tally) {
    bool was_refused = true;
    for (size_t call = 1; was_refused; call++) {
        test_heap heap = {.fail_at = call};
        life_allocator allocator = test_heap_allocator(&heap);
        rule_definition rule;
        life_status status =
            read_text("R2,C3,S1,4-6,B3,9,NW1234567123456712345671234,012L", &allocator, &rule).status;
        was_refused = heap.refusals > 0;
        EXPECT(tally, status == (was_refused ? LIFE_NO_MEMORY : LIFE_OK));
        rule_free_data(&rule);
        EXPECT(tally, test_heap_is_clean(&heap));
    }
}

// ---- The kernels ----

typedef struct {
    char letter;
    int range;
    int states;
    bool flips;
    int weights[2 * MOST_REACH + 1][2 * MOST_REACH + 1];  // the cell itself is in the middle
    int state_weights[MOST_STATES_TRIED];
    bool becomes_one[2][LISTED_SUMS];  // by state, then by count
    char text[TEXT_SIZE];
} plain_rule;

static int below(uint64_t *random, int limit) { return (int)((next_random(random) >> 20) % (uint64_t)limit); }

static int plain_weight(char letter, int r, int x, int y) {
    const char letters[] = "MNC2BD+X*#HA3LG";
    const int weights[] = {1,
                           abs(x) + abs(y) <= r,
                           x * x + y * y <= r * r + r,
                           x * x + y * y <= r * r,
                           (x + y) & 1,
                           ~(x + y) & 1,
                           x * y == 0,
                           x * x == y * y,
                           x * y == 0 || x * x == y * y,
                           x * x == 1 || y * y == 1,
                           abs(x - y) <= r,
                           x * y == 0 || x == y,
                           (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0),
                           abs(x) <= (y >= 0 ? 2 * r - y : 2 * r + 1 + y),
                           (r + 1 - abs(x)) * (r + 1 - abs(y))};
    return x == 0 && y == 0 && letter != 'G' ? 0 : weights[strchr(letters, letter) - letters];
}

static void append(char *text, const char *format, int value) {
    snprintf(text + strlen(text), TEXT_SIZE - strlen(text), format, value);
}

// Gives the greatest count, and appends any digits to `text`.
static int choose_weights(plain_rule *rule, char *text, uint64_t *random) {
    int reach = rule->letter == 'L' ? 2 * rule->range : rule->range;
    int bits = 1;  // the leading one marks how many wait to be written
    int total = 0;
    for (int y = -rule->range; y <= rule->range; y++) {
        for (int x = -reach; x <= reach; x++) {
            int *weight = &rule->weights[MOST_REACH + y][MOST_REACH + x];
            if (rule->letter == 'W') {
                *weight = below(random, 1 << (rule->range + 2)) - (3 << rule->range) / 2;
                append(text, "%02x", *weight < 0 ? 0x80 - *weight : *weight);
            } else if (rule->letter != '@') {
                *weight = plain_weight(rule->letter, rule->range, x, y);
            } else if (x != 0 || y != 0) {
                *weight = below(random, 2);
                bits = 2 * bits + *weight;
                append(text, bits >= 16 ? "%x" : "", bits - 16);
                bits = bits >= 16 ? 1 : bits;
            }
            total += *weight > 0 ? *weight : 0;
        }
    }
    return total;
}

static void choose_rule(plain_rule *rule, uint64_t *random) {
    char digits[TEXT_SIZE] = "";
    int greatest = choose_weights(rule, digits, random);
    rule->state_weights[1] = 1;
    for (int state = 0; rule->letter == 'W' && state < rule->states; state++) {
        rule->state_weights[state] = state == 1 ? 1 + below(random, 15) : below(random, 3);
        append(digits, state == 0 ? ",%x" : "%x", rule->state_weights[state]);
    }
    append(rule->text, "R%d", rule->range);
    append(rule->text, ",C%d", rule->states);
    for (int state = 0; state < 2; state++) {
        append(rule->text, ",%c", "BS"[state]);
        for (int count = 0; count <= greatest && count < LISTED_SUMS; count++) {
            rule->becomes_one[state][count] = below(random, 2);
            bool is_first = is_letter((uint8_t)rule->text[strlen(rule->text) - 1]);
            append(rule->text, !rule->becomes_one[state][count] ? "" : is_first ? "%d" : ",%d", count);
        }
    }
    append(rule->text, ",N%c", rule->letter);
    for (const char *digit = digits; *digit != '\0'; digit++) {
        append(rule->text, "%c", *digit);
    }
    append(rule->text, rule->flips && rule->letter != 'L' ? "%c" : "", 'L');
}

static int plain_next(const plain_rule *rule, const uint8_t *cell, int64_t stride, bool is_odd) {
    int reach = rule->letter == 'L' ? 2 * rule->range : rule->range;
    int count = 0;
    for (int y = -rule->range; y <= rule->range; y++) {
        for (int x = -reach; x <= reach; x++) {
            int weight = rule->weights[MOST_REACH + (rule->flips && is_odd ? -y : y)][MOST_REACH + x];
            count += weight * rule->state_weights[cell[y * stride + x]];
        }
    }
    bool is_one = *cell < 2 && count >= 0 && count < LISTED_SUMS && rule->becomes_one[*cell][count];
    return is_one ? 1 : *cell == 0 ? 0 : (*cell + 1) % rule->states;
}

static byte_map random_map(int64_t width, int64_t height, int states, uint64_t *random) {
    byte_map map = {NULL, width, height, (width + 127) / 64 * 64};
    map.cells = system_allocate((size_t)(map.stride * height));
    for (int64_t n = 0; map.cells != NULL && n < map.stride * height; n++) {
        map.cells[n] = (uint8_t)below(random, below(random, 2) ? 2 : states);
    }
    return map;
}

static int count_wrong(const plain_rule *plain, const range_rule *rule, const range_job *job) {
    int wrong = 0;
    for (int64_t y = 0; y < job->after.height; y++) {
        const uint8_t *row = job->before.cells + (y + rule->reach_y) * job->before.stride + rule->reach_x;
        for (int64_t x = 0; x < job->after.width; x++) {
            wrong += job->after.cells[y * job->after.stride + x] !=
                     plain_next(plain, row + x, job->before.stride, (x + y + job->starts_odd) % 2);
        }
    }
    return wrong;
}

static void step_in_parts(const kernel *tested, const range_rule *rule, range_job job, uint64_t *random) {
    rectangle whole = rectangle_sized(0, 0, job.after.width, job.after.height);
    int columns = 64 * (1 + below(random, 3));
    int rows = 1 + below(random, 9);
    for (int y = 0; y < job.after.height; y += rows) {
        for (int x = 0; x < job.after.width; x += columns) {
            job.part = rectangle_overlap(whole, rectangle_sized(x, y, columns, rows));
            tested->step_range(rule, &job);
        }
    }
}

static bool steps_plainly(const kernel *tested, const plain_rule *plain, const range_rule *rule,
                          uint64_t *random) {
    int width = 1 + below(random, 140);
    int height = 1 + below(random, 9);
    range_job job = {.starts_odd = below(random, 2)};
    job.before = random_map(width + 2 * rule->reach_x, height + 2 * rule->reach_y, rule->states, random);
    job.after = random_map(width, height, rule->states, random);
    job.scratch = system_allocate((range_scratch_size(rule, width, height) + 63) / 64 * 64);
    bool agrees = job.before.cells != NULL && job.after.cells != NULL && job.scratch != NULL;
    if (agrees) {
        memset(job.scratch, 0xA5, range_scratch_size(rule, width, height));
        step_in_parts(tested, rule, job, random);
        agrees = count_wrong(plain, rule, &job) == 0;
    }
    system_free(job.before.cells);
    system_free(job.after.cells);
    system_free(job.scratch);
    return agrees;
}

// Wider sums than a rule needs give the same cells, so small rules can try every width.
static void test_kernel(test_tally *tally, const kernel *tested, const life_allocator *allocator) {
    const char letters[] = "MNC2BD+X*#HA3LG@W";
    uint64_t random = 1;
    for (size_t n = 0; n < 6 * strlen(letters); n++) {
        plain_rule plain = {.letter = letters[n / 6], .range = 1 + (int)(n % 6)};
        plain.range = plain.letter == 'W' && plain.range == 6 ? 3 : plain.range;
        plain.range *= is_one_of((uint8_t)plain.letter, "LGW") ? 1 : 1 + below(&random, 2);
        plain.states = below(&random, 2) ? 2 : 3 + below(&random, MOST_STATES_TRIED - 2);
        plain.flips = plain.letter == 'L' || (is_one_of((uint8_t)plain.letter, "@W") && n % 2 == 0);
        choose_rule(&plain, &random);
        rule_definition rule;
        bool is_read = EXPECT(tally, read_text(plain.text, allocator, &rule).status == LIFE_OK);
        for (; is_read && rule.data->range.sum_bytes <= 8; rule.data->range.sum_bytes *= 2) {
            EXPECT(tally, steps_plainly(tested, &plain, &rule.data->range, &random));
        }
        rule_free_data(&rule);
    }
}

int main(void) {
    test_tally tally = {0};
    test_heap heap = {0};
    life_allocator allocator = test_heap_allocator(&heap);
    test_spellings(&tally, &allocator);
    test_faults(&tally, &allocator);
    test_properties(&tally, &allocator);
    test_each_allocation_failing(&tally);
    for (size_t n = 0; kernel_at(n) != NULL; n++) {
        if (kernel_at(n)->needs <= cpu_level_here()) {
            test_kernel(&tally, kernel_at(n), &allocator);
        }
    }
    test_kernel(&tally, &software_avx512_kernel, &allocator);
    EXPECT(&tally, test_heap_is_clean(&heap));
    return test_summary(&tally, "ranges");
}
