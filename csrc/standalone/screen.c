#include "screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "messages.h"

enum { CODE_BYTES_PER_ROW = 16 };  // room to move to a row and to erase the rest of it

static size_t offset_of(const screen *self, int row) { return (size_t)row * (size_t)self->columns; }

bool screen_reset(screen *self, const terminal *term) {
    screen_free(self);
    size_t area = (size_t)term->rows * (size_t)term->columns;
    self->next = calloc(3 * area + (size_t)term->rows * CODE_BYTES_PER_ROW, 1);
    if (self->next != NULL) {
        self->shown = self->next + area;
        self->codes = self->shown + area;
        self->columns = term->columns;
        self->rows = term->rows;
    }
    return self->next != NULL;
}

void screen_clear(screen *self) { memset(self->next, ' ', offset_of(self, self->rows)); }

void screen_put(screen *self, int row, const char *text, size_t length) {
    for (size_t i = 0; row < self->rows && i < length && i < (size_t)self->columns; i++) {
        self->next[offset_of(self, row) + i] = text[i] >= ' ' && text[i] <= '~' ? text[i] : '?';
    }
}

// Copies a row without its trailing spaces, and gives its length.
static size_t copy_row(const screen *self, int row, char *out) {
    const char *text = self->next + offset_of(self, row);
    size_t length = (size_t)self->columns;
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    memcpy(out, text, length);
    return length;
}

static void send_changed_rows(screen *self, terminal *term) {
    size_t size = 0;
    for (int row = 0; row < self->rows; row++) {
        size_t offset = offset_of(self, row);
        if (memcmp(self->next + offset, self->shown + offset, (size_t)self->columns) != 0) {
            size += (size_t)snprintf(self->codes + size, CODE_BYTES_PER_ROW, "\x1b[%d;1H", row + 1);
            size_t length = copy_row(self, row, self->codes + size);
            size += length;
            if (length < (size_t)self->columns) {  // after a full row, erasing would take its last cell
                size += (size_t)snprintf(self->codes + size, sizeof "\x1b[K", "\x1b[K");
            }
        }
    }
    output_write(self->codes, size, &term->write_error);
}

void screen_show(screen *self, terminal *term) {
    size_t area = offset_of(self, self->rows);
    if (!term->dumb) {
        send_changed_rows(self, term);
    } else if (memcmp(self->next, self->shown, area) != 0) {
        screen_print(self, self->rows, term);
    }
    memcpy(self->shown, self->next, area);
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
