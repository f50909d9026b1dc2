#include "cli/command.h"

#include "common/os/parallel.h"
#include "common/text/choice.h"
#include "common/text/units.h"

enum status execute_program(const char *path, char **argv)
{
    execv(path, argv);
    struct error error;
    fail(&error, ERROR_INTERNAL, "process.cannot-start", "cannot start %s: %s", path,
         strerror(errno));
    return report_error(&error);
}

void usage_error(struct argp_state *state, const char *id, const char *format, ...)
{
    CLEANUP(text_release) struct text text = {};
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&text, id, format, arguments);
    va_end(arguments);
    argp_error(state, "%s", text_get_string(&text));
}

void require_option(struct argp_state *state, const char *option, bool ok,
                    const struct error *error)
{
    if (ok)
        return;
    CLEANUP(message_release) struct message message = error_to_message(error);
    CLEANUP(pointer_free) char *text = message_translate_printable(&message, false);
    argp_error(state, "%s: %s", option, text);
}

const char *require_nonempty(struct argp_state *state, const char *option, const char *what,
                             const char *text)
{
    if (!*text)
        argp_error(state, "%s needs %s", option, what);
    return text;
}

long parse_count(struct argp_state *state, const char *option, const char *text, long max)
{
    struct error error;
    long count = 1;
    require_option(state, option, parse_number(text, 1, max, &count, &error), &error);
    return count;
}

int parse_choice(struct argp_state *state, const char *option, const char *const names[],
                 const char *what, const char *word)
{
    struct error error;
    int index = 0;
    require_option(state, option, choice_parse(names, word, what, &index, &error), &error);
    return index;
}

int64_t parse_duration_option(struct argp_state *state, const char *option, const char *text)
{
    struct error error;
    int64_t milliseconds = 0;
    require_option(state, option, parse_duration(text, &milliseconds, &error), &error);
    return milliseconds;
}

int64_t parse_size_option(struct argp_state *state, const char *option, const char *text)
{
    struct error error;
    int64_t bytes = 0;
    require_option(state, option, parse_size(text, &bytes, &error), &error);
    return bytes;
}

int parse_jobs(struct argp_state *state, const char *text)
{
    return (int)parse_count(state, "--jobs", text, MAX_JOBS);
}

error_t parse_problem_argument(int key, const char *value, struct argp_state *state,
                               const char **problem)
{
    if (key == ARGP_KEY_NO_ARGS)
        usage_error(state, "usage.no-problem",
                    "name a problem: a directory, or one that 'tilejudge problems' lists");
    if (key != ARGP_KEY_ARG || *problem)
        return ARGP_ERR_UNKNOWN;
    *problem = value;
    return 0;
}
