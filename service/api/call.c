#include "service/api/call.h"

#include <stdio.h>
#include <string.h>

#include "common/text/units.h"

bool call_fail(struct api_call *call, unsigned status, struct error *error, const char *id,
               const char *format, ...)
{
    CLEANUP(message_release) struct message message = {};
    va_list arguments;
    va_start(arguments, format);
    message_vadd(&message, id, format, arguments);
    va_end(arguments);
    call->status = status;
    return fail_with(error, ERROR_INPUT, &message);
}

bool call_respond(struct api_call *call, unsigned status, json_t *body)
{
    respond_json(call->response, status, body);
    return true;
}

bool call_respond_empty(struct api_call *call, unsigned status)
{
    call->response->status = status;
    return true;
}

bool call_fail_not_found(struct api_call *call, struct error *error)
{
    return call_fail(call, 404, error, "service.not-found", "there is nothing here");
}

bool call_check_running(struct api_call *call, struct error *error)
{
    return !call->api->draining || call_fail(call, 503, error, "service.stopping",
                                             "the service is stopping; try again in a moment");
}

struct identity call_get_submitter(const struct api_call *call)
{
    struct identity submitter = call->caller;
    if (submitter.role != ROLE_STUDENT)
        snprintf(submitter.name, sizeof submitter.name, "%s:%.*s", role_names[submitter.role],
                 NAME_MAX_BYTES, call->caller.name);
    return submitter;
}

bool call_can_see(const struct api_call *call, const struct assignment *assignment)
{
    return assignment &&
           (call->caller.role == ROLE_STAFF || call->request->arrived_at >= assignment->opens_at);
}

bool call_check_roster(struct api_call *call, struct error *error)
{
    return call->course->has_roster || call_fail(call, 409, error, "service.needs-roster",
                                                 "this needs a 'roster' in %s", COURSE_FILE);
}

bool call_check_student(struct api_call *call, const char *id, struct error *error)
{
    return course_has_student(call->course, id) ||
           call_fail(call, 404, error, "service.no-such-student", "no student has the id '%s'", id);
}

bool call_get_subject(struct api_call *call, struct identity *subject, struct error *error)
{
    const char *student = request_get_query(call->request, "student");
    *subject = call_get_submitter(call);
    if (!student || string_equals(student, subject->name))
        return true;
    if (call->caller.role != ROLE_STAFF)
        return call_fail(call, 403, error, "service.staff-only-student",
                         "only staff may specify 'student'");
    *subject = identity_make(ROLE_STUDENT, student);
    return call_check_student(call, student, error);
}

bool call_read_number(const struct api_call *call, const char *name, long max, long *number,
                      struct error *error)
{
    const char *text = request_get_query(call->request, name);
    return !text || parse_number(text, 0, max, number, error) || fail_within(error, "%s", name);
}

json_t *call_parse_body(struct api_call *call, struct error *error)
{
    const struct text *body = &call->request->body;
    json_error_t parse_error;
    call->body =
        json_loadb(text_get_string(body), body->length, JSON_REJECT_DUPLICATES, &parse_error);
    if (json_is_object(call->body))
        return call->body;
    fail(error, ERROR_INPUT, "service.bad-body", "the body must be a JSON object%s%s",
         call->body ? "" : ": ", call->body ? "" : parse_error.text);
    return nullptr;
}

void call_watch(struct api_call *call, unsigned topic)
{
    call->request->wait.topic = topic;
    call->request->wait.seen = call->api->events->counters[topic];
}

bool call_can_wait(const struct api_call *call)
{
    return call->request->wait.seconds > 0 && !call->request->wait.expired;
}

char *call_get_url(const struct api_call *call)
{
    const char *url = call->api->options.url, *host = request_get_header(call->request, "Host");
    const char *scheme = request_get_header(call->request, "X-Forwarded-Proto");
    if (url)
        return string_printf("%.*s", (int)strlen(url) - string_ends_with(url, "/"), url);
    return string_printf("%s://%s", scheme && string_equals(scheme, "https") ? "https" : "http",
                         host ? host : "localhost");
}
