/* Lists a class's directory or archive, opening the archives inside it. */
#pragma once

#include "class/intake/class_files.h"
#include "class/intake/directory_reader.h"
#include "judge/language/definition/language.h"

/* Adds every entry except junk to `files`. `languages` determines which files are sources, and
 * `excluded` is as for directory_read. A student's bad archive becomes a refused file; only a bad
 * `path` is an error. */
[[nodiscard]] bool unpack_class(struct class_files *files, const char *path,
                                const struct languages *languages,
                                const char *const excluded[MAX_EXCLUDED], struct error *error);
