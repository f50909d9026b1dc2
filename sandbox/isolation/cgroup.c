#include "sandbox/isolation/cgroup.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/os/cgroup_path.h"
#include "common/os/kernel_file.h"
#include "common/text/text.h"
#include "sandbox/linux/locked_dir.h"

static void remove_directory(int, const char *path)
{
    rmdir(path);
}

void cgroup_parent_init(struct cgroup_parent *parent)
{
    CLEANUP(cgroup_path_release) struct cgroup_path cgroup = {};
    cgroup_path_init(&cgroup, "memory");
    const char *directory = cgroup.directories.items[cgroup.directories.count - 1];
    /* The kernel shows a cgroup outside our cgroup namespace with "..". */
    bool is_mounted = cgroup.version && !strstr(directory, "/..") && access(directory, F_OK) == 0;
    *parent = (struct cgroup_parent){is_mounted ? string_copy(directory) : nullptr, cgroup.version};
}

void cgroup_parent_sweep(const struct cgroup_parent *parent)
{
    if (parent->path)
        locked_dir_sweep(parent->path, remove_directory);
}

/* Swap is turned off where the kernel allows, since pages in swap are not resident. */
[[nodiscard]] static bool set_memory_cap(const struct cgroup *cgroup, int64_t bytes)
{
    if (cgroup->version == 1) {
        (void)kernel_file_write(cgroup->directory, "memory.swappiness", "0");
        /* A run at the cap then blocks until the supervisor kills it. An OOM kill would trigger the
         * host's or the container's monitoring. */
        (void)kernel_file_write(cgroup->directory, "memory.oom_control", "1");
        return kernel_file_write(cgroup->directory, "memory.limit_in_bytes", "%" PRId64, bytes);
    }
    (void)kernel_file_write(cgroup->directory, "memory.swap.max", "0");
    return kernel_file_write(cgroup->directory, "memory.max", "%" PRId64, bytes);
}

static bool is_memory_controller_enabled(const struct cgroup_parent *parent)
{
    char controllers[256];
    CLEANUP(pointer_free) char *path = string_printf("%s/cgroup.subtree_control", parent->path);
    (void)kernel_file_read(AT_FDCWD, path, controllers, sizeof controllers);
    return strstr(controllers, "memory");
}

bool cgroup_create(struct cgroup *cgroup, const struct cgroup_parent *parent, int64_t max_bytes,
                   struct error *error)
{
    *cgroup = (struct cgroup){.version = parent->version};
    if (!parent->path)
        return fail(error, ERROR_INTERNAL, "sandbox.no-cgroup",
                    "this process's memory cgroup is not under /sys/fs/cgroup");
    if (parent->version == 2 && !is_memory_controller_enabled(parent))
        return fail(error, ERROR_INTERNAL, "sandbox.no-memory-controller",
                    "'memory' is not enabled in %s/cgroup.subtree_control", parent->path);
    cgroup->directory = locked_dir_create(parent->path, &cgroup->path);
    if (cgroup->directory >= 0 && set_memory_cap(cgroup, max_bytes))
        return true;
    fail_errno(error, "sandbox.create-cgroup", "cannot create a cgroup in %s", parent->path);
    cgroup_remove(cgroup);
    return false;
}

int cgroup_open_procs(const struct cgroup *cgroup)
{
    /* On v1, moving a thread takes microseconds. Moving a process waits milliseconds for a global
     * lock. */
    const char *name = cgroup->version == 1 ? "tasks" : "cgroup.procs";
    return openat(cgroup->directory, name, O_WRONLY | O_CLOEXEC);
}

bool cgroup_is_fast_to_enter(const struct cgroup *cgroup)
{
    return cgroup->version == 1;
}

bool cgroup_enter(int procs_fd)
{
    return write(procs_fd, "0", 1) == 1;
}

static bool has_reached_cap(const struct cgroup *cgroup)
{
    char counts[512];
    const char *name = cgroup->version == 1 ? "memory.failcnt" : "memory.events";
    (void)kernel_file_read(cgroup->directory, name, counts, sizeof counts);
    return (cgroup->version == 1 ? strtoll(counts, nullptr, 10)
                                 : kernel_file_get_field(counts, "oom ")) > 0;
}

/* oom_kill also counts kills caused by a parent cgroup or the whole machine, so has_reached_cap
 * must confirm the cause. */
bool cgroup_is_out_of_memory(struct cgroup *cgroup)
{
    char events[512];
    const char *name = cgroup->version == 1 ? "memory.oom_control" : "memory.events";
    if (!cgroup->path || !kernel_file_read(cgroup->directory, name, events, sizeof events))
        return false;
    int64_t previous_count = cgroup->oom_kill_count;
    cgroup->oom_kill_count = kernel_file_get_field(events, "oom_kill ");
    return (cgroup->oom_kill_count > previous_count ||
            kernel_file_get_field(events, "under_oom ") > 0) &&
           has_reached_cap(cgroup);
}

static void cgroup_close(struct cgroup *cgroup)
{
    close(cgroup->directory);
    free(cgroup->path);
    *cgroup = (struct cgroup){};
}

void cgroup_remove_if_empty(struct cgroup *cgroup)
{
    if (cgroup->path && rmdir(cgroup->path) == 0)
        cgroup_close(cgroup);
}

void cgroup_remove(struct cgroup *cgroup)
{
    cgroup_remove_if_empty(cgroup);
    if (cgroup->path)
        cgroup_close(cgroup); /* cgroup_parent_sweep removes it later */
}
