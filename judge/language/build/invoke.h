/* Runs a language's commands in the sandbox. */
#pragma once

#include "judge/language/build/program.h"
#include "judge/language/definition/command_template.h"

struct tool_command {
    const struct strings *arguments;
    const struct bindings *lists; /* for the placeholders that are lists; may be nullptr */
    const char *readable_path;    /* may be nullptr */
};

/* Compiles in the program's directory. Appends the compiler's stdout to `run->errors`. */
[[nodiscard]] bool invoke_compiler(const struct program *program, struct sandbox *sandbox,
                                   struct tool_command command, struct program_run *run,
                                   struct error *error);
/* As program_run, but no self-test follows a crash. */
[[nodiscard]] bool invoke_program(const struct program *program, struct sandbox *sandbox,
                                  const struct program_input *input,
                                  const struct sandbox_limits *limits, struct program_run *run,
                                  struct error *error);

struct sandbox_limits get_compiler_limits(const struct language *language);
