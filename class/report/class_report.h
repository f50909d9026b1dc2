/* The reports on a class, written from one record at a time so that memory stays flat:
 *
 *   results.json, grades.csv, index.html, students/NAME-HASH.html
 *   junit.xml, gradescope/NAME-HASH.json     on request
 *
 * A report is for one thread. */
#pragma once

#include "common/fs/managed_directory.h"
#include "common/text/json.h"
#include "judge/grade/record.h"

struct class_report_options {
    bool junit;
    bool gradescope;
    /* For results.json and the class page. Both may be nullptr, and must outlive the report. */
    json_t *inferred; /* an object of further members, such as `layout` */
    json_t *warnings; /* an array, which may grow until the report is committed */
};

struct class_report;

/* Fails if a report could not replace one of its files. `labels` has each student's
 * format_student_label, in the order of class_report_add. */
[[nodiscard]] bool class_report_check(struct managed_directory *directory,
                                      const struct strings *labels,
                                      struct class_report_options options, struct error *error);

/* Returns nullptr on failure. `directory` and `problem` must outlive the report. */
[[nodiscard]] struct class_report *class_report_create(struct managed_directory *directory,
                                                       const struct problem_record *problem,
                                                       struct class_report_options options,
                                                       struct error *error);
/* Students are listed in the order of these calls. The record is not kept. */
[[nodiscard]] bool class_report_add(struct class_report *report,
                                    const struct submission_record *record, struct error *error);

/* Finishes the files and commits the directory, with any other files that were added to it. */
[[nodiscard]] bool class_report_commit(struct class_report *report, size_t reused,
                                       struct error *error);
/* Without a commit, every file stays as it was. nullptr is ignored. */
void class_report_destroy(struct class_report *report);
