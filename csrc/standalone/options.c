#include <ctype.h>
#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "standalone.h"

enum { DEFAULT_SPEED = 10, MIB_BITS = 20, HELP_INDENT = 24 };

// ---- Values ----

static bool read_count(const char *text, uint64_t least, uint64_t most, uint64_t *out) {
    life_int count = {{0}};
    bool good = life_count_parse(text, &count, NULL) == LIFE_OK;
    for (int n = 1; n < LIFE_INT_WORDS; n++) {
        good = good && count.words[n] == 0;
    }
    *out = count.words[0];
    return good && *out >= least && *out <= most;
}

// Reads a decimal such as 0.5, or a fraction such as 1/2.
static bool read_real(const char *text, double *out) {
    char *end = NULL;
    *out = strtod(text, &end);
    if (end != text && *end == '/') {
        *out /= strtod(end + 1, &end);
    }
    return end != text && *end == '\0' && isfinite(*out);
}

// In either case. The word is in lower case.
static bool spells_word(const char *text, const char *word) {
    size_t n = 0;
    while (word[n] != '\0' && tolower((unsigned char)text[n]) == word[n]) {
        n++;
    }
    return word[n] == '\0' && text[n] == '\0';
}

// The index of the text among `count` choices; -1 if it is none of them.
static int find_choice(const char *text, const char *const *choices, int count) {
    int index = count - 1;
    while (index >= 0 && !spells_word(text, choices[index])) {
        index--;
    }
    return index;
}

// ---- One function an option: each says whether its value is good ----

static bool set_size(options *out, const char *text) {
    char *rest = NULL;
    uint64_t width = strtoull(text, &rest, 10);
    uint64_t height = 0;
    bool good = isdigit((unsigned char)text[0]) && tolower((unsigned char)*rest) == 'x' &&
                width <= INT64_MAX && rest[1 + strspn(rest + 1, "0123456789")] == '\0' &&
                read_count(rest + 1, width == 0, INT64_MAX, &height);
    out->request.width = (int64_t)width;
    out->request.height = (int64_t)height;
    return good;
}

static bool set_edges(options *out, const char *text) {
    static const char *const names[] = {"torus", "dead", "klein", "cross", "sphere", "tube"};
    static const life_edges edges[] = {LIFE_EDGES_TORUS, LIFE_EDGES_DEAD,   LIFE_EDGES_KLEIN,
                                       LIFE_EDGES_CROSS, LIFE_EDGES_SPHERE, LIFE_EDGES_TUBE};
    int choice = find_choice(text, names, sizeof names / sizeof *names);
    out->request.edges = choice >= 0 ? edges[choice] : LIFE_EDGES_UNSET;
    return choice >= 0;
}

static bool set_rule(options *out, const char *text) {
    out->request.rule = text;
    return text[0] != '\0';
}

static bool set_random(options *out, const char *text) {
    out->random = true;
    return read_real(text, &out->density) && out->density >= 0 && out->density <= 1;
}

static bool set_rng(options *out, const char *text) {
    out->has_rng = true;
    return read_count(text, 0, UINT64_MAX, &out->rng);
}

static bool set_from(options *out, const char *text) {
    life_format format = LIFE_FORMAT_BOARD;
    while (life_format_name(format) != NULL && !spells_word(text, life_format_name(format))) {
        format++;
    }
    out->request.format = format;
    return life_format_name(format) != NULL && format != LIFE_FORMAT_FRAME && format != LIFE_FORMAT_TAGS;
}

static bool set_alive(options *out, const char *text) {
    out->request.alive = text;
    return text[0] != '\0';
}

static bool set_pick(options *out, const char *text) {
    uint64_t number = 0;
    bool good = read_count(text, 1, SIZE_MAX, &number);
    out->request.pick = (size_t)number;
    return good;
}

static bool set_generations(options *out, const char *text) {
    out->has_generations = true;
    return read_count(text, 0, INT64_MAX, &out->generations);
}

static bool set_speed(options *out, const char *text) {
    out->speed = INFINITY;
    return spells_word(text, "max") || (read_real(text, &out->speed) && out->speed > 0);
}

static bool set_engine(options *out, const char *text) {
    static const char *const names[] = {"auto", "field"};
    int choice = find_choice(text, names, 2);
    out->library.engine = choice == 0 ? LIFE_ENGINE_AUTO : LIFE_ENGINE_FIELD;
    return choice >= 0;
}

static bool set_threads(options *out, const char *text) {
    uint64_t count = 0;
    bool good = read_count(text, 1, INT_MAX, &count);
    out->library.threads = (int)count;
    return good;
}

static bool set_memory(options *out, const char *text) {
    uint64_t mebibytes = 0;
    bool good = read_count(text, 1, SIZE_MAX >> MIB_BITS, &mebibytes);
    out->library.memory = (size_t)mebibytes << MIB_BITS;
    return good;
}

// ---- The options that take a value ----

typedef struct {
    const char *flag;
    const char *value;  // as --help names it
    bool (*set)(options *out, const char *text);
    const char *help;
    const char *advice;  // what to write in place of a bad value
} setting;

