#include "base/integer.h"
#include "base/report.h"
#include "formats/writers.h"
#include "universe/engine_change.h"
#include "universe/trees.h"
#include "universe/universe.h"

enum { MAX_PLANE_FRAME_CELLS = 4096 * 4096 };

typedef struct {
    const char *title;
    void (*write)(output *out, const snapshot *saved);
    bool draws_dead_cells;  // of the whole field, or on the plane of the bounding box
    bool loses_shape;       // has no place for a rule or edges
    canvas_order order;
} writer;

static const writer WRITERS[] = {
    [LIFE_FORMAT_BOARD] = {"a board", write_board, .draws_dead_cells = true, .loses_shape = true},
    [LIFE_FORMAT_RLE] = {"RLE", write_rle, .order = BY_ROWS},
    [LIFE_FORMAT_CELLS] = {"a .cells picture", write_cells, .draws_dead_cells = true, .loses_shape = true},
    [LIFE_FORMAT_LIFE105] = {"Life 1.05", write_life105, .order = BY_COLUMNS},
    [LIFE_FORMAT_LIFE106] = {"Life 1.06", write_life106, .loses_shape = true},
    [LIFE_FORMAT_MACROCELL] = {"a macrocell", write_macrocell, .order = BY_ROWS},
    [LIFE_FORMAT_FRAME] = {"a frame", write_frame, .draws_dead_cells = true},
};

static life_status refuse_size(life_format format, const char *limit, life_report *report) {
    return report_error(report, LIFE_TOO_BIG, 0, "the pattern is too big for %s, whose limit is %s%s",
                        WRITERS[format].title, limit,
                        format == LIFE_FORMAT_MACROCELL ? "" : ": save it as a macrocell (.mc)");
}

// The limit that a snapshot's size and population already show it to be over; NULL if there is none.
static const char *limit_passed(const snapshot *saved, life_format format) {
    bool is_plane_frame = format == LIFE_FORMAT_FRAME && grid_is_plane(saved->grid);
    int64_t rows = max_i64(saved->height, 1);
    const char *limit = NULL;
    if (is_plane_frame && saved->width > MAX_PLANE_FRAME_CELLS / rows) {
        limit = "16,777,216 cells (4096x4096)";
    } else if (WRITERS[format].draws_dead_cells && saved->width + 1 > LIFE_MAX_SEED_BYTES / rows) {
        limit = "256 MiB";
    } else if (max_i64(saved->width, saved->height) > MAX_LISTED_SIDE) {
        limit = "10^18 cells across";
    } else if (int_compare(saved->population, life_int_of(MAX_LISTED_CELLS)) > 0) {
        limit = "100,000,000 live cells";
    }
    return limit;
}

// Sets the rectangle to be written, in the universe's coordinates.
static life_status choose_rectangle(life_universe *universe, life_format format, snapshot *saved,
                                    life_report *report) {
    life_status status = LIFE_OK;
    life_box box = {.empty = true};
    if (WRITERS[format].draws_dead_cells && !grid_is_plane(saved->grid)) {
        saved->width = saved->grid->width;
        saved->height = saved->grid->height;
    } else {
        status = life_bounds(universe, &box, report);
    }
    if (status == LIFE_OK && !box.empty) {
        saved->x = box.left;
        saved->y = box.top;
        saved->width = int_clamp(int_subtract(box.right, box.left), MAX_LISTED_SIDE) + 1;
        saved->height = int_clamp(int_subtract(box.bottom, box.top), MAX_LISTED_SIDE) + 1;
    }
    return status;
}

static life_status gather_cells(life_universe *universe, life_format format, snapshot *saved,
                                life_report *report) {
    life_status status = canvas_gather(&saved->cells, universe, saved->x, saved->y, WRITERS[format].order);
    if (status == LIFE_TOO_BIG) {
        refuse_size(format, "16,777,216 scattered groups of cells", report);
    } else if (status != LIFE_OK) {
        report_error(report, status, 0, NO_MEMORY_TEXT);
    }
    return status;
}

