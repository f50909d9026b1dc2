#include "service/serve.h"

#include <arpa/inet.h>

#include "cli/service/arguments.h"
#include "cli/service/commands.h"
#include "common/fs/files.h"
#include "common/os/cpu_quota.h"
#include "common/os/parallel.h"
#include "service/course/demo.h"
#include "service/course/links.h"
#include "service/database/import.h"
#include "service/database/postgres.h"
#include "service/database/schema.h"

constexpr int MIN_LEASE_MS = 300;
constexpr int MAX_LEASE_MS = 3600000;

struct serve_request {
    struct serve_options serve;
    const char *import;
    bool is_demo;
};

enum {
    OPTION_LISTEN = FIRST_LONG_OPTION,
    OPTION_URL,
    OPTION_DATABASE,
    OPTION_IMPORT,
    OPTION_WORKERS,
    OPTION_LANGUAGE,
    OPTION_LEASE,
    OPTION_EXPOSE,
    OPTION_USER_HEADER,
    OPTION_TRUSTED_PROXY,
};

static const struct argp_option option_table[] = {
    {"listen", OPTION_LISTEN, "ADDRESS", 0, "HOST:PORT or unix:PATH (default: 127.0.0.1:8080)", 0},
    {"url", OPTION_URL, "URL", 0, "The address that users reach, if it is another", 0},
    {"database", OPTION_DATABASE, "FILE_OR_URL", 0,
     "A SQLite file or a postgresql:// URL (default: COURSE/" COURSE_DATABASE ")", 0},
    {"import", OPTION_IMPORT, "FILE", 0,
     "Copy this SQLite file into the empty PostgreSQL database, and exit", 0},
    {nullptr, 0, nullptr, 0, "Grading:", 1},
    {"workers", OPTION_WORKERS, "N", 0,
     "Grade N submissions at once on this machine; 0 for none (default: one a core)", 0},
    {"language", OPTION_LANGUAGE, "NAME", 0, "Grade only this language here; may be repeated", 0},
    {"lease", OPTION_LEASE, "TIME", 0,
     "Give a silent worker's job to another after this long (default: 30s)", 0},
    {SANDBOX_EXPOSE_FLAG, OPTION_EXPOSE, nullptr, 0,
     "Grade even where nothing can stop a program from reading and changing your files", 0},
    {nullptr, 0, nullptr, 0, "Signing in through a reverse proxy:", 2},
    {"user-header", OPTION_USER_HEADER, "NAME", 0, "Take the user's name from this header", 0},
    {"trusted-proxy", OPTION_TRUSTED_PROXY, "IP", 0,
     "Believe that header from this address; may be repeated", 0},
    {},
};

static void add_trusted_proxy(struct strings *proxies, const char *text, struct argp_state *state)
{
    struct sockaddr_in ipv4 = {.sin_family = AF_INET};
    struct sockaddr_in6 ipv6 = {.sin6_family = AF_INET6};
    bool is_ipv4 = inet_pton(AF_INET, text, &ipv4.sin_addr) == 1;
    if (!is_ipv4 && inet_pton(AF_INET6, text, &ipv6.sin6_addr) != 1)
        argp_error(state, "--trusted-proxy: expected an IP address, as in 127.0.0.1");
    char peer[INET6_ADDRSTRLEN];
    address_describe(is_ipv4 ? (struct sockaddr *)&ipv4 : (struct sockaddr *)&ipv6, peer,
                     sizeof peer);
    strings_add(proxies, peer);
}

