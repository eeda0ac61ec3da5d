// Loading and saving from C: every format, refused input, a failing sink, and each allocation failing in
// turn.
#include <string.h>

#include "support.h"

static const char *const GLIDERS[] = {
    "!Name: Glider\n!A comment\n-#-\n--#\n###\n",
    "!Name: Glider\n+---+\n| # |\n|  #|\n|###|\n+---+\n",
    "A title\n4 5\n0 1 0\n0 0 1\n1 1 1\n",
    "5\n5 6\n6 7\n7 5\n7 6\n7 7\n-1 -1\n",
    "#CXRLE Pos=62,-2 Gen=7\n#N Glider\n#O Richard Guy\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n",
    "x = 3, y = 3, rule = B3/S23:P70,9\nbo$2bo$3o!\n",
    "!Name: Glider\n.O\n..O\nOOO\n",
    "#Life 1.05\n#D A comment\n#P -1 -1\n.*\n..*\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "[M2]\n#G 4\n.*$..*$***$\n4 0 0 0 1\n",
    "[M2]\n#R B3/S23:T20,20\n.*$..*$***$\n4 0 0 0 1\n",
    "xq4_153",
    "See https://catagolue.hatsya.com/object?apgcode=xq4_153&rule=b36s23.\nxs4_33/b3s23",
    "[code]#N A\nx = 3, y = 3\nbo$2bo$3o![/code]\nor x = 3, y = 1 3o! or x = 1, y = 1 1o!\n```\n!Name: B\nOO",
};

static const life_format WRITTEN[] = {LIFE_FORMAT_BOARD,   LIFE_FORMAT_RLE,     LIFE_FORMAT_CELLS,
                                      LIFE_FORMAT_LIFE105, LIFE_FORMAT_LIFE106, LIFE_FORMAT_MACROCELL,
                                      LIFE_FORMAT_FRAME,   LIFE_FORMAT_PBM};

static life_status load(const char *text, const life_options *options, life_universe **out) {
    return life_load(text, strlen(text), NULL, options, out, NULL);
}

static life_status save(life_universe *universe, life_format format, saved_file *file) {
    return life_save(universe, format, &(life_sink){saved_file_write, file}, NULL);
}

static bool has_population(life_universe *universe, int64_t expected) {
    life_int population;
    int64_t found = 0;
    return life_population(universe, &population, NULL) == LIFE_OK && life_int_to_i64(population, &found) &&
           found == expected;
}

// Gives whether an allocation was refused. The file holds what was saved, if anything was.
static bool convert(test_tally *tally, const char *seed, life_format format, size_t fail_at,
                    saved_file *file) {
    test_heap heap = {.fail_at = fail_at};
    life_options options = {.allocator = test_heap_allocator(&heap)};
    life_universe *universe = NULL;
    life_status status = load(seed, &options, &universe);
    EXPECT(tally, (status == LIFE_OK) == (universe != NULL));
    if (universe != NULL) {
        status = save(universe, format, file);
        heap.fail_at = 0;
        EXPECT(tally, has_population(universe, 5));
    }
    EXPECT(tally, status == LIFE_OK ? file->size > 0 : status == LIFE_NO_MEMORY && file->size == 0);
    life_free(universe);
    EXPECT(tally, test_heap_is_clean(&heap));
    return heap.refusals > 0;
}

static void test_conversion(test_tally *tally, const char *seed, life_format format) {
    saved_file right = {0};
    convert(tally, seed, format, 0, &right);
    life_universe *copy = NULL;
    EXPECT(tally,
           life_load(right.text, right.size, NULL, NULL, &copy, NULL) == LIFE_OK && has_population(copy, 5));
    life_free(copy);
    bool refused = true;
    for (size_t fail_at = 1; refused; fail_at++) {
        saved_file file = {0};
        refused = convert(tally, seed, format, fail_at, &file);
        EXPECT(tally, file.size == 0 || memcmp(file.text, right.text, sizeof file.text) == 0);
    }
}

static void test_every_conversion(test_tally *tally) {
    for (size_t i = 0; i < sizeof GLIDERS / sizeof *GLIDERS; i++) {
        for (size_t j = 0; j < sizeof WRITTEN / sizeof *WRITTEN; j++) {
            test_conversion(tally, GLIDERS[i], WRITTEN[j]);
        }
    }
}

static void test_refused_saves(test_tally *tally) {
    life_universe *universe = NULL;
    saved_file full = {.size = SAVED_FILE_SIZE};
    saved_file untouched = {0};
    if (EXPECT(tally, load("o5000$5000bo!", NULL, &universe) == LIFE_OK)) {
        EXPECT(tally, save(universe, LIFE_FORMAT_RLE, &full) == LIFE_WRITE_FAILED);
        EXPECT(tally, save(universe, LIFE_FORMAT_FRAME, &untouched) == LIFE_TOO_BIG);
        EXPECT(tally, save(universe, LIFE_FORMAT_APGCODE, &untouched) == LIFE_BAD_ARGUMENT);
        EXPECT(tally, untouched.size == 0);
    }
    life_free(universe);
}

static bool lives_on(const char *seed, life_request request, life_edges edges, int64_t width) {
    life_universe *universe = NULL;
    bool loaded =
        life_load(seed, seed != NULL ? strlen(seed) : 0, &request, NULL, &universe, NULL) == LIFE_OK;
    bool matches =
        loaded && life_get_info(universe).grid.edges == edges && life_get_info(universe).grid.width == width;
    life_free(universe);
    return matches;
}

