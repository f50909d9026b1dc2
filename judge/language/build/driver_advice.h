/* Explains a mismatch between a student's code and the problem's driver. */
#pragma once

#include "judge/language/build/tool_output.h"

/* Adds a sentence if the restored `output` of a failed compile or run shows a missing name or a
 * wrong call in the driver, and no fault in the student's own lines. Returns whether it did. */
bool driver_advice_add(struct message *message, const struct program *program,
                       const struct text *output, struct blamed_files blamed);
