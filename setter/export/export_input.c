#include "setter/export/export_input.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/listener.h"
#include "common/memory.h"
#include "common/text/units.h"
#include "judge/language/source/selection.h"
#include "judge/problem/unexpected_files.h"

[[nodiscard]] static bool load_program(struct export_input *input, const struct sample *sample,
                                       struct error *error)
{
    CLEANUP(sources_release) struct sources sources = {};
    if (!sources_load(&sources, &input->languages, sample->path, error))
        return false;
    struct selection selection = select_program(&input->languages, nullptr, &sources);
    if (selection.outcome != SELECTED_PROGRAM) {
        CLEANUP(message_release) struct message reason = error_to_message(&selection.error);
        report_warning("sample-left-out", "export.sample-omitted", "%s is left out: %p",
                       sample->path, NESTED(&reason));
        return true;
    }
    input->programs[input->program_count++] =
        (struct sample_program){sample, sources, selection.language};
    sources = (struct sources){};
    return true;
}

[[nodiscard]] static bool load_programs(struct export_input *input, struct error *error)
{
    if (!languages_load(&input->languages, error) ||
        !samples_list(&input->samples, input->problem, error))
        return false;
    input->programs = ALLOCATE(struct sample_program, input->samples.count);
    for (size_t i = 0; i < input->samples.count; i++)
        if (!load_program(input, &input->samples.items[i], error))
            return false;
    for (size_t i = 0; i < input->samples.unexpected_names.count; i++)
        report_warning("sample-left-out", "export.sample-without-verdict",
                       "submissions/%s names no verdict, so it is left out",
                       input->samples.unexpected_names.items[i]);
    return true;
}

bool export_input_init(struct export_input *input, const struct problem *problem,
                       const struct export_request *request, unsigned needs, struct error *error)
{
    const struct problem_limits *limits = &problem->limits;
    *input = (struct export_input){.problem = problem,
                                   .request = request,
                                   .time_ms = request->time_ms ? request->time_ms : limits->time_ms,
                                   .memory_bytes = request->memory_bytes ? request->memory_bytes
                                                                         : limits->memory_bytes};
    if ((needs & NEEDS_STATEMENTS &&
         !statements_load(&input->statements, problem, request->statement, error)) ||
        (needs & NEEDS_PROGRAMS && !load_programs(input, error)) ||
        (needs & NEEDS_TESTS && !testset_build(&input->tests, problem, &request->tests, error)))
        return false;
    if (needs & NEEDS_TESTS)
        unexpected_files_warn(problem);
    return true;
}

void export_input_release(struct export_input *input)
{
    for (size_t i = 0; i < input->program_count; i++)
        sources_release(&input->programs[i].sources);
    free(input->programs);
    samples_release(&input->samples);
    languages_release(&input->languages);
    statements_release(&input->statements);
    testset_release(&input->tests);
    *input = (struct export_input){};
}

struct test_range get_group_tests(const struct export_input *input, size_t group)
{
    struct test_range tests = {};
    for (size_t i = 0; i < input->tests.count; i++)
        if (input->tests.tests[i].group == group && tests.count++ == 0)
            tests.first = &input->tests.tests[i];
    return tests;
}

struct test_range get_sample_tests(const struct export_input *input)
{
    const struct plan *plan = &input->problem->plan;
    size_t group = 0;
    while (group < plan->group_count && !group_is_sample(&plan->groups[group]))
        group++;
    return get_group_tests(input, group);
}

void add_images(const struct export_input *input, const char *directory, struct package *package)
{
    for (size_t i = 0; i < input->statements.image_count; i++) {
        const struct statement_image *image = &input->statements.images[i];
        package_file_append(package_add(package, "%s/%s", directory, image->name), &image->bytes);
    }
}

const struct host_language *find_host_language(const char *name)
{
    static const struct host_language known[] = {
        {"c", "c", "C"},
        {"cpp98", "cc.cc98", "C++"},
        {"cpp11", "cc.cc11", "C++"},
        {"cpp14", "cc.cc14", "C++"},
        {"cpp17", "cc.cc17", "C++"},
        {"cpp20", "cc.cc20", "C++"},
        {"python", "py.py3", "Python"},
        {"pypy", "py.pypy3", "Python"},
        {"java", "java", "Java"},
        {"javascript", "js", "JavaScript"},
        {"rust", "rs", nullptr},
        {"go", "go", "Go"},
        {"pascal", "pas", "Pascal"},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (string_equals(known[i].name, name))
            return &known[i];
    return nullptr;
}

const struct host_language *get_solution_language(const struct sample_program *program)
{
    if (program->sample->expected != EXPECT_ACCEPTED || program->sources.count != 1)
        return nullptr;
    /* Both judges save Java as Main.java. */
    if (program->language->named_by_class &&
        !string_starts_with(program->sources.items[0].name, "Main."))
        return nullptr;
    return find_host_language(program->language->name);
}

long round_up_to_mib(int64_t bytes, const char *key)
{
    long mib = (long)((bytes + MIB - 1) / MIB);
    if (bytes % MIB)
        report_warning("limit-rounded", "export.limit-rounded",
                       "limits.%s is rounded up to %ld MiB", key, mib);
    return mib;
}

void warn_of_lost_settings(const struct export_input *input)
{
    const struct problem *problem = input->problem;
    enum target target = input->request->target;
    /* These targets do not show a contestant the checker's message on a hidden test. */
    bool hides = target == TARGET_ICPC || target == TARGET_ICPC_LEGACY || target == TARGET_DMOJ ||
                 target == TARGET_PLAIN;
    if (problem->lenient)
        report_warning("setting-lost", "export.lenient-lost", "%s does not support compile.lenient",
                       target_names[target]);
    for (size_t i = 0; i < problem->plan.group_count; i++) {
        const struct group *group = &problem->plan.groups[i];
        if (group->partial_credit > 0)
            report_warning(
                "setting-lost", "export.partial-credit-lost",
                "group %s: partial_credit is lost; a path that is too long earns nothing",
                group->name);
        if (group->hidden && !hides)
            report_warning("setting-lost", "export.hidden-lost",
                           "group %s: hidden is lost; the host decides whether to show the "
                           "checker's messages, which can give a test away",
                           group->name);
    }
    const struct problem_limits *limits = &problem->limits;
    for (size_t i = 0; target != TARGET_HYDRO && i < limits->override_count; i++)
        report_warning("setting-lost", "export.language-limits-lost",
                       "%s does not support separate limits for the language %s",
                       target_names[target], limits->overrides[i].language);
}
