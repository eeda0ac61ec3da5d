// Golly's macrocell format: a quadtree with a line for each node, so that a square which repeats is written
// once. A line is an 8x8 leaf such as `.*$..*$***$`, or `level nw ne sw se` with the numbers of earlier
// lines. Files with more than two states have no leaves, but go down to level 1, whose four numbers are
// states.
#include <string.h>

#include "formats/formats.h"
#include "rules/families/families.h"
#include "universe/universe.h"

static const char FIRST_LINE[] = "[M2] (life-engine)";

// ---- Reading ----

// A node of the file. Those smaller than a leaf exist only here; the others are in the seed's tree too.
typedef struct {
    int level;
    uint32_t number;  // in the tree; 0 if nothing lives in it, or if it is smaller than a leaf
    uint64_t cells;   // up to a leaf's size, in a leaf's top-left corner
    bool is_used;
    uint32_t square;  // among the reader's small squares, from 1; else 0
} file_node;

typedef struct {
    parsed_seed *seed;
    list nodes;          // of file_node
    list small_squares;  // of quad_square: the states of nodes smaller than a leaf
    bool keeps_states;   // settled by the rule that comes before the first node
} tree_reader;

// Gives the item's number, from 1.
static uint32_t append(parsed_seed *seed, list *items, const void *item) {
    seed_check_memory(seed, list_append(items, item, 1));
    return (uint32_t)items->count;
}

// `square` is read only up to a leaf's level, and only if states are kept.
static void add_node(tree_reader *reader, quad_node node, const quad_square *square) {
    parsed_seed *seed = reader->seed;
    bool is_empty =
        (node.cells | node.children[0] | node.children[1] | node.children[2] | node.children[3]) == 0;
    bool in_tree = node.level >= QUAD_LEAF_LEVEL && !is_empty;
    uint32_t small = 0;
    if (reader->keeps_states && node.level < QUAD_LEAF_LEVEL) {
        small = append(seed, &reader->small_squares, square);
    } else if (reader->keeps_states && node.level == QUAD_LEAF_LEVEL && in_tree) {
        node.children[0] = append(seed, &seed->tree.squares, square) - 1;
    }
    uint32_t number = in_tree ? append(seed, &seed->tree.nodes, &node) : 0;
    append(seed, &reader->nodes, &(file_node){node.level, number, node.cells, false, small});
}

static void read_leaf(tree_reader *reader, const line_cursor *lines) {
    quad_node leaf = {.level = QUAD_LEAF_LEVEL};
    int x = 0;
    int y = 0;
    bool valid = true;
    for (const char *at = lines->line.start; valid && at < lines->line.end; at++) {
        bool ends_row = *at == '$';
        valid = y < QUAD_SIDE && (ends_row | ((x < QUAD_SIDE) & ((*at == '.') | (*at == '*'))));
        leaf.cells |= (uint64_t)(*at == '*') << (QUAD_SIDE * y + x) % 64;
        x = ends_row ? 0 : x + 1;
        y += ends_row;
    }
    if (!valid) {
        seed_refuse_line(reader->seed, lines, "a macrocell leaf, which is 8x8 at most and made of . * and $");
    }
    quad_square square = {{0}};
    for (size_t n = 0; reader->keeps_states && n < sizeof square.states; n++) {
        square.states[n] = leaf.cells >> n & 1;
    }
    add_node(reader, leaf, &square);
}

static uint8_t read_state(const tree_reader *reader, int64_t written, int64_t line) {
    uint8_t state = seed_state_for(reader->seed, written, line);
    if (state > 1 && !reader->keeps_states) {
        seed_refuse(reader->seed, line, "a rule with many states must come before the first node");
    }
    return state;
}

static file_node find_child(const tree_reader *reader, int level, int64_t number, int64_t line) {
    file_node *earlier = reader->nodes.items;
    file_node child = {0};
    if (number > (int64_t)reader->nodes.count || (number > 0 && earlier[number - 1].level != level - 1)) {
        seed_refuse(reader->seed, line,
                    "the macrocell is damaged: a child is not an earlier node one level lower");
    } else if (number > 0) {
        earlier[number - 1].is_used = true;
        child = earlier[number - 1];
    }
    return child;
}

// Copies a node that is smaller than a leaf into a larger one, with its corner at the cell `offset`.
static void paste(const tree_reader *reader, file_node part, int offset, quad_node *node,
                  quad_square *square) {
    const quad_square *squares = reader->small_squares.items;
    node->cells |= part.cells << offset;
    for (int y = 0; part.square != 0 && y < 1 << part.level; y++) {
        memcpy(square->states + offset + QUAD_SIDE * y, squares[part.square - 1].states + QUAD_SIDE * y,
               (size_t)1 << part.level);
    }
}

