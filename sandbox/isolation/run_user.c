#include "sandbox/isolation/run_user.h"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <stdlib.h>
#include <string.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/os/kernel_file.h"
#include "common/text/text.h"

/* Above the ranges that distributions give to users, to directories and to containers. */
constexpr int FIRST_SPARE_ID = 0x70000000;
constexpr int SPARE_ID_COUNT = 1 << 23;
constexpr int NOBODY = 65534;

static bool can_supervise_another_user(void)
{
    const uint32_t required = 1U << CAP_CHOWN | 1U << CAP_DAC_OVERRIDE | 1U << CAP_FOWNER |
                              1U << CAP_KILL | 1U << CAP_SETGID | 1U << CAP_SETUID;
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct capabilities[2] = {{}};
    return geteuid() == 0 && syscall(SYS_capget, &header, capabilities) == 0 &&
           (capabilities[0].effective & required) == required;
}

/* A container may map only some ids. Each line of `path` is: first inner id, first outer id,
 * count. */
static bool is_range_mapped(const char *path, long long first, long long count)
{
    char map[1024];
    if (!kernel_file_read(AT_FDCWD, path, map, sizeof map))
        return true; /* a kernel without user namespaces */
    for (char *cursor = map; strpbrk(cursor, "0123456789");) {
        long long line[3];
        for (int i = 0; i < 3; i++)
            line[i] = strtoll(cursor, &cursor, 10);
        if (line[0] <= first && first + count <= line[0] + line[2])
            return true;
    }
    return false;
}

static bool has_id_range(long long first, long long count)
{
    return is_range_mapped("/proc/self/uid_map", first, count) &&
           is_range_mapped("/proc/self/gid_map", first, count);
}

bool run_user_choose(struct run_user *user)
{
    if (!can_supervise_another_user())
        return false;
    if (has_id_range(FIRST_SPARE_ID, SPARE_ID_COUNT)) {
        *user = (struct run_user){FIRST_SPARE_ID + (uid_t)getpid(), FIRST_SPARE_ID};
        return true;
    }
    *user = (struct run_user){NOBODY, NOBODY};
    return has_id_range(NOBODY, 1);
}

bool run_user_is_spare_group(gid_t group)
{
    return group == FIRST_SPARE_ID;
}

/* `rights` uses the bits for "other", such as S_IROTH. */
static bool has_permission(const struct run_user *user, const struct stat *status, mode_t rights)
{
    int shift = status->st_uid == user->uid ? 6 : status->st_gid == user->gid ? 3 : 0;
    return (status->st_mode >> shift & rights) == rights;
}

bool run_user_can_read(const struct run_user *user, const char *path, bool check_ancestors)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    bool ok = has_permission(user, &status, status.st_mode & S_IXUSR ? S_IROTH | S_IXOTH : S_IROTH);
    CLEANUP(pointer_free) char *ancestor = string_copy(path);
    for (char *slash;
         ok && check_ancestors && (slash = strrchr(ancestor, '/')) && slash != ancestor;) {
        *slash = '\0';
        ok = stat(ancestor, &status) == 0 && has_permission(user, &status, S_IXOTH);
    }
    return ok;
}

bool run_user_drop_privileges(const struct run_user *user)
{
    if (user && (setgroups(0, nullptr) != 0 || setresgid(user->gid, user->gid, user->gid) != 0 ||
                 setresuid(user->uid, user->uid, user->uid) != 0))
        return false;
    /* Without no_new_privs, root would get its capabilities back at the next exec. */
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[2] = {{}};
    return syscall(SYS_capset, &header, none) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}

void run_user_set_fsuid(const struct run_user *user)
{
    if (user) {
        setfsgid(user->gid);
        setfsuid(user->uid);
    }
}

void run_user_reset_fsuid(const struct run_user *user)
{
    if (user) {
        setfsuid(geteuid());
        setfsgid(getegid());
    }
}
