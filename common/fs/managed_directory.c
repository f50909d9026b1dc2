#include "common/fs/managed_directory.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "common/cleanup.h"
#include "common/fs/directory_walk.h"
#include "common/fs/file_error.h"
#include "common/fs/files.h"
#include "common/hash.h"
#include "common/listener.h"
#include "common/text/units.h"

#define MANIFEST_NAME ".tilejudge-files"
#define MANIFEST_HEADER "tilejudge files, format 1\n"
#define STAGING_NAME ".tilejudge-stage"

constexpr int NAME_OFFSET = 2 * DIGEST_BYTES + 1; /* within an entry */

static void digest_list_add(struct digest_list *list, const char *entry)
{
    if (string_map_add(&list->entry_set, entry))
        strings_add(&list->entries, entry);
    string_map_add(&list->name_set, entry + NAME_OFFSET);
}

static void digest_list_release(struct digest_list *list)
{
    strings_release(&list->entries);
    string_map_release(&list->entry_set);
    string_map_release(&list->name_set);
}

/* Returns the entry for the regular file `descriptor`, for the caller to free, or nullptr. */
static char *read_entry(int descriptor, const char *name)
{
    struct digest digest;
    return hash_file(descriptor, &digest) ? string_printf("%s %s", digest.hex, name) : nullptr;
}

/* A file that already has the contents that this update writes is FILE_OURS too. */
enum file_origin managed_directory_get_origin(struct managed_directory *directory, const char *name)
{
    CLEANUP(pointer_free) char *path = path_join(directory->prefix, name);
    bool is_listed = string_map_find(&directory->previous.name_set, name);
    if (is_listed || string_map_find(&directory->next.name_set, name)) {
        CLEANUP(descriptor_close)
        int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        CLEANUP(pointer_free) char *entry = file >= 0 ? read_entry(file, name) : nullptr;
        if (entry && (string_map_find(&directory->previous.entry_set, entry) ||
                      string_map_find(&directory->next.entry_set, entry))) {
            string_map_add(&directory->verified, entry);
            return FILE_OURS;
        }
    }
    enum file_origin origin = managed_file_infer_origin(path);
    return is_listed && origin != FILE_NONE ? FILE_EDITED : origin;
}

bool managed_directory_check(struct managed_directory *directory, const char *name,
                             struct error *error)
{
    CLEANUP(pointer_free) char *path = path_join(directory->prefix, name);
    return managed_file_check(path, managed_directory_get_origin(directory, name),
                              directory->advice, error);
}

static bool is_valid_name(const char *name)
{
    return !strchr("./", name[0]) && !strchr(name, '\n') && !strstr(name, "/../") &&
           !string_ends_with(name, "/..");
}

/* The manifest is untrusted, so a name that leads out of the directory is ignored. */
[[nodiscard]] static bool read_manifest(struct managed_directory *directory,
                                        name_predicate *is_owned, struct error *error)
{
    CLEANUP(pointer_free) char *path = path_join(directory->prefix, MANIFEST_NAME);
    CLEANUP(text_release) struct text manifest = {};
    if (!path_is_file(path))
        return true;
    if (!file_read(path, 256 * MIB, &manifest, error))
        return false;
    if (!string_starts_with(text_get_string(&manifest), MANIFEST_HEADER))
        return fail_at(error, path, 1, "file.unknown-manifest",
                       "not a list that this tilejudge wrote; delete it");
    for (char *remaining = manifest.data, *line; (line = strsep(&remaining, "\n"));)
        if (strlen(line) > NAME_OFFSET && is_valid_name(line + NAME_OFFSET))
            digest_list_add(!is_owned || is_owned(line + NAME_OFFSET) ? &directory->previous
                                                                      : &directory->next,
                            line);
    return true;
}

[[nodiscard]] static bool write_manifest(const struct managed_directory *directory,
                                         bool with_previous, struct error *error)
{
    CLEANUP(text_release) struct text manifest = {};
    text_add(&manifest, MANIFEST_HEADER);
    for (size_t i = 0; i < directory->next.entries.count; i++)
        text_printf(&manifest, "%s\n", directory->next.entries.items[i]);
    for (size_t i = 0; with_previous && i < directory->previous.entries.count; i++)
        text_printf(&manifest, "%s\n", directory->previous.entries.items[i]);
    CLEANUP(pointer_free) char *path = path_join(directory->prefix, MANIFEST_NAME);
    /* Staged, so that a killed run leaves no temporary file among the user's. */
    CLEANUP(pointer_free) char *staged = path_join(directory->staging, MANIFEST_NAME);
    return file_write(staged, manifest.data, manifest.length, error) &&
           (rename(staged, path) == 0 || fail_on_file(error, FILE_WRITE, path));
}

