/* One request to the service's API, without sockets. The input is a line "CALLER METHOD TARGET",
 * lines of headers, an empty line and the body. CALLER is a role, "browser" for the student's
 * cookie, or any other word for nobody.
 *
 * Each input starts from the same database: submission 1 is another student's and has been graded,
 * and submission 2 is the calling student's, with a worker at attempt 1 of job 2. */
#include <string.h>

#include "common/fs/files.h"
#include "common/os/terminal.h"
#include "common/text/choice.h"
#include "common/version.h"
#include "service/api/api.h"
#include "service/api/authenticate.h"
#include "tests/fuzz/fuzz.h"

#define SECRET "only-for-staff"
#define UPLOAD                                                                                 \
    " POST /api/v1/assignments/lab/submissions\nContent-Type: multipart/form-data; boundary=B" \
    "\n\n--B\r\nContent-Disposition: form-data; name=file; filename=a.c\r\n\r\n"
#define CLAIM                                                                        \
    "worker POST /api/v1/jobs/claim\n\n{\"worker\": \"w\", \"languages\": [\"c\"], " \
    "\"version\": \"" TILEJUDGE_VERSION "\"}"

static const char *const course_files[][2] = {
    {"course.yaml", "{format: 1, roster: roster.csv, assignments: [{name: lab, problem: walks,"
                    " due: 2999-01-01 00:00, attempts: 5}]}"},
    {"roster.csv", "name,id\nAda,s1\nGrace,s2\n"},
    {"walks/puzzle.yaml",
     "{format: 1, title: Walks, seed: " SECRET ", groups: [{name: sample, depth: 1},"
     " {name: secret, points: 100, hidden: true, depth: 2}]}"},
};

/* In memory, since each input commits several times. */
static char directory[] = "/dev/shm/tilejudge-fuzz-XXXXXX";
static char *database_path;
static struct api api;
static struct secret tokens[ROLE_NONE], session;

static void add_credentials(struct request *request, const char *caller)
{
    int role = choice_find(role_names, caller);
    char *value = role >= 0 ? string_printf("Bearer %s", tokens[role].text)
                            : string_printf(SESSION_COOKIE "=%s", session.text);
    if (role >= 0 || string_equals(caller, "browser"))
        request_add_header(request, role >= 0 ? "Authorization" : "Cookie", value);
    free(value);
}

/* Parses `head` in place, as libmicrohttpd would. */
static void read_head(struct request *request, char *head)
{
    char *line = strsep(&head, "\n");
    const char *caller = strsep(&line, " "), *method = line ? strsep(&line, " ") : "GET";
    request_init(request, method, line ? strsep(&line, "?") : "/");
    for (char *pair; (pair = strsep(&line, "&"));) {
        const char *name = strsep(&pair, "=");
        request_add_query(request, name, pair ? pair : "");
    }
    while ((line = strsep(&head, "\n"))) {
        const char *name = strsep(&line, ":");
        request_add_header(request, name, line ? line + strspn(line, " ") : "");
    }
    add_credentials(request, caller);
}

static void check_response(const struct response *response, bool may_hold_secret)
{
    const struct text *body = response->shared_body ? response->shared_body : &response->body;
    REQUIRE(response->status >= 200 && response->status < 500);
    REQUIRE(may_hold_secret ||
            !memmem(text_get_string(body), body->length, SECRET, strlen(SECRET)));
    if (response->type && string_ends_with(response->type, "json")) {
        json_t *value = json_loadb(text_get_string(body), body->length, 0, nullptr);
        REQUIRE(value);
        json_decref(value);
    }
    for (size_t i = 0; i < response->headers.count; i++)
        REQUIRE(!strpbrk(response->headers.items[i], "\r\n"));
}

/* Returns the HTTP status. */
static unsigned send_bytes(const char *bytes, size_t size)
{
    const char *separator = memmem(bytes, size, "\n\n", 2),
               *body = separator ? separator + 2 : bytes + size;
    char *head = strndup(bytes, separator ? (size_t)(separator - bytes) : size);
    struct request request;
    read_head(&request, head);
    request.declared_bytes = bytes + size - body;
    request.arrived_at = INT64_C(1800000000000);

    struct http_handlers handlers = api_get_handlers(&api);
    handlers.admit(&api, &request, 0);
    if (!request.response.status) {
        text_add_bytes(&request.body, body, (size_t)request.declared_bytes);
        handlers.handle(&api, &request, 0);
    }
    if (!request.response.status) {
        request.wait.resumed = request.wait.expired = true;
        handlers.handle(&api, &request, 0);
    }
    check_response(&request.response, string_equals(head, "staff") ||
                                          string_equals(head, "worker") ||
                                          memmem(bytes, size, SECRET, strlen(SECRET)));
    unsigned status = request.response.status;
    handlers.finish(&api, &request);
    request_release(&request);
    free(head);
    return status;
}

