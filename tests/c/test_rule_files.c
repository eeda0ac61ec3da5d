// The reader of `.rule` files. A neighbourhood is written as nine digits, row by row.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rules/files/rule_file.h"
#include "rules/files/transitions.h"
#include "support.h"

#define TABLE(states, neighbourhood, symmetry) \
    "@RULE T\n@TABLE\nn_states:" #states "\nneighborhood:" #neighbourhood "\nsymmetries:" #symmetry "\n"
#define LINE TABLE(4, oneDimensional, none)
#define TREE(nodes) "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=" #nodes "\n"
#define COPIES_NORTH TREE(9) "1 0 0\n1 1 1\n2 0 0\n2 1 1\n# half\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n"
#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct {
    life_allocator allocator;
    life_status status;
    life_report report;
    rule_definition definition;
} reading;

static void read_into(reading *out, const char *text, test_heap *heap) {
    *out = (reading){.allocator = heap != NULL ? test_heap_allocator(heap) : allocator_of(NULL)};
    rule_origin origin = rule_origin_of(span_of(text), "a test");
    origin.seed_line = 1;  // so that the report has the line
    out->status = define_by_file(&origin, &out->allocator, &out->definition, &out->report);
}

static int next_state(const reading *rule, const char *digits) {
    uint8_t cells[PLACES];
    for (int place = 0; place < PLACES; place++) {
        cells[place] = (uint8_t)(digits[place] - '0');
    }
    return rule->status == LIFE_OK ? state_tree_next(&rule->definition.data->tree, cells) : -1;
}

static bool gives(const char *text, const char *digits, int expected) {
    reading rule;
    read_into(&rule, text, NULL);
    int next = next_state(&rule, digits);
    rule_free_data(&rule.definition);
    return next == expected;
}

static bool is_refused(const char *text, life_status status, int64_t line, const char *cause) {
    test_heap heap = {0};
    reading rule;
    read_into(&rule, text, &heap);
    rule_free_data(&rule.definition);
    bool is_right =
        rule.status == status && rule.report.line == line && strstr(rule.report.error, cause) != NULL;
    if (!is_right) {
        printf("wanted '%s', but got line %d: %s\n", cause, (int)rule.report.line, rule.report.error);
    }
    return is_right && test_heap_is_clean(&heap);
}

static bool is_text(span text, const char *expected) {
    return span_length(text) == strlen(expected) && memcmp(text.start, expected, strlen(expected)) == 0;
}

// Where a 1 and a 2 give birth, with all else empty: pairs of places, the 1's and then the 2's.
static void list_births(const reading *rule, const char *places, char *pairs) {
    for (const char *one = places; *one != '\0'; one++) {
        for (const char *two = places; *two != '\0'; two++) {
            char digits[] = "000000000";
            digits[*one - '0'] = '1';
            digits[*two - '0'] = '2';
            if (next_state(rule, digits) == 1) {
                *pairs++ = *one;
                *pairs++ = *two;
                *pairs++ = ' ';
            }
        }
    }
}

