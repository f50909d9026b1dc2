#include "reference/pdb/dfs_pass.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/memory.h"
#include "common/os/parallel.h"

constexpr int CLOCK_INTERVAL = 1 << 16;   /* nodes between checks of the deadline */
constexpr int MIN_PARALLEL_NODES = 20000; /* generated before threads are started */
constexpr size_t NOT_FOUND = SIZE_MAX;

struct dfs_thread {
    struct pass_state *state;
    size_t chunk;
    uint64_t generated;
    uint64_t next_clock_check;
    size_t start;
    uint8_t moves[MAX_MOVES];
    struct frontier_writer writer;
    struct pdb_node pruned[BLOCK_NODES * MOVE_COUNT];
    struct pdb_node *stack; /* holds the children of one batch at every depth */
};

struct pass_state {
    struct dfs_pass *pass;
    size_t first_shared_chunk;  /* the first chunk that is searched in parallel */
    atomic_size_t first_solved; /* the lowest chunk in which the goal was found */
    atomic_bool stopped;
};

void dfs_pass_add(struct dfs_pass *pass, const struct pdb_node *nodes, size_t count, size_t max,
                  int remaining)
{
    for (size_t first = 0; first < count; first += max) {
        RESERVE(struct dfs_chunk, pass->chunks, pass->chunk_capacity, pass->chunk_count + 1);
        pass->chunks[pass->chunk_count++] =
            (struct dfs_chunk){nodes, first, MIN(count - first, max), remaining};
    }
}

static bool is_cancelled(struct dfs_thread *thread)
{
    struct pass_state *state = thread->state;
    if (thread->generated >= thread->next_clock_check) {
        thread->next_clock_check = thread->generated + CLOCK_INTERVAL;
        if (running_task_must_stop(state->pass->running))
            state->stopped = true;
    }
    return state->stopped ||
           state->first_solved < (state->pass->in_order ? thread->chunk : NOT_FOUND);
}

/* Returns the index of the first node from which the goal is reached, or NOT_FOUND. The nodes of a
 * chunk have one depth and are in order, so the result is that of a plain depth-first search. */
static size_t search_subtrees(struct dfs_thread *thread, struct dfs_chunk chunk,
                              struct pdb_node *free_stack)
{
    const struct dfs_pass *pass = thread->state->pass;
    struct expansion next = {pass->heuristic, pass->automaton, free_stack, thread->pruned, 0, 0};
    size_t end = chunk.first + chunk.count;
    for (size_t first = chunk.first; first < end && !is_cancelled(thread); first += pass->width) {
        size_t count = MIN(end - first, pass->width);
        pdb_heuristic_expand(&next, chunk.nodes, first, count, chunk.remaining);
        thread->generated += next.kept_count + next.pruned_count;
        if (pass->frontier)
            frontier_add(pass->frontier, &thread->writer, next.pruned, next.pruned_count,
                         chunk.remaining + 1);
        if (next.kept_count == 0)
            continue;
        struct dfs_chunk children = {free_stack, 0, next.kept_count, chunk.remaining - 1};
        size_t found = children.remaining == 0
                           ? 0
                           : search_subtrees(thread, children, free_stack + children.count);
        if (found != NOT_FOUND) {
            thread->moves[children.remaining] = free_stack[found].origin % MOVE_COUNT;
            return free_stack[found].origin / MOVE_COUNT;
        }
    }
    return NOT_FOUND;
}

/* Returns false to cancel the later chunks. */
static bool search_chunk(void *context, size_t index, int thread_index)
{
    struct pass_state *state = context;
    struct dfs_thread *thread = state->pass->threads[thread_index];
    thread->chunk = state->first_shared_chunk + index;
    thread->start = search_subtrees(thread, state->pass->chunks[thread->chunk], thread->stack);
    if (thread->start == NOT_FOUND)
        return !state->stopped;
    atomic_store_min(&state->first_solved, thread->chunk);
    return false;
}

/* Resets the state of threads `first` to `end` - 1. */
static void prepare_threads(struct pass_state *state, size_t first, size_t end)
{
    struct dfs_pass *pass = state->pass;
    RESERVE(struct dfs_thread *, pass->threads, pass->thread_capacity, end);
    while (pass->thread_count < end) {
        struct dfs_thread *thread = pass->threads[pass->thread_count++] =
            ALLOCATE(struct dfs_thread, 1);
        size_t capacity = 0; /* reserved and not zeroed, since little of it is ever used */
        RESERVE(struct pdb_node, thread->stack, capacity, BLOCK_NODES * MOVE_COUNT * MAX_MOVES);
    }
    for (size_t i = first; i < end; i++) {
        struct dfs_thread *thread = pass->threads[i];
        thread->state = state;
        thread->generated = thread->next_clock_check = 0;
        thread->start = NOT_FOUND;
        memset(&thread->writer, 0, sizeof thread->writer);
    }
}

static void collect_results(struct pass_state *state, const struct dfs_thread *thread)
{
    struct dfs_pass *pass = state->pass;
    pass->generated += thread->generated;
    for (int estimate = 0; estimate < MAX_MOVES; estimate++)
        pass->pruned[estimate] += thread->writer.offered[estimate];
    if (thread->start != NOT_FOUND && thread->chunk == state->first_solved) {
        pass->start = thread->start;
        memcpy(pass->moves, thread->moves, sizeof pass->moves);
    }
}

/* Runs on one thread until more are available and MIN_PARALLEL_NODES have been generated. */
enum dfs_pass_status dfs_pass_run(struct dfs_pass *pass)
{
    struct pass_state state = {.pass = pass, .first_solved = NOT_FOUND};
    int thread_count = 1;
    prepare_threads(&state, 0, 1);
    for (; state.first_shared_chunk < pass->chunk_count; state.first_shared_chunk++) {
        if (pass->generated + pass->threads[0]->generated >= MIN_PARALLEL_NODES)
            thread_count = running_task_get_thread_count(pass->running);
        if (thread_count > 1) {
            prepare_threads(&state, 1, (size_t)thread_count);
            (void)parallel_for(thread_count, pass->chunk_count - state.first_shared_chunk,
                               search_chunk, &state);
        }
        if (thread_count > 1 || !search_chunk(&state, 0, 0))
            break;
    }
    for (int i = 0; i < thread_count; i++)
        collect_results(&state, pass->threads[i]);
    pass->chunk_count = 0;
    if (state.stopped)
        return PASS_STOPPED;
    return state.first_solved == NOT_FOUND ? PASS_EXHAUSTED : PASS_FOUND;
}

void dfs_pass_release(struct dfs_pass *pass)
{
    for (size_t i = 0; i < pass->thread_count; i++) {
        free(pass->threads[i]->stack);
        free(pass->threads[i]);
    }
    free(pass->threads);
    free(pass->chunks);
}
