#include "setter/export/icpc_data.h"

#include <ctype.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/listener.h"
#include "judge/grade/grader.h"

char *icpc_get_group_directory(const struct plan *plan, size_t group)
{
    if (group_is_sample(&plan->groups[group]))
        return string_copy("data/sample");
    return string_printf("data/secret/%0*zu-%s", plan->group_count < 100 ? 2 : 3, group + 1,
                         plan->groups[group].name);
}

long icpc_sum_points(const struct plan *plan)
{
    long total = 0;
    for (size_t i = 0; i < plan->group_count; i++)
        total += group_is_sample(&plan->groups[i]) ? 0 : plan->groups[i].points;
    return total;
}

static void warn_of_duplicates(const struct testset *tests)
{
    CLEANUP(strings_release) struct strings lines = {};
    for (const struct test *test = tests->tests; test < tests->tests + tests->count; test++) {
        struct digest digest = hash_bytes(text_get_string(&test->input), test->input.length);
        strings_add_owned(&lines, string_printf("%s%s", digest.hex, test->name));
    }
    strings_sort(&lines);
    size_t digits = 2 * (size_t)DIGEST_BYTES;
    for (size_t i = 1; i < lines.count; i++) {
        if (strncmp(lines.items[i - 1], lines.items[i], digits) == 0) {
            report_warning(
                "duplicate-input", "export.duplicate-tests",
                "some tests are the same, such as %s and %s; the format's tools report that",
                lines.items[i - 1] + digits, lines.items[i] + digits);
            break;
        }
    }
}

void icpc_add_tests(const struct export_input *input, struct package *package)
{
    const struct testset *tests = &input->tests;
    for (const struct test *test = tests->tests; test < tests->tests + tests->count; test++) {
        CLEANUP(pointer_free)
        char *directory = icpc_get_group_directory(&input->problem->plan, test->group);
        const char *number = strchr(test->name, '/') + 1;
        package_file_append(package_add(package, "%s/%s.in", directory, number), &test->input);
        package_file_append(package_add(package, "%s/%s.ans", directory, number), &test->answer);
    }
    size_t samples = get_sample_tests(input).count;
    if (samples == 0)
        report_warning("no-sample-group", "export.no-sample-group",
                       "no group is named sample, so the statement will show no example");
    if (samples == tests->count)
        report_warning("no-secret-tests", "export.no-secret-tests",
                       "every test is a sample, and the format requires secret ones");
    warn_of_duplicates(tests);
}

/* Whether tilejudge gives this language more time or memory than the package will. */
static bool needs_allowance(const struct export_input *input, const struct language *language)
{
    const struct problem_limits *limits = &input->problem->limits;
    struct sandbox_limits granted =
        compute_run_limits(input->problem, &(struct grader_options){}, language);
    return (granted.cpu_ms > limits->time_ms && granted.cpu_ms > input->time_ms) ||
           (granted.memory_bytes > limits->memory_bytes &&
            granted.memory_bytes > input->memory_bytes);
}

static bool is_legal_name(const char *name)
{
    for (const char *cursor = name; *cursor; cursor++) {
        bool starts_part = cursor == name || cursor[-1] == '/';
        if (!isalnum((unsigned char)*cursor) && !strchr(starts_part ? "_" : "_.-/", *cursor))
            return false;
    }
    return true;
}

static void add_program(const struct sample_program *program, struct package *package)
{
    const struct sample *sample = program->sample;
    bool is_directory = path_is_directory(sample->path), legal = is_legal_name(sample->name);
    for (size_t i = 0; i < program->sources.count; i++)
        legal = legal && is_legal_name(program->sources.items[i].name);
    if (!legal) {
        report_warning("sample-left-out", "export.sample-name",
                       "submissions/%s is left out: the format allows only letters, digits and "
                       "'_.-' in names",
                       sample->name);
        return;
    }
    for (size_t i = 0; i < program->sources.count; i++) {
        const struct source *source = &program->sources.items[i];
        package_file_append(package_add(package, "submissions/%s%s%s", sample->name,
                                        is_directory ? "/" : "", is_directory ? source->name : ""),
                            &source->bytes);
    }
}

void icpc_add_submissions(const struct export_input *input, struct package *package)
{
    const struct export_request *request = input->request;
    const struct sample_program *first = input->programs, *end = first + input->program_count;
    size_t accepted = 0, accepted_without_allowance = 0;
    for (const struct sample_program *program = first; program < end; program++) {
        bool is_accepted = program->sample->expected == EXPECT_ACCEPTED;
        accepted += is_accepted;
        accepted_without_allowance += is_accepted && !needs_allowance(input, program->language);
    }
    /* The legacy format requires a program with a partial score to be in partially_accepted/, and
     * only running the programs would identify those. */
    bool accepted_only = request->scoring && request->target == TARGET_ICPC_LEGACY;
    if (accepted_only && accepted < input->program_count)
        report_warning("sample-left-out", "export.accepted-only",
                       "with --scoring, only accepted submissions are exported to icpc-legacy");

    CLEANUP(text_release) struct text omitted = {};
    for (const struct sample_program *program = first; program < end; program++) {
        bool is_accepted = program->sample->expected == EXPECT_ACCEPTED;
        if (accepted_only && !is_accepted)
            continue;
        if (needs_allowance(input, program->language) &&
            (!is_accepted || accepted_without_allowance > 0))
            text_printf(&omitted, "%s%s", omitted.length ? ", " : "", program->sample->name);
        else
            add_program(program, package);
    }
    if (omitted.length)
        report_warning("sample-left-out", "export.samples-need-allowance",
                       "the format has one limit for all languages, so submissions that get more "
                       "here are left out unless you raise --time and --memory: %s",
                       omitted.data);
    if (accepted == 0)
        report_warning("no-accepted-submission", "export.no-accepted",
                       "the format requires a program in submissions/accepted, and there is none");
    else if (accepted_without_allowance == 0)
        report_warning("no-accepted-submission", "export.accepted-need-allowance",
                       "every accepted submission gets more time or memory here than the format's "
                       "one limit gives; problemtools may need as much as --memory 1GiB");
}
