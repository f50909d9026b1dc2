/* The subset of the Jobe API that Moodle's CodeRunner uses. A run's source is the student's answer,
 * and its output is in the format of a template grader. */

#include "common/i18n/locale.h"
#include "common/text/escape.h"
#include "common/version.h"
#include "judge/report/terminal.h"
#include "service/api/accept.h"
#include "service/api/handlers.h"
#include "service/api/view.h"

/* No real Jobe has this language, so a question that is sent to one fails there, and does not run
 * the student's program as its own grader. */
#define LANGUAGE_ID "tilejudge"

constexpr int OUTCOME_SUCCESS = 15;
constexpr int OUTCOME_OVERLOAD = 21;
constexpr int MAX_RUN_SECONDS = 600;

/* The strings point into the request's JSON. */
struct run_spec {
    const struct assignment *assignment;
    const char *file_name;
    const char *source;
    size_t source_size;
    enum locale locale;
};

bool get_jobe_languages(struct api_call *call, struct error *)
{
    return call_respond(call, 200, json_pack("[[s s]]", LANGUAGE_ID, TILEJUDGE_VERSION));
}

static bool is_open(const struct api_call *call, const struct assignment *assignment)
{
    return call_can_see(call, assignment) &&
           (!assignment->closes_at || call->request->arrived_at <= assignment->closes_at);
}

/* Every error is a 400, whose text CodeRunner shows. On a 404 it would upload files instead. */
[[nodiscard]] static bool read_run_spec(const struct api_call *call, json_t *body,
                                        struct run_spec *spec, struct error *error)
{
    const char *language, *assignment, *locale = "en";
    json_t *files = nullptr;
    json_error_t parse_error;
    // clang-format off
    if (json_unpack_ex(body, &parse_error, 0, "{s:{s:s, s:s%, s:s, s?o, s:{s:s, s?s}}}", "run_spec",
            "language_id", &language,
            "sourcecode", &spec->source, &spec->source_size,
            "sourcefilename", &spec->file_name,
            "file_list", &files,
            "parameters", "assignment", &assignment, "locale", &locale) != 0)
        return fail(error, ERROR_INPUT, "jobe.bad-run-spec", "run_spec: %s", parse_error.text);
    // clang-format on
    if (!string_equals(language, LANGUAGE_ID))
        return fail(error, ERROR_INPUT, "jobe.bad-language",
                    "language_id must be 'tilejudge'; import the question "
                    "that 'tilejudge export --to coderunner' writes");
    if (json_array_size(files) > 0)
        return fail(error, ERROR_INPUT, "jobe.attachments",
                    "attachments and support files are not supported");
    if (!name_is_valid(spec->file_name))
        return fail(error, ERROR_INPUT, "jobe.bad-file-name",
                    "sourcefilename is not a valid file name");
    spec->assignment = course_find_assignment(call->course, assignment);
    if (!is_open(call, spec->assignment))
        return fail(error, ERROR_INPUT, "jobe.no-assignment",
                    "the course has no open assignment '%.60s'", assignment);
    return locale_parse(locale, &spec->locale, error);
}

/* The handler is rerun after each wait. The idempotency key makes it find the same submission. */
[[nodiscard]] static bool submit_once(struct api_call *call, const struct run_spec *spec,
                                      int64_t *id, struct error *error)
{
    const struct text *body = &call->request->body;
    CLEANUP(pointer_free)
    char *key = string_printf("%lld-%s", (long long)call->request->arrived_at,
                              hash_bytes(body->data, body->length).hex);
    struct identity submitter = call_get_submitter(call);
    CLEANUP(sources_release) struct sources sources = {};
    struct accept_request request = {spec->assignment, submitter.name, &sources, key};
    return sources_add(&sources, spec->file_name, spec->source, spec->source_size, error) &&
           accept_submission(call, &request, id, error);
}

/* Anything on stderr would make CodeRunner report a broken question. */
static bool respond_with_outcome(struct api_call *call, int outcome, const char *output)
{
    // clang-format off
    return call_respond(call, 200, json_pack("{sn si ss ss ss}",
        "run_id",
        "outcome", outcome,
        "cmpinfo", "",
        "stdout", output,
        "stderr", ""));
    // clang-format on
}

[[nodiscard]] static bool add_report(struct text *html, const struct run_spec *spec,
                                     const struct submission_record *record, struct error *error)
{
    CLEANUP(pointer_free) char *report = nullptr;
    size_t length = 0;
    FILE *stream = open_memstream(&report, &length);
    if (!stream)
        return fail_errno(error, "jobe.cannot-render", "cannot render the report");
    const struct catalogue *previous = translate_set_override(locale_get_catalogue(spec->locale));
    print_submission(stream, &spec->assignment->description.problem, record);
    translate_set_override(previous);
    if (fclose(stream) != 0)
        return fail_errno(error, "jobe.cannot-render", "cannot render the report");
    text_add(html, "<pre>");
    text_add_markup(html, report, true);
    text_add(html, "</pre>");
    return true;
}

[[nodiscard]] static bool respond_when_graded(struct api_call *call, const struct run_spec *spec,
                                              const struct stored_submission *submission,
                                              struct error *error)
{
    if (submission->state != SUBMISSION_DONE && call_can_wait(call))
        return true;
    /* For this outcome CodeRunner gives no mark and takes no penalty. */
    if (!submission_has_result(submission))
        return respond_with_outcome(call, OUTCOME_OVERLOAD, "");
    CLEANUP(grade_status_release) struct grade_status status = {};
    CLEANUP(result_view_release) struct result_view view = {};
    CLEANUP(text_release) struct text html = {}, output = {};
    const struct submission_record *record = &view.shown;
    if (!grade_status_init(&status, call->database, spec->assignment, submission->key.student,
                           error) ||
        !result_view_init(&view, call, &status, submission, error) ||
        !add_report(&html, spec, record, error))
        return false;
    double fraction =
        record->max_score > 0 ? record->score / record->max_score : record->verdict == VERDICT_AC;
    text_add_json(&output, json_pack("{so so}", "fraction", json_from_number(fraction),
                                     "epiloguehtml", json_from_string(html.data)));
    return respond_with_outcome(call, OUTCOME_SUCCESS, output.data);
}

bool post_jobe_run(struct api_call *call, struct error *error)
{
    json_t *body = call_parse_body(call, error);
    struct run_spec spec;
    int64_t id;
    if (!body || !read_run_spec(call, body, &spec, error) || !submit_once(call, &spec, &id, error))
        return false;
    call->request->wait.seconds = MAX_RUN_SECONDS;
    call_watch(call, topic_from_submission(id));
    return submissions_get(call->database, id, &call->submission_storage, error) &&
           respond_when_graded(call, &spec, call->submission_storage.items, error);
}
