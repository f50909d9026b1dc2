#include "cli/service/arguments.h"
#include "cli/service/commands.h"
#include "judge/grade/record_json.h"
#include "judge/report/terminal.h"
#include "service/client/submit_class.h"

struct submit_request {
    const char *assignment;
    char **sources;
    size_t source_count;
    const char *server;
    const char *student;
    struct plan_request class;
    bool json;
};

enum {
    OPTION_SERVER = FIRST_LONG_OPTION,
    OPTION_JSON,
    OPTION_STUDENT,
    OPTION_CLASS,
    OPTION_LAYOUT
};

static const struct argp_option options[] = {
    {"server", OPTION_SERVER, "URL", 0, "The service's address", 0},
    {"json", OPTION_JSON, nullptr, 0, "Print the results as JSON", 0},
    {nullptr, 0, nullptr, 0, "With a staff token:", 1},
    {"student", OPTION_STUDENT, "ID", 0, "Submit for this student", 0},
    {"class", OPTION_CLASS, "PATH", 0, "Submit a directory or an archive of the students' work", 0},
    {"layout", OPTION_LAYOUT, "NAME", 0, "How that work is named, as for grade", 0},
    {},
};

static void check_request(const struct submit_request *request, struct argp_state *state)
{
    if (!request->assignment || (request->source_count > 0) == (request->class.path != nullptr))
        usage_error(state, "usage.submit",
                    "give an assignment, and either source files or --class");
    if (request->class.path && request->student)
        usage_error(state, "usage.student-or-class", "give either --student or --class");
    if (!request->server)
        usage_error(state, "usage.no-server", "give the service's address with --server");
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct submit_request *request = state->input;
    switch (key) {
    case OPTION_SERVER:
        request->server = value;
        return 0;
    case OPTION_JSON:
        request->json = true;
        return 0;
    case OPTION_STUDENT:
        request->student = value;
        return 0;
    case OPTION_CLASS:
        request->class.path = value;
        return 0;
    case OPTION_LAYOUT:
        request->class.layout =
            (enum class_layout)parse_choice(state, "--layout", class_layout_names, "layout", value);
        return 0;
    case ARGP_KEY_ARGS:
        request->assignment = state->argv[state->next];
        request->sources = state->argv + state->next + 1;
        request->source_count = (size_t)(state->argc - state->next - 1);
        return 0;
    case ARGP_KEY_END:
        check_request(request, state);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "ASSIGNMENT SOURCE...\nASSIGNMENT --class PATH",
    .doc = "Sends files and directories to a service as one submission, waits, and prints what "
           "'grade' "
           "would. Your token is in TILEJUDGE_TOKEN.\v"
           "Examples:\n"
           "  tilejudge submit lab1 solution.py --server https://judge.example.edu\n"
           "  tilejudge submit lab1 main.c heap.c heap.h --server http://127.0.0.1:8080\n"
           "  tilejudge submit lab1 --class submissions.zip --server https://judge.example.edu",
};

static enum status print_results(const struct job_result results[], size_t count, bool json)
{
    enum status status = STATUS_OK;
    CLEANUP(table_release) struct table summary = {};
    summary_init(&summary);
    CLEANUP(json_decrefp) json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        const struct submission_record *record = &results[i].submission;
        summary_add(&summary, record);
        json_array_append_new(list, submission_record_to_json(record));
        if (verdict_to_exit_status(record->verdict) > status)
            status = verdict_to_exit_status(record->verdict);
    }
    const struct problem_record *problem = &results[0].problem;
    if (json) {
        json_t *object = problem_record_to_json(problem);
        json_object_set(object, "submissions", list);
        json_print(stdout, object);
    } else {
        print_problem(stdout, problem);
        putchar('\n');
        if (count == 1)
            print_submission(stdout, problem, &results[0].submission);
        else
            table_write(&summary, stdout, "");
    }
    return status;
}

static enum status submit_files(const struct submit_request *request, struct client *client,
                                const struct languages *languages)
{
    struct error error;
    CLEANUP(sources_release) struct sources sources = {};
    for (size_t i = 0; i < request->source_count; i++)
        if (!sources_load(&sources, languages, request->sources[i], &error))
            return report_error(&error);
    int64_t id;
    struct submission_request upload = {request->assignment, &sources, request->student, nullptr};
    CLEANUP(job_result_release) struct job_result result = {};
    if (!submit_send(client, &upload, &id, &error) || !submit_wait(client, id, &result, &error))
        return report_error(&error);
    return print_results(&result, 1, request->json);
}

static enum status submit_class_files(const struct submit_request *request, struct client *client,
                                      const struct languages *languages)
{
    struct error error;
    CLEANUP(class_results_release) struct class_results results = {};
    struct plan_request class = request->class;
    class.languages = languages;
    if (!submit_class(client, request->assignment, &class, &results, &error))
        return report_error(&error);
    enum status status = print_results(results.items, results.count, request->json);
    return status == STATUS_OK && results.skipped_count > 0 ? STATUS_REJECTED : status;
}

enum status run_submit(int argc, char **argv)
{
    struct submit_request request = {};
    argp_parse(&parser, argc, argv, 0, nullptr, &request);

    struct error error;
    CLEANUP(client_release) struct client client = {};
    CLEANUP(languages_release) struct languages languages = {};
    CLEANUP(pointer_free) char *token = take_token(&error);
    if (!token || !client_init(&client, request.server, token, &error) ||
        !languages_load(&languages, &error))
        return report_error(&error);
    return (request.class.path ? submit_class_files : submit_files)(&request, &client, &languages);
}
