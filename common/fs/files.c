#include "common/fs/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/fs/file_error.h"
#include "common/text/units.h"

/* Followed by the writer's process id, a dash and a serial number. */
#define TEMPORARY_PREFIX ".draft-"

static bool is_standard_input(const char *path)
{
    return !path || string_equals(path, "-");
}

const char *file_get_label(const char *path)
{
    return is_standard_input(path) ? "standard input" : path;
}

bool file_read_from(int descriptor, const char *name, size_t max, struct text *contents,
                    struct error *error)
{
    size_t start = contents->length;
    for (;;) {
        size_t length = contents->length;
        size_t chunk_size = length - start < 4096 ? 4096 : 65536;
        ssize_t count = read(descriptor, text_extend(contents, chunk_size), chunk_size);
        text_truncate(contents, length + (count > 0 ? (size_t)count : 0));
        if (count == 0)
            return true;
        if (count < 0 && errno != EINTR)
            return fail_on_file(error, FILE_READ, name);
        if (contents->length - start > max)
            return fail_at(error, name, 0, "file.too-large", "larger than the limit of %s",
                           format_size((int64_t)max).text);
    }
}

bool file_read(const char *path, size_t max, struct text *contents, struct error *error)
{
    if (is_standard_input(path))
        return file_read_from(STDIN_FILENO, file_get_label(path), max, contents, error);
    CLEANUP(descriptor_close) int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_on_file(error, FILE_READ, path);
    return file_read_from(descriptor, path, max, contents, error);
}

bool file_write_to(int descriptor, const void *bytes, size_t count)
{
    for (size_t offset = 0; offset < count;) {
        ssize_t written = write(descriptor, (const char *)bytes + offset, count - offset);
        if (written < 0 && errno != EINTR)
            return false;
        offset += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool file_write(const char *path, const void *bytes, size_t count, struct error *error)
{
    CLEANUP(atomic_file_release) struct atomic_file file = {};
    return atomic_file_init(&file, path, error) &&
           (file_write_to(fileno(file.stream), bytes, count) ||
            fail_on_file(error, FILE_WRITE, path)) &&
           atomic_file_commit(&file, error);
}

[[nodiscard]] static FILE *open_temporary(struct atomic_file *file)
{
    static atomic_uint serial;
    CLEANUP(pointer_free) char *directory = path_copy_dirname(file->path);
    FILE *stream = nullptr;
    do {
        free(file->temporary);
        file->temporary = string_printf("%s/" TEMPORARY_PREFIX "%d-%u", directory, (int)getpid(),
                                        atomic_fetch_add(&serial, 1));
        stream = fopen(file->temporary, "wxe");
    } while (!stream && errno == EEXIST);
    return stream;
}

bool atomic_file_init(struct atomic_file *file, const char *path, struct error *error)
{
    *file = (struct atomic_file){.path = string_copy(path)};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    bool in_place = exists && (path_is_stream(path) || !S_ISREG(old.st_mode));
    if (in_place)
        fflush(stdout); /* `path` may be the same file, which the buffer would overwrite later */
    file->stream = in_place ? fopen(path, "ae") : open_temporary(file);
    if (!file->stream) {
        fail_on_file(error, FILE_WRITE, path);
        atomic_file_release(file);
        return false;
    }
    if (exists && !in_place)
        fchmod(fileno(file->stream), old.st_mode & 0777);
    return true;
}

bool atomic_file_commit(struct atomic_file *file, struct error *error)
{
    bool is_flushed = fflush(file->stream) == 0 && !ferror(file->stream);
    bool ok = fclose(TAKE_POINTER(file->stream)) == 0 && is_flushed &&
              (!file->temporary || rename(file->temporary, file->path) == 0);
    if (ok)
        pointer_free(&file->temporary);
    else
        fail_on_file(error, FILE_WRITE, file->path);
    atomic_file_release(file);
    return ok;
}

void atomic_file_release(struct atomic_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary)
        unlink(file->temporary);
    free(file->temporary);
    free(file->path);
    *file = (struct atomic_file){};
}

bool directory_make(const char *path, struct error *error)
{
    CLEANUP(pointer_free) char *prefix = string_copy(path);
    size_t length = strlen(path);
    for (size_t end = length ? 1 : 0; end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        prefix[end] = '\0';
        if (!path_is_directory(prefix) && mkdir(prefix, 0777) != 0) {
            fail_on_file(error, DIRECTORY_MAKE, prefix);
            if (!path_is_directory(prefix)) /* another process may have just created it */
                return false;
        }
        prefix[end] = path[end];
    }
    return true;
}

bool directory_make_parent(const char *path, struct error *error)
{
    CLEANUP(pointer_free) char *parent = path_copy_dirname(path);
    return directory_make(parent, error);
}

bool directory_list(const char *path, struct strings *names, struct error *error)
{
    DIR *directory = opendir(path);
    if (!directory)
        return fail_on_file(error, DIRECTORY_READ, path);
    struct dirent *entry;
    for (errno = 0; (entry = readdir(directory)); errno = 0)
        if (!string_equals(entry->d_name, ".") && !string_equals(entry->d_name, ".."))
            strings_add(names, entry->d_name);
    bool ok = errno == 0 || fail_on_file(error, DIRECTORY_READ, path);
    closedir(directory);
    strings_sort(names);
    return ok;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    return remove(path);
}

bool path_remove(const char *path, struct error *error)
{
    return nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT ||
           fail_errno(error, "file.cannot-remove", "cannot remove %s", path);
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_stream(const char *path)
{
    return string_starts_with(path, "/dev/std") || string_starts_with(path, "/dev/fd/") ||
           string_starts_with(path, "/proc/");
}

char *path_join(const char *directory, const char *name)
{
    return string_printf("%s%s%s", directory, string_ends_with(directory, "/") ? "" : "/", name);
}

/* dirname and basename write to their argument and may return static text. */
static char *copy_path_part(const char *path, char *(*part)(char *))
{
    CLEANUP(pointer_free) char *scratch = string_copy(path);
    return string_copy(part(scratch));
}

char *path_copy_dirname(const char *path)
{
    return copy_path_part(path, dirname);
}

char *path_copy_basename(const char *path)
{
    return copy_path_part(path, basename);
}
