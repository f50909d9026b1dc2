/* The pages, signing in and out, the roster, and personal links. */
#include <string.h>

#include "common/text/encoding.h"
#include "common/version.h"
#include "service/api/authenticate.h"
#include "service/api/handlers.h"
#include "service/course/dates.h"
#include "service/course/links.h"

bool get_site(struct api_call *call, struct error *)
{
    site_respond(&call->api->site, call->request, 200);
    return true;
}

/* SameSite is Lax because an e-mailed link comes from another site. Without a Path attribute, the
 * cookie is scoped to the directory of /signin, so courses on one host have separate sessions. */
static void set_cookie(struct api_call *call, const struct secret *session)
{
    CLEANUP(pointer_free) char *url = call_get_url(call);
    response_add_header(call->response, "Set-Cookie",
                        SESSION_COOKIE "=%s; Max-Age=%d; HttpOnly; SameSite=Lax%s", session->text,
                        SESSION_DAYS * 86400, string_starts_with(url, "https:") ? "; Secure" : "");
}

/* For a failure with `call->status` set. A browser gets the site's page, which then requests the
 * error as JSON. */
[[nodiscard]] static bool reject_sign_in(struct api_call *call)
{
    const char *accept = request_get_header(call->request, "Accept");
    if (!accept || !strstr(accept, "text/html"))
        return false;
    if (call->status == 401)
        response_add_header(call->response, "WWW-Authenticate", "Bearer");
    site_respond(&call->api->site, call->request, call->status);
    return true;
}

static bool can_sign_in(const struct api_call *call, const struct identity *user)
{
    return user->role == ROLE_STAFF ||
           (user->role == ROLE_STUDENT && course_has_student(call->course, user->name));
}

static const char *get_display_name(const struct api_call *call, const struct identity *user)
{
    const struct roster_entry *entry =
        user->role == ROLE_STUDENT ? course_find_student(call->course, user->name) : nullptr;
    return entry ? entry->name : user->name;
}

bool get_sign_in(struct api_call *call, struct error *error)
{
    const char *text = request_get_query(call->request, "token");
    CLEANUP(pointer_free) char *cookie = request_copy_cookie(call->request, SESSION_COOKIE);
    struct identity owner, current;
    if (!token_find(call->database, text ? text : "", false, &owner, error) ||
        !token_find(call->database, cookie ? cookie : "", true, &current, error))
        return false;
    if (!can_sign_in(call, &owner))
        return call_fail(call, 401, error, "service.bad-link",
                         "this link does not work; ask your teacher for a new one") ||
               reject_sign_in(call);
    /* Prevents login CSRF: if a link could replace a session, a student could redirect a
     * classmate's next submission into their own history. */
    if (can_sign_in(call, &current) &&
        (current.role != owner.role || !string_equals(current.name, owner.name)))
        return call_fail(call, 409, error, "service.other-session",
                         "this browser is signed in as %s, but the link is for %s",
                         get_display_name(call, &current), get_display_name(call, &owner)) ||
               reject_sign_in(call);
    /* A sign-in writes to the database, so it counts against the student's rate limit. */
    struct throttle_ticket ticket;
    if (!throttle_enter(&call->api->throttle, &owner, 0, &ticket))
        return call_fail(call, 429, error, "service.too-many-sign-ins",
                         "too many sign-ins; try again in a moment");
    struct secret session;
    bool ok = session_start(call->database, &owner, &session, error);
    throttle_leave(&call->api->throttle, &ticket);
    if (!ok)
        return false;
    set_cookie(call, &session);
    response_add_header(call->response, "Location", "./");
    return call_respond_empty(call, 303);
}

/* Invalidates the session. The browser keeps the cookie. */
bool post_sign_out(struct api_call *call, struct error *error)
{
    CLEANUP(pointer_free) char *session = request_copy_cookie(call->request, SESSION_COOKIE);
    return (!session || session_end(call->database, session, error)) &&
           call_respond_empty(call, 204);
}

bool get_me(struct api_call *call, struct error *)
{
    const struct identity *caller = &call->caller;
    CLEANUP(pointer_free) char *session = request_copy_cookie(call->request, SESSION_COOKIE);
    // clang-format off
    return call_respond(call, 200, json_pack("{s:s, s:s, s:o, s:o, s:o, s:o, s:b, s:s}",
        "role", role_names[caller->role],
        "id", caller->name,
        "name", json_from_string(get_display_name(call, caller)),
        "course", json_from_string(call->course->title),
        "time_zone", json_from_string(call->course->time_zone),
        "now", date_to_json(call->request->arrived_at),
        "has_session", session != nullptr,
        "version", TILEJUDGE_VERSION));
    // clang-format on
}

bool get_students(struct api_call *call, struct error *)
{
    const struct roster *roster = &call->course->roster;
    json_t *students = json_array();
    for (size_t i = 0; i < roster->count; i++)
        json_array_append_new(
            students, json_pack("{s:s, s:o}", "id", course_get_student_id(&roster->entries[i]),
                                "name", json_from_string(roster->entries[i].name)));
    return call_respond(call, 200,
                        json_pack("{s:o, s:o}", "students", students, "roster_columns",
                                  json_from_string(call->course->roster_columns)));
}

bool get_roster(struct api_call *call, struct error *error)
{
    if (!call_check_roster(call, error))
        return false;
    /* A legacy roster is sent in UTF-8, since a client does not know the course's encoding. */
    const struct text *decoded = &call->course->roster.csv.text;
    CLEANUP(text_release) struct text csv = {};
    text_printf(&csv, "\ufeff%s", text_get_string(decoded));
    const struct text *file = &call->course->roster.csv.bytes;
    bool is_legacy = encoding_find_legacy_line(text_get_string(file), file->length) > 0;
    respond_csv(call->response, "roster.csv", is_legacy ? &csv : file);
    return true;
}

[[nodiscard]] static bool read_revoke(const struct api_call *call, bool *revoke,
                                      struct error *error)
{
    const char *text = request_get_query(call->request, "revoke");
    *revoke = text && string_equals(text, "true");
    return !text || *revoke || string_equals(text, "false") ||
           fail(error, ERROR_INPUT, "service.bad-revoke", "revoke: expected true or false");
}

bool post_link(struct api_call *call, struct error *error)
{
    struct identity student = identity_make(ROLE_STUDENT, call->student);
    struct secret token;
    bool revoke;
    if (!read_revoke(call, &revoke, error) ||
        !links_issue_one(call->database, &student, revoke, &token, error))
        return false;
    CLEANUP(pointer_free) char *url = call_get_url(call), *link = links_format_url(url, &token);
    return call_respond(call, 200,
                        json_pack("{s:s, s:s, s:o}", "student", student.name, "token", token.text,
                                  "link", json_from_string(link)));
}

bool post_links(struct api_call *call, struct error *error)
{
    CLEANUP(pointer_free) char *url = call_get_url(call);
    CLEANUP(text_release) struct text csv = {};
    bool revoke;
    if (!call_check_roster(call, error) || !read_revoke(call, &revoke, error) ||
        !links_issue_all(call->database, call->course, url, revoke, &csv, error))
        return false;
    respond_csv(call->response, "links.csv", &csv);
    return true;
}
