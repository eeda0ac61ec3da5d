#include "engines/field/field.h"

// With these a block takes about half a megabyte, and three of its columns fit a first-level cache of 48 kB.
enum { MOST_COLUMNS = 44, MOST_LINES = 200 };

// A deeper margin is filled less often, but is more to step.
static int64_t margin_for(rectangle area) {
    int64_t side = min_i64(rectangle_width(area), rectangle_height(area));
    return side >= 512 ? 32 : side >= 24 ? 16 : 8;
}

static axis share_out(int64_t size, int64_t most) {
    int64_t inner = divide_up(size, divide_up(size, most));
    axis side = {size, inner, divide_up(size, inner)};
    return side;
}

bool field_open(field *self, const engine_context *context, rectangle area) {
    int64_t margin = margin_for(area);
    *self = (field){.context = context, .area = area, .margin = margin};
    self->across = share_out(rectangle_width(area), MOST_COLUMNS * 64 - 2 * margin);
    self->down = share_out(rectangle_height(area), MOST_LINES * LINE_WORDS - 2 * margin);
    self->columns = divide_up(self->across.inner + 2 * margin, 64);
    self->lines = divide_up(self->down.inner + 2 * margin, LINE_WORDS);
    self->words = memory_allocate(&context->allocator, field_allocated_words(self), sizeof *self->words);
    return self->words != NULL;
}

void field_close(field *self) {
    memory_release(&self->context->allocator, self->words, field_allocated_words(self), sizeof *self->words);
    self->words = NULL;
}
