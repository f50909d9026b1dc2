#include "setter/stress/report.h"

#include "common/cleanup.h"
#include "judge/report/terminal.h"

/* The minutes that all possible boards would take, plus 25%. */
static long estimate_minutes(const struct stress_result *result)
{
    return 1 + (long)(1.25 * (double)result->projected_ms / 60000);
}

/* Describes the boards that passed. */
static struct message describe_coverage(const struct stress_result *result)
{
    struct message message = {};
    if (stress_is_proof(result))
        message_add(&message, "stress.all", "all %s {board|boards}",
                    format_count((int64_t)result->possible_boards).text);
    else if (result->possible_boards > 0)
        message_add(&message, "stress.some",
                    "%s trap {board|boards} and %s of the %s {board|boards}",
                    format_count((int64_t)result->passed_traps).text,
                    format_count((int64_t)result->passed_boards).text,
                    format_count((int64_t)result->possible_boards).text);
    else
        message_add(&message, "stress.random",
                    "%s trap {board|boards} and %s random {board|boards}",
                    format_count((int64_t)result->passed_traps).text,
                    format_count((int64_t)result->passed_boards).text);
    return message;
}

static void print_coverage(FILE *stream, const struct stress_result *result)
{
    CLEANUP(message_release) struct message covered = describe_coverage(result);
    bool proof = stress_is_proof(result);
    terminal_print(stream, proof ? STYLE_GOOD : STYLE_BOLD, "stress.passed",
                   "%s: passed %p, in %s {run|runs}\n", result->submission.name, NESTED(&covered),
                   format_count((int64_t)result->run_count).text);
    if (proof && result->allows_multiple_cases)
        terminal_print(stream, STYLE_PLAIN, "stress.orders",
                       "A file may hold several boards, and not every order of them was tried.\n");
    if (proof)
        return;
    if (result->possible_boards == 0) {
        terminal_print(stream, STYLE_PLAIN, "stress.too-many",
                       "This is no proof: the problem has too many boards to try them all.\n");
        return;
    }
    terminal_print(stream, STYLE_PLAIN, "stress.out-of-time",
                   "This is no proof: time ran out with %s left.",
                   format_count((int64_t)(result->possible_boards - result->passed_boards)).text);
    if (result->projected_ms > 0)
        terminal_print(stream, STYLE_PLAIN, "stress.pace",
                       " At this pace, --timeout %ldmin covers all.", estimate_minutes(result));
    fputc('\n', stream);
}

static void print_counterexample(FILE *stream, const struct stress_result *result)
{
    const struct case_list *cases = &result->failure.cases;
    const char *name = result->submission.name;
    long moves = result->shrunk.depth;
    if (cases->count > 1)
        terminal_print(stream, STYLE_BOLD, "stress.fails-file", "%s: fails on a file of %s boards",
                       name, format_count((int64_t)cases->count).text);
    else if (!board_is_solvable(&cases->items[0].start, &cases->items[0].goal))
        terminal_print(stream, STYLE_BOLD, "stress.fails-unsolvable",
                       "%s: fails on an unsolvable board", name);
    else if (moves == LENGTH_UNKNOWN)
        terminal_print(stream, STYLE_BOLD, "stress.fails-solvable", "%s: fails on a solvable board",
                       name);
    else
        terminal_print(stream, STYLE_BOLD, "stress.fails-depth",
                       "%s: fails on a board that needs %ld {move|moves}", name, moves);
    if (moves > 0 && result->shrunk.is_minimal)
        terminal_print(stream, STYLE_PLAIN, "stress.smallest", ", and on none that needs fewer");
    else if (moves > 0)
        terminal_print(stream, STYLE_PLAIN, "stress.maybe-smaller",
                       "; not every board that needs fewer was tried");
    fputs("\n\n", stream);
    print_failure(stream, &result->failure.record);
}

void print_stress(FILE *stream, const struct stress_result *result)
{
    const struct submission_record *submission = &result->submission;
    if (submission->verdict == VERDICT_CE) {
        terminal_printf(stream, STYLE_BAD, "%s: %s\n", submission->name,
                        translate_static(verdict_get_label(VERDICT_CE)));
        terminal_print_message(stream, STYLE_PLAIN, &submission->message);
        if (!string_ends_with(message_get_text(&submission->message), "\n"))
            fputc('\n', stream);
    } else if (stress_run_failed(&result->failure)) {
        print_counterexample(stream, result);
    } else {
        print_coverage(stream, result);
    }
}

static json_t *failure_to_json(const struct stress_result *result, const char *test)
{
    const struct stress_run *failure = &result->failure;
    const struct test_record *record = &failure->record;
    long moves = result->shrunk.depth;
    // clang-format off
    return json_pack("{so* so so so so so so sI so sb so}",
        "arguments", record->evidence->arguments ? json_from_string(record->evidence->arguments) : nullptr,
        "input", json_from_bytes(failure->input.data, failure->input.length),
        "output", json_from_string(record->evidence->output),
        "answer", json_from_string(record->evidence->answer),
        "stderr", json_from_string(record->evidence->errors),
        "reason", json_from_string(record->reason),
        "hint", json_from_string(record->hint),
        "cases", (json_int_t)failure->cases.count,
        "moves", json_from_optional_integer(moves != LENGTH_UNKNOWN, moves),
        "smallest", result->shrunk.is_minimal,
        "test", json_from_string(test));
    // clang-format on
}

static json_t *coverage_to_json(const struct stress_result *result)
{
    CLEANUP(message_release) struct message summary = describe_coverage(result);
    // clang-format off
    return json_pack("{ss sI sI so sI sI so}",
        "summary", message_get_text(&summary),
        "killers", (json_int_t)result->passed_traps,
        "boards", (json_int_t)result->passed_boards,
        "possible", json_from_optional_integer(result->possible_boards > 0, (json_int_t)result->possible_boards),
        "runs", (json_int_t)result->run_count,
        "wall_ms", (json_int_t)result->boards_ms,
        "projected_ms", json_from_optional_integer(result->projected_ms > 0, result->projected_ms));
    // clang-format on
}

json_t *stress_to_json(const char *problem, const struct stress_result *result, const char *test)
{
    const struct submission_record *submission = &result->submission;
    bool failed = stress_run_failed(&result->failure);
    // clang-format off
    json_t *object = json_pack("{si so so so ss so sb so}",
        "format", STRESS_FORMAT,
        "problem", json_from_string(problem),
        "name", json_from_string(submission->name),
        "language", json_from_string(submission->language),
        "verdict", verdict_get_name(stress_get_verdict(result)),
        "message", json_from_string(message_get_text(failed ? &result->failure.record.message : &submission->message)),
        "proof", stress_is_proof(result),
        "passed", coverage_to_json(result));
    // clang-format on
    if (failed)
        json_object_update_new(object, failure_to_json(result, test));
    return object;
}
