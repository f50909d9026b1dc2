/* The context of a route handler. A handler returns true after it responds or starts a wait. If it
 * fails, the error becomes the response, by default 400 for bad input, 503 for ERROR_RETRY, else
 * 500. */
#pragma once

#include "common/cleanup.h"
#include "service/api/api.h"
#include "service/store/submissions.h"

constexpr int MAX_WAIT_SECONDS = 60;

struct api_call {
    struct api *api;
    struct database *database;
    struct course *course;
    struct request *request;
    struct response *response;
    struct identity caller;
    unsigned status; /* of a failure; 0 to derive it from the error's code */
    json_t *body;    /* set by call_parse_body */

    /* The path's parameters, which route_resolve has checked that the caller may see. */
    const struct assignment *assignment; /* {assignment}, or that of {submission} */
    const struct stored_submission *submission;
    const char *student;
    const char *argument; /* any other name in braces */
    struct submission_list submission_storage;
};

typedef bool route_handler(struct api_call *call, struct error *error);

/* These return true, so that a handler can end with one. The first takes ownership of `body`. */
bool call_respond(struct api_call *call, unsigned status, json_t *body);
bool call_respond_empty(struct api_call *call, unsigned status);

/* As fail, and sets the response's HTTP `status`. */
[[nodiscard]] bool call_fail(struct api_call *call, unsigned status, struct error *error,
                             const char *id, const char *format, ...) PRINTF_LIKE(5, 6);
[[nodiscard]] bool call_fail_not_found(struct api_call *call, struct error *error);
/* Fails with 503 while the service is shutting down. */
[[nodiscard]] bool call_check_running(struct api_call *call, struct error *error);

/* The name under which the caller's submissions are stored: a student's id, or "ROLE:NAME". */
struct identity call_get_submitter(const struct api_call *call);
bool call_can_see(const struct api_call *call, const struct assignment *assignment);
/* Fails with 409 if the course has no roster. */
[[nodiscard]] bool call_check_roster(struct api_call *call, struct error *error);
/* Fails with 404 if `id` is not a student of the course. */
[[nodiscard]] bool call_check_student(struct api_call *call, const char *id, struct error *error);
/* Sets `subject` to the `student` query parameter (staff only), or else to the caller. */
[[nodiscard]] bool call_get_subject(struct api_call *call, struct identity *subject,
                                    struct error *error);

/* Reads the query parameter `name`, from 0 to `max`. Leaves `number` unchanged if it is absent. */
[[nodiscard]] bool call_read_number(const struct api_call *call, const char *name, long max,
                                    long *number, struct error *error);
/* Returns the body as a JSON object that `call` owns, or nullptr. Call it at most once. */
[[nodiscard]] json_t *call_parse_body(struct api_call *call, struct error *error);

/* For long polling with `?wait=SECONDS`: call this before reading the state of `topic`. */
void call_watch(struct api_call *call, unsigned topic);
/* If this is true and the state is unchanged, the handler returns true without a response. */
bool call_can_wait(const struct api_call *call);

/* Returns the service's public URL without a trailing slash. The caller frees it. */
char *call_get_url(const struct api_call *call);
