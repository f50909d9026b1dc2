/* The checker stops at the first wrong case of an output; `verify` lists all of them. */
#include "checker/compare.h"
#include "common/cleanup.h"
#include "setter/verify/verify_context.h"

constexpr int MAX_CASES_SHOWN = 20;

bool describe_later_failures(struct message *message, const struct check_request *request,
                             long first, struct error *error)
{
    CLEANUP(jury_answer_release) struct jury_answer jury = {};
    if (!jury_answer_read(&jury, request->rules, request->cases, request->answer, error))
        return false;
    CLEANUP(scanner_release) struct scanner output = {};
    scanner_init(&output, request->output);
    CLEANUP(comparison_release) struct comparison comparison = {};
    comparison_init(&comparison, request->rules, request->cases, &jury, &output);

    CLEANUP(text_release) struct text numbers = {};
    long wrong_count = 0;
    for (long number = 1; number <= (long)jury.count && comparison.mismatch == MISMATCH_NONE;
         number++) {
        bool is_wrong = comparison_check_case(&comparison, (size_t)number - 1) != REASON_NONE;
        if (is_wrong && number > first && ++wrong_count <= MAX_CASES_SHOWN)
            text_printf(&numbers, "%s%ld", wrong_count > 1 ? ", " : "", number);
    }
    if (wrong_count > MAX_CASES_SHOWN)
        text_add(&numbers, ", ...");
    if (wrong_count > 0)
        message_add(message, "verify.later-cases", "; %ld later {case is|cases are} wrong too: %s",
                    wrong_count, numbers.data);
    return true;
}
