/* A whole puzzle.yaml. Rules that load must work: their inputs read back, their answers pass. */
#include "judge/problem/problem.h"
#include "tests/fuzz/fuzz.h"

constexpr int MAX_CELLS_TRIED = 400;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct problem problem;
    struct error error;
    if (!problem_parse(&problem, "directory", (const char *)data, size, &error)) {
        REQUIRE(error_get_exit_status(&error) == STATUS_BAD_INPUT);
        return 0;
    }
    const struct rules *rules = &problem.rules;
    if (rules->rows.min * rules->columns.min <= MAX_CELLS_TRIED) {
        struct case_list cases = {};
        struct text answer = {};
        fuzz_make_test(rules, &cases, &answer);
        fuzz_check_round_trip(rules, &cases);
        REQUIRE(fuzz_check_output(rules, &cases, &answer,
                                  byte_source_from_bytes(answer.data, answer.length)) == CHECK_AC);
        for (size_t group = 0; group <= problem.plan.group_count; group++) {
            const struct call *call = program_section_get_call(&problem.program, group);
            struct strings arguments = {};
            struct text input = {};
            (void)call_add_arguments(call, &answer, &arguments, &error);
            call_add_standard_input(call, &answer, &input);
            REQUIRE(arguments.count == call->arguments.count);
            strings_release(&arguments);
            text_release(&input);
        }
        text_release(&answer);
        case_list_release(&cases);
    }
    problem_release(&problem);
    return 0;
}
