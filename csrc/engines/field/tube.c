#include "engines/field/tube.h"

#include "engines/field/layout.h"
#include "engines/field/transfer.h"

enum { LENGTH_PER_SPARE_CELL = 8 };  // at each end, so that a growing pattern moves less and less often

// The same rectangle, longer at both ends of the open axis, and along the other as wide as the grid.
static rectangle lengthened(const grid *space, rectangle area, int64_t added) {
    rectangle across = {area.left - added, 0, area.right + added, space->height};
    rectangle down = {0, area.top - added, space->width, area.bottom + added};
    return space->width == 0 ? across : down;
}

static life_status widen_to_patch(void *context, const patch *cells) {
    rectangle *bounds = context;
    *bounds = rectangle_union(*bounds, rectangle_of_patch(cells));
    return LIFE_OK;
}

// Round the live cells within an area, give or take a patch.
static rectangle rough_bounds(const field *self, rectangle within) {
    rectangle bounds = rectangle_of_none();
    transfer_visit(self, within, &(patch_visitor){widen_to_patch, &bounds});
    return bounds;
}

// Moves to a field that holds the live cells and `wanted`, which must not both be empty.
static life_status move_to_fit(field *self, repeat_search *repeat, rectangle wanted) {
    const grid *space = &self->context->grid;
    rectangle needed = rectangle_union(rough_bounds(self, self->area), wanted);
    int64_t length = space->width == 0 ? rectangle_width(needed) : rectangle_height(needed);
    rectangle least = lengthened(space, needed, 2 * TUBE_MOST_REACH);
    rectangle roomy = lengthened(space, least, length / LENGTH_PER_SPARE_CELL);
    rectangle area = grid_allows_field(rectangle_width(roomy), rectangle_height(roomy)) ? roomy : least;
    return grid_allows_field(rectangle_width(area), rectangle_height(area)) ? layout_move(self, repeat, area)
                                                                            : LIFE_TOO_BIG;
}

static bool has_cells_near_an_end(const field *self, int64_t reach) {
    bool is_open_across = self->context->grid.width == 0;
    int64_t length = is_open_across ? rectangle_width(self->area) : rectangle_height(self->area);
    int64_t dx = is_open_across ? max_i64(length - reach, 0) : 0;
    int64_t dy = is_open_across ? 0 : max_i64(length - reach, 0);
    return !rectangle_is_empty(rough_bounds(self, rectangle_moved(self->area, -dx, -dy))) ||
           !rectangle_is_empty(rough_bounds(self, rectangle_moved(self->area, dx, dy)));
}

life_status tube_make_room_to_step(field *self, repeat_search *repeat, int64_t generations) {
    bool is_cramped = !grid_is_field(&self->context->grid) && has_cells_near_an_end(self, generations);
    return is_cramped ? move_to_fit(self, repeat, rectangle_of_none()) : LIFE_OK;
}

life_status tube_make_room_to_write(field *self, repeat_search *repeat, const patch *cells) {
    if (grid_is_field(&self->context->grid)) {
        return LIFE_OK;
    }
    rectangle wanted = lengthened(&self->context->grid, rectangle_of_patch(cells), 0);
    bool is_cramped =
        !rectangle_covers(self->area, wanted) &&
        transfer_has_cells(&cells->bits, (rectangle){0, 0, cells->bits.width, cells->bits.height});
    return is_cramped ? move_to_fit(self, repeat, wanted) : LIFE_OK;
}
