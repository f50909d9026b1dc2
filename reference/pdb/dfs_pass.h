/* One depth-first pass below many nodes, on as many threads as the task may use. */
#pragma once

#include "reference/pdb/frontier.h"
#include "reference/running_task.h"

/* One thread's unit of work: `count` nodes from nodes[first]. */
struct dfs_chunk {
    const struct pdb_node *nodes;
    size_t first;
    size_t count;
    int remaining; /* the moves allowed below these nodes; at least 1 */
};

/* All zero is an empty pass. It keeps its memory from one run to the next. */
struct dfs_pass {
    const struct running_task *running;
    const struct pdb_heuristic *heuristic;
    const struct automaton_state *automaton;
    size_t width;              /* nodes expanded at a time, up to BLOCK_NODES */
    bool in_order;             /* find the first path, in the order of chunks, nodes and moves */
    struct frontier *frontier; /* receives the pruned nodes; may be nullptr */

    /* Each run adds to these. */
    uint64_t generated;
    uint64_t pruned[MAX_MOVES]; /* of each estimate, where there is a frontier */

    /* Set if a run finds the goal. */
    size_t start;             /* the index of the path's first node in its chunk's array */
    uint8_t moves[MAX_MOVES]; /* indexed by the number of moves that follow */

    struct dfs_chunk *chunks;
    size_t chunk_count;
    size_t chunk_capacity;
    struct dfs_thread **threads; /* one for each thread so far */
    size_t thread_count;
    size_t thread_capacity;
};

enum dfs_pass_status { PASS_EXHAUSTED, PASS_FOUND, PASS_STOPPED };

/* Adds nodes for the next run, in chunks of at most `max`. */
void dfs_pass_add(struct dfs_pass *pass, const struct pdb_node *nodes, size_t count, size_t max,
                  int remaining);
enum dfs_pass_status dfs_pass_run(struct dfs_pass *pass);
void dfs_pass_release(struct dfs_pass *pass);
