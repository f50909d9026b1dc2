#include "reference/textbook/textbook.h"

#include "reference/textbook/search.h"

const char *const search_names[] = {"bfs",   "dfs",      "ids",     "bidirectional", "greedy",
                                    "astar", "weighted", "idastar", nullptr};

struct astar_result textbook_search(const struct search_request *request)
{
    static void (*const searches[SEARCH_KINDS])(struct search *) = {
        [SEARCH_BFS] = search_breadth_first,       [SEARCH_DFS] = search_depth_first,
        [SEARCH_IDS] = search_iterative_deepening, [SEARCH_BIDIRECTIONAL] = search_bidirectional,
        [SEARCH_GREEDY] = search_best_first,       [SEARCH_ASTAR] = search_best_first,
        [SEARCH_WEIGHTED] = search_best_first,     [SEARCH_IDASTAR] = search_iterative_deepening,
    };
    struct search search = {.request = request, .result.status = ASTAR_EXHAUSTED};
    board_init_copy(&search.board, request->start);
    search_tree_init(&search.tree, board_count_cells(request->start), request->max_bytes);
    searches[request->kind](&search);
    search_tree_release(&search.tree);
    board_release(&search.board);
    return search.result;
}
