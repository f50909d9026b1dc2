/* The extensions of file names, where that of "a.tar.gz" is ".tar.gz". */
#pragma once

#include <stddef.h>

/* A zip, 7z, RAR or tar, compressed or not. */
bool name_is_archive(const char *name);
/* The length of a file's name without its extension. */
size_t name_get_stem_length(const char *name);
/* Whether `name` without its extension is in the nullptr-terminated `stems`, ignoring case. */
bool name_has_stem(const char *name, const char *const stems[]);
