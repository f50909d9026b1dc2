/* A problem's directory for DMOJ's judge: init.yml, the tests and the checker. */
#include "common/cleanup.h"
#include "common/listener.h"
#include "common/text/units.h"
#include "setter/export/points.h"
#include "setter/export/standalone.h"
#include "setter/export/targets.h"

/* DMOJ shows the checker's message to the contestant unless `feedback` is off. */
static void add_checker(struct text *yaml, const char *indent, const char *file, bool feedback)
{
    text_printf(
        yaml,
        "%schecker: {name: bridged, args: {files: %s, lang: C11, type: testlib, feedback: %s}}\n",
        indent, file, feedback ? "true" : "false");
}

/* An all-or-nothing group is one batch. In any other, each test has its own points. */
[[nodiscard]] static bool add_group(const struct export_input *input, size_t index, long points,
                                    struct text *yaml, struct package *package, struct error *error)
{
    const struct group *group = &input->problem->plan.groups[index];
    struct test_range tests = get_group_tests(input, index);
    bool is_batch = group->scoring == SCORING_ALL;
    if (is_batch)
        text_printf(yaml, "- points: %ld\n  batched:\n", points);
    else
        warn_of_unequal_shares(group, points, tests.count);
    struct package_file *own_checker = nullptr;
    if (group_changes_rules(group, &input->problem->rules))
        own_checker = package_add(package, "checker-%s.c", group->name);
    const char *indent = is_batch ? "  " : "";
    for (size_t i = 0; i < tests.count; i++) {
        struct package_file *in = package_add(package, "%s-%03zu.in", group->name, i + 1);
        struct package_file *out = package_add(package, "%s-%03zu.out", group->name, i + 1);
        package_file_append(in, &tests.first[i].input);
        package_file_append(out, &tests.first[i].answer);
        text_printf(yaml, "%s- in: \"%s\"\n%s  out: \"%s\"\n", indent, in->name, indent, out->name);
        if (!is_batch)
            text_printf(yaml, "  points: %ld\n", split_points(points, i, tests.count));
        if (own_checker || group->hidden)
            add_checker(yaml, is_batch ? "    " : "  ",
                        own_checker ? own_checker->name : "checker.c", !group->hidden);
    }
    return !own_checker ||
           generate_checker_source(&group->rules, CONVENTION_DMOJ, &own_checker->bytes, error);
}

bool write_dmoj(const struct export_input *input, struct package *package, struct error *error)
{
    const struct problem *problem = input->problem;
    report_warning(
        "tests-only", "export.dmoj-tests-only",
        "DMOJ keeps the statement and the limits on its site: enter them there, with %s and %s",
        format_duration(input->time_ms).text, format_size(input->memory_bytes).text);
    warn_of_lost_settings(input);
    struct text *yaml = &package_add(package, "init.yml")->bytes;
    text_printf(yaml, "output_limit_length: %ld\n", (long)problem->limits.output_bytes);
    add_checker(yaml, "", "checker.c", true);
    text_add(yaml, "test_cases:\n");
    CLEANUP(pointer_free) long *points = scale_points(input);
    for (size_t i = 0; i < problem->plan.group_count; i++)
        if (!add_group(input, i, points[i], yaml, package, error))
            return false;
    return generate_checker_source(&problem->rules, CONVENTION_DMOJ,
                                   &package_add(package, "checker.c")->bytes, error);
}
