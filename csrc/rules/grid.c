#include "rules/grid.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/report.h"

life_status grid_check(const grid *space, life_report *report) {
    life_status status = LIFE_OK;
    if (space->edges == LIFE_EDGES_PLANE) {
        if (space->width != 0 || space->height != 0) {
            status = report_error(report, LIFE_BAD_ARGUMENT, 0, "the plane has no size");
        }
    } else if (space->edges != LIFE_EDGES_TORUS && space->edges != LIFE_EDGES_DEAD) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0, "the edges must be torus, dead or plane");
    } else if (space->width < 1 || space->height < 1) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0, "a field is at least 1x1");
    } else if (space->width > LIFE_MAX_FIELD_SIDE || space->height > LIFE_MAX_FIELD_SIDE ||
               space->width * space->height > INT64_C(1) << LIFE_MAX_FIELD_CELL_BITS) {
        status =
            report_error(report, LIFE_TOO_BIG, 0,
                         "a field of %" PRId64 "x%" PRId64 " is past the limit of %d a side and 2^%d cells",
                         space->width, space->height, LIFE_MAX_FIELD_SIDE, LIFE_MAX_FIELD_CELL_BITS);
    }
    return status;
}

// What a grid is that does not run here; NULL for a torus or dead edges.
static const char *foreign_grid(span text, const grid *named, bool well_formed) {
    const char *kind = NULL;
    if (starts_with_numbered(text, ":K")) {
        kind = "a Klein bottle";
    } else if (starts_with_numbered(text, ":C")) {
        kind = "a cross-surface";
    } else if (starts_with_numbered(text, ":S")) {
        kind = "a sphere";
    } else if (starts_with_numbered(text, ":T") && (span_has(text, '+') || span_has(text, '-'))) {
        kind = "a shifted torus";
    } else if (!well_formed) {
        kind = "not a grid";
    } else if ((named->width == 0) != (named->height == 0)) {
        kind = named->edges == LIFE_EDGES_TORUS ? "an infinite tube" : "an infinite strip";
    }
    return kind;
}

life_status grid_parse(span text, grid *out, life_report *report) {
    if (span_is_empty(text)) {
        return LIFE_OK;
    }
    span rest = text;
    grid named = {0};
    named.edges = take_prefix(&rest, ":T") ? LIFE_EDGES_TORUS : LIFE_EDGES_DEAD;
    bool valid =
        (named.edges == LIFE_EDGES_TORUS || take_prefix(&rest, ":P")) && take_count(&rest, &named.width);
    named.height = named.width;
    if (valid && take_byte(&rest, ',')) {
        take_blanks(&rest);
        valid = take_count(&rest, &named.height);
    }
    const char *kind = foreign_grid(text, &named, valid && span_is_empty(rest));
    life_status status = LIFE_OK;
    if (kind != NULL) {
        status = report_error(report, LIFE_BAD_RULE, 0,
                              "'%.*s' is %s: only a torus (:T80,25) and dead edges (:P80,25) run here",
                              quoted_length(text), text.start, kind);
    } else if (named.width > LIFE_MAX_FIELD_SIDE || named.height > LIFE_MAX_FIELD_SIDE) {
        status = report_error(report, LIFE_TOO_BIG, 0, "'%.*s' is over the limit of %d cells a side",
                              quoted_length(text), text.start, LIFE_MAX_FIELD_SIDE);
    } else {
        named.edges = named.width == 0 ? LIFE_EDGES_PLANE : named.edges;
        *out = named;
    }
    return status;
}

void grid_format(const grid *space, char text[GRID_TEXT_SIZE]) {
    text[0] = '\0';
    if (!grid_is_plane(space)) {
        snprintf(text, GRID_TEXT_SIZE, ":%c%" PRId64 ",%" PRId64, grid_wraps(space) ? 'T' : 'P', space->width,
                 space->height);
    }
}