bool managed_directory_init(struct managed_directory *directory, const char *path,
                            name_predicate *is_owned, struct static_message advice,
                            struct error *error)
{
    *directory = (struct managed_directory){.advice = advice};
    if (!directory_make(path, error))
        return false;
    directory->lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory->lock < 0)
        return fail_on_file(error, DIRECTORY_READ, path);
    /* On a file system without locks, a single update still works. */
    flock(directory->lock, LOCK_EX);
    directory->prefix = path_join(path, "");
    directory->staging = path_join(path, STAGING_NAME);
    return read_manifest(directory, is_owned, error) && path_remove(directory->staging, error) &&
           directory_make(directory->staging, error);
}

void managed_directory_release(struct managed_directory *directory)
{
    if (directory->prefix) {
        struct error ignored; /* the next update removes what is left */
        (void)path_remove(directory->staging, &ignored);
        close(directory->lock);
    }
    digest_list_release(&directory->previous);
    digest_list_release(&directory->next);
    string_map_release(&directory->verified);
    strings_release(&directory->staged);
    strings_release(&directory->unverified);
    free(directory->staging);
    free(directory->prefix);
    *directory = (struct managed_directory){};
}

[[nodiscard]] static bool fail_write(const struct managed_directory *directory, const char *name,
                                     struct error *error)
{
    CLEANUP(pointer_free) char *path = path_join(directory->prefix, name);
    return fail_on_file(error, FILE_WRITE, path);
}

