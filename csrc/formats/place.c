// Where a seed lives: its universe's grid, and the position of its cells there.
#include <inttypes.h>
#include <string.h>

#include "base/report.h"
#include "formats/seed.h"
#include "universe/universe.h"

enum { MARGIN = 10 };       // round a pattern that is too big for the default field
enum { ROOM_TO_GROW = 8 };  // times the cap, for building a universe that did not fit it

// What shows that a board is a whole field: see field_drawn_by.
enum { LEAST_FIELD_SIDE = 8, LEAST_EMPTY_LINES = 3, MOST_MISSING_ROWS = 4 };

// The cells along one axis, in the coordinates of the seed's canvas or tree.
typedef struct {
    life_int start;
    int64_t length;  // 0 if nothing lives
    int64_t drawn;   // the length from 0 with dead margins, if those are known and enclose the cells; else 0
} axis_cells;

typedef struct {
    axis_cells x;
    axis_cells y;
} footprint;

static bool is_board(life_format format) {
    return format == LIFE_FORMAT_BOARD || format == LIFE_FORMAT_ROWCOL || format == LIFE_FORMAT_XY;
}

// ---- Measuring ----

// A tree is measured on a plane of its own, where it is never expanded.
static footprint measure_tree(parsed_seed *seed, const life_options *options) {
    life_options plain = {.memory = budget_for_files(options).limit, .allocator = allocator_of(options)};
    life_universe *plane = NULL;
    life_box box = {.empty = true};
    seed->status = universe_create_scratch(seed->rule.states, plain, &plane, seed->report);
    if (seed_ok(seed)) {
        seed->status = universe_import(plane, &seed->tree, life_int_of(0), life_int_of(0), seed->report);
    }
    if (seed_ok(seed)) {
        seed->status = life_bounds(plane, &box, seed->report);
    }
    life_free(plane);
    footprint cells = {0};
    if (!box.empty) {
        cells.x = (axis_cells){box.left, length_between(box.left, box.right), 0};
        cells.y = (axis_cells){box.top, length_between(box.top, box.bottom), 0};
    }
    return cells;
}

static footprint measure_cells(const parsed_seed *seed) {
    rectangle box = seed_bounds(seed);
    bool enclosed = box.right <= seed->width && box.bottom <= seed->height;
    footprint cells = {{life_int_of(box.left), rectangle_width(box), enclosed ? seed->width : 0},
                       {life_int_of(box.top), rectangle_height(box), enclosed ? seed->height : 0}};
    return cells;
}

// ---- The grid ----

static life_edges choose_edges(const parsed_seed *seed) {
    life_home home = seed->request->home;
    life_edges edges = seed->asked.edges != LIFE_EDGES_UNSET ? seed->asked.edges : seed->grid.edges;
    bool at_home_on_field =
        home == LIFE_HOME_FIELD || (home == LIFE_HOME_BY_FORMAT && is_board(seed->format));
    bool is_files_plane = edges == LIFE_EDGES_PLANE && seed->asked.edges == LIFE_EDGES_UNSET;  // `:T0,0`
    if (edges == LIFE_EDGES_UNSET || is_files_plane) {
        edges = at_home_on_field ? LIFE_EDGES_TORUS : LIFE_EDGES_PLANE;
    }
    bool is_open = edges == LIFE_EDGES_PLANE || (edges == LIFE_EDGES_TUBE && seed->request->edges != edges);
    bool is_closed_by_size = is_open && grid_is_field(&seed->asked);
    return is_closed_by_size ? LIFE_EDGES_TORUS : edges;
}

static bool has_empty_end(axis_cells cells) {
    int64_t before = int_clamp(cells.start, MAX_LISTED_SIDE);
    return max_i64(before, cells.drawn - before - cells.length) >= LEAST_EMPTY_LINES;
}

