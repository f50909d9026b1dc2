/* Tests the checker with mutations of the jury's answer. Each mutation is certain to be wrong, so
 * no second checker is needed. */
#include "common/cleanup.h"
#include "common/memory.h"
#include "puzzle/answer.h"
#include "setter/verify/verify_context.h"

/* Checking a larger test is slow, and shows nothing that a small one does not. */
constexpr int MAX_MUTATED_INPUT_BYTES = 1 << 20;

/* The answer to one case, as answer_write takes it, and what is printed after it. */
struct case_answer {
    const struct board *start;
    long length;
    long expanded;
    struct text path;
    bool omitted;
    bool follows_correct_answer; /* the correct answer is printed first */
    const char *suffix;
};

/* Returns false if the mutation does not apply, or would leave `answer` correct. */
typedef bool mutation(const struct rules *rules, struct case_answer *answer);

static char get_opposite_letter(char letter)
{
    enum move move = MOVE_UP;
    move_from_letter(MOVE_LETTERS, letter, &move);
    return MOVE_LETTERS[move_get_opposite(move)];
}

/* Dropping, adding or reversing one move leaves the blank in the wrong cell or off the board. */
static bool drop_move(const struct rules *, struct case_answer *answer)
{
    if (answer->path.length == 0)
        return false;
    text_truncate(&answer->path, (size_t)--answer->length);
    return true;
}

static bool add_move(const struct rules *rules, struct case_answer *answer)
{
    if (!rules_require_path(rules) || answer->length == ANSWER_UNSOLVABLE)
        return false;
    /* Only a legal move can be written as a tile. */
    char letter = MOVE_LETTERS[answer->start->blank < answer->start->columns ? MOVE_DOWN : MOVE_UP];
    if (answer->path.length > 0)
        letter = get_opposite_letter(answer->path.data[answer->path.length - 1]);
    text_add_char(&answer->path, letter);
    answer->length++;
    return true;
}

static bool reverse_move(const struct rules *, struct case_answer *answer)
{
    if (answer->path.length == 0)
        return false;
    char *letter = &answer->path.data[answer->path.length / 2];
    *letter = get_opposite_letter(*letter);
    return true;
}

static bool add_detour(const struct rules *rules, struct case_answer *answer)
{
    if ((rules->accept == ACCEPT_ANY && rules->search == REQUIRE_NO_SEARCH) ||
        answer->path.length == 0)
        return false;
    char last = answer->path.data[answer->path.length - 1];
    text_add_char(&answer->path, get_opposite_letter(last));
    text_add_char(&answer->path, last);
    answer->length += 2;
    return true;
}

static bool increase_count(const struct rules *rules, struct case_answer *answer)
{
    answer->length += 2;
    return rules_require_count(rules) && !rules_require_path(rules) && answer->length >= 2;
}

static bool increase_expanded(const struct rules *rules, struct case_answer *answer)
{
    answer->expanded++;
    return rules->search != REQUIRE_NO_SEARCH;
}

static bool flip_solvability(const struct rules *rules, struct case_answer *answer)
{
    answer->length = answer->length == ANSWER_UNSOLVABLE ? 0 : ANSWER_UNSOLVABLE;
    return rules->unsolvable != nullptr;
}

static bool omit_answer(const struct rules *rules, struct case_answer *answer)
{
    bool blank = rules_require_path(rules) && answer->length == 0;
    answer->omitted = true;
    return !blank;
}

static bool add_word(const struct rules *rules, struct case_answer *answer)
{
    answer->suffix = "@extra@\n";
    return !rules->ignore_other_text;
}

static bool add_second_answer(const struct rules *rules, struct case_answer *answer)
{
    answer->follows_correct_answer = true;
    return rules->ignore_other_text && (add_move(rules, answer) || flip_solvability(rules, answer));
}

static const struct {
    struct static_message description;
    mutation *apply;
} mutations[] = {
    {STATIC_MESSAGE("verify.mutation-drop-move", "a move left out"), drop_move},
    {STATIC_MESSAGE("verify.mutation-add-move", "a move too many"), add_move},
    {STATIC_MESSAGE("verify.mutation-reverse-move", "a reversed move"), reverse_move},
    {STATIC_MESSAGE("verify.mutation-detour", "a detour"), add_detour},
    {STATIC_MESSAGE("verify.mutation-count", "a wrong count"), increase_count},
    {STATIC_MESSAGE("verify.mutation-solvability", "the wrong solvability"), flip_solvability},
    {STATIC_MESSAGE("verify.mutation-omit", "an answer left out"), omit_answer},
    {STATIC_MESSAGE("verify.mutation-word", "an extra word"), add_word},
    {STATIC_MESSAGE("verify.mutation-expanded", "a wrong expanded count"), increase_expanded},
    {STATIC_MESSAGE("verify.mutation-second", "a second answer"), add_second_answer},
};

