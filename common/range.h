/* An inclusive range of integers. Portable: see docs/internals/architecture.md. */
#ifndef COMMON_RANGE_H
#define COMMON_RANGE_H

#include <stdbool.h>

struct range {
    long min;
    long max;
};

static inline bool range_contains(struct range range, long number)
{
    return range.min <= number && number <= range.max;
}

#endif
