/* Reads a class from a directory on disk. */
#pragma once

#include "class/intake/entry.h"

constexpr int MAX_EXCLUDED = 3;

/* Visits everything under `root`, without following links or entering junk directories. Skips the
 * `excluded` paths, each of which may be nullptr or nonexistent. */
[[nodiscard]] bool directory_read(const char *root, const char *const excluded[MAX_EXCLUDED],
                                  const struct entry_visitor *visitor, struct error *error);
