#include "lab/method.h"

#include "common/cleanup.h"

const char *const lab_heuristic_names[] = {"zero",      "misplaced", "manhattan",
                                           "conflicts", "patterns",  nullptr};

struct patterns {
    struct solver *solver;
    const struct board *goal;
};

static bool uses_patterns(struct method method)
{
    return search_is_informed(method.search) && method.heuristic == HEURISTIC_PATTERNS;
}

const char *method_get_heuristic_name(struct method method)
{
    return search_is_informed(method.search) ? lab_heuristic_names[method.heuristic] : nullptr;
}

json_t *method_to_json(struct method method, json_t *object, json_t *results)
{
    bool weighted = method.search == SEARCH_WEIGHTED;
    json_object_set_new(object, "search", json_from_string(search_names[method.search]));
    json_object_set_new(object, "heuristic", json_from_string(method_get_heuristic_name(method)));
    json_object_set_new(object, "weight", weighted ? json_from_number(method.weight) : json_null());
    json_object_update_new(object, results);
    return object;
}

bool method_prepare(struct method method, struct solver *solver, const struct board *goal,
                    struct error *error)
{
    if (!uses_patterns(method))
        return true;
    if (board_count_cells(goal) > SOLVER_EASY_CELLS)
        return fail(error, ERROR_INPUT, "lab.no-patterns",
                    "there are pattern databases for up to %d cells, and %dx%d has %d",
                    SOLVER_EASY_CELLS, goal->rows, goal->columns, board_count_cells(goal));
    solver_estimate(solver, goal, goal);
    return true;
}

static double estimate_by_patterns(void *context, const struct board *board)
{
    const struct patterns *patterns = context;
    return solver_estimate(patterns->solver, board, patterns->goal);
}

static double estimate_by_formula(void *context, const struct board *board)
{
    return heuristic_estimate(context, board);
}

struct astar_result method_run(struct method method, struct search_limits limits,
                               struct solver *solver, struct search_request request)
{
    struct patterns patterns = {solver, request.goal};
    CLEANUP(heuristic_release) struct heuristic formula = {};
    if (uses_patterns(method)) {
        request.estimate = estimate_by_patterns;
        request.estimate_context = &patterns;
    } else if (search_is_informed(method.search)) {
        heuristic_init(&formula, (enum heuristic_kind)method.heuristic, request.goal);
        request.estimate = estimate_by_formula;
        request.estimate_context = &formula;
    }
    request.kind = method.search;
    request.weight = method.weight;
    request.max_expanded = limits.nodes;
    request.max_bytes = limits.bytes;
    return textbook_search(&request);
}

const char *search_get_reached_limit(enum astar_status end)
{
    return end == ASTAR_NODE_LIMIT ? "nodes" : end == ASTAR_MEMORY_LIMIT ? "memory" : nullptr;
}
