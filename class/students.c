#include "class/students.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/listener.h"
#include "common/memory.h"

struct student *students_add(struct students *students, const char *name, const char *id)
{
    RESERVE(struct student, students->items, students->capacity, students->count + 1);
    students->items[students->count] = (struct student){
        .name = string_copy(name), .id = string_copy(id), .entry = ROSTER_NOT_FOUND};
    return &students->items[students->count++];
}

/* Canvas writes the family name first. Unless the roster's name has a comma and so does too,
 * "chenlu" could be Lu Chen or Chen Lu. */
static struct match match_canvas(const struct roster *roster, const struct upload *upload)
{
    struct match match = match_person(roster, upload->student, upload->platform_id);
    if (match.kind != MATCH_NAME || strchr(roster->entries[match.entry].name, ','))
        return match;
    size_t other = roster_look_up(roster, KEY_REORDERED_NAME, upload->student);
    return roster_combine_matches(match.entry, other) == match.entry
               ? match
               : (struct match){MATCH_NONE, ROSTER_AMBIGUOUS};
}

static struct match match_by_layout(const struct roster *roster, const struct upload *upload)
{
    switch (upload->layout) {
    case LAYOUT_CANVAS:
        return match_canvas(roster, upload);
    case LAYOUT_MOODLE:
        return match_person(roster, upload->student, upload->platform_id);
    case LAYOUT_BRIGHTSPACE: /* Its id is internal, and appears in no export. */
        return match_person(roster, upload->student, nullptr);
    case LAYOUT_BLACKBOARD:
    case LAYOUT_GITHUB:
        return match_username(roster, upload->student);
    default:
        return match_text(roster, upload->student);
    }
}

/* Whether the roster has a platform id for `entry` from the same LMS as `upload`. */
static bool has_comparable_id(const struct roster *roster, size_t entry,
                              const struct upload *upload)
{
    if (upload->layout == LAYOUT_CANVAS)
        return upload->platform_id && roster->columns.system == ROSTER_CANVAS;
    return upload->layout == LAYOUT_MOODLE && roster->entries[entry].has_participant_number;
}

struct match match_upload(const struct roster *roster, const struct upload *upload)
{
    struct match match = match_by_layout(roster, upload);
    if (match.kind == MATCH_NAME && has_comparable_id(roster, match.entry, upload))
        match.kind = MATCH_NAME_AGAINST_ID;
    return match;
}

/* If the roster uses this download's platform ids, an upload with another id belongs to an unlisted
 * student of the same name. Otherwise the roster may be from another assignment or LMS. */
static void unmatch_namesakes(const struct roster *roster, const struct uploads *uploads,
                              struct match matches[])
{
    bool has_same_ids =
        roster_find_points_row(roster) != nullptr; /* Only Canvas writes that row. */
    for (size_t i = 0; i < uploads->count; i++)
        has_same_ids |= matches[i].kind == MATCH_PLATFORM_ID;
    for (size_t i = 0; has_same_ids && i < uploads->count; i++)
        if (matches[i].kind == MATCH_NAME_AGAINST_ID && uploads->items[i].platform_id)
            matches[i] = (struct match){MATCH_NONE, ROSTER_NOT_FOUND};
}

/* A student gets the matching upload with the highest priority. One without a program has the
 * lowest, so that a report.pdf cannot displace a program. */
static int get_priority(const struct upload *upload, enum match_kind kind)
{
    if (kind != MATCH_PLATFORM_ID && !upload_may_contain_program(upload))
        return 1;
    /* ada.py and 20260001.py are equally reliable, so they tie. */
    return 2 + (int)(kind == MATCH_NAME ? MATCH_ID : kind);
}

static void warn_of_uncertain_match(const struct roster *roster, const struct student *student)
{
    const struct upload *upload = student->upload;
    bool by_platform_id = student->matched_by >= MATCH_ID && upload->platform_id;
    if (student->matched_by == MATCH_PART_OF_NAME)
        report_warning("partial-match", "class.partial-match",
                       "'%s' matches %s only in part, and is graded as that student's work",
                       upload->label, student->name);
    else if (student->matched_by == MATCH_ID_AGAINST_NAME)
        report_warning("name-differs", "class.id-against-name",
                       "'%s' has the id of %s but the name of another student; the id counts",
                       upload->label, student->name);
    else if (student->matched_by == MATCH_NAME_AGAINST_ID)
        report_warning("id-differs", "class.name-against-id",
                       "'%s' is graded as the work of %s by its name, although the roster has "
                       "another id for that student than '%s'",
                       upload->label, student->name,
                       upload->platform_id ? upload->platform_id : upload->student);
    else if (by_platform_id && !match_agrees_in_name(roster, student->entry, upload->student))
        report_warning("name-differs", "class.name-differs",
                       "'%s' is graded as the work of %s, whose id it has; if it is a group's, "
                       "give the other members their score with --adjust",
                       upload->label, student->name);
}

