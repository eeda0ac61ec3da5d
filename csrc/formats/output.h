// What the writers share. Each runs twice: first with no sink, to learn that the file is within the limit
// for a seed, so that whatever is saved can be opened again.
#ifndef CSRC_FORMATS_OUTPUT_H_
#define CSRC_FORMATS_OUTPUT_H_

#include "cells/quadtree.h"
#include "formats/walk.h"
#include "rules/definition.h"
#include "rules/grid.h"

enum { OUTPUT_BUFFER_SIZE = 1 << 14, OUTPUT_MOST_RESERVED = 256 };

// The first failure sticks, and later output is dropped.
typedef struct {
    const life_sink *sink;  // NULL only counts
    size_t limit;           // in bytes
    life_status status;
    size_t flushed;
    size_t used;
    char buffer[OUTPUT_BUFFER_SIZE];
} output;

// A universe, made ready for a writer.
typedef struct {
    life_info info;
    const rule_definition *rule;
    const life_grid *grid;
    const char *suffix;
    life_int population;
    route cells;
    quadtree tree;    // in place of `cells`, for a macrocell
    list node_lines;  // of uint32_t: room for a number for each of the tree's nodes, if its writer needs it
    life_int x;       // where the cell (0, 0) of `cells` lies, in Golly's coordinates
    life_int y;
    int64_t width;
    int64_t height;
} snapshot;

static inline bool output_ok(const output *out) { return out->status == LIFE_OK; }

void output_flush(output *out);

// Room for a few bytes; add to `used` those that were filled.
static inline char *output_reserve(output *out) {
    if (out->used > OUTPUT_BUFFER_SIZE - OUTPUT_MOST_RESERVED) {
        output_flush(out);
    }
    return out->buffer + out->used;
}

static inline void put_byte(output *out, char byte) {
    *output_reserve(out) = byte;
    out->used++;
}

void put_span(output *out, span text);
void put_text(output *out, const char *text);
void put_repeated(output *out, char byte, int64_t count);
size_t format_count(char *text, uint64_t count);  // gives the length, and does not end the text
void put_number(output *out, int64_t number);
void put_big_number(output *out, life_int number);
// The first `count` bits, as `symbols[0]` for dead and `symbols[1]` for alive.
void put_cells(output *out, uint64_t bits, int64_t count, const char *symbols);
void put_rule(output *out, const snapshot *saved);  // with its suffix

// How a format starts the lines of its name and comments.
typedef struct {
    const char *name;
    const char *comment;
    const char *author;  // NULL if that is a comment like any other
} text_marks;

void put_description(output *out, const life_info *info, const text_marks *marks);
// The rule, the generation and the description, as `#R`, `#G`, `#N` and `#C`.
void put_tagged_lines(output *out, const snapshot *saved);

#endif  // CSRC_FORMATS_OUTPUT_H_