static void test_symmetries(test_tally *tally) {
    static const char *const CASES[][3] = {
        {TABLE(3, vonNeumann, none) "012001", "1357", "15 "},
        {TABLE(3, vonNeumann, reflect_horizontal) "012001", "1357", "13 15 "},
        {TABLE(3, vonNeumann, rotate4) "012001", "1357", "15 31 57 73 "},
        {TABLE(3, vonNeumann, rotate4reflect) "012001", "1357", "13 15 31 37 51 57 73 75 "},
        {TABLE(3, vonNeumann, permute) "012001", "1357", "13 15 17 31 35 37 51 53 57 71 73 75 "},
        {TABLE(3, Moore, none) "0120000001", "01235678", "12 "},
        {TABLE(3, Moore, reflect_horizontal) "0120000001", "01235678", "10 12 "},
        {TABLE(3, Moore, rotate4) "0120000001", "01235678", "12 30 58 76 "},
        {TABLE(3, Moore, rotate4reflect) "0120000001", "01235678", "10 12 30 36 52 58 76 78 "},
        {TABLE(3, Moore, rotate8) "0120000001", "01235678", "01 12 25 30 58 63 76 87 "},
        {TABLE(3, Moore, rotate8reflect) "0120000001", "01235678",
         "01 03 10 12 21 25 30 36 52 58 63 67 76 78 85 87 "},
        {TABLE(3, Moore, permute) "0120000001", "058", "05 08 50 58 80 85 "},
        {TABLE(3, hexagonal, none) "01200001", "01235678", "15 "},
        {TABLE(3, hexagonal, rotate2) "01200001", "01235678", "15 73 "},
        {TABLE(3, hexagonal, rotate3) "01200001", "01235678", "15 30 87 "},
        {TABLE(3, hexagonal, rotate6) "01200001", "01235678", "01 15 30 58 73 87 "},
        {TABLE(3, hexagonal, rotate6reflect) "01200001", "01235678", "01 03 10 15 30 37 51 58 73 78 85 87 "},
        {TABLE(3, hexagonal, permute) "01200001", "02678", "07 08 70 78 80 87 "},
        {TABLE(3, oneDimensional, none) "0121", "01235678", "35 "},
        {TABLE(3, oneDimensional, reflect) "0121", "01235678", "35 53 "},
        {TABLE(3, oneDimensional, permute) "0121", "01235678", "35 53 "},
    };
    for (size_t n = 0; n < COUNT(CASES); n++) {
        reading rule;
        read_into(&rule, CASES[n][0], NULL);
        char pairs[3 * PLACES * PLACES] = "";
        list_births(&rule, CASES[n][1], pairs);
        EXPECT(tally, strcmp(pairs, CASES[n][2]) == 0);
        EXPECT(tally, rule.definition.is_hexagonal == (strstr(CASES[n][0], "hexagonal") != NULL));
        EXPECT(tally, strcmp(rule.definition.family, "table") == 0);
        rule_free_data(&rule.definition);
    }
    EXPECT(tally, gives(TABLE(3, hexagonal, none) "01200001", "012002100", 1));
    EXPECT(tally, gives(TABLE(3, oneDimensional, none) "0121", "222102111", 1));
}

static void test_matching(test_tally *tally) {
    EXPECT(tally, gives(LINE "0,1,2,3\n0,1,2,1", "000102000", 3));
    EXPECT(tally, gives(LINE "0,1,2,3", "000122000", 2));
    EXPECT(tally, gives(LINE "var a={1,2}\n0,a,a,3", "000202000", 3));
    EXPECT(tally, gives(LINE "var a={1,2}\n0,a,a,3", "000102000", 0));
    EXPECT(tally, gives(LINE "var a={1,2}\nvar b=a\n0,a,b,b", "000102000", 2));
    EXPECT(tally, gives(LINE "var a={3}\n0,1,1,a", "000101000", 3));
    EXPECT(tally, gives(LINE "var a={1}\n0,a,0,2\nvar a={a,3}\n0,a,0,1", "000300000", 1));
    EXPECT(tally, gives(LINE "var a={0,1}\n0,a,a,0\n0,0,0,1", "000000000", 0));
}

#define MIRRORED TABLE(3, oneDimensional, reflect)

static void test_order_of_bound_values(test_tally *tally) {
    EXPECT(tally, gives(MIRRORED "var a={2,1}\nvar b={1,2}\n0,a,b,a", "000102000", 2));
    EXPECT(tally, gives(MIRRORED "var a={1,2}\nvar b={1,2}\n0,a,b,a", "000201000", 1));
    // Both are bound here, and the one whose name sorts last keeps its first value.
    EXPECT(tally, gives(TABLE(3, vonNeumann, rotate4) "var a={1,2}\nvar b=a\n0,a,b,a,b,a", "010202010", 2));
    EXPECT(tally, gives(TABLE(3, vonNeumann, rotate4) "var a={1,2}\nvar B=a\n0,a,B,a,B,a", "010202010", 1));
}

static void test_life_by_permuting(test_tally *tally) {
    reading rule;
    read_into(&rule,
              TABLE(2, Moore, permute) "0111000001\n1110000001\n1111000001\nvar a={0,1}\nvar b=a\nvar c=a\n"
                                       "var d=a\nvar e=a\nvar f=a\nvar g=a\nvar h=a\n1,a,b,c,d,e,f,g,h,0",
              NULL);
    for (unsigned alive = 0; alive < NEIGHBOURHOODS; alive++) {
        char digits[PLACES];
        for (int place = 0; place < PLACES; place++) {
            digits[place] = alive & value_of_place(place) ? '1' : '0';
        }
        int neighbours = count_places(alive & MOORE_NEIGHBOURS);
        EXPECT(tally,
               next_state(&rule, digits) == (neighbours == 3 || (neighbours == 2 && alive & THE_CELL)));
    }
    rule_free_data(&rule.definition);
}

