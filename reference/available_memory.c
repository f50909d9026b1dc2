#include "reference/available_memory.h"

#include <fcntl.h>
#include <sys/param.h>
#include <sys/resource.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/os/cgroup_path.h"
#include "common/os/kernel_file.h"
#include "common/os/parallel.h"
#include "common/text/units.h"

/* Returns the field `label`, given in KiB, in bytes; or `fallback` if it is absent. */
static int64_t read_size_field(const char *path, const char *label, int64_t fallback)
{
    char contents[16384];
    (void)kernel_file_read(AT_FDCWD, path, contents, sizeof contents);
    int64_t kib = kernel_file_get_field(contents, label);
    return kib < 0 ? fallback : kib * KIB;
}

static int64_t get_free_memory(void)
{
    int64_t lowest = read_size_field("/proc/meminfo", "MemAvailable:", INT64_MAX);
    CLEANUP(cgroup_path_release) struct cgroup_path cgroup = {};
    cgroup_path_init(&cgroup, "memory");
    const char *name = cgroup.version == 1 ? "memory.limit_in_bytes" : "memory.max";
    for (size_t i = 0; i < cgroup.directories.count; i++) {
        CLEANUP(pointer_free) char *path = path_join(cgroup.directories.items[i], name);
        char contents[32], *end;
        (void)kernel_file_read(AT_FDCWD, path, contents, sizeof contents);
        int64_t limit = strtoll(contents, &end, 10);
        if (end != contents) /* not "max", nor a missing file */
            lowest = MIN(lowest, limit);
    }
    return lowest;
}

/* Returns what remains of RLIMIT_AS. The libraries alone map about 50 MB. */
static int64_t get_free_address_space(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur >= INT64_MAX)
        return INT64_MAX;
    int64_t used = read_size_field("/proc/self/status", "VmSize:", 0);
    return MAX((int64_t)limit.rlim_cur - used, 0);
}

int64_t get_available_memory(void)
{
    int64_t memory = get_free_memory(), address_space = get_free_address_space();
    return MIN(memory, address_space);
}

int get_max_thread_count(int64_t bytes)
{
    int64_t reserved = 72 * MIB; /* for each thread by the C library: a stack and a heap */
    int64_t memory = get_free_memory(), address_space = get_free_address_space();
    int64_t thread_count = MIN(memory / bytes, address_space / (bytes + reserved));
    return (int)MIN(1 + thread_count / 4, MAX_JOBS);
}
