/* The mistakes that the set classic-2 adds to those of classic-1. */
#include "common/memory.h"
#include "gen/traps/mistake.h"
#include "puzzle/manhattan.h"

/* IDA* starts at the Manhattan distance. If that is already past the bound, its loop never runs,
 * and a program may take that for success. The models differ in how far past it must be. */
static bool is_far_beyond_bound(const struct model_check *check)
{
    static const int excesses[] = {0, 5, 10, 20};
    const struct candidate *candidate = check->candidate;
    long above = check->rules->unsolvable_above;
    return above != NO_LIMIT && candidate->depth != DEPTH_UNSOLVABLE &&
           manhattan_get_distance(&candidate->start, &candidate->goal) >
               above + excesses[check->model];
}

static bool is_unsolvable_strip_of_even_parity(const struct model_check *check)
{
    struct parity parity = board_get_parity(&check->candidate->start, &check->candidate->goal);
    return check->candidate->depth == DEPTH_UNSOLVABLE &&
           (parity.swaps + parity.blank_distance) % 2 == 0;
}

static const struct mistake mistakes[] = {
    {"far-beyond-bound", "a board whose estimate is already far past the bound is mishandled",
     is_far_beyond_bound, FAMILY_CASE, .models = 4},
    {"parity-on-strip", "parity decides on a single row or column, where tiles keep their order",
     is_unsolvable_strip_of_even_parity, FAMILY_CASE, .models = 1},
};

const struct mistake_list classic_2_mistakes = {mistakes, COUNT_OF(mistakes)};
