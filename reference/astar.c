#include "reference/astar.h"

#include <string.h>
#include <sys/param.h>

#include "common/cleanup.h"
#include "reference/heap.h"
#include "reference/search_tree.h"

enum mark { MARK_NEW, MARK_QUEUED, MARK_EXPANDED, MARK_SECOND_PASS };

struct astar {
    const struct astar_options *options;
    const struct board *goal;
    struct heuristic heuristic;
    struct search_tree tree;
    struct heap frontier;
    int64_t frontier_size;
    struct board board; /* the current board */
    struct astar_result result;
};

void astar_options_init(struct astar_options *options)
{
    *options = (struct astar_options){
        .heuristic = HEURISTIC_CONFLICTS,
        .g_weight = 1,
        .h_weight = 1,
        .order = {MOVE_DOWN, MOVE_LEFT, MOVE_RIGHT, MOVE_UP},
        .first_path = true,
        .max_expanded = NO_LIMIT,
        .max_bytes = ASTAR_DEFAULT_BYTES,
    };
}

/* Sets the result's status and returns false. Below, false always means that the search ended. */
static bool end_search(struct astar *search, enum astar_status status)
{
    search->result.status = status;
    return false;
}

static bool seeks_shortest(const struct astar_options *options)
{
    return options->h_weight <= options->g_weight;
}

static double estimate_distance(const struct astar *search)
{
    const struct astar_options *options = search->options;
    return options->estimate ? options->estimate(options->context, &search->board)
                             : heuristic_estimate(&search->heuristic, &search->board);
}

static bool notify_observer(struct astar *search, enum search_event event, struct heap_entry entry)
{
    const struct astar_options *options = search->options;
    const struct tree_node *node = &search->tree.nodes[entry.node];
    struct astar_step step = {event,      &search->board, entry.node, node->parent,
                              node->move, node->cost,     entry.h,    entry.f};
    return !options->observe || options->observe(options->context, &step) ||
           end_search(search, ASTAR_STOPPED);
}

/* Pushes the current board on the frontier, unless its known cost is at most `g`. */
static bool queue_board(struct astar *search, int32_t parent, enum move move, int32_t g)
{
    const struct astar_options *options = search->options;
    int32_t index = search_tree_find_or_add(&search->tree, &search->board);
    if (index == NO_NODE)
        return end_search(search, ASTAR_MEMORY_LIMIT);
    struct tree_node *node = &search->tree.nodes[index];
    if (node->cost <= g || (node->mark == MARK_EXPANDED && !seeks_shortest(options)))
        return true;

    search->frontier_size += node->mark != MARK_QUEUED;
    search->result.peak_frontier = MAX(search->result.peak_frontier, search->frontier_size);
    *node = (struct tree_node){parent, g, (uint8_t)move, MARK_QUEUED};
    double h = estimate_distance(search);
    struct heap_entry entry = {options->g_weight * g + options->h_weight * h, (float)h, index};
    if (!heap_push(&search->frontier, entry))
        return end_search(search, ASTAR_MEMORY_LIMIT);
    return notify_observer(search, EVENT_QUEUED, entry);
}

static bool expand_node(struct astar *search, struct heap_entry entry)
{
    if (search->result.expanded == search->options->max_expanded)
        return end_search(search, ASTAR_NODE_LIMIT);
    if (!notify_observer(search, EVENT_EXPANDED, entry))
        return false;
    search->result.expanded++;
    for (int i = 0; i < MOVE_COUNT; i++) {
        enum move move = search->options->order[i];
        if (!board_move(&search->board, move))
            continue;
        search->result.generated++;
        if (!queue_board(search, entry.node, move, search->tree.nodes[entry.node].cost + 1))
            return false;
        board_move(&search->board, move_get_opposite(move));
    }
    return true;
}

/* Returns the goal's node, or NO_NODE. */
static int32_t find_goal(struct astar *search)
{
    bool running = queue_board(search, NO_NODE, MOVE_UP, 0);
    while (running && search->frontier.count > 0) {
        struct heap_entry best = heap_pop(&search->frontier);
        struct tree_node *node = &search->tree.nodes[best.node];
        if (node->mark != MARK_QUEUED)
            continue; /* a stale entry: the node was requeued at a lower cost */
        node->mark = MARK_EXPANDED;
        search->frontier_size--;
        search->result.bound = MAX(search->result.bound, best.f);

        search_tree_get_board(&search->tree, best.node, &search->board);
        if (board_equals(&search->board, search->goal))
            return notify_observer(search, EVENT_GOAL, best) ? best.node : NO_NODE;
        running = expand_node(search, best);
    }
    return NO_NODE;
}

/* Searches depth-first from the current board, at depth `g`, for the first path of `length` moves,
 * pruning with the costs that A* found. Returns true if this subtree has none. */
static bool find_first_path(struct astar *search, char *path, int32_t g, int32_t length)
{
    if (g == length)
        return !board_equals(&search->board, search->goal) || end_search(search, ASTAR_SOLVED);
    int32_t index = search_tree_find_or_add(&search->tree, &search->board);
    if (index == NO_NODE)
        return end_search(search, ASTAR_MEMORY_LIMIT);
    struct tree_node *node = &search->tree.nodes[index];
    if (node->cost < g || (node->cost == g && node->mark == MARK_SECOND_PASS))
        return true;
    node->cost = g;
    node->mark = MARK_SECOND_PASS;

    for (int i = 0; i < MOVE_COUNT; i++) {
        enum move move = search->options->order[i];
        if (!board_move(&search->board, move))
            continue;
        if (g + 1 + estimate_distance(search) <= length &&
            !find_first_path(search, path, g + 1, length)) {
            path[g] = MOVE_LETTERS[move];
            return false;
        }
        board_move(&search->board, move_get_opposite(move));
    }
    return true;
}

struct astar_result astar_search(const struct board *start, const struct board *goal,
                                 const struct astar_options *options)
{
    struct astar search = {.options = options, .goal = goal, .result.status = ASTAR_EXHAUSTED};
    heuristic_init(&search.heuristic, options->heuristic, goal);
    search.frontier.max_bytes = options->max_bytes / 4;
    search_tree_init(&search.tree, board_count_cells(goal), options->max_bytes / 4 * 3);
    board_init_copy(&search.board, start);

    int32_t found = find_goal(&search);
    if (found != NO_NODE) {
        search.result.status = ASTAR_SOLVED;
        search.result.path = search_tree_copy_path(&search.tree, found);
        search_tree_get_board(&search.tree, 0, &search.board);
        if (options->first_path && seeks_shortest(options))
            find_first_path(&search, search.result.path, 0, (int32_t)strlen(search.result.path));
    }
    if (search.result.status != ASTAR_SOLVED)
        pointer_free(&search.result.path);
    board_release(&search.board);
    search_tree_release(&search.tree);
    heap_release(&search.frontier);
    heuristic_release(&search.heuristic);
    return search.result;
}
