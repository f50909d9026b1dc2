/* The commands that a diagnosis suggests, ready to paste into a POSIX shell. */
#pragma once

#include "judge/grade/grader.h"

/* Replaces `record->diagnosis.commands`, with the paths `problem` and `source` as their arguments.
 * Only longer-paths has commands. */
void suggest_commands(struct submission_record *record, const struct grader *grader,
                      const char *problem, const char *source);
