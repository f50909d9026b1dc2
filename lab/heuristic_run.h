/* Builds a student's heuristic and has it estimate every audited board, in the sandbox. */
#pragma once

#include "judge/grade/grader.h"
#include "judge/problem/audit_boards.h"
#include "lab/boards.h"

/* The defaults, before the language's adjustment. */
constexpr int HEURISTIC_TIME_MS = 20000;
constexpr int HEURISTIC_MEMORY_BYTES = 1 << 30;

struct heuristic_run {
    char *language;         /* nullptr unless the files are exactly one program */
    enum verdict verdict;   /* AC: it gave a number for each board. WA: it printed something else */
    struct message message; /* for any other verdict */
    struct text errors;     /* the tail of a failed program's standard error */
    int32_t board;          /* the one that the message names, or NO_NODE */
    double *estimates;      /* for AC */
};

/* Fails for bad input or a judge error, not for a bad verdict. Release even after failure. */
[[nodiscard]] bool heuristic_run_init(struct heuristic_run *run, const char *source,
                                      struct audit_boards *boards,
                                      const struct grader_options *options, struct error *error);
void heuristic_run_release(struct heuristic_run *run);
