/* The user that a run executes as. When tilejudge is root, that is a user who owns nothing else. */
#pragma once

#include <sys/types.h>

struct run_user {
    uid_t uid; /* differs for each supervisor, if the machine has unused ids */
    gid_t gid; /* the same for all runs, which lets them into the scratch directories */
};

/* Returns false if this process lacks the capabilities to switch to and supervise another user. */
[[nodiscard]] bool run_user_choose(struct run_user *user);
/* Whether `group` is the otherwise unused gid of runs. */
bool run_user_is_spare_group(gid_t group);
/* Whether `user` can read `path` and, with `check_ancestors`, search every directory above it. */
bool run_user_can_read(const struct run_user *user, const char *path, bool check_ancestors);
/* Switches to `user`, unless it is nullptr, and permanently drops all capabilities. Sets errno. */
[[nodiscard]] bool run_user_drop_privileges(const struct run_user *user);

/* Between these two calls, file permissions are checked as `user`. Root in a container needs this
 * to lease the user's files and to read its processes' memory. Both ignore nullptr. */
void run_user_set_fsuid(const struct run_user *user);
void run_user_reset_fsuid(const struct run_user *user);
