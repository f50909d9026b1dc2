#include "setter/new_problem.h"

#include <sys/random.h>
#include <sys/stat.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "judge/problem/manifest.h"
#include "setter/config_edit.h"

constexpr int SEED_DIGITS = 24;
constexpr int MAX_FILES = 10000;

[[nodiscard]] static bool replace_seed(const char *path, struct text *contents, struct error *error)
{
    unsigned char random_bytes[DIGEST_BYTES];
    if (getrandom(random_bytes, sizeof random_bytes, 0) != (ssize_t)sizeof random_bytes)
        return fail_errno(error, "new.no-random-seed", "cannot get a random seed");
    struct digest digest = hash_bytes(random_bytes, sizeof random_bytes);
    CLEANUP(pointer_free) char *seed = string_printf("\"%.*s\"", SEED_DIGITS, digest.hex);
    CLEANUP(text_release) struct text previous = *contents;
    *contents = (struct text){};
    return config_set_value(path, &previous, "seed", seed, contents, error);
}

[[nodiscard]] static bool use_newest_traps(const struct problem *original, struct text *contents,
                                           struct error *error)
{
    for (size_t i = 0; i < original->plan.group_count; i++) {
        if (original->plan.groups[i].origin != ORIGIN_TRAPS)
            continue;
        CLEANUP(text_release) struct text previous = *contents;
        *contents = (struct text){};
        if (!config_set_item_value(original->path, &previous, "groups", i, "traps",
                                   trap_set_names[NEWEST_TRAP_SET], contents, error))
            return false;
    }
    return true;
}

[[nodiscard]] static bool copy_file(const struct problem *original, const char *directory,
                                    const char *name, struct error *error)
{
    CLEANUP(pointer_free) char *source_path = path_join(original->directory, name);
    CLEANUP(pointer_free) char *target_path = path_join(directory, name);
    CLEANUP(text_release) struct text contents = {};
    if (!file_read(source_path, MANIFEST_MAX_BYTES, &contents, error))
        return false;
    if (string_equals(source_path, original->path) &&
        (!replace_seed(source_path, &contents, error) ||
         !use_newest_traps(original, &contents, error)))
        return false;
    return directory_make_parent(target_path, error) &&
           file_write(target_path, text_get_string(&contents), contents.length, error);
}

[[nodiscard]] static bool check_empty(const char *directory, struct error *error)
{
    CLEANUP(strings_release) struct strings names = {};
    bool is_directory = path_is_directory(directory);
    if (is_directory && !directory_list(directory, &names, error))
        return false;
    return (is_directory && names.count == 0) ||
           fail(error, ERROR_INPUT, "new.exists",
                "%s already exists; name a new directory, or an empty one", directory);
}

static void remove_copy(const char *directory, const struct strings *names, bool existed)
{
    struct error ignored; /* the first error is the one to report */
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        CLEANUP(pointer_free)
        char *top = string_printf("%s/%.*s", directory, (int)strcspn(name, "/"), name);
        (void)path_remove(top, &ignored);
    }
    if (!existed)
        remove(directory);
}

bool problem_copy(const struct problem *original, const char *directory, struct error *error)
{
    struct stat status;
    bool existed = lstat(directory, &status) == 0;
    CLEANUP(strings_release) struct strings names = {};
    if ((existed && !check_empty(directory, error)) ||
        !manifest_list(original->directory, MANIFEST_ALL & ~MANIFEST_DATA, &names, error) ||
        !manifest_list_for_grading(original, &names, error))
        return false;
    if (names.count > MAX_FILES)
        return fail_at(error, original->directory, 0, "new.too-many-files",
                       "the problem holds more than %d files", MAX_FILES);
    if (!directory_make(directory, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        if (!copy_file(original, directory, names.items[i], error)) {
            remove_copy(directory, &names, existed);
            return false;
        }
    }
    return true;
}
