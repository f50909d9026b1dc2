/* Reads a zip, tar, 7z or RAR archive.
 *
 * The parsers of these formats are large, and the bytes are a student's. So each archive is parsed
 * in a confined process of its own, which sends the entries through a pipe. A parser that crashes
 * or is exploited can corrupt only the entries of that one archive. */
#pragma once

#include "class/intake/entry.h"

/* Visits the entries of the archive that is open as `file`. Damage may show only after the last
 * entry; the caller must then discard them all. A bad archive is ERROR_INPUT. */
[[nodiscard]] bool archive_read(int file, int cpu_seconds, const struct entry_visitor *visitor,
                                struct error *error);
