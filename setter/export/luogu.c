/* Luogu's test data: no directories, no other files, and one run of digits in each test's name. */
#include "common/cleanup.h"
#include "common/listener.h"
#include "common/text/units.h"
#include "setter/export/points.h"
#include "setter/export/standalone.h"
#include "setter/export/targets.h"
#include "setter/export/zip.h"

constexpr int MEGABYTE = 1000000;
constexpr int MAX_ZIPPED_MB = 50;
constexpr int MAX_UNZIPPED_MB = 100;

static void add_subtask(const struct export_input *input, size_t index, long points,
                        struct text *config, struct package *package)
{
    const struct group *group = &input->problem->plan.groups[index];
    struct test_range tests = get_group_tests(input, index);
    if (group->scoring == SCORING_ALL && tests.count > 1 && points > 0)
        report_warning("setting-lost", "export.luogu-all-or-nothing",
                       "group %s: config.yml cannot say all or nothing; on the site, score subtask "
                       "%zu by its minimum and give each of its tests %ld points",
                       group->name, index, points);
    else
        warn_of_unequal_shares(group, points, tests.count);
    for (size_t i = 0; i < tests.count; i++) {
        size_t number = (size_t)(tests.first - input->tests.tests) + i + 1;
        struct package_file *input_file = package_add(package, "test%03zu.in", number);
        package_file_append(input_file, &tests.first[i].input);
        package_file_append(package_add(package, "test%03zu.out", number), &tests.first[i].answer);
        text_printf(
            config, "%s:\n  timeLimit: %ld\n  memoryLimit: %ld\n  score: %ld\n  subtaskId: %zu\n",
            input_file->name, (long)input->time_ms, (long)((input->memory_bytes + KIB - 1) / KIB),
            split_points(points, i, tests.count), index);
    }
}

[[nodiscard]] static bool warn_of_size(const struct package *package, struct error *error)
{
    size_t megabytes = package_get_size(package) / MEGABYTE;
    if (megabytes >= MAX_UNZIPPED_MB)
        report_warning("host-limit", "export.luogu-size",
                       "the data is %zu MB, and Luogu takes at most %d MB", megabytes,
                       MAX_UNZIPPED_MB);
    if (megabytes >= MAX_UNZIPPED_MB || megabytes < MAX_ZIPPED_MB)
        return true;
    CLEANUP(text_release) struct text zip = {};
    bool ok = zip_pack(package, &zip, error);
    if (zip.length / MEGABYTE >= MAX_ZIPPED_MB)
        report_warning("host-limit", "export.luogu-zipped-size",
                       "the data is %zu MB zipped, and Luogu takes at most %d MB",
                       zip.length / MEGABYTE, MAX_ZIPPED_MB);
    return ok;
}

bool write_luogu(const struct export_input *input, struct package *package, struct error *error)
{
    const struct problem *problem = input->problem;
    report_warning("tests-only", "export.luogu-tests-only",
                   "Luogu takes only test data: enter the statement and the samples on the site, "
                   "and add the tag \"Special Judge\", without which the checker is not used");
    warn_of_lost_settings(input);
    struct text *config = &package_add(package, "config.yml")->bytes;
    CLEANUP(pointer_free) long *points = scale_points(input);
    for (size_t i = 0; i < problem->plan.group_count; i++)
        add_subtask(input, i, points[i], config, package);
    return generate_checker_source(&problem->rules, CONVENTION_TESTLIB,
                                   &package_add(package, "checker.cpp")->bytes, error) &&
           warn_of_size(package, error);
}
