// Saving: whether a format can hold a universe, what it will leave out, and then the writing.

#include "base/memory.h"
#include "base/report.h"
#include "formats/writers.h"
#include "universe/universe.h"

enum { MAX_PLANE_FRAME_CELLS = 4096 * 4096 };

// What a format may have no place for.
enum { DROPS_RULE_AND_EDGES = 1, DROPS_GENERATION = 2, DROPS_POSITION = 4, DROPS_ALL = 7 };

typedef struct {
    const char *title;
    void (*write)(output *out, const snapshot *saved);
    bool draws_dead_cells;  // along the whole of a finite side, and along an open one within the bounds
    unsigned drops;
    walk_order order;
    bool keeps_states;
} writer;

static const writer WRITERS[] = {
    [LIFE_FORMAT_BOARD] = {"a board", write_board, .draws_dead_cells = true, .drops = DROPS_ALL},
    [LIFE_FORMAT_RLE] = {"RLE", write_rle, .order = BY_ROWS, .keeps_states = true},
    [LIFE_FORMAT_CELLS] = {"a .cells picture", write_cells, .draws_dead_cells = true, .drops = DROPS_ALL},
    [LIFE_FORMAT_LIFE105] = {"Life 1.05", write_life105, .drops = DROPS_GENERATION, .order = BY_COLUMNS},
    [LIFE_FORMAT_LIFE106] = {"Life 1.06", write_life106, .drops = DROPS_RULE_AND_EDGES | DROPS_GENERATION},
    [LIFE_FORMAT_MACROCELL] = {"a macrocell", write_macrocell, .order = BY_ROWS, .keeps_states = true},
    [LIFE_FORMAT_FRAME] = {"a frame", write_frame, .draws_dead_cells = true, .keeps_states = true},
    [LIFE_FORMAT_PBM] = {"PBM", write_pbm, .draws_dead_cells = true},
    [LIFE_FORMAT_MCELL] = {.write = NULL},
};

// ---- Limits ----

static bool fits_pbm(const snapshot *saved) { return grid_allows_field(saved->width, saved->height); }

// The advice never leads in a circle: any two-state field fits PBM, which is the plane's last resort too.
static life_status refuse_size(const snapshot *saved, life_format format, const char *limit,
                               life_report *report) {
    const char *advice = ": save it as a macrocell (.mc)";
    if (saved->rule->states > LIFE_STATES) {
        advice = format == LIFE_FORMAT_MACROCELL ? "" : advice;
    } else if (!grid_is_plane(saved->grid) || format == LIFE_FORMAT_MACROCELL) {
        advice = fits_pbm(saved) ? ": save it as packed PBM (.pbm)" : "";
    }
    return report_error(report, LIFE_TOO_BIG, 0, "the pattern is too big for %s, whose limit is %s%s",
                        WRITERS[format].title, limit, advice);
}

