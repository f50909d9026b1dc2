#include "setter/export/points.h"

#include "common/listener.h"
#include "common/memory.h"

constexpr int FULL_SCORE = 100;

long sum_points(const struct plan *plan)
{
    long total = 0;
    for (size_t i = 0; i < plan->group_count; i++)
        total += plan->groups[i].points;
    return total;
}

long *scale_points(const struct export_input *input)
{
    const struct plan *plan = &input->problem->plan;
    long *points = ALLOCATE(long, plan->group_count), total = sum_points(plan);
    long weights = total ? total : (long)input->tests.count;
    long scaled_total = total > FULL_SCORE ? total : FULL_SCORE;
    /* Rounding the running sum keeps the total exact. */
    long sum = 0, assigned = 0;
    for (size_t i = 0; i < plan->group_count; i++) {
        sum += total ? plan->groups[i].points : (long)get_group_tests(input, i).count;
        points[i] = (sum * scaled_total + weights / 2) / weights - assigned;
        assigned += points[i];
    }
    if (total < FULL_SCORE)
        report_warning("points-changed", "export.points-scaled",
                       "the points come to %ld, and are scaled to the host's %d", total,
                       FULL_SCORE);
    return points;
}

long split_points(long points, size_t index, size_t count)
{
    return (points + (long)index) / (long)count;
}

void warn_of_unequal_shares(const struct group *group, long points, size_t count)
{
    if (points % (long)count)
        report_warning(
            "points-changed", "export.unequal-points",
            "group %s: points are integers on this host, so its %zu tests earn %ld or %ld",
            group->name, count, points / (long)count, points / (long)count + 1);
}
