#include "sandbox/supervisor/file_calls.h"

#include <fcntl.h>
#include <seccomp.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include "common/cleanup.h"
#include "common/fs/within_directory.h"

constexpr int MAX_PATH_BYTES = 512;

/* Returns the address of the path that `call` would modify. */
static uint64_t get_path_address(const struct seccomp_data *call)
{
    switch (call->nr) {
    case SCMP_SYS(renameat):
    case SCMP_SYS(linkat):
        return call->args[3];
    case SCMP_SYS(openat):
    case SCMP_SYS(mkdirat):
    case SCMP_SYS(unlinkat):
    case SCMP_SYS(rename):
    case SCMP_SYS(link):
        return call->args[1];
    default:
        return call->args[0];
    }
}

/* 0 for a call that is not an open. */
static int get_open_flags(const struct seccomp_data *call)
{
    if (call->nr == SCMP_SYS(open))
        return (int)call->args[1];
    return call->nr == SCMP_SYS(openat) ? (int)call->args[2] : 0;
}

/* Leaves `path` empty if /proc/PID/mem cannot be read. */
static void read_path(const struct run_state *run, const struct seccomp_notif *call,
                      char path[MAX_PATH_BYTES])
{
    char name[32];
    snprintf(name, sizeof name, "/proc/%u/mem", call->pid);
    run_user_set_fsuid(run->disk.owner);
    CLEANUP(descriptor_close) int memory = open(name, O_RDONLY | O_CLOEXEC);
    run_user_reset_fsuid(run->disk.owner);
    /* If the call is still waiting, the id has not passed to another process. */
    bool valid =
        memory >= 0 && ioctl(run->box->listener, SECCOMP_IOCTL_NOTIF_ID_VALID, &call->id) == 0;
    ssize_t count =
        valid ? pread(memory, path, MAX_PATH_BYTES - 1, (off_t)get_path_address(&call->data)) : 0;
    path[count < 0 ? 0 : count] = '\0';
}

/* `directory` ends with a slash. */
static bool is_directly_in(const char *path, const char *directory)
{
    return string_starts_with(path, directory) && !strchr(path + strlen(directory), '/');
}

static bool is_semaphore(const char *path)
{
    return string_starts_with(path, "/dev/shm/sem.");
}

static bool is_temporary(const char *path)
{
    return is_directly_in(path, "/tmp/") || is_semaphore(path);
}

/* A lexical test, which is enough for a message. */
static bool is_outside(const struct run_state *run, const char *path)
{
    if (path[0] != '/')
        return string_starts_with(path, "../");
    bool is_stream = path_is_within(path, "/dev") && !path_is_within(path, "/dev/shm");
    return !is_stream && !path_is_within(path, "/proc") &&
           !path_is_within(path, run->box->scratch.path);
}

/* The file is linked only until disk_usage has opened it. Returns -1 and sets errno on failure. */
[[nodiscard]] static int create_unnamed_file(struct run_state *run, uint64_t unique_id, int flags)
{
    char name[32];
    snprintf(name, sizeof name, ".unnamed-%llx", (unsigned long long)unique_id);
    const struct run_user *owner = run->disk.owner;
    int file = openat(run->disk.directory, name,
                      (flags & (O_ACCMODE | O_APPEND)) | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return -1;
    if (!disk_usage_track_files(&run->disk))
        run_set_file_limit(run, FILE_LIMIT_COUNT);
    if (unlinkat(run->disk.directory, name, 0) != 0 ||
        (owner && fchown(file, owner->uid, owner->gid) != 0))
        descriptor_close(&file);
    return file;
}

static struct decision inject_unnamed_file(struct run_state *run, const struct seccomp_notif *call)
{
    int flags = get_open_flags(&call->data);
    CLEANUP(descriptor_close) int file = create_unnamed_file(run, call->id, flags);
    struct seccomp_notif_addfd request = {
        .id = call->id, .srcfd = (__u32)file, .newfd_flags = (__u32)(flags & O_CLOEXEC)};
    int target_fd = file < 0 ? -1 : ioctl(run->box->listener, SECCOMP_IOCTL_NOTIF_ADDFD, &request);
    run->has_unnamed_files = true;
    return (struct decision){.action = ACTION_RETURN, .value = target_fd < 0 ? -errno : target_fd};
}

static struct decision decide_create(struct run_state *run, const struct seccomp_notif *call,
                                     const char *path)
{
    run_check_files(run);
    run->result->used_files = true;
    int flags = get_open_flags(&call->data);
    if ((flags & O_TMPFILE) == O_TMPFILE || (flags & O_EXCL && is_temporary(path)))
        return inject_unnamed_file(run, call);
    return (struct decision){.action = ACTION_ALLOW};
}

struct decision file_call_decide(struct run_state *run, enum action action,
                                 const struct seccomp_notif *call)
{
    char path[MAX_PATH_BYTES] = "";
    if ((get_open_flags(&call->data) & O_TMPFILE) != O_TMPFILE)
        read_path(run, call, path);
    /* A path in /tmp is recorded although the file is injected, since it cannot be reopened by
     * name. */
    if (is_outside(run, path) && !is_semaphore(path))
        run_record_refusal(run, REFUSED_PATH, path);

    if (action == ACTION_CREATE)
        return decide_create(run, call, path);
    /* mkstemp's caller removes the name afterwards, and sem_open first links it to another. */
    bool unlinks = call->data.nr == SCMP_SYS(unlink) || call->data.nr == SCMP_SYS(unlinkat);
    if (run->has_unnamed_files &&
        ((unlinks && is_temporary(path)) || (action == ACTION_LINK && is_semaphore(path))))
        return (struct decision){.action = ACTION_RETURN};
    if (action == ACTION_LINK) {
        run_record_refusal(run, REFUSED_LINK, "link");
        return (struct decision){.action = ACTION_RETURN, .value = -EPERM};
    }
    if (action == ACTION_REMOVE && !disk_usage_track_files(&run->disk))
        run_set_file_limit(run, FILE_LIMIT_COUNT);
    return (struct decision){.action = ACTION_ALLOW};
}
