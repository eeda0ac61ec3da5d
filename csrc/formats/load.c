#include "base/integer.h"
#include "base/memory.h"
#include "base/report.h"
#include "formats/choice.h"
#include "formats/detect.h"
#include "formats/embedded.h"
#include "formats/foreign.h"
#include "formats/frame.h"
#include "formats/markup.h"
#include "formats/place.h"
#include "formats/readers.h"
#include "formats/seed_rule.h"
#include "rules/families/counts.h"
#include "rules/spelling.h"
#include "universe/universe.h"

static const struct {
    const char *name;
    void (*read)(parsed_seed *seed, line_cursor lines);
} FORMATS[] = {
    [LIFE_FORMAT_AUTO] = {"auto", read_board},
    [LIFE_FORMAT_BOARD] = {"board", read_board},
    [LIFE_FORMAT_ROWCOL] = {"rowcol", read_pairs},
    [LIFE_FORMAT_XY] = {"xy", read_pairs},
    [LIFE_FORMAT_RLE] = {"rle", read_rle},
    [LIFE_FORMAT_CELLS] = {"cells", read_board},
    [LIFE_FORMAT_LIFE105] = {"life105", read_life105},
    [LIFE_FORMAT_LIFE106] = {"life106", read_life106},
    [LIFE_FORMAT_MACROCELL] = {"mc", read_macrocell},
    [LIFE_FORMAT_APGCODE] = {"apgcode", read_apgcode},
    [LIFE_FORMAT_FRAME] = {"frame", read_frame},
    [LIFE_FORMAT_DBLIFE] = {"dblife", read_dblife},
    [LIFE_FORMAT_PBM] = {"pbm", read_pbm},
    [LIFE_FORMAT_MCELL] = {"mcell", read_mcell},
};

const char *life_format_name(life_format format) {
    return (size_t)format < sizeof FORMATS / sizeof *FORMATS ? FORMATS[format].name : NULL;
}

static const char *request_fault(const life_request *request) {
    bool sized = request->width != 0 || request->height != 0;
    const char *fault = NULL;
    if (life_format_name(request->format) == NULL || (unsigned)request->edges > LIFE_EDGES_SHIFTED) {
        fault = "the format or the edges are unknown";
    } else if (sized &&
               min_i64(request->width, request->height) < (request->edges == LIFE_EDGES_TUBE ? 0 : 1)) {
        fault = "a field is at least 1x1";
    } else if (sized && request->edges == LIFE_EDGES_PLANE) {
        fault = "the plane has no size: leave out --size";
    } else if (request->alive != NULL && span_is_blank(span_of(request->alive))) {
        fault = "--alive needs the symbols of live cells, such as --alive '#'";
    }
    return fault;
}

// The size and edges that are asked for by name win over those in the rule's suffix.
static void read_request(parsed_seed *seed) {
    const life_request *request = seed->request;
    const char *fault = request_fault(request);
    if (fault != NULL) {
        seed->status = report_error(seed->report, LIFE_BAD_ARGUMENT, 0, "%s", fault);
    } else if (request->width > LIFE_MAX_FIELD_SIDE || request->height > LIFE_MAX_FIELD_SIDE) {
        seed->status = report_error(seed->report, LIFE_TOO_BIG, 0,
                                    "the field is over the limit of %d cells a side", LIFE_MAX_FIELD_SIDE);
    } else if (request->rule != NULL) {
        seed->status = suffix_parse(rule_split(span_of(request->rule)).grid, &seed->asked, seed->report);
    }
    if (request->edges != LIFE_EDGES_UNSET && !grid_has_edges(&seed->asked, request->edges)) {
        life_grid plain = {.edges = request->edges, .width = seed->asked.width, .height = seed->asked.height};
        seed->asked = plain;
    }
    if (request->width != 0 || request->height != 0 || request->edges == LIFE_EDGES_PLANE) {
        seed->asked.width = request->width;
        seed->asked.height = request->height;
    }
    seed->asked = request->known_grid != NULL ? *request->known_grid : seed->asked;
}

// Walls change the future, so a pattern that has any keeps its marks. The first reading gave the notes.
static void read_again_with_marks(parsed_seed *seed, life_format format, line_cursor lines) {
    life_report *report = seed->report;
    life_report quiet = {0};
    canvas_free(&seed->cells);
    seed->tree.nodes.count = seed->name.count = seed->comments.count = 0;
    seed->spelt = span_of("");
    seed->has_rule = false;
    seed->sources.options.marks = true;
    seed->report = &quiet;
    seed_read_asked_rule(seed);
    FORMATS[format].read(seed, lines);
    seed->report = report;
    if (!seed_ok(seed)) {
        report_error(report, seed->status, quiet.line, "%s", quiet.error);
    } else if (seed->marked_states != 0) {
        seed_refuse(seed, seed->rule_line,
                    "the pattern has walls (state 6, F), which its last rule cannot show");
    }
}

static void read_choice(parsed_seed *seed, const choice *chosen) {
    list room = list_of(seed->name.allocator, 1);
    line_cursor lines = lines_of(seed_without_embedded(seed, seed_without_markup(seed, chosen->text, &room)));
    seed_read_asked_rule(seed);
    life_format format = seed_ok(seed) ? seed_detect(seed, lines) : seed->format;
    seed->format = format;
    if (seed_ok(seed)) {
        FORMATS[format].read(seed, lines);
        seed_check_embedded(seed);
        seed_check_named_rule(seed, chosen->prose);
    }
    if (seed_ok(seed) && seed->has_walls) {
        read_again_with_marks(seed, format, lines);
    }
    seed_note_marks(seed);
    list_free(&room);
}

