#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "standalone.h"

enum {
    CODE_BYTES_PER_ROW = 24,  // room to move to a row, to end its colours and to erase the rest of it
    CODE_BYTES_PER_GLYPH = sizeof "\x1b[38;5;255m",
    COLOUR_SHIFT = 8,
};

static size_t offset_of(const screen *self, int row) { return (size_t)row * (size_t)self->columns; }

bool screen_reset(screen *self, const terminal *term) {
    screen_free(self);
    const char *no_colour = getenv("NO_COLOR");
    size_t area = (size_t)term->rows * (size_t)term->columns;
    self->next = calloc(
        area * (2 * sizeof(glyph) + CODE_BYTES_PER_GLYPH) + (size_t)term->rows * CODE_BYTES_PER_ROW, 1);
    if (self->next != NULL) {
        self->shown = self->next + area;
        self->codes = (char *)(self->shown + area);
        self->columns = term->columns;
        self->rows = term->rows;
        self->has_colour = !term->dumb && (no_colour == NULL || no_colour[0] == '\0');
    }
    return self->next != NULL;
}

void screen_clear(screen *self) {
    for (size_t i = 0; i < offset_of(self, self->rows); i++) {
        self->next[i] = ' ';
    }
}

// The nearest in the terminal's cube of 6x6x6 colours, whose levels are 0, 95, 135, 175, 215 and 255. Black
// or white could be the terminal's background, so they become its own colour.
static int nearest_colour(uint32_t colour) {
    enum { CUBE_START = 16, LEVELS = 6, WHITE = LEVELS * LEVELS * LEVELS - 1 };
    int index = 0;
    for (int shift = 16; shift >= 0; shift -= 8) {
        int channel = (int)(colour >> shift & UINT8_MAX);
        index = LEVELS * index + (channel < 48 ? 0 : channel < 115 ? 1 : (channel - 35) / 40);
    }
    return index == 0 || index == WHITE ? 0 : CUBE_START + index;
}

void screen_set(screen *self, int row, int column, char symbol, uint32_t colour) {
    if (row < self->rows && column < self->columns) {
        int tint = self->has_colour && colour != 0 ? nearest_colour(colour) : 0;
        self->next[offset_of(self, row) + (size_t)column] =
            (glyph)(tint << COLOUR_SHIFT | (symbol >= ' ' && symbol <= '~' ? symbol : '?'));
    }
}

void screen_put(screen *self, int row, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        screen_set(self, row, (int)i, text[i], 0);
    }
}

// Without its trailing spaces.
static size_t row_length(const screen *self, int row) {
    const glyph *glyphs = self->next + offset_of(self, row);
    size_t length = (size_t)self->columns;
    while (length > 0 && glyphs[length - 1] == ' ') {
        length--;
    }
    return length;
}

static size_t change_colour(int from, int to, char *out) {
    return from == to ? 0
           : to == 0  ? (size_t)snprintf(out, CODE_BYTES_PER_GLYPH, "\x1b[39m")
                      : (size_t)snprintf(out, CODE_BYTES_PER_GLYPH, "\x1b[38;5;%dm", (uint8_t)to);
}

// Gives how many bytes it took.
static size_t copy_row(const screen *self, int row, char *out) {
    const glyph *glyphs = self->next + offset_of(self, row);
    size_t length = row_length(self, row);
    size_t size = 0;
    int colour = 0;
    for (size_t i = 0; i < length; i++) {
        size += change_colour(colour, glyphs[i] >> COLOUR_SHIFT, out + size);
        colour = glyphs[i] >> COLOUR_SHIFT;
        out[size++] = (char)(glyphs[i] & UINT8_MAX);
    }
    return size + change_colour(colour, 0, out + size);
}

static void send_changed_rows(screen *self, terminal *term) {
    size_t size = 0;
    for (int row = 0; row < self->rows; row++) {
        size_t offset = offset_of(self, row);
        if (memcmp(self->next + offset, self->shown + offset, (size_t)self->columns * sizeof(glyph)) != 0) {
            size += (size_t)snprintf(self->codes + size, CODE_BYTES_PER_ROW, "\x1b[%d;1H", row + 1);
            size += copy_row(self, row, self->codes + size);
            if (row_length(self, row) < (size_t)self->columns) {  // erasing would take a full row's last cell
                size += (size_t)snprintf(self->codes + size, sizeof "\x1b[K", "\x1b[K");
            }
        }
    }
    output_write(self->codes, size, &term->write_error);
}

void screen_show(screen *self, terminal *term) {
    size_t size = offset_of(self, self->rows) * sizeof(glyph);
    if (!term->dumb) {
        send_changed_rows(self, term);
    } else if (memcmp(self->next, self->shown, size) != 0) {
        screen_print(self, self->rows, term);
    }
    memcpy(self->shown, self->next, size);
}

void screen_print(screen *self, int rows, terminal *term) {
    size_t size = 0;
    size_t size_without_blank_end = 0;
    for (int row = 0; row < rows && row < self->rows; row++) {
        size_t length = copy_row(self, row, self->codes + size);
        size += length;
        self->codes[size++] = '\n';
        size_without_blank_end = length > 0 ? size : size_without_blank_end;
    }
    output_write(self->codes, size_without_blank_end, &term->write_error);
}

void screen_free(screen *self) {
    free(self->next);
    *self = (screen){0};
}
