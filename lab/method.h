/* A search and its heuristic, as the lab's commands name them. */
#pragma once

#include "common/text/json.h"
#include "reference/solver.h"
#include "reference/textbook/textbook.h"

/* Of every JSON document that the lab prints. */
constexpr int LAB_FORMAT = 1;

/* The lab's heuristics are those of enum heuristic_kind, and then the pattern databases. */
constexpr int HEURISTIC_PATTERNS = HEURISTIC_CONFLICTS + 1;
constexpr int LAB_HEURISTICS = HEURISTIC_PATTERNS + 1;
/* In that order, then nullptr. */
extern const char *const lab_heuristic_names[];

struct method {
    enum search_kind search;
    int heuristic; /* if the search is informed */
    double weight; /* if it is weighted A* */
};

/* What one search may use before it is stopped. */
struct search_limits {
    int64_t nodes; /* expanded */
    int64_t bytes;
};

/* nullptr for a search that has none. */
const char *method_get_heuristic_name(struct method method);
/* Adds `search`, `heuristic` and `weight` (null where they do not apply) to `object`, and then the
 * members of `results`, which it releases. Returns `object`. */
json_t *method_to_json(struct method method, json_t *object, json_t *results);

/* Fails if `method` does not support the size of `goal`. Builds any table that it needs, so that no
 * search's time includes that. */
[[nodiscard]] bool method_prepare(struct method method, struct solver *solver,
                                  const struct board *goal, struct error *error);
/* Runs `method` on `request`, of which only the boards and any observer need be set. */
struct astar_result method_run(struct method method, struct search_limits limits,
                               struct solver *solver, struct search_request request);

/* The limit that a search reached, "nodes" or "memory"; nullptr if it ended by itself. */
const char *search_get_reached_limit(enum astar_status end);
