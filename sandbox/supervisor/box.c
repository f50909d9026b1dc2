#include "sandbox/supervisor/box.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "common/fs/files.h"
#include "common/fs/within_directory.h"
#include "common/text/units.h"
#include "sandbox/isolation/landlock.h"
#include "sandbox/linux/dir_walk.h"
#include "sandbox/linux/process.h"
#include "sandbox/supervisor/launcher.h"
#include "sandbox/supervisor/protocol.h"
#include "sandbox/syscalls/filter.h"

/* Since Linux 6.6, a notifying thread and the supervisor can be woken on the same core. */
#define SET_LISTENER_FLAGS _IOW('!', 4, uint64_t)
constexpr int SYNC_WAKE_UP = 1;

/* The key includes inode numbers, because a mount keeps showing a file that has been replaced. */
static void add_to_key(struct text *key, const char *const paths[])
{
    for (; paths && *paths; paths++) {
        struct stat status = {};
        stat(*paths, &status);
        text_add_bytes(key, *paths, strlen(*paths) + 1);
        text_add_bytes(key, &status.st_dev, sizeof status.st_dev);
        text_add_bytes(key, &status.st_ino, sizeof status.st_ino);
    }
    text_add_char(key, '\0');
}

static struct text make_key(const struct sandbox_request *request)
{
    struct text key = {};
    text_add_number(&key, request->profile);
    text_add_bytes(&key, &request->limits, sizeof request->limits);
    add_to_key(&key, (const char *[]){request->argv[0], request->directory, nullptr});
    add_to_key(&key, request->readable);
    add_to_key(&key, request->hidden);
    return key;
}

bool box_matches_request(const struct box *box, const struct sandbox_request *request)
{
    CLEANUP(text_release) struct text key = make_key(request);
    return box->launcher > 0 && text_equals(&key, &box->key);
}

[[nodiscard]] static bool open_directory(struct box *box, const struct sandbox_request *request,
                                         struct error *error)
{
    if (request->profile == SANDBOX_PROGRAM && !scratch_init(&box->scratch, error))
        return false;
    const char *path = box->scratch.path ? box->scratch.path : request->directory;
    box->directory = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (box->directory < 0 || fstat(box->directory, &status) != 0)
        return fail_errno(error, "sandbox.cannot-open", "cannot open %s", path);
    box->empty_directory_size = status.st_size;
    return true;
}

/* A directory's timestamps, and on some file systems its size, would leak to the next run. */
bool box_reset_directory(struct box *box)
{
    struct stat status;
    return dir_remove_contents(box->directory) && futimens(box->directory, nullptr) == 0 &&
           fstat(box->directory, &status) == 0 && status.st_size == box->empty_directory_size;
}

static bool is_world_readable(void *, const struct dir_entry *entry)
{
    return entry->status.st_mode & S_IROTH;
}

/* Scratch files were written under the user's umask, so each one is checked. */
static bool can_read_scratch(const char *path, const struct visible_paths *visible)
{
    CLEANUP(pointer_free) char *root = path_copy_dirname(visible->writable);
    CLEANUP(descriptor_close)
    int directory =
        path_is_within(path, root) ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    return directory < 0 || dir_walk(directory, is_world_readable, nullptr);
}

/* With mounts, the permissions of the directories above a path do not matter. */
[[nodiscard]] static bool can_read_visible(const struct run_user *user,
                                           const struct visible_paths *visible, bool mounted,
                                           struct error *error)
{
    for (size_t i = 0; i <= visible->readable.count; i++) {
        const char *path =
            i < visible->readable.count ? visible->readable.items[i] : visible->writable;
        if (!run_user_can_read(user, path, !mounted) ||
            (path != visible->writable && !can_read_scratch(path, visible)))
            return fail(error, ERROR_INTERNAL, "sandbox.unreadable",
                        "the run's user cannot read %s", path);
    }
    return true;
}

/* The state of setting up a box. Each retry drops the layer that failed. */
struct box_setup {
    struct box *box;
    struct box_host *host;
    const struct sandbox_request *request;
    struct launcher_config config;
    struct visible_paths visible; /* all zero until the first launcher has started */
    int64_t cgroup_bytes;         /* 0 for no cgroup */
    bool keep_user;               /* set once changing the user has failed */
    bool change_user;             /* whether the runs become `user` */
    struct run_user user;
};

