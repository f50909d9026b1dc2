#include "service/api/routes.h"

#include <limits.h>
#include <string.h>

#include "common/text/units.h"
#include "service/api/handlers.h"

constexpr int SMALL_BODY = 64 << 10;
constexpr int UPLOAD_BODY = SOURCES_MAX_BYTES + (256 << 10); /* plus the multipart headers */
constexpr int RESULT_BODY = 64 << 20;

#define API "/api/v1"
#define JOBE "/jobe/index.php/restapi"
#define ASSIGNMENT API "/assignments/{assignment}"

// clang-format off
static const struct route routes[] = {
    {"GET",    "/",                                         FOR_ANYONE,  0,           get_site},
    {"GET",    "/healthz",                                  FOR_ANYONE,  0,           get_health},
    {"GET",    "/signin",                                   FOR_ANYONE,  0,           get_sign_in},
    {"GET",    API "/openapi.json",                         FOR_ANYONE,  0,           get_openapi},

    {"GET",    API "/me",                                   FOR_USERS,  0,           get_me},
    {"POST",   API "/signout",                              FOR_USERS,  SMALL_BODY,  post_sign_out},
    {"GET",    API "/assignments",                          FOR_USERS,  0,           get_assignments},
    {"GET",    ASSIGNMENT,                                  FOR_USERS,  0,           get_assignment},
    {"GET",    ASSIGNMENT "/submissions",                   FOR_USERS,  0,           get_history},
    {"POST",   ASSIGNMENT "/submissions",                   FOR_USERS,  UPLOAD_BODY, post_submission},
    {"GET",    API "/submissions/{submission}",             FOR_USERS,  0,           get_submission},
    {"GET",    API "/submissions/{submission}/files/{number}", FOR_USERS, 0,         get_source},

    {"GET",    ASSIGNMENT "/class",                         FOR_STAFF,   0,           get_class},
    {"GET",    ASSIGNMENT "/grades.csv",                    FOR_STAFF,   0,           get_grades},
    {"GET",    ASSIGNMENT "/gradebook.csv",                 FOR_STAFF,   0,           get_gradebook},
    {"POST",   ASSIGNMENT "/regrade",                       FOR_STAFF,   SMALL_BODY,  post_regrade},
    {"PUT",    ASSIGNMENT "/students/{student}/extension",  FOR_STAFF,   SMALL_BODY,  put_extension},
    {"DELETE", ASSIGNMENT "/students/{student}/extension",  FOR_STAFF,   0,           delete_extension},
    {"PUT",    ASSIGNMENT "/students/{student}/adjustment", FOR_STAFF,   SMALL_BODY,  put_adjustment},
    {"DELETE", ASSIGNMENT "/students/{student}/adjustment", FOR_STAFF,   0,           delete_adjustment},
    {"GET",    API "/students",                             FOR_STAFF,   0,           get_students},
    {"GET",    API "/roster.csv",                           FOR_STAFF,   0,           get_roster},
    {"POST",   API "/students/{student}/link",              FOR_STAFF,   SMALL_BODY,  post_link},
    {"POST",   API "/links.csv",                            FOR_STAFF,   SMALL_BODY,  post_links},
    {"GET",    API "/status",                               FOR_STAFF,   0,           get_status},
    {"GET",    "/metrics",                                  FOR_STAFF,   0,           get_metrics},

    {"POST",   API "/workers/heartbeat",                    FOR_WORKERS, SMALL_BODY,  post_heartbeat},
    {"POST",   API "/jobs/claim",                           FOR_WORKERS, SMALL_BODY,  post_claim},
    {"POST",   API "/jobs/{job}/renew",                     FOR_WORKERS, SMALL_BODY,  post_renew},
    {"POST",   API "/jobs/{job}/finish",                    FOR_WORKERS, RESULT_BODY, post_finish},
    {"POST",   API "/jobs/{job}/give-back",                 FOR_WORKERS, SMALL_BODY,  post_give_back},
    {"GET",    API "/problems/{digest}",                    FOR_WORKERS, 0,           get_problem},

    {"GET",    JOBE "/languages",                           FOR_JOBE,    0,           get_jobe_languages},
    {"POST",   JOBE "/runs",                                FOR_JOBE,    UPLOAD_BODY, post_jobe_run},
    {nullptr, nullptr, 0, 0, nullptr},
};
// clang-format on

static bool matches_pattern(const char *pattern, const struct strings *path)
{
    size_t index = 0;
    for (; *pattern == '/' && index < path->count; index++) {
        const char *segment = path->items[index];
        size_t length = strcspn(++pattern, "/");
        if (*pattern == '{' ? !*segment
                            : strlen(segment) != length || memcmp(segment, pattern, length) != 0)
            return false;
        pattern += length;
    }
    return !*pattern && index == path->count;
}

const struct route *route_find(struct api_call *call, struct error *error)
{
    const struct request *request = call->request;
    const char *method = string_equals(request->method, "HEAD") ? "GET" : request->method;
    CLEANUP(text_release) struct text allowed = {};
    for (const struct route *route = routes; route->method; route++) {
        if (!matches_pattern(route->pattern, &request->path))
            continue;
        if (string_equals(route->method, method))
            return route;
        text_printf(&allowed, "%s%s", allowed.length ? ", " : "", route->method);
    }
    if (allowed.length) {
        response_add_header(call->response, "Allow", "%s", allowed.data);
        (void)call_fail(call, 405, error, "service.bad-method", "this URL accepts only %s",
                        allowed.data);
    } else {
        (void)call_fail_not_found(call, error);
    }
    return nullptr;
}

[[nodiscard]] static bool resolve_submission(struct api_call *call, const char *text,
                                             struct error *error)
{
    long id;
    if (!parse_number(text, 1, LONG_MAX, &id, error))
        return call_fail_not_found(call, error);
    call_watch(call, topic_from_submission(id));
    if (!submissions_get(call->database, id, &call->submission_storage, error))
        return false;
    if (call->submission_storage.count == 0)
        return call_fail_not_found(call, error);
    const struct stored_submission *submission = call->submission = call->submission_storage.items;
    call->assignment = course_find_assignment(call->course, submission->key.assignment);
    bool is_own = string_equals(submission->key.student, call_get_submitter(call).name);
    return ((is_own || call->caller.role == ROLE_STAFF) && call_can_see(call, call->assignment)) ||
           call_fail_not_found(call, error);
}

[[nodiscard]] static bool resolve_segment(struct api_call *call, const char *pattern,
                                          const char *segment, struct error *error)
{
    if (string_starts_with(pattern, "{submission}"))
        return resolve_submission(call, segment, error);
    if (string_starts_with(pattern, "{assignment}")) {
        call->assignment = course_find_assignment(call->course, segment);
        return call_can_see(call, call->assignment) || call_fail_not_found(call, error);
    }
    if (string_starts_with(pattern, "{student}")) {
        call->student = segment;
        return call_check_student(call, segment, error);
    }
    if (*pattern == '{')
        call->argument = segment;
    return true;
}

bool route_resolve(const struct route *route, struct api_call *call, struct error *error)
{
    struct request *request = call->request;
    if (!call_read_number(call, "wait", INT_MAX, &request->wait.seconds, error))
        return false;
    if (request->wait.seconds > MAX_WAIT_SECONDS)
        request->wait.seconds = MAX_WAIT_SECONDS;
    const char *pattern = route->pattern;
    for (size_t i = 0; i < request->path.count; i++) {
        if (!resolve_segment(call, ++pattern, request->path.items[i], error))
            return false;
        pattern += strcspn(pattern, "/");
    }
    return true;
}
