#include "service/http/request.h"

#include <ctype.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/text/escape.h"
#include "common/text/unicode.h"

/* Decoded here, one segment at a time, since libmicrohttpd lets %00 cut a path short and %2F pass
 * for a slash. */
static void add_decoded(struct request *request, struct strings *list, const char *text,
                        size_t length)
{
    struct text decoded = {};
    for (size_t i = 0; i < length; i++) {
        char byte = text[i];
        if (byte == '%' && i + 2 < length && isxdigit((unsigned char)text[i + 1]) &&
            isxdigit((unsigned char)text[i + 2])) {
            byte = (char)strtol((char[]){text[i + 1], text[i + 2], '\0'}, nullptr, 16);
            i += 2;
        } else if (byte == '%') {
            request->malformed = true;
        }
        request->malformed |= byte == '\0';
        text_add_char(&decoded, byte);
    }
    request->malformed |= !utf8_is_valid(text_get_string(&decoded), decoded.length);
    strings_add_owned(list, text_take(&decoded));
}

void request_init(struct request *request, const char *method, const char *path)
{
    *request = (struct request){.method = string_copy(method), .malformed = path[0] != '/'};
    while (*path == '/') {
        size_t length = strcspn(++path, "/");
        add_decoded(request, &request->path, path, length);
        path += length;
    }
}

void request_add_query(struct request *request, const char *name, const char *value)
{
    add_decoded(request, &request->query, name, strlen(name));
    add_decoded(request, &request->query, value, strlen(value));
}

void request_add_header(struct request *request, const char *name, const char *value)
{
    text_add_bytes(&request->headers, name, strlen(name) + 1);
    text_add_bytes(&request->headers, value, strlen(value) + 1);
}

void request_release(struct request *request)
{
    free(request->method);
    strings_release(&request->path);
    strings_release(&request->query);
    text_release(&request->headers);
    text_release(&request->body);
    text_release(&request->response.body);
    strings_release(&request->response.headers);
    *request = (struct request){};
}

const char *request_get_query(const struct request *request, const char *name)
{
    for (size_t i = 0; i < request->query.count; i += 2)
        if (string_equals(request->query.items[i], name))
            return request->query.items[i + 1];
    return nullptr;
}

const char *request_get_header(const struct request *request, const char *name)
{
    const char *found = nullptr;
    for (size_t offset = 0; offset < request->headers.length;) {
        const char *key = request->headers.data + offset, *value = key + strlen(key) + 1;
        offset += strlen(key) + strlen(value) + 2;
        if (strcasecmp(key, name) != 0)
            continue;
        if (found)
            return nullptr;
        found = value;
    }
    return found;
}

char *request_copy_cookie(const struct request *request, const char *name)
{
    size_t name_length = strlen(name);
    for (const char *pair = request_get_header(request, "Cookie"); pair && *pair;) {
        pair += strspn(pair, "; ");
        size_t length = strcspn(pair, ";");
        if (string_starts_with(pair, name) && pair[name_length] == '=')
            return string_printf("%.*s", (int)(length - name_length - 1), pair + name_length + 1);
        pair += length;
    }
    return nullptr;
}

void response_add_header(struct response *response, const char *name, const char *format, ...)
{
    struct text value = {};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&value, format, arguments);
    va_end(arguments);
    strings_add(&response->headers, name);
    strings_add_owned(&response->headers, text_take(&value));
}

void respond_bytes(struct response *response, unsigned status, const char *type, const void *bytes,
                   size_t count)
{
    response->status = status;
    response->type = type;
    response->shared_body = nullptr;
    text_release(&response->body);
    if (count)
        text_add_bytes(&response->body, bytes, count);
}

void respond_shared(struct response *response, unsigned status, const char *type,
                    const struct text *body)
{
    respond_bytes(response, status, type, nullptr, 0);
    response->shared_body = body;
}

void respond_csv(struct response *response, const char *file_name, const struct text *csv)
{
    response_add_header(response, "Content-Disposition", "attachment; filename=\"%s\"", file_name);
    respond_bytes(response, 200, "text/csv; charset=utf-8", csv->data, csv->length);
}

void respond_json(struct response *response, unsigned status, json_t *value)
{
    respond_bytes(response, status, "application/json", nullptr, 0);
    text_add_json(&response->body, value);
    text_add_char(&response->body, '\n');
}

void respond_problem(struct response *response, unsigned status, json_t *problem)
{
    json_object_set_new(problem, "status", json_integer(status));
    json_object_set_new(problem, "title", json_string(MHD_get_reason_phrase_for(status)));
    respond_json(response, status, problem);
    response->type = "application/problem+json";
}
