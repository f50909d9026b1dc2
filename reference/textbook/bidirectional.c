/* Bidirectional search runs breadth-first from the start and from the goal until the two meet. Each
 * side goes only half the way, so it expands about the square root of the boards.
 *
 * One queue holds both sides, which therefore take turns a whole layer at a time. That is why the
 * first meeting is on a shortest path. */
#include <string.h>

#include "reference/textbook/search.h"

enum side { FROM_START, FROM_GOAL };

/* Returns the path from the start to `near`, then `move`, then the path from `far` to the goal. */
static char *join_paths(const struct search_tree *tree, int32_t near, enum move move, int32_t far)
{
    char *first_half = search_tree_copy_path(tree, near);
    size_t length = strlen(first_half);
    struct text path = {first_half, length, length + 1};
    text_add_char(&path, MOVE_LETTERS[move]);
    for (int32_t node = far; tree->nodes[node].parent != NO_NODE; node = tree->nodes[node].parent)
        text_add_char(&path, MOVE_LETTERS[move_get_opposite(tree->nodes[node].move)]);
    return text_take(&path);
}

/* False once the search has ended. */
static bool expand_node(struct search *search, int32_t node)
{
    const struct search_tree *tree = &search->tree;
    enum side side = tree->nodes[node].mark;
    search_tree_get_board(tree, node, &search->board);
    if (!search_expand(search, node))
        return false;
    for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
        if (!search_generate(search, move))
            continue;
        int32_t child = search_add_node(search, node, move);
        if (child == NO_NODE)
            return false;
        if (tree->nodes[child].mark != side) {
            search_succeed(search, child,
                           side == FROM_START
                               ? join_paths(tree, node, move, child)
                               : join_paths(tree, child, move_get_opposite(move), node));
            return false;
        }
        board_move(&search->board, move_get_opposite(move));
    }
    return true;
}

void search_bidirectional(struct search *search)
{
    int32_t start = search_add_node(search, NO_NODE, MOVE_UP);
    board_release(&search->board);
    board_init_copy(&search->board, search->request->goal);
    int32_t goal = search_add_node(search, NO_NODE, MOVE_UP);
    if (goal == NO_NODE)
        return;
    if (goal == start) {
        search_succeed(search, goal, string_copy(""));
        return;
    }
    search->tree.nodes[goal].mark = FROM_GOAL;
    for (int32_t node = 0; node < search->tree.count; node++)
        if (!expand_node(search, node))
            return;
}
