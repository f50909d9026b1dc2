/* `verify --write-missing`: the further tests that close the gaps, as files. */
#include <unistd.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/memory.h"
#include "judge/problem/jury.h"
#include "setter/verify/verify_context.h"

bool missing_tests_check_directory(const char *directory, struct error *error)
{
    CLEANUP(strings_release) struct strings names = {};
    if (access(directory, F_OK) == 0 && !directory_list(directory, &names, error))
        return false;
    return names.count == 0 ||
           fail(error, ERROR_INPUT, "verify.directory-not-empty",
                "%s is not empty; give --write-missing a new directory", directory);
}

[[nodiscard]] static bool write_file(const char *directory, const char *name, const char *extension,
                                     const struct text *contents, struct error *error)
{
    CLEANUP(pointer_free) char *path = string_printf("%s/%s%s", directory, name, extension);
    return file_write(path, text_get_string(contents), contents->length, error);
}

[[nodiscard]] static bool write_tests(const struct testset *tests, const char *directory,
                                      struct error *error)
{
    if (!missing_tests_check_directory(directory, error) || !directory_make(directory, error))
        return false;
    for (const struct test *test = tests->tests; test < tests->tests + tests->count; test++)
        if (!write_file(directory, test->name, ".in", &test->input, error) ||
            !write_file(directory, test->name, ".ans", &test->answer, error))
            return false;
    return true;
}

bool missing_tests_write(struct verify_context *context, const char *seed, const char *directory,
                         struct error *error)
{
    CLEANUP(case_list_release) struct case_list boards = {};
    size_t cases_per_test;
    if (!choose_missing_boards(context, seed, &boards, &cases_per_test, error))
        return false;
    CLEANUP(testset_release) struct testset tests = {};
    tests.tests = ALLOCATE(struct test, boards.count / cases_per_test + 1);
    for (size_t first = 0; first < boards.count; first += cases_per_test) {
        size_t remaining = boards.count - first;
        struct case_list cases = {.items = boards.items + first,
                                  .count = remaining < cases_per_test ? remaining : cases_per_test};
        struct test *test = &tests.tests[tests.count++];
        test->name = string_printf("missing-%03zu", tests.count);
        cases_write(context->rules, &cases, &test->input);
        if (!jury_write_answer_with(context->gen.solver, context->rules, test->name, &cases,
                                    context->gen.jobs, &test->answer, error))
            return false;
    }
    context->result->written =
        (struct written_tests){directory, (long)tests.count, (long)boards.count};
    return tests.count == 0 || write_tests(&tests, directory, error);
}
