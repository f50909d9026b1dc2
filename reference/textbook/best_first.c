/* Three searches that expand the board with the least f, and differ only in what f is:
 *
 *     greedy        f = h            fast, and its path may be far from the shortest
 *     A*            f = g + h        a shortest path, if h never overestimates
 *     weighted A*   f = g + w * h    a path at most w times as long as the shortest
 *
 * The search itself is the jury's, in reference/astar.c. */
#include "reference/textbook/search.h"

static double estimate_distance(void *context, const struct board *board)
{
    const struct search_request *request = ((struct search *)context)->request;
    return request->estimate(request->estimate_context, board);
}

static bool forward_step(void *context, const struct astar_step *step)
{
    search_notify(context, (struct search_step){step->event, step->node, step->board, step->parent,
                                                step->move, step->g, step->h, step->f});
    return true;
}

void search_best_first(struct search *search)
{
    const struct search_request *request = search->request;
    struct astar_options options = {
        .g_weight = request->kind == SEARCH_GREEDY ? 0 : 1,
        .h_weight = request->kind == SEARCH_WEIGHTED ? request->weight : 1,
        .order = {MOVE_UP, MOVE_DOWN, MOVE_LEFT, MOVE_RIGHT},
        .estimate = estimate_distance,
        .observe = request->observe ? forward_step : nullptr,
        .context = search,
        .max_expanded = request->max_expanded,
        .max_bytes = request->max_bytes,
    };
    search->result = astar_search(request->start, request->goal, &options);
}
