/* Iterative deepening searches depth-first up to a bound, then again with a higher one. It stores
 * only the current path and its nodes' children, at the cost of generating boards many times.
 *
 * Without a heuristic the bound is on g, the moves made. IDA* bounds f = g + h, and the next bound
 * is the least f that was cut off. */
#include <math.h>

#include "reference/textbook/search.h"

struct deepening {
    struct search *search;
    bool informed;
    double bound;
    double next_bound;
    uint32_t nodes; /* the next node index, for the observer */
    struct text path;
};

static struct search_step queue_board(struct deepening *deepening, int32_t parent, enum move move,
                                      int g)
{
    struct search *search = deepening->search;
    const struct search_request *request = search->request;
    double h =
        deepening->informed ? request->estimate(request->estimate_context, &search->board) : 0;
    struct search_step step = {.node = (int32_t)deepening->nodes++,
                               .parent = parent,
                               .move = move,
                               .g = g,
                               .h = h,
                               .f = g + h};
    search_queue(search, step);
    return step;
}

static bool cut_off(struct deepening *deepening, int32_t node, double needed)
{
    deepening->next_bound = fmin(deepening->next_bound, needed);
    deepening->search->frontier_size--;
    search_notify(deepening->search, (struct search_step){.event = EVENT_CUT_OFF, .node = node});
    return true;
}

/* Searches below the current board. Returns false once the search has ended. */
static bool visit_node(struct deepening *deepening, struct search_step current)
{
    struct search *search = deepening->search;
    if (current.f > deepening->bound)
        return cut_off(deepening, current.node, current.f);
    if (search_is_at_goal(search)) {
        search_succeed(search, current.node, text_take(&deepening->path));
        return false;
    }
    if (!deepening->informed && current.g == deepening->bound)
        return cut_off(deepening, current.node, current.g + 1);
    if (!search_expand(search, current.node))
        return false;

    struct search_step children[MOVE_COUNT];
    int count = 0;
    for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
        bool undoes = current.g > 0 && move == move_get_opposite(current.move);
        if (undoes || !search_generate(search, move))
            continue;
        children[count++] = queue_board(deepening, current.node, move, current.g + 1);
        board_move(&search->board, move_get_opposite(move));
    }
    for (int i = 0; i < count; i++) {
        board_move(&search->board, children[i].move);
        text_add_char(&deepening->path, MOVE_LETTERS[children[i].move]);
        if (!visit_node(deepening, children[i]))
            return false;
        text_truncate(&deepening->path, (size_t)current.g);
        board_move(&search->board, move_get_opposite(children[i].move));
    }
    return true;
}

void search_iterative_deepening(struct search *search)
{
    const struct search_request *request = search->request;
    struct deepening deepening = {.search = search, .informed = search_is_informed(request->kind)};
    if (deepening.informed)
        deepening.next_bound = request->estimate(request->estimate_context, request->start);
    do {
        deepening.bound = deepening.next_bound;
        deepening.next_bound = INFINITY;
        deepening.nodes = 0;
        search_notify(search, (struct search_step){.event = EVENT_ROUND, .f = deepening.bound});
    } while (visit_node(&deepening, queue_board(&deepening, NO_NODE, MOVE_UP, 0)));
    text_release(&deepening.path);
}
