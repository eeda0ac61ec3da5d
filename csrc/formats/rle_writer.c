// Writes the format that rle.c reads.
#include <string.h>

#include "base/integer.h"
#include "formats/writers.h"

enum { LINE_WIDTH = 70 };

typedef struct {
    output *out;
    size_t column;
    int64_t y;
    int64_t x;      // where the runs that are written end
    int64_t live;   // a run from there, held back since the next piece may go on with it
    uint8_t state;  // of that run, under a rule with many
} run_writer;

// Keeps a run that was spelt in the reserved room, on a new line if this one is full.
static inline void keep_run(run_writer *writer, char *text, size_t size) {
    writer->column += size;
    if (writer->column > LINE_WIDTH) {
        memmove(text + 1, text, size);
        text[0] = '\n';
        writer->column = size++;
    }
    writer->out->used += size;
}

static void put_run(run_writer *writer, int64_t length, char symbol) {
    char *text = output_reserve(writer->out);
    size_t size = length > 1;
    text[0] = (char)('0' + length % 10);
    if (length > 9) {
        size = format_count(text, (uint64_t)length);
    }
    text[size] = symbol;
    keep_run(writer, text, size + (length > 0));
}

static void put_held_run(run_writer *writer) {
    put_run(writer, writer->live, 'o');
    writer->x += writer->live;
    writer->live = 0;
}

static void put_piece(run_writer *writer, piece cells) {
    if (cells.y > writer->y) {
        put_held_run(writer);
        put_run(writer, cells.y - writer->y, '$');
        writer->y = cells.y;
        writer->x = 0;
    }
    uint64_t firsts = cells.bits & ~(cells.bits << 1);
    uint64_t lasts = cells.bits & ~(cells.bits >> 1);
    for (; firsts != 0; firsts &= firsts - 1, lasts &= lasts - 1) {
        int64_t start = cells.x + __builtin_ctzll(firsts);
        if (start > writer->x + writer->live) {
            put_held_run(writer);
            put_run(writer, start - writer->x, 'b');
            writer->x = start;
        }
        writer->live = cells.x + __builtin_ctzll(lasts) + 1 - writer->x;
    }
}

static void put_bits(run_writer *writer, const route *plan) {
    piece_walk walk = {.plan = plan};
    for (piece cells; output_ok(writer->out) && next_piece(&walk, &cells);) {
        put_piece(writer, cells);
    }
    put_held_run(writer);
}

// A state's two letters stay on one line with their count.
static void put_state_run(run_writer *writer, int64_t length, int state) {
    char *text = output_reserve(writer->out);
    size_t size = length > 1 ? format_count(text, (uint64_t)length) : 0;
    text[size] = (char)('o' + (state - 1) / LETTER_STATES);
    size += state > LETTER_STATES;
    text[size] = state == 0 ? '.' : (char)('A' + (state - 1) % LETTER_STATES);
    keep_run(writer, text, length > 0 ? size + 1 : 0);
    writer->x += length;
}

// Ends the run that is held, and starts one at this cell.
static void start_state_run(run_writer *writer, int64_t x, int64_t y, uint8_t state) {
    put_state_run(writer, writer->live, writer->state);
    if (y > writer->y) {
        put_run(writer, y - writer->y, '$');
        writer->y = y;
        writer->x = 0;
    }
    put_state_run(writer, x - writer->x, 0);
    writer->live = 0;
    writer->state = state;
}

static void put_states(run_writer *writer, const route *plan) {
    piece_walk walk = {.plan = plan};
    for (piece cells; output_ok(writer->out) && next_piece(&walk, &cells);) {
        for (uint64_t bits = cells.bits; bits != 0; bits &= bits - 1) {
            int n = __builtin_ctzll(bits);
            if (cells.y > writer->y || cells.x + n > writer->x + writer->live ||
                walk.states[n] != writer->state) {
                start_state_run(writer, cells.x + n, cells.y, walk.states[n]);
            }
            writer->live++;
        }
    }
    put_state_run(writer, writer->live, writer->state);
}

static void put_extension(output *out, const snapshot *saved) {
    bool is_plane = grid_is_plane(saved->grid);
    bool has_generation = !int_is_zero(saved->info.generation);
    if (!is_plane || has_generation || !int_is_zero(saved->x) || !int_is_zero(saved->y)) {
        put_text(out, "#CXRLE Pos=");
        put_big_number(out, saved->x);
        put_byte(out, ',');
        put_big_number(out, saved->y);
        if (has_generation) {
            put_text(out, " Gen=");
            put_big_number(out, saved->info.generation);
        }
        put_byte(out, '\n');
    }
}

void write_rle(output *out, const snapshot *saved) {
    put_extension(out, saved);
    put_description(out, &saved->info, &(text_marks){"#N ", "#C ", "#O "});
    put_text(out, "x = ");
    put_number(out, saved->width);
    put_text(out, ", y = ");
    put_number(out, saved->height);
    put_text(out, ", rule = ");
    put_rule(out, saved);
    put_byte(out, '\n');
    run_writer writer = {.out = out};
    (saved->cells.has_states ? put_states : put_bits)(&writer, &saved->cells);
    put_run(&writer, 1, '!');
    put_byte(out, '\n');
    if (saved->rule->data != NULL && saved->rule->data->is_users_own) {
        put_text(out, rule_file_text(saved->rule));
    }
}
