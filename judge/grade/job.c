#include "judge/grade/job.h"

#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "common/cleanup.h"
#include "common/text/encoding.h"
#include "judge/grade/job_json.h"

bool job_run(const struct job *job, struct job_result *result, struct error *error)
{
    *result = (struct job_result){};
    if (job->encoding && !encoding_check(job->encoding, error))
        return false;
    encoding_set_default(job->encoding);
    CLEANUP(problem_release) struct problem problem = {};
    CLEANUP(grader_release) struct grader grader = {};
    CLEANUP(testset_release) struct testset tests = {};
    if (!problem_init(&problem, job->problem, error) ||
        !grader_init(&grader, &problem, &job->options, error))
        return false;
    for (const char *const *path = job->hidden; path && *path; path++)
        languages_hide(&grader.machine.languages, *path);
    struct testset_options test_options = {.seed = job->seed, .jobs = grader.machine.slot_count};
    if (!testset_build(&tests, &problem, &test_options, error) ||
        !grade_all(&grader, &tests, job->submission, 1, &result->submission, error))
        return false;
    grader_describe(&grader, &tests, &result->problem);
    return true;
}

void job_result_release(struct job_result *result)
{
    problem_record_release(&result->problem);
    submission_record_release(&result->submission);
}

/* The job is the process's standard input, and the reply is its standard output. */
bool job_process_init(struct subprocess *process, const char *tilejudge, const struct job *job,
                      struct error *error)
{
    *process = (struct subprocess){};
    json_auto_t *json = job_to_json(job);
    if (!json)
        return fail(error, ERROR_INPUT, "job.not-utf8",
                    "a path or the seed of the job is not valid UTF-8");
    CLEANUP(descriptor_close) int input = memfd_create("job", MFD_CLOEXEC);
    if (input < 0 || json_dumpfd(json, input, JSON_COMPACT) != 0 || lseek(input, 0, SEEK_SET) != 0)
        return fail(error, ERROR_RETRY, "process.cannot-start", "cannot start %s: %s", tilejudge,
                    strerror(errno));
    struct spawn_request request = {
        .path = tilejudge,
        .arguments = (const char *[]){"tilejudge", "grade", "--run-job", nullptr}};
    return subprocess_init(process, &request, input, error);
}

bool job_process_finish(struct subprocess *process, struct job_result *result, struct error *error)
{
    *result = (struct job_result){};
    (void)subprocess_read(process, -1, -1, SIZE_MAX); /* no limit, so it reaches end of file */
    int status = subprocess_reap(process);
    if (WIFSIGNALED(status))
        return fail(error, ERROR_RETRY, "job.killed", "the grading process was ended by %s",
                    sandbox_get_signal_name(WTERMSIG(status)).text);
    if (status != 0)
        return fail(error, ERROR_RETRY, "job.exit-status",
                    "the grading process ended with status %d", WEXITSTATUS(status));
    json_auto_t *reply =
        json_loadb(text_get_string(&process->output), process->output.length, 0, nullptr);
    return job_reply_from_json(result, reply, error);
}

/* poll reports POLLERR on the pipe once its read end is closed, that is, when the parent exits. */
static void *exit_with_parent(void *)
{
    while (poll(&(struct pollfd){STDOUT_FILENO, 0, 0}, 1, -1) < 0)
        continue;
    _exit(STATUS_JUDGE_ERROR);
}

json_t *job_process_serve(void)
{
    pthread_t watcher;
    struct error error;
    int error_number = pthread_create(&watcher, nullptr, exit_with_parent, nullptr);
    if (error_number != 0) {
        fail(&error, ERROR_RETRY, "thread.cannot-start", "cannot start a thread: %s",
             strerror(error_number));
        return job_error_to_json(&error);
    }
    pthread_detach(watcher);

    json_auto_t *request = json_loadf(stdin, 0, nullptr);
    CLEANUP(parsed_job_release) struct parsed_job parsed = {};
    CLEANUP(job_result_release) struct job_result result = {};
    if (!parsed_job_init(&parsed, request, &error) || !job_run(&parsed.job, &result, &error))
        return job_error_to_json(&error);
    return job_result_to_json(&result);
}
