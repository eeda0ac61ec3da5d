// Reading a file a byte at a time. Unlike stdio, it gets UTF-8 from a Windows console.
#include <stdio.h>
#include <string.h>

#include "standalone.h"

static size_t read_into(input_stream *self, char *bytes, size_t size) {
    size_t count = 0;
    if (!self->has_ended) {
        self->error = file_read(self->file, bytes, size, &count);
        self->has_ended = count == 0;
    }
    return count;
}

// Gives how many bytes are waiting.
static size_t fill(input_stream *self) {
    if (self->next == self->end) {
        self->next = 0;
        self->end = read_into(self, self->buffer, sizeof self->buffer);
    }
    return self->end - self->next;
}

int input_byte(input_stream *self) { return fill(self) > 0 ? (uint8_t)self->buffer[self->next++] : EOF; }

size_t input_some(input_stream *self, char *bytes, size_t size) {
    if (self->next == self->end && size >= sizeof self->buffer) {
        return read_into(self, bytes, size);
    }
    size_t waiting = fill(self);
    size_t count = waiting < size ? waiting : size;
    memcpy(bytes, self->buffer + self->next, count);
    self->next += count;
    return count;
}
