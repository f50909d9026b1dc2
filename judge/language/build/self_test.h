/* Building and running a submission so that a broken toolchain is never the student's fault. After
 * a failure, a correct program is built and run. If that fails too, the result is a judge error. */
#pragma once

#include "judge/language/build/program.h"
#include "judge/language/source/build_spec.h"

/* False only for a judge error, such as a toolchain that is missing or cannot build a correct
 * program. */
[[nodiscard]] bool program_build(struct program *program, struct sandbox *sandbox,
                                 const struct build_request *request, struct error *error);

/* The limits apply as given, so the caller adds the language's allowance. A runtime's own
 * out-of-memory exit is MLE. False only for a judge error. */
[[nodiscard]] bool program_run(const struct program *program, struct sandbox *sandbox,
                               const struct program_input *input,
                               const struct sandbox_limits *limits, struct program_run *run,
                               struct error *error);

struct sandbox_limits self_test_get_limits(const struct language *language);
/* Builds and runs the language's own correct program. False, with a judge error, if that fails. */
[[nodiscard]] bool language_run_self_test(const struct language *language, struct sandbox *sandbox,
                                          struct error *error);
