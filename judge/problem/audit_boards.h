/* The boards on which a heuristic is audited, each with its true distance from the goal. */
#pragma once

#include "puzzle/cases.h"
#include "reference/search_tree.h"

/* Up to this many cells, every solvable board is audited. */
constexpr int AUDIT_COMPLETE_CELLS = 9;
/* The default `sample_count`. */
constexpr int AUDIT_SAMPLE_COUNT = 1000;

struct audit_request {
    const struct board *goal; /* of at most TREE_MAX_CELLS */
    const char *seed;
    long sample_count; /* random boards to add if the audit is not complete */
    int jobs;
};

/* Board 0 is the goal. */
struct audit_boards {
    const struct board *goal;
    bool complete;
    int32_t count;
    struct search_tree tree; /* a node's cost is its distance */
    struct board board;      /* what audit_get_board returns */

    /* Start boards for running A*. Every board that A* generates from them is audited too, provided
     * that its heuristic is admissible and dominates misplaced tiles. */
    struct case_list probes;
    long probe_depth;
};

[[nodiscard]] bool audit_boards_init(struct audit_boards *boards,
                                     const struct audit_request *request, struct error *error);
/* The same from a test's boards and their `distances`; the first board is the goal. Borrows the
 * goal from `cases`, and adds no start boards for A*. */
[[nodiscard]] bool audit_boards_init_from(struct audit_boards *boards,
                                          const struct case_list *cases, const double distances[],
                                          struct error *error);
void audit_boards_release(struct audit_boards *boards);

/* The result is valid until the next call, and the caller may modify it. */
struct board *audit_get_board(struct audit_boards *boards, int32_t index);
/* Returns the index of `board`, or NO_NODE if it is not audited. */
int32_t audit_find_board(struct audit_boards *boards, const struct board *board);

static inline int audit_get_distance(const struct audit_boards *boards, int32_t index)
{
    return boards->tree.nodes[index].cost;
}
