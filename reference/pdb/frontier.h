/* The nodes that an iteration pruned, in blocks of one estimate each. Several threads may add to a
 * frontier, each through its own writer. */
#pragma once

#include <stdatomic.h>

#include "reference/pdb/pdb_heuristic.h"

/* No board of up to 16 cells needs more than 140 moves. */
constexpr int MAX_MOVES = 160;
constexpr int FRONTIER_BLOCKS = 2048;
constexpr int FRONTIER_NODES = FRONTIER_BLOCKS * BLOCK_NODES;

struct frontier_block {
    struct pdb_node *nodes;
    size_t count;
    int estimate;
};

/* All zero is a frontier without memory, which keeps nothing. */
struct frontier {
    struct pdb_node *nodes;
    struct frontier_block *blocks;
    atomic_size_t used_blocks;
    int bound;        /* of the first iteration that expands these nodes */
    int max_estimate; /* nodes with a higher one are not kept */
    atomic_bool partial;
};

/* All zero to start each iteration. */
struct frontier_writer {
    struct frontier_block *open[MAX_MOVES];
    uint64_t offered[MAX_MOVES]; /* nodes of each estimate, kept or not */
};

/* Empties the frontier; the first call allocates its memory. */
void frontier_reset(struct frontier *frontier, int bound, int max_estimate);
void frontier_release(struct frontier *frontier);
void frontier_add(struct frontier *frontier, struct frontier_writer *writer,
                  const struct pdb_node *nodes, size_t count, int estimate);
/* Sorts the blocks by estimate. Call it after the last frontier_add. */
void frontier_sort(struct frontier *frontier);
size_t frontier_count_blocks(const struct frontier *frontier);
