/* A*, and with other weights greedy search and weighted A*. */
#pragma once

#include <stdint.h>

#include "puzzle/rules.h"
#include "reference/heuristic.h"

constexpr int ASTAR_DEFAULT_BYTES = 1 << 30;

/* A* reports only EVENT_QUEUED, EVENT_EXPANDED and EVENT_GOAL. */
enum search_event {
    EVENT_QUEUED,   /* a node is pushed on the frontier, or its cost there is lowered */
    EVENT_EXPANDED, /* it is popped, and its children are generated next */
    EVENT_CUT_OFF,  /* it is popped, and pruned by the bound */
    EVENT_GOAL,     /* it is the goal, or the node where two searches meet */
    EVENT_ROUND     /* a new iteration starts with the bound `f`; node indexes restart at 0 */
};

struct astar_step {
    enum search_event event;
    const struct board *board; /* valid during the call */
    int32_t node;              /* index in the order of generation */
    int32_t parent;            /* -1 for the start */
    enum move move;            /* from the parent */
    int g;
    double h;
    double f;
};

struct astar_options {
    enum heuristic_kind heuristic;
    /* If set, replaces `heuristic`. It need be neither admissible nor consistent. */
    double (*estimate)(void *context, const struct board *board);
    /* If set, called for each step. Returning false stops the search. */
    bool (*observe)(void *context, const struct astar_step *step);
    void *context;

    /* f = g_weight * g + h_weight * h. If h_weight > g_weight, no board is expanded twice. */
    double g_weight;
    double h_weight;
    enum move order[MOVE_COUNT]; /* of a board's children */
    /* If h_weight <= g_weight, a second pass, neither counted nor observed, finds the first path
     * under `order` of the length that was found. */
    bool first_path;

    int64_t max_expanded; /* or NO_LIMIT */
    int64_t max_bytes;
};

/* Linear conflicts, equal weights, the first path in alphabetical order, ASTAR_DEFAULT_BYTES. */
void astar_options_init(struct astar_options *options);

enum astar_status {
    ASTAR_SOLVED,
    ASTAR_EXHAUSTED, /* every reachable board was expanded */
    ASTAR_NODE_LIMIT,
    ASTAR_MEMORY_LIMIT,
    ASTAR_STOPPED /* by the observer */
};

struct astar_result {
    enum astar_status status;
    char *path;            /* if solved; for the caller to free */
    double bound;          /* the greatest f that was popped */
    int64_t expanded;      /* the goal is not counted */
    int64_t generated;     /* includes duplicates, but not the start */
    int64_t peak_frontier; /* the most distinct boards on the frontier at once */
};

/* For boards of up to TREE_MAX_CELLS cells. The goal test is applied when a node is popped. */
struct astar_result astar_search(const struct board *start, const struct board *goal,
                                 const struct astar_options *options);
