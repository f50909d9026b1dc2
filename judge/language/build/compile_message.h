/* The message for a failed compile. */
#pragma once

#include "judge/language/build/program.h"
#include "judge/language/source/build_spec.h"

/* Sets the program's `errors` and `message`. The message gives the limit that was met, the likely
 * fixes, then the start of the compiler's text. What matters most comes first, since a report may
 * cut it. */
void compile_message_set(struct program *program, const struct build_request *request,
                         const struct program_run *compile);
