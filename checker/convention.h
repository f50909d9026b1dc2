/* The checker as other judges call it: their arguments, messages and exit statuses, which
 * docs/reference/checker.md lists. */
#ifndef CHECKER_CONVENTION_H
#define CHECKER_CONVENTION_H

#include "checker/checker.h"

enum convention {
    CONVENTION_TESTLIB,
    CONVENTION_ICPC,
    CONVENTION_CMS,
    CONVENTION_HUSTOJ,
    CONVENTION_LEMON,
    CONVENTION_DMOJ
};
/* In the order of enum convention, then NULL. */
extern const char *const convention_names[];

struct host_call {
    enum convention convention;
    int count; /* of arguments, without the program's name */
    char **arguments;
    const struct rules *rules;
    distance_function *distance; /* may be NULL */
    void *distance_context;
};

/* Checks the output named in `call`, reports as the host expects, and returns the exit status. */
int convention_check(const struct host_call *call);
/* Reports `error` as a judge error, without using call->rules. */
int convention_fail(const struct host_call *call, const struct error *error);

#endif
