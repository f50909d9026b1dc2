#include "setter/stress/harness.h"

#include "common/cleanup.h"
#include "judge/problem/jury.h"

bool harness_run(struct harness *harness, int thread, const struct puzzle_case *cases, size_t count,
                 struct stress_run *run, struct error *error)
{
    const struct case_list list = {.items = (struct puzzle_case *)cases, .count = count};
    char name[] = "stress";
    CLEANUP(text_release) struct text input = {}, answer = {};
    cases_write(harness->rules, &list, &input);
    if (!jury_write_answer_with(harness->gen.solver, harness->rules, name, &list, 1, &answer,
                                error))
        return false;
    struct test test = {.name = name, .group = harness->group, .input = input, .answer = answer};
    grader_run_test(harness->grader, thread, harness->built, &test, &run->record);
    if (run->record.verdict == VERDICT_JE)
        return fail_with(error, ERROR_INTERNAL, &run->record.message);
    if (run->record.verdict != VERDICT_AC) {
        for (size_t i = 0; i < count; i++)
            case_list_add(&run->cases, &cases[i].start, &cases[i].goal, 0);
        text_add_bytes(&run->input, input.data, input.length);
    }
    return true;
}

void stress_run_move(struct stress_run *to, struct stress_run *from)
{
    stress_run_release(to);
    *to = *from;
    *from = (struct stress_run){};
}

void stress_run_release(struct stress_run *run)
{
    case_list_release(&run->cases);
    text_release(&run->input);
    test_record_release(&run->record);
    *run = (struct stress_run){};
}
