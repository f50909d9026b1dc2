/* Programs that carry something over from one case of a file to the next. */
#include "common/memory.h"
#include "gen/traps/mistake.h"

static bool is_second_search(const struct model_check *check)
{
    return candidate_needs_moves(check->previous) && candidate_needs_moves(check->candidate);
}

/* The unsolvable board gets the last answer, or makes the next board unsolvable too. */
static bool solvability_changes(const struct model_check *check)
{
    const struct candidate *solvable = check->model ? check->candidate : check->previous;
    const struct candidate *unsolvable = check->model ? check->previous : check->candidate;
    return candidate_needs_moves(solvable) && unsolvable->depth == DEPTH_UNSOLVABLE;
}

/* The solved board gets the last answer, or ends the program. */
static bool is_solved_beside_other(const struct model_check *check)
{
    return check->model ? check->previous->depth == 0 && candidate_needs_moves(check->candidate)
                        : candidate_needs_moves(check->previous) && check->candidate->depth == 0;
}

static bool is_shorter_after_longer(const struct model_check *check)
{
    return check->candidate->depth > 0 && check->candidate->depth < check->previous->depth;
}

static bool is_longer_after_shorter(const struct model_check *check)
{
    return check->previous->depth > 0 && check->candidate->depth > check->previous->depth;
}

static bool old_bound_fails(const struct model_check *check)
{
    return check->previous->depth > check->candidate->depth + 1 &&
           search_fails(check, (struct search_model){.first_bound = (int)check->previous->depth});
}

static bool size_changes(const struct model_check *check)
{
    int growth =
        board_count_cells(&check->candidate->start) - board_count_cells(&check->previous->start);
    return candidate_needs_moves(check->candidate) && (check->model ? growth > 0 : growth < 0);
}

static bool goal_changes(const struct model_check *check)
{
    return check->rules->goal == GOAL_PER_CASE && is_second_search(check) &&
           check->previous->goal.blank != check->candidate->goal.blank;
}

static const struct mistake mistakes[] = {
    {"visited-kept", "the visited boards or the queue are not cleared between cases",
     is_second_search, FAMILY_SEQUENCE, .models = 1},
    {"flag-kept", "whether a solution was found is not reset between cases", solvability_changes,
     FAMILY_SEQUENCE, .models = 2},
    {"solved-case-skipped", "a solved board repeats the last answer, or ends the program",
     is_solved_beside_other, FAMILY_SEQUENCE, .models = 2},
    {"path-kept", "a short answer keeps the end of the longer one before it",
     is_shorter_after_longer, FAMILY_SEQUENCE, .models = 1},
    {"best-kept", "the best length so far is not reset between cases", is_longer_after_shorter,
     FAMILY_SEQUENCE, .models = 1},
    {"bound-kept", "IDA* starts from the bound of the case before", old_bound_fails,
     FAMILY_SEQUENCE, .searches = IDASTAR_ONLY},
    {"size-kept", "an array or a table for the size before is used again", size_changes,
     FAMILY_SEQUENCE, .models = 2},
    {"goal-kept", "tables for the goal before are used again", goal_changes, FAMILY_SEQUENCE,
     .models = 1},
};

const struct mistake_list sequence_mistakes = {mistakes, COUNT_OF(mistakes)};
