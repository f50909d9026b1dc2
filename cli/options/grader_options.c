#include "cli/options/grader_options.h"

#include "cli/command.h"
#include "common/os/cpu_quota.h"

enum {
    OPTION_LANGUAGE = FIRST_LONG_OPTION,
    OPTION_MAIN,
    OPTION_LENIENT,
    OPTION_TIME,
    OPTION_MEMORY,
    OPTION_EXPOSE,
};

static const struct argp_option options[] = {
    {"jobs", 'j', "N", 0,
     "Run N programs at once, at most one a core (default: all cores, within the CPU quota)", 0},
    {"language", OPTION_LANGUAGE, "NAME", 0,
     "The language, if not the one that the extension stands for; 'tilejudge doctor' lists them",
     0},
    {"main", OPTION_MAIN, "PATTERN", 0,
     "The entry file of a submission with several, as in solver.py or 'lab*.c'", 0},
    {"lenient", OPTION_LENIENT, nullptr, 0,
     "Retry a failed compile with other standards and with the usual headers", 0},
    {"time", OPTION_TIME, "TIME", 0, "Replace the problem's time limit, as in 500ms", 0},
    {"memory", OPTION_MEMORY, "SIZE", 0, "Replace the problem's memory limit, as in 128MiB", 0},
    {SANDBOX_EXPOSE_FLAG, OPTION_EXPOSE, nullptr, 0,
     "Run even where nothing can stop a program from reading and changing your files", 0},
    {},
};

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct grader_options *grader = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        grader->jobs = get_default_job_count();
        return 0;
    case 'j':
        grader->jobs = parse_jobs(state, value);
        return 0;
    case OPTION_LANGUAGE:
        grader->language = value;
        return 0;
    case OPTION_MAIN:
        grader->main = value;
        return 0;
    case OPTION_LENIENT:
        grader->lenient = true;
        return 0;
    case OPTION_TIME:
        grader->time_ms = parse_duration_option(state, "--time", value);
        return 0;
    case OPTION_MEMORY:
        grader->memory_bytes = parse_size_option(state, "--memory", value);
        return 0;
    case OPTION_EXPOSE:
        grader->expose_files = true;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const struct argp grader_options_argp = {.options = options, .parser = parse_option};
