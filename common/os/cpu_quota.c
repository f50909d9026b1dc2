#include "common/os/cpu_quota.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/os/parallel.h"

constexpr int MAX_FILE_BYTES = 64 << 10;

/* A file that is missing adds nothing, which reads as no quota. */
static void add_file(struct text *text, const char *directory, const char *name)
{
    struct error ignored;
    CLEANUP(pointer_free) char *path = path_join(directory, name);
    (void)file_read(path, MAX_FILE_BYTES, text, &ignored);
}

/* Version 2 has "QUOTA PERIOD" in one file, and version 1 a file for each. No quota is "max" in the
 * first and -1 in the second. */
static int read_quota(const char *directory)
{
    CLEANUP(text_release) struct text numbers = {};
    add_file(&numbers, directory, "cpu.max");
    add_file(&numbers, directory, "cpu.cfs_quota_us");
    add_file(&numbers, directory, "cpu.cfs_period_us");
    char *end;
    long quota = strtol(text_get_string(&numbers), &end, 10), period = strtol(end, nullptr, 10);
    if (quota <= 0 || period <= 0 || quota / period > INT_MAX)
        return INT_MAX;
    return quota < period ? 1 : (int)(quota / period);
}

int cgroup_get_cpu_quota(const struct cgroup_path *cgroup)
{
    int lowest = INT_MAX;
    for (size_t i = 0; i < cgroup->directories.count; i++) {
        int quota = read_quota(cgroup->directories.items[i]);
        lowest = MIN(lowest, quota);
    }
    return lowest;
}

int get_default_job_count(void)
{
    CLEANUP(cgroup_path_release) struct cgroup_path cgroup = {};
    cgroup_path_init(&cgroup, "cpu");
    int quota = cgroup_get_cpu_quota(&cgroup), core_count = get_core_count();
    return MIN(quota, core_count);
}
