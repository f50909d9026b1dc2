#include "checker/validator.h"

#include <string.h>

#include "checker/input.h"

static bool validator_accepts(const struct rules *rules, const char *prefix)
{
    struct case_list cases = {NULL, 0, 0};
    struct error error;
    bool valid = input_read(rules, READ_EXACT, "input", stdin, &cases, &error);
    if (!valid) {
        struct text ascii = TEXT_EMPTY;
        text_add_ascii(&ascii, error.message, strlen(error.message));
        fprintf(stderr, "%s%s\n", prefix, text_get_string(&ascii));
        text_release(&ascii);
    }
    case_list_release(&cases);
    return valid;
}

int validate_as_icpc(const struct rules *rules)
{
    return validator_accepts(rules, "") ? 42 : 43;
}

int validate_as_testlib(const struct rules *rules)
{
    return validator_accepts(rules, "FAIL ") ? 0 : 3;
}
