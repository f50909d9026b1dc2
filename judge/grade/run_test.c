/* grader_run_test: calls a program as the test's group says, and checks its answer. */
#include "judge/grade/grader.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "judge/grade/evidence.h"
#include "judge/grade/heuristic/check.h"

/* Hashing a longer output would slow the grading of a correct program. */
constexpr int MAX_HASHED_ACCEPTED_BYTES = 2048;

struct test_run {
    struct grader *grader;
    const struct built_submission *built;
    const struct test *test;
    const struct call *call;
    struct test_record *record;
    struct test_observation *observed; /* may be nullptr */
    struct program_input input;
    struct text standard_input; /* the expanded `call->standard_input` */
    struct program_run run;
};

static void test_run_release(struct test_run *self)
{
    program_run_release(&self->run);
    strings_release(&self->input.arguments);
    text_release(&self->standard_input);
}

static const struct text *get_answer(const struct test_run *self)
{
    return self->call->output_file ? &self->run.output_file : &self->run.output;
}

static void record_judge_error(struct test_record *record, struct message message)
{
    record->verdict = VERDICT_JE;
    record->message = message;
}

/* If the output file is empty or missing, standard output is the best evidence. */
static void record_evidence(const struct test_run *self)
{
    const struct text *output = get_answer(self)->length ? get_answer(self) : &self->run.output;
    self->record->evidence =
        evidence_create(self->test, &self->input.arguments, output, &self->run.errors);
}

/* Replaces a WA that a ulimit of the grader's own process may have caused with a JE, which keeps
 * none of its details. */
static void apply_ulimit_warning(const struct test_run *self)
{
    struct test_record *record = self->record;
    if (record->verdict != VERDICT_WA || !self->run.result.ulimit_warning[0])
        return;
    CLEANUP(test_record_release) struct test_record previous = *record;
    *record = (struct test_record){.name = TAKE_POINTER(previous.name),
                                   .group = previous.group,
                                   .run_again = previous.run_again};
    if (self->observed)
        *self->observed = (struct test_observation){};
    record->verdict = VERDICT_JE;
    message_add(&record->message, "run.ulimit-suspected",
                "the answer may be wrong because %s; raise that limit",
                self->run.result.ulimit_warning);
}

static void record_failed_run(const struct test_run *self)
{
    static const enum verdict verdicts[] = {
        [SANDBOX_NOT_RUN] = VERDICT_JE, [SANDBOX_RE] = VERDICT_RE,   [SANDBOX_TLE] = VERDICT_TLE,
        [SANDBOX_OLE] = VERDICT_OLE,    [SANDBOX_MLE] = VERDICT_MLE, [SANDBOX_RF] = VERDICT_RF,
    };
    const struct program_run *run = &self->run;
    struct message *message = &self->record->message;
    message_append(message, &run->advice);
    if (message_is_empty(message)) {
        explain_run(message, &run->result, &self->built->limits, self->built->source_warnings);
        if (run->output.length + run->output_file.length == 0 && run->result.verdict != SANDBOX_RF)
            explain_freopen(message, self->built->source_warnings, self->call);
    }
    self->record->verdict = verdicts[run->result.verdict];
    self->record->depends_on_machine = run->result.limit == LIMIT_WALL || run->is_module_missing;
    record_evidence(self);
}

/* If the answer is empty or missing, adds the likely causes to the WA's message. */
static void explain_empty_answer(const struct test_run *self)
{
    struct test_record *record = self->record;
    if (get_answer(self)->length > 0)
        return;
    if (self->call->output_file) {
        message_release(&record->message);
        explain_output_file(&record->message, &self->run, self->call->output_file);
        free(record->reason);
        free(record->hint);
        record->reason = string_copy(reason_to_string(REASON_NO_OUTPUT));
        record->hint = nullptr;
    }
    explain_freopen(&record->message, self->built->source_warnings, self->call);
    explain_refusal(&record->message, &self->run.result);
}

static void record_wrong_answer(const struct test_run *self, const struct check_result *check)
{
    struct test_record *record = self->record;
    record->verdict = VERDICT_WA;
    record->message = message_copy(&check->message);
    record->reason = string_copy(reason_to_string(check->reason));
    record->hint = string_copy(hint_to_string(check->hint));
    record->case_number = check->case_number;
    record->move = check->move;
    explain_empty_answer(self);
    record_evidence(self);
}

static void test_observation_init(struct test_observation *observed, const struct text *output,
                                  const struct check_result *check)
{
    *observed = (struct test_observation){.reason = check->reason,
                                          .near_miss = check->near_miss,
                                          .length = check->length,
                                          .mistakes = check->mistakes};
    observed->has_digest =
        (check->verdict == CHECK_WA || output->length <= MAX_HASHED_ACCEPTED_BYTES) &&
        strspn(text_get_string(output), " \t\r\n") < output->length;
    if (observed->has_digest)
        observed->output = hash_bytes(output->data, output->length);
}

