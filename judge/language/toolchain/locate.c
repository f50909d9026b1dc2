#include "judge/language/toolchain/locate.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/cleanup.h"
#include "common/fs/cache.h"
#include "common/fs/cache_fields.h"
#include "common/fs/files.h"
#include "common/os/install_paths.h"
#include "common/os/subprocess.h"
#include "common/text/choice.h"
#include "judge/language/definition/pattern.h"

constexpr int COMMAND_TIMEOUT_MS = 60 * 1000;
constexpr int MAX_OUTPUT_BYTES = 64 << 10;

/* Compiler wrappers need a home directory or a network, which the sandbox does not provide. */
static const char *const compiler_wrappers[] = {"ccache", "sccache", "distcc", "icecc", nullptr};

/* Expands a leading $NAME. Returns nullptr if the variable is unset or empty. */
static char *expand_variable(const char *path)
{
    if (path[0] != '$')
        return string_copy(path);
    size_t length = strcspn(path, "/");
    CLEANUP(pointer_free) char *name = string_printf("%.*s", (int)length - 1, path + 1);
    const char *value = getenv(name);
    return value && *value ? string_printf("%s%s", value, path + length) : nullptr;
}

void locate_candidates(const struct toolchain_search *search, struct strings *paths)
{
    for (size_t i = 0; i < search->commands.count; i++) {
        const char *command = search->commands.items[i];
        if (strchr(command, '/')) {
            CLEANUP(pointer_free) char *path = expand_variable(command);
            paths_add_if_executable(paths, path);
        } else {
            path_search(command, paths);
        }
    }
}

void hash_add_file_stamp(struct hash *hash, const char *path)
{
    struct stat status;
    hash_add_string(hash, path);
    if (stat(path, &status) != 0)
        return;
    hash_add_number(hash, status.st_size);
    hash_add_number(hash, status.st_mtim.tv_sec);
    hash_add_number(hash, status.st_mtim.tv_nsec);
}

/* Returns the first line that `command` prints, for the caller to free, or nullptr if it fails. It
 * runs in /, so that no project's .python-version or rust-toolchain.toml applies. */
[[nodiscard]] static char *read_first_line(const char *command, const struct strings *arguments,
                                           enum stderr_mode stderr_mode)
{
    CLEANUP(strings_release) struct strings argv = {};
    strings_add(&argv, command);
    for (size_t i = 0; i < arguments->count; i++)
        strings_add(&argv, arguments->items[i]);
    struct spawn_request request = {.path = command,
                                    .arguments = (const char *const *)argv.items,
                                    .directory = "/",
                                    .stderr_mode = stderr_mode,
                                    .same_session = true};
    struct error ignored;
    CLEANUP(subprocess_release) struct subprocess process = {};
    if (!subprocess_init(&process, &request, -1, &ignored) ||
        !subprocess_read(&process, COMMAND_TIMEOUT_MS, -1, MAX_OUTPUT_BYTES) ||
        subprocess_reap(&process) != 0)
        return nullptr;
    const char *output = text_get_string(&process.output);
    return string_printf("%.*s", (int)strcspn(output, "\n"), output);
}

/* Old versions of Java print theirs on standard error, where new ones put warnings. */
[[nodiscard]] static char *read_version(const char *tool, const struct strings *arguments)
{
    if (arguments->count == 0)
        return string_copy("");
    char *version = read_first_line(tool, arguments, STDERR_DISCARD);
    if (!version || *version)
        return version;
    free(version);
    return read_first_line(tool, arguments, STDERR_TO_STDOUT);
}

/* `locate` prints the tool's path, or the directory whose bin directory holds it. */
[[nodiscard]] static char *follow_shim(const struct toolchain_search *search, const char *candidate)
{
    if (!search->locate.count)
        return string_copy(candidate);
    CLEANUP(pointer_free) char *path = read_first_line(candidate, &search->locate, STDERR_DISCARD);
    return path && path_is_directory(path)
               ? string_printf("%s/bin%s", path, strrchr(candidate, '/'))
               : TAKE_POINTER(path);
}

