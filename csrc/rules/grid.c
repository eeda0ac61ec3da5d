#include "rules/grid.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/report.h"

// A sphere joins its top to its left, and its bottom to its right. Each corner touches only itself.
static seam sphere_seam(int across, int down) {
    seam way = {.turn = orientation_of((across == 0) != (down == 0), down != 0, across != 0)};
    return way;
}

seam grid_seam(const life_grid *space, int across, int down) {
    bool is_cross = space->edges == LIFE_EDGES_CROSS;
    bool is_klein = space->edges == LIFE_EDGES_KLEIN;
    int crossing = space->twists_x ? down : across;  // of the twisted pair of edges
    int64_t shift = is_klein ? -space->shift * (crossing != 0) : space->shift * crossing;
    bool mirrors_x = down != 0 && (is_cross || (is_klein && space->twists_x));
    bool mirrors_y = across != 0 && (is_cross || (is_klein && !space->twists_x));
    seam way = {.turn = orientation_of(false, mirrors_x, mirrors_y),
                .dx = space->twists_x ? shift : 0,
                .dy = space->twists_x ? 0 : shift};
    return space->edges == LIFE_EDGES_SPHERE ? sphere_seam(across, down) : way;
}

// Shifts add up, and any other twist is undone by a second.
life_transform life_grid_seam(const life_grid *grid, int across, int down) {
    bool adds_up = grid->edges == LIFE_EDGES_SHIFTED;
    seam way = grid_seam(grid, adds_up ? across : across % 2, adds_up ? down : down % 2);
    life_transform move = {transposes(way.turn), negates_x(way.turn), negates_y(way.turn),
                           life_int_of(way.dx - negates_x(way.turn)),
                           life_int_of(way.dy - negates_y(way.turn))};
    return move;
}

static int64_t wrapped(int64_t place, int64_t side) {
    return side != 0 ? remainder_down(place, side) : place;
}

rectangle seam_source(const life_grid *space, seam way, rectangle piece) {
    rectangle turned = orient_rectangle(piece, way.turn);
    return rectangle_sized(wrapped(turned.left + way.dx, space->width),
                           wrapped(turned.top + way.dy, space->height), rectangle_width(turned),
                           rectangle_height(turned));
}

rectangle grid_area(const life_grid *space) {
    rectangle area = {space->width != 0 ? 0 : -FURTHEST, space->height != 0 ? 0 : -FURTHEST,
                      space->width != 0 ? space->width : FURTHEST,
                      space->height != 0 ? space->height : FURTHEST};
    return area;
}

life_grid grid_usual(life_edges edges) {
    life_grid usual = {.edges = edges, .width = LIFE_DEFAULT_WIDTH, .height = LIFE_DEFAULT_HEIGHT};
    usual.height = edges == LIFE_EDGES_PLANE ? 0 : usual.height;
    usual.width = edges == LIFE_EDGES_PLANE || edges == LIFE_EDGES_SPHERE ? usual.height : usual.width;
    usual.width = edges == LIFE_EDGES_TUBE ? 0 : usual.width;
    return usual;
}

// On a Klein bottle, a shift only moves the mirror: all that matters is whether that lies on a cell.
life_grid grid_tidied(life_grid space) {
    int64_t side = space.twists_x ? space.width : space.height;
    int64_t shift = side != 0 ? space.shift % side : 0;
    life_grid tidy = {.edges = space.edges, .width = space.width, .height = space.height};
    if (space.edges == LIFE_EDGES_KLEIN) {
        tidy.twists_x = space.twists_x;
        tidy.shift = shift != 0 && side % 2 == 0;
    } else if (space.edges == LIFE_EDGES_SHIFTED && shift != 0) {
        tidy = space;
        tidy.shift = shift;
    } else if (space.edges == LIFE_EDGES_SHIFTED || space.edges == LIFE_EDGES_TORUS) {
        tidy.edges = grid_is_field(&space) ? LIFE_EDGES_TORUS : LIFE_EDGES_TUBE;
    }
    return tidy;
}

bool fits_field(int64_t width, int64_t height) { return max_i64(width, height) <= LIFE_MAX_FIELD_SIDE; }

bool fits_raster(int64_t width, int64_t height) {
    return max_i64(width, height) <= LIFE_MAX_RASTER_SIDE &&
           width * height <= INT64_C(1) << LIFE_MAX_RASTER_CELL_BITS;
}

static const char *fault_of(const life_grid *space) {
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
        fault = "a tube has one open side, as in the size 0x25 or the suffix :T0,25";
    } else if (space->edges == LIFE_EDGES_SPHERE && space->width != space->height) {
        fault = "a sphere is made from a square: its width and height must be equal";
    }
    return fault;
}

life_status grid_check(const life_grid *space, life_report *report) {
    life_status status = LIFE_OK;
    if (fault_of(space) != NULL) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0, "%s", fault_of(space));
    } else if (!fits_field(space->width, space->height)) {
        status = report_error(report, LIFE_TOO_BIG, 0,
                              "a field of %" PRId64 "x%" PRId64 " is past the limit of %d cells a side",
                              space->width, space->height, LIFE_MAX_FIELD_SIDE);
    }
    return status;
}

life_status grid_check_for_array(const life_grid *space, life_report *report) {
    return fault_of(space) != NULL || fits_raster(space->width, space->height)
               ? grid_check(space, report)
               : report_error(report, LIFE_TOO_BIG, 0,
                              "an array of %" PRId64 "x%" PRId64
                              " is past the limit of %d a side and 2^%d cells",
                              space->width, space->height, LIFE_MAX_RASTER_SIDE, LIFE_MAX_RASTER_CELL_BITS);
}

