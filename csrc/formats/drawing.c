// Writes the formats that draw every cell: boards, .cells and frames.
#include "base/integer.h"
#include "formats/frame.h"
#include "formats/writers.h"

static const text_marks MARKS = {"!Name: ", "!", NULL};

static void put_states(output *out, const uint8_t *states, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        put_byte(out, frame_symbol(states[i]));
    }
}

static void put_rows(output *out, const snapshot *saved, const char *symbols) {
    piece_walk walk = {.plan = &saved->cells};
    piece next = {0};
    bool has_next = next_piece(&walk, &next);
    for (int64_t y = 0; y < saved->height && output_ok(out); y++) {
        int64_t x = 0;
        for (; has_next && next.y == y; has_next = next_piece(&walk, &next)) {
            put_repeated(out, symbols[0], next.x - x);
            x = min_i64(next.x + 64, saved->width);
            if (walk.states != NULL) {
                put_states(out, walk.states, x - next.x);
            } else {
                put_cells(out, next.bits, x - next.x, symbols);
            }
        }
        put_repeated(out, symbols[0], saved->width - x);
        put_byte(out, '\n');
    }
}

// A picture enlarges the default field by itself, but only a size line makes a smaller one.
void write_board(output *out, const snapshot *saved) {
    bool is_field = grid_is_field(saved->grid);
    put_description(out, &saved->info, &MARKS);
    if (is_field && (saved->width < LIFE_DEFAULT_WIDTH || saved->height < LIFE_DEFAULT_HEIGHT)) {
        put_number(out, saved->height);
        put_byte(out, ' ');
        put_number(out, saved->width);
        put_byte(out, '\n');
    }
    put_rows(out, saved, "-#");
    bool would_be_folded = saved->height == 1 && saved->width == LIFE_DEFAULT_WIDTH * LIFE_DEFAULT_HEIGHT;
    if (!is_field && (saved->height == 0 || would_be_folded)) {
        put_text(out, "-\n");
    }
}

// The opening comment is what tells .cells from a board.
void write_cells(output *out, const snapshot *saved) {
    if (saved->info.name[0] == '\0') {
        put_text(out, "!Name:\n");
    }
    put_description(out, &saved->info, &MARKS);
    put_rows(out, saved, ".O");
    put_text(out, saved->height == 0 ? ".\n" : "");
}

void write_frame(output *out, const snapshot *saved) {
    put_text(out, "Generation ");
    put_big_number(out, saved->info.generation);
    put_text(out, ", population ");
    put_big_number(out, saved->population);
    put_byte(out, '\n');
    put_rows(out, saved, "-#");
}
