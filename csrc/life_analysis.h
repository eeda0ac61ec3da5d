// The C API for finding out what a pattern is, and what random soups leave behind. game_of_life.h has the
// conventions: statuses, reports, monitors and threads. Here too, a monitor or a report may be NULL.
//
// Objects are still lifes, oscillators and spaceships, told apart as Catagolue does it, and named by apgcode.
// Every answer is proved on the cells. docs/analysis.md and docs/census.md have the definitions.
//
//     static bool print(void *context, const life_object *object) {
//         return printf("%" PRIu64 " %s\n", object->count, object->apgcode) > 0;
//     }
//     ...
//     life_identity found;
//     life_identify(universe, &(life_identify_request){.generations = 10000}, &found,
//                   &(life_object_sink){print, NULL}, NULL, &report);
//
// cffi reads this file with its # lines dropped, so constants are enums, never macros.
#ifndef CSRC_LIFE_ANALYSIS_H_
#define CSRC_LIFE_ANALYSIS_H_

#include "game_of_life.h"

enum {
    LIFE_ANALYSIS_MAX_GENERATIONS = 100000000,
    LIFE_ANALYSIS_MAX_POPULATION = 1000000,
    LIFE_ANALYSIS_MAX_SIDE = 268435456,     // with the limit on generations, coordinates then fit 32 bits
    LIFE_ANALYSIS_MAX_MEASURED = 16777216,  // cells, in all the generations that statistics are taken of
    LIFE_APGCODE_SIZE = 14000,
    LIFE_STATISTICS_RULE_SIZE = 96,
};

// ---- Objects ----

// Some objects that are alike. One apgcode may come several times, and its counts are then to be added.
typedef struct {
    const char *apgcode;  // or, for an object that is too large to have one, a name such as ov_p46
    uint64_t count;
    int64_t period;
    int64_t dx;  // in one period
    int64_t dy;
    const int64_t *cells;  // only with `locates_objects`: x, y of each cell, in reading order
    size_t cell_count;
    const uint64_t *soups;  // only in a census: the first few that have such an object
    size_t soup_count;
} life_object;

// The object and all that it points to are only lent. To return false ends the call with LIFE_WRITE_FAILED.
typedef struct {
    bool (*take)(void *context, const life_object *object);
    void *context;
} life_object_sink;

// ---- Identifying ----

typedef struct {
    int64_t generations;  // the most to run
    int64_t work;         // gives up sooner, after stepping about so many live cells; 0 sets no limit
    // Gives each object alone, with its cells, counted from the corner of the pattern's bounding box. There
    // are then no objects unless the pattern has settled already, and the identity has no apgcode.
    bool locates_objects;
} life_identify_request;

typedef enum {
    LIFE_VERDICT_UNKNOWN,
    LIFE_VERDICT_TOO_BIG,  // unknown too, since it has too many cells, or they are too far apart
    LIFE_VERDICT_RECURS,   // it comes back as it began, though it may have moved
    LIFE_VERDICT_SETTLES,  // into objects that never meet, or into nothing
    LIFE_VERDICT_GROWS,    // guns or puffers; the objects are one period's output, unless that is an unbroken
                           // trail
} life_verdict;

typedef struct {
    life_verdict verdict;
    int64_t
        generation;  // when it settled, or its growth became regular, or else how far it ran; from the call
    int64_t population;  // at that generation
    int64_t period;      // 0 if there is none, as when objects fly apart
    int64_t dx;          // in one period
    int64_t dy;
    bool diverges;                    // it grows from sources with different velocities, so dx and dy are 0
    int64_t horizon;                  // if it grows, no new 3x3 neighbourhood occurs after this generation
    bool collision_ahead;             // it is unknown only because a spaceship may yet hit something
    char apgcode[LIFE_APGCODE_SIZE];  // of a pattern that recurs
} life_identity;

// Runs a copy of the universe's cells on the plane. The rule must have two states and a range of 1. If it is
// not isotropic, an apgcode tells only the kind of an object. `objects` may be NULL.
life_status life_identify(life_universe *universe, const life_identify_request *request, life_identity *out,
                          const life_object_sink *objects, const life_monitor *monitor, life_report *report);

