// Reads a @TREE: a decision tree like state_tree.h's, with a line for each node.
//
//     num_states=2
//     num_neighbors=4
//     num_nodes=9
//     1 0 1           node 0. Its level is 1, so its entries are next states.
//     1 1 1           node 1
//     2 0 1           node 2. Its entries are earlier nodes, one level down.
//     ...             The last node is the root.
#ifndef CSRC_RULES_FILES_NODES_H_
#define CSRC_RULES_FILES_NODES_H_

#include "rules/files/section.h"

void read_nodes(section *reader, state_tree *out);  // `out->entries` brings the allocator

#endif  // CSRC_RULES_FILES_NODES_H_
