/* The two steps of grading: build a submission, and run it on one test. Any fault of tilejudge or
 * of the machine becomes the verdict JE. */
#pragma once

#include "checker/checker.h"
#include "judge/grade/driver_check.h"
#include "judge/grade/explain.h"
#include "judge/grade/machine.h"
#include "judge/grade/record.h"
#include "judge/language/source/selection.h"
#include "judge/problem/distances.h"
#include "judge/problem/testset.h"

struct grader_options {
    int jobs;
    const char *language; /* nullptr: infer it from each submission's files */
    const char *main;     /* a pattern that replaces program.main; may be nullptr */
    bool lenient;
    int64_t time_ms; /* these two replace the problem's limits unless 0 */
    int64_t memory_bytes;
    bool stop_early;   /* skip the rest of a group after a test that earns nothing */
    bool expose_files; /* see struct sandbox_options */
};

/* Threads may share one, each with its own `slot` below `machine.slot_count`. */
struct grader {
    const struct problem *problem;
    struct grader_options options;
    const struct language *language; /* the one that the options name, or nullptr */
    struct machine machine;
    struct build_specs specs;
    struct driver_check *driver_check;
    struct distances *distances;
};

/* `problem` must outlive `grader`, which must not be moved. */
[[nodiscard]] bool grader_init(struct grader *grader, const struct problem *problem,
                               const struct grader_options *options, struct error *error);
void grader_release(struct grader *grader);

/* Returns the limits for `language`, or the problem's base limits if it is nullptr. */
struct sandbox_limits compute_run_limits(const struct problem *problem,
                                         const struct grader_options *options,
                                         const struct language *language);
/* The same with a grader's problem and options. */
struct sandbox_limits grader_get_limits(const struct grader *grader,
                                        const struct language *language);
/* Fills `record` with the problem's data for reports. */
void grader_describe(const struct grader *grader, const struct testset *tests,
                     struct problem_record *record);

/* Picks the language and the entry file, as grader_compile does, without compiling. */
struct selection grader_select(const struct grader *grader, const struct sources *sources);

struct built_submission {
    const struct build_spec *spec;
    struct program program;
    struct sandbox_limits limits;
    struct source_warnings source_warnings;
    size_t source_count;
};

/* Initialises `record` with every group of the problem and no test. Returns false if there is
 * nothing to run; `record->verdict` is then CE or JE. */
[[nodiscard]] bool grader_compile(struct grader *grader, int slot, const char *name,
                                  const struct sources *sources, struct built_submission *built,
                                  struct submission_record *record);
void built_submission_release(struct built_submission *built);

/* Fills `record` with a CE, for a submission that cannot be passed to a compiler. */
void grader_reject(const struct grader *grader, const char *name, enum submission_kind kind,
                   const char *message, struct submission_record *record);

/* What a diagnosis needs from one run beyond its record. All zero is a run without an answer. */
struct test_observation {
    bool has_digest; /* false for a blank output, and for a long accepted one */
    struct digest output;

    /* For a wrong answer, as in struct check_result. */
    enum reason reason;
    bool near_miss;
    long length;
    struct mistakes mistakes;
};

struct test_outcome {
    bool near_miss;  /* see struct check_result */
    unsigned layers; /* of the sandbox */
};

/* Runs and checks one test. The record has evidence if it failed, and no score yet. */
struct test_outcome grader_run_test(struct grader *grader, int slot,
                                    const struct built_submission *built, const struct test *test,
                                    struct test_record *record);
/* The same, but fills `observed` and adds no hint: diagnose_submission chooses one for all
 * tests. */
struct test_outcome grader_observe_test(struct grader *grader, int slot,
                                        const struct built_submission *built,
                                        const struct test *test, struct test_record *record,
                                        struct test_observation *observed);
