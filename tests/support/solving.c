#include "tests/support/solving.h"

#include "common/memory.h"
#include "reference/permutation_rank.h"
#include "tests/support/unit.h"

static void shuffle_cells(struct board *board, struct random *random)
{
    for (int cell = board_count_cells(board) - 1; cell > 0; cell--)
        board_swap(board, cell, (int)random_draw_below(random, (uint64_t)cell + 1));
}

void init_random_goal(struct board *goal, int rows, int columns, int blank, struct random *random)
{
    board_init_goal(goal, rows, columns, GOAL_ORDERED);
    shuffle_cells(goal, random);
    board_swap(goal, goal->blank, blank);
}

void init_random_solvable(struct board *board, const struct board *goal, struct random *random)
{
    board_init_copy(board, goal);
    do
        shuffle_cells(board, random);
    while (!board_is_solvable(board, goal));
}

void init_random_walk(struct board *board, const struct board *goal, int moves,
                      struct random *random)
{
    board_init_copy(board, goal);
    for (int reverse_move = -1; moves > 0;) {
        enum move move = (enum move)random_draw_below(random, MOVE_COUNT);
        if ((int)move != reverse_move && board_move(board, move)) {
            reverse_move = (int)move_get_opposite(move);
            moves--;
        }
    }
}

void draw_move_order(enum move order[MOVE_COUNT], struct random *random)
{
    for (int i = 0; i < MOVE_COUNT; i++) {
        uint64_t other = random_draw_below(random, (uint64_t)i + 1);
        order[i] = (enum move)i;
        order[i] = order[other];
        order[other] = (enum move)i;
    }
}

void unrank_board(uint32_t rank, struct board *board)
{
    uint8_t order[PERMUTATION_MAX_ITEMS];
    permutation_unrank(rank, order, board_count_cells(board));
    for (int cell = 0; cell < board_count_cells(board); cell++) {
        board->tiles[cell] = order[cell];
        if (order[cell] == 0)
            board->blank = cell;
    }
}

struct oracle {
    struct board board;
    const enum move *order;
    int home[SOLVER_MAX_CELLS];
    char path[256];
};

static int get_tile_distance(const struct oracle *oracle, int cell)
{
    int columns = oracle->board.columns, home = oracle->home[oracle->board.tiles[cell]];
    return abs(cell / columns - home / columns) + abs(cell % columns - home % columns);
}

static bool oracle_search(struct oracle *oracle, int depth, int remaining, int distance)
{
    if (distance == 0 || distance > remaining)
        return distance == 0;
    for (int i = 0; i < MOVE_COUNT; i++) {
        enum move move = oracle->order[i];
        int from = oracle->board.blank;
        int to = cell_get_neighbour(oracle->board.rows, oracle->board.columns, from, move);
        if (to < 0 ||
            (depth > 0 && oracle->path[depth - 1] == MOVE_LETTERS[move_get_opposite(move)]))
            continue;
        int others = distance - get_tile_distance(oracle, to);
        board_swap(&oracle->board, from, to);
        oracle->path[depth] = MOVE_LETTERS[move];
        if (oracle_search(oracle, depth + 1, remaining - 1,
                          others + get_tile_distance(oracle, from)))
            return true;
        board_swap(&oracle->board, from, to);
    }
    return false;
}

char *oracle_find_path(const struct board *start, const struct board *goal,
                       const enum move order[MOVE_COUNT])
{
    struct oracle oracle = {.order = order};
    board_init_copy(&oracle.board, start);
    int distance = 0;
    for (int cell = 0; cell < board_count_cells(goal); cell++)
        oracle.home[goal->tiles[cell]] = cell;
    for (int cell = 0; cell < board_count_cells(goal); cell++)
        distance += cell == start->blank ? 0 : get_tile_distance(&oracle, cell);
    for (int length = distance; !oracle_search(&oracle, 0, length, distance);)
        length += 2;
    board_release(&oracle.board);
    return string_copy(oracle.path);
}

struct task solve_board(struct solver *solver, const struct solve_options *options,
                        const struct board *start, const struct board *goal)
{
    struct error error;
    struct task task = {.start = start, .goal = goal};
    assert_ok(solver_solve(solver, options, &task, 1, &error), &error);
    return task;
}
