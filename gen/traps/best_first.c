/* A model of a student's A*. */
#include "common/memory.h"
#include "gen/traps/run_model.h"

/* The visited map's value for a closed board; other boards have their lowest known cost. */
constexpr int CLOSED = -1;

struct model_node {
    uint64_t board;
    uint32_t parent;
    int32_t estimate;
    int16_t moves;
    uint8_t blank;
    uint8_t move; /* that led here */
};

struct model_heap_entry {
    uint64_t priority; /* f, followed by TIE_BITS of tie-breaker; the lowest is popped */
    uint32_t node;
};

constexpr int TIE_BITS = 44;

struct open_list {
    const struct model_run *run;
    size_t node_count;
    size_t heap_size;
};

/* Packs the first TIE_BITS / 4 cells, first cell highest, with `blank` as the blank's value. */
static uint64_t get_sort_key(const struct model_tables *tables, uint64_t board, int blank)
{
    uint64_t text = 0;
    for (int cell = 0; cell < tables->rows * tables->columns && 4 * cell < TIE_BITS; cell++) {
        int tile = board64_get_tile(board, cell);
        text = text << 4 | (uint64_t)(tile ? tile : blank);
    }
    return text;
}

static uint64_t get_tie_breaker(const struct model_run *run, const struct model_node *node,
                                size_t serial)
{
    switch (run->search_model->ties) {
    case TIES_OLDEST:
        return serial;
    case TIES_NEWEST:
        return UINT32_MAX - serial;
    case TIES_DEEPEST:
        return (uint64_t)(MAX_MODEL_PATH_LENGTH - node->moves);
    case TIES_SHALLOWEST:
        return (uint64_t)node->moves;
    case TIES_ALPHABET_BLANK_FIRST:
        return get_sort_key(&run->tables, node->board, 0);
    case TIES_ALPHABET_BLANK_LAST:
        return get_sort_key(&run->tables, node->board, 15);
    default:
        return 0;
    }
}

static void sift_up(struct model_heap_entry *heap, size_t hole, struct model_heap_entry entry)
{
    for (; hole > 0 && heap[(hole - 1) / 2].priority > entry.priority; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

static void push_node(struct open_list *frontier, struct model_node node)
{
    struct search_scratch *scratch = frontier->run->scratch;
    if (frontier->node_count == scratch->node_capacity) {
        RESERVE(struct model_node, scratch->nodes, scratch->node_capacity,
                frontier->node_count + 1);
        RESERVE(struct model_heap_entry, scratch->heap, scratch->heap_capacity,
                scratch->node_capacity);
    }
    uint64_t total = (uint64_t)node.moves * MOVE_COST + (uint64_t)node.estimate;
    struct model_heap_entry entry = {
        total << TIE_BITS | get_tie_breaker(frontier->run, &node, frontier->node_count),
        (uint32_t)frontier->node_count};
    scratch->nodes[frontier->node_count++] = node;
    sift_up(scratch->heap, frontier->heap_size++, entry);
}

/* The hole sinks to a leaf and the last entry rises from there, as in the usual C++ and Python
 * libraries, so that TIES_HEAP breaks ties the way most programs do. */
static uint32_t pop_node(struct open_list *frontier)
{
    struct model_heap_entry *heap = frontier->run->scratch->heap;
    uint32_t first = heap[0].node;
    size_t count = --frontier->heap_size, hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < count && heap[child + 1].priority <= heap[child].priority;
        heap[hole] = heap[child];
    }
    sift_up(heap, hole, heap[count]);
    return first;
}

static int32_t *get_visited_entry(const struct model_run *run, uint64_t board)
{
    if (!run->search_model->modulus)
        return visited_map_get_entry(&run->scratch->visited, board);
    uint64_t number = 0;
    for (int cell = 0; cell < run->tables.rows * run->tables.columns; cell++)
        number = number * 10 + (uint64_t)board64_get_tile(board, cell);
    return visited_map_get_entry(&run->scratch->visited, number % run->search_model->modulus);
}

static void generate_child(struct open_list *frontier, uint32_t parent, int choice)
{
    const struct model_run *run = frontier->run;
    struct model_node from = run->scratch->nodes[parent];
    int target = run->tables.targets[from.blank][choice];
    if (target < 0 || (parent > 0 && target == run->scratch->nodes[from.parent].blank))
        return;
    uint64_t board = board64_slide(from.board, from.blank, target);
    int32_t *best_cost = get_visited_entry(run, board);
    if (*best_cost <= from.moves + 1)
        return;
    *best_cost = run->search_model->closing == CLOSE_ON_GENERATION ? CLOSED : from.moves + 1;
    int estimate =
        from.estimate + model_estimate_change(&run->tables, from.board, from.blank, target);
    push_node(frontier, (struct model_node){board, parent, estimate, (int16_t)(from.moves + 1),
                                            (uint8_t)target, (uint8_t)run->tables.moves[choice]});
}

/* Returns false for a stale entry, whose board has since been reached at a lower cost. */
static bool start_expansion(const struct model_run *run, const struct model_node *node)
{
    if (run->search_model->closing == CLOSE_ON_GENERATION)
        return true;
    int32_t *best_cost = get_visited_entry(run, node->board);
    if (*best_cost < node->moves)
        return false;
    if (run->search_model->closing == CLOSE_ON_EXPANSION)
        *best_cost = CLOSED;
    return true;
}

static void reconstruct_path(const struct model_run *run, const struct model_node *node)
{
    run->result->outcome = MODEL_SOLVED;
    run->result->length = node->moves;
    for (; node->moves > 0; node = &run->scratch->nodes[node->parent])
        run->result->path[node->moves - 1] = MOVE_LETTERS[node->move];
}

void run_best_first(const struct model_run *run)
{
    struct open_list frontier = {.run = run};
    visited_map_clear(&run->scratch->visited);
    *get_visited_entry(run, run->start) = 0;
    push_node(&frontier, (struct model_node){.board = run->start,
                                             .estimate = model_estimate(&run->tables, run->start),
                                             .blank = (uint8_t)board64_find_blank(run->start)});
    long max = run->search_model->max_boards;
    while (frontier.heap_size > 0 && (max == 0 || (long)frontier.node_count < max)) {
        uint32_t index = pop_node(&frontier);
        const struct model_node *node = &run->scratch->nodes[index];
        if (node->board == run->tables.goal) {
            reconstruct_path(run, node);
            return;
        }
        if (!start_expansion(run, node))
            continue;
        if (++run->result->expanded > run->budget || node->moves == MAX_MODEL_PATH_LENGTH)
            return;
        for (int choice = 0; choice < MOVE_COUNT; choice++)
            generate_child(&frontier, index, choice);
    }
    run->result->outcome = MODEL_NO_SOLUTION;
}
