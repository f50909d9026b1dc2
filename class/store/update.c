#include "class/store/update.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/listener.h"
#include "common/text/name_list.h"

bool student_has_only_previous_work(const struct student *student)
{
    const struct previous_result *previous = student->previous;
    if (!previous || previous->superseded)
        return false;
    if (!student->upload)
        return true;
    /* A report or a damaged archive that is submitted afterwards does not replace the program. */
    return previous->handed_in == SUBMISSION_PROGRAM &&
           (!upload_find(student->upload, KIND_SOURCE) ||
            upload_find(student->upload, KIND_REFUSED));
}

static void add_unlinked_results(struct history *history, struct students *students,
                                 bool has_roster)
{
    CLEANUP(name_list_release) struct name_list unlisted = {};
    for (size_t i = 0; i < history->count; i++) {
        struct previous_result *previous = &history->items[i];
        if (previous->linked || previous->superseded)
            continue;
        students_add(students, previous->name, previous->id)->previous = previous;
        name_list_add(&unlisted, previous->name);
    }
    if (has_roster && unlisted.count)
        report_warning("not-on-roster", "update.not-on-roster",
                       "%zu earlier {result matches|results match} no student on the roster, and "
                       "{keeps its|keep their} own name: %s",
                       unlisted.count, name_list_get_text(&unlisted));
}

static void warn_of_kept_results(const struct students *students, const char *tests_hash)
{
    CLEANUP(name_list_release) struct name_list restored = {}, other_tests = {};
    for (size_t i = 0; i < students->count; i++) {
        const struct student *student = &students->items[i];
        if (!student_has_only_previous_work(student))
            continue;
        if (!student->previous->listed)
            name_list_add(&restored, student->name);
        if (student->previous->handed_in == SUBMISSION_PROGRAM &&
            !string_equals(student->previous->tests_hash, tests_hash))
            name_list_add(&other_tests, student->name);
        if (student->upload)
            report_warning("earlier-result-kept", "update.no-program",
                           "'%s' holds no program that can be read, so %s keeps the earlier result",
                           student->upload->label, student->name);
    }
    if (restored.count)
        report_warning("results-restored", "update.restored",
                       "%zu {result|results} that an earlier run left out {is|are} back: %s",
                       restored.count, name_list_get_text(&restored));
    if (other_tests.count)
        report_warning("other-tests", "update.other-tests",
                       "%zu kept {result is|results are} from other tests than this run's: %s",
                       other_tests.count, name_list_get_text(&other_tests));
}

bool keep_previous_results(struct history *history, struct students *students, bool has_roster,
                           const char *groups, const char *tests_hash, struct error *error)
{
    add_unlinked_results(history, students, has_roster);
    for (size_t i = 0; i < students->count; i++) {
        struct student *student = &students->items[i];
        const struct previous_result *previous = student->previous;
        if (previous && !has_roster) { /* The roster may have been given the first time only. */
            free(student->name);
            free(student->id);
            student->name = string_copy(previous->name);
            student->id = string_copy(previous->id);
        }
        if (previous && student_has_only_previous_work(student) &&
            !string_equals(previous->groups, groups))
            return fail(error, ERROR_INPUT, "update.other-groups",
                        "--update cannot keep the result of %.200s, which has the groups "
                        "%.300s; the problem now has %.300s. Grade the whole class again, "
                        "or give another --out",
                        student->name, previous->groups, groups);
    }
    students_sort(students);
    warn_of_kept_results(students, tests_hash);
    return true;
}

static bool is_listed_work(const struct previous_result *previous)
{
    return previous->listed && !previous->superseded && previous->handed_in != SUBMISSION_MISSING;
}

void warn_of_dropped_results(const struct history *history, const struct students *students)
{
    CLEANUP(name_list_release) struct name_list dropped = {};
    for (size_t i = 0; i < students->count; i++)
        if (student_has_only_previous_work(&students->items[i]) &&
            is_listed_work(students->items[i].previous))
            name_list_add(&dropped, students->items[i].name);
    for (size_t i = 0; i < history->count; i++)
        if (!history->items[i].linked && is_listed_work(&history->items[i]))
            name_list_add(&dropped, history->items[i].name);
    if (dropped.count)
        report_warning("results-dropped", "update.dropped",
                       "the reports will no longer have the grades of %zu {student|students} "
                       "graded here before (%s); run this again with --update to keep them",
                       dropped.count, name_list_get_text(&dropped));
}
