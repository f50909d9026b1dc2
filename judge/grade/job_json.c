#include "judge/grade/job_json.h"

#include <string.h>

#include "common/cleanup.h"
#include "common/i18n/message_json.h"
#include "common/memory.h"
#include "judge/grade/record_json.h"

constexpr int BASE64 = sodium_base64_VARIANT_ORIGINAL;

/* A source may be in any encoding, so its bytes travel in base64. */
static json_t *source_to_json(const struct source *source)
{
    size_t size = sodium_base64_encoded_len(source->bytes.length, BASE64);
    CLEANUP(pointer_free) char *encoded = ALLOCATE(char, size);
    sodium_bin2base64(encoded, size, (const unsigned char *)text_get_string(&source->bytes),
                      source->bytes.length, BASE64);
    return json_pack("{s:o, s:s}", "name", json_from_string(source->name), "base64", encoded);
}

json_t *job_to_json(const struct job *job)
{
    const struct grader_options *options = &job->options;
    const struct submission *submission = job->submission;
    json_t *files = json_array(), *hidden = json_array();
    for (size_t i = 0; i < submission->sources.count; i++)
        json_array_append_new(files, source_to_json(&submission->sources.items[i]));
    /* json_string rejects a path that is not UTF-8, which makes json_pack fail. Replacing the
     * invalid bytes would leave the real path visible to programs. */
    for (const char *const *path = job->hidden; hidden && path && *path; path++) {
        if (json_array_append_new(hidden, json_string(*path)) != 0) {
            json_decref(hidden);
            hidden = nullptr;
        }
    }
    // clang-format off
    return json_pack("{s:i, s:s, s:s*, s:s*, s:o, s:o, s:o, s:o, s:i, s:s*, s:s*, s:b, s:I, s:I, s:b, s:b}",
                     "format", JOB_FORMAT,
                     "problem", job->problem,
                     "seed", job->seed,
                     "encoding", job->encoding,
                     "hidden", hidden,
                     "name", json_from_string(submission->name ? submission->name : ""),
                     "refusal", message_to_json(json_object(), "message", &submission->refusal),
                     "files", files,
                     "jobs", options->jobs,
                     "language", options->language,
                     "main", options->main,
                     "lenient", options->lenient,
                     "time_ms", (json_int_t)options->time_ms,
                     "memory_bytes", (json_int_t)options->memory_bytes,
                     "stop_early", options->stop_early,
                     "expose_files", options->expose_files);
    // clang-format on
}

[[nodiscard]] static bool add_source(struct sources *sources, json_t *file, struct error *error)
{
    const char *name, *encoded;
    size_t size, count;
    if (json_unpack(file, "{s:s, s:s%}", "name", &name, "base64", &encoded, &size) != 0)
        return fail(error, ERROR_INPUT, "job.bad-file",
                    "each of a job's 'files' needs the strings 'name' and 'base64'");
    CLEANUP(pointer_free) unsigned char *bytes = ALLOCATE(unsigned char, size + 1);
    if (sodium_base642bin(bytes, size, encoded, size, nullptr, &count, nullptr, BASE64) != 0)
        return fail(error, ERROR_INPUT, "job.bad-base64", "%s: invalid base64", name);
    return sources_add(sources, name, bytes, count, error);
}

[[nodiscard]] static bool read_lists(struct parsed_job *parsed, json_t *files, json_t *hidden,
                                     struct error *error)
{
    size_t index;
    json_t *item;
    if (!json_is_array(files) || !json_is_array(hidden))
        return fail(error, ERROR_INPUT, "job.not-arrays",
                    "a job's 'files' and 'hidden' must be arrays");
    json_array_foreach (files, index, item)
        if (!add_source(&parsed->submission.sources, item, error))
            return false;
    json_array_foreach (hidden, index, item) {
        if (!json_is_string(item))
            return fail(error, ERROR_INPUT, "job.bad-hidden", "a job's 'hidden' must hold strings");
        strings_add(&parsed->hidden, json_string_value(item));
    }
    parsed->job.hidden = (const char *const *)parsed->hidden.items;
    return true;
}

