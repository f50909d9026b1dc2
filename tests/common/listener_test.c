#include <sched.h>
#include <stdatomic.h>

#include "common/os/parallel.h"
#include "common/progress.h"
#include "tests/support/unit.h"

struct recorder {
    atomic_int warnings;
    struct text log;
    int updates;
    struct progress_update last;
};

static void log_warning(void *context, const char *code, const struct message *message)
{
    text_printf(&((struct recorder *)context)->log, "%s=%s;", code, message_get_text(message));
}

static void count_warning(void *context, const char *, const struct message *)
{
    ((struct recorder *)context)->warnings++;
}

static void log_progress(void *context, const struct progress_update *update)
{
    struct recorder *recorder = context;
    recorder->updates++;
    recorder->last = *update;
}

TEST(a_warning_reaches_only_the_listener_that_is_set)
{
    struct recorder outer = {}, inner = {};
    struct listener first = {log_warning, nullptr, &outer}, second = {log_warning, nullptr, &inner};
    report_warning("early", "test.early", "nobody listens");
    assert_null(listener_set(&first));
    report_warning("a", "test.a", "%d%%", 1);
    const struct listener *previous = listener_set(&second);
    report_warning("b", "test.files", "%d {file|files}", 2);
    listener_set(previous);
    report_warning("c", "test.c", "back");
    listener_set(&(struct listener){});
    report_warning("late", "test.late", "this listener takes no warnings");
    listener_set(nullptr);
    assert_string_equal(outer.log.data, "a=1%;c=back;");
    assert_string_equal(inner.log.data, "b=2 files;");
    text_release(&outer.log);
    text_release(&inner.log);
}

/* Waits until both calls have started, so one of them runs on a new thread. */
static bool warn_concurrently(void *started, size_t, int)
{
    atomic_fetch_add((atomic_int *)started, 1);
    while (atomic_load((atomic_int *)started) < 2)
        sched_yield();
    report_warning("thread", "test.thread", "here");
    return true;
}

TEST(parallel_threads_use_their_callers_listener)
{
    struct recorder recorder = {};
    struct listener listener = {count_warning, nullptr, &recorder};
    atomic_int started = 0;
    listener_set(&listener);
    assert_true(parallel_for(2, 2, warn_concurrently, &started));
    assert_ptr_equal(listener_set(nullptr), &listener);
    assert_int_equal(recorder.warnings, 2);
}

TEST(progress_is_reported_only_for_work_that_takes_a_while)
{
    struct recorder recorder = {};
    struct listener listener = {nullptr, log_progress, &recorder};
    listener_set(&listener);
    struct progress progress;
    progress_start(&progress, "quick", 5);
    progress.started += 1000; /* the clock cannot be set, so the start is moved */
    progress_advance(&progress, 5);
    progress_finish(&progress);
    assert_int_equal(recorder.updates, 0);

    progress_start(&progress, "slow", 5);
    progress.started -= 1;
    progress_advance(&progress, 2);
    assert_true(recorder.updates == 1 && recorder.last.done == 2 && !recorder.last.finished);
    progress_finish(&progress);
    assert_true(recorder.updates == 2 && recorder.last.total == 5 && recorder.last.finished);
    assert_string_equal(recorder.last.label, "slow");
    listener_set(nullptr);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_warning_reaches_only_the_listener_that_is_set),
        cmocka_unit_test(parallel_threads_use_their_callers_listener),
        cmocka_unit_test(progress_is_reported_only_for_work_that_takes_a_while),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
