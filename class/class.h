/* Grades a class into an output directory:
 *
 * 1. Match the uploads to students (class_plan.h), and the previous results too (store/link.c).
 * 2. Judge the programs that have no result in the store (judge_students.c).
 * 3. Write the reports from the store, with late penalties and adjustments (results.c).
 *
 * After an interruption, the same call resumes. */
#pragma once

#include "class/layout/layout.h"
#include "judge/grade/grade.h"

/* What was inferred about a class's files. */
struct class_inference {
    enum class_layout layout;
    const struct message *layout_reason;
    struct text roster_columns;   /* empty without a CSV roster */
    const char *gradebook_column; /* nullptr without a gradebook */
};

/* The strings may be nullptr, except for `submissions`, and `out` when grading. */
struct class_request {
    const char *submissions; /* a directory or an archive */
    enum class_layout layout;
    const char *roster;
    const char *roster_columns;
    const char *out;
    bool update;

    bool has_late_penalty;
    double late_penalty; /* in percent */
    const char *adjust;

    struct {
        bool junit, gradescope, gradebook, sources;
    } also;
    const char *column; /* of the gradebook */

    /* Called before judging. */
    void (*show_plan)(void *context, const struct class_inference *inference);
    /* Called with each student's record, in report order. A duplicate name has the id appended. */
    void (*show_record)(void *context, const struct submission_record *record);
    void *context;
};

struct class_totals {
    size_t students;
    size_t judged;
    size_t reused;
    size_t kept; /* by --update */
};

[[nodiscard]] bool grade_class(struct grader *grader, const struct testset *tests,
                               const struct class_request *request, struct class_totals *totals,
                               struct error *error);
