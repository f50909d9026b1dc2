#include "setter/export/destination.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/fs/directory_walk.h"
#include "common/fs/file_error.h"
#include "common/fs/files.h"
#include "common/fs/managed_file.h"
#include "common/text/units.h"
#include "setter/export/zip.h"

constexpr size_t MAX_BYTES = 2 * GIB;

[[nodiscard]] static bool load_file(const char *path, const char *name, struct package *package)
{
    struct error ignored;
    return path_is_file(path) &&
           file_read(path, MAX_BYTES, &package_add(package, "%s", name)->bytes, &ignored);
}

static bool directory_is_empty(const char *path)
{
    CLEANUP(strings_release) struct strings names = {};
    struct error ignored;
    return directory_list(path, &names, &ignored) && names.count == 0;
}

struct load_context {
    const struct checksum_location *only; /* nullptr to load every file */
    struct package *package;
};

/* Fails on an entry that no export contains: a symlink, a device or an empty directory. */
[[nodiscard]] static bool load_entry(void *context, struct directory_entry *entry, struct error *)
{
    const struct load_context *load = context;
    if (load->only) {
        entry->skip = entry->depth > 1;
        return !is_checksum_file(load->only, entry->name) ||
               load_file(entry->path, entry->name, load->package);
    }
    if (S_ISDIR(entry->status->st_mode))
        return !directory_is_empty(entry->path);
    return S_ISREG(entry->status->st_mode) && load_file(entry->path, entry->name, load->package);
}

/* Unless `load_all` is set, loads only the checksum file. */
[[nodiscard]] static bool load_existing(const struct destination *destination, bool load_all,
                                        struct package *package)
{
    struct load_context load = {load_all ? nullptr : destination->checksum, package};
    struct error ignored;
    if (destination->kind == DESTINATION_ZIP)
        return zip_unpack(destination->path, load.only, MAX_BYTES, package);
    if (destination->kind == DESTINATION_FILE)
        return load_file(destination->path, destination->checksum->file_name, package);
    return directory_walk(destination->path, 0, load_entry, &load, &ignored);
}

/* Looks for the checksum first, so that a large directory of the user's is never read. */
static enum file_origin get_origin(const struct destination *destination)
{
    if (directory_is_empty(destination->path))
        return FILE_NONE;
    CLEANUP(package_release) struct package marker = {}, existing = {};
    if (!load_existing(destination, false, &marker) ||
        !package_has_checksum(&marker, destination->checksum))
        return FILE_FOREIGN;
    bool intact = load_existing(destination, true, &existing) &&
                  package_is_intact(&existing, destination->checksum);
    return intact ? FILE_OURS : FILE_EDITED;
}

[[nodiscard]] static bool check_replaceable(const struct destination *destination,
                                            struct error *error)
{
    static const struct static_message advice =
        STATIC_MESSAGE("file.export-elsewhere", "move it away, or choose another --out");
    return managed_file_check(destination->path, get_origin(destination), advice, error);
}

static bool is_current_directory(const struct stat *status)
{
    struct stat current;
    return stat(".", &current) == 0 && current.st_dev == status->st_dev &&
           current.st_ino == status->st_ino;
}

bool destination_check(const struct destination *destination, struct error *error)
{
    const char *path = destination->path;
    struct stat status;
    if (destination->kind == DESTINATION_STDOUT)
        return true;
    if (stat(path, &status) != 0) {
        if (errno != ENOENT)
            return fail_on_file(error, FILE_WRITE, path);
        return lstat(path, &status) != 0 || fail(error, ERROR_INPUT, "export.dangling-link",
                                                 "%s is a dangling symbolic link", path);
    }
    if (destination->kind != DESTINATION_DIRECTORY) {
        if (S_ISDIR(status.st_mode))
            return fail(error, ERROR_INPUT, "export.out-is-directory",
                        "%s is a directory, and this export is a file", path);
        return !S_ISREG(status.st_mode) || status.st_size == 0 ||
               check_replaceable(destination, error);
    }
    if (!S_ISDIR(status.st_mode))
        return fail(error, ERROR_INPUT, "export.out-is-file",
                    "%s is a file, and this export is a directory", path);
    if (is_current_directory(&status))
        return fail(error, ERROR_INPUT, "export.out-is-current",
                    "an export cannot replace the current directory; choose another --out");
    return check_replaceable(destination, error);
}

