#include "judge/language/toolchain/toolchain.h"

#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/i18n/message.h"
#include "common/os/install_paths.h"
#include "judge/language/definition/command_template.h"
#include "judge/language/definition/pattern.h"
#include "judge/language/toolchain/locate.h"
#include "sandbox/sandbox.h"

/* Conda keeps a JDK in ENVIRONMENT/lib/jvm. */
constexpr int CONDA_MAX_LEVELS = 3;

/* Other parts may hold nested environments, tokens in .condarc, or a course's files. */
static const char *const conda_parts[] = {
    "bin", "include", "lib", "lib64", "libexec", "share", "*-conda*-linux-gnu", nullptr};

static void replace_with_parent(char **path)
{
    char *directory = path_copy_dirname(*path);
    free(*path);
    *path = directory;
}

static bool is_script(const char *path)
{
    char start[2] = {};
    CLEANUP(descriptor_close) int file = open(path, O_RDONLY | O_CLOEXEC);
    return file >= 0 && read(file, start, sizeof start) == sizeof start && !memcmp(start, "#!", 2);
}

/* When root grades, programs run as an unprivileged user. Without a mount namespace, that works
 * only if every directory above the tool is open to other users. */
static bool blocks_unprivileged_user(const char *tool)
{
    if (geteuid() != 0)
        return false;
    CLEANUP(pointer_free) char *path = string_copy(tool);
    struct stat status;
    while (path[1] && stat(path, &status) == 0 && status.st_mode & S_IXOTH)
        replace_with_parent(&path);
    struct sandbox_probe probe;
    struct error ignored;
    return path[1] && sandbox_probe(&probe, &ignored) && !(probe.layers & 1U << LAYER_NAMESPACES);
}

/* Takes the first candidate that works, but prefers a later one to a script, which may be an
 * unknown shim, and to a tool that the unprivileged user cannot reach. */
static void choose_toolchain(const struct language *language, struct toolchain_cache *cache)
{
    CLEANUP(strings_release) struct strings candidates = {};
    locate_candidates(&language->search, &candidates);
    bool is_preferred = false;
    for (size_t i = 0; !is_preferred && i < candidates.count; i++) {
        struct toolchain next = {};
        if (!locate_tool(language, candidates.items[i], &next))
            continue;
        is_preferred = !is_script(next.tool) && !blocks_unprivileged_user(next.tool);
        if (is_preferred || !cache->toolchain.tool) {
            toolchain_release(&cache->toolchain);
            cache->toolchain = next;
        } else {
            toolchain_release(&next);
        }
    }
    if (!cache->toolchain.tool && candidates.count)
        cache->broken_command = string_copy(candidates.items[0]);
}

/* Adds both `path` and its target, since `path` may be a link. */
static void add_readable(struct toolchain *toolchain, const char *path)
{
    CLEANUP(pointer_free) char *target = realpath(path, nullptr);
    if (target && !strings_contain(&toolchain->readable, target))
        strings_add(&toolchain->readable, target);
    if (target && !strings_contain(&toolchain->readable, path))
        strings_add(&toolchain->readable, path);
}

/* The packages of a conda environment share its libraries and sysroot. */
static void list_conda_parts(const struct toolchain *toolchain, struct strings *patterns)
{
    CLEANUP(pointer_free) char *directory = string_copy(toolchain->home);
    for (int level = 0; level < CONDA_MAX_LEVELS; level++, replace_with_parent(&directory)) {
        CLEANUP(pointer_free) char *marker = path_join(directory, "conda-meta");
        if (path_is_directory(marker)) {
            for (const char *const *part = conda_parts; *part; part++)
                strings_add_owned(patterns, path_join(directory, *part));
            break;
        }
    }
}

