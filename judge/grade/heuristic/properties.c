#include "judge/grade/heuristic/properties.h"

#include <math.h>

#include "common/cleanup.h"

/* Allows for the rounding of a fraction that was printed with six significant digits. */
constexpr double TOLERANCE = 1e-4;

static bool exceeds(double a, double b)
{
    return a - b > TOLERANCE;
}

static int get_violation_depth(const struct audit_boards *boards, struct violation violation)
{
    int depth = audit_get_distance(boards, violation.board);
    return violation.neighbour == NO_NODE ? depth
                                          : depth + audit_get_distance(boards, violation.neighbour);
}

/* Counts a counter-example in `total`, which keeps the shallowest one. */
static void add_violation(const struct audit_boards *boards, struct violation *total, int32_t board,
                          int32_t neighbour, enum move move)
{
    struct violation found = {total->count, board, neighbour, move};
    if (total->count == 0 ||
        get_violation_depth(boards, found) < get_violation_depth(boards, *total))
        *total = found;
    total->count++;
}

bool is_zero_at_goal(const double estimates[])
{
    return !exceeds(fabs(estimates[0]), 0);
}

struct violation find_overestimates(const struct audit_boards *boards, const double estimates[])
{
    struct violation violation = {};
    for (int32_t index = 0; index < boards->count; index++)
        if (exceeds(estimates[index], audit_get_distance(boards, index)))
            add_violation(boards, &violation, index, NO_NODE, MOVE_UP);
    return violation;
}

struct violation find_inconsistencies(struct audit_boards *boards, const double estimates[])
{
    struct violation violation = {};
    for (int32_t index = 0; index < boards->count; index++) {
        struct board *board = audit_get_board(boards, index);
        for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
            if (!board_move(board, move))
                continue;
            int32_t neighbour = audit_find_board(boards, board);
            if (neighbour != NO_NODE && exceeds(estimates[index], 1 + estimates[neighbour]))
                add_violation(boards, &violation, index, neighbour, move);
            board_move(board, move_get_opposite(move));
        }
    }
    return violation;
}

struct violation find_lower_estimates(struct audit_boards *boards, const double estimates[],
                                      enum heuristic_kind baseline, long *higher)
{
    struct violation violation = {};
    CLEANUP(heuristic_release) struct heuristic heuristic = {};
    heuristic_init(&heuristic, baseline, boards->goal);
    *higher = 0;
    for (int32_t index = 0; index < boards->count; index++) {
        int baseline_estimate = heuristic_estimate(&heuristic, audit_get_board(boards, index));
        *higher += exceeds(estimates[index], baseline_estimate);
        if (exceeds(baseline_estimate, estimates[index]))
            add_violation(boards, &violation, index, NO_NODE, MOVE_UP);
    }
    return violation;
}