static void test_homes(test_tally *tally) {
    EXPECT(tally, lives_on(NULL, (life_request){0}, LIFE_EDGES_TORUS, 80));
    EXPECT(tally, lives_on(NULL, (life_request){.rule = "B3/S23:P9,9"}, LIFE_EDGES_DEAD, 9));
    EXPECT(tally, lives_on("3o!", (life_request){0}, LIFE_EDGES_PLANE, 0));
    EXPECT(tally, lives_on("3o!", (life_request){.home = LIFE_HOME_FIELD}, LIFE_EDGES_TORUS, 80));
    EXPECT(tally, lives_on("###", (life_request){.home = LIFE_HOME_PLANE}, LIFE_EDGES_PLANE, 0));
    EXPECT(tally, lives_on("###", (life_request){.width = 7, .height = 7, .home = LIFE_HOME_PLANE},
                           LIFE_EDGES_TORUS, 7));
}

static size_t end_of(const char *text) { return life_seed_end(text, strlen(text)); }

static void test_seed_end(test_tally *tally) {
    EXPECT(tally, end_of("3 4\r\n-1 -1\r\ny\n") == strlen("3 4\r\n-1 -1\r\n"));
    EXPECT(tally, end_of("3 4 -1, -1") == strlen("3 4 -1, -1"));
    EXPECT(tally, end_of("3 4\n-1 -10\n") == 0);
    EXPECT(tally, end_of("#Life 1.06\n-1 -1\n0 0\n") == 0);
    EXPECT(tally, end_of("#Life 1.05\n#P -1 -1\n*\n") == 0);
}

static void test_names(test_tally *tally) {
    EXPECT(tally, strcmp(life_format_name(LIFE_FORMAT_MACROCELL), "mc") == 0);
    EXPECT(tally, life_format_name(LIFE_FORMAT_TAGS + 1) == NULL);
}

static void test_wrappings_are_known_by_their_marks(test_tally *tally) {
    EXPECT(tally, strcmp(life_seed_wrapping("\xFF\xFE\0\0", 4), "UTF-32") == 0);
    EXPECT(tally, strcmp(life_seed_wrapping("\xFF\xFE\0\0", 3), "UTF-16") == 0);
    EXPECT(tally, life_seed_wrapping("\x1F\x8B", 1) == NULL && life_seed_wrapping("GIF89a", 6) == NULL);
}

static void test_a_raster_is_placed_by_its_tags(test_tally *tally) {
    const uint8_t cells[] = {0, 2, 0, 0, 0, 3};
    life_raster seed = {cells, 3, 2, "#R /2/4\n#P -5 7\n#G 12"};
    life_universe *universe = NULL;
    if (EXPECT(tally, life_load_raster(&seed, NULL, NULL, &universe, NULL) == LIFE_OK)) {
        uint8_t found[sizeof cells] = {0};
        life_get_cells(universe, &(life_window){life_int_of(-5), life_int_of(7), 3, 2}, found, NULL);
        EXPECT(tally,
               memcmp(found, cells, sizeof cells) == 0 && life_get_info(universe).generation.words[0] == 12);
    }
    life_free(universe);
    EXPECT(tally,
           life_load_raster(&seed, &(life_request){.rule = "/2/3"}, NULL, &universe, NULL) == LIFE_BAD_SEED);
}

static void test_picks(test_tally *tally) {
    const char post[] = "One:\n[code]o$o![/code]\nTwo:\nx = 3, y = 1\n3o!\n#Life 1.06\n0 0\n0 1\n1 0\n1 1";
    const int64_t populations[] = {3, 2, 3, 4};
    life_universe *universe = NULL;
    for (size_t pick = 0; pick < 4; pick++) {
        life_choice choice = {0};
        life_request request = {.pick = pick, .choice = &choice};
        life_status status = life_load(post, strlen(post), &request, NULL, &universe, NULL);
        EXPECT(tally, status == LIFE_OK && has_population(universe, populations[pick]));
        EXPECT(tally, choice.count == 3 && choice.number == (pick != 0 ? pick : 2));
        life_free(universe);
    }
    EXPECT(tally,
           life_load(post, strlen(post), &(life_request){.pick = 4}, NULL, &universe, NULL) == LIFE_BAD_SEED);
    EXPECT(tally,
           life_is_apgcode("xq4_153/b3s23") && !life_is_apgcode("xq4_153.rle") && !life_is_apgcode(""));
}

// A board is read twice if it has decoration, and its first line then lies in a copy of the text.
static void test_a_coloured_frame_keeps_its_rule(test_tally *tally) {
    test_heap heap = {0};
    life_options options = {.allocator = test_heap_allocator(&heap)};
    life_universe *universe = NULL;
    const char *frame = "Generation 0, population 3, rule R2,C0,S2-3,B3\n\x1b[31m#\x1b[0m--\n-#-\n--#\n";
    if (EXPECT(tally, load(frame, &options, &universe) == LIFE_OK)) {
        EXPECT(tally, strcmp(life_rule_describe(life_get_info(universe).rule).text, "R2,C0,S2-3,B3") == 0);
        EXPECT(tally, has_population(universe, 3));
    }
    life_free(universe);
    EXPECT(tally, test_heap_is_clean(&heap));
}

int main(void) {
    test_tally tally = {0};
    test_wrappings_are_known_by_their_marks(&tally);
    test_every_conversion(&tally);
    for (size_t i = 0; i < sizeof GLIDERS / sizeof *GLIDERS; i++) {
        test_files_cut_short(&tally, GLIDERS[i]);
    }
    test_refused_saves(&tally);
    test_homes(&tally);
    test_seed_end(&tally);
    test_names(&tally);
    test_picks(&tally);
    test_a_coloured_frame_keeps_its_rule(&tally);
    test_a_raster_is_placed_by_its_tags(&tally);
    return test_summary(&tally, "formats");
}