static unsigned send_text(const char *text)
{
    return send_bytes(text, strlen(text));
}

static void stop_service(void)
{
    struct error error;
    api_release(&api);
    free(database_path);
    REQUIRE(path_remove(directory, &error));
}

static void start_service(void)
{
    struct error error;
    REQUIRE(sodium_init() >= 0 && mkdtemp(directory));
    for (size_t i = 0; i < COUNT_OF(course_files); i++) {
        char *path = path_join(directory, course_files[i][0]), *parent = path_copy_dirname(path);
        REQUIRE(directory_make(parent, &error));
        REQUIRE(file_write(path, course_files[i][1], strlen(course_files[i][1]), &error));
        free(parent);
        free(path);
    }
    database_path = path_join(directory, COURSE_DATABASE);
    struct api_options options = {
        .course = directory, .database = database_path, .lease_ms = 30000};
    if (!api_init(&api, &options, &error))
        exit((int)report_error(&error));
    atexit(stop_service);
}

static void clear_database(struct database *database)
{
    static const char *const statements[] = {"DELETE FROM jobs",    "DELETE FROM results",
                                             "DELETE FROM files",   "DELETE FROM submissions",
                                             "DELETE FROM terms",   "DELETE FROM tokens",
                                             "DELETE FROM workers", "DELETE FROM sqlite_sequence"};
    struct error error;
    REQUIRE(database_begin(database, &error));
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        REQUIRE(database_run(database, PLAIN_SQL(statements[i]), &error));
    REQUIRE(database_end(database, true, &error));
}

static void reset_service(void)
{
    struct error error;
    struct database *database = api.databases[0];
    clear_database(database);
    struct identity student = identity_make(ROLE_STUDENT, "s1");
    REQUIRE(session_start(database, &student, &session, &error));
    for (enum role role = 0; role < ROLE_NONE; role++) {
        struct identity owner = identity_make(role, student.name);
        REQUIRE(token_issue(database, &owner, false, &tokens[role], &error));
    }
    REQUIRE(send_text("staff" UPLOAD SECRET "\r\n--B\r\nContent-Disposition: form-data; "
                      "name=student\r\n\r\ns2\r\n--B--") == 202);
    REQUIRE(send_text(CLAIM) == 200);
    REQUIRE(send_text("worker POST /api/v1/jobs/1/finish\n\n{\"attempt\": 1, \"digest\": \"\", "
                      "\"result\": {\"name\": \"a.c\", \"verdict\": \"CE\", \"message\": \"" SECRET
                      "\", \"handed_in\": \"program\", \"groups\": [], \"tests\": []}}") == 204);
    REQUIRE(send_text("student" UPLOAD "int x;\r\n--B--") == 202);
    REQUIRE(send_text(CLAIM) == 200);
}

/* Whatever was stored, every page must still open, and every job must reach a worker. */
static void check_pages(void)
{
    static const char *const pages[] = {
        "staff GET /api/v1/assignments/lab/class",
        "staff GET /api/v1/assignments/lab/grades.csv",
        "staff GET /api/v1/assignments/lab/gradebook.csv",
        "staff GET /api/v1/assignments/lab/submissions?student=s1",
        "staff GET /api/v1/status",
        "staff GET /api/v1/submissions/2",
    };
    for (size_t i = 0; i < COUNT_OF(pages); i++)
        REQUIRE(send_text(pages[i]) == 200);
    send_text("student GET /api/v1/submissions/2");
    send_text("staff GET /api/v1/submissions/3");
    unsigned status = send_text(CLAIM);
    REQUIRE(status == 200 || status == 204);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!database_path) {
        start_service();
        reset_service();
    }
    /* Most inputs are refused. They change nothing, so the slow reset can be left out. */
    if (size > 0 && send_bytes((const char *)data, size) < 400) {
        check_pages();
        reset_service();
    }
    throttle_release(&api.throttle);
    return 0;
}