static const setting SETTINGS[] = {
    {"--size", "WxH", set_size, "the field's width and height; 80x25 by default",
     "WIDTHxHEIGHT, such as 80x25"},
    {"--edges", "KIND", set_edges, "torus (the default), dead, klein, cross, sphere or tube",
     "torus, dead, klein, cross, sphere or tube (for the plane, use `python -m life`)"},
    {"--rule", "RULE", set_rule, "such as B36/S23, HighLife or Foo.rule; else the seed's",
     "a rule, such as B3/S23"},
    {"--random", "DENSITY", set_random, "a random field in place of a seed; 1 fills it",
     "a number from 0 to 1, such as 0.3"},
    {"--rng", "N", set_rng, "the same N gives the same random field everywhere", "a whole number below 2^64"},
    {"--from", "FORMAT", set_from, "what an ambiguous seed is, such as board, rowcol or xy",
     "board, rowcol, xy, rle, cells, life105, life106, mc, mcell, apgcode, dblife or pbm"},
    {"--alive", "CHARS", set_alive, "the symbols of a picture's live cells", "one symbol or more"},
    {"--pick", "N", set_pick, "which of several patterns in a post, from 1", "a whole number, 1 or more"},
    {"--generations", "N", set_generations, "(or -g N) show the seed and N generations, then exit",
     "a whole number below 2^63, such as 1000 or 1e9"},
    {"--speed", "N|max", set_speed, "generations a second; 10 by default", "a number above 0, or max"},
    {"--engine", "auto|field", set_engine, "both give the same cells",
     "auto or field (for the others, use `python -m life`)"},
    {"--threads", "N", set_threads, "the most a large job may use; one a core by default",
     "a whole number, 1 or more"},
    {"--memory", "MIB", set_memory, "a cap; by default, half the machine's or container's",
     "a whole number of MiB, 1 or more"},
};

enum { SETTING_COUNT = sizeof SETTINGS / sizeof SETTINGS[0] };

static const char HELP_ABOVE[] =
    "usage: game_of_life [FILE] [options]\n\n"
    "Plays Conway's Game of Life on a finite field. The seed comes from FILE or from\n"
    "stdin: a picture, a 0/1 matrix, a list of cells, RLE, .cells, Life 1.05 or 1.06,\n"
    "macrocell, MCell, PBM or an apgcode such as xq4_153/b3s23, which may stand for\n"
    "FILE too. At a terminal with no FILE, type `row col` pairs. A rule's file is\n"
    "sought beside the seed, on the path list LIFE_RULES, among ours, and then where\n"
    "Golly keeps its own.\n\n"
    "keys: space pauses, n steps, + and - (or a and z) change speed, r restarts,\n"
    "the arrows scroll, f fits a large field, ? lists the keys, q quits.\n\n"
    "Into a pipe or a file it prints plain frames, up to the first that repeats an\n"
    "earlier one, or for 1000 generations.\n\n"
    "options:\n";

static const char HELP_BELOW[] =
    "  --no-marks            read a History or Super pattern as two states\n"
    "  --marks               keep all its states, as by default\n"
    "  --step                print a frame, and ask before each next one\n"
    "  --last                print the last frame only\n"
    "  -h, --help            show this help\n"
    "  --version             show the version and the kernel in use\n\n"
    "examples:\n"
    "  ./game_of_life < patterns/puffer.txt\n"
    "  ./game_of_life patterns/gosper_gun.txt --edges dead --speed 30\n"
    "  ./game_of_life --random 0.3 --rule HighLife\n"
    "  ./game_of_life --size 25x10 --edges dead --step\n"
    "  ./game_of_life patterns/acorn.txt -g 100 --last > acorn-100.txt\n";

int options_print_help(void) {
    int error = 0;
    output_write(HELP_ABOVE, strlen(HELP_ABOVE), &error);
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        char line[LIFE_MESSAGE_SIZE];
        int room = HELP_INDENT - (int)strlen(SETTINGS[i].flag) - 3;
        snprintf(line, sizeof line, "  %s %-*s%s\n", SETTINGS[i].flag, room, SETTINGS[i].value,
                 SETTINGS[i].help);
        output_write(line, strlen(line), &error);
    }
    output_write(HELP_BELOW, strlen(HELP_BELOW), &error);
    return output_check(error);
}

// ---- Words ----

// What getopt_long returns: a letter, or the setting's place in its table after FIRST_SETTING.
enum { OPERAND = 1, STEP = 256, LAST, MARKS, NO_MARKS, VERSION, FIRST_SETTING };

static const struct option SWITCHES[] = {
    {"step", no_argument, NULL, STEP},       {"last", no_argument, NULL, LAST},
    {"marks", no_argument, NULL, MARKS},     {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, VERSION}, {"no-marks", no_argument, NULL, NO_MARKS},
};

enum { KNOWN_COUNT = SETTING_COUNT + sizeof SWITCHES / sizeof SWITCHES[0] };

