/* Finds a process's cgroup, v1 or v2, in the file system. */
#pragma once

#include "common/text/strings.h"

struct cgroup_path {
    int version; /* 0 if the process is in no hierarchy that could have the controller */
    /* The hierarchy's mount point, then each descendant down to the process's cgroup. In a
     * container, only the first may exist. */
    struct strings directories;
};

/* For this process. `controller` is a name such as "memory". */
void cgroup_path_init(struct cgroup_path *path, const char *controller);
/* `memberships` is the contents of /proc/PID/cgroup, and `root` is usually /sys/fs/cgroup. */
void cgroup_path_parse(struct cgroup_path *path, const char *controller, const char *memberships,
                       const char *root);
void cgroup_path_release(struct cgroup_path *path);
