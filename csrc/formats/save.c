// Saving: whether a format can hold a universe, and then the writing.
#include <stdio.h>
#include <string.h>

#include "base/report.h"
#include "formats/formats.h"
#include "universe/universe.h"

enum { MAX_PLANE_FRAME_CELLS = 4096 * 4096, MOST_DRAFT_BYTES = 8 << 20 };

// ---- Limits ----

// A PBM draws all of a field, though the format at hand may need only the cells' bounding box.
static bool fits_pbm(const snapshot *saved) {
    return fits_raster(max_i64(saved->width, saved->grid->width),
                       max_i64(saved->height, saved->grid->height));
}

// It advises a format with higher limits, which will not advise this one in return. For a two-state field
// that is PBM, if it fits. Otherwise it is a macrocell, and PBM only if that is too big.
static life_status refuse_size(const snapshot *saved, const char *limit, life_report *report) {
    const char *advice = ": save it as a macrocell (.mc)";
    if (saved->rule->states > LIFE_STATES) {
        advice = saved->format->cells == AS_TREE ? "" : advice;
    } else if (saved->format->cells == AS_TREE || (!grid_is_plane(saved->grid) && fits_pbm(saved))) {
        advice = fits_pbm(saved) ? ": save it as packed PBM (.pbm)" : "";
    }
    return report_error(report, LIFE_TOO_BIG, 0, "the pattern is too big for %s, whose limit is %s%s",
                        saved->format->title, limit, advice);
}

// The limit that a snapshot's size and population already show it to be over; NULL if there is none.
static const char *limit_passed(const snapshot *saved) {
    bool is_endless_frame = has_trait(saved, IS_FOR_DISPLAY) && !grid_is_field(saved->grid);
    int64_t rows = max_i64(saved->height, 1);
    const char *limit = NULL;
    if (saved->format->cells == AS_BITMAP) {
        limit = fits_pbm(saved) ? NULL : RASTER_LIMIT;
    } else if (is_endless_frame && saved->width > MAX_PLANE_FRAME_CELLS / rows) {
        limit = "16,777,216 cells (4096x4096)";
    } else if (has_trait(saved, DRAWS_DEAD_CELLS) && saved->width + 1 > LIFE_MAX_SEED_BYTES / rows) {
        limit = "256 MiB";
    } else if (max_i64(saved->width, saved->height) > MAX_LISTED_SIDE) {
        limit = "10^18 cells across";
    } else if (int_compare(saved->occupied, life_int_of(MAX_LISTED_CELLS)) > 0) {
        limit = "100,000,000 live cells";
    }
    return limit;
}

static life_status check_states(const snapshot *saved, life_report *report) {
    int highest = 0;
    life_status status =
        has_trait(saved, HOLDS_STATES) ? LIFE_OK : universe_highest_state(saved->universe, &highest, report);
    return status == LIFE_OK && highest >= LIFE_STATES
               ? report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "%s holds only two states, and a cell is in state %d: save it as RLE (.rle)%s",
                              saved->format->title, highest,
                              rule_has_marks(saved->info.rule) ? ", or open it with --no-marks" : "")
               : status;
}

static life_status refuse_format(life_report *report) {
    char others[LIFE_MESSAGE_SIZE / 2] = "";
    const char *last = "";
    for (int n = 0; format_row((life_format)n) != NULL; n++) {
        const file_format *format = format_row((life_format)n);
        size_t used = strlen(others);
        if (format->write != NULL && (format->traits & IS_FOR_DISPLAY) == 0 && format->cells != NO_CELLS) {
            snprintf(others + used, sizeof others - used, "%s%s", used > 0 ? ", " : "", last);
            last = format->name;
        }
    }
    return report_error(report, LIFE_BAD_ARGUMENT, 0, "that format is not written: choose %s or %s", others,
                        last);
}

// ---- Getting ready ----

// LifeViewer puts an RLE's corner on a triangle that points down, wherever the file says that it lies.
static void make_corner_even(snapshot *saved) {
    bool is_odd = int_bit(int_add(saved->left, saved->top), 0);
    if (is_odd && has_trait(saved, IS_GOLLYS) && rule_needs_even_sides(saved->rule)) {
        bool has_room_left = !int_is_zero(saved->left);
        saved->left = int_plus(saved->left, -has_room_left);
        saved->width += has_room_left;
        saved->top = int_plus(saved->top, -!has_room_left);
        saved->height += !has_room_left;
    }
}

// Counts the cells, and sets the rectangle to be written, in the universe's coordinates.
static life_status measure(snapshot *saved, life_report *report) {
    life_universe *universe = saved->universe;
    const life_grid unsized = {0};
    const life_grid whole = has_trait(saved, DRAWS_DEAD_CELLS) ? *saved->grid : unsized;
    life_box box = {.empty = true};
    life_status status = life_population(universe, &saved->population, report);
    status = status == LIFE_OK ? life_occupied(universe, &saved->occupied, report) : status;
    status = status == LIFE_OK && !grid_is_field(&whole) ? life_bounds(universe, &box, report) : status;
    if (status == LIFE_OK && (!box.empty || grid_has_size(&whole))) {
        const life_box origin_only = {0};
        box = box.empty ? origin_only : box;
        saved->left = whole.width != 0 ? life_int_of(0) : box.left;
        saved->top = whole.height != 0 ? life_int_of(0) : box.top;
        saved->width = whole.width != 0 ? whole.width : length_between(box.left, box.right);
        saved->height = whole.height != 0 ? whole.height : length_between(box.top, box.bottom);
        make_corner_even(saved);
    }
    const char *limit = saved->format->cells == AS_TREE ? NULL : limit_passed(saved);
    return status == LIFE_OK && limit != NULL ? refuse_size(saved, limit, report) : status;
}

