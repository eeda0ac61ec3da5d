#include "edit/shape.h"

#include "universe/universe.h"

typedef struct {
    const life_box *box;
    list *cells;
} reading;

static life_status read_patch(void *context, const patch *part) {
    const reading *reader = context;
    const point corner = point_at((int64_t)(part->x.words[0] - reader->box->left.words[0]),
                                  (int64_t)(part->y.words[0] - reader->box->top.words[0]));
    bool fits = true;
    for (int64_t y = 0; y < part->bits.height; y++) {
        for (uint64_t row = part->bits.words[y * part->bits.stride]; row != 0 && fits; row &= row - 1) {
            int x = __builtin_ctzll(row);
            shape_cell *cell = list_extend(reader->cells, 1);
            fits = cell != NULL;
            if (fits) {
                cell->at = corner + point_at(x, y);
                cell->state = part->states != NULL ? part->states[y * part->bits.width + x] : 1;
            }
        }
    }
    return fits ? LIFE_OK : LIFE_NO_MEMORY;
}

life_status shape_read(life_universe *universe, const life_box *box, const life_allocator *allocator,
                       shape *out) {
    *out = (shape){list_of(allocator, sizeof(shape_cell)),
                   (int64_t)(box->right.words[0] - box->left.words[0]) + 1,
                   (int64_t)(box->bottom.words[0] - box->top.words[0]) + 1};
    life_status status = universe_visit(universe, &(patch_visitor){read_patch, &(reading){box, &out->cells}});
    return status == LIFE_OK && !points_sort_records(&out->cells) ? LIFE_NO_MEMORY : status;
}

static int64_t state_at(const shape *pattern, point cell) {
    size_t low = 0;
    for (size_t count = pattern->cells.count; count > 1; count -= count / 2) {
        low += shape_cell_at(pattern, low + count / 2)->at <= cell ? count / 2 : 0;
    }
    return shape_cell_at(pattern, low)->at == cell ? shape_cell_at(pattern, low)->state : 0;
}

bool shapes_match(const shape *a, orientation a_turn, const shape *b, orientation b_turn) {
    const bool swaps = transposes(a_turn) != transposes(b_turn);
    const shape between = {.width = transposes(a_turn) ? a->height : a->width,
                           .height = transposes(a_turn) ? a->width : a->height};
    bool matches = a->cells.count == b->cells.count && a->width == (swaps ? b->height : b->width) &&
                   a->height == (swaps ? b->width : b->height);
    for (size_t i = 0; i < a->cells.count && matches; i++) {
        point turned = shape_turned(a, a_turn, shape_cell_at(a, i)->at);
        matches = state_at(b, shape_turned(&between, orientation_inverse(b_turn), turned)) ==
                  shape_cell_at(a, i)->state;
    }
    return matches;
}