/* students->items[i] is entry i of the roster. */
static void assign_uploads(struct students *students, const struct uploads *uploads,
                           const struct match matches[])
{
    CLEANUP(pointer_free) int *best_priority = ALLOCATE(int, students->count);
    for (size_t i = 0; i < uploads->count; i++) {
        const struct upload *upload = &uploads->items[i];
        if (matches[i].kind == MATCH_NONE)
            continue;
        size_t entry = matches[i].entry;
        struct student *student = &students->items[entry];
        int priority = get_priority(upload, matches[i].kind);
        bool is_tie = priority == best_priority[entry] && upload_may_contain_program(upload);
        if (priority <= best_priority[entry] && !is_tie)
            continue;
        best_priority[entry] = priority;
        student->is_ambiguous = is_tie;
        student->upload = is_tie ? nullptr : upload;
        student->matched_by = is_tie ? MATCH_NONE : matches[i].kind;
    }
}

static void add_unmatched(struct students *students, const struct upload *upload,
                          struct match match, bool has_roster)
{
    if (match.kind != MATCH_NONE) {
        const struct student *matched = &students->items[match.entry];
        if (matched->upload == upload || !upload_may_contain_program(upload))
            return;
        report_warning(
            "not-on-roster", "class.second-hand-in",
            "'%s' is not the only submission that matches %s, and is graded under its own name",
            upload->label, matched->name);
    } else if (has_roster) {
        report_warning("not-on-roster", "class.not-on-roster",
                       "'%s' cannot be matched with exactly one student on the roster, and is "
                       "graded under that name",
                       upload->label);
    }
    struct student *student = students_add(students, upload->label, nullptr);
    student->upload = upload;
    student->late = upload->late;
}

void students_match(struct students *students, const struct uploads *uploads,
                    const struct roster *roster)
{
    CLEANUP(pointer_free) struct match *matches = ALLOCATE(struct match, uploads->count);
    for (size_t i = 0; roster->count && i < uploads->count; i++)
        matches[i] = match_upload(roster, &uploads->items[i]);
    unmatch_namesakes(roster, uploads, matches);
    for (size_t i = 0; i < roster->count; i++)
        students_add(students, roster->entries[i].name, roster->entries[i].id)->entry = i;
    assign_uploads(students, uploads, matches);
    for (size_t i = 0; i < roster->count; i++) {
        struct student *student = &students->items[i];
        if (!student->upload)
            continue;
        student->late = student->upload->late || roster->entries[i].late;
        warn_of_uncertain_match(roster, student);
    }
    for (size_t i = 0; i < uploads->count; i++)
        add_unmatched(students, &uploads->items[i], matches[i], roster->count > 0);
    students_sort(students);
}

static int compare_students(const void *first, const void *second)
{
    const struct student *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    if (!order)
        order = strcmp(a->id ? a->id : "", b->id ? b->id : "");
    return order ? order : (a->entry > b->entry) - (a->entry < b->entry);
}

void students_sort(struct students *students)
{
    if (students->count)
        qsort(students->items, students->count, sizeof *students->items, compare_students);
}

void students_release(struct students *students)
{
    for (size_t i = 0; i < students->count; i++) {
        free(students->items[i].name);
        free(students->items[i].id);
    }
    free(students->items);
    *students = (struct students){};
}

bool student_load(const struct student *student, const struct class_files *files,
                  struct loaded_upload *loaded, struct error *error)
{
    if (student->upload)
        return upload_load(student->upload, files, loaded, error);
    *loaded = (struct loaded_upload){.kind = student->is_ambiguous ? SUBMISSION_SEVERAL_PROGRAMS
                                                                   : SUBMISSION_MISSING};
    if (student->is_ambiguous)
        message_add(
            &loaded->reason, "class.contested",
            "several submissions match this student; each is graded under the name of its files");
    else
        message_add(&loaded->reason, "class.nothing", "nothing was handed in");
    return true;
}
