/* An iteration is split into chunks by its first moves. Chunks are indexed in the move order, so
 * the first path is in the lowest chunk that has one, whichever thread finds it. */
#include "reference/conflict_search.h"

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/os/parallel.h"
#include "reference/heuristic.h"

constexpr int CLOCK_INTERVAL = 1 << 14; /* nodes between checks for cancellation */
constexpr int SPLIT_MOVES = 7;
constexpr int MIN_SPLIT_NODES = 100000; /* in one iteration, before the next is split */

struct iteration {
    struct running_task *running;
    struct heuristic heuristic;
    int (*neighbours)[MOVE_COUNT]; /* of each cell, in the move order */
    struct row_column *positions;  /* of each cell */
    int bound;
    int prefix_length; /* the moves that a chunk's index encodes, two bits each */
    struct chunk_search *results;
    atomic_size_t first_solved;
    atomic_bool stopped;
    atomic_uint_fast64_t nodes;
};

struct chunk_search {
    struct iteration *iteration;
    size_t chunk;
    struct board board;
    char *path;
    uint64_t nodes;
    bool cancelled;
};

/* Returns twice the conflicts in the tile's goal row or column if the move enters or leaves that
 * line, else 0. No other line's conflicts can change. */
static int get_crossing_cost(const struct chunk_search *search, int tile, struct row_column from,
                             struct row_column to)
{
    const struct heuristic *heuristic = &search->iteration->heuristic;
    struct row_column home = heuristic->home[tile];
    if (from.row != to.row && (home.row == from.row || home.row == to.row))
        return 2 * heuristic_count_row_conflicts(heuristic, &search->board, home.row);
    if (from.column != to.column && (home.column == from.column || home.column == to.column))
        return 2 * heuristic_count_column_conflicts(heuristic, &search->board, home.column);
    return 0;
}

static int get_distance(struct row_column a, struct row_column b)
{
    return abs(a.row - b.row) + abs(a.column - b.column);
}

/* Moves the blank to `cell`, and returns the change in the estimate. */
static int slide_tile(struct chunk_search *search, int cell)
{
    const struct iteration *iteration = search->iteration;
    int tile = search->board.tiles[cell];
    struct row_column from = iteration->positions[cell],
                      to = iteration->positions[search->board.blank];
    struct row_column home = iteration->heuristic.home[tile];
    int before = get_distance(from, home) + get_crossing_cost(search, tile, from, to);
    board_swap(&search->board, search->board.blank, cell);
    return get_distance(to, home) + get_crossing_cost(search, tile, from, to) - before;
}

static bool is_cancelled(struct chunk_search *search)
{
    struct iteration *iteration = search->iteration;
    if (++search->nodes % CLOCK_INTERVAL == 0) {
        if (running_task_must_stop(iteration->running))
            iteration->stopped = true;
        search->cancelled = iteration->stopped || iteration->first_solved < search->chunk;
    }
    return search->cancelled;
}

static bool search_subtree(struct chunk_search *search, int depth, int estimate, int previous_cell)
{
    const struct iteration *iteration = search->iteration;
    if (estimate == 0 || depth + estimate > iteration->bound || is_cancelled(search))
        return estimate == 0;
    int first = 0, last = MOVE_COUNT - 1, blank = search->board.blank;
    if (depth < iteration->prefix_length)
        first = last =
            (int)(search->chunk >> 2 * (iteration->prefix_length - 1 - depth)) % MOVE_COUNT;
    for (int i = first; i <= last; i++) {
        int cell = iteration->neighbours[blank][i];
        if (cell < 0 || cell == previous_cell)
            continue;
        if (search_subtree(search, depth + 1, estimate + slide_tile(search, cell), blank)) {
            search->path[depth] = MOVE_LETTERS[iteration->running->batch->options->order[i]];
            return true;
        }
        board_swap(&search->board, cell, blank);
    }
    return false;
}

/* Returns false to cancel the later chunks. A solved chunk is stored in results[thread]. */
static bool search_chunk(void *context, size_t chunk, int thread)
{
    struct iteration *iteration = context;
    struct chunk_search search = {iteration, chunk, .path = ALLOCATE(char, iteration->bound + 1)};
    board_init_copy(&search.board, iteration->running->task->start);
    bool found =
        search_subtree(&search, 0, heuristic_estimate(&iteration->heuristic, &search.board), -1);
    board_release(&search.board);
    iteration->nodes += search.nodes;
    if (found) {
        iteration->results[thread] = search;
        atomic_store_min(&iteration->first_solved, chunk);
        return false;
    }
    free(search.path);
    if (running_task_must_stop(iteration->running))
        iteration->stopped = true;
    return !iteration->stopped;
}

/* Returns the first path within the bound, or nullptr. */
static char *run_iteration(struct iteration *iteration)
{
    int thread_count = running_task_get_thread_count(iteration->running);
    bool large = atomic_exchange(&iteration->nodes, 0) >= MIN_SPLIT_NODES;
    iteration->prefix_length = thread_count > 1 && large ? SPLIT_MOVES : 0;
    CLEANUP(pointer_free)
    struct chunk_search *results = ALLOCATE(struct chunk_search, thread_count);
    iteration->results = results;
    (void)parallel_for(thread_count, (size_t)1 << 2 * iteration->prefix_length, search_chunk,
                       iteration);
    char *path = nullptr;
    for (struct chunk_search *result = results; result < results + thread_count; result++) {
        if (!path && result->chunk == iteration->first_solved && !iteration->stopped)
            path = result->path;
        else
            free(result->path);
    }
    return path;
}

void conflict_search_solve(struct running_task *running)
{
    const struct board *goal = running->task->goal;
    int neighbours[SOLVER_MAX_CELLS][MOVE_COUNT];
    struct row_column positions[SOLVER_MAX_CELLS];
    for (int cell = 0; cell < board_count_cells(goal); cell++) {
        positions[cell] = (struct row_column){cell / goal->columns, cell % goal->columns};
        for (int i = 0; i < MOVE_COUNT; i++)
            neighbours[cell][i] = cell_get_neighbour(goal->rows, goal->columns, cell,
                                                     running->batch->options->order[i]);
    }
    struct iteration iteration = {running, .neighbours = neighbours, .positions = positions,
                                  .first_solved = SIZE_MAX};
    heuristic_init(&iteration.heuristic, HEURISTIC_CONFLICTS, goal);
    iteration.bound = heuristic_estimate(&iteration.heuristic, running->task->start);
    for (; running_task_raise_bound(running, iteration.bound); iteration.bound += 2) {
        char *path = run_iteration(&iteration);
        if (path)
            running_task_succeed(running, iteration.bound, path);
        else if (iteration.stopped)
            running_task_abort(running);
        if (path || iteration.stopped)
            break;
    }
    heuristic_release(&iteration.heuristic);
}
