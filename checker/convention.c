#include "checker/convention.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "checker/input.h"

const char *const convention_names[] = {"testlib", "icpc", "cms", "hustoj", "lemon", "dmoj", NULL};

enum { HOST_JUDGE_ERROR = 3, HOST_MAX_ARGUMENTS = 6, ON_STANDARD_INPUT = -1 };

/* Indexed by enum convention. The input is always argument 0; extra arguments are ignored. */
static const struct host_usage {
    const char *arguments;
    int required_count;
    int output_index;
    int answer_index;
} host_usages[] = {
    {"INPUT OUTPUT ANSWER [REPORT [-appes]]", 3, 1, 2},
    {"INPUT ANSWER FEEDBACK_DIR < OUTPUT", 3, ON_STANDARD_INPUT, 1},
    {"INPUT ANSWER OUTPUT", 3, 2, 1},
    {"INPUT ANSWER OUTPUT", 3, 2, 1},
    {"INPUT OUTPUT ANSWER FULL_SCORE SCORE_FILE MESSAGE_FILE", 6, 1, 2},
    {"INPUT OUTPUT ANSWER", 3, 1, 2},
};

/* The host's arguments without its options. Those not given are NULL. */
struct host_arguments {
    const char *values[HOST_MAX_ARGUMENTS];
    int count;
};

static struct host_arguments host_parse_arguments(const struct host_call *call)
{
    struct host_arguments parsed;
    memset(&parsed, 0, sizeof parsed);
    for (int i = 0; i < call->count && parsed.count < HOST_MAX_ARGUMENTS; i++) {
        const char *word = call->arguments[i];
        if (call->convention == CONVENTION_TESTLIB &&
            (string_equals(word, "--testset") || string_equals(word, "--group")))
            i++;
        else
            parsed.values[parsed.count++] = word;
    }
    return parsed;
}

/* Writes `line` to `path`, or prints the error on standard error. */
NODISCARD static bool host_write(const char *path, const char *line)
{
    FILE *file = fopen(path, "w");
    bool ok = file && fprintf(file, "%s\n", line) >= 0;
    ok = (!file || fclose(file) == 0) && ok;
    if (!ok)
        fprintf(stderr, "FAIL cannot write %s: %s\n", path, strerror(errno));
    return ok;
}

NODISCARD static bool host_write_xml(const char *path, const char *outcome, const char *message)
{
    struct text xml = TEXT_EMPTY;
    text_printf(&xml, "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"%s\">",
                outcome);
    for (; *message; message++)
        text_printf(&xml, strchr("&<>\"", *message) ? "&#%d;" : "%c", *message);
    text_add(&xml, "</result>");
    bool ok = host_write(path, xml.data);
    text_release(&xml);
    return ok;
}

static int host_get_testlib_status(const struct check_result *result)
{
    if (result->reason == REASON_BAD_FORMAT || result->reason == REASON_NO_OUTPUT ||
        result->reason == REASON_EXTRA_OUTPUT)
        return 2;
    return result->verdict == CHECK_AC ? 0 : result->verdict == CHECK_WA ? 1 : HOST_JUDGE_ERROR;
}

static int host_report_testlib(const struct host_arguments *arguments,
                               const struct check_result *result, const char *message)
{
    static const char *const prefixes[] = {"ok", "wrong answer", "wrong output format", "FAIL"};
    static const char *const outcomes[] = {"accepted", "wrong-answer", "presentation-error",
                                           "fail"};
    int status = host_get_testlib_status(result);
    const char *report = arguments->values[3],
               *mode = arguments->values[4] ? arguments->values[4] : "";
    bool xml = string_equals(mode, "-appes") || string_equals(mode, "-APPES");
    if (report &&
        !(xml ? host_write_xml(report, outcomes[status], message) : host_write(report, message)))
        return HOST_JUDGE_ERROR;
    fprintf(stderr, "%s %s\n", prefixes[status], message);
    return status;
}

NODISCARD static bool host_write_feedback(const char *directory, const char *name, const char *line)
{
    char *path =
        string_printf("%s%s%s", directory, string_ends_with(directory, "/") ? "" : "/", name);
    bool ok = host_write(path, line);
    free(path);
    return ok;
}

static int host_report_icpc(const struct host_arguments *arguments,
                            const struct check_result *result, const char *message)
{
    const char *directory = arguments->values[2];
    if (!directory || !host_write_feedback(directory, "judgemessage.txt", message) ||
        result->verdict == CHECK_JE)
        return HOST_JUDGE_ERROR;
    if (result->verdict == CHECK_AC)
        return 42;
    /* The team sees only the reason and the hint, which reveal nothing of a secret test. */
    char *kind =
        string_printf("%s%s%s", reason_to_string(result->reason), result->hint ? "; hint: " : "",
                      result->hint ? hint_to_string(result->hint) : "");
    bool ok = host_write_feedback(directory, "teammessage.txt", kind);
    free(kind);
    return ok ? 43 : HOST_JUDGE_ERROR;
}

