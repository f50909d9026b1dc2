#include "common/fs/within_directory.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/fs/file_error.h"
#include "common/fs/files.h"

bool path_is_within(const char *path, const char *directory)
{
    size_t length = string_equals(directory, "/") ? 0 : strlen(directory);
    return strncmp(path, directory, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool file_read_within(const char *directory, const char *name, size_t max, struct text *contents,
                      struct error *error)
{
    CLEANUP(pointer_free) char *path = path_join(directory, name);
    CLEANUP(pointer_free) char *real_directory = realpath(directory, nullptr);
    CLEANUP(pointer_free) char *real_path = real_directory ? realpath(path, nullptr) : nullptr;
    if (!real_path)
        return fail_on_file(error, FILE_READ, path);
    if (!path_is_within(real_path, real_directory))
        return fail(error, ERROR_INPUT, "file.outside-directory",
                    "%s lies outside the directory %s", path, directory);
    if (!path_is_file(real_path))
        return fail(error, ERROR_INPUT, "file.not-regular", "%s is not a regular file", path);
    return file_read(real_path, max, contents, error);
}