// The size of the field that a board shows whole; 0x0 if it is only a pattern. A pattern has a name, or is
// cut close round its cells, or leaves out the dead cells that end its rows.
static life_grid field_drawn_by(const parsed_seed *seed, const footprint *cells) {
    life_grid field = {.width = seed->width, .height = seed->height};
    bool is_unnamed = seed->format == LIFE_FORMAT_BOARD && seed->name.count == 0;
    int64_t missing_rows = LIFE_DEFAULT_HEIGHT - field.height;
    bool is_large = field.width >= LIFE_DEFAULT_WIDTH && missing_rows <= 0;
    bool is_nearly_usual = field.width == LIFE_DEFAULT_WIDTH && missing_rows <= MOST_MISSING_ROWS;
    bool has_room = seed->is_rectangle && min_i64(field.width, field.height) >= LEAST_FIELD_SIDE &&
                    (has_empty_end(cells->x) || has_empty_end(cells->y));
    if (!seed->is_whole_field && is_unnamed && is_nearly_usual) {
        field.height = max_i64(field.height, LIFE_DEFAULT_HEIGHT);
    } else if (!seed->is_whole_field && !(is_unnamed && (is_large || has_room))) {
        field = (life_grid){0};
    }
    return field;
}

// A side grows if the pattern's ends would meet across the seam. A board's dead margins keep them apart.
static int64_t side_to_fit(const parsed_seed *seed, axis_cells cells, int64_t usual) {
    int64_t length = max_i64(cells.length, cells.drawn);
    int64_t needed = is_board(seed->format) ? max_i64(cells.length + 2, length) : length + 2;
    int64_t side = needed <= usual ? usual : length + 2 * MARGIN;
    return side + (side % 2 != 0 && rule_needs_even_sides(&seed->rule));
}

// A grid's shift and its mirrored side come only from a suffix: the request's if it has one, or else the
// file's. They are dropped if that suffix is for other edges.
static life_grid choose_twist(const parsed_seed *seed, life_edges edges) {
    const char *rule = seed->request->rule;
    bool asks_suffix = rule != NULL && !span_is_empty(rule_split(span_of(rule)).grid);
    const life_grid *named = asks_suffix ? &seed->asked : &seed->grid;
    life_grid grid = {.edges = edges, .twists_x = named->twists_x, .shift = named->shift};
    life_grid plain = {.edges = edges};
    return named->edges == edges ? grid : plain;
}

// A side of 0 is fitted to the cells, unless it is meant to be open.
static void choose_size(const parsed_seed *seed, const footprint *cells, life_grid *grid) {
    const life_grid usual = grid_usual(grid->edges);
    bool is_asked = grid_has_size(&seed->asked);
    const life_grid *sized = is_asked ? &seed->asked : &seed->grid;
    bool is_strip = grid->edges == LIFE_EDGES_DEAD && (is_asked || seed->asked.edges == LIFE_EDGES_UNSET);
    bool stays_open = grid_has_size(sized) && (is_strip || grid->edges == LIFE_EDGES_TUBE);
    life_grid fitted = field_drawn_by(seed, cells);
    if (is_board(seed->format) && seed->positioned) {
        fitted = usual;  // a list never enlarges its field
    } else if (!grid_is_field(&fitted)) {
        fitted.width = side_to_fit(seed, cells->x, usual.width);
        fitted.height = side_to_fit(seed, cells->y, usual.height);
    }
    grid->width = sized->width != 0 || stays_open ? sized->width : fitted.width;
    grid->height = sized->height != 0 || stays_open ? sized->height : fitted.height;
    if (grid->edges == LIFE_EDGES_TUBE && !is_asked && grid_is_field(grid)) {
        grid->width = 0;
    } else if (grid->edges == LIFE_EDGES_SPHERE && !grid_is_field(sized)) {
        grid->width = grid->height = max_i64(grid->width, grid->height);
    }
}

// ---- The position on a field ----

static bool holds(int64_t side, int64_t length) { return side == 0 || length <= side; }

static bool fits(axis_cells cells, life_int shift, int64_t side) {
    int64_t start = int_clamp(int_add(cells.start, shift), MAX_LISTED_SIDE);
    return side == 0 || cells.length == 0 || (start >= 0 && start + cells.length <= side);
}

// Centres the cells with their dead margins, or without them if that is the only way to fit.
static life_int centre(axis_cells cells, int64_t side) {
    life_int with_margins = life_int_of(divide_down(side - cells.drawn, 2));
    life_int without = int_subtract(life_int_of(divide_down(side - cells.length, 2)), cells.start);
    return cells.drawn > 0 && fits(cells, with_margins, side) ? with_margins : without;
}

