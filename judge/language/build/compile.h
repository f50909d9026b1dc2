/* Stages and compiles a submission. */
#pragma once

#include "judge/language/build/program.h"
#include "judge/language/source/build_spec.h"

/* As program_build, but a failed compile is always CE: nothing checks that the toolchain works. */
[[nodiscard]] bool program_compile(struct program *program, struct sandbox *sandbox,
                                   const struct build_request *request, struct error *error);
