/* Copies a run's input file into its working directory, and its output file out. */
#pragma once

#include "sandbox/sandbox.h"

/* Creates the request's input file, if it names one, in the empty `directory`. Sets `size`. */
[[nodiscard]] bool run_files_copy_in(const struct sandbox_request *request, int directory,
                                     int64_t *size, struct error *error);
/* Looks at the request's output file once the program has ended. It is copied only if it is a
 * regular file within the output limit. */
[[nodiscard]] bool run_files_copy_out(const struct sandbox_request *request, int directory,
                                      enum output_file_state *state, struct error *error);
