// Writes the format that macrocell.c reads.
#include <string.h>

#include "formats/writers.h"
#include "rules/families/generations.h"

static void put_numbers(output *out, int level, const uint32_t numbers[4]) {
    put_number(out, level);
    for (int i = 0; i < 4; i++) {
        put_byte(out, ' ');
        put_number(out, numbers[i]);
    }
    put_byte(out, '\n');
}

// ---- With leaves ----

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

// ---- Down to level 1 ----

enum { RECENT_BITS = 11 };

typedef struct {
    int level;
    uint32_t numbers[4];
    uint32_t line;
} written_node;

// The tree's nodes all differ, but the parts of its leaves repeat. One that is forgotten is just written
// again.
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

static void put_down_to_states(output *out, const snapshot *saved) {
    const quad_node *nodes = saved->tree.nodes.items;
    uint32_t *lines = saved->node_lines.items;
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

// ---- The whole ----

// Golly reads leaves only under the rules of its two-state engines.
static bool has_leaves(const rule_definition *rule) {
    return !rule_needs_bytes(rule) && rule->data == NULL && !is_generations(span_of(rule->text));
}

bool prepare_macrocell(snapshot *saved) {
    return has_leaves(saved->rule) || list_extend(&saved->node_lines, saved->tree.nodes.count) != NULL;
}

void write_macrocell(output *out, const snapshot *saved) {
    put_text(out, "[M2] (life-engine)\n");
    put_tagged_lines(out, saved);
    if (has_leaves(saved->rule)) {
        put_with_leaves(out, &saved->tree);
    } else {
        put_down_to_states(out, saved);
    }
}
