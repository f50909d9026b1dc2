/* Tests that another tool generated: NAME.in, with NAME.ans or NAME.out in the same directory. */
#include <string.h>
#include <strings.h>

#include "checker/checker.h"
#include "checker/input.h"
#include "common/cleanup.h"
#include "common/fs/directory_walk.h"
#include "common/fs/file_names.h"
#include "common/fs/files.h"
#include "common/memory.h"
#include "common/progress.h"
#include "common/text/encoding.h"
#include "common/text/name_list.h"
#include "gen/input_files.h"
#include "judge/problem/jury.h"
#include "setter/verify/verify_context.h"

constexpr int MAX_FILES = 20000;

struct loader {
    struct verification *result;
    const struct rules *rules;
    const char *directory;
    int jobs;
    struct solver *solver;
    struct strings inputs; /* these three have paths relative to `directory` */
    struct strings other_files;
    struct name_list unanswered;
};

[[nodiscard]] static bool read_decoded(const char *directory, const char *name, struct text *text,
                                       struct error *error)
{
    CLEANUP(pointer_free) char *path = path_join(directory, name);
    CLEANUP(text_release) struct text bytes = {};
    return file_read(path, MAX_INPUT_BYTES, &bytes, error) &&
           text_add_decoded(text, encoding_get_default(), path, text_get_string(&bytes),
                            bytes.length, error);
}

/* Judges the file `name` as if it were a program's output for the test. */
[[nodiscard]] static bool check_answer(struct verification *result, const struct rules *rules,
                                       const struct case_list *cases, const struct test *test,
                                       const char *directory, const char *name, struct error *error)
{
    CLEANUP(text_release) struct text answer = {};
    if (!read_decoded(directory, name, &answer, error))
        return false;
    struct check_request request = {
        .rules = rules,
        .cases = cases,
        .answer = byte_source_from_bytes(text_get_string(&test->answer), test->answer.length),
        .output = byte_source_from_bytes(text_get_string(&answer), answer.length),
    };
    CLEANUP(check_result_release) struct check_result checked = {};
    check_output(&request, &checked);
    result->answers_checked++;
    if (checked.verdict == CHECK_JE)
        return fail(error, ERROR_INTERNAL, "verify.in-file", "%s: %p", name,
                    NESTED(&checked.message));
    if (checked.verdict != CHECK_WA)
        return true;
    struct message *fault = add_fault(result, "wrong-answer");
    message_add(fault, "verify.in-file", "%s: %p", name, NESTED(&checked.message));
    return checked.case_number == 0 ||
           describe_later_failures(fault, &request, checked.case_number, error);
}

[[nodiscard]] static bool check_answers(struct loader *loader, const struct case_list *cases,
                                        const struct test *test, struct error *error)
{
    bool answered = false;
    for (size_t i = 0; i < loader->other_files.count; i++) {
        const char *name = loader->other_files.items[i];
        if (!is_answer_to(name, test->name))
            continue;
        answered = true;
        if (!check_answer(loader->result, loader->rules, cases, test, loader->directory, name,
                          error))
            return false;
    }
    if (!answered)
        name_list_add(&loader->unanswered, test->name);
    return true;
}

/* Turns `error`, with which the jury failed, into a finding if the test is to blame. */
[[nodiscard]] static bool report_jury_error(const struct loader *loader, const char *name,
                                            const struct case_list *cases,
                                            const struct error *error)
{
    if (error->code != ERROR_INPUT)
        return false;
    struct error violation;
    if (jury_check_promises(loader->rules, name, cases, loader->jobs, &violation) ==
        PROMISES_BROKEN) {
        message_add_error(add_fault(loader->result, "illegal-input"), &violation);
        return true;
    }
    struct message *warning = add_warning(loader->result, "test-too-hard");
    message_add_error(warning, error);
    message_add(warning, "verify.test-omitted", "; this test is left out");
    return true;
}

[[nodiscard]] static bool load_test(struct loader *loader, const char *name, struct testset *tests,
                                    struct error *error)
{
    CLEANUP(text_release) struct text input = {}, answer = {};
    CLEANUP(case_list_release) struct case_list cases = {};
    if (!read_decoded(loader->directory, name, &input, error))
        return false;
    if (!cases_read(loader->rules, READ_LENIENT, name, text_get_string(&input), input.length,
                    &cases, error)) {
        message_add_error(add_fault(loader->result, "illegal-input"), error);
        return true;
    }
    if (!jury_write_answer_with(loader->solver, loader->rules, name, &cases, loader->jobs, &answer,
                                error))
        return report_jury_error(loader, name, &cases, error);
    struct test *test = &tests->tests[tests->count++];
    *test = (struct test){.name = string_copy(name), .answer = answer};
    answer = (struct text){};
    cases_write(loader->rules, &cases, &test->input);
    loader->result->respaced_inputs += !text_equals(&test->input, &input);
    return check_answers(loader, &cases, test, error);
}