bool parsed_job_init(struct parsed_job *parsed, json_t *value, struct error *error)
{
    *parsed = (struct parsed_job){.job.submission = &parsed->submission};
    struct job *job = &parsed->job;
    struct grader_options *options = &job->options;
    const char *name;
    json_t *refusal, *files, *hidden;
    json_int_t time_ms, memory_bytes;
    int format, lenient, stop_early, expose_files;
    json_error_t json_error;
    // clang-format off
    if (json_unpack_ex(value, &json_error, JSON_STRICT,
                       "{s:i, s:s, s?s, s?s, s:o, s:s, s:o, s:o, s:i, s?s, s?s, s:b, s:I, s:I, s:b, s:b}",
                       "format", &format,
                       "problem", &job->problem,
                       "seed", &job->seed,
                       "encoding", &job->encoding,
                       "hidden", &hidden,
                       "name", &name,
                       "refusal", &refusal,
                       "files", &files,
                       "jobs", &options->jobs,
                       "language", &options->language,
                       "main", &options->main,
                       "lenient", &lenient,
                       "time_ms", &time_ms,
                       "memory_bytes", &memory_bytes,
                       "stop_early", &stop_early,
                       "expose_files", &expose_files) != 0)
        return fail(error, ERROR_INPUT, "job.malformed", "not a job: %s", json_error.text);
    // clang-format on
    if (format != JOB_FORMAT)
        return fail(error, ERROR_INPUT, "job.wrong-format",
                    "this tilejudge reads jobs of format %d, not %d", JOB_FORMAT, format);
    options->lenient = lenient;
    options->time_ms = time_ms;
    options->memory_bytes = memory_bytes;
    options->stop_early = stop_early;
    options->expose_files = expose_files;
    parsed->submission.name = string_copy(name);
    message_from_json(&parsed->submission.refusal, refusal, "message");
    return read_lists(parsed, files, hidden, error);
}

void parsed_job_release(struct parsed_job *parsed)
{
    submission_release(&parsed->submission);
    strings_release(&parsed->hidden);
}

json_t *job_result_to_json(const struct job_result *result)
{
    const struct problem_record *problem = &result->problem;
    return json_pack("{s:o, s:o, s:o, s:o}", "problem", problem_record_to_json(problem), "blank",
                     json_from_string(problem->blank), "letters",
                     json_from_string(problem->letters), "submission",
                     submission_record_to_json(&result->submission));
}

json_t *job_error_to_json(const struct error *error)
{
    CLEANUP(message_release) struct message message = error_to_message(error);
    return message_to_json(json_pack("{s:i}", "code", (int)error->code), "error", &message);
}

bool job_reply_from_json(struct job_result *result, json_t *reply, struct error *error)
{
    *result = (struct job_result){};
    CLEANUP(message_release) struct message message = {};
    const char *name, *title, *hash, *blank, *letters;
    int code;
    if (json_unpack(reply, "{s:i}", "code", &code) == 0 &&
        message_from_json(&message, reply, "error"))
        return fail_with(error, (enum error_code)code, &message);

    struct problem_record *problem = &result->problem;
    json_int_t time_ms, memory_kib, output_kib;
    json_t *submission;
    if (json_unpack(reply, "{s:{s:s, s:s, s:s, s:{s:I, s:I, s:I}}, s:s, s:s, s:o}", "problem",
                    "problem", &name, "title", &title, "tests_hash", &hash, "limits", "time_ms",
                    &time_ms, "memory_kib", &memory_kib, "output_kib", &output_kib, "blank", &blank,
                    "letters", &letters, "submission", &submission) != 0 ||
        sodium_hex2bin(problem->tests_hash.bytes, DIGEST_BYTES, hash, strlen(hash), nullptr,
                       nullptr, nullptr) != 0 ||
        !submission_record_from_json(&result->submission, submission))
        return fail(error, ERROR_INTERNAL, "job.no-result", "the grading process gave no result");
    problem->name = string_copy(name);
    problem->title = string_copy(title);
    problem->blank = string_copy(blank);
    problem->limits = (struct limits_record){time_ms, memory_kib, output_kib};
    snprintf(problem->letters, sizeof problem->letters, "%s", letters);
    snprintf(problem->tests_hash.hex, sizeof problem->tests_hash.hex, "%s", hash);
    return true;
}
