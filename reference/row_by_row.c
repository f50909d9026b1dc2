/* Solves and fixes the top row or the left column, whichever is shorter, until 2x2 cells remain. If
 * the goal's blank is not in the last cell, it solves for the goal with the blank moved there, and
 * then moves the blank back. */
#include "reference/row_by_row.h"

#include <stdint.h>
#include <stdlib.h>

#include "common/memory.h"
#include "puzzle/manhattan.h"

struct row_solver {
    struct board board;
    struct board goal;
    int *cell_of;    /* by tile */
    bool *fixed;     /* cells that the blank must not enter */
    int *queue;      /* for move_blank_by_bfs */
    char *next_move; /* for move_blank_by_bfs: by cell, the move towards the target, plus 1 */
    struct text path;
};

static int get_neighbour(const struct row_solver *solver, int cell, enum move move)
{
    return cell_get_neighbour(solver->board.rows, solver->board.columns, cell, move);
}

static void apply_move(struct row_solver *solver, enum move move)
{
    int vacated = solver->board.blank;
    board_move(&solver->board, move);
    solver->cell_of[solver->board.tiles[vacated]] = vacated;
    size_t length = solver->path.length;
    if (length > 0 && solver->path.data[length - 1] == MOVE_LETTERS[move_get_opposite(move)])
        text_truncate(&solver->path, length - 1);
    else
        text_add_char(&solver->path, MOVE_LETTERS[move]);
}

/* Lists the moves, at most two, from `from` towards `to` that do not enter a fixed cell. */
static int list_moves_towards(const struct row_solver *solver, int from, int to, enum move moves[2])
{
    int columns = solver->board.columns, count = 0;
    int down = to / columns - from / columns, right = to % columns - from % columns;
    if (down != 0 && !solver->fixed[from + (down > 0 ? columns : -columns)])
        moves[count++] = down > 0 ? MOVE_DOWN : MOVE_UP;
    if (right != 0 && !solver->fixed[from + (right > 0 ? 1 : -1)])
        moves[count++] = right > 0 ? MOVE_RIGHT : MOVE_LEFT;
    return count;
}

/* Routes the blank around fixed cells, by a breadth-first search from the nearby `target`. */
static void move_blank_by_bfs(struct row_solver *solver, int target)
{
    int count = 0;
    solver->queue[count++] = target;
    solver->next_move[target] = 1;
    for (int i = 0; i < count && !solver->next_move[solver->board.blank]; i++) {
        for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
            int cell = get_neighbour(solver, solver->queue[i], move);
            if (cell >= 0 && !solver->fixed[cell] && !solver->next_move[cell]) {
                solver->next_move[cell] = (char)(move_get_opposite(move) + 1);
                solver->queue[count++] = cell;
            }
        }
    }
    while (solver->board.blank != target)
        apply_move(solver, (enum move)(solver->next_move[solver->board.blank] - 1));
    while (count > 0)
        solver->next_move[solver->queue[--count]] = 0;
}

static void move_blank_to(struct row_solver *solver, int target)
{
    enum move moves[2];
    while (list_moves_towards(solver, solver->board.blank, target, moves) > 0)
        apply_move(solver, moves[0]);
    if (solver->board.blank != target)
        move_blank_by_bfs(solver, target);
}

/* Moves `tile` one cell towards `target`. Choosing the cell nearer the blank gives a zigzag, which
 * costs three moves a step where a straight line costs five. */
static void step_tile(struct row_solver *solver, int tile, int target)
{
    enum move moves[2] = {MOVE_UP, MOVE_UP};
    int cell = solver->cell_of[tile], blank = solver->board.blank;
    bool second =
        list_moves_towards(solver, cell, target, moves) == 2 &&
        cell_get_distance(solver->board.columns, blank, get_neighbour(solver, cell, moves[1])) <
            cell_get_distance(solver->board.columns, blank, get_neighbour(solver, cell, moves[0]));
    solver->fixed[cell] = true;
    move_blank_to(solver, get_neighbour(solver, cell, moves[second]));
    solver->fixed[cell] = false;
    apply_move(solver, move_get_opposite(moves[second]));
}

static void move_tile_to(struct row_solver *solver, int tile, int target)
{
    while (solver->cell_of[tile] != target)
        step_tile(solver, tile, target);
}

/* The last two cells of a line, then the two pairs behind them; only one pair in the final 2x2. */
constexpr int WINDOW_CELLS = 6;
constexpr int WINDOW_STATES = WINDOW_CELLS * WINDOW_CELLS * WINDOW_CELLS;

struct window {
    int cells[WINDOW_CELLS];
    int count;
};

static int window_find(const struct window *window, int cell)
{
    for (int i = 0; i < window->count; i++)
        if (window->cells[i] == cell)
            return i;
    return -1;
}

static int encode_window_state(int first, int second, int blank)
{
    return (first * WINDOW_CELLS + second) * WINDOW_CELLS + blank;
}

/* Sets, for each placement of two tiles and the blank, the first move (plus 1) of a shortest path
 * that puts the tiles in the window's first two cells. */
