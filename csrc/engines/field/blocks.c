// Cuts a field into blocks, and holds their memory.
#include <string.h>

#include "engines/field/field.h"

// The largest block, with its halo.
typedef struct {
    int64_t columns;
    int64_t lines;
    int64_t halo;
} block_limits;

// Such a block takes about half a megabyte, and three of its columns fit a first-level cache of 48 kB.
static const block_limits DENSE = {44, MOST_LINES, MOST_HALO};
static const block_limits SPARSE = {2, 16, 16};

// A small block costs about four times as much for each cell.
enum { DENSE_FROM_ONE_BLOCK_IN = 4, LEAST_ROOM = 4 };
enum { LEAST_BUCKET_BITS = 4, LEAST_BUCKETS_PER_BLOCK = 4, MOST_SPARSE_BLOCKS = 1 << 28 };

// A bundle of one row fits the first-level cache, and a higher one is no larger than a dense block.
enum { LEAST_FOLDED_WIDTH = 1024, MOST_FOLDED_HEIGHT = 64, MOST_FOLDED_COLUMNS = 400 };

// A deeper halo is filled less often, but is more to step.
static int64_t halo_for(rectangle area) {
    int64_t side = min_i64(rectangle_width(area), rectangle_height(area));
    return side >= 512 ? 32 : side >= 24 ? 16 : 8;
}

static axis share_out(int64_t size, int64_t most) {
    int64_t inner = divide_up(size, divide_up(size, most));
    axis side = {size, inner, divide_up(size, inner)};
    return side;
}

static field cut_into_blocks(rectangle area, block_limits most) {
    field self = {.area = area, .halo = min_i64(halo_for(area), most.halo)};
    self.across = share_out(rectangle_width(area), most.columns * 64 - 2 * self.halo);
    self.down = share_out(rectangle_height(area), most.lines * LINE_WORDS - 2 * self.halo);
    self.columns = divide_up(self.across.inner + 2 * self.halo, 64);
    self.lines = divide_up(self.down.inner + 2 * self.halo, LINE_WORDS);
    return self;
}

static field fold(rectangle area) {
    int64_t width = rectangle_width(area);
    field self = {.area = area, .is_folded = true, .halo = MOST_HALO, .lines = rectangle_height(area)};
    int64_t most =
        64 * min_i64(MOST_FOLDED_COLUMNS, DENSE.columns * DENSE.lines / self.lines) - 2 * self.halo;
    self.across = share_out(width, divide_up(width, LINE_WORDS * divide_up(width, LINE_WORDS * most)));
    self.down = share_out(self.lines, self.lines);
    self.columns = divide_up(self.across.inner + 2 * self.halo, 64);
    return self;
}

// With the spare column.
static size_t slot_bytes(const field *self) {
    return (size_t)((self->columns + 1) * field_column_words(self) / field_bundle_size(self)) *
           sizeof *self->words;
}

static int64_t bytes_of_all(const field *self) { return field_block_count(self) * (int64_t)slot_bytes(self); }

// It is folded if that saves a quarter, and leaves no lane empty.
static field cut_densely(const life_grid *space, rectangle area) {
    field plain = cut_into_blocks(area, DENSE);
    bool may_fold = grid_is_field(space) && !grid_is_twisted(space) && space->width >= LEAST_FOLDED_WIDTH &&
                    space->height <= MOST_FOLDED_HEIGHT;
    field folded = may_fold ? fold(area) : plain;
    bool pays = 4 * bytes_of_all(&folded) <= 3 * bytes_of_all(&plain);
    return pays && field_block_count(&folded) % LINE_WORDS == 0 ? folded : plain;
}

static char *slot_at(const field *self, int64_t slot) {
    return (char *)self->words + (size_t)slot * slot_bytes(self);
}

size_t field_dense_bytes(const engine_context *context, rectangle area) {
    field dense = cut_densely(&context->grid, area);
    return (size_t)min_i64(bytes_of_all(&dense), PTRDIFF_MAX);
}

static bool make_room(field *self, int64_t room) {
    uint64_t *words = memory_resize(&self->context->allocator, self->words, (size_t)self->room, (size_t)room,
                                    slot_bytes(self));
    if (words != NULL) {
        self->words = words;
        self->room = room;
    }
    return words != NULL;
}

// If the field would fit the cap when dense, the sparse one must leave room for that, since both exist during
// the move. Slots grow by half at a time.
int64_t field_most_kept(const engine_context *context, rectangle area) {
    field sparse = cut_into_blocks(area, SPARSE);
    int64_t blocks = field_block_count(&sparse);
    size_t limit = context->budget.limit;
    size_t dense = field_dense_bytes(context, area);
    int64_t affordable =
        limit > dense ? (int64_t)((limit - dense) / (2 * slot_bytes(&sparse))) - LEAST_ROOM : 0;
    int64_t quicker = min_i64(blocks / DENSE_FROM_ONE_BLOCK_IN, (int64_t)(dense / slot_bytes(&sparse)));
    return min_i64(dense > limit ? blocks : min_i64(affordable, quicker), MOST_SPARSE_BLOCKS);
}

