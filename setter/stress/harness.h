/* A compiled program with what is needed to run and check it on any cases. Each thread passes its
 * own index, which selects its sandbox in the grader. */
#pragma once

#include "gen/gen_context.h"
#include "judge/grade/grader.h"

struct harness {
    struct grader *grader;
    const struct built_submission *built;
    size_t group; /* the group whose rules and arguments apply, or NO_GROUP */
    const struct rules *rules;
    struct gen_context gen; /* threads share only its solver */
};

/* One run of the program on one input. All zero means no run. */
struct stress_run {
    struct case_list cases; /* `cases` and `input` are set only if the program failed */
    struct text input;
    struct test_record record;
};

/* Fills the empty `run`, which the caller always releases. Returns false on a judge error, or if
 * the jury cannot answer. */
[[nodiscard]] bool harness_run(struct harness *harness, int thread, const struct puzzle_case *cases,
                               size_t count, struct stress_run *run, struct error *error);

static inline bool stress_run_failed(const struct stress_run *run)
{
    return run->cases.count > 0;
}

/* Replaces `to`, and leaves `from` empty. */
void stress_run_move(struct stress_run *to, struct stress_run *from);
void stress_run_release(struct stress_run *run);
