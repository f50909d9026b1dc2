/* A problem's input. The first byte picks the format. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    struct rules rules;
    fuzz_init_rules(&rules, data[0]);
    const char *bytes = (const char *)data + 1;
    struct case_list lenient = {}, exact = {};
    struct error error;
    bool readable = cases_read(&rules, READ_LENIENT, "input", bytes, size - 1, &lenient, &error);
    if (readable)
        fuzz_check_round_trip(&rules, &lenient);
    if (cases_read(&rules, READ_EXACT, "input", bytes, size - 1, &exact, &error))
        REQUIRE(readable);
    else
        REQUIRE(error_get_exit_status(&error) == STATUS_BAD_INPUT);
    case_list_release(&lenient);
    case_list_release(&exact);
    rules_release(&rules);
    return 0;
}