static void test_ways_of_writing(test_tally *tally) {
    static const char *const TEXTS[] = {
        LINE "0123",
        LINE "0 1\t2 3",
        LINE "0, 1, 2, 3, extra # and a comment",
        LINE "var a{1}\nvar b = { 2 }\n0,a,b,3\n@ICONS\n\"AB\"\n@TREE\nnot read",
        "\xEF\xBB\xBF@RULE T\r\n\r\nby Ren\xE9\r\n@TABLE \r\nneighborhood: oneDimensional\r\nsymmetries: "
        "none\r\n"
        "n_states: 4 # caf\xE9\r\n0,\xA0"
        "1,2,3\r\n",
    };
    for (size_t n = 0; n < COUNT(TEXTS); n++) {
        EXPECT(tally, gives(TEXTS[n], "000102000", 3));
        EXPECT(tally, is_text(rule_file_name(span_of(TEXTS[n])), "T"));
        EXPECT(tally, rule_file_has_transitions(span_of(TEXTS[n])));
    }
}

static void test_trees(test_tally *tally) {
    reading rule;
    read_into(&rule, COPIES_NORTH "@TABLE\nnot read", NULL);
    EXPECT(tally, strcmp(rule.definition.family, "tree") == 0 && rule.definition.data->tree.neighbours == 4);
    EXPECT(tally, next_state(&rule, "010000000") == 1 && next_state(&rule, "101111111") == 0);
    rule_free_data(&rule.definition);
    const char *bare = "@RULE Bare-shared\nIt has no @TABLE\n@COLORS\n";
    EXPECT(tally, is_refused(bare, LIFE_BAD_RULE, 1, "no @TABLE or @TREE"));
    EXPECT(tally,
           !rule_file_has_transitions(span_of(bare)) && rule_file_has_transitions(span_of(COPIES_NORTH)));
}

static const struct {
    const char *text;
    int line;
    const char *cause;
} MISTAKES[] = {
    {"", 1, "@RULE"},
    {"\n@RULE\n", 2, "name"},
    {"@RULE T\n@TABLE\n", 2, "n_states is missing"},
    {"@RULE T\n@TABLE\nn_states:2\nneighborhood:Moore\n0,1", 5, "symmetries is missing"},
    {"@RULE T\n@TABLE\nsymmetries:none", 3, "before"},
    {TABLE(257, Moore, none), 3, "from 2 to 256, not '257'"},
    {TABLE(2, Margolus, none), 4, "not 'Margolus'"},
    {TABLE(2, vonNeumann, rotate8), 5, "'rotate8' is not among"},
    {LINE "0123\nneighborhood:Moore", 7, "changes the neighborhood"},
    {TABLE(2, Moore, rotate8) "neighborhood:vonNeumann\n012001", 7, "not among the symmetries of vonNeumann"},
    {LINE "\n0,1,2", 7, "needs 4 entries"},
    {LINE "0124", 6, "from 0 to 3, not '4'"},
    {LINE "0,4x,2,3", 6, "not '4'"},
    {LINE "0,a,2,3", 6, "'a' is neither"},
    {LINE "var a={}", 6, "a name and states"},
    {LINE "var a={-1}", 6, "not '-1'"},
    {LINE "var a={1,2}\n0,1,1,a", 7, "result 'a'"},
    {"@RULE T\n@TREE\n1 0 0", 3, "must begin with"},
    {"@RULE T\n@TREE\nnum_neighbors=6", 3, "4 or 8"},
    {TREE(2) "num_states=3", 6, "twice"},
    {TREE(2) "1 0 0", 2, "only 1"},
    {TREE(1) "1 0 0\n1 0 0", 7, "there are more"},
    {TREE(1) "1 0", 6, "needs 2 entries"},
    {TREE(1) "1 0 0 0", 6, "only 2 entries"},
    {TREE(1) "1 0 2", 6, "not '2'"},
    {TREE(1) "1 0 1x", 6, "not '1x'"},
    {TREE(1) "2 0 0", 6, "first node"},
    {TREE(2) "1 0 0\n2 0 1", 7, "an earlier node"},
    {TREE(2) "1 0 0\n3 0 0", 7, "level 2 is needed"},
    {TREE(2) "1 0 0\n2 0 0", 7, "must have level 5"},
};

