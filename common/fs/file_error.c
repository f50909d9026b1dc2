#include "common/fs/file_error.h"

#include <errno.h>

#include "common/cleanup.h"

struct error *error_set_on_file(struct error *error, enum file_action action, const char *path)
{
    int error_number = errno;
    enum error_code code = error_classify_errno(error_number);
    CLEANUP(message_release) struct message detail = {};
    message_add_errno(&detail, error_number);
    errno = error_number;
    if (action == FILE_READ)
        fail(error, code, "file.cannot-read", "cannot read %s: %p", path, NESTED(&detail));
    else if (action == FILE_WRITE)
        fail(error, code, "file.cannot-write", "cannot write %s: %p", path, NESTED(&detail));
    else if (action == DIRECTORY_READ)
        fail(error, code, "file.cannot-list", "cannot read the directory %s: %p", path,
             NESTED(&detail));
    else
        fail(error, code, "file.cannot-make", "cannot create the directory %s: %p", path,
             NESTED(&detail));
    return error;
}
