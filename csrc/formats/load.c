// Loading: the request, and the steps from a seed's bytes to a universe.
#include "base/report.h"
#include "formats/formats.h"
#include "rules/families/counts.h"
#include "rules/spelling.h"
#include "universe/universe.h"

static const char *request_fault(const life_request *request) {
    bool sized = request->width != 0 || request->height != 0;
    const char *fault = NULL;
    if (request->format == LIFE_FORMAT_TAGS || format_row(request->format) == NULL ||
        (unsigned)request->edges > LIFE_EDGES_SHIFTED) {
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
    seed->sources.options.drops_marks = false;
    seed->report = &quiet;
    seed_read_asked_rule(seed);
    format_row(format)->read(seed, lines);
    seed->report = report;
    if (!seed_ok(seed)) {
        report_error(report, seed->status, quiet.line, "%s", quiet.error);
    } else if (seed->marked_states != 0) {
        seed_refuse(seed, seed->rule_line,
                    "the pattern has walls (state 6, F), which its last rule cannot show");
    }
}

static void read_pattern(parsed_seed *seed, const chosen_pattern *chosen) {
    list *room = &seed->copies[COPY_WITHOUT_MARKUP];
    line_cursor lines = lines_of(seed_without_embedded(seed, seed_without_markup(seed, chosen->text, room)));
    seed_read_asked_rule(seed);
    life_format format = seed_ok(seed) ? seed_detect(seed, lines) : seed->format;
    seed->format = format;
    seed->traits = format_row(format)->traits;
    if (seed_ok(seed)) {
        format_row(format)->read(seed, lines);
    }
    if (seed_ok(seed) && seed->has_walls) {
        read_again_with_marks(seed, format, lines);
    }
    if (seed_ok(seed)) {
        seed_obey_settings(seed);
        seed_check_embedded(seed);
        seed_check_named_rule(seed, chosen->prose);
    }
    seed_note_marks(seed);
}

static void read_text(parsed_seed *seed, span text) {
    const char *fault = foreign_fault(text);
    if (fault != NULL) {
        seed_refuse(seed, 0, "%s", fault);
    }
    chosen_pattern chosen = seed_choose(seed, text, &seed->copies[COPY_OF_PATTERN]);
    if (seed_ok(seed)) {
        read_pattern(seed, &chosen);
    }
    seed_keep_trailing(seed, seed->format == LIFE_FORMAT_RLE ? chosen.trailing : span_of(""));
}

// A PBM, or else a raster. Neither is text, so neither has markup or several patterns.
static void read_image(parsed_seed *seed, span bytes, const life_raster *cells) {
    seed->format = LIFE_FORMAT_PBM;
    seed->traits = format_row(seed->format)->traits;
    seed_check_pick(seed, 1);
    seed_read_asked_rule(seed);
    if (cells != NULL) {
        read_raster(seed, cells);
    } else {
        read_pbm(seed, lines_of(bytes));
    }
    if (seed_ok(seed)) {
        seed_obey_settings(seed);
    }
    seed_note_marks(seed);
}

static void read_bytes(parsed_seed *seed, span bytes) {
    life_format asked = seed->request->format;
    bool is_too_big = span_length(bytes) > life_seed_limit(bytes.start, span_length(bytes));
    take_prefix(&bytes, "\xEF\xBB\xBF");
    if (is_too_big) {
        seed_refuse_limit(seed, 0, "256 MiB");
    } else if (asked == LIFE_FORMAT_PBM || (asked == LIFE_FORMAT_AUTO && is_netpbm(bytes))) {
        read_image(seed, bytes, NULL);
    } else {
        read_text(seed, bytes);
    }
}

// Reads whichever of the two is there, if either is.
static void read_seed(parsed_seed *seed, span bytes, const life_raster *cells) {
    define_life(&seed->rule);
    read_request(seed);
    if (seed_ok(seed) && cells != NULL) {
        read_image(seed, bytes, cells);
    } else if (seed_ok(seed) && bytes.start != NULL) {
        read_bytes(seed, bytes);
    } else {
        seed_read_asked_rule(seed);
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

// Makes the universe, with all that the seed says. After an error it may be half built.
static life_universe *build(parsed_seed *seed, const life_options *options) {
    life_universe *universe = seed_place(seed, options);
    if (seed_ok(seed)) {
        seed_obey_time(seed, universe_rule(universe));
        universe = seed_fill_background(seed, universe);
    }
    if (seed_ok(seed)) {
        seed->status = life_set_generation(universe, seed->generation, seed->report);
    }
    if (seed_ok(seed)) {
        life_set_phase(universe, universe_rule(universe)->odd != NULL ? int_bit(seed->generation, 0)
                                                                      : seed->is_in_odd_phase);
        seed->status =
            life_set_text(universe, finish_text(&seed->name), finish_text(&seed->comments), seed->report);
    }
    return universe;
}

static void free_seed(parsed_seed *seed) {
    for (int n = 0; n < COPIES; n++) {
        list_free(&seed->copies[n]);
    }
    list_free(&seed->name);
    list_free(&seed->comments);
    canvas_free(&seed->cells);
    quadtree_free(&seed->tree);
    if (seed->request->known_rule == NULL) {
        rule_free_data(&seed->rule);
    }
}

static life_status load(span text, const life_raster *cells, const life_request *request,
                        const life_options *options, life_universe **out, life_report *report) {
    const life_request nothing = {0};
    life_request asked = request != NULL ? *request : nothing;
    asked.rule = asked.rule == NULL && asked.known_rule != NULL ? "" : asked.rule;
    if (asked.choice != NULL) {
        *asked.choice = (life_choice){1, 1};
    }
    memory_budget budget = budget_for_reading(options);
    life_allocator allocator = budget_allocator(&budget);
    const list bytes = list_of(&allocator, 1);
    parsed_seed parsed = {.request = &asked,
                          .report = report,
                          .budget = &budget,
                          .format = LIFE_FORMAT_BOARD,
                          .sources = rule_sources_of(asked.rules, options),
                          .spelt = span_of(""),
                          .copies = {bytes, bytes, bytes, bytes, bytes},
                          .name = bytes,
                          .comments = bytes,
                          .cells = {list_of(&allocator, sizeof(piece)), list_of(&allocator, 1), 0},
                          .tree = quadtree_of(&allocator)};
    read_seed(&parsed, text, cells);
    life_universe *universe = seed_ok(&parsed) ? build(&parsed, options) : NULL;
    if (!seed_ok(&parsed)) {
        life_free(universe);
    }
    *out = seed_ok(&parsed) ? universe : NULL;
    free_seed(&parsed);
    return parsed.status;
}

life_status life_load(const char *seed, size_t size, const life_request *request, const life_options *options,
                      life_universe **out, life_report *report) {
    span text = {seed, seed != NULL ? seed + size : NULL};
    return load(text, NULL, request, options, out, report);
}

life_status life_load_raster(const life_raster *seed, const life_request *request,
                             const life_options *options, life_universe **out, life_report *report) {
    const span no_text = {0};
    return load(no_text, seed, request, options, out, report);
}
