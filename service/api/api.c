#include "service/api/api.h"

#include <stdlib.h>

#include "common/i18n/message_json.h"
#include "common/os/clock.h"
#include "common/text/units.h"
#include "service/api/authenticate.h"
#include "service/api/openapi.h"
#include "service/api/routes.h"
#include "service/database/schema.h"
#include "service/process.h"

/* Per-request state, from admit_request to finish_request. */
struct admission {
    const struct route *route;
    struct identity caller;
    struct throttle_ticket ticket;
};

void api_log_error(struct api *api, const struct error *error)
{
    long second = (long)clock_get_seconds();
    if (atomic_exchange(&api->last_logged, second) != second)
        log_warning("service-failure", "%s", error->message);
}

/* A server error's message may contain paths and host names, so it is logged and not sent. */
static void respond_with_error(struct api_call *call, struct error *error)
{
    bool is_server_error = error->code == ERROR_INTERNAL || error->code == ERROR_RETRY;
    unsigned status = call->status;
    if (!status && is_server_error) {
        api_log_error(call->api, error);
        status = error->code == ERROR_RETRY ? 503 : 500;
        fail(error, ERROR_RETRY, "service.unavailable",
             "the service cannot do this now; try again in a moment");
    }
    status = status ? status : 400;
    struct response *response = call->response;
    if (status == 401)
        response_add_header(response, "WWW-Authenticate", "Bearer");
    if (status == 429 || status == 503)
        response_add_header(response, "Retry-After", "2");
    CLEANUP(message_release) struct message message = error_to_message(error);
    json_t *problem = json_pack("{s:o}", "detail", json_from_string(error->message));
    respond_problem(response, status, message_to_json(problem, "message", &message));
}

static struct api_call call_start(struct api *api, struct request *request, int thread)
{
    return (struct api_call){.api = api,
                             .database = api->databases[thread],
                             .course = live_course_get(&api->course),
                             .request = request,
                             .response = &request->response};
}

static void call_end(struct api_call *call, bool ok, struct error *error)
{
    if (!ok)
        respond_with_error(call, error);
    submission_list_release(&call->submission_storage);
    json_decref(call->body);
    course_destroy(call->course);
}

[[nodiscard]] static bool check_role(struct api_call *call, const struct route *route,
                                     struct error *error)
{
    if (route->roles & 1 << call->caller.role)
        return true;
    if (call->caller.role == ROLE_NONE)
        return call_fail(call, route->roles == FOR_JOBE ? 403 : 401, error, "service.sign-in",
                         "sign in with your personal link, or send a valid token");
    return call_fail(call, 403, error, "service.forbidden", "this is not open to the role '%s'",
                     role_names[call->caller.role]);
}

[[nodiscard]] static bool fail_throttled(struct api_call *call, struct error *error)
{
    return call_fail(call, 429, error, "service.too-many-requests",
                     "too many requests at once; try again in a moment");
}

[[nodiscard]] static bool check_admission(struct api_call *call, struct admission *admission,
                                          struct error *error)
{
    struct request *request = call->request;
    if (request->malformed)
        return fail(error, ERROR_INPUT, "service.malformed-url", "the URL is malformed");
    const struct route *route = admission->route = route_find(call, error);
    if (!route)
        return false;
    call->caller = identity_make(ROLE_NONE, "");
    if (route->roles != FOR_ANYONE &&
        (!authenticate(call, route->roles == FOR_JOBE, error) || !check_role(call, route, error)))
        return false;
    admission->caller = call->caller;

    request->body_limit = route->body_limit;
    size_t bytes =
        request->declared_bytes < 0 ? route->body_limit : (size_t)request->declared_bytes;
    if (bytes > route->body_limit)
        return call_fail(call, 413, error, "service.too-large", "the request is larger than %s",
                         format_size((int64_t)route->body_limit).text);
    return throttle_enter(&call->api->throttle, &call->caller, bytes, &admission->ticket) ||
           fail_throttled(call, error);
}

static void admit_request(void *api, struct request *request, int thread)
{
    struct api_call call = call_start(api, request, thread);
    struct error error;
    request->state = ALLOCATE(struct admission, 1);
    call_end(&call, check_admission(&call, request->state, &error), &error);
}

static void handle_request(void *api, struct request *request, int thread)
{
    struct admission *admission = request->state;
    struct api_call call = call_start(api, request, thread);
    call.caller = admission->caller;
    struct error error;
    bool ok =
        route_resolve(admission->route, &call, &error) && admission->route->handle(&call, &error);
    if (!throttle_add_bytes(&call.api->throttle, &admission->ticket, request->body.length,
                            request->response.body.length))
        ok = fail_throttled(&call, &error);
    call_end(&call, ok, &error);
}

static void finish_request(void *context, struct request *request)
{
    struct api *api = context;
    struct admission *admission = request->state;
    if (admission)
        throttle_leave(&api->throttle, &admission->ticket);
    free(admission);
    api->responses[request->response.status]++;
}

struct http_handlers api_get_handlers(struct api *api)
{
    return (struct http_handlers){API_THREADS, api, admit_request, handle_request, finish_request};
}

bool api_init(struct api *api, const struct api_options *options, struct error *error)
{
    *api = (struct api){.options = *options, .local_token = token_generate()};
    site_init(&api->site);
    bool ok = live_course_init(&api->course, options->course, error) &&
              languages_load(&api->languages, error) && openapi_render(&api->openapi, error);
    for (int i = 0; ok && i < API_THREADS; i++) {
        api->databases[i] = (i == 0 ? schema_open : schema_connect)(options->database, error);
        ok = api->databases[i] != nullptr;
    }
    api->events = ok ? events_create(error) : nullptr;
    return api->events != nullptr;
}

void api_release(struct api *api)
{
    for (int i = 0; i < API_THREADS; i++)
        database_destroy(api->databases[i]);
    events_destroy(api->events);
    throttle_release(&api->throttle);
    text_release(&api->openapi);
    site_release(&api->site);
    languages_release(&api->languages);
    live_course_release(&api->course);
    *api = (struct api){};
}
