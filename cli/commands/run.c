#include "cli/command.h"
#include "sandbox/sandbox.h"

/* The options are those of tilejudge-run, in sandbox/cli/main.c. */
static enum status run(int, char **argv)
{
    struct error error;
    CLEANUP(pointer_free) char *runner = nullptr;
    return sandbox_find_runner(&runner, &error) ? execute_program(runner, argv)
                                                : report_error(&error);
}

const struct command run_command = {"run", "run one program in the sandbox, under limits",
                                    SECTION_GRADING, run};
