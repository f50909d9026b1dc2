/* 1.in, 1.out and so on, for judges that compare a program's output with the file. */
#include "common/cleanup.h"
#include "common/listener.h"
#include "common/text/units.h"
#include "setter/export/targets.h"

bool plain_check_problem(const struct problem *problem, struct error *error)
{
    CLEANUP(message_release) struct message reason = {};
    for (size_t i = 0; i < problem->plan.group_count; i++) {
        const struct group *group = &problem->plan.groups[i];
        const struct rules *rules = &group->rules;
        bool is_any_search = rules->search == REQUIRE_NO_SEARCH;
        if (rules->ignore_other_text)
            message_add(&reason, "export.ambiguous-text",
                        "other text may surround the answer (answer.other_text)");
        else if (is_any_search && rules_require_expanded(rules))
            message_add(&reason, "export.ambiguous-expanded", "%s may be any number", "{expanded}");
        else if (is_any_search && rules_require_path(rules) &&
                 rules->accept != ACCEPT_FIRST_SHORTEST)
            message_add(&reason, "export.ambiguous-path",
                        "several paths are right, unless you set 'accept: first-shortest'");
        else
            continue;
        return fail(
            error, ERROR_INPUT, "export.plain-ambiguous",
            "plain has no checker, so each test must have one right output, but in group %s %p",
            group->name, NESTED(&reason));
    }
    return true;
}

bool write_plain(const struct export_input *input, struct package *package, struct error *)
{
    for (size_t i = 0; i < input->tests.count; i++) {
        package_file_append(package_add(package, "%zu.in", i + 1), &input->tests.tests[i].input);
        package_file_append(package_add(package, "%zu.out", i + 1), &input->tests.tests[i].answer);
    }
    package_add(package, PLAIN_CHECKSUM_FILE);
    report_warning("tests-only", "export.plain-tests-only",
                   "plain holds only the tests: enter the statement, the points and the limits "
                   "(%s, %s) on the site",
                   format_duration(input->time_ms).text, format_size(input->memory_bytes).text);
    const struct rules *rules = &input->problem->rules;
    if (rules_require_path(rules) && rules->path != PATH_LETTERS)
        report_warning("setting-lost", "export.plain-spacing",
                       "without a checker, a path must be spaced exactly as the "
                       "jury's is; say so in the statement");
    warn_of_lost_settings(input);
    return true;
}
