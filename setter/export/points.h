/* Points for hosts that have only integer points, and treat a total below 100 as not accepted. */
#pragma once

#include "setter/export/export_input.h"

long sum_points(const struct plan *plan);

/* Each group's points, for the caller to free. A total under 100 is scaled up, with a warning. */
long *scale_points(const struct export_input *input);
/* Share `index` of `points` split into `count` integers; the last shares get the remainder. */
long split_points(long points, size_t index, size_t count);
/* Warns if the shares of split_points differ. */
void warn_of_unequal_shares(const struct group *group, long points, size_t count);
