#include "judge/language/build/self_test.h"

#include <string.h>

#include "common/cleanup.h"
#include "common/text/units.h"
#include "judge/language/build/compile.h"
#include "judge/language/build/invoke.h"

constexpr int SELF_TEST_TIME_MS = 10 * 1000;
constexpr int64_t SELF_TEST_MEMORY_BYTES = 256 * MIB;

[[nodiscard]] static bool fail_run(const struct program_run *run, struct error *error)
{
    const struct sandbox_result *result = &run->result;
    if (result->verdict == SANDBOX_RF)
        return fail(error, ERROR_INTERNAL, "self-test.forbidden", "it made the forbidden call %s",
                    result->syscall);
    const char *output = text_get_string(run->errors.length ? &run->errors : &run->output);
    return fail(error, ERROR_INTERNAL, "self-test.verdict", "it ended in %s%s%.600s",
                sandbox_get_verdict_name(result->verdict), *output ? ": " : "", output);
}

struct sandbox_limits self_test_get_limits(const struct language *language)
{
    return sandbox_get_default_limits(SELF_TEST_TIME_MS,
                                      language_get_memory_limit(language, SELF_TEST_MEMORY_BYTES));
}

bool language_run_self_test(const struct language *language, struct sandbox *sandbox,
                            struct error *error)
{
    if (!language->self_test)
        return true;
    CLEANUP(sources_release) struct sources sources = {};
    struct build_request request = {&(struct build_spec){.language = language}, &sources, 0};
    CLEANUP(program_release) struct program program = {};
    CLEANUP(program_run_release) struct program_run run = {};
    struct sandbox_limits limits = self_test_get_limits(language);
    bool ok = sources_add(&sources, "self-test", language->self_test, strlen(language->self_test),
                          error) &&
              program_compile(&program, sandbox, &request, error) &&
              (program.built || fail_with(error, ERROR_INTERNAL, &program.message)) &&
              invoke_program(&program, sandbox, &(struct program_input){}, &limits, &run, error) &&
              (run.result.verdict == SANDBOX_OK || fail_run(&run, error));
    if (!ok && program.toolchain)
        fail_within(error, "%s (%s) fails on a correct program", language->title,
                    program.toolchain->tool);
    return ok;
}

bool program_build(struct program *program, struct sandbox *sandbox,
                   const struct build_request *request, struct error *error)
{
    if (!program_compile(program, sandbox, request, error))
        return false;
    /* The self-test follows every failed compile, since a disk can fill up at any time. */
    return program->built || language_run_self_test(program->language, sandbox, error);
}

bool program_run(const struct program *program, struct sandbox *sandbox,
                 const struct program_input *input, const struct sandbox_limits *limits,
                 struct program_run *run, struct error *error)
{
    if (!invoke_program(program, sandbox, input, limits, run, error))
        return false;
    /* A runtime that cannot start looks like a program that crashes, so a self-test decides. */
    bool crashed = run->result.verdict == SANDBOX_RE || run->result.verdict == SANDBOX_RF;
    return !crashed || program->language->toolchain_cache->has_run_program ||
           language_run_self_test(program->language, sandbox, error);
}
