/* Resolves a command line into the `argv` and `readable` lists of a request. */
#pragma once

#include "common/error.h"
#include "common/text/strings.h"

struct command_lookup {
    struct strings argv;
    struct strings readable;
    bool is_interpreter;
};

/* Makes `path` readable. Call it before command_lookup_set_command. */
[[nodiscard]] bool command_lookup_expose(struct command_lookup *command, const char *path,
                                         struct error *error);
/* Resolves the program, on PATH if its name has no slash. For an interpreter, also exposes its lib
 * directory and the script. Arguments that name an exposed path are made absolute, because the run
 * has another working directory. */
[[nodiscard]] bool command_lookup_set_command(struct command_lookup *command,
                                              char *const arguments[], struct error *error);
void command_lookup_release(struct command_lookup *command);
