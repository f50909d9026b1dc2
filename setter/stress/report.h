/* The terminal and JSON reports of `stress`. */
#pragma once

#include "common/text/json.h"
#include "setter/stress/stress.h"

constexpr int STRESS_FORMAT = 1;

void print_stress(FILE *stream, const struct stress_result *result);
/* `test` names the problem's test that has the failing input, or is nullptr. */
json_t *stress_to_json(const char *problem, const struct stress_result *result, const char *test);
