/* Notes on lost points that no visible failed test explains. */
#pragma once

#include "judge/grade/record.h"

/* Appends a note if group `index` is hidden and failed, or has tests that --stop-early skipped.
 * Uses only data that a student may see. */
void explain_group(struct message *note, const struct submission_record *record, size_t index);
