#include "lab/heuristic_run.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/unicode.h"
#include "judge/grade/heuristic/estimates.h"
#include "judge/language/source/selection.h"

constexpr int MAX_STDERR_BYTES = 1000;

struct run_context {
    struct heuristic_run *result;
    struct audit_boards *boards;
    struct machine machine;
    struct built_submission built;
    struct program_run run;
    struct error *error;
};

static struct parsed_numbers read_output(const struct program_run *run, int32_t max,
                                         double *numbers)
{
    return read_numbers(&run->output, run->result.verdict != SANDBOX_OK, max, numbers);
}

/* Runs the program on the boards with indexes in [first, end). */
[[nodiscard]] static bool run_on_boards(struct run_context *context, int32_t first, int32_t end)
{
    CLEANUP(text_release) struct text input = {};
    for (int32_t number = first; number < end; number++) {
        board_add_line(&input, audit_get_board(context->boards, number), LAB_BLANK);
        text_add_char(&input, '\n');
    }
    bool repeated;
    return machine_run(&context->machine, 0, &context->built.program,
                       &(struct program_input){.standard_input = &input}, context->built.limits,
                       &context->run, &repeated, context->error);
}

static bool is_output_short(const struct run_context *context, int32_t board_count)
{
    return read_output(&context->run, board_count, nullptr).count < board_count;
}

/* Finds the board on which the program fails. The end of the output does not show it: a crash
 * loses what was still buffered, and a skipped board shifts all later numbers. So this runs ever
 * longer ranges of boards from `first` on, and then bisects the range that fails. The result is
 * NO_NODE unless one board alone fails in the same way. */
[[nodiscard]] static bool find_failing_board(struct run_context *context, int32_t first,
                                             int32_t *failing)
{
    enum sandbox_verdict verdict = context->run.result.verdict;
    int32_t low = first, high = context->boards->count;
    for (int32_t stride = 1; high - low > 1;) {
        int32_t half = (high - low) / 2, middle = low + (stride < half ? stride : half);
        if (!run_on_boards(context, low, middle))
            return false;
        if (is_output_short(context, middle - low)) {
            high = middle;
        } else {
            stride = 4 * (middle - low);
            low = middle;
        }
    }
    if (!run_on_boards(context, low, low + 1))
        return false;
    bool fails = context->run.result.verdict == verdict && is_output_short(context, 1);
    *failing = fails ? low : NO_NODE;
    return true;
}

[[nodiscard]] static bool explain_short_output(struct run_context *context, int32_t answer_count)
{
    struct heuristic_run *run = context->result;
    int32_t failing;
    if (!find_failing_board(context, 0, &failing))
        return false;
    run->board =
        explain_missing_numbers(&run->message, context->boards, LAB_BLANK, answer_count, failing);
    if (answer_count == 0)
        explain_freopen(&run->message, context->built.source_warnings, &(struct call){});
    return true;
}

static void save_stderr_tail(struct heuristic_run *run, const struct text *errors)
{
    size_t skipped = errors->length > MAX_STDERR_BYTES ? errors->length - MAX_STDERR_BYTES : 0;
    text_add_utf8(&run->errors, text_get_string(errors) + skipped, errors->length - skipped);
}

