/* Each function fills `diagnosis` and returns true if its pattern matches the failures. */
#pragma once

#include "judge/grade/diagnosis/observations.h"

/* The program fails exactly one class of boards: unsolvable, solved, one blank position, or deep.
 */
bool find_board_pattern(const struct observations *observations, struct diagnosis *diagnosis);

/* These depend on the output and not on the boards. */
bool find_ignored_input(const struct observations *observations, struct diagnosis *diagnosis);
bool find_longer_paths(const struct observations *observations, struct diagnosis *diagnosis);
/* Runs the program again on a few of the failed cases. */
bool find_later_cases(const struct observations *observations, struct grader *grader, int slot,
                      const struct built_submission *built, struct diagnosis *diagnosis);
