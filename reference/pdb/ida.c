/* 1. Find the length. An iteration resumes from the nodes that the previous one pruned, lowest
 * estimates first: their subtrees are small and nearly always hold a shortest path, so the last and
 * largest iteration ends almost at once. When the pruned nodes exceed the frontier, the lowest are
 * kept and tried first, and the others are regenerated from the last complete one.
 *
 * 2. With the length known, find the first shortest path by one pass in the move order. */
#include "reference/pdb/ida.h"

#include <string.h>
#include <sys/param.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "reference/pdb/dfs_pass.h"

constexpr int GROWTH_FACTOR = 7;           /* of the node count per iteration, rounded up */
constexpr int NODES_PER_SECOND = 40000000; /* roughly, on one thread */
constexpr int LONG_ITERATION = 25000000;   /* nodes that amortise the long automaton */
constexpr int MAX_SPLIT_NODES = 4096;      /* so that a child's `origin` fits in 16 bits */

struct ida {
    struct pdb_cache *cache;
    struct running_task *running;
    struct symmetry symmetry;
    enum move order[MOVE_COUNT]; /* in the standard frame */
    bool long_history;           /* the long automaton is in use; never reset within a search */
    struct pdb_node root;
    struct dfs_pass pass;
    uint64_t reported; /* the nodes already passed to pdb_cache_choose */
    int bound;

    struct frontier frontiers[2];
    struct frontier *complete; /* cuts every path; nullptr if only the root is known */
    struct frontier *lowest;   /* the last frontier if it is partial, else nullptr */
};

struct ida *ida_create(struct pdb_cache *cache)
{
    struct ida *search = ALLOCATE(struct ida, 1);
    search->cache = cache;
    return search;
}

void ida_destroy(struct ida *search)
{
    if (!search)
        return;
    for (size_t i = 0; i < COUNT_OF(search->frontiers); i++)
        frontier_release(&search->frontiers[i]);
    dfs_pass_release(&search->pass);
    free(search);
}

static uint64_t count_pruned(const struct ida *search)
{
    uint64_t total = 0;
    for (int estimate = 0; estimate < MAX_MOVES; estimate++)
        total += search->pass.pruned[estimate];
    return total;
}

static void restart_search(struct ida *search)
{
    struct standard_board start = symmetry_apply(&search->symmetry, search->running->task->start);
    search->root = pdb_heuristic_make_root(search->pass.heuristic, &start);
    search->bound = pdb_node_get_estimate(&search->root);
    search->complete = search->lowest = nullptr;
    memset(search->pass.pruned, 0, sizeof search->pass.pruned);
}

static struct work_estimate estimate_work(struct ida *search, bool first)
{
    const struct running_task *running = search->running;
    double next = first ? 0 : 2.0 * GROWTH_FACTOR * (double)count_pruned(search);
    double nodes_in_time = (running->deadline - clock_get_seconds()) * NODES_PER_SECOND;
    size_t unfinished = running->batch->unfinished;
    struct work_estimate work = {
        .nodes = search->pass.generated - search->reported,
        .first = first,
        .next_nodes = MIN(next, nodes_in_time),
        .boards_done = running->batch->search_count - unfinished,
        .boards_remaining = unfinished - 1,
    };
    search->reported = search->pass.generated;
    return work;
}

/* Selects the tables and the automaton for the estimated work, and restarts if the tables changed.
 * The deadline is extended by the time that this takes. Returns false if no tables fit in
 * memory. */
static bool choose_tables(struct ida *search, bool first)
{
    struct goal_shape shape = search->symmetry.shape;
    struct work_estimate work = estimate_work(search, first);
    double start_time = clock_get_seconds();
    const struct pdb_heuristic *heuristic =
        pdb_cache_choose(search->cache, shape, &work, search->running->batch->jobs);
    if (!heuristic)
        return false;
    search->long_history |= heuristic->tier == TIER_LARGE && work.next_nodes >= LONG_ITERATION;
    search->pass.automaton =
        pdb_cache_get_automaton(search->cache, shape, search->order, search->long_history);
    search->running->deadline += clock_get_seconds() - start_time;

    if (first || heuristic != search->pass.heuristic) {
        search->pass.heuristic = heuristic;
        restart_search(search);
    }
    return true;
}

static void add_frontier(struct ida *search, const struct frontier *frontier)
{
    int slack = search->bound - frontier->bound;
    for (size_t i = 0; i < frontier_count_blocks(frontier); i++) {
        const struct frontier_block *block = &frontier->blocks[i];
        dfs_pass_add(&search->pass, block->nodes, block->count,
                     slack > 2 ? BLOCK_NODES / 8 : BLOCK_NODES, block->estimate + slack);
    }
}

/* The highest estimate up to which the next frontier is likely to fit. */
static int get_max_kept_estimate(const struct ida *search)
{
    uint64_t expected = 0;
    for (int estimate = 0; estimate < MAX_MOVES; estimate++) {
        expected += GROWTH_FACTOR * search->pass.pruned[estimate];
        if (expected > FRONTIER_NODES)
            return estimate - 1;
    }
    return MAX_MOVES;
}

