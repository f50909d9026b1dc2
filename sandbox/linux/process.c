#include "sandbox/linux/process.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/os/kernel_file.h"

[[nodiscard]] static bool read_task_file(pid_t task, const char *name, char *contents, size_t size)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", task, name);
    return kernel_file_read(AT_FDCWD, path, contents, size);
}

static DIR *list_threads(pid_t process)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    return opendir(path);
}

/* Returns the next pid in a /proc directory. At the end, closes `stream` and returns 0. */
static pid_t read_next_id(DIR *stream)
{
    if (!stream)
        return 0;
    for (const struct dirent *entry; (entry = readdir(stream));) {
        pid_t id = (pid_t)strtol(entry->d_name, nullptr, 10);
        if (id > 0)
            return id;
    }
    closedir(stream);
    return 0;
}

static pid_t read_next_member(DIR *stream, pid_t group)
{
    pid_t id;
    do
        id = read_next_id(stream);
    while (id && (id == group || getpgid(id) != group));
    return id;
}

/* Returns the number after the `index`-th space in `fields`. */
static int64_t parse_field(const char *fields, int index)
{
    for (; fields && index > 0; index--)
        fields = strchr(fields + 1, ' ');
    return fields ? strtoll(fields, nullptr, 10) : 0;
}

bool process_read_status(pid_t task, struct process_status *status)
{
    [[gnu::uninitialized]] char text[16384]; /* the Groups line can be long */
    if (!read_task_file(task, "status", text, sizeof text))
        return false;
    bool nested = kernel_file_get_field(text, "NSpid:") >= 0;
    *status = (struct process_status){
        .peak_kib = kernel_file_get_field(text, "VmHWM:"),
        .page_tables_kib = kernel_file_get_field(text, "VmPTE:"),
        .thread_count = kernel_file_get_field(text, "Threads:"),
        .inner_process_id = kernel_file_get_field(text, nested ? "NStgid:" : "Tgid:"),
        .inner_thread_id = kernel_file_get_field(text, nested ? "NSpid:" : "Pid:"),
    };
    return true;
}

bool process_owns_id(pid_t task, int id)
{
    struct process_status status;
    if (id <= 0)
        return false; /* kill(2) takes these ids for whole groups of processes */
    bool is_own = process_read_status(task, &status) &&
                  (id == status.inner_process_id || id == status.inner_thread_id);
    DIR *threads = is_own ? nullptr : list_threads(task);
    for (pid_t thread; (thread = read_next_id(threads));)
        is_own = is_own || (process_read_status(thread, &status) && id == status.inner_thread_id);
    return is_own;
}

bool process_measure(pid_t process, struct usage *usage)
{
    struct process_status status = {};
    clockid_t clock;
    struct timespec cpu;
    bool is_hidden = !process_read_status(process, &status);
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &cpu) != 0)
        return false;

    /* The first thread may have ended and left the others running. */
    DIR *threads = status.peak_kib < 0 ? list_threads(process) : nullptr;
    for (pid_t thread; (thread = read_next_id(threads));)
        if (status.peak_kib < 0)
            (void)process_read_status(thread, &status);

    *usage = (struct usage){
        .cpu_us = cpu.tv_sec * 1000000 + cpu.tv_nsec / 1000,
        .peak_kib = status.peak_kib,
        .page_tables_kib = status.page_tables_kib,
        .process_count = 1,
        .is_hidden = is_hidden,
    };
    return true;
}

static int64_t get_children_cpu_us(pid_t process)
{
    enum { CHILD_USER_TICKS = 14, CHILD_SYSTEM_TICKS }; /* counted from the end of the name */
    char text[1024];
    const char *fields =
        read_task_file(process, "stat", text, sizeof text) ? strrchr(text, ')') : nullptr;
    int64_t ticks = parse_field(fields, CHILD_USER_TICKS) + parse_field(fields, CHILD_SYSTEM_TICKS);
    return ticks * 1000000 / sysconf(_SC_CLK_TCK);
}

bool process_measure_group(pid_t group, struct usage *usage)
{
    *usage = (struct usage){};
    DIR *stream = opendir("/proc");
    if (!stream)
        return false;
    for (pid_t member; (member = read_next_member(stream, group));) {
        struct usage member_usage;
        if (!process_measure(member, &member_usage))
            continue;
        usage->cpu_us += member_usage.cpu_us + get_children_cpu_us(member);
        usage->peak_kib = MAX(usage->peak_kib, member_usage.peak_kib);
        usage->page_tables_kib = MAX(usage->page_tables_kib, member_usage.page_tables_kib);
        usage->process_count++;
    }
    return true;
}

/* Returns the state letter, as in ps, or 0 if the thread no longer exists. */
static char get_thread_state(pid_t thread)
{
    char path[32], text[128];
    snprintf(path, sizeof path, "task/%d/stat", thread);
    const char *name_end =
        read_task_file(thread, path, text, sizeof text) ? strrchr(text, ')') : nullptr;
    return name_end && name_end[1] ? name_end[2] : '\0';
}

bool process_is_runnable(pid_t process)
{
    bool runnable = false;
    DIR *threads = list_threads(process);
    for (pid_t thread; (thread = read_next_id(threads));)
        runnable = runnable || get_thread_state(thread) == 'R';
    return runnable;
}

bool process_group_is_runnable(pid_t group)
{
    bool runnable = false;
    DIR *stream = opendir("/proc");
    for (pid_t member; (member = read_next_member(stream, group));)
        runnable = runnable || process_is_runnable(member);
    return runnable;
}

bool process_is_zombie(pid_t process)
{
    struct process_status status;
    return get_thread_state(process) == 'Z' && process_read_status(process, &status) &&
           status.thread_count == 1;
}

int64_t thread_get_wait_us(pid_t thread)
{
    char text[128];
    return read_task_file(thread, "schedstat", text, sizeof text) ? parse_field(text, 1) / 1000 : 0;
}

int64_t process_get_wait_us(pid_t process)
{
    int64_t sum = 0;
    DIR *threads = list_threads(process);
    for (pid_t thread; (thread = read_next_id(threads));)
        sum += thread_get_wait_us(thread);
    return sum;
}

bool is_initial_pid_namespace(void)
{
    const ino_t first_pid_namespace = 0xEFFFFFFC; /* fixed by the kernel */
    struct stat status;
    return stat("/proc/self/ns/pid", &status) == 0 && status.st_ino == first_pid_namespace;
}
