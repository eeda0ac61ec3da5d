// A grid of characters the size of the terminal. Showing it sends, in one write, only the rows that changed.
#ifndef CSRC_STANDALONE_SCREEN_H_
#define CSRC_STANDALONE_SCREEN_H_

#include <stddef.h>
#include <stdint.h>

#include "terminal.h"

// A character in the low byte, and above it its colour: one of the terminal's 256, or 0 for its own.
typedef uint16_t glyph;

typedef struct {
    int columns;
    int rows;
    bool has_colour;
    glyph *next;   // the picture being drawn; one block holds all three buffers
    glyph *shown;  // the picture on the terminal
    char *codes;   // the bytes that turn one into the other
} screen;

// Fits the screen to the terminal, and forgets what is shown. False if memory ran out.
bool screen_reset(screen *self, const terminal *term);
void screen_clear(screen *self);
// Writes as much of the text as fits in a row, with ? for what is not ASCII. A row off the screen is ignored.
void screen_put(screen *self, int row, const char *text, size_t length);
// Gives a character that was put a colour, 0xRRGGBB, if the screen has colour.
void screen_tint(screen *self, int row, int column, uint32_t colour);
void screen_show(screen *self, terminal *term);
// Prints the top rows as plain lines, at the cursor.
void screen_print(screen *self, int rows, terminal *term);
void screen_free(screen *self);

#endif  // CSRC_STANDALONE_SCREEN_H_