// The limit that a snapshot's size and population already show it to be over; NULL if there is none.
static const char *limit_passed(const snapshot *saved, life_format format) {
    bool is_endless_frame = format == LIFE_FORMAT_FRAME && !grid_is_field(saved->grid);
    int64_t rows = max_i64(saved->height, 1);
    const char *limit = NULL;
    if (format == LIFE_FORMAT_MACROCELL || format == LIFE_FORMAT_PBM) {
        limit =
            format == LIFE_FORMAT_PBM && !fits_pbm(saved) ? "16,777,216 cells a side and 2^36 in all" : NULL;
    } else if (is_endless_frame && saved->width > MAX_PLANE_FRAME_CELLS / rows) {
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

static life_status check_states(life_universe *universe, life_format format, life_report *report) {
    int highest = 0;
    life_status status =
        WRITERS[format].keeps_states ? LIFE_OK : universe_highest_state(universe, &highest, report);
    return status == LIFE_OK && highest >= LIFE_STATES
               ? report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "%s holds only two states, and a cell is in state %d: save it as RLE (.rle)",
                              WRITERS[format].title, highest)
               : status;
}

// ---- Getting ready ----

static int64_t length_between(life_int first, life_int last) {
    return int_clamp(int_subtract(last, first), MAX_LISTED_SIDE) + 1;
}

// Counts the cells, and sets the rectangle to be written, in the universe's coordinates.
static life_status measure(life_universe *universe, life_format format, snapshot *saved,
                           life_report *report) {
    const life_grid unsized = {0};
    const life_grid whole = WRITERS[format].draws_dead_cells ? *saved->grid : unsized;
    life_box box = {.empty = true};
    life_status status = life_population(universe, &saved->population, report);
    status = status == LIFE_OK && !grid_is_field(&whole) ? life_bounds(universe, &box, report) : status;
    if (status == LIFE_OK && (!box.empty || grid_has_size(&whole))) {
        const life_box origin_only = {0};
        box = box.empty ? origin_only : box;
        saved->x = whole.width != 0 ? life_int_of(0) : box.left;
        saved->y = whole.height != 0 ? life_int_of(0) : box.top;
        saved->width = whole.width != 0 ? whole.width : length_between(box.left, box.right);
        saved->height = whole.height != 0 ? whole.height : length_between(box.top, box.bottom);
    }
    const char *limit = limit_passed(saved, format);
    return status == LIFE_OK && limit != NULL ? refuse_size(saved, format, limit, report) : status;
}

// All that a file can say of a blinking background is whether its generation is odd.
static bool is_out_of_phase(const life_universe *universe, life_int generation) {
    return rule_blinks(universe_rule(universe), universe_grid(universe)) &&
           universe_phase(universe) != int_bit(generation, 0);
}

// A macrocell's rows are numbered one higher than a quadtree's.
static life_status find_cells(life_universe *universe, life_format format, snapshot *saved,
                              life_report *report) {
    int64_t dx = -(saved->grid->width / 2);
    int64_t dy = -(saved->grid->height / 2);
    life_status status = LIFE_OK;
    saved->cells = route_of(universe, saved->x, saved->y, WRITERS[format].order, saved->tree.nodes.allocator);
    saved->cells.has_states = WRITERS[format].keeps_states && saved->rule->states > LIFE_STATES;
    saved->x = int_plus(saved->x, dx);
    saved->y = int_plus(saved->y, dy);
    if (format == LIFE_FORMAT_MACROCELL) {
        status = universe_export(universe, life_int_of(dx), life_int_of(dy - 1), &saved->tree, report);
        status = status == LIFE_OK && !prepare_macrocell(saved) ? explain_no_system_memory(report) : status;
    } else if (format != LIFE_FORMAT_PBM && !route_plan(&saved->cells)) {
        status = explain_no_system_memory(report);
    }
    return status;
}

// ---- Writing ----

static life_status run_writer(const snapshot *saved, life_format format, const life_sink *sink,
                              life_report *report) {
    output out = {.sink = sink, .limit = format == LIFE_FORMAT_PBM ? SIZE_MAX : LIFE_MAX_SEED_BYTES};
    WRITERS[format].write(&out, saved);
    output_flush(&out);
    if (out.status == LIFE_TOO_BIG) {
        refuse_size(saved, format, "256 MiB", report);
    } else if (out.status == LIFE_WRITE_FAILED) {
        report_error(report, out.status, 0, "the output could not be written");
    }
    return out.status;
}

static void warn_of_losses(const snapshot *saved, life_format format, int phase, bool is_renumbered,
                           const life_report *report) {
    static const char *const EDGES[] = {[LIFE_EDGES_TORUS] = "torus edges",
                                        [LIFE_EDGES_DEAD] = "dead edges",
                                        [LIFE_EDGES_PLANE] = "plane's lack of edges"};
    const char *title = WRITERS[format].title;
    unsigned drops = WRITERS[format].drops;
    life_edges implied = format == LIFE_FORMAT_BOARD ? LIFE_EDGES_TORUS : LIFE_EDGES_PLANE;
    if ((drops & DROPS_RULE_AND_EDGES) != 0 && !rule_is_life(saved->rule)) {
        report_note(report, 0, "%s drops the rule %s: RLE keeps it", title, rule_text(saved->rule));
    }
    if ((drops & DROPS_RULE_AND_EDGES) != 0 && saved->grid->edges != implied) {
        bool is_plain =
            grid_is_plane(saved->grid) || (grid_is_field(saved->grid) && !grid_is_twisted(saved->grid));
        report_note(report, 0, "%s drops the %s%s, and opens on %s: RLE keeps the edges", title,
                    is_plain ? EDGES[saved->grid->edges] : "grid ", is_plain ? "" : saved->suffix,
                    implied == LIFE_EDGES_TORUS ? "a torus" : "the plane");
    }
    if ((drops & DROPS_GENERATION) != 0 && !int_is_zero(saved->info.generation)) {
        report_note(report, 0, "%s drops the generation%s, and opens at 0: RLE keeps it", title,
                    phase == 1 ? ", which says that the background is alive" : "");
    } else if ((drops & DROPS_GENERATION) == 0 && is_renumbered) {
        report_note(
            report, 0,
            "the file's generation differs by one, since an odd one says that the background is alive");
    }
    bool is_moved = !grid_is_field(saved->grid) && !(int_is_zero(saved->x) && int_is_zero(saved->y));
    if ((drops & DROPS_POSITION) != 0 && is_moved) {
        report_note(report, 0, "%s drops the position of the cells: RLE keeps it", title);
    }
}

// Of a format that names the rule, but cannot say all about it.
static void warn_of_rule(const snapshot *saved, life_format format, const life_report *report) {
    const rule_definition *rule = saved->rule;
    bool names_rule = (WRITERS[format].drops & DROPS_RULE_AND_EDGES) == 0 && format != LIFE_FORMAT_FRAME;
    bool is_plain = starts_with(span_of(saved->suffix), ":T") || starts_with(span_of(saved->suffix), ":P");
    if (names_rule && format != LIFE_FORMAT_RLE && rule->data != NULL && rule->data->is_users_own) {
        report_note(report, 0, "%s names the rule %s, but drops its file: RLE keeps it",
                    WRITERS[format].title, rule_text(rule));
    }
    bool is_resized = names_rule && is_plain && saved->grid->edges != LIFE_EDGES_SHIFTED &&
                      min_i64(saved->grid->width, saved->grid->height) < rule_least_side(rule);
    if (is_resized && !grid_is_field(saved->grid)) {
        report_note(report, 0,
                    "under a rule with a range, a file's %s is closed at twice the range, as in Golly: "
                    "open it with --edges tube",
                    saved->suffix);
    } else if (is_resized) {
        report_note(
            report, 0,
            "the grid %s has a side below twice the range, so the file opens on a larger one without --size",
            saved->suffix);
    }
}

life_status life_save(life_universe *universe, life_format format, const life_sink *sink,
                      life_report *report) {
    if (life_format_name(format) == NULL || WRITERS[format].write == NULL) {
        return report_error(
            report, LIFE_BAD_ARGUMENT, 0,
            "that format is not written: choose board, rle, cells, life105, life106, mc or pbm");
    }
    universe_make_room(universe);
    life_options options = universe_options(universe);
    life_allocator uncapped = allocator_of(&options);
    snapshot saved = {.info = life_get_info(universe),
                      .rule = &universe_rule(universe)->definition,
                      .grid = universe_grid(universe),
                      .suffix = life_get_grid(universe),
                      .tree = quadtree_of(&uncapped),
                      .node_lines = list_of(&uncapped, sizeof(uint32_t))};
    bool is_renumbered = format != LIFE_FORMAT_FRAME && is_out_of_phase(universe, saved.info.generation);
    saved.info.generation.words[0] ^= is_renumbered;
    life_status status = check_states(universe, format, report);
    status = status == LIFE_OK ? measure(universe, format, &saved, report) : status;
    status = status == LIFE_OK ? find_cells(universe, format, &saved, report) : status;
    if (status == LIFE_OK && format != LIFE_FORMAT_PBM) {
        status = run_writer(&saved, format, NULL, report);
    }
    status = status == LIFE_OK ? run_writer(&saved, format, sink, report) : status;
    if (status == LIFE_OK) {
        warn_of_losses(&saved, format, universe_phase(universe), is_renumbered, report);
        warn_of_rule(&saved, format, report);
    }
    route_free(&saved.cells);
    quadtree_free(&saved.tree);
    list_free(&saved.node_lines);
    return status;
}
