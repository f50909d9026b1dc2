/* Shared by the tests of gen/: problems from a string, and an independent search. */
#pragma once

#include "judge/problem/problem.h"
#include "puzzle/cases.h"

/* `yaml` is a puzzle.yaml without its first line, `format: 1`. */
[[nodiscard]] bool try_parse_problem(struct problem *problem, const char *yaml,
                                     struct error *error);
void open_problem(struct problem *problem, const char *yaml);
/* The boards of all its groups, one after another, made without any cache. */
struct case_list generate_problem_boards(const char *yaml);

/* The moves that a solvable case needs, by plain IDA*. */
int oracle_get_depth(const struct puzzle_case *item);
/* The number of different cases, of up to 16 cells each. */
size_t count_distinct(const struct case_list *cases);
