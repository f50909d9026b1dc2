/* Helpers of the fuzz targets. Each NAME_fuzz.c aborts when a REQUIRE fails. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "checker/checker.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                    \
    do {                                                                                      \
        if (!(condition)) {                                                                   \
            fprintf(stderr, "%s:%d: assertion failed: %s\n", __FILE__, __LINE__, #condition); \
            abort();                                                                          \
        }                                                                                     \
    } while (0)

/* One of several formats that between them use every key; any `choice` is valid. */
void fuzz_init_rules(struct rules *rules, unsigned choice);
/* Fills the empty list and text with an input that the rules allow and its right answer: a board
 * one move from the goal and, where several cases fit, a solved and an unsolvable one. */
void fuzz_make_test(const struct rules *rules, struct case_list *cases, struct text *answer);
/* Requires that `cases`, once written, is a valid test that reads back unchanged. */
void fuzz_check_round_trip(const struct rules *rules, const struct case_list *cases);
/* Returns the verdict on `output`, and checks the invariants of every result. */
enum check_verdict fuzz_check_output(const struct rules *rules, const struct case_list *cases,
                                     const struct text *answer, struct byte_source output);
