#include "sandbox/isolation/mounts.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/memory.h"

/* The new root is mounted over /proc, which always exists and contains no visible path. It is the
 * working directory until the chroot, so `path + 1` is an absolute path's location in it. */
#define NEW_ROOT "/proc"

static const char *const stream_links[][2] = {
    {"/dev/fd", "/proc/self/fd"},
    {"/dev/stdin", "/proc/self/fd/0"},
    {"/dev/stdout", "/proc/self/fd/1"},
    {"/dev/stderr", "/proc/self/fd/2"},
};

[[nodiscard]] static int make_entry(const char *relative_path, mode_t type, const char *target)
{
    return type == S_IFLNK   ? symlink(target, relative_path)
           : type == S_IFDIR ? mkdir(relative_path, 0755)
                             : mknod(relative_path, S_IFREG | 0644, 0);
}

/* Creates a directory, an empty file or a link to `target`, and any missing parents. */
[[nodiscard]] static bool add_entry(const char *path, mode_t type, const char *target)
{
    if (make_entry(path + 1, type, target) == 0)
        return true;
    if (errno != ENOENT || !strchr(path + 1, '/'))
        return false;
    CLEANUP(pointer_free) char *parent = path_copy_dirname(path);
    return add_entry(parent, S_IFDIR, nullptr) && make_entry(path + 1, type, target) == 0;
}

[[nodiscard]] static bool add_link(const char *path, const char *target, struct error *error)
{
    return add_entry(path, S_IFLNK, target) || errno == EEXIST ||
           fail_errno(error, "sandbox.cannot-link", "cannot link %s", path);
}

[[nodiscard]] static bool add_links(const struct visible_paths *visible, struct error *error)
{
    for (size_t i = 0; i < visible->links.count; i++) {
        const char *path = visible->links.items[i];
        char target[PATH_MAX] = "";
        if (readlink(path, target, sizeof target - 1) > 0 && !add_link(path, target, error))
            return false;
    }
    return true;
}

/* Makes a mount and all beneath it read-only. Linux has had this call since 5.12. */
[[nodiscard]] static bool make_tree_read_only(const char *relative_path)
{
    const uint64_t read_only = 1, no_setuid = 2;
    uint64_t attributes[4] = {read_only | no_setuid};
    return syscall(SYS_mount_setattr, AT_FDCWD, relative_path, AT_RECURSIVE, attributes,
                   sizeof attributes) == 0;
}

/* A kernel that has the call rejects these empty arguments with EINVAL, and not ENOSYS. */
static bool has_mount_setattr(void)
{
    return syscall(SYS_mount_setattr, -1, "", 0, nullptr, 0) < 0 && errno == EINVAL;
}

/* The fallback for one mount. A user namespace may not clear inherited flags, so they are kept. */
[[nodiscard]] static bool make_mount_read_only(const char *relative_path)
{
    struct statvfs status;
    const unsigned long flags = MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID;
    return statvfs(relative_path, &status) == 0 &&
           mount(nullptr, relative_path, nullptr, flags | (status.f_flag & (ST_NODEV | ST_NOEXEC)),
                 nullptr) == 0;
}

/* If the kernel has mount_setattr, mounts_enter makes them all read-only at once. */
[[nodiscard]] static bool bind_readable_paths(const char *const paths[], struct error *error)
{
    bool recursive = has_mount_setattr();
    for (; paths && *paths; paths++) {
        if (!add_entry(*paths, path_is_directory(*paths) ? S_IFDIR : S_IFREG, nullptr) ||
            mount(*paths, *paths + 1, nullptr, MS_BIND | (recursive ? MS_REC : 0), nullptr) != 0)
            return fail_errno(error, "sandbox.cannot-mount", "cannot mount %s", *paths);
        if (!recursive && !make_mount_read_only(*paths + 1))
            return fail_errno(error, "sandbox.read-only", "cannot make %s read-only", *paths);
    }
    return true;
}

/* Runtimes find their own files, and programs their streams, through /proc/self. */
[[nodiscard]] static bool mount_proc(struct error *error)
{
    const unsigned long flags = MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC;
    return (mkdir("proc", 0755) == 0 &&
            mount("proc", "proc", "proc", flags, "hidepid=2,subset=pid") == 0) ||
           fail_errno(error, "sandbox.mount-proc", "cannot mount /proc");
}

bool mounts_begin(struct error *error)
{
    if (mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0 ||
        mount("tilejudge", NEW_ROOT, "tmpfs", MS_NOSUID | MS_NODEV, "mode=755") != 0 ||
        chdir(NEW_ROOT) != 0)
        return fail_errno(error, "sandbox.mount-root", "cannot mount a new root");
    for (size_t i = 0; i < COUNT_OF(stream_links); i++)
        if (!add_link(stream_links[i][0], stream_links[i][1], error))
            return false;
    return mount_proc(error) && bind_readable_paths(visible_devices, error);
}

bool mounts_enter(const struct visible_paths *visible, struct error *error)
{
    if (!bind_readable_paths((const char *const *)visible->readable.items, error) ||
        !add_links(visible, error))
        return false;
    if (!add_entry(visible->writable, S_IFDIR, nullptr) ||
        !(has_mount_setattr() ? make_tree_read_only(".") : make_mount_read_only(".")))
        return fail_errno(error, "sandbox.read-only-root", "cannot make the new root read-only");
    if (mount(visible->writable, visible->writable + 1, nullptr, MS_BIND, nullptr) != 0)
        return fail_errno(error, "sandbox.cannot-mount", "cannot mount %s", visible->writable);

    /* Leaving a chroot takes a capability or a descriptor from outside, and a run has neither.
     * pivot_root would add the cost of unmounting the old tree, and fails on an initramfs. */
    return chroot(".") == 0 || fail_errno(error, "sandbox.chroot", "cannot enter the new root");
}