// ---- Reading a suffix ----

// T is read as the first that has it, a torus, which grid_tidied may then make a tube or a shifted one.
static const char LETTERS[] = {
    [LIFE_EDGES_TORUS] = 'T',  [LIFE_EDGES_DEAD] = 'P', [LIFE_EDGES_KLEIN] = 'K',  [LIFE_EDGES_CROSS] = 'C',
    [LIFE_EDGES_SPHERE] = 'S', [LIFE_EDGES_TUBE] = 'T', [LIFE_EDGES_SHIFTED] = 'T'};

typedef struct {
    int64_t length;
    bool is_mirrored;
    int64_t shift;
} side;

static bool take_side(span *text, side *out) {
    bool valid = take_count(text, &out->length);
    out->is_mirrored = take_byte(text, '*');
    return valid && (!is_one_of(first_byte(*text), "+-") || take_integer(text, &out->shift));
}

static life_edges take_edges(span *text) {
    bool has_letter = take_byte(text, ':') && is_letter(first_byte(*text));
    const char *found = has_letter ? memchr(LETTERS, *text->start++ & ~0x20, sizeof LETTERS) : NULL;
    return found != NULL ? (life_edges)(found - LETTERS) : LIFE_EDGES_UNSET;
}

// One length stands for both. False if the text is no suffix at all.
static bool take_sides(span *text, side *width, side *height) {
    bool valid = take_side(text, width);
    height->length = width->length;
    if (valid && take_byte(text, ',')) {
        take_blanks(text);
        valid = take_side(text, height);
    }
    return valid && span_is_empty(*text);
}

static const char *fault_in(life_edges edges, side width, side height) {
    bool is_klein = edges == LIFE_EDGES_KLEIN;
    bool is_shifted = width.shift != 0 || height.shift != 0;
    bool is_open = width.length == 0 || height.length == 0;
    const char *fault = NULL;
    if (width.is_mirrored + height.is_mirrored > is_klein) {
        fault = "only a Klein bottle has a *, after one of its sides, as in :K80*,25";
    } else if (is_shifted && !is_klein && edges != LIFE_EDGES_TORUS) {
        fault = "only a torus or a Klein bottle can be shifted";
    } else if (width.shift != 0 && height.shift != 0) {
        fault = "only one side can be shifted";
    } else if (is_klein && (width.is_mirrored ? height.shift : width.shift) != 0) {
        fault = "a Klein bottle's shift goes after the *, as in :K80*+1,25";
    } else if (is_open && (is_shifted || (edges != LIFE_EDGES_TORUS && edges != LIFE_EDGES_DEAD))) {
        fault = "only :P and an unshifted :T can have an open side, of 0";
    } else if (edges == LIFE_EDGES_SPHERE && width.length != height.length) {
        fault = "a sphere has one size, as in :S25";
    }
    return fault;
}

static life_grid grid_of_sides(life_edges edges, side width, side height) {
    life_grid named = {edges, width.length, height.length, width.is_mirrored || width.shift != 0,
                       width.shift + height.shift};
    named.edges = edges == LIFE_EDGES_TORUS && named.shift != 0 ? LIFE_EDGES_SHIFTED : edges;
    return grid_has_size(&named) ? grid_tidied(named) : grid_usual(LIFE_EDGES_PLANE);
}

life_status suffix_parse(span text, life_grid *out, life_report *report) {
    if (span_is_empty(text)) {
        return LIFE_OK;
    }
    span rest = text;
    side width = {0};
    side height = {0};
    life_edges edges = take_edges(&rest);
    const char *fault = edges != LIFE_EDGES_UNSET && take_sides(&rest, &width, &height)
                            ? fault_in(edges, width, height)
                            : "write one of T, P, K, C and S, then a size, as in :T80,25";
    life_status status = LIFE_OK;
    if (fault != NULL) {
        status = report_error(report, LIFE_BAD_RULE, 0, "'%.*s' is not a grid: %s", quoted_length(text),
                              text.start, fault);
    } else if (width.length > LIFE_MAX_FIELD_SIDE || height.length > LIFE_MAX_FIELD_SIDE ||
               imaxabs(width.shift + height.shift) >= NUMBER_CEILING) {
        status = report_error(report, LIFE_TOO_BIG, 0, "'%.*s' is over the limit of %d cells a side",
                              quoted_length(text), text.start, LIFE_MAX_FIELD_SIDE);
    } else {
        *out = grid_of_sides(edges, width, height);
    }
    return status;
}

life_status life_grid_parse(const char *suffix, life_grid *out, life_report *report) {
    *out = grid_usual(LIFE_EDGES_PLANE);
    return suffix_parse(span_trim(span_of(suffix)), out, report);
}

// ---- Writing one ----

void life_grid_format(const life_grid *space, char text[LIFE_GRID_TEXT_SIZE]) {
    char twist[sizeof "*+2000000000"] = "";
    const char *star = space->edges == LIFE_EDGES_KLEIN ? "*" : "";
    snprintf(twist, sizeof twist, space->shift != 0 ? "%s%+d" : "%s", star, (int)space->shift);
    if (!grid_has_size(space)) {
        text[0] = '\0';
    } else if (space->edges == LIFE_EDGES_SPHERE) {
        snprintf(text, LIFE_GRID_TEXT_SIZE, ":S%d", (int)space->width);
    } else {
        snprintf(text, LIFE_GRID_TEXT_SIZE, ":%c%d%s,%d%s", LETTERS[space->edges], (int)space->width,
                 space->twists_x ? twist : "", (int)space->height, space->twists_x ? "" : twist);
    }
}
