/* Breadth-first search expands the oldest node on the frontier. It generates boards in order of
 * their distance from the start, so its path is a shortest one.
 *
 * Nodes are indexed in the order of generation, so the queue is every node from `node` on. */
#include "reference/textbook/search.h"

void search_breadth_first(struct search *search)
{
    search_add_node(search, NO_NODE, MOVE_UP);
    for (int32_t node = 0; node < search->tree.count; node++) {
        search_tree_get_board(&search->tree, node, &search->board);
        if (search_is_at_goal(search)) {
            search_succeed(search, node, search_tree_copy_path(&search->tree, node));
            return;
        }
        if (!search_expand(search, node))
            return;
        for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
            if (!search_generate(search, move))
                continue;
            if (search_add_node(search, node, move) == NO_NODE)
                return;
            board_move(&search->board, move_get_opposite(move));
        }
    }
}
