// Reading and writing the part of HashLife's tree that lies under a window.
#include "engines/hashlife/hashlife.h"

// A square of at most 2^NEAR_LEVELS units that meets the window is near: its coordinates from the window's
// corner fit 64 bits. Larger ones are walked with wide integers.
enum { NEAR_LEVELS = 40 };
static const int64_t FAR = INT64_C(1) << 61;

typedef struct walk walk;

struct walk {
    node_store *store;
    life_window window;  // its size is in units
    int unit;            // a unit is 2^unit cells
    bool enters_empty;
    // Meets each square of at most a leaf or a unit, at (x, y) units. Returns what is to stand in its place.
    uint32_t (*meet)(const walk *path, uint32_t number, int level, int64_t x, int64_t y);
    const patch *cells;
    write_mode mode;
    density_map *map;
};

static uint32_t rejoin(node_store *store, uint32_t number, int level, const uint32_t children[4]) {
    bool same = true;
    for (int n = 0; n < 4; n++) {
        same &= children[n] == node_at(store, number)->children[n];
    }
    return same ? number : store_join(store, level, children);
}

static int64_t side_in_units(const walk *path, int level) {
    return INT64_C(1) << max_i64(level - path->unit, 0);
}

static uint32_t walk_near(const walk *path, uint32_t number, int level, int64_t x, int64_t y) {
    if ((number == 0 && !path->enters_empty) || x >= path->window.width || y >= path->window.height ||
        min_i64(x, y) + side_in_units(path, level) <= 0) {
        return number;
    }
    int64_t side = side_in_units(path, level);
    uint32_t replacement = 0;
    if (level == path->store->leaf_level || level <= path->unit) {
        replacement = path->meet(path, number, level, x, y);
    } else {
        uint32_t children[4] = {0};
        for (int n = 0; n < 4; n++) {
            children[n] = walk_near(path, node_at(path->store, number)->children[n], level - 1,
                                    x + n % 2 * side / 2, y + n / 2 * side / 2);
        }
        replacement = rejoin(path->store, number, level, children);
    }
    return replacement;
}

static int64_t in_units(const walk *path, life_int cells) {
    return int_clamp(int_shift_right(cells, path->unit), FAR);
}

// Walks the children of a square whose corner is (x, y) cells from the window's.
static uint32_t walk_far(const walk *path, uint32_t number, int level, life_int x, life_int y) {
    life_int half = int_power_of_two(level - 1);
    uint32_t children[4] = {0};
    for (int n = 0; n < 4; n++) {
        life_int left = n % 2 ? int_add(x, half) : x;
        life_int top = n / 2 ? int_add(y, half) : y;
        children[n] = node_at(path->store, number)->children[n];
        if (level - 1 - path->unit <= NEAR_LEVELS) {
            children[n] = walk_near(path, children[n], level - 1, in_units(path, left), in_units(path, top));
        } else if ((children[n] != 0 || path->enters_empty) && in_units(path, left) < path->window.width &&
                   in_units(path, top) < path->window.height && in_units(path, int_add(left, half)) > 0 &&
                   in_units(path, int_add(top, half)) > 0) {
            children[n] = walk_far(path, children[n], level - 1, left, top);
        }
    }
    return rejoin(path->store, number, level, children);
}

static tree walk_tree(const walk *path, tree cells) {
    life_int corner = root_corner(cells.level);
    cells.root = walk_far(path, cells.root, cells.level, int_subtract(corner, path->window.x),
                          int_subtract(corner, path->window.y));
    return cells;
}

// ---- Writing ----

static uint32_t write_leaf(const walk *path, uint32_t number, int level, int64_t x, int64_t y) {
    (void)level;
    leaf cells = *leaf_at(path->store, number);
    path->store->kind->write(&cells, path->cells, x, y, path->mode);
    return store_leaf(path->store, &cells);
}

