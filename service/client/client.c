#include "service/client/client.h"

#include <stdlib.h>
#include <string.h>

#include "common/i18n/message_json.h"
#include "common/version.h"
#include "service/http/listen.h"

constexpr int CONNECT_SECONDS = 10;
constexpr int DEFAULT_TIMEOUT_MS = 30000;
constexpr int MAX_REPLY_BYTES = 300 << 20;

bool client_init(struct client *client, const char *server, const char *token, struct error *error)
{
    *client = (struct client){.server = server};
    bool is_unix = string_starts_with(server, UNIX_PREFIX);
    if (!is_unix && !string_starts_with(server, "http://") &&
        !string_starts_with(server, "https://"))
        return fail(error, ERROR_INPUT, "service.bad-server",
                    "--server: expected an address as in http://127.0.0.1:8080");
    const char *url = is_unix ? "http://localhost" : server;
    client->base = string_printf("%.*s/api/v1", (int)strlen(url) - string_ends_with(url, "/"), url);
    client->authorization = string_printf("Authorization: Bearer %s", token);
    client->handle = curl_easy_init();
    client->transfers = curl_multi_init();
    return (client->handle && client->transfers) ||
           fail(error, ERROR_INTERNAL, "service.curl-init", "cannot initialise libcurl");
}

void client_release(struct client *client)
{
    curl_easy_cleanup(client->handle);
    curl_multi_cleanup(client->transfers);
    free(client->authorization);
    free(client->base);
    *client = (struct client){};
}

static size_t append_body(char *bytes, size_t size, size_t count, void *context)
{
    struct text *body = context;
    if (body->length > MAX_REPLY_BYTES)
        return 0;
    text_add_bytes(body, bytes, size * count);
    return size * count;
}

static curl_mime *make_form(CURL *handle, const struct client_request *request)
{
    curl_mime *form = curl_mime_init(handle);
    for (size_t i = 0; i < request->files->count; i++) {
        const struct source *file = &request->files->items[i];
        curl_mimepart *part = curl_mime_addpart(form);
        curl_mime_name(part, "file");
        curl_mime_filename(part, file->name);
        curl_mime_data(part, text_get_string(&file->bytes), file->bytes.length);
    }
    if (request->student) {
        curl_mimepart *part = curl_mime_addpart(form);
        curl_mime_name(part, "student");
        curl_mime_data(part, request->student, CURL_ZERO_TERMINATED);
    }
    return form;
}

static struct curl_slist *make_headers(const struct client *client,
                                       const struct client_request *request)
{
    struct curl_slist *headers = curl_slist_append(nullptr, client->authorization);
    if (request->json)
        headers = curl_slist_append(headers, "Content-Type: application/json");
    if (!request->idempotency_key)
        return headers;
    CLEANUP(pointer_free)
    char *key = string_printf("Idempotency-Key: %s", request->idempotency_key);
    return curl_slist_append(headers, key);
}

static void set_options(const struct client *client, const struct client_request *request)
{
    CURL *handle = client->handle;
    CLEANUP(pointer_free) char *url = string_printf("%s%s", client->base, request->path);
    curl_easy_setopt(handle, CURLOPT_URL, url);
    if (string_starts_with(client->server, UNIX_PREFIX))
        curl_easy_setopt(handle, CURLOPT_UNIX_SOCKET_PATH, client->server + strlen(UNIX_PREFIX));
    /* A proxy from the environment could not reach this machine, and would see the token. */
    if (string_starts_with(client->base, "http://127.") ||
        string_starts_with(client->base, "http://localhost"))
        curl_easy_setopt(handle, CURLOPT_NOPROXY, "*");
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "tilejudge/" TILEJUDGE_VERSION);
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    int64_t timeout_ms = request->timeout_ms ? request->timeout_ms : DEFAULT_TIMEOUT_MS;
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, (long)((timeout_ms + 999) / 1000));
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, append_body);
}

static CURLcode run_transfer(const struct client *client, const int *cancel)
{
    struct curl_waitfd extra = {.fd = cancel ? *cancel : -1, .events = CURL_WAIT_POLLIN};
    int running = 1, queued;
    curl_multi_add_handle(client->transfers, client->handle);
    while (!extra.revents && curl_multi_perform(client->transfers, &running) == CURLM_OK && running)
        curl_multi_poll(client->transfers, &extra, cancel != nullptr, 1000, nullptr);
    const CURLMsg *done = curl_multi_info_read(client->transfers, &queued);
    CURLcode result = done ? done->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(client->transfers, client->handle);
    return result;
}

[[nodiscard]] static bool check_status(const struct client *client, const struct reply *reply,
                                       struct error *error)
{
    long status = reply->status;
    if (status >= 200 && status < 300)
        return true;
    enum error_code code =
        status >= 500 || status == 429 || status == 408 ? ERROR_RETRY : ERROR_INPUT;
    CLEANUP(message_release) struct message message = {};
    if (message_from_json(&message, reply->json, "message"))
        return fail_with(error, code, &message);
    return fail(error, code, "service.http-status", "%s returned HTTP status %ld", client->server,
                status);
}

bool client_call(struct client *client, const struct client_request *request, struct reply *reply,
                 struct error *error)
{
    *reply = (struct reply){};
    CURL *handle = client->handle;
    CLEANUP(pointer_free)
    char *json = request->json ? json_dumps(request->json, JSON_COMPACT) : nullptr;
    curl_mime *form = request->files ? make_form(handle, request) : nullptr;
    struct curl_slist *headers = make_headers(client, request);
    set_options(client, request);
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, &reply->body);
    if (json)
        curl_easy_setopt(handle, CURLOPT_POSTFIELDS, json);
    if (form)
        curl_easy_setopt(handle, CURLOPT_MIMEPOST, form);

    CURLcode result = run_transfer(client, request->cancel);
    if (result == CURLE_OK)
        curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &reply->status);
    curl_easy_reset(handle);
    curl_slist_free_all(headers);
    curl_mime_free(form);
    if (result != CURLE_OK)
        return fail(error, ERROR_RETRY, "service.unreachable", "cannot reach %s: %s",
                    client->server, curl_easy_strerror(result));
    reply->json = json_loadb(text_get_string(&reply->body), reply->body.length, 0, nullptr);
    return check_status(client, reply, error);
}

void reply_release(struct reply *reply)
{
    json_decref(reply->json);
    text_release(&reply->body);
    *reply = (struct reply){};
}