/* Lists parts of the toolchain's home directory, since the whole may be /usr or the user's home. */
static void list_readable(const struct language *language, struct toolchain *toolchain)
{
    CLEANUP(bindings_release) struct bindings bindings = {};
    bindings_add(&bindings, PLACEHOLDER_TOOL, toolchain->tool);
    bindings_add(&bindings, PLACEHOLDER_HOME, toolchain->home);
    CLEANUP(strings_release) struct strings patterns = {};
    strings_add_owned(&patterns, path_join(toolchain->home, "lib"));
    strings_add_owned(&patterns, path_join(toolchain->home, "lib64"));
    template_expand(&language->search.reads, &bindings, &patterns);
    list_conda_parts(toolchain, &patterns);
    for (size_t i = 0; i < patterns.count; i++) {
        glob_t matches;
        if (patterns.items[i][0] != '/' || glob(patterns.items[i], GLOB_NOCHECK, nullptr, &matches))
            continue;
        for (size_t k = 0; k < matches.gl_pathc; k++)
            add_readable(toolchain, matches.gl_pathv[k]);
        globfree(&matches);
    }
}

/* A subdirectory counts by its name alone, since merely importing a package writes bytecode into
 * it. Installers put the version into the name of another subdirectory. */
static void hash_add_packages(struct hash *hash, const char *directory)
{
    CLEANUP(strings_release) struct strings names = {};
    struct error ignored; /* a directory that does not exist has no packages */
    (void)directory_list(directory, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        CLEANUP(pointer_free) char *path = path_join(directory, names.items[i]);
        if (!path_is_directory(path))
            hash_add_file_stamp(hash, path);
        else if (!string_equals(names.items[i], "__pycache__"))
            hash_add_string(hash, path);
    }
}

static void complete_toolchain(const struct language *language, struct toolchain *toolchain)
{
    toolchain->home = path_copy_dirname(toolchain->tool);
    if (string_ends_with(toolchain->home, "/bin"))
        replace_with_parent(&toolchain->home);
    list_readable(language, toolchain);
    CLEANUP(strings_release) struct strings packages = {};
    search_path_split(toolchain->packages, &packages);
    for (size_t i = 0; i < packages.count; i++)
        add_readable(toolchain, packages.items[i]);

    CLEANUP(text_release) struct text version = {};
    CLEANUP(strings_release) struct strings groups = {};
    text_add(&version, toolchain->version);
    bool has_number = pattern_find_groups("([0-9]+(\\.[0-9]+)+|[0-9]+$)", &version, &groups);
    toolchain->release = string_copy(has_number ? groups.items[0] : "");

    struct hash hash;
    hash_init(&hash);
    hash_add_string(&hash, language->definition.hex);
    hash_add_string(&hash, toolchain->version);
    hash_add_file_stamp(&hash, toolchain->tool);
    for (size_t i = 0; i < packages.count; i++)
        hash_add_packages(&hash, packages.items[i]);
    toolchain->fingerprint = hash_finish(&hash);
}

const struct toolchain *toolchain_find(const struct language *language, struct error *error)
{
    struct toolchain_cache *cache = language->toolchain_cache;
    pthread_mutex_lock(&cache->lock);
    if (!cache->has_searched) {
        choose_toolchain(language, cache);
        if (cache->toolchain.tool)
            complete_toolchain(language, &cache->toolchain);
        cache->has_searched = true;
    }
    pthread_mutex_unlock(&cache->lock);
    if (cache->toolchain.tool)
        return &cache->toolchain;

    const struct toolchain_search *search = &language->search;
    CLEANUP(message_release) struct message message = {};
    if (cache->broken_command)
        message_add(&message, "toolchain.broken", "%s is not installed: %s does not work",
                    language->title, cache->broken_command);
    else
        message_add(&message, "toolchain.not-found", "%s is not installed: %s was not found",
                    language->title, search->commands.items[0]);
    if (search->install)
        message_add(&message, "toolchain.install", "; try: %s", search->install);
    error_set_message(error, ERROR_INTERNAL, &message);
    if (cache->broken_command)
        error_add_low_ulimits(error);
    return nullptr;
}
