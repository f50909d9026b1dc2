/* A memory cgroup, v1 or v2, beneath the one that this process is in. It is only a hard cap, set
 * well above the memory limit; the limit itself is measured elsewhere. No existing cgroup is
 * changed. */
#pragma once

#include <stdint.h>

#include "common/error.h"

struct cgroup_parent {
    char *path; /* nullptr if there is no memory controller */
    int version;
};

/* Finds this process's cgroup. The caller frees `parent->path`. */
void cgroup_parent_init(struct cgroup_parent *parent);
void cgroup_parent_sweep(const struct cgroup_parent *parent);

/* All zero is no cgroup. */
struct cgroup {
    char *path;
    int directory;
    int version;
    int64_t oom_kill_count; /* at the last cgroup_is_out_of_memory */
};

[[nodiscard]] bool cgroup_create(struct cgroup *cgroup, const struct cgroup_parent *parent,
                                 int64_t max_bytes, struct error *error);
/* Opens the file for cgroup_enter, or returns -1 with errno set. */
[[nodiscard]] int cgroup_open_procs(const struct cgroup *cgroup);
/* Whether entering takes microseconds. If so, each run enters and the launcher does not. */
bool cgroup_is_fast_to_enter(const struct cgroup *cgroup);
/* Moves the calling process, which has one thread, into the cgroup. Sets errno. */
[[nodiscard]] bool cgroup_enter(int procs_fd);
/* Whether a process is waiting at the cap, or the cap has killed one since the last call. */
bool cgroup_is_out_of_memory(struct cgroup *cgroup);
void cgroup_remove_if_empty(struct cgroup *cgroup);
/* The cgroup must have no processes. If rmdir fails, a later sweep removes it. */
void cgroup_remove(struct cgroup *cgroup);