typedef struct {
    bool is_measured;      // false past a limit, and then the rest is not to be used
    int64_t changes;       // of a cell's state: the heat, times the period
    int64_t rotor;         // the cells that change
    int64_t strict_rotor;  // those of them that have the whole period
    int64_t stator;        // the live cells that never change
    int64_t min_population;
    int64_t max_population;
    int64_t width;  // of the bounding box of all phases together
    int64_t height;
    int64_t phase_width;  // the most of any one
    int64_t phase_height;
    // The least and the greatest isotropic rule under which the pattern does the same. These hold only on the
    // plane, under an isotropic rule with two states and a range of 1.
    char min_rule[LIFE_STATISTICS_RULE_SIZE];
    char max_rule[LIFE_STATISTICS_RULE_SIZE];
} life_statistics;

// Advances the universe itself by 1 or more generations, under any rule and on any grid. The changes, the
// rotor and the stator are counted only if the caller says that those generations are the pattern's period.
life_status life_gather_statistics(life_universe *universe, int64_t generations, bool is_period,
                                   life_statistics *out, const life_monitor *monitor, life_report *report);

// ---- The census of soups ----

enum {
    LIFE_SOUP_BYTES = 32,
    LIFE_CENSUS_SAMPLES = 10,            // the most soups that come with an object
    LIFE_CENSUS_MAX_POPULATION = 10000,  // a soup is given up when it has more
};

// A census remembers the objects that it has met from one batch to the next, which changes only its speed.
// Make one for each thread.
typedef struct life_census life_census;

// This cell is alive in each soup that has this bit. Bits count from the low end of each byte.
typedef struct {
    int32_t bit;
    int32_t x;  // this and y are within LIFE_ANALYSIS_MAX_SIDE / 2 of 0
    int32_t y;
} life_soup_cell;

// Soups with consecutive numbers. For 16x16 squares, the layout's cell n is {n, n % 16, n / 16}. For
// symmetric soups, several cells share a bit.
typedef struct {
    const life_soup_cell *layout;
    size_t cell_count;
    const uint8_t *bits;  // of one soup after another; if it is NULL, life_soup_draw gives them from `rng`
    size_t bytes_per_soup;
    uint64_t rng;
    uint64_t first_soup;
    uint64_t soups;
    int64_t generations;  // the most for each soup
} life_soup_batch;

typedef enum {
    LIFE_RECORD_LONGEST_LIVED,
    LIFE_RECORD_LONGEST_DIEHARD,
    LIFE_RECORD_LARGEST,
    LIFE_RECORD_KINDS
} life_record_kind;

typedef struct {
    bool is_held;
    uint64_t soup;
    int64_t lifespan;    // the generation from which the population is periodic
    int64_t population;  // at that generation
} life_census_record;

// The rule is spelt out, and isotropic, with two states and a range of 1. An object is too large for an
// apgcode if no phase of it fits 256x256, or else by Catagolue's test, if `names_as_catagolue` asks for that.
life_status life_census_create(const char *rule, bool names_as_catagolue, const life_options *options,
                               life_census **out, life_report *report);
// Gives the objects of all the batch's soups. Two other things come as objects, with a period of 0. A soup
// that stays unproved is named `unresolved`. A gun or a puffer is named such as `yl144_1_16_4096#65536`,
// which is Catagolue's code once the part after the last _ is replaced by its MD5, in hexadecimal.
//
// `records` has one of each kind, zeroed at first. Each is replaced if a soup beats it, or equals it with a
// lower number. After a failure some objects may have been given, and the census can still be used.
life_status life_census_run(life_census *census, const life_soup_batch *batch,
                            const life_object_sink *objects, life_census_record *records,
                            const life_monitor *monitor, life_report *report);
void life_census_free(life_census *census);  // accepts NULL

// The bits of the random soup with that number. They are the same on every machine.
void life_soup_draw(uint64_t rng, uint64_t soup, uint8_t bits[LIFE_SOUP_BYTES]);

#endif  // CSRC_LIFE_ANALYSIS_H_
