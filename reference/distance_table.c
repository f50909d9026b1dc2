#include "reference/distance_table.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/os/parallel.h"
#include "reference/permutation_rank.h"

constexpr int UNREACHED = 0xff;

struct rank_step {
    int blank; /* the blank's new cell; -1 past the edge */
    struct rank_shift shift;
};

/* A board is indexed by its blank's cell and the rank of its tiles' permutation. Ranks 2n and 2n +
 * 1 differ by one swap, so exactly one of them is solvable and they share an entry: twice the
 * depth, plus the low bit of the solvable rank. */
struct depths {
    int rows;
    int columns;
    uint32_t entries_per_cell;
    uint8_t *entries;
    struct rank_step steps[TABLE_MAX_CELLS][MOVE_COUNT];
    int deepest;
    uint32_t counts[UNREACHED / 2];
};

static uint8_t *get_entry(const struct depths *depths, int blank, uint32_t rank)
{
    return &depths->entries[(uint32_t)blank * depths->entries_per_cell + rank / 2];
}

static void init_steps(struct depths *depths)
{
    int cells = depths->rows * depths->columns;
    for (int blank = 0; blank < cells; blank++) {
        for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
            struct rank_step *step = &depths->steps[blank][move];
            int next = step->blank = cell_get_neighbour(depths->rows, depths->columns, blank, move);
            if (next >= 0)
                rank_shift_init(&step->shift, cells - 1, next - (next > blank),
                                blank - (blank > next));
        }
    }
}

/* The boards of one depth that have the blank in one cell. */
struct layer {
    uint32_t *ranks;
    size_t count;
};

struct bfs {
    struct depths *depths;
    int depth;
    struct layer previous[TABLE_MAX_CELLS];
    struct layer current[TABLE_MAX_CELLS];
};

/* Each call writes only its own cell's entries, so the cells can be shared among threads. */
static bool expand_into_cell(void *context, size_t cell, int)
{
    struct bfs *bfs = context;
    const struct depths *depths = bfs->depths;
    const struct rank_step *steps = depths->steps[cell];
    size_t max = 1, count = 0;
    for (int move = 0; move < MOVE_COUNT; move++)
        max += steps[move].blank < 0 ? 0 : bfs->previous[steps[move].blank].count;
    uint32_t *found = malloc(max * sizeof *found);
    if (!found)
        return false;

    uint8_t *entries = get_entry(depths, (int)cell, 0);
    uint32_t mark = 2 * (uint32_t)bfs->depth;
    for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
        if (steps[move].blank < 0)
            continue;
        struct layer from = bfs->previous[steps[move].blank];
        struct rank_shift shift = depths->steps[steps[move].blank][move_get_opposite(move)].shift;
        for (size_t i = 0; i < from.count; i++) {
            uint32_t rank = rank_shift_apply(&shift, from.ranks[i]);
            uint32_t old = entries[rank / 2], new = mark + rank % 2;
            entries[rank / 2] = (uint8_t)(new < old ? new : old);
            found[count] = rank;
            count += old == UNREACHED;
        }
    }
    bfs->current[cell] = (struct layer){found, count};
    return true;
}

/* Breadth-first from the goal, whose rank is 0. */
[[nodiscard]] static bool run_bfs(struct depths *depths, int blank, int jobs)
{
    size_t cells = (size_t)depths->rows * (size_t)depths->columns;
    struct bfs bfs = {.depths = depths};
    bfs.previous[blank] = (struct layer){ALLOCATE(uint32_t, 1), 1};
    *get_entry(depths, blank, 0) = 0;
    bool ok = true;
    for (size_t count = 1; ok && count > 0;) {
        depths->deepest = bfs.depth++;
        depths->counts[depths->deepest] = (uint32_t)count;
        ok = parallel_for(count > 50000 ? jobs : 1, cells, expand_into_cell, &bfs);
        count = 0;
        for (size_t cell = 0; cell < cells; cell++) {
            free(bfs.previous[cell].ranks);
            bfs.previous[cell] = bfs.current[cell];
            bfs.current[cell] = (struct layer){nullptr, 0};
            count += bfs.previous[cell].count;
        }
    }
    for (size_t cell = 0; cell < cells; cell++)
        free(bfs.previous[cell].ranks);
    return ok;
}