/* The send_* functions ignore a launcher that has exited: receive_ready_message reports it. */
[[nodiscard]] static bool send_visible_paths(struct box_setup *setup, struct error *error)
{
    struct box *box = setup->box;
    if (!setup->visible.writable) {
        if (!open_directory(box, setup->request, error))
            return false;
        visible_paths_init(&setup->visible, setup->request,
                           box->scratch.path ? box->scratch.path : setup->request->directory);
    }
    return visible_paths_send(box->channel, &setup->visible) || errno == EPIPE ||
           errno == ECONNRESET ||
           fail_errno(error, "sandbox.send-paths", "cannot send the readable paths");
}

[[nodiscard]] static bool can_change_user(struct box_setup *setup, struct error *error)
{
    unsigned long namespaces = setup->config.namespaces;
    if (!run_user_choose(&setup->user) || namespaces & CLONE_NEWUSER)
        return geteuid() == 0
                   ? fail(error, ERROR_INTERNAL, "sandbox.no-capabilities",
                          "root lacks the capabilities to change uid")
                   : fail(error, ERROR_INTERNAL, "sandbox.not-root", "not started as root");
    return can_read_visible(&setup->user, &setup->visible, namespaces != 0, error);
}

static void send_run_user(struct box_setup *setup)
{
    setup->change_user =
        !setup->keep_user && can_change_user(setup, &setup->host->layer_errors[LAYER_UID]);
    (void)packet_send(setup->box->channel, &setup->user,
                      setup->change_user ? sizeof setup->user : 1, nullptr, 0);
}

static void send_cgroup(struct box_setup *setup)
{
    struct box_host *host = setup->host;
    struct cgroup *cgroup = &setup->box->cgroup;
    struct error *error = &host->layer_errors[LAYER_CGROUP];
    if (!host->is_initialized)
        cgroup_parent_init(&host->cgroup_parent);
    CLEANUP(descriptor_close) int procs_fd = -1;
    if (setup->cgroup_bytes &&
        (cgroup->path || cgroup_create(cgroup, &host->cgroup_parent, setup->cgroup_bytes, error))) {
        procs_fd = cgroup_open_procs(cgroup);
        if (procs_fd < 0)
            fail_errno(error, "sandbox.open-cgroup", "cannot enter %s", cgroup->path);
    }
    if (procs_fd < 0)
        setup->cgroup_bytes = 0;
    bool each_run_enters = cgroup_is_fast_to_enter(cgroup);
    (void)packet_send(setup->box->channel, &each_run_enters, sizeof each_run_enters, &procs_fd,
                      procs_fd < 0 ? 0 : 1);
}

/* Returns the layer that the launcher failed at, or LAYER_COUNT. */
[[nodiscard]] static enum sandbox_layer receive_ready_message(struct box *box, struct error *error)
{
    [[gnu::uninitialized]] struct ready_message status;
    if (packet_receive(box->channel, &status, sizeof status, &box->listener, 1) <= 0) {
        fail(error, ERROR_INTERNAL, "sandbox.launcher-exited",
             "the launcher exited at startup (it needs 'ulimit -n' above %d)", FILTER_CHANNEL);
        return LAYER_SECCOMP;
    }
    *error = status.error;
    return status.failed;
}

bool box_wait_for_filter(struct box *box, struct error *error)
{
    if (box->listener >= 0)
        return true;
    if (receive_ready_message(box, error) != LAYER_COUNT)
        return false;
    if (box->listener < 0)
        return fail(error, ERROR_INTERNAL, "sandbox.no-descriptor",
                    "no descriptor is left for the filter: raise 'ulimit -n'");
    ioctl(box->listener, SET_LISTENER_FLAGS, SYNC_WAKE_UP);
    return true;
}

/* Returns the layer that failed, or LAYER_COUNT. The launcher is started first, so that its work
 * and ours overlap. */
[[nodiscard]] static enum sandbox_layer start_launcher(struct box_setup *setup, struct error *error)
{
    struct box *box = setup->box;
    unsigned long namespaces = setup->config.namespaces;
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0) {
        fail_errno(error, "sandbox.socketpair", "cannot create a socket pair");
        return LAYER_SECCOMP;
    }
    box->channel = sockets[0];
    box->launcher = (pid_t)syscall(SYS_clone, namespaces | SIGCHLD, 0, 0, 0, 0);
    if (box->launcher == 0)
        launcher_main(&setup->config, sockets[1]);
    descriptor_close(&sockets[1]);
    if (box->launcher < 0) {
        fail_errno(error, "sandbox.clone", "cannot call clone(%s)",
                   namespaces ? "CLONE_NEWNS|CLONE_NEWPID" : "");
        return namespaces ? LAYER_NAMESPACES : LAYER_SECCOMP;
    }

    if (!send_visible_paths(setup, error))
        return LAYER_SECCOMP;
    send_run_user(setup);
    send_cgroup(setup);
    if (!setup->host->is_initialized) {
        CLEANUP(pointer_free) char *root = path_copy_dirname(setup->visible.writable);
        scratch_sweep(root);
        cgroup_parent_sweep(&setup->host->cgroup_parent);
    }
    setup->host->is_initialized = true;
    return receive_ready_message(box, error);
}