static void write_case(const struct rules *rules, const struct puzzle_case *item, size_t index,
                       const struct case_answer *answer, struct text *output)
{
    struct answer written = {.case_number = (long)index + 1,
                             .start = &item->start,
                             .goal = &item->goal,
                             .length = answer->length,
                             .path = text_get_string(&answer->path),
                             .expanded = answer->expanded};
    answer_write(rules, &written, output);
}

static struct case_answer get_correct_answer(const struct verify_context *context, size_t test,
                                             size_t index)
{
    const struct jury_entry *entry = &context->answers[test].entries[index];
    struct case_answer answer = {.start = &context->inputs[test].items[index].start,
                                 .length = ANSWER_UNSOLVABLE,
                                 .expanded = entry->expanded < 0 ? 0 : entry->expanded,
                                 .suffix = ""};
    if (entry->solvable)
        answer.length = entry->length == LENGTH_UNKNOWN ? 0 : entry->length;
    text_add(&answer.path, jury_answer_get_path(&context->answers[test], index));
    return answer;
}

/* Writes the jury's answer to a test, with the case at `target` mutated. */
static bool write_mutated(const struct verify_context *context, size_t test, size_t target,
                          mutation *apply, struct text *output)
{
    const struct rules *rules = get_test_rules(context, test);
    const struct case_list *cases = &context->inputs[test];
    struct case_answer mutated = get_correct_answer(context, test, target);
    bool applies = apply(rules, &mutated);
    for (size_t i = 0; applies && i < cases->count; i++) {
        if (i != target || mutated.follows_correct_answer) {
            struct case_answer correct = get_correct_answer(context, test, i);
            write_case(rules, &cases->items[i], i, &correct, output);
            text_release(&correct.path);
        }
        if (i == target && !mutated.omitted) {
            write_case(rules, &cases->items[i], i, &mutated, output);
            text_add(output, mutated.suffix);
        }
    }
    text_release(&mutated.path);
    return applies;
}

static enum check_verdict run_checker(const struct verify_context *context, size_t test,
                                      const struct text *output, output_checker *check)
{
    const struct text *answer = &context->tests->tests[test].answer;
    struct check_request request = {
        .rules = get_test_rules(context, test),
        .cases = &context->inputs[test],
        .answer = byte_source_from_bytes(answer->data, answer->length),
        .output = byte_source_from_bytes(output->data, output->length),
    };
    CLEANUP(check_result_release) struct check_result result = {};
    check(&request, &result);
    return result.verdict;
}

/* Adds a fault and returns false if the checker does not say WA. */
static bool try_mutation(const struct verify_context *context, size_t index, size_t target,
                         size_t kind, output_checker *check)
{
    const struct test *test = &context->tests->tests[index];
    CLEANUP(text_release) struct text output = {};
    if (!write_mutated(context, index, target, mutations[kind].apply, &output) ||
        text_equals(&output, &test->answer))
        return true;
    context->result->mutated_answers++;
    enum check_verdict verdict = run_checker(context, index, &output, check);
    if (verdict == CHECK_WA)
        return true;
    CLEANUP(message_release) struct message description = {};
    message_add_static(&description, mutations[kind].description);
    message_add(add_fault(context->result, "bad-checker"), "verify.checker-accepts",
                "%s: the checker says %s to %p in case %zu", test->name,
                check_verdict_to_string(verdict), NESTED(&description), target + 1);
    return false;
}

void test_checker(const struct verify_context *context, output_checker *check)
{
    for (size_t i = 0; i < context->tests->count; i++) {
        const struct test *test = &context->tests->tests[i];
        if (run_checker(context, i, &test->answer, check) != CHECK_AC) {
            message_add(add_fault(context->result, "bad-checker"), "verify.checker-rejects",
                        "%s: the checker rejects the jury's answer", test->name);
            return;
        }
        if (test->input.length > MAX_MUTATED_INPUT_BYTES && context->result->mutated_answers > 0)
            continue;
        size_t last = context->answers[i].count - 1;
        for (size_t kind = 0; kind < COUNT_OF(mutations); kind++)
            if (!try_mutation(context, i, 0, kind, check) ||
                (last > 0 && !try_mutation(context, i, last, kind, check)))
                return;
    }
}
