// Questions about patterns: why a cell lives or dies, where a pattern occurs, what it is, and what random
// soups leave behind. game_of_life.h says what holds for every call. A monitor may be NULL.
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
    LIFE_SYMMETRY_SIZE = 8,
};

// ---- Neighbours and fates ----

// How a universe's rule counts. A count is a sum over the cells within reach, of the place's weight times the
// state's. Unless the rule gives weights, those are 1 for a neighbour and for a state that is alive.
typedef struct {
    int reach_x;
    int reach_y;
    unsigned nearest;  // at a reach of 1, a bit for each of the 3x3 places that counts, the first the highest
    int64_t places;    // how many have a weight
    int64_t total_weight;
    int64_t greatest;  // no count is further from 0
    bool may_be_negative;
    bool counts_itself;
    bool is_weighted;
    bool shows_differences;  // the cells are those that differ from a background that comes alive
    bool has_counts;         // some counts describe what the cells do: see life_get_count_run
} life_counting;

// An Investigator rule is refused, since a cell has no one count there.
life_status life_get_counting(const life_universe *universe, life_counting *out, life_report *report);

// The counts from `least` to `most` let a cell be alive in the next generation.
typedef struct {
    int64_t least;
    int64_t most;
    bool depends_on_shape;  // but only with its neighbours in some places
} life_count_run;

// The runs for a cell that is alive now, or for a dead one, in ascending order. False past the last.
bool life_get_count_run(const life_universe *universe, bool is_alive, size_t index, life_count_run *out);

// These two count across the grid's edges. Each count is an int64_t, or with `are_bytes` only its lowest
// byte. The window lies on the grid.
life_status life_count_neighbours(life_universe *universe, const life_window *window, void *counts,
                                  bool are_bytes, life_report *report);
// `cells` has so many whole fields, a byte a cell.
life_status life_count_in_fields(const life_rule *rule, const life_grid *grid, const uint8_t *cells,
                                 size_t fields, void *counts, bool are_bytes, const life_options *options,
                                 life_report *report);

// A cell that dies is lonely if it has no neighbours, or if more could have saved it. Where no counts
// describe the rule, half of the neighbourhood makes a crowd.
typedef enum {
    LIFE_FATE_EMPTY,
    LIFE_FATE_SURVIVES,
    LIFE_FATE_BORN,
    LIFE_FATE_LONELY,
    LIFE_FATE_CROWDED,
} life_fate;

typedef struct {
    int64_t neighbours;
    life_fate fate;
    uint8_t state;
    uint8_t next_state;
} life_outlook;

// For each cell of a window on the grid. `next` is the universe one generation on: that says whether a cell
// lives, and the count only names a death.
life_status life_explain(life_universe *universe, life_universe *next, const life_window *window,
                         life_outlook *cells, life_report *report);

// ---- Finding a pattern ----

enum { LIFE_FIND_MAX_MARGIN = 100, LIFE_FIND_MAX_SIDE = 16777216, LIFE_FIND_MAX_MATCHES = 1000000 };

typedef struct {
    life_universe *pattern;
    int64_t margin;  // no other cell may be within so many rows and columns of one of the pattern's
    bool turns;      // whether it is sought turned and flipped too
    int64_t phases;  // how many of its generations are sought, under its own rule; 0 takes it as it is
    // Beyond a grid's edges all is dead. So this may be a plane to search instead, with what lies past them.
    life_universe *unfolded;
} life_find_request;

// The pattern is advanced by `phase`, flipped left to right if `orientation` is 4 or more, and then given
// `orientation` quarter turns anticlockwise. Of several ways to the same cells, this is the one with the
// least phase, and then the least orientation.
typedef struct {
    life_int x;  // the corner of its bounding box
    life_int y;
    int32_t orientation;
    int32_t phase;
} life_match;

// Each write to the sink is some whole life_match values, in no set order. States must match, marks and all.
// It costs by the live cells, or by the nodes of the universe's tree.
life_status life_find(life_universe *universe, const life_find_request *request, const life_sink *matches,
                      const life_monitor *monitor, life_report *report);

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
    // These two come with `cells`.
    const uint8_t *states;
    int64_t
        phase;  // the generations since it had the shape that its code spells, or -1 if it has no such code
} life_object;

// The object and all that it points to are only lent. To return false ends the call with LIFE_WRITE_FAILED.
typedef struct {
    bool (*take)(void *context, const life_object *object);
    void *context;
} life_object_sink;

// ---- Identifying ----

