// How often a long call asks its monitor whether to go on.
//
// Reading the clock costs as much as stepping thousands of cells, so each loop tells its run roughly how long
// its work took (see run_goes_on), and the clock is read only when enough has added up. These are the rough
// costs, under Life's rule. An error of a few times only makes Ctrl-C that much slower or quicker.
#ifndef CSRC_BASE_PACING_H_
#define CSRC_BASE_PACING_H_

enum {
    NANOSECONDS_BETWEEN_CLOCKS = 50000,
    NANOSECONDS_BETWEEN_POLLS = 5000000,
    NANOSECONDS_PER_BURST = 150000000,  // at most, since a field's burst cannot be stopped

    NANOSECONDS_PER_CALL = 200,    // of a short step, with what goes before and after it
    NANOSECONDS_PER_TILE = 50,     // that is stepped
    NANOSECONDS_PER_NODE = 400,    // whose result HashLife works out
    NANOSECONDS_PER_MARK = 100,    // in collecting garbage
    NANOSECONDS_PER_PATCH = 2000,  // that moves to another engine
    NANOSECONDS_PER_PROBE = 30,    // that `find` tries on a square of anchors
    WORDS_PER_NANOSECOND = 2,      // of a field that is stepped
    BYTES_PER_NANOSECOND = 32,     // that are copied, counted or compared

    // The analysis counts the cells that it handles, and reads no clock.
    CELLS_BETWEEN_POLLS = 1 << 18,
};

#endif  // CSRC_BASE_PACING_H_