bool distance_table_check_size(const struct board *goal, struct error *error)
{
    return board_count_cells(goal) <= TABLE_MAX_CELLS ||
           fail(error, ERROR_INPUT, "solver.table-too-large",
                "a complete table holds boards of up to %d cells, and %dx%d has %d",
                TABLE_MAX_CELLS, goal->rows, goal->columns, board_count_cells(goal));
}

struct distance_table *distance_table_create(const struct board *goal, int jobs,
                                             struct error *error)
{
    if (!distance_table_check_size(goal, error))
        return nullptr;
    struct distance_table *table = ALLOCATE(struct distance_table, 1);
    struct depths *depths = table->depths = ALLOCATE(struct depths, 1);
    depths->rows = goal->rows;
    depths->columns = goal->columns;
    depths->entries_per_cell = permutation_count(board_count_cells(goal) - 1) / 2;
    init_steps(depths);
    *table = distance_table_relabel(table, goal);

    size_t size = (size_t)board_count_cells(goal) * depths->entries_per_cell;
    depths->entries = malloc(size);
    if (depths->entries)
        memset(depths->entries, UNREACHED, size);
    if (depths->entries && run_bfs(depths, goal->blank, jobs))
        return table;
    distance_table_destroy(table);
    (void)fail(error, ERROR_INTERNAL, "solver.table-out-of-memory",
               "not enough memory for a complete table of %dx%d boards", goal->rows, goal->columns);
    return nullptr;
}

void distance_table_destroy(struct distance_table *table)
{
    if (!table)
        return;
    for (int blank = 0; blank < TABLE_MAX_CELLS; blank++)
        for (int move = 0; move < MOVE_COUNT; move++)
            rank_shift_release(&table->depths->steps[blank][move].shift);
    free(table->depths->entries);
    free(table->depths);
    free(table);
}

struct distance_table distance_table_relabel(const struct distance_table *table,
                                             const struct board *goal)
{
    struct distance_table relabelled = {.depths = table->depths};
    for (int index = 0; index < board_count_cells(goal) - 1; index++)
        relabelled.tile_index[board_get_nth_tile(goal, index)] = (uint8_t)index;
    return relabelled;
}

static uint32_t rank_tiles(const struct distance_table *table, const struct board *board)
{
    uint8_t order[TABLE_MAX_CELLS] = {};
    int tiles = board_count_cells(board) - 1;
    for (int index = 0; index < tiles; index++)
        order[index] = table->tile_index[board_get_nth_tile(board, index)];
    return permutation_rank(order, tiles);
}

static int get_depth(const struct depths *depths, int blank, uint32_t rank)
{
    uint8_t entry = *get_entry(depths, blank, rank);
    return entry % 2 == rank % 2 ? entry / 2 : -1;
}

int distance_table_lookup(const struct distance_table *table, const struct board *board)
{
    return get_depth(table->depths, board->blank, rank_tiles(table, board));
}

char *distance_table_find_path(const struct distance_table *table, const struct board *board,
                               const enum move order[MOVE_COUNT])
{
    const struct depths *depths = table->depths;
    uint32_t rank = rank_tiles(table, board);
    int blank = board->blank, length = get_depth(depths, blank, rank);
    if (length < 0)
        return nullptr;
    char *path = ALLOCATE(char, length + 1);
    for (int step_index = 0; step_index < length; step_index++) {
        for (int i = 0; i < MOVE_COUNT; i++) {
            const struct rank_step *step = &depths->steps[blank][order[i]];
            if (step->blank < 0)
                continue;
            uint32_t next = rank_shift_apply(&step->shift, rank);
            if (*get_entry(depths, step->blank, next) / 2 < length - step_index) {
                path[step_index] = MOVE_LETTERS[order[i]];
                blank = step->blank;
                rank = next;
                break;
            }
        }
    }
    return path;
}

int distance_table_get_max_depth(const struct distance_table *table)
{
    return table->depths->deepest;
}

uint32_t distance_table_count_at_depth(const struct distance_table *table, int depth)
{
    return depth >= 0 && depth <= table->depths->deepest ? table->depths->counts[depth] : 0;
}