static void list_known(struct option known[KNOWN_COUNT]) {
    for (int i = 0; i < SETTING_COUNT; i++) {
        struct option entry = {SETTINGS[i].flag + strlen("--"), required_argument, NULL, FIRST_SETTING + i};
        known[i] = entry;
    }
    memcpy(known + SETTING_COUNT, SWITCHES, sizeof SWITCHES);
}

// getopt_long accepts abbreviations. They are refused here, since a later release's option could make one
// ambiguous.
static bool is_spelt_out(const char *word, const struct option known[KNOWN_COUNT]) {
    bool found = strncmp(word, "-g", 2) == 0 || strcmp(word, "-h") == 0;
    for (int i = 0; i < KNOWN_COUNT && strncmp(word, "--", 2) == 0; i++) {
        size_t length = strcspn(word + 2, "=");
        bool is_named = strlen(known[i].name) == length && strncmp(word + 2, known[i].name, length) == 0;
        // MinGW's getopt_long lets a switch have a value.
        found = found || (is_named && (known[i].has_arg != no_argument || word[2 + length] == '\0'));
    }
    return found;
}

static const setting *setting_of(int code) {
    const setting *found = SETTINGS;
    while (code == 'g' && found->set != set_generations) {
        found++;
    }
    return code == 'g' ? found : &SETTINGS[code - FIRST_SETTING];
}

// In `--size --last`, the value was forgotten. `--alive=--` is still allowed, and so is `-g=5`.
static int read_setting(int code, const char *word, const char *value, options *out) {
    const setting *found = setting_of(code);
    bool is_attached = value != NULL && (code == 'g' ? word[2] != '\0' : strchr(word, '=') != NULL);
    const char *text = is_attached && code == 'g' && value[0] == '=' ? value + 1 : value;
    int status = STATUS_DONE;
    if (text == NULL || (!is_attached && strncmp(text, "--", 2) == 0)) {
        status = complain(STATUS_USAGE, "%s needs a value, as in %s %s", word, word, found->value);
    } else if (!found->set(out, text)) {
        status = complain(STATUS_USAGE, "%s cannot be '%s': write %s", found->flag, text, found->advice);
    }
    return status;
}

static int read_operand(const char *word, options *out) {
    if (out->file != NULL) {
        return complain(STATUS_USAGE, "unexpected argument '%s': name one file at most", word);
    }
    out->file = word;
    return STATUS_DONE;
}

static int refuse_contradictions(const options *chosen) {
    const life_request *request = &chosen->request;
    bool describes_seed = chosen->file != NULL || request->format != LIFE_FORMAT_AUTO || request->alive ||
                          chosen->request.pick != 0;
    int status = STATUS_DONE;
    if ((request->width == 0) != (request->height == 0) && request->edges != LIFE_EDGES_TUBE) {
        status = complain(STATUS_USAGE, "--size: a side of 0 is open, which goes only with --edges tube");
    } else if (chosen->has_rng && !chosen->random) {
        status = complain(STATUS_USAGE, "--rng goes with --random");
    } else if (chosen->random && describes_seed) {
        status = complain(STATUS_USAGE, "--random takes the place of a seed: leave out one or the other");
    } else if (chosen->step && chosen->last) {
        status = complain(STATUS_USAGE, "--step prints every frame and --last only one: leave out one");
    }
    return status;
}

// Acts on what getopt_long made of a word. It returns ':' for a missing value, and '?' for nonsense.
static int read_word(int code, const char *word, const struct option known[KNOWN_COUNT], options *out) {
    int status = STATUS_DONE;
    if (code == OPERAND) {
        status = read_operand(word, out);
    } else if (code == '?' || !is_spelt_out(word, known)) {
        status = complain(STATUS_USAGE, "unknown option %s: see `game_of_life --help`", word);
    } else if (code == ':') {
        status = read_setting(optopt, word, NULL, out);
    } else if (code == 'g' || code >= FIRST_SETTING) {
        status = read_setting(code, word, optarg, out);
    }
    out->step |= code == STEP;
    out->last |= code == LAST;
    out->drops_marks = code == NO_MARKS || (out->drops_marks && code != MARKS);
    out->help |= code == 'h';
    out->version |= code == VERSION;
    return status;
}

int options_parse(int count, char *const *words, options *out) {
    *out = (options){.request = {.home = LIFE_HOME_FIELD}, .speed = DEFAULT_SPEED};
    struct option known[KNOWN_COUNT + 1] = {0};
    list_known(known);
    int status = STATUS_DONE;
    int code = 0;
    while (status == STATUS_DONE && code != -1 && optind < count) {
        const char *word = words[optind];
        code = getopt_long(count, words, "-:g:h", known, NULL);  // - keeps the order, and : keeps it quiet
        status = code != -1 ? read_word(code, word, known, out) : status;
    }
    for (int i = optind; i < count && status == STATUS_DONE; i++) {  // those after `--`
        status = read_operand(words[i], out);
    }
    status = status == STATUS_DONE ? refuse_contradictions(out) : status;
    out->file = out->file != NULL && strcmp(out->file, "-") == 0 ? NULL : out->file;
    out->request.file_name = out->file;
    return status;
}
