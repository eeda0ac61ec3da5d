#include "rules/suffix.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/report.h"

// A parser takes the first edges that have the letter.
static const char LETTERS[] = {
    [LIFE_EDGES_TORUS] = 'T',  [LIFE_EDGES_DEAD] = 'P', [LIFE_EDGES_KLEIN] = 'K',  [LIFE_EDGES_CROSS] = 'C',
    [LIFE_EDGES_SPHERE] = 'S', [LIFE_EDGES_TUBE] = 'T', [LIFE_EDGES_SHIFTED] = 'T'};

// ---- Reading ----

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

static grid grid_of_sides(life_edges edges, side width, side height) {
    grid named = {edges, width.length, height.length, width.is_mirrored || width.shift != 0,
                  width.shift + height.shift};
    named.edges = edges == LIFE_EDGES_TORUS && named.shift != 0 ? LIFE_EDGES_SHIFTED : edges;
    return grid_has_size(&named) ? grid_tidied(named) : grid_usual(LIFE_EDGES_PLANE);
}

life_status suffix_parse(span text, grid *out, life_report *report) {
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

// ---- Writing ----

void suffix_format(const grid *space, char text[SUFFIX_SIZE]) {
    char mark[sizeof "*+16777216"] = "";
    const char *star = space->edges == LIFE_EDGES_KLEIN ? "*" : "";
    snprintf(mark, sizeof mark, space->shift != 0 ? "%s%+d" : "%s", star, (int)space->shift);
    if (!grid_has_size(space)) {
        text[0] = '\0';
    } else if (space->edges == LIFE_EDGES_SPHERE) {
        snprintf(text, SUFFIX_SIZE, ":S%d", (int)space->width);
    } else {
        snprintf(text, SUFFIX_SIZE, ":%c%d%s,%d%s", LETTERS[space->edges], (int)space->width,
                 space->marks_width ? mark : "", (int)space->height, space->marks_width ? "" : mark);
    }
}

life_status suffix_check_names(span text, const grid *space, life_report *report) {
    grid named = *space;
    life_status status = suffix_parse(text, &named, report);
    if (!grids_are_same(&named, space)) {
        status = report_error(report, LIFE_BAD_RULE, 0,
                              "the rule's %.*s asks for other edges or another size: leave out its suffix",
                              quoted_length(text), text.start);
    }
    return status;
}
