/* An input validator as other judges call it. */
#ifndef CHECKER_VALIDATOR_H
#define CHECKER_VALIDATOR_H

#include "puzzle/rules.h"

/* Each reads a test from standard input, prints any error on standard error, and returns the exit
 * status: 42 or 43 for icpc, 0 or 3 for testlib. */
int validate_as_icpc(const struct rules *rules);
int validate_as_testlib(const struct rules *rules);

#endif