static tree build_written(hashlife *plane, const void *plan) {
    const walk *path = plan;
    life_box box = box_of_window(&path->window);
    return walk_tree(path, tree_widen_to(&plane->store, plane->cells, box_bit_length(&box) + 1));
}

life_status hashlife_write(void *state, const patch *cells, write_mode mode) {
    hashlife *plane = state;
    walk path = {&plane->store, window_of_patch(cells), 0, true, write_leaf, cells, mode, NULL};
    return tree_replace(plane, build_written, &path);
}

// ---- Erasing ----

// The box counts from the leaf's corner.
static uint32_t erase_in_leaf(node_store *store, uint32_t number, const life_box *box) {
    rectangle area = rectangle_overlap(rectangle_of_box(box), (rectangle){0, 0, LEAF_SIDE, LEAF_SIDE});
    leaf cells = *leaf_at(store, number);
    uint64_t zero = 0;
    patch dead = {.bits = {rectangle_width(area), rectangle_height(area), 0, &zero}};
    store->kind->write(&cells, &dead, -area.left, -area.top, WRITE_REPLACE);
    return store_leaf(store, &cells);
}

typedef struct {
    node_store *store;
    key_map known;  // what is left of each square, plus one
} eraser;

static uint32_t erase_in_square(eraser *job, uint32_t number, int level, const life_box *box);

static uint32_t erase_in_node(eraser *job, uint32_t number, int level, const life_box *box) {
    const life_int offsets[2] = {life_int_of(0), int_power_of_two(level - 1)};
    uint32_t children[4] = {0};
    for (int n = 0; n < 4; n++) {
        life_box inner = box_relative(box, offsets[n % 2], offsets[n / 2]);
        children[n] = erase_in_square(job, node_at(job->store, number)->children[n], level - 1, &inner);
    }
    return rejoin(job->store, number, level, children);
}

static life_int last_in_square(int level) { return int_plus(int_power_of_two(level), -1); }

static bool misses_square(const life_box *box, int level) {
    return int_is_negative(box->right) || int_is_negative(box->bottom) ||
           int_compare(box->left, last_in_square(level)) > 0 ||
           int_compare(box->top, last_in_square(level)) > 0;
}

// The box counts from the square's corner. Only squares that its sides cut through are entered. A side cuts
// every square of a level at the same place, so equal squares that the same sides cut are entered only once.
static uint32_t erase_in_square(eraser *job, uint32_t number, int level, const life_box *box) {
    if (number == 0 || misses_square(box, level) || job->store->halt != HALT_NONE) {
        return number;
    }
    life_int last = last_in_square(level);
    unsigned cuts = (int_clamp(box->left, 1) > 0) + 2 * (int_clamp(box->top, 1) > 0) +
                    4 * (int_compare(box->right, last) < 0) + 8 * (int_compare(box->bottom, last) < 0);
    key_entry key = {number, cuts, (uint32_t)level, 0};
    uint32_t known = cuts == 0 ? 1 : key_map_get(&job->known, key);
    return known != 0
               ? known - 1
               : tree_memoize(job->store, &job->known, key,
                              level == job->store->leaf_level ? erase_in_leaf(job->store, number, box)
                                                              : erase_in_node(job, number, level, box));
}

static tree build_erased(hashlife *plane, const void *plan) {
    life_int corner = root_corner(plane->cells.level);
    life_box box = box_relative(plan, corner, corner);
    eraser job = {&plane->store, {.allocator = &plane->store.context->allocator}};
    tree erased = {erase_in_square(&job, plane->cells.root, plane->cells.level, &box), plane->cells.level};
    key_map_free(&job.known);
    return erased;
}

life_status hashlife_erase(void *state, const life_box *box) {
    return tree_replace(state, build_erased, box);
}

// ---- Reading ----

static uint32_t read_leaf(const walk *path, uint32_t number, int level, int64_t x, int64_t y) {
    (void)level;
    path->store->kind->read(leaf_at(path->store, number), path->cells, x, y);
    return number;
}

