/* A contestant's output, and a jury's. The first byte picks the format. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    struct rules rules;
    fuzz_init_rules(&rules, data[0]);
    struct case_list cases = {};
    struct text answer = {}, output = {};
    fuzz_make_test(&rules, &cases, &answer);
    text_add_bytes(&output, data + 1, size - 1);

    /* Against a right jury no output is our fault, and what is accepted could be the jury's. */
    enum check_verdict verdict = fuzz_check_output(
        &rules, &cases, &answer, byte_source_from_bytes(output.data, output.length));
    REQUIRE(verdict != CHECK_JE);
    enum check_verdict as_jury = fuzz_check_output(
        &rules, &cases, &output, byte_source_from_bytes(answer.data, answer.length));
    REQUIRE(verdict != CHECK_AC || as_jury == CHECK_AC);

    text_release(&answer);
    text_release(&output);
    case_list_release(&cases);
    rules_release(&rules);
    return 0;
}
