#include "rules/grid.h"

#include <inttypes.h>

#include "base/report.h"

// A sphere joins its top to its left, and its bottom to its right. Each corner touches only itself.
static seam sphere_seam(int across, int down) {
    seam way = {.transposes = across == 0 || down == 0, .mirrors_x = down != 0, .mirrors_y = across != 0};
    return way;
}

seam grid_seam(const grid *space, int across, int down) {
    bool is_cross = space->edges == LIFE_EDGES_CROSS;
    bool is_klein = space->edges == LIFE_EDGES_KLEIN;
    int crossing = space->marks_width ? down : across;  // of the special seam
    int64_t shift = is_klein ? -space->shift * (crossing != 0) : space->shift * crossing;
    seam way = {.mirrors_x = down != 0 && (is_cross || (is_klein && space->marks_width)),
                .mirrors_y = across != 0 && (is_cross || (is_klein && !space->marks_width)),
                .dx = space->marks_width ? shift : 0,
                .dy = space->marks_width ? 0 : shift};
    return space->edges == LIFE_EDGES_SPHERE ? sphere_seam(across, down) : way;
}

static int64_t wrapped(int64_t place, int64_t side) {
    return side != 0 ? remainder_down(place, side) : place;
}

rectangle seam_source(const grid *space, seam way, rectangle piece) {
    rectangle turned = orient_rectangle(piece, seam_orientation(way));
    return rectangle_sized(wrapped(turned.left + way.dx, space->width),
                           wrapped(turned.top + way.dy, space->height), rectangle_width(turned),
                           rectangle_height(turned));
}

rectangle grid_area(const grid *space) {
    rectangle area = {space->width != 0 ? 0 : -FURTHEST, space->height != 0 ? 0 : -FURTHEST,
                      space->width != 0 ? space->width : FURTHEST,
                      space->height != 0 ? space->height : FURTHEST};
    return area;
}

grid grid_usual(life_edges edges) {
    grid usual = {.edges = edges, .width = LIFE_DEFAULT_WIDTH, .height = LIFE_DEFAULT_HEIGHT};
    usual.height = edges == LIFE_EDGES_PLANE ? 0 : usual.height;
    usual.width = edges == LIFE_EDGES_PLANE || edges == LIFE_EDGES_SPHERE ? usual.height : usual.width;
    usual.width = edges == LIFE_EDGES_TUBE ? 0 : usual.width;
    return usual;
}

// On a Klein bottle, a shift only moves the mirror: all that matters is whether that lies on a cell.
grid grid_tidied(grid space) {
    int64_t side = space.marks_width ? space.width : space.height;
    int64_t shift = side != 0 ? space.shift % side : 0;
    grid tidy = {.edges = space.edges, .width = space.width, .height = space.height};
    if (space.edges == LIFE_EDGES_KLEIN) {
        tidy.marks_width = space.marks_width;
        tidy.shift = shift != 0 && side % 2 == 0;
    } else if (space.edges == LIFE_EDGES_SHIFTED && shift != 0) {
        tidy = space;
        tidy.shift = shift;
    } else if (space.edges == LIFE_EDGES_SHIFTED || space.edges == LIFE_EDGES_TORUS) {
        tidy.edges = grid_is_field(&space) ? LIFE_EDGES_TORUS : LIFE_EDGES_TUBE;
    }
    return tidy;
}

bool grid_allows_field(int64_t width, int64_t height) {
    return width <= LIFE_MAX_FIELD_SIDE && height <= LIFE_MAX_FIELD_SIDE &&
           width * height <= INT64_C(1) << LIFE_MAX_FIELD_CELL_BITS;
}

static const char *fault_of(const grid *space) {
    bool may_be_open = space->edges == LIFE_EDGES_TUBE || space->edges == LIFE_EDGES_DEAD;
    const char *fault = NULL;
    if (space->edges < LIFE_EDGES_TORUS || space->edges > LIFE_EDGES_SHIFTED) {
        fault = "the edges are unknown";
    } else if (grid_is_plane(space)) {
        fault = grid_has_size(space) ? "the plane has no size" : NULL;
    } else if (space->width < 0 || space->height < 0 ||
               !(may_be_open ? grid_has_size : grid_is_field)(space)) {
        fault = "a field is at least 1x1";
    } else if (space->edges == LIFE_EDGES_TUBE && grid_is_field(space)) {
        fault = "a tube has one open side, as in --size 0x25 or the suffix :T0,25";
    } else if (space->edges == LIFE_EDGES_SPHERE && space->width != space->height) {
        fault = "a sphere is made from a square: its width and height must be equal";
    }
    return fault;
}

life_status grid_check(const grid *space, life_report *report) {
    life_status status = LIFE_OK;
    if (fault_of(space) != NULL) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0, "%s", fault_of(space));
    } else if (!grid_allows_field(space->width, space->height)) {
        status =
            report_error(report, LIFE_TOO_BIG, 0,
                         "a field of %" PRId64 "x%" PRId64 " is past the limit of %d a side and 2^%d cells",
                         space->width, space->height, LIFE_MAX_FIELD_SIDE, LIFE_MAX_FIELD_CELL_BITS);
    }
    return status;
}

life_status grid_of_shape(const life_shape *shape, grid *out, life_report *report) {
    life_status status = LIFE_OK;
    *out = (grid){.edges = shape->edges, .width = shape->width, .height = shape->height};
    if (shape->edges < LIFE_EDGES_TORUS || shape->edges > LIFE_EDGES_PLANE) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "the edges must be torus, dead or plane; any other grid is given as text");
    } else if (!grid_is_plane(out) && !grid_is_field(out)) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0, "a field is at least 1x1");
    }
    return status == LIFE_OK ? grid_check(out, report) : status;
}
