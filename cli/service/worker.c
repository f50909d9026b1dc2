#include "service/worker/worker.h"

#include "cli/service/arguments.h"
#include "cli/service/commands.h"
#include "common/os/cpu_quota.h"
#include "common/text/units.h"
#include "sandbox/sandbox.h"

enum {
    OPTION_SERVER = FIRST_LONG_OPTION,
    OPTION_LANGUAGE,
    OPTION_HIDE,
    OPTION_CACHE,
    OPTION_EXPOSE
};

static const struct argp_option option_table[] = {
    {"server", OPTION_SERVER, "URL", 0, "The service's address", 0},
    {"jobs", 'j', "N", 0, "Grade N submissions at once, on N cores (default: all cores)", 0},
    {"language", OPTION_LANGUAGE, "NAME", 0,
     "Take only this language; may be repeated (default: all that work here)", 0},
    {"hide", OPTION_HIDE, "PATH", 0,
     "Keep this file or directory from submissions, even within a toolchain's; may be repeated", 0},
    {"cache", OPTION_CACHE, "SIZE", 0, "Keep at most this much of generated tests (default: 1GiB)",
     0},
    {SANDBOX_EXPOSE_FLAG, OPTION_EXPOSE, nullptr, 0,
     "Run even where nothing can stop a program from reading and changing your files", 0},
    {},
};

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct worker_options *options = state->input;
    switch (key) {
    case OPTION_SERVER:
        options->server = value;
        return 0;
    case 'j':
        options->jobs = parse_jobs(state, value);
        return 0;
    case OPTION_LANGUAGE:
        strings_add(&options->languages, value);
        return 0;
    case OPTION_HIDE:
        strings_add(&options->hidden, value);
        return 0;
    case OPTION_CACHE:
        options->cache_bytes = parse_size_option(state, "--cache", value);
        return 0;
    case OPTION_EXPOSE:
        options->expose_files = true;
        return 0;
    case ARGP_KEY_END:
        if (!options->server)
            usage_error(state, "usage.no-server", "give the service's address with --server");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = option_table,
    .parser = parse_option,
    .doc = "Grades a service's submissions on this machine, until it is stopped. Its token, from "
           "'tilejudge token COURSE NAME --role worker', is in TILEJUDGE_TOKEN.\v"
           "Examples:\n"
           "  tilejudge worker --server https://judge.example.edu\n"
           "  tilejudge worker --server http://127.0.0.1:8080 --jobs 2 --language java",
};

enum status run_worker(int argc, char **argv)
{
    struct worker_options options = {.jobs = get_default_job_count(), .cache_bytes = GIB};
    argp_parse(&parser, argc, argv, 0, nullptr, &options);
    struct error error;
    CLEANUP(pointer_free) char *token = take_token(&error);
    options.token = token;
    bool ok = token && worker_run(&options, &error);
    strings_release(&options.languages);
    strings_release(&options.hidden);
    return ok ? STATUS_OK : report_error(&error);
}
