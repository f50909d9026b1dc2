/* The links and images of a statement: which are safe, and which files they need. */
#pragma once

#include "judge/problem/statement.h"

/* Edits `markdown`, which was read from `path`. The URL of a link that could run a script is
 * removed. An image in `directory` is loaded into `statements`, and its URL becomes its `name`.
 * Each removed link and omitted image gets a warning. */
[[nodiscard]] bool statement_resolve_links(struct statements *statements, const char *directory,
                                           const char *path, struct text *markdown,
                                           struct error *error);