static void join_children(tree_reader *reader, int level, const int64_t numbers[4], int64_t line) {
    quad_node node = {.level = level};
    quad_square square = {{0}};
    for (int i = 0; i < 4 && seed_ok(reader->seed); i++) {
        int corner = QUAD_SIDE * (i / 2) + i % 2;
        if (level > QUAD_LEAF_LEVEL) {
            node.children[i] = find_child(reader, level, numbers[i], line).number;
        } else if (level > 1) {
            paste(reader, find_child(reader, level, numbers[i], line), corner << (level - 1), &node, &square);
        } else {
            square.states[corner] = read_state(reader, numbers[i], line);
            node.cells |= (uint64_t)(square.states[corner] != 0) << corner;
        }
    }
    add_node(reader, node, &square);
}

static void read_inner_node(tree_reader *reader, const line_cursor *lines) {
    span text = lines->line;
    int64_t level = 0;
    int64_t numbers[4] = {0};
    bool valid = take_count(&text, &level) && level > 0;
    for (int i = 0; valid && i < 4; i++) {
        valid = take_blanks(&text) && take_count(&text, &numbers[i]);
    }
    if (!valid || !span_is_empty(text)) {
        seed_refuse_line(reader->seed, lines, "a macrocell node, which is a level and four children");
    } else if (level > QUAD_MAX_LEVEL) {
        seed_refuse_limit(reader->seed, lines->number, "378 macrocell levels");
    } else {
        join_children(reader, (int)level, numbers, lines->number);
    }
}

static void check_nodes_are_used(parsed_seed *seed, const list *nodes) {
    const file_node *all = nodes->items;
    bool are_used = true;
    for (size_t i = 0; i + 1 < nodes->count; i++) {
        are_used = are_used && all[i].is_used;
    }
    if (!are_used) {
        seed_refuse(seed, 0, "the macrocell is cut short: its last node does not hold all the others");
    }
}

// The file's last node is the root, and must be the tree's last too.
static void finish_tree(tree_reader *reader) {
    quadtree *tree = &reader->seed->tree;
    file_node root = ((const file_node *)reader->nodes.items)[reader->nodes.count - 1];
    if (root.number == 0) {
        tree->nodes.count = tree->squares.count = 0;
    }
    if (root.level < QUAD_LEAF_LEVEL) {
        quad_node leaf = {.level = QUAD_LEAF_LEVEL};
        quad_square square = {{0}};
        paste(reader, root, (QUAD_SIDE + 1) * ((QUAD_SIDE - (1 << root.level)) / 2), &leaf, &square);
        add_node(reader, leaf, &square);
    }
    if (tree_highest_state(tree) < LIFE_STATES) {
        tree->squares.count = 0;
    }
}

// Gives whether the line opens a timeline, whose other frames are nodes that the last does not use.
static bool read_tagged_line(parsed_seed *seed, const line_cursor *lines) {
    bool is_timeline = starts_with(lines->line, "#FRAMES");
    if (is_timeline) {
        seed_note_skipped(seed, lines, "the timeline, all but its last frame");
    } else if (!starts_with(lines->line, "#FRAME")) {
        seed_read_tagged_line(seed, lines->line, lines->number);
    }
    return is_timeline;
}

void read_macrocell(parsed_seed *seed, line_cursor lines) {
    const life_allocator *allocator = seed->tree.nodes.allocator;
    tree_reader reader = {seed, list_of(allocator, sizeof(file_node)),
                          list_of(allocator, sizeof(quad_square)), false};
    bool has_timeline = false;
    seed->opens_as_ours = starts_with(span_trim(lines.rest), FIRST_LINE);
    while (seed_next_line(seed, &lines)) {
        uint32_t first = first_byte(lines.line);
        reader.keeps_states = reader.nodes.count > 0 ? reader.keeps_states : seed->rule.states > LIFE_STATES;
        if (first == '#') {
            has_timeline |= read_tagged_line(seed, &lines);
        } else if (first == '.' || first == '*' || first == '$') {
            read_leaf(&reader, &lines);
        } else if (is_digit(first) || !starts_with(lines.line, "[M2]") || reader.nodes.count > 0) {
            read_inner_node(&reader, &lines);
        }
    }
    if (reader.nodes.count == 0 && !seed->has_rule) {
        seed_refuse(seed, 0, "the macrocell is cut short: it has neither a rule nor any node");
    } else if (seed_ok(seed) && !has_timeline) {
        check_nodes_are_used(seed, &reader.nodes);
    }
    if (seed_ok(seed) && reader.nodes.count > 0) {
        finish_tree(&reader);
    }
    seed->positioned = true;
    seed->y = life_int_of(1);  // Golly's root covers the rows from 1 - h to h
    list_free(&reader.nodes);
    list_free(&reader.small_squares);
}

