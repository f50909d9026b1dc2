/* Faulty solvability tests. Each computes an invariant, and considers a board solvable if it has
 * the parity of the goal's. The correct invariant is the number of inversions among the tiles, plus
 * the blank's row if the width is even. */
#include "common/cleanup.h"
#include "common/memory.h"
#include "gen/traps/mistake.h"

/* These return only a number with the parity of the inversion count, which takes linear time. */
static int count_inversions_with_blank(const struct board *board)
{
    CLEANUP(board_release) struct board sorted = {};
    board_init_goal(&sorted, board->rows, board->columns, GOAL_BLANK_FIRST);
    return board_get_parity(board, &sorted).swaps;
}

static int count_inversions(const struct board *board)
{
    return count_inversions_with_blank(board) + board->blank;
}

static int get_blank_row(const struct board *board)
{
    return board->blank / board->columns;
}

static int get_row_term(const struct board *board)
{
    return board->columns % 2 == 0 ? get_blank_row(board) : 0;
}

static int compute_invariant(const struct board *board)
{
    return count_inversions(board) + get_row_term(board);
}

static int compute_with_blank(const struct board *board)
{
    return count_inversions_with_blank(board) + get_row_term(board);
}

static int compute_always_with_row(const struct board *board)
{
    return count_inversions(board) + get_blank_row(board);
}

static int compute_with_column(const struct board *board)
{
    return count_inversions(board) + (board->columns % 2 == 0 ? board->blank % board->columns : 0);
}

static int compute_by_height(const struct board *board)
{
    return count_inversions(board) + (board->rows % 2 == 0 ? get_blank_row(board) : 0);
}

/* The inversions in which the tile in `cell` takes part. */
static int count_inversions_at(const struct board *board, int cell)
{
    int count = 0;
    for (int other = 0; cell != board->blank && other < board_count_cells(board); other++)
        count += other != board->blank && other != cell &&
                 (other < cell) != (board->tiles[other] < board->tiles[cell]);
    return count;
}

static int compute_without_first(const struct board *board)
{
    return compute_invariant(board) + count_inversions_at(board, 0);
}

static int compute_without_last(const struct board *board)
{
    return compute_invariant(board) + count_inversions_at(board, board_count_cells(board) - 1);
}

/* Model 0 wrongly prints "unsolvable". Model 1 wrongly searches an unsolvable board. */
static bool is_solvability_wrong(const struct model_check *check, int start_number, int goal_number)
{
    bool solvable = check->candidate->depth != DEPTH_UNSOLVABLE;
    long above = check->rules->unsolvable_above;
    return solvable == (check->model == 0) && ((start_number + goal_number) % 2 == 0) != solvable &&
           (above == NO_LIMIT || check->candidate->depth <= above);
}

static bool invariant_fails(const struct model_check *check)
{
    const struct candidate *candidate = check->candidate;
    return check->rules->unsolvable &&
           is_solvability_wrong(check, check->mistake->invariant(&candidate->start),
                                check->mistake->invariant(&candidate->goal));
}

/* Compares with the invariant of the ordered 3x3 or 4x4 goal, whatever the goal and the height. */
static bool usual_goal_fails(const struct model_check *check)
{
    const struct board *start = &check->candidate->start;
    return check->rules->unsolvable &&
           is_solvability_wrong(check, compute_invariant(start), start->columns % 2 == 0);
}

#define PARITY(name, description, function) \
    {name, description, invariant_fails, FAMILY_CASE, .models = 2, .invariant = (function)}

static const struct mistake mistakes[] = {
    PARITY("parity-counts-blank", "the blank is counted among the inversions", compute_with_blank),
    PARITY("parity-ignores-width", "the blank's row is ignored although the width is even",
           count_inversions),
    PARITY("parity-adds-row", "the blank's row is added although the width is odd",
           compute_always_with_row),
    PARITY("parity-adds-column", "the blank's column is added in place of its row",
           compute_with_column),
    PARITY("parity-by-height", "the rule goes by the height in place of the width",
           compute_by_height),
    PARITY("parity-skips-first", "the count of inversions leaves out the first cell",
           compute_without_first),
    PARITY("parity-skips-last", "the count of inversions leaves out the last cell",
           compute_without_last),
    {"parity-assumes-goal", "the rule is the one for the usual 3x3 or 4x4 goal", usual_goal_fails,
     FAMILY_CASE, .models = 2},
};

const struct mistake_list parity_mistakes = {mistakes, COUNT_OF(mistakes)};