static enum dfs_pass_status run_iteration(struct ida *search)
{
    struct dfs_pass *pass = &search->pass;
    pass->width = BLOCK_NODES;
    pass->in_order = false;
    pass->frontier = nullptr;
    if (search->lowest) {
        add_frontier(search, search->lowest);
        enum dfs_pass_status status = dfs_pass_run(pass);
        if (status != PASS_EXHAUSTED)
            return status;
    }

    struct frontier *next = &search->frontiers[search->complete == &search->frontiers[0]];
    frontier_reset(next, search->bound + 2, get_max_kept_estimate(search));
    memset(pass->pruned, 0, sizeof pass->pruned);
    pass->frontier = next;
    if (search->complete)
        add_frontier(search, search->complete);
    else
        dfs_pass_add(pass, &search->root, 1, 1, search->bound);
    enum dfs_pass_status status = dfs_pass_run(pass);
    frontier_sort(next);
    search->lowest = next->partial ? next : nullptr;
    search->complete = next->partial ? search->complete : next;
    return status;
}

/* On PASS_FOUND the bound is the length; on PASS_EXHAUSTED the board is too deep. */
static enum dfs_pass_status find_length(struct ida *search)
{
    while (running_task_raise_bound(search->running, search->bound)) {
        enum dfs_pass_status status = search->bound == 0 ? PASS_FOUND : run_iteration(search);
        if (status != PASS_EXHAUSTED)
            return status;
        search->bound += 2;
        if (running_task_raise_bound(search->running, search->bound))
            choose_tables(search, false);
    }
    return PASS_EXHAUSTED;
}

/* Expands breadth-first until there are `min_count` nodes to share among threads, and runs a
 * depth-first pass below them. While returning, it prepends the moves from the root. */
static enum dfs_pass_status split_and_search(struct dfs_pass *pass, const struct pdb_node *nodes,
                                             size_t count, int remaining, size_t min_count)
{
    if (count >= min_count || remaining == 1) {
        dfs_pass_add(pass, nodes, count, 1, remaining);
        return dfs_pass_run(pass);
    }
    struct pdb_node pruned[MOVE_COUNT];
    CLEANUP(pointer_free) struct pdb_node *children = ALLOCATE(struct pdb_node, count * MOVE_COUNT);
    struct expansion next = {pass->heuristic, pass->automaton, children, pruned, 0, 0};
    for (size_t i = 0; i < count; i++, next.kept += next.kept_count)
        pdb_heuristic_expand(&next, nodes, i, 1, remaining);
    enum dfs_pass_status status =
        split_and_search(pass, children, (size_t)(next.kept - children), remaining - 1, min_count);
    if (status == PASS_FOUND) {
        pass->moves[remaining - 1] = children[pass->start].origin % MOVE_COUNT;
        pass->start = children[pass->start].origin / MOVE_COUNT;
    }
    return status;
}

/* A batch also expands nodes beyond the first path, so a small search uses a small `width`. */
static enum dfs_pass_status find_first_path(struct ida *search)
{
    struct dfs_pass *pass = &search->pass;
    size_t width = 16 + pass->generated / 512, chunk_count = 1 + pass->generated / 16384;
    pass->width = MIN(width, BLOCK_NODES);
    pass->in_order = true;
    pass->frontier = nullptr;
    return split_and_search(pass, &search->root, 1, search->bound,
                            MIN(chunk_count, MAX_SPLIT_NODES));
}

static char *copy_path(const struct ida *search)
{
    char letters[MOVE_COUNT], *path = ALLOCATE(char, search->bound + 1);
    for (int move = 0; move < MOVE_COUNT; move++)
        letters[search->symmetry.move[move]] = MOVE_LETTERS[move];
    for (int i = 0; i < search->bound; i++)
        path[i] = letters[search->pass.moves[search->bound - 1 - i]];
    return path;
}

bool ida_solve(struct ida *search, struct running_task *running)
{
    const struct solve_options *options = running->batch->options;
    search->pass.running = search->running = running;
    search->pass.generated = search->reported = 0;
    search->long_history = false;
    search->symmetry = symmetry_from_goal(running->task->goal);
    /* Any order gives the length, and keeping to one spares making automata for the others. */
    bool wants_path = options->mode == SOLVE_FIRST_SHORTEST;
    for (int i = 0; i < MOVE_COUNT; i++)
        search->order[i] = wants_path ? search->symmetry.move[options->order[i]] : (enum move)i;
    if (!choose_tables(search, true))
        return false;

    enum dfs_pass_status status = find_length(search);
    if (status == PASS_FOUND && wants_path && search->bound > 0)
        status = find_first_path(search);
    if (status == PASS_FOUND)
        running_task_succeed(running, search->bound, wants_path ? copy_path(search) : nullptr);
    else if (status == PASS_STOPPED)
        running_task_abort(running);
    return true;
}
