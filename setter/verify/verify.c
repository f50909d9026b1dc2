#include "setter/verify/verify.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "judge/problem/heuristic_tests.h"
#include "judge/problem/unexpected_files.h"
#include "puzzle/rules_fields.h"
#include "setter/verify/verify_context.h"

/* Builds the tests again without the test cache and with another number of threads. The traps are
 * chosen again too, but from the cached candidates: those take seconds to find, and depend on no
 * seed or group. */
[[nodiscard]] static bool check_repeatable(struct verification *result,
                                           const struct problem *problem,
                                           const struct testset *tests, int jobs,
                                           struct error *error)
{
    CLEANUP(testset_release) struct testset rebuilt = {};
    if (!testset_build(&rebuilt, problem,
                       &(struct testset_options){.jobs = jobs + 1, .fresh = true}, error))
        return false;
    for (size_t i = 0; i < tests->count; i++) {
        const struct test *test = &tests->tests[i];
        if (!text_equals(&test->input, &rebuilt.tests[i].input))
            message_add(add_fault(result, "not-repeatable"), "verify.input-differs",
                        "a second build gives %s another input", test->name);
        else if (!text_equals(&test->answer, &rebuilt.tests[i].answer))
            message_add(add_fault(result, "not-repeatable"), "verify.answer-differs",
                        "a second build gives %s another answer", test->name);
        else
            continue;
        break;
    }
    return true;
}

/* Tests with equal inputs still differ if the program is called or judged differently. */
static bool is_same_test(const struct problem *problem, const struct test *a, const struct test *b)
{
    return text_equals(&a->input, &b->input) &&
           call_input_equals(program_section_get_call(&problem->program, a->group),
                             program_section_get_call(&problem->program, b->group)) &&
           rules_equals(problem_get_group_rules(problem, a->group),
                        problem_get_group_rules(problem, b->group));
}

static void check_distinct(struct verification *result, const struct problem *problem,
                           const struct testset *tests)
{
    for (const struct test *test = tests->tests; test < tests->tests + tests->count; test++) {
        const struct test *previous = tests->tests;
        while (previous < test && !is_same_test(problem, previous, test))
            previous++;
        if (previous < test)
            message_add(add_fault(result, "duplicate-input"), "verify.duplicate-input",
                        "%s has the same input as %s", test->name, previous->name);
    }
}

static bool read_test(struct verify_context *context, size_t index)
{
    const struct test *test = &context->tests->tests[index];
    struct case_list *cases = &context->inputs[index];
    struct error error;
    if (!cases_read(context->rules, READ_EXACT, test->name, text_get_string(&test->input),
                    test->input.length, cases, &error)) {
        message_add_error(add_fault(context->result, "illegal-input"), &error);
        return false;
    }
    if (!jury_answer_read(&context->answers[index], get_test_rules(context, index), cases,
                          byte_source_from_bytes(test->answer.data, test->answer.length), &error)) {
        error_add_position(&error, test->name, 0);
        message_add_error(add_fault(context->result, "bad-jury-answer"), &error);
        return false;
    }
    for (size_t i = 0; rules_require_path(context->rules) && i < cases->count; i++)
        context->result->replayed += context->answers[index].entries[i].solvable;
    return true;
}

static bool read_tests(struct verify_context *context)
{
    bool readable = true;
    size_t total = 0;
    for (size_t test = 0; test < context->tests->count; test++) {
        readable &= read_test(context, test);
        total += context->inputs[test].count;
    }
    context->cases = ALLOCATE(struct indexed_case, total);
    for (size_t test = 0; test < context->tests->count; test++)
        for (size_t i = 0; i < context->inputs[test].count; i++)
            context->cases[context->case_count++] =
                (struct indexed_case){&context->inputs[test].items[i], test, i, LENGTH_UNKNOWN};
    return readable;
}

static void verify_context_release(struct verify_context *context)
{
    for (size_t i = 0; i < context->tests->count; i++) {
        case_list_release(&context->inputs[i]);
        jury_answer_release(&context->answers[i]);
    }
    free(context->inputs);
    free(context->answers);
    free(context->cases);
    gen_context_release(&context->gen);
}

