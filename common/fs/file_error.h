/* Errors for a file or directory that a user named, which can be shown in the reader's language. */
#pragma once

#include "common/error.h"

enum file_action { FILE_READ, FILE_WRITE, DIRECTORY_READ, DIRECTORY_MAKE };

/* Like fail_errno, with a message such as "cannot read a.c: No such file or directory". */
#define fail_on_file(error, action, path) error_to_false(error_set_on_file(error, action, path))

struct error *error_set_on_file(struct error *error, enum file_action action, const char *path);