static void window_find_moves(const struct row_solver *solver, const struct window *window,
                              char next_moves[WINDOW_STATES])
{
    int queue[WINDOW_STATES], count = 0;
    for (int blank = 2; blank < window->count; blank++) {
        queue[count++] = encode_window_state(0, 1, blank);
        next_moves[encode_window_state(0, 1, blank)] = 1;
    }
    for (int i = 0; i < count; i++) {
        int blank = queue[i] % WINDOW_CELLS, second = queue[i] / WINDOW_CELLS % WINDOW_CELLS;
        int first = queue[i] / WINDOW_CELLS / WINDOW_CELLS;
        for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
            int to = window_find(window, get_neighbour(solver, window->cells[blank], move));
            int next =
                encode_window_state(first == to ? blank : first, second == to ? blank : second, to);
            if (to >= 0 && !next_moves[next]) {
                next_moves[next] = (char)(move_get_opposite(move) + 1);
                queue[count++] = next;
            }
        }
    }
}

static void window_gather(struct row_solver *solver, const struct window *window, int first,
                          int second)
{
    move_tile_to(solver, first, window->cells[1]);
    solver->fixed[window->cells[1]] = true;
    while (window_find(window, solver->cell_of[second]) < 0)
        step_tile(solver, second, window->cells[3]);
    int cell = solver->cell_of[second];
    solver->fixed[cell] = true;
    if (window_find(window, solver->board.blank) < 0)
        move_blank_to(solver, window->cells[cell == window->cells[4] ? 5 : 4]);
    solver->fixed[cell] = solver->fixed[window->cells[1]] = false;
}

/* The last two tiles of a line cannot be placed one after the other. */
static void place_pair(struct row_solver *solver, const struct window *window)
{
    int first = solver->goal.tiles[window->cells[0]], second = solver->goal.tiles[window->cells[1]];
    const int *a = &solver->cell_of[first], *b = &solver->cell_of[second];
    if (window->count == WINDOW_CELLS && (*a != window->cells[0] || *b != window->cells[1]))
        window_gather(solver, window, first, second);
    char next_moves[WINDOW_STATES] = {};
    window_find_moves(solver, window, next_moves);
    while (*a != window->cells[0] || *b != window->cells[1]) {
        int state = encode_window_state(window_find(window, *a), window_find(window, *b),
                                        window_find(window, solver->board.blank));
        apply_move(solver, (enum move)(next_moves[state] - 1));
    }
    solver->fixed[*a] = solver->fixed[*b] = true;
}

/* Solves the line of `length` cells that starts at `cell`; `line_count` lines are unsolved. */
static void place_line(struct row_solver *solver, int cell, int length, int cell_stride,
                       int line_count, int line_stride)
{
    for (; length > 2; length--, cell += cell_stride) {
        move_tile_to(solver, solver->goal.tiles[cell], cell);
        solver->fixed[cell] = true;
    }
    struct window window = {.count = line_count > 2 ? WINDOW_CELLS : 4};
    for (int i = 0; i < window.count; i++)
        window.cells[i] = cell + i % 2 * cell_stride + i / 2 * line_stride;
    place_pair(solver, &window);
}

static void place_all(struct row_solver *solver)
{
    int rows = solver->board.rows, columns = solver->board.columns, stride = columns, corner = 0;
    while (rows > 1) {
        if (rows >= columns) {
            place_line(solver, corner, columns, 1, rows--, stride);
            corner += stride;
        } else {
            place_line(solver, corner, rows, stride, columns--, 1);
            corner++;
        }
    }
    move_blank_to(solver, solver->goal.blank);
}

bool row_by_row_can_solve(const struct board *board)
{
    return (int64_t)board_count_cells(board) * (board->rows + board->columns) <= 500 * 500 * 1000;
}

char *row_by_row_solve(const struct board *start, const struct board *goal)
{
    if (board_equals(start, goal))
        return string_copy("");
    int cells = board_count_cells(start), downs = 0, rights = 0;
    struct row_solver solver = {.cell_of = ALLOCATE(int, cells),
                                .fixed = ALLOCATE(bool, cells),
                                .queue = ALLOCATE(int, cells),
                                .next_move = ALLOCATE(char, cells)};
    board_init_copy(&solver.board, start);
    board_init_copy(&solver.goal, goal);
    for (int cell = 0; cell < cells; cell++)
        solver.cell_of[start->tiles[cell]] = cell;

    while (board_move(&solver.goal, MOVE_DOWN))
        downs++;
    while (board_move(&solver.goal, MOVE_RIGHT))
        rights++;
    place_all(&solver);
    for (int i = 0; i < rights + downs; i++)
        apply_move(&solver, i < rights ? MOVE_LEFT : MOVE_UP);

    board_release(&solver.board);
    board_release(&solver.goal);
    free(solver.cell_of);
    free(solver.fixed);
    free(solver.queue);
    free(solver.next_move);
    return text_take(&solver.path);
}
