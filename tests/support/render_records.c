/* render-records DIRECTORY [junit] [gradescope]
 *
 * Writes a class report from records on standard input, one a line, so that tests can check the
 * reports with results that no real program gives quickly. */

#include "class/report/class_report.h"
#include "common/cleanup.h"
#include "common/os/terminal.h"
#include "judge/grade/record_json.h"

[[nodiscard]] static bool add_line(struct class_report *report, const char *line,
                                   struct error *error)
{
    CLEANUP(submission_record_release) struct submission_record record = {};
    json_auto_t *json = json_loads(line, 0, nullptr);
    if (!submission_record_from_json(&record, json))
        return fail(error, ERROR_INPUT, "test.bad-record", "malformed record");
    return class_report_add(report, &record, error);
}

int main(int argc, char **argv)
{
    struct problem_record problem = {.name = "eight",
                                     .title = "Eight <puzzle>",
                                     .blank = "x",
                                     .letters = MOVE_LETTERS,
                                     .limits = {1000, 65536, 65536}};
    struct class_report_options options = {};
    for (int i = 2; i < argc; i++) {
        options.junit |= string_equals(argv[i], "junit");
        options.gradescope |= string_equals(argv[i], "gradescope");
    }
    struct error error;
    CLEANUP(managed_directory_release) struct managed_directory directory = {};
    if (!managed_directory_init(&directory, argv[1], nullptr,
                                (struct static_message){nullptr, "move it"}, &error))
        return (int)report_error(&error);
    struct class_report *report = class_report_create(&directory, &problem, options, &error);
    if (!report)
        return (int)report_error(&error);

    char *line = nullptr;
    size_t capacity = 0;
    bool ok = true;
    while (ok && getline(&line, &capacity, stdin) > 0)
        ok = add_line(report, line, &error);
    free(line);
    ok = ok && class_report_commit(report, 2, &error);
    class_report_destroy(report);
    return ok ? 0 : (int)report_error(&error);
}
