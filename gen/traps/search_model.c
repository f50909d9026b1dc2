#include "gen/traps/search_model.h"

#include <stdlib.h>

static int measure_distance(const struct model_tables *tables, enum distance_measure kind, int cell,
                            int home)
{
    int down = abs(tables->row[cell] - tables->row[home]);
    int across = abs(tables->column[cell] - tables->column[home]);
    switch (kind) {
    case MEASURE_MISPLACED:
        return cell != home;
    case MEASURE_SQUARED:
        return down * down + across * across;
    default:
        return down + across;
    }
}

static int get_target(const struct model_tables *tables, enum edges edges, int cell, enum move move)
{
    int last = tables->rows * tables->columns - 1;
    if (edges == EDGES_WRAP && move == MOVE_LEFT)
        return cell - 1;
    if (edges == EDGES_WRAP && move == MOVE_RIGHT)
        return cell < last ? cell + 1 : -1;
    int target = cell_get_neighbour(tables->rows, tables->columns, cell, move);
    bool skipped = (edges == EDGES_SKIP_FIRST && move == MOVE_UP && target == 0) ||
                   (edges == EDGES_SKIP_LAST && move == MOVE_RIGHT && target == last);
    return skipped ? -1 : target;
}

void model_tables_init(struct model_tables *tables, const struct search_model *search_model,
                       const struct board *goal)
{
    *tables = (struct model_tables){.rows = goal->rows,
                                    .columns = goal->columns,
                                    .goal = board64_from_board(goal),
                                    .pair_cost = search_model->pair_penalty * MOVE_COST,
                                    .reversal_cost = search_model->reversal_penalty * MOVE_COST};
    int cells = board_count_cells(goal);
    for (int cell = 0; cell < cells; cell++) {
        tables->home[goal->tiles[cell]] = cell;
        tables->row[cell] = cell / goal->columns;
        tables->column[cell] = cell % goal->columns;
    }
    for (int tile = search_model->counts_blank ? 0 : 1; tile < cells; tile++)
        for (int cell = 0; cell < cells; cell++)
            tables->cost[tile][cell] =
                (MOVE_COST + search_model->extra_weight) *
                measure_distance(tables, search_model->measure, cell, tables->home[tile]);
    const char *order = search_model->order ? search_model->order : MOVE_LETTERS;
    for (int i = 0; i < MOVE_COUNT; i++) {
        move_from_letter(MOVE_LETTERS, order[i], &tables->moves[i]);
        for (int cell = 0; cell < cells; cell++)
            tables->targets[cell][i] =
                get_target(tables, search_model->edges, cell, tables->moves[i]);
    }
}

/* The tiles in the row, or column, through `cell` that `tile` would be in conflict with there. */
static int count_conflicts(const struct model_tables *tables, uint64_t board, int tile, int cell,
                           bool in_row)
{
    const int *line = in_row ? tables->row : tables->column;
    if (tile == 0 || line[tables->home[tile]] != line[cell])
        return 0;
    int step = in_row ? 1 : tables->columns, length = in_row ? tables->columns : tables->rows;
    int first = in_row ? cell - tables->column[cell] : tables->column[cell], count = 0;
    for (int other_cell = first; other_cell < first + length * step; other_cell += step) {
        int other = board64_get_tile(board, other_cell);
        count += other != 0 && other != tile && line[tables->home[other]] == line[cell] &&
                 (other_cell < cell) != (tables->home[other] < tables->home[tile]);
    }
    return count;
}

static bool is_reversed(const struct model_tables *tables, uint64_t board, int tile, int cell)
{
    int home = tables->home[tile], other = board64_get_tile(board, home);
    return tile != 0 && other != 0 && tables->home[other] == cell &&
           measure_distance(tables, MEASURE_MANHATTAN, cell, home) == 1;
}

int model_estimate(const struct model_tables *tables, uint64_t board)
{
    int sum = 0, from_both_ends = 0;
    for (int cell = 0; cell < tables->rows * tables->columns; cell++) {
        int tile = board64_get_tile(board, cell);
        sum += tables->cost[tile][cell];
        if (tables->pair_cost)
            from_both_ends +=
                tables->pair_cost * (count_conflicts(tables, board, tile, cell, true) +
                                     count_conflicts(tables, board, tile, cell, false));
        if (tables->reversal_cost && is_reversed(tables, board, tile, cell))
            from_both_ends += tables->reversal_cost;
    }
    return sum + from_both_ends / 2;
}

int model_estimate_change(const struct model_tables *tables, uint64_t board, int blank, int target)
{
    int tile = board64_get_tile(board, target);
    int change = tables->cost[tile][blank] - tables->cost[tile][target] + tables->cost[0][target] -
                 tables->cost[0][blank];
    if (tables->pair_cost) {
        /* A tile keeps its place in the order of the line along which it slides. */
        bool in_row = tables->row[blank] != tables->row[target];
        change += tables->pair_cost * (count_conflicts(tables, board, tile, blank, in_row) -
                                       count_conflicts(tables, board, tile, target, in_row));
    }
    if (tables->reversal_cost)
        change += tables->reversal_cost * (is_reversed(tables, board, tile, blank) -
                                           is_reversed(tables, board, tile, target));
    return change;
}
