/* Grading whole submissions: a function from a problem's tests and some sources to a record. */
#pragma once

#include "judge/grade/grader.h"
#include "judge/problem/samples.h"

struct submission {
    char *name;
    struct sources sources;
    struct message refusal; /* if not empty, why its files are rejected as CE */
};

/* Submissions that are fetched as slots become free and delivered as they finish, so that few are
 * in memory at once. The callbacks never run concurrently. */
struct grading {
    size_t count;
    void *context;
    /* Fills a zeroed submission. The caller releases it, even after a failure. */
    bool (*fetch)(void *context, size_t index, struct submission *submission, struct error *error);
    /* Takes ownership of `record`, also on failure. */
    bool (*deliver)(void *context, size_t index, struct submission_record *record,
                    struct error *error);
};

/* Grades in all the slots and reports progress. False only if a fetch or a delivery fails. */
[[nodiscard]] bool grade_many(struct grader *grader, const struct testset *tests,
                              const struct grading *grading, struct error *error);

/* The same for submissions that are already in memory. */
[[nodiscard]] bool grade_all(struct grader *grader, const struct testset *tests,
                             const struct submission submissions[], size_t count,
                             struct submission_record records[], struct error *error);

/* Loads the file or directory `path`, which also becomes the submission's name. */
[[nodiscard]] bool submission_load(struct submission *submission, const struct grader *grader,
                                   const char *path, struct error *error);
void submission_release(struct submission *submission);
/* As grader_compile, but a submission with a `refusal` gets CE. */
[[nodiscard]] bool submission_compile(struct grader *grader, int slot,
                                      const struct submission *submission,
                                      struct built_submission *built,
                                      struct submission_record *record);

/* For several verdicts, the exit status is the maximum of theirs. */
enum status verdict_to_exit_status(enum verdict verdict);
/* MLE and RF count as run-time errors, and OLE as a wrong answer. CE and JE meet no expectation. */
bool verdict_meets_expectation(enum verdict verdict, enum expectation expected);
