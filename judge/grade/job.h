/* A job is the unit of grading: a problem, one submission and the options go in, and one record
 * comes out. It runs in the calling process or in a process of its own. Jobs that run at the same
 * time share the machine's cores: see cores.h. */
#pragma once

#include "common/os/subprocess.h"
#include "common/text/json.h"
#include "judge/grade/grade.h"

constexpr int JOB_FORMAT = 1;

/* A job borrows everything that it points to. */
struct job {
    const char *problem; /* as for problem_init */
    const char *seed;    /* mixed with the problem's own; may be nullptr */
    const struct submission *submission;
    struct grader_options options;
    /* More files and directories that compilers and programs must not see. The list ends with
     * nullptr, and may itself be nullptr. */
    const char *const *hidden;
    const char *encoding; /* replaces the process's declared encoding, even if it is nullptr */
};

/* A zeroed result is "not judged". */
struct job_result {
    struct problem_record problem;
    struct submission_record submission;
};

/* Loads the problem, builds its tests or loads them from the cache, and grades. Returns false only
 * if grading could not start; a later internal fault is a record with the verdict JE. */
[[nodiscard]] bool job_run(const struct job *job, struct job_result *result, struct error *error);
void job_result_release(struct job_result *result);

/* Starts the job as `tilejudge grade --run-job`, so that a crash or a kill ends nothing else.
 * `tilejudge` is the path of that program. The process exits when its parent does.
 * subprocess_release kills it, which also ends its sandboxes. */
[[nodiscard]] bool job_process_init(struct subprocess *process, const char *tilejudge,
                                    const struct job *job, struct error *error);
/* Waits for the process, and returns the result of its job_run. If it died, that is ERROR_RETRY. */
[[nodiscard]] bool job_process_finish(struct subprocess *process, struct job_result *result,
                                      struct error *error);

/* The child's side: reads a job from standard input, runs it, and returns the reply to print. */
json_t *job_process_serve(void);
