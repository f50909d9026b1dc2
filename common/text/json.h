/* Helpers for jansson. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* A JSON string from any bytes, which json_string would refuse; null for nullptr. */
json_t *json_from_string(const char *string);
json_t *json_from_bytes(const char *bytes, size_t count);
/* An integer if `value` is integral, null if it is not finite, else a real. */
json_t *json_from_number(double value);
/* Null unless `is_known`. */
json_t *json_from_optional_integer(bool is_known, json_int_t number);

/* Prints the value indented, with a final line break, and releases it. */
void json_print(FILE *stream, json_t *value);
