/* Tests come only from puzzle.yaml, so a file that a user adds to data/ is ignored. These functions
 * warn about such files. */
#pragma once

#include "common/i18n/message.h"
#include "judge/problem/problem.h"

/* Appends a warning, or nothing if `build` wrote every file or a group's `files` takes it. */
[[nodiscard]] bool unexpected_files_describe(const struct problem *problem, struct message *message,
                                             struct error *error);
/* Reports that message as the warning "stray-data". A failure to list data/ is also only a warning,
 * since no test is read from there. */
void unexpected_files_warn(const struct problem *problem);