int managed_directory_open(struct managed_directory *directory, const char *name,
                           struct error *error)
{
    CLEANUP(pointer_free)
    char *staged = string_printf("%s/%zu", directory->staging, directory->staged.count);
    strings_add(&directory->staged, name);
    string_map_add(&directory->next.name_set, name);
    int descriptor = open(staged, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return descriptor >= 0 || fail_write(directory, name, error) ? descriptor : -1;
}

bool managed_directory_close(struct managed_directory *directory, const char *name, int *descriptor,
                             struct error *error)
{
    CLEANUP(pointer_free) char *entry = read_entry(*descriptor, name);
    bool is_closed = close(*descriptor) == 0;
    *descriptor = -1;
    if (!entry || !is_closed)
        return fail_write(directory, name, error);
    digest_list_add(&directory->next, entry);
    return true;
}

bool managed_directory_add(struct managed_directory *directory, const char *name,
                           const struct text *contents, struct error *error)
{
    if (!is_valid_name(name))
        return fail(error, ERROR_INPUT, "file.invalid-name",
                    "cannot write a file named '%.200s' in %s", name, directory->prefix);
    const char *bytes = text_get_string(contents);
    CLEANUP(pointer_free) char *path = path_join(directory->prefix, name);
    CLEANUP(pointer_free)
    char *entry = string_printf("%s %s", hash_bytes(bytes, contents->length).hex, name);
    digest_list_add(&directory->next, entry);
    if (!string_map_find(&directory->verified, entry) &&
        !managed_directory_check(directory, name, error))
        return false;
    if (string_map_find(&directory->verified, entry) && path_is_file(path))
        return true;
    int descriptor = managed_directory_open(directory, name, error);
    if (descriptor < 0)
        return false;
    bool is_written = file_write_to(descriptor, bytes, contents->length);
    return (close(descriptor) == 0 && is_written) || fail_write(directory, name, error);
}

/* Returns FILE_NONE for a name that was added. */
static enum file_origin get_stale_origin(struct managed_directory *directory, const char *name)
{
    return string_map_find(&directory->next.name_set, name)
               ? FILE_NONE
               : managed_directory_get_origin(directory, name);
}

void managed_directory_retire(struct managed_directory *directory, const char *name)
{
    if (get_stale_origin(directory, name) == FILE_UNVERIFIED)
        strings_add(&directory->unverified, name);
}

void managed_directory_list_edited(struct managed_directory *directory, struct strings *paths)
{
    for (size_t i = 0; i < directory->previous.entries.count; i++) {
        const char *name = directory->previous.entries.items[i] + NAME_OFFSET;
        if (get_stale_origin(directory, name) == FILE_EDITED)
            strings_add_owned(paths, path_join(directory->prefix, name));
    }
}

[[nodiscard]] static bool check_staged_files(struct managed_directory *directory,
                                             struct error *error)
{
    for (size_t i = 0; i < directory->staged.count; i++) {
        const char *name = directory->staged.items[i];
        CLEANUP(pointer_free) char *path = path_join(directory->prefix, name);
        enum file_origin origin = managed_directory_get_origin(directory, name);
        if (!managed_file_check(path, origin, directory->advice, error) ||
            !directory_make_parent(path, error))
            return false;
        if (origin == FILE_UNVERIFIED)
            strings_add(&directory->unverified, name);
    }
    return true;
}

[[nodiscard]] static bool back_up_unverified_files(const struct managed_directory *directory,
                                                   struct error *error)
{
    CLEANUP(pointer_free) char *backups = managed_file_choose_backup(directory->prefix);
    for (size_t i = 0; i < directory->unverified.count; i++) {
        const char *name = directory->unverified.items[i];
        CLEANUP(pointer_free) char *path = path_join(directory->prefix, name);
        CLEANUP(pointer_free) char *backup = path_join(backups, name);
        if (!managed_file_back_up(path, backup, error))
            return false;
    }
    if (directory->unverified.count > 0)
        report_warning("backup", "file.directory-backed-up",
                       "%zu {report has|reports have} no checksum and may have been edited, so "
                       "{it is|they are} kept in %s",
                       directory->unverified.count, backups);
    return true;
}

/* The new file gets the permissions of the one that it replaces. */
[[nodiscard]] static bool install_file(const struct managed_directory *directory, size_t index,
                                       struct error *error)
{
    CLEANUP(pointer_free) char *path = path_join(directory->prefix, directory->staged.items[index]);
    CLEANUP(pointer_free) char *staged = string_printf("%s/%zu", directory->staging, index);
    struct stat previous;
    if (stat(path, &previous) == 0)
        chmod(staged, previous.st_mode & 0777);
    return rename(staged, path) == 0 || fail_on_file(error, FILE_WRITE, path);
}

[[nodiscard]] static bool remove_if_stale(struct managed_directory *directory, const char *name,
                                          struct error *error)
{
    if (get_stale_origin(directory, name) != FILE_OURS)
        return true;
    CLEANUP(pointer_free) char *path = path_join(directory->prefix, name);
    if (!path_remove(path, error))
        return false;
    /* rmdir removes only the subdirectories that are now empty. */
    for (char *slash; (slash = strrchr(path + strlen(directory->prefix), '/')); rmdir(path))
        *slash = '\0';
    return true;
}

bool managed_directory_commit(struct managed_directory *directory, struct error *error)
{
    /* With both sets of digests in the manifest, the next run accepts a half-finished commit. */
    if (!check_staged_files(directory, error) || !back_up_unverified_files(directory, error) ||
        !write_manifest(directory, true, error))
        return false;
    for (size_t i = 0; i < directory->staged.count; i++)
        if (!install_file(directory, i, error))
            return false;
    for (size_t i = 0; i < directory->previous.entries.count; i++)
        if (!remove_if_stale(directory, directory->previous.entries.items[i] + NAME_OFFSET, error))
            return false;
    return write_manifest(directory, false, error);
}

struct other_files {
    struct managed_directory directory;
    struct strings *names;
};

[[nodiscard]] static bool add_if_other(void *context, struct directory_entry *entry, struct error *)
{
    struct other_files *others = context;
    entry->skip = entry->name[0] == '.' || strstr(entry->name, "/.");
    if (!entry->skip && !(entry->status && S_ISDIR(entry->status->st_mode)) &&
        managed_directory_get_origin(&others->directory, entry->name) != FILE_OURS)
        strings_add(others->names, entry->name);
    return true;
}

bool managed_directory_list_others(const char *path, struct strings *names, struct error *error)
{
    CLEANUP(pointer_free) char *prefix = path_join(path, "");
    struct other_files others = {{.prefix = prefix}, names};
    bool ok = read_manifest(&others.directory, nullptr, error) &&
              directory_walk(path, WALK_VISIT_UNREADABLE, add_if_other, &others, error);
    digest_list_release(&others.directory.previous);
    string_map_release(&others.directory.verified);
    return ok;
}