static int host_report_lemon(const struct host_arguments *arguments,
                             const struct check_result *result, const char *message)
{
    if (!arguments->values[5] || !host_write(arguments->values[5], message) ||
        result->verdict == CHECK_JE)
        return HOST_JUDGE_ERROR;
    const char *full_score = arguments->values[3];
    if (!*full_score || full_score[strspn(full_score, "0123456789")]) {
        fputs("FAIL FULL_SCORE must be a whole number\n", stderr);
        return HOST_JUDGE_ERROR;
    }
    return host_write(arguments->values[4], result->verdict == CHECK_AC ? full_score : "0")
               ? 0
               : HOST_JUDGE_ERROR;
}

/* Reports `result` to the host, releases it, and returns the exit status. */
static int host_report(enum convention convention, const struct host_arguments *arguments,
                       struct check_result *result)
{
    /* Hosts do not agree on an encoding, so they get English in ASCII. */
    struct text ascii = TEXT_EMPTY;
    text_add_ascii(&ascii, message_get_text(&result->message), result->message.english.length);
    const char *message = text_get_string(&ascii);
    int status = HOST_JUDGE_ERROR;
    bool accepted = result->verdict == CHECK_AC;
    if (convention != CONVENTION_TESTLIB && result->verdict == CHECK_JE)
        fprintf(stderr, "FAIL %s\n", message);
    if (convention == CONVENTION_TESTLIB) {
        status = host_report_testlib(arguments, result, message);
    } else if (convention == CONVENTION_ICPC) {
        status = host_report_icpc(arguments, result, message);
    } else if (convention == CONVENTION_LEMON) {
        status = host_report_lemon(arguments, result, message);
    } else if (convention == CONVENTION_DMOJ && result->verdict != CHECK_JE) {
        if (puts(message) >= 0 && fflush(stdout) == 0)
            status = host_get_testlib_status(result);
    } else if (result->verdict != CHECK_JE) {
        fprintf(stderr, "%s\n", message);
        if (convention == CONVENTION_HUSTOJ)
            status = accepted ? 0 : 1;
        else if (puts(accepted ? "1.0" : "0.0") >= 0 && fflush(stdout) == 0)
            status = 0;
    }
    text_release(&ascii);
    check_result_release(result);
    return status;
}

int convention_fail(const struct host_call *call, const struct error *error)
{
    struct host_arguments arguments = host_parse_arguments(call);
    struct check_result result;
    check_result_init_failed(&result, error);
    return host_report(call->convention, &arguments, &result);
}

NODISCARD static bool host_open(const char *path, FILE **file, struct error *error)
{
    // NOLINTNEXTLINE(clang-analyzer-unix.StdCLibraryFunctions): required_count ensures a path
    *file = fopen(path, "rb");
    return *file || fail_errno(error, "check.cannot-open", "cannot open %s", path);
}

int convention_check(const struct host_call *call)
{
    const struct host_usage *usage = &host_usages[call->convention];
    struct host_arguments arguments = host_parse_arguments(call);
    struct error error;
    if (arguments.count < usage->required_count) {
        fail(&error, ERROR_INPUT, "check.host-usage", "a checker for %s takes %s",
             convention_names[call->convention], usage->arguments);
        return convention_fail(call, &error);
    }

    FILE *files[3] = {NULL, NULL, NULL};
    struct case_list cases = {NULL, 0, 0};
    struct check_result result;
    bool ok =
        host_open(arguments.values[0], &files[0], &error) &&
        input_read(call->rules, READ_LENIENT, arguments.values[0], files[0], &cases, &error) &&
        host_open(arguments.values[usage->answer_index], &files[1], &error) &&
        (usage->output_index == ON_STANDARD_INPUT ||
         host_open(arguments.values[usage->output_index], &files[2], &error));
    if (ok) {
        struct check_request request;
        memset(&request, 0, sizeof request);
        request.rules = call->rules;
        request.cases = &cases;
        request.answer = byte_source_from_file(files[1]);
        request.output = byte_source_from_file(files[2] ? files[2] : stdin);
        request.distance = call->distance;
        request.distance_context = call->distance_context;
        check_output(&request, &result);
    } else {
        check_result_init_failed(&result, &error);
    }
    for (int i = 0; i < 3; i++)
        if (files[i])
            fclose(files[i]);
    case_list_release(&cases);
    return host_report(call->convention, &arguments, &result);
}