/* Sets each execute bit whose read bit is set. */
[[nodiscard]] static bool make_executable(const char *path, struct error *error)
{
    struct stat status;
    return (stat(path, &status) == 0 &&
            chmod(path, (status.st_mode & 0777) | (status.st_mode & 0444) >> 2) == 0) ||
           fail_errno(error, "export.cannot-chmod", "cannot make %s executable", path);
}

[[nodiscard]] static bool fill_directory(const char *directory, const struct package *package,
                                         struct error *error)
{
    for (size_t i = 0; i < package->count; i++) {
        const struct package_file *file = package->files[i];
        CLEANUP(pointer_free) char *path = path_join(directory, file->name);
        if (!directory_make_parent(path, error) ||
            !file_write(path, text_get_string(&file->bytes), file->bytes.length, error) ||
            (file->executable && !make_executable(path, error)))
            return false;
    }
    return true;
}

/* Renames `path`, if it exists, to `backup_path`, and `new_path` to `path`. Rolls back on failure.
 */
[[nodiscard]] static bool replace_directory(const char *new_path, const char *path,
                                            const char *backup_path, struct error *error)
{
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (exists &&
        (chmod(new_path, existing.st_mode & 07777) != 0 || rename(path, backup_path) != 0))
        return fail_errno(error, "export.cannot-replace", "cannot replace %s", path);
    if (rename(new_path, path) == 0)
        return true;
    fail_on_file(error, FILE_WRITE, path);
    if (exists && rename(backup_path, path) != 0)
        return fail_within(error, "the previous export is kept in %s", backup_path);
    return false;
}

[[nodiscard]] static bool write_directory(const struct destination *destination, const char *path,
                                          const struct package *package, struct error *error)
{
    CLEANUP(pointer_free) char *parent = path_copy_dirname(path);
    CLEANUP(pointer_free) char *staging = path_join(parent, ".tilejudge-export.XXXXXX");
    if (!mkdtemp(staging))
        return fail_on_file(error, FILE_WRITE, path);
    CLEANUP(pointer_free) char *new_path = path_join(staging, "new");
    CLEANUP(pointer_free) char *backup_path = path_join(staging, "old");
    bool ok = fill_directory(new_path, package, error) && destination_check(destination, error) &&
              replace_directory(new_path, path, backup_path, error);
    struct error ignored;
    bool is_only_copy = path_is_directory(backup_path) && !path_is_directory(path);
    if (!is_only_copy)
        (void)path_remove(staging, &ignored);
    return ok;
}

/* Resolves a link, so that its target is replaced and the link itself stays. */
static char *resolve_path(const char *path)
{
    char *real =
        path_is_stream(path) && !path_is_directory(path) ? nullptr : realpath(path, nullptr);
    return real ? real : string_copy(path);
}

bool destination_write(const struct destination *destination, const struct package *package,
                       struct error *error)
{
    const struct text *bytes = &package->files[0]->bytes;
    if (destination->kind == DESTINATION_STDOUT)
        return file_write_to(STDOUT_FILENO, bytes->data, bytes->length) ||
               fail_errno(error, "export.cannot-write-stdout", "cannot write to standard output");
    if (!directory_make_parent(destination->path, error))
        return false;
    CLEANUP(pointer_free) char *path = resolve_path(destination->path);
    if (destination->kind == DESTINATION_DIRECTORY)
        return write_directory(destination, path, package, error);
    CLEANUP(text_release) struct text zip = {};
    if (destination->kind == DESTINATION_ZIP) {
        if (!zip_pack(package, &zip, error))
            return false;
        bytes = &zip;
    }
    return destination_check(destination, error) &&
           file_write(path, bytes->data, bytes->length, error);
}
