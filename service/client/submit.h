/* Uploads a submission and waits for its result. Both calls retry across a restart of the service,
 * and the upload is idempotent. */
#pragma once

#include "judge/grade/job.h"
#include "service/client/client.h"

struct submission_request {
    const char *assignment;
    const struct sources *sources;
    const char *student;         /* for staff; may be nullptr */
    const char *idempotency_key; /* nullptr for a random one */
};

[[nodiscard]] bool submit_send(struct client *client, const struct submission_request *upload,
                               int64_t *id, struct error *error);
/* For a student, the problem's tests_hash is empty. Warns once if no worker can take the job. */
[[nodiscard]] bool submit_wait(struct client *client, int64_t id, struct job_result *result,
                               struct error *error);

/* As client_call, but retries an ERROR_RETRY for up to 60 s if the server has responded before. */
[[nodiscard]] bool client_call_with_retry(struct client *client,
                                          const struct client_request *request, struct reply *reply,
                                          struct error *error);