// Golly's field has its corner at (-(W / 2), -(H / 2)). RLE with no position is centred by its declared size.
// False if the seed has neither.
static bool place_as_golly(parsed_seed *seed, const life_grid *field) {
    bool declared = seed->width > 0 && seed->height > 0 && holds(field->width, seed->width) &&
                    holds(field->height, seed->height);
    if (seed->positioned) {
        seed->x = int_plus(seed->x, field->width / 2);
        seed->y = int_plus(seed->y, field->height / 2);
    } else if (declared) {
        seed->x = life_int_of(field->width / 2 - seed->width / 2);
        seed->y = life_int_of(field->height / 2 - seed->height / 2);
    }
    return seed->positioned || declared;
}

static bool lies_on(const parsed_seed *seed, const footprint *cells, const life_grid *field) {
    return fits(cells->x, seed->x, field->width) && fits(cells->y, seed->y, field->height);
}

// The side that holds the cells where they are, when a field grows from its middle.
static int64_t side_to_reach(axis_cells cells, life_int shift, int64_t side) {
    int64_t start = int_clamp(int_add(cells.start, shift), MAX_LISTED_SIDE) - side / 2;
    return max_i64(side, max_i64(-2 * start, 2 * (start + cells.length) - 1));
}

static void refuse_misfit(parsed_seed *seed, const footprint *cells, const life_grid *field) {
    bool too_big = !holds(field->width, cells->x.length) || !holds(field->height, cells->y.length);
    int64_t width = too_big ? cells->x.length : side_to_reach(cells->x, seed->x, field->width);
    int64_t height = too_big ? cells->y.length : side_to_reach(cells->y, seed->y, field->height);
    const char *where = too_big ? "" : ", where the file puts them,";
    if (grid_is_field(field)) {
        seed_refuse(seed, 0,
                    "the cells%s do not fit the %" PRId64 "x%" PRId64 " field: they need --size %" PRId64
                    "x%" PRId64,
                    where, field->width, field->height, width, height);
    } else {
        bool has_rows = field->height != 0;
        seed_refuse(seed, 0, "the cells%s need %" PRId64 " %s, and the grid has %" PRId64, where,
                    has_rows ? height : width, has_rows ? "rows" : "columns", field->width + field->height);
    }
}

// Whether the seed's own corner is a triangle that points up. Along a finite side, that counts from its end.
static bool starts_odd(const parsed_seed *seed) {
    int64_t from_end =
        seed->positioned && !is_board(seed->format) ? seed->grid.width / 2 + seed->grid.height / 2 : 0;
    return int_bit(int_plus(int_add(seed->x, seed->y), from_end), 0);
}

