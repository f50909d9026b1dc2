/* Converts a multipart upload to a submission. */
#include <string.h>

#include "class/intake/extensions.h"
#include "common/text/encoding.h"
#include "common/text/units.h"
#include "service/api/accept.h"
#include "service/api/handlers.h"
#include "service/http/multipart.h"

constexpr int MAX_FILE_NAME_BYTES = 1024;

[[nodiscard]] static bool add_file(struct api_call *call, const struct form_part *part,
                                   struct sources *sources, struct error *error)
{
    if (!part->file_name || !*part->file_name || strlen(part->file_name) > MAX_FILE_NAME_BYTES)
        return fail(error, ERROR_STUDENT, "service.file-name",
                    "each file needs a name, such as solution.py, that tells its language");
    /* The server unpacks nothing, and a compile error would cost an attempt. */
    if (name_is_archive(part->file_name))
        return fail(error, ERROR_STUDENT, "service.archive",
                    "%s is an archive; send the source files themselves", part->file_name);
    if (sources->count == SOURCES_MAX_FILES ||
        sources->total_bytes + part->size > SOURCES_MAX_BYTES)
        return call_fail(call, 413, error, "service.upload-too-large",
                         "a submission has at most %d files and %s", SOURCES_MAX_FILES,
                         format_size(SOURCES_MAX_BYTES).text);
    CLEANUP(text_release) struct text name = {};
    text_add_source(&name, call->course->encoding, part->file_name, strlen(part->file_name));
    return sources_add(sources, text_get_string(&name), part->data, part->size, error);
}

[[nodiscard]] static bool read_student(struct api_call *call, const struct form_part *part,
                                       struct identity *student, struct error *error)
{
    if (call->caller.role != ROLE_STAFF)
        return call_fail(call, 403, error, "service.staff-only-student",
                         "only staff may specify 'student'");
    if (part->size > NAME_MAX_BYTES || memchr(part->data, '\0', part->size))
        return fail(error, ERROR_INPUT, "service.bad-student-part",
                    "the part 'student' is not a valid student id");
    *student = identity_make(ROLE_STUDENT, "");
    memcpy(student->name, part->data, part->size);
    return call_check_student(call, student->name, error);
}

[[nodiscard]] static bool read_form(struct api_call *call, struct sources *sources,
                                    struct identity *student, struct error *error)
{
    const struct request *request = call->request;
    CLEANUP(form_parts_release) struct form_parts parts = {};
    if (!multipart_parse(&parts, request_get_header(request, "Content-Type"),
                         text_get_string(&request->body), request->body.length, error))
        return false;
    for (size_t i = 0; i < parts.count; i++) {
        const struct form_part *part = &parts.items[i];
        bool is_file = string_equals(part->name, "file");
        if (!is_file && !string_equals(part->name, "student"))
            return fail(error, ERROR_INPUT, "service.unknown-part",
                        "unknown part '%s'; send each file as 'file'", part->name);
        if (is_file ? !add_file(call, part, sources, error)
                    : !read_student(call, part, student, error))
            return false;
    }
    return sources->count > 0 || fail(error, ERROR_STUDENT, "service.no-files", "no file was sent");
}

bool post_submission(struct api_call *call, struct error *error)
{
    const char *key = request_get_header(call->request, "Idempotency-Key");
    if (key && !name_is_valid(key))
        return fail(error, ERROR_INPUT, "service.bad-key",
                    "Idempotency-Key: expected 1 to %d bytes of text", NAME_MAX_BYTES);
    CLEANUP(sources_release) struct sources sources = {};
    struct identity student = call_get_submitter(call);
    struct accept_request request = {call->assignment, student.name, &sources, key};
    int64_t id;
    if (!read_form(call, &sources, &student, error) ||
        !accept_submission(call, &request, &id, error))
        return false;
    /* A relative URL is valid under any path prefix of a proxy. */
    response_add_header(call->response, "Location", "../../submissions/%ld", (long)id);
    return call_respond(call, 202, json_pack("{s:I}", "id", (json_int_t)id));
}