bool verify_tests(struct verification *result, const struct problem *problem,
                  const struct testset *tests, const struct verify_options *options,
                  struct error *error)
{
    int jobs = options->grader.jobs;
    result->test_count = tests->count;
    result->tests_hash = tests->digest;
    if (!options->tests_directory && !check_repeatable(result, problem, tests, jobs, error))
        return false;
    /* A heuristic's tests share their boards, and have no traps or answers for the checker. */
    if (problem->rules.estimate) {
        result->readable = true;
        return true;
    }
    check_distinct(result, problem, tests);

    CLEANUP(verify_context_release)
    struct verify_context context = {
        .result = result,
        .rules = &problem->rules,
        .plan = &problem->plan,
        .tests = tests,
        .inputs = ALLOCATE(struct case_list, tests->count),
        .answers = ALLOCATE(struct jury_answer, tests->count),
    };
    gen_context_init(&context.gen, &problem->rules, jobs);
    result->readable = tests->count > 0 && read_tests(&context);
    if (!result->readable)
        return true;
    test_checker(&context, check_output);
    return cross_check_jury(&context, error) && measure_coverage(&context, error) &&
           (!options->missing_directory ||
            missing_tests_write(&context, problem->plan.seed, options->missing_directory, error));
}

/* The checks of the problem's directory, which do not apply to tests from elsewhere. */
[[nodiscard]] static bool check_directory(struct verification *result,
                                          const struct problem *problem,
                                          const struct testset *tests, struct error *error)
{
    if (problem_seed_is_public(problem))
        message_add(add_warning(result, "public-seed"), "verify.public-seed",
                    "a bundled problem has this seed, so anyone can build the tests; "
                    "'tilejudge new' makes a copy with a fresh one");
    CLEANUP(message_release) struct message unexpected = {};
    if ((result->readable && !check_group_answer_files(result, problem, tests, error)) ||
        !unexpected_files_describe(problem, &unexpected, error))
        return false;
    if (!message_is_empty(&unexpected))
        message_append(add_warning(result, "stray-data"), &unexpected);
    return check_bundled_statements(result, problem, error);
}

[[nodiscard]] static bool run_checks(struct verification *result, const struct problem *problem,
                                     const struct verify_options *options, struct error *error)
{
    int jobs = options->grader.jobs;
    const char *directory = options->tests_directory;
    CLEANUP(grader_release) struct grader grader = {};
    CLEANUP(testset_release) struct testset tests = {};
    return grader_init(&grader, problem, &options->grader, error) &&
           (directory
                ? existing_tests_load(&tests, result, &problem->rules, directory, jobs, error)
                : testset_build(&tests, problem, &(struct testset_options){.jobs = jobs}, error)) &&
           verify_tests(result, problem, &tests, options, error) &&
           (!result->readable || verify_submissions(result, &grader, &tests, error)) &&
           (directory || check_directory(result, problem, &tests, error));
}

bool verify_problem(struct verification *result, const struct problem *problem,
                    const struct verify_options *options, struct error *error)
{
    *result = (struct verification){};
    if ((options->tests_directory || options->missing_directory) &&
        !problem_reject_heuristic(problem, "an audit of tests", error))
        return false;
    if (options->missing_directory &&
        !missing_tests_check_directory(options->missing_directory, error))
        return false;
    if (!options->tests_directory)
        return run_checks(result, problem, options, error);

    /* The existing tests form the only group of a shallow copy of `problem`. */
    char name[] = "existing";
    struct group group;
    group_init(&group, &problem->rules);
    group.name = name;
    group.rules = problem->rules;
    group.origin = ORIGIN_LISTED;
    struct problem copy = *problem;
    copy.plan.groups = &group;
    copy.plan.group_count = 1;
    copy.program.group_count = 0; /* so that they get the problem's own call */
    return run_checks(result, &copy, options, error);
}
