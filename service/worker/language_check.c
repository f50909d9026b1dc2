/* Which languages work on this machine. A worker offers a language only after it has built and run
 * a correct program in it, so that a broken host is never taken for a student's compile error. */
#include <stdlib.h>
#include <sys/eventfd.h>

#include "judge/grade/machine.h"
#include "judge/language/toolchain/toolchain.h"
#include "service/process.h"
#include "service/worker/state.h"

constexpr int RETEST_MS = 60000;

static bool is_offered(struct worker *worker, const char *name)
{
    pthread_mutex_lock(&worker->lock);
    bool offered = strings_contain(&worker->languages, name);
    pthread_mutex_unlock(&worker->lock);
    return offered;
}

/* Adds `name` to the offered languages or, if `failure` is not nullptr, removes it. */
static void record_outcome(struct worker *worker, const char *name, const struct error *failure)
{
    struct strings kept = {};
    pthread_mutex_lock(&worker->lock);
    for (size_t i = 0; i < worker->languages.count; i++)
        if (!string_equals(worker->languages.items[i], name))
            strings_add(&kept, worker->languages.items[i]);
    if (!failure)
        strings_add(&kept, name);
    strings_sort(&kept);
    strings_release(&worker->languages);
    worker->languages = kept;
    free(worker->fault);
    worker->fault = failure && kept.count == 0 ? string_copy(failure->message) : nullptr;
    pthread_mutex_unlock(&worker->lock);
    eventfd_write(worker->changed, 1);
}

/* A language that is not installed causes a warning only if --language names it. */
static void test_language(struct worker *worker, struct machine *machine,
                          const struct language *language, bool warn)
{
    struct error error;
    bool installed = toolchain_find(language, &error) != nullptr;
    bool works =
        installed && (!language->self_test || machine_self_test(machine, 0, language, &error));
    if (!works && warn && (installed || worker->options->languages.count > 0))
        log_warning("unfit-worker", "this worker cannot grade %s: %s", language->name,
                    error.message);
    if (installed || is_offered(worker, language->name))
        record_outcome(worker, language->name, works ? nullptr : &error);
}

/* Tests the language `only` or, if that is nullptr, the requested ones that are not yet offered. */
static void test_languages(struct worker *worker, const char *only, bool warn)
{
    const struct strings *requested = &worker->options->languages;
    CLEANUP(machine_release) struct machine machine = {};
    struct error error;
    if (!machine_init(&machine, 1, worker->options->expose_files, &error)) {
        log_warning("unfit-worker", "this worker cannot grade: %s", error.message);
        record_outcome(worker, only ? only : "", &error);
    }
    for (size_t i = 0; i < machine.languages.count; i++) {
        const struct language *language = &machine.languages.items[i];
        bool is_due =
            only ? string_equals(language->name, only)
                 : !is_offered(worker, language->name) &&
                       (requested->count == 0 || strings_contain(requested, language->name)) &&
                       !wait_readable(worker->stopping, 0);
        if (is_due)
            test_language(worker, &machine, language, warn);
    }
}

void *language_check_run(void *argument)
{
    struct worker *worker = argument;
    listener_set(worker->listener);
    do {
        test_languages(worker, nullptr, worker->is_testing);
        worker->is_testing = false;
    } while (!wait_readable(worker->stopping, RETEST_MS));
    return nullptr;
}

bool language_check_repeat(struct worker *worker, const char *language)
{
    if (is_offered(worker, language))
        test_languages(worker, language, true);
    return is_offered(worker, language);
}
