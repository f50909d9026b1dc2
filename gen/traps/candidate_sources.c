#include "gen/traps/candidate_sources.h"

#include <limits.h>
#include <sys/param.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "gen/depth_limits.h"

constexpr int WINDOW_MAX_CELLS = 9;
constexpr int FRAGILE_DRAWS = 48; /* a fragile board is the best of this many draws, */
constexpr int LAYER_SHARE = 128;  /* and of at most 1/128 of its depth, to keep them varied */

/* A board's neighbours in the depth index. Those with a lower index are nearer the goal. */
struct neighbours {
    uint32_t to[MOVE_COUNT];
    uint8_t count;
    uint8_t depth;
};

static uint32_t count_boards(const struct depth_index *depth_index)
{
    return depth_index->first[depth_index->deepest + 1];
}

static struct neighbours *list_neighbours(const struct depth_index *depth_index)
{
    struct neighbours *neighbours = ALLOCATE(struct neighbours, count_boards(depth_index));
    for (int depth = 0; depth <= depth_index->deepest; depth++) {
        for (uint32_t i = depth_index->first[depth]; i < depth_index->first[depth + 1]; i++) {
            neighbours[i].depth = (uint8_t)depth;
            for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
                long neighbour = depth_index_get_neighbour(depth_index, i, move);
                if (neighbour >= 0)
                    neighbours[i].to[neighbours[i].count++] = (uint32_t)neighbour;
            }
        }
    }
    return neighbours;
}

void candidate_sources_init(struct candidate_sources *sources, struct gen_context *gen, int rows,
                            int columns)
{
    *sources = (struct candidate_sources){.gen = gen};
    gen_context_init_fixed_goal(gen, rows, columns, &sources->goal);

    int height = MIN(rows, columns == 2 ? WINDOW_MAX_CELLS / 2 : 3);
    int width = MIN(columns, WINDOW_MAX_CELLS / height);
    int row = sources->goal.blank / columns, column = sources->goal.blank % columns;
    sources->top = MIN(row, rows - height);
    sources->left = MIN(column, columns - width);

    /* The tiles are in order around the blank, as in the depth index. */
    struct board *window = &sources->window_goal;
    board_init_goal(window, height, width, GOAL_BLANK_FIRST);
    while (window->blank < (row - sources->top) * width + column - sources->left)
        board_swap(window, window->blank, window->blank + 1);
    sources->depth_index = depth_index_get(&gen->depth_indexes, window);
    sources->neighbours = list_neighbours(sources->depth_index);
    long deepest = get_max_answered_depth(gen->rules, rows, columns);
    sources->deepest = MIN(sources->depth_index->deepest, (int)deepest);
}

void candidate_sources_release(struct candidate_sources *sources)
{
    board_release(&sources->goal);
    board_release(&sources->window_goal);
    free(sources->neighbours);
}

static void add_case(const struct candidate_sources *sources, struct random *random,
                     const struct board *start, struct candidate_list *list)
{
    struct candidate *candidate = candidate_list_add(list, start, &sources->goal);
    if (sources->gen->rules->goal == GOAL_PER_CASE)
        shuffle_tile_labels(random, &candidate->start, &candidate->goal);
}

static int window_to_board_cell(const struct candidate_sources *sources, int window_cell)
{
    int width = sources->window_goal.columns;
    return (sources->top + window_cell / width) * sources->goal.columns + sources->left +
           window_cell % width;
}

static void add_from_depth_index(const struct candidate_sources *sources, struct random *random,
                                 uint32_t index, struct candidate_list *list)
{
    int goal_tile[BOARD64_MAX_CELLS] = {}, cells = board_count_cells(&sources->window_goal);
    for (int cell = 0; cell < cells; cell++)
        goal_tile[sources->window_goal.tiles[cell]] =
            sources->goal.tiles[window_to_board_cell(sources, cell)];
    CLEANUP(board_release) struct board start = {};
    board_init_copy(&start, &sources->goal);
    for (int cell = 0; cell < cells; cell++)
        start.tiles[window_to_board_cell(sources, cell)] =
            goal_tile[board64_get_tile(sources->depth_index->boards[index], cell)];
    start.blank =
        window_to_board_cell(sources, board64_find_blank(sources->depth_index->boards[index]));
    add_case(sources, random, &start, list);
}

/* A best-first search returns the path whose maximum f is lowest. These are that minimum, less the
 * board's depth, over its shortest paths and over those two moves longer. */
struct peaks {
    int shortest;
    int longer;
};

static struct peaks *find_peaks(const struct candidate_sources *sources,
                                const struct search_model *search_model)
{
    struct model_tables tables;
    model_tables_init(&tables, search_model, &sources->window_goal);
    uint32_t count = count_boards(sources->depth_index);
    struct peaks *peaks = ALLOCATE(struct peaks, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct neighbours *neighbours = &sources->neighbours[i];
        int own = model_estimate(&tables, sources->depth_index->boards[i]) -
                  neighbours->depth * MOVE_COST;
        int best_peak = i == 0 ? own : INT_MAX;
        for (int k = 0; k < neighbours->count; k++)
            if (neighbours->to[k] < i)
                best_peak = MIN(best_peak, peaks[neighbours->to[k]].shortest);
        peaks[i] = (struct peaks){MAX(own, best_peak), own};
    }
    for (uint32_t i = 0; i < count; i++) {
        int best_peak = INT_MAX;
        for (int k = 0; k < sources->neighbours[i].count; k++) {
            uint32_t next = sources->neighbours[i].to[k];
            best_peak = MIN(best_peak,
                            next < i ? peaks[next].longer : peaks[next].shortest + 2 * MOVE_COST);
        }
        peaks[i].longer = MAX(peaks[i].longer, best_peak);
    }
    return peaks;
}

