/* Formats a result for `tilejudge run`. */
#pragma once

#include "sandbox/sandbox.h"

/* Appends one line of JSON. It contains no untrusted text, so nothing needs escaping. */
void report_add_json(struct text *text, const struct sandbox_result *result);
/* Appends a line such as "MLE: over the memory limit (12 ms, 64.2 MiB)". */
void report_add_summary(struct text *text, const struct sandbox_result *result);
