#include "common/os/install_paths.h"

#include <limits.h>

#include "common/cleanup.h"
#include "common/fs/files.h"

/* They are relative so that an installed tree can be moved. The last two serve a program in build/
 * or build/VARIANT/ of the source tree. */
const char *const bundled_problem_directories[] = {
    "../" INSTALLED_DATA_DIRECTORY "/problems",
    "../problems",
    "../../problems",
    nullptr,
};

char *get_executable_directory(void)
{
    /* Not realpath, which fails once an upgrade has replaced the executable. */
    char path[PATH_MAX] = "";
    return readlink("/proc/self/exe", path, sizeof path - 1) > 0 ? path_copy_dirname(path)
                                                                 : nullptr;
}

char *get_sibling_program_path(const char *name)
{
    CLEANUP(pointer_free) char *directory = get_executable_directory();
    return path_join(directory ? directory : "/", name);
}

const char *get_search_path(void)
{
    const char *directories = getenv("PATH");
    return directories ? directories : "/usr/local/bin:/usr/bin:/bin";
}

void search_path_split(const char *list, struct strings *directories)
{
    for (size_t length; *(list += strspn(list, ":")); list += length) {
        length = strcspn(list, ":");
        if (*list == '/')
            strings_add_owned(directories, string_printf("%.*s", (int)length, list));
    }
}

void paths_add_if_executable(struct strings *paths, const char *path)
{
    if (path && path[0] == '/' && path_is_file(path) && access(path, X_OK) == 0 &&
        !strings_contain(paths, path))
        strings_add(paths, path);
}

void path_search(const char *name, struct strings *paths)
{
    CLEANUP(strings_release) struct strings directories = {};
    search_path_split(get_search_path(), &directories);
    for (size_t i = 0; i < directories.count; i++) {
        CLEANUP(pointer_free) char *path = string_printf("%s/%s", directories.items[i], name);
        paths_add_if_executable(paths, path);
    }
}
