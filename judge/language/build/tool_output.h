/* Rewrites a compiler's or a runtime's output to use the submitted file names. */
#pragma once

#include "judge/language/build/program.h"

/* The files that the output refers to with a line number. */
struct blamed_files {
    bool student;     /* not counting notes and chains of includes */
    long driver_line; /* the last that is named, or 0 */
};

/* Appends the text with the given names and line numbers of the files, and without the paths that
 * differ from run to run. */
struct blamed_files tool_output_restore(const struct program *program, const struct text *output,
                                        struct text *result);
