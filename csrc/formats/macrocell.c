// Golly's macrocell format: a quadtree with a line for each node, so that a square which repeats is written
// once. A line is an 8x8 leaf such as `.*$..*$***$`, or `level nw ne sw se` with the numbers of earlier
// lines. Files with more than two states have no leaves, but go down to level 1, whose four numbers are
// states.
#include "base/integer.h"
#include "base/report.h"
#include "formats/readers.h"
#include "formats/seed_rule.h"
#include "formats/writers.h"

// ---- Reading ----

// A node of the file. Those smaller than a leaf exist only here; the others are in the seed's tree too.
typedef struct {
    int level;
    uint32_t number;  // in the tree; 0 if nothing lives in it
    uint64_t cells;   // up to a leaf's size, in a leaf's top-left corner
    bool is_used;
} file_node;

static void add_node(parsed_seed *seed, list *nodes, quad_node node) {
    bool is_empty =
        (node.cells | node.children[0] | node.children[1] | node.children[2] | node.children[3]) == 0;
    bool in_tree = node.level >= QUAD_LEAF_LEVEL && !is_empty;
    file_node *added = list_extend(nodes, 1);
    quad_node *stored = in_tree ? list_extend(&seed->tree.nodes, 1) : NULL;
    seed_check_memory(seed, added != NULL && (stored != NULL || !in_tree));
    if (stored != NULL) {
        *stored = node;
    }
    if (added != NULL) {
        *added = (file_node){node.level, in_tree ? (uint32_t)seed->tree.nodes.count : 0, node.cells, false};
    }
}

static void read_leaf(parsed_seed *seed, list *nodes, const line_cursor *lines) {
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
        seed_refuse_line(seed, lines, "a macrocell leaf, which is 8x8 at most and made of . * and $");
    }
    add_node(seed, nodes, leaf);
}

static file_node find_child(parsed_seed *seed, const list *nodes, int level, int64_t number, int64_t line) {
    file_node *earlier = nodes->items;
    file_node child = {0};
    if (level == 1) {
        child.cells = seed_state_is_alive(seed, number, line);
    } else if (number > (int64_t)nodes->count || (number > 0 && earlier[number - 1].level != level - 1)) {
        seed_refuse(seed, line, "the macrocell is damaged: a child is not an earlier node one level lower");
    } else if (number > 0) {
        earlier[number - 1].is_used = true;
        child = earlier[number - 1];
    }
    return child;
}

static void read_inner_node(parsed_seed *seed, list *nodes, const line_cursor *lines) {
    span text = lines->line;
    int64_t level = 0;
    int64_t numbers[4] = {0};
    bool valid = take_count(&text, &level) && level > 0;
    for (int i = 0; valid && i < 4; i++) {
        valid = take_blanks(&text) && take_count(&text, &numbers[i]);
    }
    if (!valid || !span_is_empty(text)) {
        seed_refuse_line(seed, lines, "a macrocell node, which is a level and four children");
    } else if (level > QUAD_MAX_LEVEL) {
        seed_refuse_limit(seed, lines->number, "378 macrocell levels");
    }
    quad_node node = {.level = (int)min_i64(level, QUAD_MAX_LEVEL)};
    for (int i = 0; i < 4 && seed_ok(seed); i++) {
        file_node child = find_child(seed, nodes, node.level, numbers[i], lines->number);
        if (node.level > QUAD_LEAF_LEVEL) {
            node.children[i] = child.number;
        } else {
            node.cells |= child.cells << ((QUAD_SIDE * (i / 2) + i % 2) << (node.level - 1));
        }
    }
    add_node(seed, nodes, node);
}

static void note_unused_nodes(const parsed_seed *seed, const list *nodes) {
    const file_node *all = nodes->items;
    size_t unused = 0;
    for (size_t i = 0; i + 1 < nodes->count; i++) {
        unused += !all[i].is_used;
    }
    if (unused > 0) {
        report_note(seed->report, 0,
                    "skipped %zu nodes that are no part of the last: the file may have been cut short",
                    unused);
    }
}

// The file's last node is the root, and must be the tree's last too.
static void finish_tree(parsed_seed *seed, list *nodes) {
    file_node root = ((const file_node *)nodes->items)[nodes->count - 1];
    if (root.number == 0) {
        seed->tree.nodes.count = 0;
    }
    if (root.level < QUAD_LEAF_LEVEL) {
        int inset = (QUAD_SIDE - (1 << root.level)) / 2;
        add_node(seed, nodes,
                 (quad_node){.level = QUAD_LEAF_LEVEL, .cells = root.cells << (QUAD_SIDE + 1) * inset});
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
    list nodes = list_of(seed->tree.nodes.allocator, sizeof(file_node));
    bool has_timeline = false;
    while (seed_next_line(seed, &lines)) {
        uint32_t first = first_byte(lines.line);
        if (first == '#') {
            has_timeline |= read_tagged_line(seed, &lines);
        } else if (first == '.' || first == '*' || first == '$') {
            read_leaf(seed, &nodes, &lines);
        } else if (is_digit(first) || !starts_with(lines.line, "[M2]") || nodes.count > 0) {
            read_inner_node(seed, &nodes, &lines);
        }
    }
    if (seed_ok(seed) && !has_timeline) {
        note_unused_nodes(seed, &nodes);
    }
    if (seed_ok(seed) && nodes.count > 0) {
        finish_tree(seed, &nodes);
    }
    seed->positioned = true;
    seed->y = life_int_of(1);  // Golly's root covers the rows from 1 - h to h
    list_free(&nodes);
}

// ---- Writing ----

static void put_node(output *out, const quad_node *node) {
    if (node->level == QUAD_LEAF_LEVEL) {
        for (uint64_t rows = node->cells; rows != 0; rows >>= QUAD_SIDE) {
            uint64_t row = rows & UINT8_MAX;
            put_cells(out, row, used_width(row), ".*");
            put_byte(out, '$');
        }
    } else {
        put_number(out, node->level);
        for (int i = 0; i < 4; i++) {
            put_byte(out, ' ');
            put_number(out, node->children[i]);
        }
    }
    put_byte(out, '\n');
}

void write_macrocell(output *out, const snapshot *saved) {
    put_text(out, "[M2] (life-engine)\n");
    put_tagged_lines(out, saved);
    const quad_node *nodes = saved->tree.nodes.items;
    for (size_t i = 0; i < saved->tree.nodes.count && output_ok(out); i++) {
        put_node(out, &nodes[i]);
    }
}