// An odd move would turn every triangle over, so the cells go one further, whichever way they fit.
static void keep_parity(parsed_seed *seed, const footprint *cells, const life_grid *field, bool is_odd) {
    static const int MOVES[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    bool is_kept = int_bit(int_add(seed->x, seed->y), 0) == is_odd;
    for (size_t n = 0; !is_kept && n < sizeof MOVES / sizeof *MOVES; n++) {
        life_int x = int_plus(seed->x, MOVES[n][0]);
        life_int y = int_plus(seed->y, MOVES[n][1]);
        is_kept = fits(cells->x, x, field->width) && fits(cells->y, y, field->height);
        seed->x = is_kept ? x : seed->x;
        seed->y = is_kept ? y : seed->y;
    }
    if (!is_kept) {
        seed_refuse(
            seed, 0,
            "the cells fill the field, but their triangles point the other way: give a larger --size");
    }
}

static void place_on_field(parsed_seed *seed, const footprint *cells, const life_grid *field) {
    const bool is_odd = starts_odd(seed);
    bool is_own_field = seed->grid.width == field->width && seed->grid.height == field->height;
    bool is_rule_field =
        grid_has_size(&seed->asked) && seed->request->width == 0 && seed->request->height == 0;
    bool settled = is_board(seed->format) && seed->positioned;
    if (!is_board(seed->format) && (is_own_field || is_rule_field)) {
        bool placed = place_as_golly(seed, field);
        settled = is_own_field || (placed && lies_on(seed, cells, field));
    }
    if (!settled) {
        seed->x = field->width != 0 ? centre(cells->x, field->width) : seed->x;
        seed->y = field->height != 0 ? centre(cells->y, field->height) : seed->y;
    }
    if (!fits_field(field->width, field->height)) {
        seed_refuse_limit(seed, 0, "2,000,000,000 cells a side for a field: only the plane holds it");
    } else if (!lies_on(seed, cells, field)) {
        refuse_misfit(seed, cells, field);
    } else if (rule_is_triangular(&seed->rule) && !(settled && seed->rule.has_gollys_grids)) {
        keep_parity(seed, cells, field, is_odd);
    }
}

// ---- The universe ----

// An engine needs spare room while it grows, so a universe that was saved within a cap may not load within
// it. It can be built under a larger cap, and then copied at its final size. NULL if that fails.
static life_universe *build_under_larger_cap(const parsed_seed *seed, const life_rule *rule,
                                             const life_grid *grid, life_options options) {
    size_t cap = options.memory;
    size_t most = budget_for_files(&options).limit;
    options.memory = cap < most / ROOM_TO_GROW ? ROOM_TO_GROW * cap : most;
    life_universe *built = NULL;
    life_universe *fitted = NULL;
    if (life_create(rule, grid, &options, &built, NULL) == LIFE_OK &&
        seed_paint(seed, built, NULL) == LIFE_OK) {
        universe_copy_with_cap(built, cap, &fitted, NULL);
    }
    life_free(built);
    return fitted;
}

// Under `auto` the cells may have fitted only HashLife. If nothing helps, the first error stands.
static life_universe *retry_for_memory(parsed_seed *seed, const life_rule *rule, const life_grid *grid,
                                       life_universe *half_built) {
    life_options options = universe_options(half_built);
    life_free(half_built);
    life_universe *universe = build_under_larger_cap(seed, rule, grid, options);
    if (universe == NULL && options.engine == LIFE_ENGINE_AUTO) {
        options.engine = LIFE_ENGINE_HASHLIFE;
        universe = build_under_larger_cap(seed, rule, grid, options);
        if (universe != NULL) {
            life_set_engine(universe, LIFE_ENGINE_AUTO, NULL);
        }
    }
    seed->status = universe != NULL ? LIFE_OK : seed->status;
    return universe;
}

static life_universe *make_universe(parsed_seed *seed, const life_grid *grid, const life_options *options) {
    life_rule *rule = seed->request->known_rule != NULL ? life_rule_hold(seed->request->known_rule) : NULL;
    life_universe *universe = NULL;
    seed->status = rule == NULL ? rule_compile(&seed->rule, options, &rule, seed->report) : LIFE_OK;
    if (seed_ok(seed)) {
        seed->status = life_create(rule, grid, options, &universe, seed->report);
    }
    if (seed_ok(seed)) {
        seed->status = seed_paint(seed, universe, seed->report);
        universe = seed->status == LIFE_NO_MEMORY ? retry_for_memory(seed, rule, grid, universe) : universe;
    }
    life_rule_free(rule);
    return universe;
}

life_universe *seed_place(parsed_seed *seed, const life_options *options) {
    const life_grid *known = seed->request->known_grid;
    life_grid grid = known != NULL ? *known : choose_twist(seed, choose_edges(seed));
    if (int_bit_length(seed->x) > LIFE_MAX_COORDINATE_BITS ||
        int_bit_length(seed->y) > LIFE_MAX_COORDINATE_BITS) {
        seed_refuse_limit(seed, 0, "2^376 for a coordinate");
    } else if (!grid_is_plane(&grid)) {
        footprint cells = seed->tree.nodes.count > 0 ? measure_tree(seed, options) : measure_cells(seed);
        if (known == NULL) {
            choose_size(seed, &cells, &grid);
        }
        grid = grid_tidied(grid);
        place_on_field(seed, &cells, &grid);
    }
    return seed_ok(seed) ? make_universe(seed, &grid, options) : NULL;
}