/* Returns whether the output is a near miss. */
static bool check_answer(const struct test_run *self)
{
    const struct test *test = self->test;
    const struct sandbox_result *result = &self->run.result;
    const struct rules *rules = problem_get_group_rules(self->grader->problem, test->group);
    struct test_record *record = self->record;
    CLEANUP(case_list_release) struct case_list cases = {};
    struct check_request request = {
        .rules = rules,
        .cases = &cases,
        .answer = byte_source_from_bytes(test->answer.data, test->answer.length),
        .output =
            byte_source_from_bytes(text_get_string(get_answer(self)), get_answer(self)->length),
        .distance = distances_get_length,
        .distance_context = self->grader->distances,
        .defer_hint = self->observed != nullptr,
    };
    CLEANUP(check_result_release) struct check_result check = {};
    struct error error;
    if (test_read_cases(test, rules, &cases, &error))
        check_output(&request, &check);
    else
        check_result_init_failed(&check, &error);

    /* An empty path is correct for a solved board, but a missing output file is not. */
    bool wrong = check.verdict == CHECK_WA ||
                 (self->call->output_file && result->output_file != OUTPUT_FILE_READ);
    if (check.verdict == CHECK_JE) {
        record_judge_error(record, message_copy(&check.message));
    } else if (wrong) {
        record_wrong_answer(self, &check);
        evidence_add_replay(record->evidence, rules, &cases, &check, self->grader->distances);
    } else {
        record->verdict = VERDICT_AC;
    }
    if (self->observed && record->verdict != VERDICT_JE)
        test_observation_init(self->observed, get_answer(self), &check);
    return check.near_miss;
}

static void check_estimates(const struct test_run *self)
{
    const struct group *group = &self->grader->problem->plan.groups[self->test->group];
    struct test_record *record = self->record;
    struct error error;
    if (!check_heuristic(group, self->test, get_answer(self), self->grader->distances, record,
                         &error)) {
        record_judge_error(record, error_to_message(&error));
    } else if (record->verdict == VERDICT_WA && !record->evidence) {
        explain_empty_answer(self);
        record_evidence(self);
    }
}

/* False for a judge error, which includes a crash that is the fault of the problem's files. */
[[nodiscard]] static bool run_program(struct test_run *self, int slot, struct error *error)
{
    struct grader *grader = self->grader;
    const struct built_submission *built = self->built;
    const struct call *call = self->call;
    const struct text *test = &self->test->input;
    if (call->standard_input)
        call_add_standard_input(call, test, &self->standard_input);
    self->input = (struct program_input){
        .standard_input = call->standard_input ? &self->standard_input : test,
        .input_file = {call->input_file, text_get_string(test), test->length},
        .output_file = call->output_file,
    };
    struct crashed_run crashed = {&self->input, built->limits};
    return call_add_arguments(call, test, &self->input.arguments, error) &&
           machine_run(&grader->machine, slot, &built->program, &self->input, built->limits,
                       &self->run, &self->record->run_again, error) &&
           (self->run.result.verdict != SANDBOX_RE ||
            driver_check_run(grader->driver_check, slot, built->spec, &crashed, error));
}

struct test_outcome grader_run_test(struct grader *grader, int slot,
                                    const struct built_submission *built, const struct test *test,
                                    struct test_record *record)
{
    return grader_observe_test(grader, slot, built, test, record, nullptr);
}

struct test_outcome grader_observe_test(struct grader *grader, int slot,
                                        const struct built_submission *built,
                                        const struct test *test, struct test_record *record,
                                        struct test_observation *observed)
{
    *record = (struct test_record){.name = string_copy(test->name), .group = test->group};
    const struct call *call = program_section_get_call(&grader->problem->program, test->group);
    CLEANUP(test_run_release)
    struct test_run self = {grader, built, test, call, record, .observed = observed};
    const struct sandbox_result *result = &self.run.result;
    struct error error;
    if (!run_program(&self, slot, &error)) {
        record_judge_error(record, error_to_message(&error));
        return (struct test_outcome){};
    }
    bool near_miss = false;
    if (result->verdict != SANDBOX_OK)
        record_failed_run(&self);
    else if (grader->problem->rules.estimate)
        check_estimates(&self);
    else
        near_miss = check_answer(&self);
    apply_ulimit_warning(&self);
    record->cpu_ms = result->cpu_ms;
    record->wall_ms = result->wall_ms;
    record->memory_kib = result->memory_kib;
    return (struct test_outcome){near_miss && record->verdict == VERDICT_WA, result->layers};
}
