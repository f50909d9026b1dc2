/* Paths from students' archives, in which both '/' and '\' separate components. */
#pragma once

#include "common/text/text.h"

/* Whether any component of `path` is hidden, or was left by an operating system or a build tool, as
 * __MACOSX and node_modules are. */
bool name_is_junk(const char *path);
/* Whether the path is absolute or has a ".." in it. */
bool name_escapes_directory(const char *path);

/* Appends the components of the UTF-8 `path` to `clean`, joined by '/'. Drops empty components,
 * "." and "..", and byte-order marks at the start of a component. */
void text_add_clean_path(struct text *clean, const char *path);

const char *name_get_basename(const char *path);