// A macrocell's rows are numbered one higher than a quadtree's.
static life_status prepare_cells(snapshot *saved, const life_allocator *allocator, life_report *report) {
    int64_t dx = -(saved->grid->width / 2);
    int64_t dy = -(saved->grid->height / 2);
    life_status status = LIFE_OK;
    saved->has_states = has_trait(saved, HOLDS_STATES) && saved->rule->states > LIFE_STATES;
    saved->x = int_plus(saved->left, dx);
    saved->y = int_plus(saved->top, dy);
    if (saved->format->cells == AS_TREE) {
        status = universe_export(saved->universe, life_int_of(dx), life_int_of(dy - 1), &saved->tree, report);
    } else if (saved->format->cells != AS_BITMAP && !prepare_pieces(saved, allocator)) {
        status = explain_no_system_memory(report);
    }
    return status;
}

// ---- Writing ----

// A file is drafted first, so that one that is too big is refused before any of it is written. The draft is
// kept if it is small, and otherwise the file is made again.
typedef struct {
    list bytes;
    bool is_whole;
} draft;

static bool add_to_draft(void *context, const char *bytes, size_t size) {
    draft *file = context;
    file->is_whole = file->is_whole && file->bytes.count + size <= MOST_DRAFT_BYTES &&
                     list_append(&file->bytes, bytes, size);
    return true;
}

// `kept` is the whole file, or NULL to make it.
static life_status run_writer(const snapshot *saved, const list *kept, const life_sink *sink,
                              life_report *report) {
    output out = {.sink = sink, .limit = saved->format->cells == AS_BITMAP ? SIZE_MAX : LIFE_MAX_SEED_BYTES};
    if (kept == NULL) {
        saved->format->write(&out, saved);
    } else if (kept->count > 0) {
        put_span(&out, (span){kept->items, (const char *)kept->items + kept->count});
    }
    output_flush(&out);
    if (out.status == LIFE_TOO_BIG) {
        refuse_size(saved, "256 MiB", report);
    } else if (out.status == LIFE_NO_MEMORY) {
        explain_no_system_memory(report);
    } else if (out.status == LIFE_WRITE_FAILED) {
        report_error(report, out.status, 0, "the output could not be written");
    }
    return out.status;
}

static void warn_of_export(const snapshot *saved, const life_report *report) {
    const char *title = saved->format->title;
    if (!rule_is_life(saved->rule)) {
        report_note(report, 0, "%s drops the rule %s: RLE keeps it", title, rule_text(saved->rule));
    }
    if (!grid_is_plane(saved->grid)) {
        report_note(report, 0, "%s drops the grid %s, and opens on the plane: RLE keeps it", title,
                    saved->suffix);
    }
    if (!int_is_zero(saved->info.generation)) {
        report_note(report, 0, "%s drops the generation, and opens at 0: RLE keeps it", title);
    }
}

// Golly takes the phase of a blinking background from the generation, so in a file the two must agree.
static life_int generation_to_write(const snapshot *saved) {
    const life_info *info = &saved->info;
    life_int generation = has_trait(saved, HOLDS_GENERATION) ? info->generation : life_int_of(0);
    if (has_trait(saved, HOLDS_GENERATION) && !has_trait(saved, IS_FOR_DISPLAY) &&
        rule_blinks(info->rule, saved->grid)) {
        generation.words[0] = (generation.words[0] & ~UINT64_C(1)) | info->is_in_odd_phase;
    }
    return generation;
}

static life_status write_snapshot(snapshot *saved, const life_sink *sink, life_report *report) {
    life_status status = check_states(saved, report);
    status = status == LIFE_OK ? measure(saved, report) : status;
    status = status == LIFE_OK ? prepare_cells(saved, saved->tree.nodes.allocator, report) : status;
    draft file = {list_of(saved->tree.nodes.allocator, 1), saved->format->cells != AS_BITMAP};
    if (status == LIFE_OK && file.is_whole) {
        status = run_writer(saved, NULL, &(life_sink){add_to_draft, &file}, report);
    }
    status = status == LIFE_OK ? run_writer(saved, file.is_whole ? &file.bytes : NULL, sink, report) : status;
    list_free(&file.bytes);
    return status;
}

life_status life_save(life_universe *universe, life_format format, const life_sink *sink,
                      life_report *report) {
    if (format_row(format) == NULL || format_row(format)->write == NULL) {
        return refuse_format(report);
    }
    universe_make_room(universe);
    life_options options = universe_options(universe);
    life_allocator uncapped = allocator_of(&options);
    snapshot saved = {.format = format_row(format),
                      .universe = universe,
                      .info = life_get_info(universe),
                      .rule = &universe_rule(universe)->definition,
                      .grid = universe_grid(universe),
                      .suffix = life_get_grid(universe),
                      .tree = quadtree_of(&uncapped)};
    saved.generation = generation_to_write(&saved);
    life_universe *inverse = NULL;
    life_status status = subtract_background(&saved, &inverse, report);
    if (status == LIFE_OK) {
        status = saved.format->cells == NO_CELLS ? run_writer(&saved, NULL, sink, report)
                                                 : write_snapshot(&saved, sink, report);
    }
    if (status == LIFE_OK && saved.format->comments == NULL) {
        warn_of_export(&saved, report);
    }
    life_free(inverse);
    quadtree_free(&saved.tree);
    list_free(&saved.chunks);
    list_free(&saved.rows);
    list_free(&saved.states);
    return status;
}
