#include "service/process.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/listener.h"
#include "common/os/install_paths.h"
#include "common/os/subprocess.h"

#define PARENT_VARIABLE "TILEJUDGE_PARENT"

static struct strings build_environment(const char *token)
{
    struct strings environment = {};
    for (char **entry = environ; *entry; entry++)
        if (!string_starts_with(*entry, "PG") && !string_starts_with(*entry, TOKEN_VARIABLE "=") &&
            !string_starts_with(*entry, PARENT_VARIABLE "=") &&
            !string_starts_with(*entry, "no_proxy="))
            strings_add(&environment, *entry);
    strings_add_owned(&environment, string_printf(PARENT_VARIABLE "=%d", getpid()));
    strings_add(&environment, "no_proxy=*"); /* it connects only to its parent */
    if (token)
        strings_add_owned(&environment, string_printf(TOKEN_VARIABLE "=%s", token));
    return environment;
}

bool process_start(const char *const arguments[], const char *token, pid_t *pid,
                   struct error *error)
{
    CLEANUP(pointer_free) char *path = get_sibling_program_path(SERVICE_PROGRAM);
    CLEANUP(strings_release) struct strings environment = build_environment(token);
    struct spawn_request request = {
        .path = path, .arguments = arguments, .environment = environment.items};
    return process_spawn(pid, &request, -1, STDERR_FILENO, error);
}

bool process_capture(const char *const arguments[], int cancel, struct text *output,
                     struct error *error)
{
    CLEANUP(pointer_free) char *path = get_sibling_program_path(SERVICE_PROGRAM);
    CLEANUP(strings_release) struct strings environment = build_environment(nullptr);
    struct spawn_request request = {
        .path = path, .arguments = arguments, .environment = environment.items};
    CLEANUP(subprocess_release) struct subprocess process = {};
    if (!subprocess_init(&process, &request, -1, error))
        return false;
    if (!subprocess_read(&process, -1, cancel, SIZE_MAX) || subprocess_reap(&process) != 0)
        return fail(error, ERROR_RETRY, "service.child-failed", "'%s %s' did not finish",
                    arguments[0], arguments[1]);
    text_add_bytes(output, text_get_string(&process.output), process.output.length);
    return true;
}

void process_end_with_parent(void)
{
    const char *parent = getenv(PARENT_VARIABLE);
    if (!parent)
        return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != strtol(parent, nullptr, 10))
        raise(SIGKILL); /* it had already ended */
    unsetenv(PARENT_VARIABLE);
}

bool service_start_thread(pthread_t *thread, void *(*run)(void *), void *argument,
                          struct error *error)
{
    int error_number = pthread_create(thread, nullptr, run, argument);
    return error_number == 0 || fail(error, ERROR_INTERNAL, "service.thread-failed",
                                     "cannot start a thread: %s", strerror(error_number));
}

void log_warning(const char *code, const char *format, ...)
{
    CLEANUP(text_release) struct text text = {};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    CLEANUP(message_release) struct message message = message_from_text(text_get_string(&text));
    report_warning_message(code, &message);
}

int signals_catch(const int numbers[], struct error *error)
{
    sigset_t set;
    sigemptyset(&set);
    for (; *numbers; numbers++)
        sigaddset(&set, *numbers);
    pthread_sigmask(SIG_BLOCK, &set, nullptr);
    int descriptor = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
    if (descriptor < 0)
        fail_errno(error, "service.signalfd-failed", "cannot create a signalfd");
    return descriptor;
}

int signals_take(int descriptor)
{
    struct signalfd_siginfo signal;
    return read(descriptor, &signal, sizeof signal) == sizeof signal ? (int)signal.ssi_signo : 0;
}

bool wait_readable(int descriptor, int64_t milliseconds)
{
    return poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, (int)milliseconds) > 0;
}
