/* The searches of a first course in AI, written to be read. All count by the rules in
 * docs/reference/searches.md, and try a board's children in the order up, down, left, right. */
#pragma once

#include "reference/astar.h"

enum search_kind {
    SEARCH_BFS,
    SEARCH_DFS,
    SEARCH_IDS,
    SEARCH_BIDIRECTIONAL,
    SEARCH_GREEDY,
    SEARCH_ASTAR,
    SEARCH_WEIGHTED,
    SEARCH_IDASTAR
};
constexpr int SEARCH_KINDS = SEARCH_IDASTAR + 1;

/* In the order of enum search_kind, then nullptr. */
extern const char *const search_names[];

static inline bool search_is_informed(enum search_kind kind)
{
    return kind >= SEARCH_GREEDY;
}

struct search_step {
    enum search_event event;
    int32_t node; /* index in the order of generation */
    /* Of a queued board; it is valid during the call. */
    const struct board *board;
    int32_t parent; /* -1 at a root */
    enum move move;
    int g;
    double h;
    double f;
};

struct search_request {
    enum search_kind kind;
    const struct board *start; /* solvable, and of at most TREE_MAX_CELLS cells */
    const struct board *goal;
    double (*estimate)(void *context, const struct board *board); /* for informed searches */
    void *estimate_context;
    double weight;                                                  /* of h, in weighted A* */
    void (*observe)(void *context, const struct search_step *step); /* may be nullptr */
    void *observe_context;
    int64_t max_expanded;
    int64_t max_bytes;
};

/* The caller frees the result's path. */
struct astar_result textbook_search(const struct search_request *request);
