// Reads a @TREE: a decision tree like rules/state_tree.h's, with a line for each node.
//
//     num_states=2
//     num_neighbors=4
//     num_nodes=9
//     1 0 1           node 0. Its level is 1, so its entries are next states.
//     1 1 1           node 1
//     2 0 1           node 2. Its entries are earlier nodes, one level down.
//     ...             The last node is the root.
#include "rules/files/section.h"

enum { MOST_NODES = 1000000 };

typedef struct {
    int level;
    int64_t line;
} node;

typedef struct {
    section *reader;
    int states;  // these three are 0 until they are read
    int neighbours;
    int promised_nodes;
    list nodes;
    list entries;  // of int, `states` for each node
} written_tree;

static const node *node_at(const written_tree *tree, size_t number) {
    return (const node *)tree->nodes.items + number;
}

static size_t entry_of(const written_tree *tree, size_t number, int state) {
    return (size_t)((const int *)tree->entries.items)[number * (size_t)tree->states + (size_t)state];
}

static bool read_setting(written_tree *tree, const char *name, int least, int most, int *setting) {
    section *reader = tree->reader;
    bool found = section_take_setting(reader, name);
    int value = found ? section_leading_number(reader, reader->rest, name, least, most) : *setting;
    if (*setting != 0 && value != *setting) {
        section_fail(reader, LIFE_BAD_RULE, "%s is given twice", name);
    } else {
        *setting = value;
    }
    return found;
}

static int read_entry(written_tree *tree, int level, int earlier_nodes) {
    section *reader = tree->reader;
    span entry = section_take_entry(reader, ",");
    int number = 0;
    if (span_is_empty(entry)) {
        section_fail(reader, LIFE_BAD_RULE, "a node needs %d entries after its level", tree->states);
    } else if (level == 1) {
        number = section_number(reader, entry, "a state", 0, tree->states - 1);
    } else if (earlier_nodes == 0) {
        section_fail(reader, LIFE_BAD_RULE, "the first node must have level 1");
    } else {
        number = section_number(reader, entry, "an earlier node", 0, earlier_nodes - 1);
        if (node_at(tree, (size_t)number)->level != level - 1) {
            section_fail(reader, LIFE_BAD_RULE, "node %d has level %d, where level %d is needed", number,
                         node_at(tree, (size_t)number)->level, level - 1);
        }
    }
    return number;
}

static void read_node(written_tree *tree) {
    section *reader = tree->reader;
    int earlier_nodes = (int)tree->nodes.count;
    node *added = list_extend(&tree->nodes, 1);
    int *entries = added != NULL ? list_extend(&tree->entries, (size_t)tree->states) : NULL;
    check_memory(&reader->status, entries != NULL);
    if (entries != NULL) {
        span level = section_take_entry(reader, ",");
        added->level = section_number(reader, level, "a level", 1, tree->neighbours + 1);
        added->line = reader->lines.number;
        for (int state = 0; state < tree->states; state++) {
            entries[state] = read_entry(tree, added->level, earlier_nodes);
        }
        if (!span_is_empty(section_take_entry(reader, ","))) {
            section_fail(reader, LIFE_BAD_RULE, "a node has only %d entries after its level", tree->states);
        }
    }
}

static bool has_settings(written_tree *tree) {
    if (tree->states == 0 || tree->neighbours == 0 || tree->promised_nodes == 0) {
        section_fail(tree->reader, LIFE_BAD_RULE,
                     "a tree must begin with num_states, num_neighbors and num_nodes");
    }
    return tree->reader->status == LIFE_OK;
}

static void read_line(written_tree *tree) {
    bool is_setting = read_setting(tree, "num_states", 2, LIFE_MAX_STATES, &tree->states) ||
                      read_setting(tree, "num_neighbors", 4, MOST_NEIGHBOURS, &tree->neighbours) ||
                      read_setting(tree, "num_nodes", 1, MOST_NODES, &tree->promised_nodes);
    if (tree->neighbours % 4 != 0) {
        section_fail(tree->reader, LIFE_BAD_RULE, "num_neighbors must be 4 or 8");
    } else if (!is_setting && has_settings(tree)) {
        if (tree->nodes.count == (size_t)tree->promised_nodes) {
            section_fail(tree->reader, LIFE_BAD_RULE, "num_nodes is %d, but there are more",
                         tree->promised_nodes);
        } else {
            read_node(tree);
        }
    }
}

static void check_root(written_tree *tree) {
    section *reader = tree->reader;
    size_t at = tree->nodes.count - 1;
    reader->lines.number = node_at(tree, at)->line;
    if (node_at(tree, at)->level != tree->neighbours + 1) {
        section_fail(reader, LIFE_BAD_RULE, "the last node must have level %d", tree->neighbours + 1);
    }
}

// The summary is the number of the node reached.
static uint64_t follow(void *context, uint64_t seen, int place, int state) {
    (void)place;
    return entry_of(context, (size_t)seen, state);
}

static int decide(void *context, uint64_t seen, int cell) {
    return (int)entry_of(context, (size_t)seen, cell);
}

void read_tree_section(section *reader, rule_definition *rule) {
    const life_allocator *allocator = &rule->data->allocator;
    written_tree tree = {reader, 0, 0, 0, list_of(allocator, sizeof(node)), list_of(allocator, sizeof(int))};
    while (section_next_line(reader)) {
        read_line(&tree);
    }
    reader->lines.number = reader->heading_line;
    if (has_settings(&tree) && tree.nodes.count < (size_t)tree.promised_nodes) {
        section_fail(reader, LIFE_BAD_RULE, "num_nodes is %d, but the tree has only %zu", tree.promised_nodes,
                     tree.nodes.count);
    } else if (reader->status == LIFE_OK) {
        check_root(&tree);
    }
    if (reader->status == LIFE_OK) {
        tree_logic logic = {tree.states, tree.neighbours, follow, decide, &tree, tree.nodes.count - 1};
        check_memory(&reader->status, state_tree_build(&logic, allocator, &rule->data->tree));
        rule->neighbours = tree.neighbours == MOST_NEIGHBOURS ? MOORE_NEIGHBOURS : VON_NEUMANN_NEIGHBOURS;
    }
    list_free(&tree.nodes);
    list_free(&tree.entries);
}
