/* Depth-first search expands the newest node on the frontier. It never queues a board twice, so it
 * terminates, but its path may be thousands of moves long. */
#include <stdlib.h>

#include "common/memory.h"
#include "reference/textbook/search.h"

struct stack {
    int32_t *nodes;
    size_t count;
    size_t capacity;
};

/* Pushes the current board if it is new. Returns false at the memory limit. */
static bool push_board(struct search *search, struct stack *stack, int32_t parent, enum move move)
{
    int32_t known = search->tree.count;
    int32_t node = search_add_node(search, parent, move);
    if (node == known) {
        RESERVE(int32_t, stack->nodes, stack->capacity, stack->count + 1);
        stack->nodes[stack->count++] = node;
    }
    return node != NO_NODE;
}

/* Last to first, so that the first child is on top. */
static bool push_children(struct search *search, struct stack *stack, int32_t node)
{
    for (int i = MOVE_COUNT - 1; i >= 0; i--) {
        enum move move = (enum move)i;
        if (!search_generate(search, move))
            continue;
        if (!push_board(search, stack, node, move))
            return false;
        board_move(&search->board, move_get_opposite(move));
    }
    return true;
}

void search_depth_first(struct search *search)
{
    struct stack stack = {};
    bool running = push_board(search, &stack, NO_NODE, MOVE_UP);
    while (running && stack.count > 0) {
        int32_t node = stack.nodes[--stack.count];
        search_tree_get_board(&search->tree, node, &search->board);
        if (search_is_at_goal(search)) {
            search_succeed(search, node, search_tree_copy_path(&search->tree, node));
            break;
        }
        running = search_expand(search, node) && push_children(search, &stack, node);
    }
    free(stack.nodes);
}
