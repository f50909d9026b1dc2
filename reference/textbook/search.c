#include "reference/textbook/search.h"

bool search_is_at_goal(const struct search *search)
{
    return board_equals(&search->board, search->request->goal);
}

void search_notify(const struct search *search, struct search_step step)
{
    if (search->request->observe)
        search->request->observe(search->request->observe_context, &step);
}

void search_queue(struct search *search, struct search_step step)
{
    if (++search->frontier_size > search->result.peak_frontier)
        search->result.peak_frontier = search->frontier_size;
    step.event = EVENT_QUEUED;
    step.board = &search->board;
    search_notify(search, step);
}

bool search_expand(struct search *search, int32_t node)
{
    if (search->result.expanded == search->request->max_expanded) {
        search->result.status = ASTAR_NODE_LIMIT;
        return false;
    }
    search->frontier_size--;
    search->result.expanded++;
    search_notify(search, (struct search_step){.event = EVENT_EXPANDED, .node = node});
    return true;
}

bool search_generate(struct search *search, enum move move)
{
    bool legal = board_move(&search->board, move);
    search->result.generated += legal;
    return legal;
}

void search_succeed(struct search *search, int32_t node, char *path)
{
    search->result.status = ASTAR_SOLVED;
    search->result.path = path;
    search_notify(search, (struct search_step){.event = EVENT_GOAL, .node = node});
}

int32_t search_add_node(struct search *search, int32_t parent, enum move move)
{
    struct tree_node reached = {.parent = parent, .move = (uint8_t)move};
    if (parent != NO_NODE) {
        struct tree_node from = search->tree.nodes[parent];
        if (from.parent != NO_NODE && move == move_get_opposite(from.move))
            return from.parent; /* a third of all moves undo the last one, and need no look-up */
        reached.cost = from.cost + 1;
        reached.mark = from.mark;
    }
    int32_t node = search_tree_find_or_add(&search->tree, &search->board);
    if (node == NO_NODE) {
        search->result.status = ASTAR_MEMORY_LIMIT;
    } else if (search->tree.nodes[node].cost == UNKNOWN_COST) {
        search->tree.nodes[node] = reached;
        search_queue(search, (struct search_step){.node = node,
                                                  .parent = parent,
                                                  .move = move,
                                                  .g = reached.cost,
                                                  .f = reached.cost});
    }
    return node;
}