// Gives a sparse field 2^bits buckets. False without memory.
static bool rehash(field *self, int bits) {
    const life_allocator *allocator = &self->context->allocator;
    uint32_t *buckets = memory_allocate(allocator, (size_t)1 << bits, sizeof *buckets);
    if (buckets != NULL) {
        memory_release(allocator, self->buckets, (size_t)1 << self->bucket_bits, sizeof *buckets);
        self->buckets = buckets;
        self->bucket_bits = bits;
        for (int64_t slot = 0; slot < self->kept; slot++) {
            uint32_t *first = field_bucket(self, field_index_in(self, slot));
            field_slot(self, slot)->next = *first;
            *first = (uint32_t)slot + 1;
        }
    }
    return buckets != NULL;
}

bool field_open(field *self, const engine_context *context, rectangle area, bool is_sparse) {
    *self = is_sparse ? cut_into_blocks(area, SPARSE) : cut_densely(&context->grid, area);
    self->context = context;
    self->in_use = list_of(&context->allocator, sizeof(block_slot));
    if (is_sparse) {
        self->most_kept = field_most_kept(context, area);
        rehash(self, LEAST_BUCKET_BITS);
    } else if (make_room(self, field_block_count(self))) {
        self->kept = self->room;
    }
    return self->buckets != NULL || self->words != NULL;
}

bool field_copy(field *self, const engine_context *context, const field *original) {
    bool fits = field_open(self, context, original->area, field_is_sparse(original));
    for (int64_t slot = self->kept; fits && slot < original->kept; slot++) {
        fits = field_keep(self, field_index_in(original, slot)) >= 0;
    }
    if (fits && self->kept > 0) {
        memcpy(self->words, original->words, (size_t)self->kept * slot_bytes(self));
        self->drifted = original->drifted;
    }
    return fits;
}

void field_close(field *self) {
    const life_allocator *allocator = &self->context->allocator;
    memory_release(allocator, self->words, (size_t)self->room, slot_bytes(self));
    memory_release(allocator, self->buckets, (size_t)1 << self->bucket_bits, sizeof *self->buckets);
    list_free(&self->in_use);
    self->words = NULL;
    self->buckets = NULL;
}

void field_empty(field *self) {
    while (field_is_sparse(self) && self->kept > 0) {
        field_drop(self, self->kept - 1);
    }
    if (self->kept > 0) {
        memset(self->words, 0, (size_t)self->kept * slot_bytes(self));
    }
}

int64_t field_keep(field *self, int64_t index) {
    int64_t slot = field_slot_of(self, index);
    bool has_buckets = LEAST_BUCKETS_PER_BLOCK * self->kept < INT64_C(1) << self->bucket_bits;
    bool fits = slot < 0 && self->kept < self->most_kept &&
                (has_buckets || rehash(self, self->bucket_bits + 1)) &&
                (self->kept < self->room || make_room(self, self->room + self->room / 2 + LEAST_ROOM));
    block_slot *added = fits ? list_extend(&self->in_use, 1) : NULL;
    if (added != NULL) {
        *added = (block_slot){.index = index};
        slot = self->kept++;
        memset(slot_at(self, slot), 0, slot_bytes(self));
        *field_link_to(self, index) = (uint32_t)slot + 1;
    }
    return slot;
}

void field_drop(field *self, int64_t slot) {
    int64_t last = --self->kept;
    *field_link_to(self, field_index_in(self, slot)) = field_slot(self, slot)->next;
    if (slot != last) {
        *field_link_to(self, field_index_in(self, last)) = (uint32_t)slot + 1;
        memcpy(slot_at(self, slot), slot_at(self, last), slot_bytes(self));
        *field_slot(self, slot) = *field_slot(self, last);
    }
    self->in_use.count--;
}

rectangle field_block_area(const field *self, int64_t index) {
    int64_t row = index / self->across.blocks;
    int64_t left = self->area.left + (index - row * self->across.blocks) * self->across.inner;
    int64_t top = self->area.top + row * self->down.inner;
    return rectangle_overlap(rectangle_sized(left, top, self->across.inner, self->down.inner), self->area);
}

rectangle field_blocks_under(const field *self, rectangle area) {
    rectangle part = rectangle_overlap(area, self->area);
    rectangle blocks = {0};
    if (!rectangle_is_empty(part)) {
        blocks =
            rectangle_in_tiles(rectangle_relative(part, self->area), self->across.inner, self->down.inner);
    }
    return blocks;
}