/* The package directories are queried before links are resolved, because a venv's python is a link
 * that finds the venv only by its own path. */
[[nodiscard]] static bool query_toolchain(const struct toolchain_search *search,
                                          const char *candidate, struct toolchain *toolchain)
{
    CLEANUP(pointer_free) char *command = follow_shim(search, candidate);
    CLEANUP(pointer_free)
    char *tool = command && command[0] == '/' ? realpath(command, nullptr) : nullptr;
    if (!tool || choice_find(compiler_wrappers, strrchr(tool, '/') + 1) >= 0)
        return false;
    CLEANUP(pointer_free) char *version = read_version(tool, &search->version);
    if (!version)
        return false;
    char *packages = search->packages.count
                         ? read_first_line(command, &search->packages, STDERR_DISCARD)
                         : string_copy("");
    if (packages)
        *toolchain = (struct toolchain){
            .tool = TAKE_POINTER(tool), .version = TAKE_POINTER(version), .packages = packages};
    return packages;
}

static struct digest get_cache_key(const struct language *language, const char *candidate,
                                   const char *target)
{
    struct hash hash;
    hash_init(&hash);
    hash_add_string(&hash, "toolchains, format 2");
    hash_add_string(&hash, language->definition.hex);
    hash_add_string(&hash, candidate);
    hash_add_file_stamp(&hash, target);
    if (language->search.shim)
        hash_add_string(&hash, get_search_path());
    for (size_t i = 0; i < language->search.watch.count; i++) {
        CLEANUP(pointer_free) char *watched = expand_variable(language->search.watch.items[i]);
        hash_add_file_stamp(&hash, watched && watched[0] == '/' ? watched : "");
        hash_add_string(&hash, watched ? watched : "");
    }
    return hash_finish(&hash);
}

/* A cache entry: the tool, its version, its packages and a digest of its stamp. */
static void entry_write(struct text *entry, const char *tool, const char *version,
                        const char *packages)
{
    struct hash hash;
    hash_init(&hash);
    hash_add_file_stamp(&hash, tool);
    struct digest stamp = hash_finish(&hash);
    const char *const fields[] = {tool, version, packages, stamp.hex, nullptr};
    for (const char *const *field = fields; *field; field++)
        cache_field_add(entry, *field, strlen(*field));
}

[[nodiscard]] static bool load_cached(const struct digest *key, struct toolchain *toolchain)
{
    CLEANUP(text_release)
    struct text stored = {}, current = {}, tool = {}, version = {}, packages = {};
    size_t offset = 0;
    if (!cache_load("toolchains", key, &stored) || !cache_field_take(&stored, &offset, &tool) ||
        !cache_field_take(&stored, &offset, &version) ||
        !cache_field_take(&stored, &offset, &packages))
        return false;
    entry_write(&current, text_get_string(&tool), text_get_string(&version),
                text_get_string(&packages));
    if (!text_equals(&current, &stored))
        return false;
    *toolchain = (struct toolchain){
        .tool = text_take(&tool), .version = text_take(&version), .packages = text_take(&packages)};
    return true;
}

/* The result for an unknown shim is not cached, since we could not tell when it changes. */
static void store_cached(const struct language *language, const struct digest *key,
                         const char *target, const struct toolchain *toolchain)
{
    CLEANUP(text_release) struct text path = {}, entry = {};
    text_add(&path, target);
    if (string_equals(target, toolchain->tool) || pattern_matches(language->search.shim, &path)) {
        entry_write(&entry, toolchain->tool, toolchain->version, toolchain->packages);
        cache_store("toolchains", key, entry.data, entry.length);
    }
}

bool locate_tool(const struct language *language, const char *candidate,
                 struct toolchain *toolchain)
{
    CLEANUP(pointer_free) char *target = realpath(candidate, nullptr);
    if (!target)
        return false;
    struct digest key = get_cache_key(language, candidate, target);
    if (!load_cached(&key, toolchain) && query_toolchain(&language->search, candidate, toolchain))
        store_cached(language, &key, target, toolchain);
    return toolchain->tool != nullptr;
}
