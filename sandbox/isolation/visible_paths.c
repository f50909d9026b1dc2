#include "sandbox/isolation/visible_paths.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/fs/within_directory.h"
#include "common/os/install_paths.h"

constexpr int MAX_LINKS = 40; /* on the way to one file, as in the kernel */

/* Debian reaches some libraries, such as the BLAS that numpy needs, through /etc/alternatives. */
static const char *const system_paths[] = {
    "/usr/bin", "/usr/lib",         "/usr/lib64",        "/bin",  "/lib",
    "/lib64",   "/etc/ld.so.cache", "/etc/alternatives", nullptr,
};
static const char *const compiler_paths[] = {"/usr/include", "/usr/libexec", nullptr};

static void add_unique(struct strings *paths, const char *path)
{
    if (!strings_contain(paths, path))
        strings_add(paths, path);
}

/* Resolves `path` against the directory `resolved`, as realpath does, and adds each symbolic link
 * on the way to `links`. An empty `resolved` is the root. */
[[nodiscard]] static bool resolve_path(struct text *resolved, const char *path,
                                       struct strings *links, int *remaining_links)
{
    if (path[0] == '/')
        text_truncate(resolved, 0);
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        size_t parent = resolved->length;
        if (length <= 2 && strspn(path, ".") == length) {
            if (length == 2 && parent > 0)
                text_truncate(resolved, (size_t)(strrchr(resolved->data, '/') - resolved->data));
            continue;
        }
        text_add_char(resolved, '/');
        text_add_bytes(resolved, path, length);
        [[gnu::uninitialized]] char target[PATH_MAX];
        ssize_t count = readlink(resolved->data, target, sizeof target - 1);
        if (count < 0)
            continue;
        target[count] = '\0';
        add_unique(links, resolved->data);
        text_truncate(resolved, parent);
        if (--*remaining_links < 0 || !resolve_path(resolved, target, links, remaining_links))
            return false;
    }
    return true;
}

static void add_resolved_paths(struct strings *requested, struct strings *links,
                               const char *const paths[])
{
    for (; paths && *paths; paths++) {
        CLEANUP(text_release) struct text resolved = {};
        int remaining_links = MAX_LINKS;
        if (access(*paths, F_OK) == 0 && resolve_path(&resolved, *paths, links, &remaining_links))
            add_unique(requested, resolved.length ? resolved.data : "/");
    }
}

/* Adds `directory`/`name` if it exists. */
static void hide_if_present(struct strings *hidden, const char *directory, const char *name)
{
    if (!directory)
        return;
    CLEANUP(pointer_free) char *path = path_join(directory, name);
    char *resolved = access(path, F_OK) == 0 ? realpath(path, nullptr) : nullptr;
    if (resolved)
        strings_add_owned(hidden, resolved);
}

/* Adds `path` even if it does not exist yet. Its parent is then exposed entry by entry, so `path`
 * stays hidden once it is created. */
static void hide_path(struct strings *hidden, const char *path)
{
    char *resolved = realpath(path, nullptr);
    if (resolved) {
        strings_add_owned(hidden, resolved);
        return;
    }
    CLEANUP(pointer_free)
    char *directory = path_copy_dirname(path), *name = path_copy_basename(path);
    CLEANUP(strings_release) struct strings parents = {};
    if (!string_equals(directory, path))
        hide_path(&parents, directory);
    if (parents.count)
        strings_add_owned(hidden, path_join(parents.items[0], name));
}

