/* Sentences for what went wrong in a run, which a first-year student can act on. */
#pragma once

#include "common/i18n/message.h"
#include "judge/language/build/program.h"
#include "judge/problem/call.h"

/* Source constructs that work on the student's computer but not on a judge. */
struct source_warnings {
    bool redirects_streams;  /* freopen */
    bool pauses;             /* system("pause") */
    bool void_main;          /* in C, where the exit status is then undefined */
    bool imports_matplotlib; /* which takes much time and memory */
};

struct source_warnings find_source_warnings(const struct sources *sources);

/* For a run whose verdict is not OK. */
void explain_run(struct message *message, const struct sandbox_result *result,
                 const struct sandbox_limits *limits, struct source_warnings source_warnings);
/* Adds what the sandbox refused the program, if anything. explain_run includes this. */
void explain_refusal(struct message *message, const struct sandbox_result *result);
/* For a run that exited normally but left a missing or empty output file. */
void explain_output_file(struct message *message, const struct program_run *run, const char *name);
/* For a program that gave no answer: adds advice if it calls freopen. */
void explain_freopen(struct message *message, struct source_warnings source_warnings,
                     const struct call *call);
