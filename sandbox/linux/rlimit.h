#pragma once

#include <stdint.h>
#include <sys/resource.h>

/* Sets the soft and hard limits to `max`, or to the hard limit if that is lower. Sets errno. */
[[nodiscard]] static inline bool rlimit_set(__rlimit_resource_t resource, int64_t max)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    limit.rlim_cur = limit.rlim_max = (rlim_t)max < limit.rlim_max ? (rlim_t)max : limit.rlim_max;
    return setrlimit(resource, &limit) == 0;
}