static void find_hidden_paths(struct strings *hidden, const struct strings *requested,
                              const struct sandbox_request *request, const char *writable)
{
    for (const char *const *path = request->hidden; path && *path; path++)
        hide_path(hidden, *path);
    strings_add_owned(hidden, path_copy_dirname(writable));
    hide_if_present(hidden, getenv("XDG_CACHE_HOME"), "tilejudge");
    hide_if_present(hidden, getenv("HOME"), ".cache/tilejudge");

    /* The problems of this copy, installed or in its source tree, and of any other copy. */
    CLEANUP(pointer_free) char *executable_directory = get_executable_directory();
    hide_if_present(hidden, executable_directory, "../" INSTALLED_DATA_DIRECTORY);
    for (const char *const *directory = bundled_problem_directories; *directory; directory++)
        hide_if_present(hidden, executable_directory, *directory);
    hide_if_present(hidden, "/usr", INSTALLED_DATA_DIRECTORY);
    hide_if_present(hidden, "/usr/local", INSTALLED_DATA_DIRECTORY);
    for (size_t i = 0; i < requested->count; i++) {
        const char *path = requested->items[i];
        hide_if_present(hidden, path,
                        string_ends_with(path, "/share") ? "tilejudge" : INSTALLED_DATA_DIRECTORY);
    }

    /* These expose other processes and devices. The few needed entries are added separately. */
    strings_add(hidden, "/proc");
    strings_add(hidden, "/sys");
    strings_add(hidden, "/dev");
}

static bool contains_any(const char *directory, const struct strings *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        if (path_is_within(paths->items[i], directory))
            return true;
    return false;
}

/* Adds `path`. If something inside it is hidden, adds its other entries one by one instead. */
static void add_unless_hidden(struct visible_paths *visible, const char *path,
                              const struct strings *hidden)
{
    struct stat status;
    if (strings_contain(hidden, path) || lstat(path, &status) != 0)
        return;
    if (S_ISLNK(status.st_mode)) {
        add_unique(&visible->links, path);
    } else if (!contains_any(path, hidden)) {
        if (S_ISDIR(status.st_mode) || S_ISREG(status.st_mode))
            strings_add(&visible->readable, path);
    } else {
        CLEANUP(strings_release) struct strings names = {};
        struct error ignored; /* then nothing in it is shown */
        (void)directory_list(path, &names, &ignored);
        for (size_t i = 0; i < names.count; i++) {
            CLEANUP(pointer_free)
            char *child = string_printf("%s/%s", path[1] ? path : "", names.items[i]);
            add_unless_hidden(visible, child, hidden);
        }
    }
}

static bool is_covered(const char *path, const struct strings *directories, const char *writable)
{
    for (size_t i = 0; i < directories->count; i++)
        if (path_is_within(path, directories->items[i]))
            return true;
    return path_is_within(path, writable);
}

/* Drops each path that lies within the writable directory or within one of `readable`. That may be
 * the same list as `paths`. */
static void drop_covered(struct strings *paths, const struct strings *readable,
                         const char *writable)
{
    CLEANUP(strings_release) struct strings all = *paths;
    *paths = (struct strings){};
    strings_sort(&all); /* a directory sorts before its contents */
    for (size_t i = 0; i < all.count; i++)
        if (!is_covered(all.items[i], readable, writable))
            strings_add(paths, all.items[i]);
}

void visible_paths_init(struct visible_paths *visible, const struct sandbox_request *request,
                        const char *writable)
{
    *visible = (struct visible_paths){.writable = writable};
    CLEANUP(strings_release) struct strings requested = {};
    add_resolved_paths(&requested, &visible->links, system_paths);
    if (request->profile == SANDBOX_COMPILER)
        add_resolved_paths(&requested, &visible->links, compiler_paths);
    add_resolved_paths(&requested, &visible->links, request->readable);
    if (path_is_file(request->argv[0]))
        add_resolved_paths(&requested, &visible->links,
                           (const char *[]){request->argv[0], nullptr});

    CLEANUP(strings_release) struct strings hidden = {};
    find_hidden_paths(&hidden, &requested, request, writable);
    for (size_t i = 0; i < requested.count; i++)
        if (!path_is_within(requested.items[i], "/proc"))
            add_unless_hidden(visible, requested.items[i], &hidden);
    drop_covered(&visible->readable, &visible->readable, writable);
    drop_covered(&visible->links, &visible->readable, writable);
}

void visible_paths_release(struct visible_paths *visible)
{
    strings_release(&visible->readable);
    strings_release(&visible->links);
}
