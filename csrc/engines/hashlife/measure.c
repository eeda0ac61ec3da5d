// Population and bounding box from HashLife's tree, in time that follows its nodes and not its cells.
#include <stdlib.h>

#include "engines/hashlife/hashlife.h"

typedef struct {
    node_store *store;
    bool counts_odd;
    double exact_below;
    keyed_list memo;
} counting;

static int64_t part_counted(const counting *job, double population) {
    int64_t whole = (int64_t)population;
    return job->counts_odd ? (int64_t)((population - (double)whole) / ODD_CELL_SHARE) : whole;
}

// Nodes keep their populations as doubles. Only the few too large for that are counted anew, in wide
// integers.
static life_int count_exactly(counting *job, uint32_t number, int level) {
    if (store_population(job->store, number, level) < job->exact_below) {
        return life_int_of(part_counted(job, store_population(job->store, number, level)));
    }
    key_entry key = {.first = number};
    const life_int *known = keyed_list_find(&job->memo, key);
    life_int total = known != NULL ? *known : life_int_of(0);
    if (known == NULL && !job->memo.numbers.failed) {
        for (int n = 0; n < 4; n++) {
            total = int_add(total, count_exactly(job, node_at(job->store, number)->children[n], level - 1));
        }
        keyed_list_add(&job->memo, key, &total);
    }
    return total;
}

static life_status count_cells(hashlife *plane, bool counts_odd, life_int *out) {
    const engine_context *context = plane->store.context;
    counting job = {&plane->store, counts_odd,
                    rule_has_marks(context->rule) ? 1 / ODD_CELL_SHARE / 2 : 0x1p53,
                    keyed_list_of(&context->allocator, sizeof(life_int))};
    *out = count_exactly(&job, plane->cells.root, plane->cells.level);
    life_status status = job.memo.numbers.failed ? LIFE_NO_MEMORY : LIFE_OK;
    keyed_list_free(&job.memo);
    return status;
}

life_status hashlife_population(void *state, life_int *out) { return count_cells(state, false, out); }

life_status hashlife_count_odd(void *state, life_int *out) { return count_cells(state, true, out); }

// A side of the bounding box is found level by level, keeping the distinct squares that lie furthest that
// way.
typedef struct {
    int axis_bit;  // of a child's place: 1 for x, 2 for y
    bool high;     // the right or bottom side
} side;

static int compare_numbers(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void drop_repeats(list *squares) {
    uint32_t *numbers = squares->items;
    size_t kept = 0;
    qsort(numbers, squares->count, sizeof *numbers, compare_numbers);
    for (size_t n = 0; n < squares->count; n++) {
        if (numbers[n] != 0 && (kept == 0 || numbers[n] != numbers[kept - 1])) {
            numbers[kept++] = numbers[n];
        }
    }
    squares->count = kept;
}

// Lists the distinct live children in one half of the parents.
static bool list_half(const node_store *store, const list *parents, side half, list *children) {
    children->count = 0;
    uint32_t *numbers = list_extend(children, 2 * parents->count);
    if (numbers != NULL) {
        int first = half.high ? half.axis_bit : 0;
        for (size_t n = 0; n < parents->count; n++) {
            const node *parent = node_at(store, ((const uint32_t *)parents->items)[n]);
            numbers[2 * n] = parent->children[first];
            numbers[2 * n + 1] = parent->children[first + 3 - half.axis_bit];
        }
        drop_repeats(children);
    }
    return numbers != NULL;
}

static int furthest_in_leaves(const node_store *store, const list *leaves, side wanted) {
    uint64_t used = 0;
    for (size_t n = 0; n < leaves->count; n++) {
        leaf_view view;
        bitmap bits = store->kind->show(leaf_at(store, ((const uint32_t *)leaves->items)[n]), &view).bits;
        for (int y = 0; y < bits.height; y++) {
            used |= wanted.axis_bit == 1 ? bits.words[y] : (uint64_t)(bits.words[y] != 0) << y;
        }
    }
    return wanted.high ? used_width(used) - 1 : __builtin_ctzll(used);
}

static bool find_side(const hashlife *plane, side wanted, life_int *out) {
    const node_store *store = &plane->store;
    list squares = list_of(&store->context->allocator, sizeof(uint32_t));
    list next = squares;
    bool fits = list_append(&squares, &plane->cells.root, 1);
    life_int position = root_corner(plane->cells.level);
    for (int level = plane->cells.level; fits && level > store->leaf_level; level--) {
        side half = wanted;
        fits = list_half(store, &squares, half, &next);
        if (fits && next.count == 0) {
            half.high = !half.high;
            fits = list_half(store, &squares, half, &next);
        }
        position = half.high ? int_add(position, int_power_of_two(level - 1)) : position;
        list spent = squares;
        squares = next;
        next = spent;
    }
    *out = int_plus(position, fits ? furthest_in_leaves(store, &squares, wanted) : 0);
    list_free(&squares);
    list_free(&next);
    return fits;
}

life_status hashlife_bounds(void *state, life_box *out) {
    const hashlife *plane = state;
    *out = (life_box){.empty = plane->cells.root == 0};
    bool fits =
        out->empty ||
        (find_side(plane, (side){1, false}, &out->left) && find_side(plane, (side){2, false}, &out->top) &&
         find_side(plane, (side){1, true}, &out->right) && find_side(plane, (side){2, true}, &out->bottom));
    return fits ? LIFE_OK : LIFE_NO_MEMORY;
}
