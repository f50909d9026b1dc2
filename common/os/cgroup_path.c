#include "common/os/cgroup_path.h"

#include "common/cleanup.h"
#include "common/fs/files.h"

constexpr int MAX_MEMBERSHIPS_BYTES = 64 << 10;

/* Each line is "ID:CONTROLLER,...:PATH", and the v2 hierarchy lists no controller. Returns the PATH
 * of the line that lists `controller`, which is "" for v2, or nullptr. */
static const char *find_membership(const char *line, const char *controller)
{
    for (; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        const char *cursor = line + strcspn(line, ":\n");
        for (size_t length; *cursor == ':' || *cursor == ','; cursor += length) {
            length = strcspn(++cursor, ",:\n");
            if (length == strlen(controller) && string_starts_with(cursor, controller))
                return cursor + strcspn(cursor, "/\n");
            if (cursor[length] != ',')
                break;
        }
    }
    return nullptr;
}

void cgroup_path_parse(struct cgroup_path *path, const char *controller, const char *memberships,
                       const char *root)
{
    const char *v1 = find_membership(memberships, controller);
    const char *cursor = v1 ? v1 : find_membership(memberships, "");
    *path = (struct cgroup_path){.version = v1 ? 1 : cursor ? 2 : 0};
    char *directory = v1 ? path_join(root, controller) : string_copy(root);
    strings_add_owned(&path->directories, directory);
    for (size_t length; cursor && *cursor == '/'; cursor += length) {
        length = strcspn(++cursor, "/\n");
        if (length > 0) {
            directory = string_printf("%s/%.*s", directory, (int)length, cursor);
            strings_add_owned(&path->directories, directory);
        }
    }
}

void cgroup_path_init(struct cgroup_path *path, const char *controller)
{
    CLEANUP(text_release) struct text memberships = {};
    struct error ignored; /* the kernel has no cgroups */
    (void)file_read("/proc/self/cgroup", MAX_MEMBERSHIPS_BYTES, &memberships, &ignored);
    cgroup_path_parse(path, controller, text_get_string(&memberships), "/sys/fs/cgroup");
}

void cgroup_path_release(struct cgroup_path *path)
{
    strings_release(&path->directories);
}