static life_status list_cells(life_universe *universe, life_format format, snapshot *saved,
                              life_report *report) {
    life_status status = life_population(universe, &saved->population, report);
    if (status == LIFE_OK) {
        status = choose_rectangle(universe, format, saved, report);
    }
    const char *limit = limit_passed(saved, format);
    if (status == LIFE_OK && limit != NULL) {
        status = refuse_size(format, limit, report);
    }
    if (status == LIFE_OK) {
        status = gather_cells(universe, format, saved, report);
    }
    saved->x = int_plus(saved->x, -(saved->grid->width / 2));
    saved->y = int_plus(saved->y, -(saved->grid->height / 2));
    return status;
}

// A macrocell's rows are numbered one higher than a quadtree's.
static life_status list_nodes(life_universe *universe, snapshot *saved, life_report *report) {
    life_int dx = life_int_of(-(saved->grid->width / 2));
    life_int dy = life_int_of(-(saved->grid->height / 2) - 1);
    return universe_export(universe, dx, dy, &saved->tree, report);
}

static life_status run_writer(const snapshot *saved, life_format format, const life_sink *sink,
                              life_report *report) {
    output out = {.sink = sink};
    WRITERS[format].write(&out, saved);
    output_flush(&out);
    if (out.status == LIFE_TOO_BIG) {
        refuse_size(format, "256 MiB", report);
    } else if (out.status == LIFE_WRITE_FAILED) {
        report_error(report, out.status, 0, "the output could not be written");
    }
    return out.status;
}

static void warn_of_losses(const snapshot *saved, life_format format, const life_report *report) {
    static const char *const EDGES[] = {[LIFE_EDGES_TORUS] = "torus edges",
                                        [LIFE_EDGES_DEAD] = "dead edges",
                                        [LIFE_EDGES_PLANE] = "plane's lack of edges"};
    life_edges implied = format == LIFE_FORMAT_BOARD ? LIFE_EDGES_TORUS : LIFE_EDGES_PLANE;
    if (!automaton_is_life(saved->rule)) {
        report_note(report, 0, "%s drops the rule %s: RLE keeps it", WRITERS[format].title,
                    saved->rule->text);
    }
    if (saved->grid->edges != implied) {
        report_note(report, 0, "%s drops the %s, and opens on %s: RLE keeps the edges", WRITERS[format].title,
                    EDGES[saved->grid->edges], implied == LIFE_EDGES_TORUS ? "a torus" : "the plane");
    }
}

life_status life_save(life_universe *universe, life_format format, const life_sink *sink,
                      life_report *report) {
    if (life_format_name(format) == NULL || WRITERS[format].write == NULL) {
        return report_error(report, LIFE_BAD_ARGUMENT, 0,
                            "that format is not written: choose board, rle, cells, life105, life106 or mc");
    }
    universe_make_room(universe);
    const life_allocator *allocator = universe_allocator(universe);
    snapshot saved = {.info = life_get_info(universe),
                      .rule = universe_rule(universe),
                      .grid = universe_grid(universe),
                      .cells = canvas_of(allocator),
                      .tree = {list_of(allocator, sizeof(quad_node))}};
    life_status status = format == LIFE_FORMAT_MACROCELL ? list_nodes(universe, &saved, report)
                                                         : list_cells(universe, format, &saved, report);
    if (status == LIFE_OK) {
        status = run_writer(&saved, format, NULL, report);
    }
    if (status == LIFE_OK) {
        status = run_writer(&saved, format, sink, report);
    }
    if (status == LIFE_OK && WRITERS[format].loses_shape) {
        warn_of_losses(&saved, format, report);
    }
    list_free(&saved.cells.pieces);
    list_free(&saved.tree.nodes);
    return status;
}