static void test_mistakes(test_tally *tally) {
    for (size_t n = 0; n < COUNT(MISTAKES); n++) {
        EXPECT(tally, is_refused(MISTAKES[n].text, LIFE_BAD_RULE, MISTAKES[n].line, MISTAKES[n].cause));
    }
}

static char *write_every_state(char *at, const char *name) {
    at += snprintf(at, LIFE_MESSAGE_SIZE, "var %s={", name);
    for (int state = 0; state < LIFE_MAX_STATES; state++) {
        at += snprintf(at, sizeof "255,", "%d,", state);
    }
    return copy_text(at, "}\n");
}

static void test_limits(test_tally *tally, char *text) {
    copy_text(write_every_state(copy_text(text, TABLE(256, Moore, none)), "a"),
              "var b=a\nvar c=a\n1,a,a,b,b,c,c,0,0,1");
    EXPECT(tally, is_refused(text, LIFE_TOO_BIG, 9, "more than 2000000 transitions"));
    char *end = copy_text(text, LINE);
    for (int n = 0; n <= 30000; n++) {
        end = copy_text(end, "var a=1\n");
    }
    EXPECT(tally, is_refused(text, LIFE_TOO_BIG, 30006, "at most 30000 variables"));
    memset(text, '#', MOST_RULE_FILE_BYTES + 1);
    EXPECT(tally, is_refused(text, LIFE_TOO_BIG, 1, "at most 16 MiB"));
}

static life_status status_within(int64_t bytes, int64_t effort) {
    life_allocator allocator = allocator_of(NULL);
    transition_store store = transition_store_of(2, false, &allocator);
    transition added = {.neighbours = {1, 0}, .count = 2, .result = 1};
    transition_store_add(&store, added);
    transition_store_split(&store, SIZE_MAX);
    state_tree tree;
    unsigned west_and_east = value_of_place(3) | value_of_place(5);
    life_status status = compile_transitions(&store, west_and_east, (compile_budget){bytes, effort}, &tree);
    list_free(&tree.entries);
    transition_store_free(&store);
    return status;
}

static void test_budget(test_tally *tally) {
    EXPECT(tally, status_within(9999, 9999) == LIFE_OK);
    EXPECT(tally, status_within(1999, 9999) == LIFE_TOO_BIG);
    EXPECT(tally, status_within(9999, 999) == LIFE_TOO_BIG);
}

// Listing the orders of these neighbours would take 8! transitions a line.
static void test_permuting_many_states(test_tally *tally, char *text) {
    copy_text(write_every_state(copy_text(text, TABLE(256, Moore, permute)), "a"), "0,1,2,3,4,5,6,7,a,255");
    reading rule;
    read_into(&rule, text, NULL);
    const uint8_t cells[PLACES] = {7, 200, 1, 3, 0, 6, 2, 5, 4};
    EXPECT(tally, rule.status == LIFE_OK && state_tree_next(&rule.definition.data->tree, cells) == 255);
    EXPECT(tally, next_state(&rule, "791306255") == 0);
    rule_free_data(&rule.definition);
}

// No tree can hold which of these lines are still in play, so the table is matched as it runs.
static void test_many_states_with_few_transitions(test_tally *tally, char *text) {
    char *end = write_every_state(copy_text(text, TABLE(256, Moore, rotate8)), "a");
    end = copy_text(end, "var b=a\nvar c=a\nvar d=a\nvar e=a\nvar f=a\nvar g=a\n");
    for (int n = 1; n < 60; n++) {
        end += snprintf(end, LIFE_MESSAGE_SIZE, "a,%d,b,c,d,%d,e,f,g,%d\n", n, n + 1, n + 100);
    }
    test_heap heap = {0};
    reading rule;
    read_into(&rule, text, &heap);
    EXPECT(tally, rule.status == LIFE_OK && rule.definition.data->tree.unbuilt != NULL);
    EXPECT(tally, next_state(&rule, "700090008") == 107 && next_state(&rule, "700090080") == 9);
    rule_free_data(&rule.definition);
    EXPECT(tally, test_heap_is_clean(&heap));
}

