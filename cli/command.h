/* What every command shares. A file cli/commands/NAME.c defines `NAME_command`, and the Makefile
 * lists it for main. */
#pragma once

#include <argp.h>

#include "common/cleanup.h"
#include "common/os/terminal.h"

/* The headings of `tilejudge --help`. */
enum section { SECTION_GRADING, SECTION_SERVICE, SECTION_BOARDS, SECTION_SETTING, SECTION_OTHER };

struct command {
    const char *name;
    const char *summary;
    enum section section;
    /* argv[0] is "tilejudge NAME". */
    enum status (*run)(int argc, char **argv);
};

/* The keys of options that have no letter start here. */
constexpr int FIRST_LONG_OPTION = 256;

/* Replaces this process with `path`. On failure, prints the error and returns the exit status. */
enum status execute_program(const char *path, char **argv);

/* argp_error in the reader's language. The id and the format are as for message_add. */
void usage_error(struct argp_state *state, const char *id, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Exits with a usage error that names `option`, unless `ok`. */
void require_option(struct argp_state *state, const char *option, bool ok,
                    const struct error *error);
/* Returns `text`. If it is empty, exits with the usage error "OPTION needs WHAT". */
const char *require_nonempty(struct argp_state *state, const char *option, const char *what,
                             const char *text);

/* These exit with a usage error if the text is invalid. */

/* An integer from 1 to `max`. */
long parse_count(struct argp_state *state, const char *option, const char *text, long max);
/* The index of `word` among `names`; `what` is for the message. */
int parse_choice(struct argp_state *state, const char *option, const char *const names[],
                 const char *what, const char *word);
int64_t parse_duration_option(struct argp_state *state, const char *option, const char *text);
int64_t parse_size_option(struct argp_state *state, const char *option, const char *text);
int parse_jobs(struct argp_state *state, const char *text);
/* The default case of a parser whose command takes one PROBLEM. */
error_t parse_problem_argument(int key, const char *value, struct argp_state *state,
                               const char **problem);