[[nodiscard]] static bool classify_file(void *context, struct directory_entry *entry,
                                        struct error *error)
{
    struct loader *loader = context;
    entry->skip = name_is_junk(entry->name);
    if (entry->skip || S_ISDIR(entry->status->st_mode))
        return true;
    /* Links are followed, so only a broken one is seen as a link. */
    if (S_ISLNK(entry->status->st_mode))
        return fail(error, ERROR_INPUT, "verify.dangling-link",
                    "%s is a link to a file that does not exist", entry->path);
    if (!S_ISREG(entry->status->st_mode))
        return fail(error, ERROR_INPUT, "verify.not-regular-file", "%s is not a regular file",
                    entry->path);
    const char *dot = strrchr(entry->name, '.');
    strings_add(dot && strcasecmp(dot, ".in") == 0 ? &loader->inputs : &loader->other_files,
                entry->name);
    return loader->inputs.count + loader->other_files.count <= MAX_FILES ||
           fail(error, ERROR_INPUT, "verify.too-many-files", "%s holds more than %d files",
                loader->directory, MAX_FILES);
}

static void warn_of_unpaired_files(const struct loader *loader)
{
    if (loader->unanswered.count > 0)
        message_add(add_warning(loader->result, "no-answer"), "verify.no-answer",
                    "these inputs have no .ans or .out file of the same name: %s",
                    name_list_get_text(&loader->unanswered));
    CLEANUP(name_list_release) struct name_list unused = {};
    for (size_t i = 0; i < loader->other_files.count; i++) {
        bool is_answer = false;
        for (size_t k = 0; !is_answer && k < loader->inputs.count; k++)
            is_answer = is_answer_to(loader->other_files.items[i], loader->inputs.items[k]);
        if (!is_answer)
            name_list_add(&unused, loader->other_files.items[i]);
    }
    if (unused.count > 0)
        message_add(add_warning(loader->result, "stray-data"), "verify.unused-files",
                    "these files are neither an input nor its answer, and are not read: %s",
                    name_list_get_text(&unused));
}

bool existing_tests_load(struct testset *tests, struct verification *result,
                         const struct rules *rules, const char *directory, int jobs,
                         struct error *error)
{
    struct loader loader = {.result = result,
                            .rules = rules,
                            .directory = directory,
                            .jobs = jobs,
                            .solver = solver_create()};
    bool ok = directory_walk(directory, WALK_FOLLOW_LINKS, classify_file, &loader, error) &&
              (loader.inputs.count > 0 ||
               fail(error, ERROR_INPUT, "verify.no-input-files",
                    "%s has no tests: their names must end in .in", directory));
    sort_test_names(&loader.inputs);
    sort_test_names(&loader.other_files);
    *tests = (struct testset){.tests = ALLOCATE(struct test, loader.inputs.count)};
    result->existing_inputs = (long)loader.inputs.count;
    struct progress progress;
    progress_start(&progress, "reading tests", loader.inputs.count);
    for (size_t i = 0; ok && i < loader.inputs.count; i++) {
        ok = load_test(&loader, loader.inputs.items[i], tests, error);
        progress_advance(&progress, 1);
    }
    progress_finish(&progress);
    if (ok)
        warn_of_unpaired_files(&loader);
    tests->digest = testset_compute_digest(tests);
    strings_release(&loader.inputs);
    strings_release(&loader.other_files);
    name_list_release(&loader.unanswered);
    solver_destroy(loader.solver);
    return ok;
}

[[nodiscard]] static bool check_answer_files(struct verification *result,
                                             const struct problem *problem, const struct test *test,
                                             const char *input, struct error *error)
{
    static const char *const extensions[] = {"ans", "out", "ANS", "OUT"};
    const struct rules *rules = &problem->plan.groups[test->group].rules;
    CLEANUP(case_list_release) struct case_list cases = {};
    if (!cases_read(rules, READ_EXACT, test->name, text_get_string(&test->input),
                    test->input.length, &cases, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        CLEANUP(pointer_free)
        char *name = string_printf("%.*s.%s", (int)get_stem_length(input), input, extensions[i]);
        CLEANUP(pointer_free) char *path = path_join(problem->directory, name);
        if (path_is_file(path) && !string_equals(name, input) &&
            !check_answer(result, rules, &cases, test, problem->directory, name, error))
            return false;
    }
    return true;
}

bool check_group_answer_files(struct verification *result, const struct problem *problem,
                              const struct testset *tests, struct error *error)
{
    const struct plan *plan = &problem->plan;
    const struct test *first = tests->tests;
    for (const struct group *group = plan->groups; group < plan->groups + plan->group_count;
         group++) {
        for (size_t i = 0; i < group->file_count; i++)
            if (!check_answer_files(result, problem, first + i, group->files[i].name, error))
                return false;
        first += group->tests;
    }
    return true;
}
