#include "common/text/json.h"

#include <math.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/text/unicode.h"

json_t *json_from_string(const char *string)
{
    return string ? json_from_bytes(string, strlen(string)) : json_null();
}

json_t *json_from_bytes(const char *bytes, size_t count)
{
    CLEANUP(text_release) struct text clean = {};
    text_add_utf8(&clean, bytes, count);
    return json_string(text_get_string(&clean));
}

json_t *json_from_number(double value)
{
    if (!isfinite(value))
        return json_null();
    bool is_integer = fabs(value) < 1e15 && value == (double)(json_int_t)value;
    return is_integer ? json_integer((json_int_t)value) : json_real(value);
}

json_t *json_from_optional_integer(bool is_known, json_int_t number)
{
    return is_known ? json_integer(number) : json_null();
}

void json_print(FILE *stream, json_t *value)
{
    json_dumpf(value, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    fputc('\n', stream);
    json_decref(value);
}