static void check_request(struct serve_request *request, struct argp_state *state)
{
    struct api_options *api = &request->serve.api;
    if (api->user_header && string_starts_with(request->serve.listen, "unix:"))
        strings_add(&api->trusted_proxies, "unix");
    if (!api->user_header != (api->trusted_proxies.count == 0))
        argp_error(state, "--user-header goes with --trusted-proxy, or with --listen unix:PATH");
    if (api->lease_ms < MIN_LEASE_MS || api->lease_ms > MAX_LEASE_MS)
        argp_error(state, "--lease: expected 300ms to 60min");
    if (request->import && (!api->database || !database_is_postgres(api->database)))
        argp_error(state, "--import needs --database postgresql://...");
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct serve_request *request = state->input;
    struct serve_options *serve = &request->serve;
    struct error error;
    long workers = 0;
    switch (key) {
    case OPTION_LISTEN:
        serve->listen = value;
        return 0;
    case OPTION_URL:
        serve->api.url = parse_url(state, value);
        return 0;
    case OPTION_DATABASE:
        serve->api.database = value;
        return 0;
    case OPTION_IMPORT:
        request->import = value;
        return 0;
    case OPTION_WORKERS:
        require_option(state, "--workers", parse_number(value, 0, MAX_JOBS, &workers, &error),
                       &error);
        serve->workers = (int)workers;
        return 0;
    case OPTION_LANGUAGE:
        strings_add_owned(&serve->worker_options, string_printf("--language=%s", value));
        return 0;
    case OPTION_LEASE:
        serve->api.lease_ms = parse_duration_option(state, "--lease", value);
        return 0;
    case OPTION_EXPOSE:
        strings_add(&serve->worker_options, "--" SANDBOX_EXPOSE_FLAG);
        return 0;
    case OPTION_USER_HEADER:
        serve->api.user_header = value;
        return 0;
    case OPTION_TRUSTED_PROXY:
        add_trusted_proxy(&serve->api.trusted_proxies, value, state);
        return 0;
    case ARGP_KEY_ARG:
        if (serve->api.course)
            return ARGP_ERR_UNKNOWN;
        serve->api.course = value;
        return 0;
    case ARGP_KEY_END:
        check_request(request, state);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = option_table,
    .parser = parse_option,
    .args_doc = "[COURSE]",
    .doc =
        "Runs the web service of a course, which is a directory with a " COURSE_FILE ". Students "
        "submit there and see their results at once. Without COURSE it shows a demonstration.\v"
        "Examples:\n"
        "  tilejudge serve\n"
        "  tilejudge serve my-course\n"
        "  tilejudge serve my-course --database postgresql:///judge --workers 0",
};

static void warn_of_public_seeds(const struct course *course)
{
    for (size_t i = 0; i < course->assignment_count; i++)
        if (course->assignments[i].description.seed_is_public)
            report_warning("public-seed", "service.public-seed",
                           "%s has the seed of a bundled problem, so anyone can build its "
                           "tests; 'tilejudge new' makes a copy with a secret one",
                           course->assignments[i].name);
}

static void print_reloaded(const struct course *course)
{
    warn_of_public_seeds(course);
    terminal_print(stderr, STYLE_PLAIN, "service.reloaded", "The course has been reloaded.");
    fputc('\n', stderr);
}

/* The link is nullptr if the database already had such a token. */
[[nodiscard]] static bool make_first_link(struct database *database, const char *url,
                                          struct identity owner, char **link, struct error *error)
{
    bool exist;
    struct secret token;
    if (!tokens_exist(database, owner.role, &exist, error) ||
        (!exist && !links_issue_one(database, &owner, false, &token, error)))
        return false;
    *link = exist ? nullptr : links_format_url(url, &token);
    return true;
}

[[nodiscard]] static bool print_startup(struct server *server, bool is_demo, struct error *error)
{
    const char *url = server->options->api.url ? server->options->api.url : server->listening.url;
    struct database *database = server->api.databases[0];
    CLEANUP(pointer_free) char *teacher = nullptr, *student = nullptr;
    bool ok =
        make_first_link(database, url, identity_make(ROLE_STAFF, "teacher"), &teacher, error) &&
        (!is_demo || make_first_link(database, url, identity_make(ROLE_STUDENT, DEMO_STUDENT),
                                     &student, error));
    struct course *course = live_course_get(&server->api.course);
    if (!server->listening.is_local)
        report_warning("plain-http", "service.plain-http",
                       "other machines can reach this service over plain HTTP, so tokens and "
                       "programs can be read on the way; put a reverse proxy with TLS before it");
    if (!is_demo)
        warn_of_public_seeds(course);
    if (ok)
        terminal_print(stdout, STYLE_BOLD, "service.serving", "Serving %s at %s\n", course->title,
                       server->listening.url);
    if (ok && teacher)
        terminal_print(stdout, STYLE_PLAIN, "service.teacher-link",
                       "Sign in as the teacher (this link is shown only once): %s\n", teacher);
    if (ok && student)
        terminal_print(stdout, STYLE_PLAIN, "service.student-link", "Sign in as a student: %s\n",
                       student);
    fflush(stdout);
    course_destroy(course);
    return ok;
}

[[nodiscard]] static bool serve_course(struct serve_request *request, struct error *error)
{
    CLEANUP(pointer_free)
    char *database =
        course_get_database_location(request->serve.api.course, request->serve.api.database);
    request->serve.api.database = database;
    CLEANUP(server_release) struct server server = {};
    if (!server_init(&server, &request->serve, error) ||
        !print_startup(&server, request->is_demo, error))
        return false;
    server_run(&server);
    return true;
}

[[nodiscard]] static bool serve_demo_course(struct serve_request *request, struct error *error)
{
    CLEANUP(pointer_free) char *directory = demo_course_write(error);
    if (!directory)
        return false;
    request->serve.api.course = directory;
    request->is_demo = true;
    bool ok = serve_course(request, error);
    struct error ignored;
    return path_remove(directory, ok ? error : &ignored) && ok;
}

[[nodiscard]] static bool import_database(const struct serve_request *request, struct error *error)
{
    int64_t count;
    struct database *database = schema_open(request->serve.api.database, error);
    bool ok = database && database_import(database, request->import, &count, error);
    database_destroy(database);
    if (ok)
        terminal_print(stdout, STYLE_PLAIN, "service.imported",
                       "Imported %ld {submission|submissions}.\n", (long)count);
    return ok;
}

enum status run_serve(int argc, char **argv)
{
    struct serve_request request = {.serve = {.api.lease_ms = 30000,
                                              .listen = "127.0.0.1:8080",
                                              .workers = get_default_job_count(),
                                              .on_reload = print_reloaded}};
    argp_parse(&parser, argc, argv, 0, nullptr, &request);
    struct error error;
    bool ok = request.import             ? import_database(&request, &error)
              : request.serve.api.course ? serve_course(&request, &error)
                                         : serve_demo_course(&request, &error);
    strings_release(&request.serve.api.trusted_proxies);
    strings_release(&request.serve.worker_options);
    return ok ? STATUS_OK : report_error(&error);
}