static rule_definition styled(const char *shared, const char *own, const char *user) {
    life_allocator allocator = allocator_of(NULL);
    rule_origin origin = {span_of("T"), "a test", {span_of(shared), span_of(own), span_of(user)}, true, 0};
    rule_definition rule;
    if (define_by_file(&origin, &allocator, &rule, NULL) != LIFE_OK) {
        rule_free_data(&rule);
    }
    return rule;
}

static bool has_colours(rule_definition rule, const uint32_t *expected) {
    bool same = rule.data != NULL &&
                memcmp(rule.data->colours, expected, (size_t)rule.states * sizeof *expected) == 0;
    rule_free_data(&rule);
    return same;
}

static void test_colours(test_tally *tally) {
    const char *own = TABLE(
        5, Moore, none) "@COLORS\n# grey\n1 9 9 9\n1 10 20 30 dark\n2 300 0 0\n7 1 1 1\n@NAMES\n3 1 1 1";
    const char *shared = "@RULE T-shared\n@COLORS\n2 1 1 1\n0 0 90 30 60 0\n3 4 5 6";
    const uint32_t alone[] = {0, 0x0a141e, usual_colour(2, 5), usual_colour(3, 5), usual_colour(4, 5)};
    const uint32_t with_others[] = {0x070809, 0x0a141e, 0x0a143c, 0x040506, 0x1e3c00};
    const uint32_t short_gradient[] = {0, 0x010203};
    EXPECT(tally, has_colours(styled("", own, ""), alone));
    EXPECT(tally, has_colours(styled(shared, own, "@RULE T\n@COLORS\n0 7 8 9"), with_others));
    EXPECT(tally, has_colours(styled("", TABLE(2, Moore, none) "@COLORS\n1 2 3 4 5 6", ""), short_gradient));
}

static void test_names(test_tally *tally) {
    rule_definition rule = styled(
        "@NAMES\n1 no\n3 shared\n999 none",
        TABLE(13, Moore, none) "@NAMES\r\n# 2 no\r\n1  wire #1 \r\n4 no\r\n12 twelve\r\n@COLORS\n2 0 0 0",
        "@NAMES\n4 mine");
    EXPECT(tally, strcmp(rule_state_name(&rule, 1), "wire #1") == 0);
    EXPECT(tally, strcmp(rule_state_name(&rule, 2), "") == 0);
    EXPECT(tally, strcmp(rule_state_name(&rule, 3), "shared") == 0);
    EXPECT(tally, strcmp(rule_state_name(&rule, 4), "mine") == 0);
    EXPECT(tally, strcmp(rule_state_name(&rule, 12), "twelve") == 0);
    rule_free_data(&rule);
}

static void test_each_allocation_failing(test_tally *tally, const char *text, const char *digits,
                                         int expected) {
    bool was_refused = true;
    for (size_t call = 1; was_refused; call++) {
        test_heap heap = {.fail_at = call};
        reading rule;
        read_into(&rule, text, &heap);
        was_refused = heap.refusals > 0;
        EXPECT(tally, was_refused
                          ? rule.status == LIFE_NO_MEMORY && strstr(rule.report.error, "memory") != NULL
                          : call > 1 && next_state(&rule, digits) == expected);
        rule_free_data(&rule.definition);
        EXPECT(tally, test_heap_is_clean(&heap));
    }
}

int main(void) {
    test_tally tally = {0};
    test_symmetries(&tally);
    test_matching(&tally);
    test_order_of_bound_values(&tally);
    test_life_by_permuting(&tally);
    test_ways_of_writing(&tally);
    test_trees(&tally);
    test_mistakes(&tally);
    char *room = calloc(MOST_RULE_FILE_BYTES + 2, 1);
    if (EXPECT(&tally, room != NULL) && room != NULL) {
        test_permuting_many_states(&tally, room);
        test_many_states_with_few_transitions(&tally, room);
        test_limits(&tally, room);
    }
    free(room);
    test_budget(&tally);
    test_colours(&tally);
    test_names(&tally);
    test_each_allocation_failing(&tally, COPIES_NORTH, "010000000", 1);
    test_each_allocation_failing(&tally, TABLE(9, Moore, permute) "var a={7,8}\n0,1,2,3,4,5,6,0,a,a",
                                 "123405608", 8);
    return test_summary(&tally, "rule files");
}
