/* Writes a report to a path that the user names, under the policy of managed_file.h. The report
 * gets a checksum of itself near its start, as a comment or a JSON member. */
#pragma once

#include "common/error.h"
#include "common/text/text.h"

/* Fails if `path` must not be replaced. Call it before slow work. A nullptr `path` passes. */
[[nodiscard]] bool report_file_check(const char *path, struct error *error);
/* Checks again, and writes `report`, which is HTML, XML or a JSON object. If `path` is a symbolic
 * link, its target is replaced. */
[[nodiscard]] bool report_file_write(const char *path, const struct text *report,
                                     struct error *error);