typedef struct {
    int64_t generations;  // the most to run
    // Gives up sooner, after stepping about so many live cells. Each try at a proof has a limit in
    // proportion. 0 sets none.
    int64_t work;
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
    // When it settled, or its growth became regular, or else how far it ran. It counts from the call.
    int64_t generation;
    int64_t population;  // at that generation
    int64_t period;      // 0 if there is none, as when objects fly apart
    int64_t dx;          // in one period
    int64_t dy;
    bool diverges;    // it grows from sources with different velocities, so dx and dy are 0
    int64_t tail_dx;  // of the far end of a growing spaceship's trail, in one period
    int64_t tail_dy;
    int64_t horizon;                  // if it grows, no new 3x3 neighbourhood occurs after this generation
    bool collision_ahead;             // it is unknown only because a spaceship may yet hit something
    bool is_beyond_proof;             // it is unknown, has long grown steadily, and no proof came near
    char apgcode[LIFE_APGCODE_SIZE];  // of a pattern that recurs
} life_identity;

// Runs a copy of the universe's cells on the plane. The rule must have objects, as life_rule_info says,
// or life_copy_plain must give one. Unless it has apgcodes too, an apgcode tells only the kind of an object.
// `objects` may be NULL.
life_status life_identify(life_universe *universe, const life_identify_request *request, life_identity *out,
                          const life_object_sink *objects, const life_monitor *monitor, life_report *report);
// Under any rule and on any grid, this only waits for all the cells to come back, though on the plane they
// may have moved. So it gives no objects, no apgcode and no growth. The limits are as in
// life_identify_request.
life_status life_identify_whole(life_universe *universe, uint64_t generations, uint64_t work,
                                life_identity *out, const life_monitor *monitor, life_report *report);

// One of "still life", "oscillator", "spaceship", "settles", "dies", "gun", "puffer" and "unknown".
const char *life_identity_kind(const life_identity *found);

enum { LIFE_SPEED_TEXT_SIZE = 72 };

// Such as "c/4 diagonal" or "(2,1)c/6", and "" for what stays where it is. It is measured along the grid's
// own axes, so that it is the same however the pattern is turned.
void life_speed_format(int64_t dx, int64_t dy, int64_t period, life_tiling tiling,
                       char text[LIFE_SPEED_TEXT_SIZE]);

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
    // The least and the greatest isotropic rule under which the pattern does the same. These are empty but on
    // the plane, under an isotropic rule with two states and a range of 1.
    char min_rule[LIFE_STATISTICS_RULE_SIZE];
    char max_rule[LIFE_STATISTICS_RULE_SIZE];
    // These two need the period, the plane and an isotropic rule, and are otherwise 0 and empty.
    int64_t mod;  // the generations until it is the same, though perhaps turned or flipped
    char symmetry[LIFE_SYMMETRY_SIZE];  // Catagolue's name, such as D4_+2
} life_statistics;

// Advances the universe itself by 1 or more generations, under any rule and on any grid. The changes, the
// rotor and the stator are counted only if the caller says that those generations are the pattern's period.
// Marks are not counted.
life_status life_gather_statistics(life_universe *universe, int64_t generations, bool is_period,
                                   life_statistics *out, const life_monitor *monitor, life_report *report);

// ---- The census of soups ----

enum {
    LIFE_SOUP_BYTES = 32,
    LIFE_CENSUS_SAMPLES = 10,            // the most soups that come with an object
    LIFE_CENSUS_MAX_POPULATION = 10000,  // but see life_census_run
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
    LIFE_CONTEST_LONGEST_LIVED,
    LIFE_CONTEST_LONGEST_DIEHARD,
    LIFE_CONTEST_LARGEST,
    LIFE_CONTESTS
} life_contest;

typedef struct {
    bool is_held;
    uint64_t soup;
    int64_t lifespan;    // the generation from which the population is periodic
    int64_t population;  // at that generation
} life_census_record;

// The rule, but for any marks, has apgcodes, as life_rule_info says. An object is too large for an
// apgcode if no phase of it fits 256x256, or else by Catagolue's test, if `names_as_catagolue` asks for that.
life_status life_census_create(const life_rule *rule, bool names_as_catagolue, const life_options *options,
                               life_census **out, life_report *report);
// Gives the objects of all the batch's soups. Two other things come as objects, with a period of 0. A soup
// that stays unproved is named `unresolved`. A gun or a puffer is named such as `yl144_1_16_4096#65536`,
// which is Catagolue's code once the part after the last _ is replaced by its MD5, in hexadecimal.
//
// A soup is taken to have exploded, and is given up, if it has more cells than LIFE_CENSUS_MAX_POPULATION,
// the cells of the layout and its generation added together.
//
// `records` has one for each contest, zeroed at first. Each is replaced if a soup beats it, or equals it with
// a lower number. After a failure some objects may have been given, and the census can still be used.
life_status life_census_run(life_census *census, const life_soup_batch *batch,
                            const life_object_sink *objects, life_census_record *records,
                            const life_monitor *monitor, life_report *report);
void life_census_free(life_census *census);  // accepts NULL

// The bits of the random soup with that number. They are the same on every machine.
void life_soup_draw(uint64_t rng, uint64_t soup, uint8_t bits[LIFE_SOUP_BYTES]);

#endif  // CSRC_LIFE_ANALYSIS_H_
