/* Programs that mishandle a plain kind of board. */
#include "common/cleanup.h"
#include "common/memory.h"
#include "gen/traps/mistake.h"

static bool prints_moves(const struct rules *rules)
{
    return rules_require_path(rules) || rules_require_count(rules);
}

/* Whether the correct answer differs from answer.unsolvable. */
static bool has_solution(const struct model_check *check)
{
    long depth = check->candidate->depth, above = check->rules->unsolvable_above;
    return depth != DEPTH_UNSOLVABLE && (above == NO_LIMIT || depth <= above);
}

static bool is_solved(const struct model_check *check)
{
    return check->candidate->depth == 0;
}

static bool is_one_move(const struct model_check *check)
{
    return check->candidate->depth == 1;
}

static bool is_unsolvable(const struct model_check *check)
{
    return check->candidate->depth == DEPTH_UNSOLVABLE;
}

/* Whether the board is unsolvable but matches the goal in all but the last three cells. */
static bool looks_solved(const struct model_check *check)
{
    const struct board *start = &check->candidate->start, *goal = &check->candidate->goal;
    for (int cell = 0; cell < board_count_cells(start) - 3; cell++)
        if (start->tiles[cell] != goal->tiles[cell])
            return false;
    return is_unsolvable(check);
}

/* 0 for the first of a side's cells, 2 for the last and 1 for any between. */
static int classify_position(int position, int side)
{
    return position == 0 ? 0 : position == side - 1 ? 2 : 1;
}

/* A model for each corner, each edge and the middle. */
static bool has_blank_in_region(const struct model_check *check)
{
    const struct board *start = &check->candidate->start;
    int down = classify_position(start->blank / start->columns, start->rows);
    int across = classify_position(start->blank % start->columns, start->columns);
    return has_solution(check) && !is_solved(check) && 3 * down + across == check->model;
}

/* Caps of 1, 2 and 5 moves below the deepest board. */
static bool is_beyond_cap(const struct model_check *check)
{
    static const int shortfalls[] = {1, 2, 5};
    long cap = check->deepest - shortfalls[check->model];
    return prints_moves(check->rules) && has_solution(check) && cap > 0 &&
           check->candidate->depth > cap;
}

/* `>=` for `>`, and a bound that is one too high or not there at all. */
static bool is_at_bound(const struct model_check *check)
{
    long above = check->rules->unsolvable_above;
    return above != NO_LIMIT && check->candidate->depth == above + check->model;
}

/* The letters name the wrong mover, or the path is printed last move first, or both. */
static bool garbled_path_fails(const struct model_check *check)
{
    const struct candidate *candidate = check->candidate;
    if (!candidate->path || !has_solution(check))
        return false;
    bool opposite = check->model != 1, reversed = check->model != 0;
    CLEANUP(text_release) struct text path = {};
    for (long i = 0; i < candidate->depth; i++) {
        enum move move;
        if (move_from_letter(MOVE_LETTERS, candidate->path[reversed ? candidate->depth - 1 - i : i],
                             &move))
            text_add_char(&path, MOVE_LETTERS[opposite ? move_get_opposite(move) : move]);
    }
    return !path_solves(&candidate->start, &candidate->goal, text_get_string(&path), path.length);
}

static const struct mistake mistakes[] = {
    {"goal-tested-on-generation", "only new boards are compared with the goal, never the start",
     is_solved, FAMILY_CASE, .models = 1},
    {"one-move", "a board that is one move from the goal is mishandled", is_one_move, FAMILY_CASE,
     .models = 1},
    {"unsolvable-ignored", "an unsolvable board gets no answer, a crash or an endless search",
     is_unsolvable, FAMILY_CASE, .models = 1},
    {"goal-compared-in-part", "the test for the goal leaves out the last cells", looks_solved,
     FAMILY_CASE, .models = 1},
    {"blank-cell",
     "the blank is mishandled when it starts in a certain corner, on an edge or inside",
     has_blank_in_region, FAMILY_CASE, .models = 9},
    {"depth-cap", "a limit on depth, or an array for the path, is too small", is_beyond_cap,
     FAMILY_CASE, .models = 3},
    {"bound-off-by-one", "the depth above which a board counts as unsolvable is off by one",
     is_at_bound, FAMILY_CASE, .models = 2},
    {"path-garbled", "the path is printed backwards, or its letters name the wrong mover",
     garbled_path_fails, FAMILY_CASE, .models = 3},
};

const struct mistake_list case_mistakes = {mistakes, COUNT_OF(mistakes)};