[[nodiscard]] static bool explain_failure(struct run_context *context, int32_t answer_count)
{
    struct heuristic_run *run = context->result;
    struct sandbox_result result = context->run.result;
    run->verdict = verdict_from_name(sandbox_get_verdict_name(result.verdict));
    save_stderr_tail(run, &context->run.errors);

    /* Bisecting a run that exceeds a limit would take too long. */
    bool fails_fast = result.verdict == SANDBOX_RE || result.verdict == SANDBOX_RF;
    int32_t failing = NO_NODE;
    if (fails_fast && answer_count < context->boards->count &&
        !find_failing_board(context, answer_count, &failing))
        return false;
    bool all_answered = answer_count == context->boards->count;
    run->board = failing != NO_NODE ? failing : all_answered ? answer_count - 1 : answer_count;
    CLEANUP(message_release)
    struct message board = describe_audit_board(context->boards, run->board, LAB_BLANK);
    CLEANUP(message_release) struct message reason = {};
    explain_run(&reason, &result, &context->built.limits, context->built.source_warnings);
    if (failing != NO_NODE)
        message_add(&run->message, "audit.fails-on", "on the board %p, %p", NESTED(&board),
                    NESTED(&reason));
    else if (all_answered)
        message_add(&run->message, "audit.fails-after", "after the last board, %p, %p",
                    NESTED(&board), NESTED(&reason));
    else
        message_add(&run->message, "audit.fails-before",
                    "before its output reached the board %p, %p", NESTED(&board), NESTED(&reason));
    return true;
}

[[nodiscard]] static bool run_and_read(struct run_context *context)
{
    struct heuristic_run *run = context->result;
    int32_t count = context->boards->count;
    if (!run_on_boards(context, 0, count))
        return false;
    run->estimates = ALLOCATE(double, count);
    struct parsed_numbers printed = read_output(&context->run, count, run->estimates);
    run->verdict = VERDICT_WA;
    if (context->run.result.verdict != SANDBOX_OK)
        return explain_failure(context, printed.count);
    if (printed.token)
        run->board = explain_unexpected_token(&run->message, context->boards, LAB_BLANK,
                                              &context->run.output, printed);
    else if (printed.count < count)
        return explain_short_output(context, printed.count);
    else
        run->verdict = VERDICT_AC;
    return true;
}

[[nodiscard]] static bool build_and_run(struct run_context *context, const struct sources *sources,
                                        struct selection selection,
                                        const struct grader_options *options)
{
    struct heuristic_run *run = context->result;
    const struct language *language = selection.language;
    if (selection.outcome != SELECTED_PROGRAM) {
        message_add_error(&run->message, &selection.error);
        return true;
    }
    run->language = string_copy(language->name);
    int64_t time_ms = options->time_ms ? options->time_ms : HEURISTIC_TIME_MS;
    int64_t bytes = options->memory_bytes ? options->memory_bytes : HEURISTIC_MEMORY_BYTES;
    context->built.limits = sandbox_get_default_limits(language_get_time_limit(language, time_ms),
                                                       language_get_memory_limit(language, bytes));
    context->built.source_warnings = find_source_warnings(sources);

    struct program *program = &context->built.program;
    struct build_spec spec = {.language = language, .lenient = options->lenient};
    struct build_request request = {&spec, sources, selection.entry};
    if (!machine_build(&context->machine, 0, &request, program, context->error))
        return false;
    if (!program->built)
        message_append(&run->message, &program->message);
    return !program->built || run_and_read(context);
}

bool heuristic_run_init(struct heuristic_run *run, const char *source, struct audit_boards *boards,
                        const struct grader_options *options, struct error *error)
{
    *run = (struct heuristic_run){.verdict = VERDICT_CE, .board = NO_NODE};
    struct run_context context = {.result = run, .boards = boards, .error = error};
    const struct languages *languages = &context.machine.languages;
    const struct language *requested = nullptr;
    CLEANUP(sources_release) struct sources sources = {};
    bool ok =
        machine_init(&context.machine, 1, options->expose_files, error) &&
        (!options->language || languages_find(languages, options->language, &requested, error)) &&
        sources_load(&sources, languages, source, error) &&
        build_and_run(&context, &sources, select_program(languages, requested, &sources), options);
    program_run_release(&context.run);
    built_submission_release(&context.built);
    machine_release(&context.machine);
    return ok;
}

void heuristic_run_release(struct heuristic_run *run)
{
    free(run->language);
    message_release(&run->message);
    text_release(&run->errors);
    free(run->estimates);
}
