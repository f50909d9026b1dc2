/* The files of single students in a class's output directory: their reports and sources/. */
#pragma once

#include "class/students.h"
#include "common/fs/managed_directory.h"
#include "common/string_map.h"

/* Returns a file name without extension, for the caller to free: the letters and digits of `name`,
 * then its hash. So it is independent of other students, and unique even if file names ignore case.
 * It is added to `used_stems`; a repeated name gets a numeric suffix. */
char *student_make_stem(struct string_map *used_stems, const char *name);

/* Fills the empty list with a directory name for each student: the letters and digits of the name,
 * and of the id where two names would be the same. */
void source_directories_assign_names(const struct students *students, struct strings *names);

/* Stages sources/NAME/ with the graded files, as JPlag, Dolos and MOSS take them. */
[[nodiscard]] bool source_directory_add(struct managed_directory *out, const char *name,
                                        const struct sources *sources, struct error *error);

#define SOURCES_DIRECTORY "sources"
