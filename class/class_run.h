/* The state that the steps of grade_class share. */
#pragma once

#include "class/class.h"
#include "class/class_plan.h"
#include "class/gradebook/adjustments.h"
#include "class/gradebook/gradebook.h"
#include "class/store/history.h"
#include "class/warning_log.h"
#include "common/fs/managed_directory.h"

struct class_run {
    const struct class_request *request;
    const struct grader *grader;
    struct warning_log log;
    struct roster roster; /* class_run_match_adjustments adds the unlisted students */
    struct adjustments adjustments;
    struct gradebook gradebook;
    struct class_plan plan;
    struct class_inference inference;

    /* The remaining fields are zero in a dry run. */
    const struct testset *tests;
    struct problem_record problem;
    struct store store;
    struct history history;
    struct digest download;
    struct managed_directory output; /* the reports, gradebook.csv and sources/ */
    struct digest *keys;             /* for each student with a program, its key in the store */
    struct class_totals totals;
};

/* Loads the roster, the adjustments and the plan. `spool_directory` is as in plan_request. */
[[nodiscard]] bool class_run_read(struct class_run *run, const char *spool_directory,
                                  struct error *error);
[[nodiscard]] bool class_run_check_not_empty(const struct class_run *run, struct error *error);
/* Adds a roster entry for each student who has none, and matches the adjustments to entries. */
[[nodiscard]] bool class_run_match_adjustments(struct class_run *run, struct error *error);
/* Whether --update keeps the student's previous result. */
bool class_run_keeps_result(const struct class_run *run, const struct student *student);
/* Returns a new object with the members of results.json from `layout` to `gradebook_column`. */
json_t *class_inference_to_json(const struct class_inference *inference);
void class_run_release(struct class_run *run);

/* Sets the run's `keys` and counts its totals. Afterwards the store has a record for each key. */
[[nodiscard]] bool judge_students(struct class_run *run, struct grader *grader,
                                  struct error *error);

/* Opens `run->output` and stages sources/. Call it before judge_students, so that a file that must
 * not be replaced is reported at once. */
[[nodiscard]] bool prepare_output(struct class_run *run, struct error *error);
/* Call it after judge_students. */
[[nodiscard]] bool write_results(struct class_run *run, struct error *error);
