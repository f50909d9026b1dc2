/* A container may see every core of its host, yet be allowed the time of only a few. */
#pragma once

#include "common/os/cgroup_path.h"

/* How many programs to run at once by default: one for each core, within the CPU quota. */
int get_default_job_count(void);

/* The lowest quota along `cgroup` in whole CPUs, at least 1, or INT_MAX if there is none. */
int cgroup_get_cpu_quota(const struct cgroup_path *cgroup);
