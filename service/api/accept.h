/* Accepting a submission: the deadline, the attempts and the queue, in one transaction. */
#pragma once

#include "service/api/call.h"

constexpr int MAX_WAITING_JOBS = 50;
/* Above STUDENT_QUOTA_BYTES in one assignment, a student is limited to SMALL_SUBMISSION_BYTES
 * per submission. This slows down filling the disk without locking the student out. */
constexpr int STUDENT_QUOTA_BYTES = 128 << 20;
constexpr int SMALL_SUBMISSION_BYTES = 64 << 10;

struct accept_request {
    const struct assignment *assignment;
    const char *student; /* the stored name: see call_get_submitter */
    const struct sources *sources;
    const char *idempotency_key; /* may be nullptr */
};

/* Returns true once the submission is committed. The deadline (compared with `arrived_at`), the
 * attempt limit and the limits above apply to students only. */
[[nodiscard]] bool accept_submission(struct api_call *call, const struct accept_request *request,
                                     int64_t *id, struct error *error);