/* Root falls back to a user namespace, like any other user, and then to no namespaces. */
static unsigned long get_fallback_namespaces(unsigned long failed)
{
    return failed & CLONE_NEWUSER ? 0 : failed | CLONE_NEWUSER;
}

static unsigned get_layers(const struct box_setup *setup)
{
    return 1U << LAYER_SECCOMP | (setup->config.use_landlock ? 1U << LAYER_LANDLOCK : 0) |
           (setup->config.namespaces ? 1U << LAYER_NAMESPACES : 0) |
           (setup->change_user ? 1U << LAYER_UID : 0) |
           (setup->cgroup_bytes ? 1U << LAYER_CGROUP : 0);
}

/* Retries without the layer that failed until a launcher starts. */
[[nodiscard]] static bool start_launcher_with_fallback(struct box_setup *setup, struct error *error)
{
    struct box *box = setup->box;
    for (enum sandbox_layer failed; (failed = start_launcher(setup, error)) != LAYER_COUNT;) {
        box_stop(box);
        if (failed == LAYER_NAMESPACES)
            setup->config.namespaces = get_fallback_namespaces(setup->config.namespaces);
        else if (failed == LAYER_CGROUP)
            setup->cgroup_bytes = 0;
        else if (failed == LAYER_UID)
            setup->keep_user = true;
        else
            return false;
        setup->host->layer_errors[failed] = *error;
    }
    box->layers = get_layers(setup);
    box->user = setup->user;
    return !setup->change_user ||
           dir_change_owner(box->directory, setup->user.uid, setup->user.gid) ||
           fail_errno(error, "sandbox.chown", "cannot chown %s", setup->visible.writable);
}

/* Adds a margin for page tables and files, which a cgroup counts and the memory limit does not. */
static int64_t get_cgroup_cap(const struct sandbox_limits *limits)
{
    return 2 * limits->memory_bytes + limits->file_bytes + 32 * MIB;
}

bool box_open(struct box *box, struct box_host *host, const struct sandbox_request *request,
              struct error *error)
{
    *box = (struct box){.channel = -1, .listener = -1, .directory = -1, .key = make_key(request)};
    struct box_setup setup = {
        .box = box,
        .host = host,
        .request = request,
        .config.profile = request->profile,
        .config.namespaces = CLONE_NEWNS | CLONE_NEWPID | (geteuid() == 0 ? 0 : CLONE_NEWUSER),
        .config.use_landlock = landlock_is_available(&host->layer_errors[LAYER_LANDLOCK]),
        .config.outer_user = {geteuid(), getegid()},
        .cgroup_bytes = get_cgroup_cap(&request->limits),
    };
    bool ok = start_launcher_with_fallback(&setup, error);
    visible_paths_release(&setup.visible);
    return ok;
}

void box_stop(struct box *box)
{
    if (box->launcher > 0) {
        /* The launcher may not have made its group yet. We are the subreaper, so we reap its
         * orphans. */
        kill(box->launcher, SIGKILL);
        kill(-box->launcher, SIGKILL);
        waitpid(box->launcher, nullptr, 0);
        while (waitpid(-box->launcher, nullptr, __WALL) > 0)
            continue;
    }
    box->launcher = 0;
    descriptor_close(&box->channel);
    descriptor_close(&box->listener);
}

static bool destroy_box(struct box *box, bool is_exiting)
{
    if (!box->key.data)
        return true;
    /* A live launcher has no run, so the cleanup can overlap with its exit. */
    if (box->launcher > 0)
        kill(box->launcher, SIGKILL);
    bool ok = box->scratch.path || box->directory < 0 ||
              dir_change_owner(box->directory, geteuid(), getegid());
    descriptor_close(&box->directory);
    scratch_release(&box->scratch);
    if (cgroup_is_fast_to_enter(&box->cgroup))
        cgroup_remove_if_empty(&box->cgroup);
    if (is_exiting && !box->cgroup.path && is_initial_pid_namespace())
        box->launcher = 0;
    box_stop(box);
    cgroup_remove(&box->cgroup);
    text_release(&box->key);
    *box = (struct box){};
    return ok;
}

bool box_close(struct box *box)
{
    return destroy_box(box, false);
}

void box_abandon(struct box *box)
{
    destroy_box(box, true);
}
