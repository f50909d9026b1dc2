/* The JSON that passes between a job's process and its parent. Both are the same release. */
#pragma once

#include "judge/grade/job.h"

[[nodiscard]] json_t *job_to_json(const struct job *job);

/* Owns what `job` points to, except the strings, which it borrows from the JSON. */
struct parsed_job {
    struct job job;
    struct submission submission;
    struct strings hidden;
};

[[nodiscard]] bool parsed_job_init(struct parsed_job *parsed, json_t *value, struct error *error);
void parsed_job_release(struct parsed_job *parsed);

/* The reply holds either the result or the error. */
json_t *job_result_to_json(const struct job_result *result);
json_t *job_error_to_json(const struct error *error);
/* Returns false if `reply` holds an error or is malformed. */
[[nodiscard]] bool job_reply_from_json(struct job_result *result, json_t *reply,
                                       struct error *error);