struct misleading_board {
    int margin;
    uint32_t tie_breaker; /* random, biased to shallow boards, which are quick to try */
    uint32_t index;
};

static int compare_misleading(const void *first, const void *second)
{
    const struct misleading_board *a = first, *b = second;
    if (a->margin != b->margin)
        return a->margin > b->margin ? -1 : 1;
    if (a->tie_breaker != b->tie_breaker)
        return a->tie_breaker < b->tie_breaker ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

void candidate_sources_add_misleading(const struct candidate_sources *sources,
                                      struct random *random,
                                      const struct search_model *search_model, size_t count,
                                      struct candidate_list *list)
{
    CLEANUP(pointer_free) struct peaks *peaks = find_peaks(sources, search_model);
    uint32_t end = sources->depth_index->first[sources->deepest + 1];
    CLEANUP(pointer_free)
    struct misleading_board *misleading = ALLOCATE(struct misleading_board, end);
    size_t found = 0;
    for (uint32_t i = 1; i < end; i++)
        if (peaks[i].shortest >= peaks[i].longer)
            misleading[found++] = (struct misleading_board){
                peaks[i].shortest - peaks[i].longer, (uint32_t)random_draw_below(random, i), i};
    qsort(misleading, found, sizeof *misleading, compare_misleading);
    for (size_t i = 0; i < found && i < count; i++)
        add_from_depth_index(sources, random, misleading[i].index, list);
}

/* The number of paths from a board to the goal that never undo the previous move. */
struct path_counts {
    int64_t shortest;
    int64_t longer; /* by two moves */
};

static struct path_counts *count_paths(const struct candidate_sources *sources)
{
    uint32_t count = count_boards(sources->depth_index);
    struct path_counts *paths = ALLOCATE(struct path_counts, count);
    paths[0].shortest = 1;
    for (uint32_t i = 1; i < count; i++)
        for (int k = 0; k < sources->neighbours[i].count; k++)
            if (sources->neighbours[i].to[k] < i)
                paths[i].shortest += paths[sources->neighbours[i].to[k]].shortest;
    for (uint32_t i = 1; i < count; i++) {
        for (int k = 0; k < sources->neighbours[i].count; k++) {
            uint32_t next = sources->neighbours[i].to[k];
            if (next > i)
                paths[i].longer += paths[next].shortest - paths[i].shortest;
            else if (next > 0)
                paths[i].longer += paths[next].longer - (paths[i].shortest - paths[next].shortest);
        }
    }
    return paths;
}

static uint32_t draw_fragile(const struct candidate_sources *sources,
                             const struct path_counts *paths, struct random *random, int depth)
{
    uint32_t first = sources->depth_index->first[depth], best = first;
    uint32_t size = sources->depth_index->first[depth + 1] - first;
    for (uint32_t i = 0; i < FRAGILE_DRAWS && i <= size / LAYER_SHARE; i++) {
        uint32_t drawn = first + (uint32_t)random_draw_below(random, size);
        if (i == 0 ||
            paths[drawn].longer * paths[best].shortest > paths[best].longer * paths[drawn].shortest)
            best = drawn;
    }
    return best;
}

/* Boards are slow to try, so depths exceed 32 only if answer.max_moves alone can reject a path. */
[[nodiscard]] static bool add_deep_board(const struct candidate_sources *sources,
                                         struct random *random, struct candidate_list *list,
                                         struct error *error)
{
    const struct rules *rules = sources->gen->rules;
    long deepest = get_max_answered_depth(rules, sources->goal.rows, sources->goal.columns);
    deepest = MIN(deepest, answer_needs_depth(rules) ? 32 : 46);
    struct board_spec spec = {
        true, deepest - (long)random_draw_below(random, (uint64_t)deepest / 3 + 1), ANY_CELL};
    CLEANUP(board_release) struct board start = {};
    if (!gen_context_draw(sources->gen, random, &sources->goal, spec, &start, error))
        return false;
    if (start.tiles)
        add_case(sources, random, &start, list);
    return true;
}

bool candidate_sources_add_fragile(const struct candidate_sources *sources, struct random *random,
                                   size_t count, struct candidate_list *list, struct error *error)
{
    CLEANUP(pointer_free) struct path_counts *paths = count_paths(sources);
    count = MIN(count, count_boards(sources->depth_index) / 2);
    bool windowed = board_count_cells(&sources->goal) > board_count_cells(&sources->window_goal);
    for (size_t i = 0; i < count; i++) {
        int depth =
            (sources->deepest + 2) / 3 + (int)(i * (size_t)(sources->deepest / 2 + 1) / count);
        if (!windowed || i % 8 != 0)
            add_from_depth_index(sources, random, draw_fragile(sources, paths, random, depth),
                                 list);
        else if (!add_deep_board(sources, random, list, error))
            return false;
    }
    return true;
}
