#include "tests/support/unit.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/wait.h>

#include "common/cleanup.h"
#include "common/os/subprocess.h"

constexpr int TIMEOUT_MS = 30000;

static struct subprocess start_script(const char *script, struct spawn_request request)
{
    const char *arguments[] = {"sh", "-c", script, nullptr};
    request.path = "/bin/sh";
    request.arguments = arguments;
    struct subprocess process;
    struct error error;
    assert_ok(subprocess_init(&process, &request, -1, &error), &error);
    return process;
}

static void assert_output(const char *script, struct spawn_request request, const char *expected)
{
    CLEANUP(subprocess_release) struct subprocess process = start_script(script, request);
    assert_true(subprocess_read(&process, TIMEOUT_MS, -1, SIZE_MAX));
    assert_int_equal(subprocess_reap(&process), 0);
    assert_string_equal(text_get_string(&process.output), expected);
}

TEST(a_child_gets_the_requested_directory_environment_and_streams)
{
    assert_output("pwd", (struct spawn_request){.directory = "/usr"}, "/usr\n");
    assert_output("echo $A$HOME", (struct spawn_request){.environment = (char *[]){"A=1", nullptr}},
                  "1\n");
    assert_output("echo a >&2", (struct spawn_request){.stderr_mode = STDERR_TO_STDOUT}, "a\n");
    assert_output("readlink /proc/self/fd/0 /proc/self/fd/2",
                  (struct spawn_request){.stderr_mode = STDERR_DISCARD}, "/dev/null\n/dev/null\n");
}

TEST(a_child_inherits_no_other_descriptor_and_no_blocked_signal)
{
    CLEANUP(descriptor_close) int inheritable = fcntl(STDERR_FILENO, F_DUPFD, 50);
    assert_int_equal(inheritable, 50);
    assert_output("test ! -e /proc/self/fd/50", (struct spawn_request){}, "");

    sigset_t blocked, previous;
    sigfillset(&blocked);
    sigprocmask(SIG_BLOCK, &blocked, &previous);
    /* No shell, since that may reset the mask itself. */
    struct spawn_request request = {
        .path = "/bin/cat", .arguments = (const char *[]){"cat", "/proc/self/status", nullptr}};
    struct error error;
    CLEANUP(subprocess_release) struct subprocess process = {};
    assert_ok(subprocess_init(&process, &request, -1, &error), &error);
    sigprocmask(SIG_SETMASK, &previous, nullptr);
    assert_true(subprocess_read(&process, TIMEOUT_MS, -1, SIZE_MAX));
    assert_contains(text_get_string(&process.output), "SigBlk:\t0000000000000000\n");
}

TEST(a_child_leads_a_session_by_default_and_release_kills_it)
{
    for (int same_session = 0; same_session <= 1; same_session++) {
        struct subprocess process =
            start_script("exec sleep 600", (struct spawn_request){.same_session = same_session});
        pid_t pid = process.pid;
        assert_int_equal(getsid(pid), same_session ? getsid(0) : pid);
        subprocess_release(&process);
        assert_int_equal(waitpid(pid, nullptr, WNOHANG), -1);
    }
}

TEST(reading_stops_at_the_timeout_the_cancellation_or_the_size_limit)
{
    CLEANUP(subprocess_release)
    struct subprocess silent = start_script("exec sleep 600", (struct spawn_request){});
    assert_false(subprocess_read(&silent, 10, -1, SIZE_MAX));
    CLEANUP(descriptor_close) int cancel = eventfd(1, EFD_CLOEXEC);
    assert_false(subprocess_read(&silent, -1, cancel, SIZE_MAX));

    CLEANUP(subprocess_release)
    struct subprocess verbose =
        start_script("exec head -c 100000000 /dev/zero", (struct spawn_request){});
    assert_false(subprocess_read(&verbose, -1, -1, 1000));
    assert_in_range(verbose.output.length, 1001, 100000);
    assert_false(subprocess_read(&verbose, 1, -1, SIZE_MAX));
}

TEST(a_failure_gives_the_exit_status_or_the_cause)
{
    struct subprocess process = start_script("exit 7", (struct spawn_request){});
    assert_int_equal(WEXITSTATUS(subprocess_reap(&process)), 7);
    assert_int_equal(subprocess_reap(&process), -1);

    struct spawn_request request = {.path = "/missing",
                                    .arguments = (const char *[]){"a", nullptr}};
    struct error error;
    assert_false(subprocess_init(&process, &request, -1, &error));
    assert_string_equal(error.message, "cannot start /missing: No such file or directory");
    assert_int_equal(process.pid, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_gets_the_requested_directory_environment_and_streams),
        cmocka_unit_test(a_child_inherits_no_other_descriptor_and_no_blocked_signal),
        cmocka_unit_test(a_child_leads_a_session_by_default_and_release_kills_it),
        cmocka_unit_test(reading_stops_at_the_timeout_the_cancellation_or_the_size_limit),
        cmocka_unit_test(a_failure_gives_the_exit_status_or_the_cause),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
