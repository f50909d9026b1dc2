#include "sandbox/isolation/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/memory.h"

/* Newer than the headers of some systems that we build on. */
constexpr int RIGHT_REFER = 1 << 13;
constexpr int RIGHT_TRUNCATE = 1 << 14;

constexpr int RIGHTS_OF_ABI_1 = RIGHT_REFER - 1;
constexpr int READ_FILE = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr int READ_DIRECTORY = READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr int USE_DEVICE = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE;
constexpr int WRITE_DIRECTORY = READ_DIRECTORY | LANDLOCK_ACCESS_FS_WRITE_FILE |
                                LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                                RIGHT_REFER | RIGHT_TRUNCATE;

static long get_abi_version(void)
{
    return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

bool landlock_is_available(struct error *error)
{
    return get_abi_version() > 0 || fail_errno(error, "sandbox.no-landlock", "cannot use Landlock");
}

[[nodiscard]] static bool open_rule(struct landlock *landlock, const char *path, uint64_t rights,
                                    struct error *error)
{
    int path_fd = open(path, O_PATH | O_CLOEXEC);
    landlock->rules[landlock->rule_count++] =
        (struct landlock_rule){path_fd, rights & landlock->handled_rights};
    return path_fd >= 0 || fail_errno(error, "sandbox.cannot-open", "cannot open %s", path);
}

bool landlock_init(struct landlock *landlock, const struct visible_paths *visible,
                   struct error *error)
{
    long abi = get_abi_version();
    *landlock = (struct landlock){
        .handled_rights =
            RIGHTS_OF_ABI_1 | (abi >= 2 ? RIGHT_REFER : 0) | (abi >= 3 ? RIGHT_TRUNCATE : 0),
        .rules =
            ALLOCATE(struct landlock_rule, visible->readable.count + COUNT_OF(visible_devices) + 1),
    };
    if (!open_rule(landlock, visible->writable, WRITE_DIRECTORY, error))
        return false;
    for (size_t i = 0; visible_devices[i]; i++)
        if (!open_rule(landlock, visible_devices[i], USE_DEVICE, error))
            return false;
    for (char **path = visible->readable.items; path && *path; path++)
        if (!open_rule(landlock, *path, path_is_directory(*path) ? READ_DIRECTORY : READ_FILE,
                       error))
            return false;
    return true;
}

[[nodiscard]] static bool add_rule(int ruleset, struct landlock_rule rule)
{
    struct landlock_path_beneath_attr beneath = {rule.rights, rule.path_fd};
    return syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &beneath, 0) == 0;
}

bool landlock_enforce(const struct landlock *landlock)
{
    struct landlock_ruleset_attr attributes = {.handled_access_fs = landlock->handled_rights};
    CLEANUP(descriptor_close)
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0);
    if (ruleset < 0)
        return false;
    CLEANUP(descriptor_close) int self = open("/proc/self", O_PATH | O_CLOEXEC);
    if (self < 0 || !add_rule(ruleset, (struct landlock_rule){self, READ_DIRECTORY}))
        return false;
    for (size_t i = 0; i < landlock->rule_count; i++)
        if (!add_rule(ruleset, landlock->rules[i]))
            return false;
    return syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}
