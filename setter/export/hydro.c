/* Hydro's own package, since its importers for other formats lose the checker. */
#include <string.h>

#include "common/cleanup.h"
#include "common/text/escape.h"
#include "setter/export/points.h"
#include "setter/export/standalone.h"
#include "setter/export/targets.h"

/* The importer submits no more than this many programs from std/. */
constexpr int MAX_SOLUTIONS = 5;

/* Hydro links file://NAME to the problem's additional file of that name. */
static char *link_to_additional_file(void *statements, const char *address, bool is_image)
{
    bool is_bundled = is_image && statements_find_image(statements, address);
    return is_bundled ? string_printf("file://%s", address) : nullptr;
}

static void add_body(const struct export_input *input, const char *body, struct text *markdown)
{
    CLEANUP(text_release) struct text linked = {};
    /* statements_load gave each image a URL that can be replaced. */
    (void)markdown_replace_urls(body, link_to_additional_file, (void *)&input->statements, &linked);
    markdown_escape_tags(text_get_string(&linked), markdown);
}

static void add_sample(struct text *markdown, const char *kind, size_t number,
                       const struct text *lines)
{
    CLEANUP(pointer_free) char *label = string_printf("%s%zu", kind, number);
    text_add_fenced(markdown, label, lines);
}

static void add_statements(const struct export_input *input, struct package *package)
{
    struct test_range samples = get_sample_tests(input);
    for (size_t i = 0; i < input->statements.count; i++) {
        const struct statement *statement = &input->statements.items[i];
        struct package_file *file =
            input->statements.count == 1
                ? package_add(package, "problem.md")
                : package_add(package, "problem_%s.md", statement->language);
        char *dash = strchr(file->name, '-');
        if (dash)
            *dash = '_';
        add_body(input, statement->body, &file->bytes);
        for (size_t k = 0; k < samples.count; k++) {
            add_sample(&file->bytes, "input", k + 1, &samples.first[k].input);
            add_sample(&file->bytes, "output", k + 1, &samples.first[k].answer);
        }
    }
}

static void add_subtask(const struct export_input *input, size_t index, long points,
                        struct text *config, struct package *package)
{
    const struct group *group = &input->problem->plan.groups[index];
    struct test_range tests = get_group_tests(input, index);
    /* Hydro skips a `min` subtask that is worth nothing. */
    bool is_all_or_nothing = group->scoring == SCORING_ALL && points > 0;
    if (!is_all_or_nothing)
        warn_of_unequal_shares(group, points, tests.count);
    text_printf(config, "  - id: %zu\n    type: %s\n    score: %ld\n    cases:\n", index + 1,
                is_all_or_nothing ? "min" : "sum", points);
    for (size_t i = 0; i < tests.count; i++) {
        CLEANUP(pointer_free) char *name = string_printf("%s-%03zu", group->name, i + 1);
        package_file_append(package_add(package, "testdata/%s.in", name), &tests.first[i].input);
        package_file_append(package_add(package, "testdata/%s.out", name), &tests.first[i].answer);
        text_printf(config, "      - {input: \"%s.in\", output: \"%s.out\"}\n", name, name);
    }
}

/* Hydro reads the language between the first two dots of a name, so "cc.cc17" is cut to "cc". */
static void add_solutions(const struct export_input *input, struct package *package)
{
    int count = 0;
    for (size_t i = 0; i < input->program_count && count < MAX_SOLUTIONS; i++) {
        const struct host_language *language = get_solution_language(&input->programs[i]);
        if (language)
            package_file_append(package_add(package, "std/solution%d.%.*s", ++count,
                                            (int)strcspn(language->hydro, "."), language->hydro),
                                &input->programs[i].sources.items[0].bytes);
    }
}

bool write_hydro(const struct export_input *input, struct package *package, struct error *error)
{
    const struct problem *problem = input->problem;
    warn_of_lost_settings(input);
    text_add_yaml_line(&package_add(package, "problem.yaml")->bytes, "title",
                       input->statements.items[0].title);
    add_statements(input, package);
    add_images(input, "additional_file", package);
    add_solutions(input, package);

    struct text *config = &package_add(package, "testdata/config.yaml")->bytes;
    text_printf(config,
                "type: default\ntime: %ldms\nmemory: %ldm\n"
                "checker_type: testlib\nchecker: checker.c\nvalidator: validator.c\n",
                (long)input->time_ms, round_up_to_mib(input->memory_bytes, "memory"));
    hydro_add_language_limits(input, config);
    text_add(config, "subtasks:\n");
    CLEANUP(pointer_free) long *points = scale_points(input);
    for (size_t i = 0; i < problem->plan.group_count; i++)
        add_subtask(input, i, points[i], config, package);
    struct text *checker = &package_add(package, "testdata/checker.c")->bytes;
    struct text *validator = &package_add(package, "testdata/validator.c")->bytes;
    hydro_warn_of_limits(input, package);
    return generate_checker_source(&problem->rules, CONVENTION_TESTLIB, checker, error) &&
           generate_validator_source(&problem->rules, CONVENTION_TESTLIB, validator, error);
}
