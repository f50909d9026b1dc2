/* The boards that a search has generated, each stored once with its best known parent. */
#pragma once

#include <stdint.h>

#include "puzzle/board.h"

constexpr int TREE_MAX_CELLS = 256;
constexpr int NO_NODE = -1;
constexpr int UNKNOWN_COST = INT32_MAX;

struct tree_node {
    int32_t parent; /* NO_NODE at the root and in a new node */
    int32_t cost;   /* moves from the root; UNKNOWN_COST in a new node */
    uint8_t move;   /* the enum move that leads here from the parent */
    uint8_t mark;   /* for the search's own use; 0 in a new node */
};

/* Nodes are numbered from 0 as they are added. Adding one may move `nodes`. */
struct search_tree {
    struct tree_node *nodes;
    int32_t count;
    int32_t capacity;
    size_t cells;
    uint8_t *tiles; /* `cells` for each node */
    int32_t *slots; /* a hash table of nodes, twice the capacity */
    int64_t max_bytes;
};

void search_tree_init(struct search_tree *tree, int cells, int64_t max_bytes);
void search_tree_release(struct search_tree *tree);

/* Returns the board's node, adding it if it is new; NO_NODE if out of memory or `max_bytes`. */
[[nodiscard]] int32_t search_tree_find_or_add(struct search_tree *tree, const struct board *board);
/* Fills an empty tree breadth-first from `root`, so that each node's cost is its distance. It adds
 * no board beyond `max_depth`, and stops soon after `max_count` boards. False if memory ran out. */
[[nodiscard]] bool search_tree_add_nearest(struct search_tree *tree, const struct board *root,
                                           int32_t max_depth, int32_t max_count);
/* Overwrites `board`, which must already have the right size. */
void search_tree_get_board(const struct search_tree *tree, int32_t node, struct board *board);
/* The moves from the root, for the caller to free. */
char *search_tree_copy_path(const struct search_tree *tree, int32_t node);
