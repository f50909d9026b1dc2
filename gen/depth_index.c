#include "gen/depth_index.h"

#include <stdlib.h>

#include "common/memory.h"
#include "reference/distance_table.h"
#include "reference/permutation_rank.h"

static uint32_t rank_board(uint64_t packed, int cells)
{
    /* Digit t of `smaller` counts the tiles below t that have not been passed yet. */
    uint64_t smaller = UINT64_C(0xfedcba9876543210);
    uint32_t rank = 0;
    for (int cell = 0; cell < cells - 1; cell++) {
        int tile = board64_get_tile(packed, cell);
        rank = rank * (uint32_t)(cells - cell) + (uint32_t)board64_get_tile(smaller, tile);
        smaller -= UINT64_C(0x1111111111111110) << (4 * tile);
    }
    return rank;
}

static void add_if_new(struct depth_index *table, uint64_t packed, uint32_t *count)
{
    uint32_t *entry = &table->index_by_rank[rank_board(packed, table->rows * table->columns)];
    if (*entry == 0) {
        table->boards[*count] = packed;
        *entry = ++*count;
    }
}

static void list_boards(struct depth_index *table)
{
    int cells = table->rows * table->columns;
    size_t permutations = permutation_count(cells);
    uint64_t goal = 0;
    for (int cell = 0; cell < cells; cell++)
        if (cell != table->blank)
            goal |= (uint64_t)(cell + (cell < table->blank)) << (4 * cell);
    table->boards = ALLOCATE(uint64_t, permutations / 2);
    table->index_by_rank = ALLOCATE(uint32_t, permutations);

    uint32_t count = 0;
    add_if_new(table, goal, &count);
    for (int depth = 0; table->first[depth] < count; depth++) {
        table->deepest = depth;
        table->first[depth + 1] = count;
        for (uint32_t i = table->first[depth]; i < table->first[depth + 1]; i++) {
            int blank = board64_find_blank(table->boards[i]);
            for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
                int target = cell_get_neighbour(table->rows, table->columns, blank, move);
                if (target >= 0)
                    add_if_new(table, board64_slide(table->boards[i], blank, target), &count);
            }
        }
    }
}

const struct depth_index *depth_index_get(struct depth_index **list, const struct board *goal)
{
    for (const struct depth_index *table = *list; table; table = table->next)
        if (table->rows == goal->rows && table->columns == goal->columns &&
            table->blank == goal->blank)
            return table;

    struct depth_index *table = ALLOCATE(struct depth_index, 1);
    *table = (struct depth_index){
        .rows = goal->rows, .columns = goal->columns, .blank = goal->blank, .next = *list};
    list_boards(table);
    *list = table;
    return table;
}

void depth_index_release_all(struct depth_index *list)
{
    while (list) {
        struct depth_index *next = list->next;
        free(list->boards);
        free(list->index_by_rank);
        free(list);
        list = next;
    }
}

long depth_index_get_neighbour(const struct depth_index *table, uint32_t index, enum move move)
{
    int blank = board64_find_blank(table->boards[index]);
    int target = cell_get_neighbour(table->rows, table->columns, blank, move);
    if (target < 0)
        return -1;
    uint64_t moved = board64_slide(table->boards[index], blank, target);
    return (long)table->index_by_rank[rank_board(moved, table->rows * table->columns)] - 1;
}

void depth_index_init_board(const struct depth_index *table, uint32_t index,
                            const struct board *goal, struct board *board)
{
    int tiles[BOARD64_MAX_CELLS] = {};
    for (int cell = 0; cell < board_count_cells(goal); cell++) {
        int tile = board64_get_tile(table->boards[index], cell);
        tiles[cell] = tile ? board_get_nth_tile(goal, tile - 1) : 0;
    }
    board_init(board, goal->rows, goal->columns, tiles);
}
