/* A course: its course.yaml, its roster and its problems. Once loaded it never changes, and any
 * number of threads may read it. */
#pragma once

#include <stdatomic.h>

#include "class/roster/roster.h"
#include "common/string_map.h"
#include "service/course/description.h"
#include "service/course/snapshot.h"

constexpr int COURSE_FORMAT = 1;

#define COURSE_FILE "course.yaml"
#define COURSE_DATABASE "course.db"

enum counting { COUNTS_BEST, COUNTS_LAST };
extern const char *const counting_names[];

/* A timestamp of 0 means unset. A deadline is the last millisecond that is on time. */
struct assignment {
    char *name;
    char *title; /* nullptr for the problem's */
    char *directory;
    long line; /* of its `problem` */
    int64_t opens_at;
    int64_t due_at;
    int64_t closes_at;
    double penalty_per_day; /* in percent */
    enum counting counts;
    long attempts; /* 0 for unlimited */
    bool own_boards;
    /* Filled by course_load_problems. */
    struct snapshot snapshot;
    struct description description;
};

struct course {
    atomic_int references;
    char *path; /* of course.yaml */
    char *title;
    char *encoding;       /* of course.yaml, else the process's; may be nullptr */
    char *time_zone;      /* nullptr for the machine's */
    struct strings staff; /* user names, for signing in through a proxy */
    bool has_roster;
    char *roster_columns; /* may be nullptr */
    struct roster roster;
    struct string_map index_by_id; /* maps a student's id to an index in `roster` */
    struct assignment *assignments;
    size_t assignment_count;
    char *assignment_list; /* their names, as in ",lab1,lab2," */
};

/* Reads course.yaml and the roster. Returns nullptr on failure. In either case it appends the paths
 * that it depends on to `watched`, which may be nullptr. */
[[nodiscard]] struct course *course_create(const char *directory, struct strings *watched,
                                           struct error *error);
/* Takes a snapshot of each problem and builds its tests. `cancel` is as for description_init. */
[[nodiscard]] bool course_load_problems(struct course *course, int cancel, struct error *error);
/* Adds a reference. course_destroy drops one, and frees the course with the last. */
struct course *course_retain(struct course *course);
void course_destroy(struct course *course);

/* These return nullptr if there is no match. */
const struct assignment *course_find_assignment(const struct course *course, const char *name);
const struct roster_entry *course_find_student(const struct course *course, const char *id);
/* Whether the id is on the roster or, in a course without one, could be a student's. */
bool course_has_student(const struct course *course, const char *id);
/* Returns the entry's id, or its name if it has no id. */
const char *course_get_student_id(const struct roster_entry *entry);

/* Returns the string that detects outdated results: `digest`, followed by `encoding` unless that is
 * the default. The caller frees it. */
char *problem_get_revision(const char *digest, const char *encoding);

/* Returns a copy of `location` or, if that is nullptr, the path of the course's SQLite file. */
char *course_get_database_location(const char *directory, const char *location);
