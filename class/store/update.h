/* Keeps or drops previous results when a class is graded into the same directory again. */
#pragma once

#include "class/store/history.h"
#include "class/students.h"

/* Sets each student's `previous`, and each result's `linked` and `superseded`. The matching is
 * one-to-one, and never uses a partial name. */
void history_link(struct history *history, struct students *students, const struct roster *roster,
                  const struct digest *download);

/* Whether this download has no replacement for the student's previous result. --update keeps that
 * result; otherwise it is dropped from the reports but stays in the history. */
bool student_has_only_previous_work(const struct student *student);

/* For --update, after history_link: adds a student for each result that has none, and sorts the
 * list. `groups` and `tests_hash` are the problem's. A result with other groups is an error. */
[[nodiscard]] bool keep_previous_results(struct history *history, struct students *students,
                                         bool has_roster, const char *groups,
                                         const char *tests_hash, struct error *error);
/* For a run without --update, after history_link. */
void warn_of_dropped_results(const struct history *history, const struct students *students);
