#include "sandbox/scratch.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/text/text.h"
#include "sandbox/isolation/run_user.h"
#include "sandbox/linux/dir_walk.h"
#include "sandbox/linux/locked_dir.h"

/* Restricts `root` to its owner and, if that is the superuser, the group of the runs. */
[[nodiscard]] static bool secure_root(int root)
{
    struct stat status;
    if (fstat(root, &status) != 0)
        return false;
    if (status.st_uid != geteuid()) {
        errno = EPERM;
        return false;
    }
    if (run_user_is_spare_group(status.st_gid) && (status.st_mode & ALLPERMS) == 0710)
        return true;
    struct run_user user;
    bool is_shared = run_user_choose(&user);
    if (is_shared && status.st_gid != user.gid && fchown(root, status.st_uid, user.gid) != 0)
        return false;
    mode_t mode = is_shared ? 0710 : 0700;
    return (status.st_mode & ALLPERMS) == mode || fchmod(root, mode) == 0;
}

[[nodiscard]] static bool fail_scratch(const char *parent, struct error *error)
{
    return fail(error, ERROR_INTERNAL, "sandbox.create-scratch",
                "cannot create a scratch directory in %s: %s (set TMPDIR to use another)", parent,
                strerror(errno));
}

static bool is_foreign_path(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && !(S_ISDIR(status.st_mode) && status.st_uid == geteuid());
}

enum claim { CLAIMED, TAKEN, FAILED };

[[nodiscard]] static enum claim claim_root(const char *path, struct error *error)
{
    bool is_new = mkdir(path, 0700) == 0;
    CLEANUP(descriptor_close) int root = -1;
    if (is_new || errno == EEXIST)
        root = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if ((root >= 0 && secure_root(root)) || fail_scratch(path, error))
        return CLAIMED;
    /* If the file system gives new directories another owner, another name would fail too. */
    if (is_new)
        rmdir(path);
    return !is_new && is_foreign_path(path) ? TAKEN : FAILED;
}

bool scratch_get_root(char **path, struct error *error)
{
    const char *variable = getenv("TMPDIR");
    const char *temporary = variable && variable[0] ? variable : "/tmp";
    CLEANUP(pointer_free) char *parent = realpath(temporary, nullptr);
    if (!parent)
        return fail_scratch(temporary, error);

    /* Anyone can take a name in /tmp, and that must not stop the grading. */
    enum claim claim = TAKEN;
    for (unsigned number = 0; claim == TAKEN; number++) {
        *path = number ? string_printf("%s/tilejudge-%u.%u", parent, geteuid(), number)
                       : string_printf("%s/tilejudge-%u", parent, geteuid());
        claim = claim_root(*path, error);
        if (claim != CLAIMED)
            pointer_free(path);
    }
    return claim == CLAIMED;
}

bool scratch_init(struct scratch *scratch, struct error *error)
{
    *scratch = (struct scratch){};
    CLEANUP(pointer_free) char *root = nullptr;
    if (!scratch_get_root(&root, error))
        return false;
    scratch->lock = locked_dir_create(root, &scratch->path);
    if (scratch->lock >= 0 && fchmod(scratch->lock, 0755) == 0)
        return true;
    (void)fail_scratch(root, error);
    scratch_release(scratch);
    return false;
}

static void remove_directory(int directory, const char *path)
{
    if (rmdir(path) != 0 && dir_remove_contents(directory))
        rmdir(path);
}

void scratch_release(struct scratch *scratch)
{
    if (scratch->path) {
        remove_directory(scratch->lock, scratch->path);
        close(scratch->lock);
        free(scratch->path);
    }
    *scratch = (struct scratch){};
}

void scratch_sweep(const char *root)
{
    locked_dir_sweep(root, remove_directory);
}
