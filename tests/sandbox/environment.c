/* environment [NAME...] -- COMMAND...: runs a command as it would run on another kind of machine.
 *
 *   user         as an ordinary user, if started as root
 *   container    without namespaces, mounts and most capabilities, as under Docker's defaults
 *   no-mount     able to make a user namespace but not to mount in it, as on Ubuntu 24.04
 *   no-landlock  as on a kernel without Landlock
 *   old-mounts   as on a kernel before 5.12, which cannot make a tree of mounts read-only
 *   no-seccomp   unable to load a filter
 *   supervised   beneath another seccomp listener, as on WSL2 with mirrored networking
 *   no-listener  with filters but without listeners, as under gVisor */
#include <errno.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

constexpr int ORDINARY_ID = 54321;

#define require(condition) ((condition) ? (void)0 : (perror(#condition), exit(99)))

static void deny_call(scmp_filter_ctx filter, int call, unsigned error_number)
{
    require(seccomp_rule_add(filter, SCMP_ACT_ERRNO(error_number), call, 0) == 0);
}

static void emulate_container(scmp_filter_ctx filter)
{
    deny_call(filter, SCMP_SYS(mount), EPERM);
    deny_call(filter, SCMP_SYS(unshare), EPERM);
    deny_call(filter, SCMP_SYS(setns), EPERM);
    deny_call(filter, SCMP_SYS(clone3), ENOSYS);
    const scmp_datum_t flags[] = {CLONE_NEWNS, CLONE_NEWPID, CLONE_NEWUSER, CLONE_NEWNET};
    for (size_t i = 0; i < sizeof flags / sizeof flags[0]; i++) {
        struct scmp_arg_cmp has_flag = {0, SCMP_CMP_MASKED_EQ, flags[i], flags[i]};
        require(seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1, has_flag) == 0);
    }
    const int dropped[] = {CAP_SYS_ADMIN, CAP_SYS_PTRACE, CAP_SYS_RESOURCE, CAP_DAC_READ_SEARCH};
    for (size_t i = 0; geteuid() == 0 && i < sizeof dropped / sizeof dropped[0]; i++)
        prctl(PR_CAPBSET_DROP, dropped[i]);
}

/* A listener lasts as long as a descriptor for it, so the command inherits one. */
static void load_listener(void)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    require(filter && seccomp_rule_add(filter, SCMP_ACT_NOTIFY, SCMP_SYS(acct), 0) == 0);
    require(seccomp_load(filter) == 0 && dup(seccomp_notify_fd(filter)) >= 0);
}

static void deny_listeners(scmp_filter_ctx filter)
{
    const scmp_datum_t flag = SECCOMP_FILTER_FLAG_NEW_LISTENER;
    struct scmp_arg_cmp has_flag = {1, SCMP_CMP_MASKED_EQ, flag, flag};
    require(seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(seccomp), 1, has_flag) == 0);
}

static void become_user(void)
{
    if (geteuid() == 0)
        require(setgroups(0, nullptr) == 0 && setgid(ORDINARY_ID) == 0 && setuid(ORDINARY_ID) == 0);
}

int main(int argc, char **argv)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    require(filter && seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ALLOW) == 0);
    int index = 1;
    for (; index < argc && strcmp(argv[index], "--") != 0; index++) {
        if (strcmp(argv[index], "user") == 0)
            become_user();
        else if (strcmp(argv[index], "container") == 0)
            emulate_container(filter);
        else if (strcmp(argv[index], "no-mount") == 0)
            deny_call(filter, SCMP_SYS(mount), EACCES);
        else if (strcmp(argv[index], "no-landlock") == 0)
            deny_call(filter, SCMP_SYS(landlock_create_ruleset), ENOSYS);
        else if (strcmp(argv[index], "old-mounts") == 0)
            deny_call(filter, SCMP_SYS(mount_setattr), ENOSYS);
        else if (strcmp(argv[index], "no-seccomp") == 0)
            deny_call(filter, SCMP_SYS(seccomp), ENOSYS);
        else if (strcmp(argv[index], "supervised") == 0)
            load_listener();
        else if (strcmp(argv[index], "no-listener") == 0)
            deny_listeners(filter);
        else
            require(strcmp(argv[index], "root") == 0 && geteuid() == 0);
    }
    require(index + 1 < argc && seccomp_load(filter) == 0);
    execvp(argv[index + 1], argv + index + 1);
    perror(argv[index + 1]);
    return 99;
}
