/* The book-keeping that the searches share, so that each file shows only its own idea. */
#pragma once

#include "reference/search_tree.h"
#include "reference/textbook/textbook.h"

struct search {
    const struct search_request *request;
    struct board board;      /* the current board; initially the start */
    struct search_tree tree; /* the generated boards, for a graph search */
    int64_t frontier_size;
    struct astar_result result;
};

/* Each runs until it finds the goal or reaches a limit of the request. */
void search_breadth_first(struct search *search);
void search_depth_first(struct search *search);
void search_bidirectional(struct search *search);
void search_iterative_deepening(struct search *search);
void search_best_first(struct search *search);

bool search_is_at_goal(const struct search *search);
void search_notify(const struct search *search, struct search_step step);

/* Records that the current board joins the frontier. */
void search_queue(struct search *search, struct search_step step);
/* Records that `node` is expanded. Returns false at max_expanded. */
bool search_expand(struct search *search, int32_t node);
/* Applies `move` to the current board and counts the child. Returns false if it is illegal. */
bool search_generate(struct search *search, enum move move);
/* Takes ownership of `path`. */
void search_succeed(struct search *search, int32_t node, char *path);

/* Returns the current board's node, or NO_NODE at max_bytes. A new board is stored and queued, and
 * inherits its parent's mark. */
int32_t search_add_node(struct search *search, int32_t parent, enum move move);
