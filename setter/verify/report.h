/* The terminal and JSON reports of `verify`. */
#pragma once

#include "common/text/json.h"
#include "setter/verify/verification.h"

constexpr int VERIFY_FORMAT = 1;

void print_verification(FILE *stream, const struct problem *problem,
                        const struct verification *result, bool strict);
json_t *verification_to_json(const char *problem, const struct verification *result, bool strict);