static void read_text(parsed_seed *seed, span text) {
    const char *fault = foreign_fault(text.start, span_length(text));
    if (fault != NULL) {
        seed_refuse(seed, 0, "%s", fault);
    }
    list room = list_of(seed->name.allocator, 1);
    choice chosen = seed_choose(seed, text, &room);
    if (seed_ok(seed)) {
        read_choice(seed, &chosen);
    }
    seed_keep_sequel(seed, seed->format == LIFE_FORMAT_RLE ? chosen.sequel : span_of(""));
    list_free(&room);
}

// A packed PBM is the one format that is not text.
static void read_seed(parsed_seed *seed, span bytes) {
    life_format asked = seed->request->format;
    bool is_too_big = span_length(bytes) > life_seed_limit(bytes.start, span_length(bytes));
    take_prefix(&bytes, "\xEF\xBB\xBF");
    if (is_too_big) {
        seed_refuse_limit(seed, 0, "256 MiB");
    } else if (asked == LIFE_FORMAT_PBM || (asked == LIFE_FORMAT_AUTO && is_netpbm(bytes))) {
        seed->format = LIFE_FORMAT_PBM;
        seed_check_pick(seed, 1);
        seed_read_asked_rule(seed);
        read_pbm(seed, lines_of(bytes));
        seed_note_marks(seed);
    } else {
        read_text(seed, bytes);
    }
}

// Makes a C string of stored lines, less the last \n.
static const char *finish_text(list *lines) {
    char *text = lines->items;
    if (lines->count > 0) {
        text[lines->count - 1] = '\0';
    }
    return lines->count > 0 ? text : NULL;
}

static life_status describe(parsed_seed *seed, life_universe *universe) {
    life_status status = life_set_generation(universe, seed->generation, seed->report);
    if (status == LIFE_OK) {
        life_set_phase(universe, int_bit(seed->generation, 0));
        status =
            life_set_text(universe, finish_text(&seed->name), finish_text(&seed->comments), seed->report);
    }
    if (status == LIFE_OK && universe_rule(universe)->background != BACKGROUND_STAYS_DEAD) {
        report_note(
            seed->report, 0, "under a B0 rule, %s",
            grid_is_field(universe_grid(universe))
                ? "cells have their true states here; Golly counts those that differ from the background"
                : "empty space comes alive, so the cells here are those that differ from it, as in Golly");
    }
    return status;
}

static parsed_seed blank_seed(const life_request *request, const life_allocator *allocator,
                              life_report *report) {
    parsed_seed blank = {
        .request = request,
        .report = report,
        .format = LIFE_FORMAT_BOARD,
        .spelt = span_of(""),
        .name = list_of(allocator, 1),
        .comments = list_of(allocator, 1),
        .cells = canvas_of(allocator),
        .tree = quadtree_of(allocator),
    };
    define_life(&blank.rule);
    return blank;
}

// Reads whichever of the two seeds is there, if either is.
static void read_any(parsed_seed *seed, span text, const life_raster *cells) {
    read_request(seed);
    if (seed_ok(seed) && text.start != NULL) {
        read_seed(seed, text);
    } else {
        seed_read_asked_rule(seed);
    }
    if (seed_ok(seed) && cells != NULL) {
        seed->format = LIFE_FORMAT_PBM;
        seed_check_pick(seed, 1);
        read_raster(seed, cells);
        seed_note_marks(seed);
    }
}

static life_status load(span text, const life_raster *cells, const life_request *request,
                        const life_options *options, life_universe **out, life_report *report) {
    life_request asked = request != NULL ? *request : (life_request){0};
    asked.rule = asked.rule == NULL && asked.known_rule != NULL ? "" : asked.rule;
    if (asked.choice != NULL) {
        *asked.choice = (life_choice){1, 1};
    }
    memory_budget budget = budget_for_reading(options);
    life_allocator allocator = budget_allocator(&budget);
    parsed_seed parsed = blank_seed(&asked, &allocator, report);
    parsed.budget = &budget;
    parsed.sources = rule_sources_of(asked.rules, options);
    read_any(&parsed, text, cells);
    life_universe *universe = seed_ok(&parsed) ? seed_place(&parsed, options) : NULL;
    life_status status = seed_ok(&parsed) ? describe(&parsed, universe) : parsed.status;
    if (status != LIFE_OK) {
        life_free(universe);
    }
    *out = status == LIFE_OK ? universe : NULL;
    list_free(&parsed.name);
    list_free(&parsed.comments);
    canvas_free(&parsed.cells);
    quadtree_free(&parsed.tree);
    if (asked.known_rule == NULL) {
        rule_free_data(&parsed.rule);
    }
    return status;
}

life_status life_load(const char *seed, size_t size, const life_request *request, const life_options *options,
                      life_universe **out, life_report *report) {
    return load((span){seed, seed != NULL ? seed + size : NULL}, NULL, request, options, out, report);
}

life_status life_load_raster(const life_raster *seed, const life_request *request,
                             const life_options *options, life_universe **out, life_report *report) {
    return load((span){NULL, NULL}, seed, request, options, out, report);
}