void hashlife_read(void *state, const patch *cells) {
    hashlife *plane = state;
    walk path = {.store = &plane->store, .window = window_of_patch(cells), .meet = read_leaf, .cells = cells};
    walk_tree(&path, plane->cells);
}

static uint32_t count_in_leaf(const walk *path, uint32_t number, int level, int64_t x, int64_t y) {
    (void)level;
    leaf_view view;
    patch cells = path->store->kind->show(leaf_at(path->store, number), &view);
    density_add(path->map, x, y, &cells);
    return number;
}

static uint32_t colour_of_square(const walk *path, uint32_t number, int level);

static tint tint_of_square(const walk *path, uint32_t number, int level) {
    tint mixed = {{0}};
    double count = 0;
    if (level == path->store->leaf_level) {
        density_map one = {{.width = 1, .height = 1}, level, &count, &mixed, path->map->palette, NULL};
        count_in_leaf(&(walk){.store = path->store, .map = &one}, number, level, 0, 0);
    } else {
        for (int n = 0; n < 4; n++) {
            uint32_t child = node_at(path->store, number)->children[n];
            if (child != 0) {
                double more = store_population(path->store, child, level - 1);
                count += more;
                tint_mix(&mixed, colour_of_square(path, child, level - 1), more / count);
            }
        }
    }
    return mixed;
}

// The mean colour of its cells. It is memoized plus one, and without memory for that the walk is cut short.
static uint32_t colour_of_square(const walk *path, uint32_t number, int level) {
    key_entry key = {number, 0, (uint32_t)level, 0};
    uint32_t known = path->map->known->failed ? 1 : key_map_get(path->map->known, key);
    if (known == 0) {
        tint mixed = tint_of_square(path, number, level);
        known = tint_colour(&mixed) + 1;
        key_map_put(path->map->known, key, known);
    }
    return known - 1;
}

static uint32_t count_whole(const walk *path, uint32_t number, int level, int64_t x, int64_t y) {
    int64_t square = y * path->window.width + x;
    double count = store_population(path->store, number, level);
    path->map->counts[square] += count;
    if (path->map->tints != NULL) {
        tint_mix(&path->map->tints[square], colour_of_square(path, number, level),
                 count / path->map->counts[square]);
    }
    return number;
}

void hashlife_count_densities(void *state, density_map *map) {
    hashlife *plane = state;
    walk path = {.store = &plane->store, .window = map->window, .map = map};
    if (map->scale >= plane->store.leaf_level) {
        path.unit = map->scale;
        path.meet = count_whole;
    } else {
        path.window.width <<= map->scale;
        path.window.height <<= map->scale;
        path.meet = count_in_leaf;
    }
    walk_tree(&path, plane->cells);
}

static life_status visit_square(const node_store *store, tree part, life_int x, life_int y,
                                const patch_visitor *visitor) {
    life_status status = LIFE_OK;
    if (part.level == store->leaf_level) {
        leaf_view view;
        patch shown = store->kind->show(leaf_at(store, part.root), &view);
        status = visitor->visit(visitor->context, &(patch){x, y, shown.bits, shown.states});
    } else {
        life_int half = int_power_of_two(part.level - 1);
        for (int n = 0; status == LIFE_OK && n < 4; n++) {
            tree child = {node_at(store, part.root)->children[n], part.level - 1};
            if (child.root != 0) {
                status = visit_square(store, child, n % 2 ? int_add(x, half) : x,
                                      n / 2 ? int_add(y, half) : y, visitor);
            }
        }
    }
    return status;
}

life_status hashlife_visit(void *state, const patch_visitor *visitor) {
    const hashlife *plane = state;
    life_int corner = root_corner(plane->cells.level);
    return visit_square(&plane->store, plane->cells, corner, corner, visitor);
}
