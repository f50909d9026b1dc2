#include "cli/service/arguments.h"
#include "cli/service/commands.h"
#include "service/course/links.h"
#include "service/database/schema.h"

struct token_request {
    const char *course;
    const char *name;
    enum role role;
    const char *database;
    const char *url;
    bool revoke;
    bool all;
};

enum { OPTION_ROLE = FIRST_LONG_OPTION, OPTION_REVOKE, OPTION_ALL, OPTION_URL, OPTION_DATABASE };

static const struct argp_option options[] = {
    {"role", OPTION_ROLE, "ROLE", 0, "student (the default), staff, worker or jobe", 0},
    {"revoke", OPTION_REVOKE, nullptr, 0, "End the earlier tokens, links and sessions of this name",
     0},
    {"all", OPTION_ALL, nullptr, 0, "Print a CSV with a new link for each student on the roster",
     0},
    {"url", OPTION_URL, "URL", 0, "Print a link to the service at this address, not a bare token",
     0},
    {"database", OPTION_DATABASE, "FILE_OR_URL", 0, "As for serve", 0},
    {},
};

static void check_request(const struct token_request *request, struct argp_state *state)
{
    if (!request->course || !request->name != request->all)
        argp_error(state, "give a course, and either a name or --all");
    if (request->all && (!request->url || request->role != ROLE_STUDENT))
        argp_error(state, "--all makes students' links, and needs --url");
    if (request->url && request->role != ROLE_STUDENT && request->role != ROLE_STAFF)
        argp_error(state, "only students and staff sign in with a link");
    if (request->name && !name_is_valid(request->name))
        argp_error(state, "a name is one line of 1 to %d bytes of UTF-8", NAME_MAX_BYTES);
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct token_request *request = state->input;
    switch (key) {
    case OPTION_ROLE:
        request->role = (enum role)parse_choice(state, "--role", role_names, "role", value);
        return 0;
    case OPTION_REVOKE:
        request->revoke = true;
        return 0;
    case OPTION_ALL:
        request->all = true;
        return 0;
    case OPTION_URL:
        request->url = parse_url(state, value);
        return 0;
    case OPTION_DATABASE:
        request->database = value;
        return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num > 1)
            return ARGP_ERR_UNKNOWN;
        *(state->arg_num ? &request->name : &request->course) = value;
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
    .args_doc = "COURSE NAME\nCOURSE --all --url URL",
    .doc = "Prints a new token for a course's service. A student's NAME is their id on the roster. "
           "Tokens are stored hashed, so an old one cannot be shown again.\v"
           "Examples:\n"
           "  tilejudge token my-course 20270114\n"
           "  tilejudge token my-course lab-machines --role worker\n"
           "  tilejudge token my-course --all --url https://judge.example.edu >links.csv",
};

[[nodiscard]] static bool issue_tokens(const struct token_request *request,
                                       const struct course *course, struct database *database,
                                       struct text *output, struct error *error)
{
    if (request->all)
        return links_issue_all(database, course, request->url, request->revoke, output, error);
    struct identity owner = identity_make(request->role, request->name);
    struct secret token;
    if (!links_issue_one(database, &owner, request->revoke, &token, error))
        return false;
    CLEANUP(pointer_free)
    char *line = request->url ? links_format_url(request->url, &token) : string_copy(token.text);
    text_printf(output, "%s\n", line);
    return true;
}

enum status run_token(int argc, char **argv)
{
    struct token_request request = {.role = ROLE_STUDENT};
    argp_parse(&parser, argc, argv, 0, nullptr, &request);

    struct error error;
    struct course *course = course_create(request.course, nullptr, &error);
    bool ok = course && (request.all || request.role != ROLE_STUDENT ||
                         course_has_student(course, request.name) ||
                         fail(&error, ERROR_INPUT, "service.no-such-student",
                              "no student has the id '%s'", request.name));
    CLEANUP(pointer_free)
    char *location = course_get_database_location(request.course, request.database);
    struct database *database = ok ? schema_open(location, &error) : nullptr;
    CLEANUP(text_release) struct text output = {};
    ok = database && issue_tokens(&request, course, database, &output, &error);
    if (ok)
        fputs(text_get_string(&output), stdout);
    database_destroy(database);
    course_destroy(course);
    return ok ? STATUS_OK : report_error(&error);
}
