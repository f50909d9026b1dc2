#include <signal.h>

#include "cli/service/commands.h"
#include "cli/start.h"
#include "common/listener.h"
#include "service/course/description.h"
#include "service/process.h"
#include "service/store/tokens.h"

/* For the service's own use: see description.h. */
static enum status run_describe(int argc, char **argv)
{
    if (argc != 2)
        return STATUS_BAD_INPUT;
    listener_set(nullptr);
    json_print(stdout, problem_describe(argv[1]));
    return STATUS_OK;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        enum status (*run)(int argc, char **argv);
    } commands[] = {{"serve", run_serve},
                    {"worker", run_worker},
                    {"token", run_token},
                    {"submit", run_submit},
                    {"describe", run_describe}};
    process_end_with_parent();
    enum status status = start_program(&argc, argv);
    if (status != STATUS_OK)
        return (int)status;
    signal(SIGPIPE, SIG_IGN); /* a closed log or connection must not end the process */
    struct error error;
    if (sodium_init() < 0) {
        fail(&error, ERROR_INTERNAL, "command.no-libsodium", "cannot start libsodium");
        return (int)report_error(&error);
    }
    for (size_t i = 0; argc > 1 && i < COUNT_OF(commands); i++) {
        if (!string_equals(argv[1], commands[i].name))
            continue;
        static char title[64];
        snprintf(title, sizeof title, "tilejudge %s", commands[i].name);
        argv[1] = title;
        return (int)commands[i].run(argc - 1, argv + 1);
    }
    fail(&error, ERROR_INPUT, "usage.service-program",
         "run this program as tilejudge serve, worker, token or submit");
    return (int)report_error(&error);
}