// ---- Writing ----

static void put_numbers(output *out, int level, const uint32_t numbers[4]) {
    put_number(out, level);
    for (int i = 0; i < 4; i++) {
        put_byte(out, ' ');
        put_number(out, numbers[i]);
    }
    put_byte(out, '\n');
}

static void put_leaf(output *out, uint64_t cells) {
    for (uint64_t rows = cells; rows != 0; rows >>= QUAD_SIDE) {
        uint64_t row = rows & UINT8_MAX;
        put_cells(out, row, used_width(row), ".*");
        put_byte(out, '$');
    }
    put_byte(out, '\n');
}

static void put_with_leaves(output *out, const quadtree *tree) {
    const quad_node *nodes = tree->nodes.items;
    for (size_t i = 0; i < tree->nodes.count && output_ok(out); i++) {
        if (nodes[i].level == QUAD_LEAF_LEVEL) {
            put_leaf(out, nodes[i].cells);
        } else {
            put_numbers(out, nodes[i].level, nodes[i].children);
        }
    }
}

enum { RECENT_BITS = 11 };

typedef struct {
    int level;
    uint32_t numbers[4];
    uint32_t line;
} written_node;

// For a file that goes down to level 1. The tree's nodes all differ, but the parts of its leaves repeat, so
// recent ones are cached. One that has dropped out is just written again.
typedef struct {
    output *out;
    uint32_t line_count;
    written_node recent[1 << RECENT_BITS];
} node_writer;

// Gives the node's number; 0 if it is empty.
static uint32_t put_node(node_writer *writer, int level, const uint32_t numbers[4]) {
    if ((numbers[0] | numbers[1] | numbers[2] | numbers[3]) == 0) {
        return 0;
    }
    uint32_t hash = (uint32_t)level;
    for (int i = 0; i < 4; i++) {
        hash = (hash + numbers[i]) * UINT32_C(0x9e3779b1);
    }
    written_node *slot = &writer->recent[hash >> (32 - RECENT_BITS)];
    if (slot->level != level || memcmp(slot->numbers, numbers, sizeof slot->numbers) != 0) {
        *slot = (written_node){level, {numbers[0], numbers[1], numbers[2], numbers[3]}, ++writer->line_count};
        put_numbers(writer->out, level, numbers);
    }
    return slot->line;
}

// The part of a leaf whose first cell is at `offset`. At level 0, it gives that cell's state.
static uint32_t put_part(node_writer *writer, const quad_node *leaf, const uint8_t *states, int level,
                         int offset) {
    if (level == 0) {
        return states != NULL ? states[offset] : leaf->cells >> offset & 1;
    }
    uint32_t numbers[4];
    for (int i = 0; i < 4; i++) {
        numbers[i] = put_part(writer, leaf, states, level - 1,
                              offset + ((QUAD_SIDE * (i / 2) + i % 2) << (level - 1)));
    }
    return put_node(writer, level, numbers);
}

// `lines` has room for each node's number in the file.
static void put_down_to_states(output *out, const snapshot *saved, uint32_t *lines) {
    const quad_node *nodes = saved->tree.nodes.items;
    node_writer writer = {.out = out};
    for (size_t n = 0; n < saved->tree.nodes.count && output_ok(out); n++) {
        const quad_node *node = &nodes[n];
        if (node->level == QUAD_LEAF_LEVEL) {
            lines[n] = put_part(&writer, node, quad_states(&saved->tree, node), QUAD_LEAF_LEVEL, 0);
        } else {
            uint32_t numbers[4];
            for (int i = 0; i < 4; i++) {
                numbers[i] = node->children[i] != 0 ? lines[node->children[i] - 1] : 0;
            }
            lines[n] = put_node(&writer, node->level, numbers);
        }
    }
}

// Golly reads leaves only under the rules of its two-state engines.
static bool has_leaves(const rule_definition *rule) {
    return !rule_needs_bytes(rule) && (rule->data == NULL || rule_alternates(rule)) &&
           !is_generations(span_of(rule->text));
}

void write_macrocell(output *out, const snapshot *saved) {
    list lines = list_of(saved->tree.nodes.allocator, sizeof(uint32_t));
    if (!has_leaves(saved->rule) && list_extend(&lines, saved->tree.nodes.count) == NULL) {
        out->status = LIFE_NO_MEMORY;
    }
    put_text(out, FIRST_LINE);
    put_byte(out, '\n');
    put_tagged_lines(out, saved);
    if (has_leaves(saved->rule)) {
        put_with_leaves(out, &saved->tree);
    } else {
        put_down_to_states(out, saved, lines.items);
    }
    list_free(&lines);
}
