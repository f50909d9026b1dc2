#include "service/api/authenticate.h"

#include <string.h>
#include <strings.h>

[[nodiscard]] static bool identify_by_token(struct api_call *call, const char *token,
                                            struct error *error)
{
    if (strlen(token) == TOKEN_LENGTH &&
        sodium_memcmp(token, call->api->local_token.text, TOKEN_LENGTH) == 0) {
        call->caller = identity_make(ROLE_WORKER, "local");
        return true;
    }
    return token_find(call->database, token, false, &call->caller, error);
}

static const char *get_proxy_user(const struct api_call *call)
{
    const struct api_options *options = &call->api->options;
    if (!options->user_header || !strings_contain(&options->trusted_proxies, call->request->peer))
        return nullptr;
    const char *user = request_get_header(call->request, options->user_header);
    return user && name_is_valid(user) ? user : nullptr;
}

/* Returns the "host:port" part of `url`, and sets `length` to its length. */
static const char *find_authority(const char *url, size_t *length)
{
    const char *start = strstr(url, "://");
    start = start ? start + 3 : url;
    *length = strcspn(start, "/");
    return start;
}

static bool has_same_authority(const char *a, const char *b)
{
    size_t a_length, b_length;
    a = find_authority(a, &a_length);
    b = find_authority(b, &b_length);
    return a_length == b_length && strncasecmp(a, b, a_length) == 0;
}

/* If the public URL is https, an http origin is rejected: its page may have been tampered with. */
static bool is_own_origin(const struct api_call *call, const char *origin)
{
    const char *url = call->api->options.url, *host = request_get_header(call->request, "Host");
    if (url && has_same_authority(origin, url))
        return string_starts_with(origin, "https:") || !string_starts_with(url, "https:");
    return host && has_same_authority(origin, host);
}

/* Prevents CSRF. A browser sends cookies and proxy credentials with cross-site requests too, but it
 * sets Origin on every request other than GET and HEAD. */
[[nodiscard]] static bool check_origin(struct api_call *call, struct error *error)
{
    const struct request *request = call->request;
    if (string_equals(request->method, "GET") || string_equals(request->method, "HEAD"))
        return true;
    const char *origin = request_get_header(request, "Origin");
    return (origin && is_own_origin(call, origin)) ||
           call_fail(call, 403, error, "service.wrong-origin",
                     "this request does not come from the service's own pages");
}

[[nodiscard]] static bool identify_browser(struct api_call *call, struct error *error)
{
    const char *user = get_proxy_user(call);
    CLEANUP(pointer_free) char *cookie = request_copy_cookie(call->request, SESSION_COOKIE);
    if (user)
        call->caller = identity_make(
            strings_contain(&call->course->staff, user) ? ROLE_STAFF : ROLE_STUDENT, user);
    else if (cookie && !token_find(call->database, cookie, true, &call->caller, error))
        return false;
    return call->caller.role == ROLE_NONE || check_origin(call, error);
}

bool authenticate(struct api_call *call, bool by_api_key, struct error *error)
{
    static const char scheme[] = "Bearer ";
    const char *header = request_get_header(call->request, "Authorization");
    const char *token = by_api_key ? request_get_header(call->request, "X-API-KEY") : nullptr;
    if (!token && header && strncasecmp(header, scheme, strlen(scheme)) == 0)
        token = header + strlen(scheme);
    if (!(token ? identify_by_token(call, token, error) : identify_browser(call, error)))
        return false;
    if (token && request_get_header(call->request, "Origin") && !check_origin(call, error))
        return false;
    return call->caller.role != ROLE_STUDENT ||
           course_has_student(call->course, call->caller.name) ||
           call_fail(call, 403, error, "service.not-enrolled",
                     "'%s' is not on this course's roster", call->caller.name);
}
