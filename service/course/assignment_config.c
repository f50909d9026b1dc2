#include "service/course/assignment_config.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "service/course/dates.h"

constexpr int MAX_NAME_BYTES = 64;
constexpr int MAX_ATTEMPTS = 1000000;

const char *const counting_names[] = {"best", "last", nullptr};

char *course_resolve_path(const char *course_directory, const char *name)
{
    return name[0] == '/' ? string_copy(name) : path_join(course_directory, name);
}

/* The name is used unescaped in URLs, file names and metrics. */
[[nodiscard]] static bool read_name(struct assignment *assignment, struct config_node node,
                                    struct error *error)
{
    const char *name = "";
    if (!config_read_text(node, &name, error))
        return false;
    assignment->name = string_copy(name);
    bool ok = isalnum((unsigned char)name[0]) && strlen(name) <= MAX_NAME_BYTES;
    for (const char *c = name; ok && *c; c++)
        ok = isalnum((unsigned char)*c) || strchr("._-", *c);
    return ok || fail_config(error, node, "course.bad-assignment-name",
                             "expected up to %d letters, digits, '.', '_' and '-', as in lab1; "
                             "'title' may be any text",
                             MAX_NAME_BYTES);
}

[[nodiscard]] static bool read_problem(struct assignment *assignment, struct config_node node,
                                       const char *course_directory, struct strings *watched,
                                       struct error *error)
{
    const char *name = "";
    if (!config_read_text(node, &name, error))
        return false;
    if (!*name)
        return fail_config(error, node, "course.no-problem",
                           "expected a directory in the course, or a bundled problem");
    assignment->line = node.line;
    CLEANUP(pointer_free) char *local_path = course_resolve_path(course_directory, name);
    CLEANUP(pointer_free) char *course_file = path_join(local_path, COURSE_FILE);
    if (path_is_file(course_file))
        return fail_config(error, node, "course.problem-is-course",
                           "a problem needs a directory of its own");
    strings_add(watched, local_path);
    assignment->directory = path_is_directory(local_path) ? string_copy(local_path)
                                                          : problem_find_bundled_directory(name);
    return assignment->directory ||
           fail_config(error, node, "course.unknown-problem",
                       "there is no directory %s, and 'tilejudge problems' does not list '%s'",
                       local_path, name);
}

[[nodiscard]] static bool read_date(struct config_node node, const char *zone, bool is_deadline,
                                    int64_t *timestamp_ms, struct error *error)
{
    const char *text = nullptr;
    return config_read_text(node, &text, error) &&
           (!text || date_parse(text, zone, is_deadline, timestamp_ms, error) ||
            fail_within_config(error, node));
}

[[nodiscard]] static bool read_percent(struct config_node node, double *percent,
                                       struct error *error)
{
    const char *text = "0%";
    if (!config_read_text(node, &text, error))
        return false;
    size_t digits = strspn(text, "0123456789.");
    char *end;
    *percent = strtod(text, &end);
    return (digits > 0 && end == text + digits && string_equals(end + strspn(end, " "), "%") &&
            *percent <= 100) ||
           fail_config(error, node, "course.bad-percent", "expected 0%% to 100%%, as in 10%%");
}

[[nodiscard]] static bool read_dates(struct assignment *assignment, struct config_node entry,
                                     const char *zone, struct error *error)
{
    static const char *const late_keys[] = {"until", "penalty_per_day", nullptr};
    struct config_node due = config_get_member(entry, "due"),
                       late = config_get_member(entry, "late");
    struct config_node until = config_get_member(late, "until");
    if (!read_date(config_get_member(entry, "opens"), zone, false, &assignment->opens_at, error) ||
        !read_date(due, zone, true, &assignment->due_at, error) ||
        !config_expect_keys(late, late_keys, error) ||
        !read_date(until, zone, true, &assignment->closes_at, error) ||
        !read_percent(config_get_member(late, "penalty_per_day"), &assignment->penalty_per_day,
                      error))
        return false;
    if (assignment->due_at && assignment->due_at < assignment->opens_at)
        return fail_config(error, due, "course.due-before-opens", "this is before 'opens'");
    if (!config_is_present(late)) {
        assignment->closes_at = assignment->due_at;
        return true;
    }
    if (!assignment->due_at)
        return fail_config(error, late, "course.late-without-due", "this requires 'due'");
    return !assignment->closes_at || assignment->closes_at >= assignment->due_at ||
           fail_config(error, until, "course.until-before-due", "this is before 'due'");
}

bool assignment_configure(struct assignment *assignment, struct config_node entry,
                          const char *course_directory, const char *time_zone,
                          struct strings *watched, struct error *error)
{
    static const char *const keys[] = {"name", "title",  "problem",  "opens",      "due",
                                       "late", "counts", "attempts", "own_boards", nullptr};
    const char *title = nullptr;
    int counts = COUNTS_BEST;
    bool ok =
        config_expect_keys(entry, keys, error) &&
        read_name(assignment, config_get_member(entry, "name"), error) &&
        config_read_text(config_get_member(entry, "title"), &title, error) &&
        read_problem(assignment, config_get_member(entry, "problem"), course_directory, watched,
                     error) &&
        read_dates(assignment, entry, time_zone, error) &&
        config_read_choice(config_get_member(entry, "counts"), counting_names, &counts, error) &&
        config_read_number(config_get_member(entry, "attempts"), 1, MAX_ATTEMPTS,
                           &assignment->attempts, error) &&
        config_read_flag(config_get_member(entry, "own_boards"), &assignment->own_boards, error);
    assignment->title = string_copy(title);
    assignment->counts = (enum counting)counts;
    return ok;
}

void assignment_release(struct assignment *assignment)
{
    free(assignment->name);
    free(assignment->title);
    free(assignment->directory);
    snapshot_release(&assignment->snapshot);
    description_release(&assignment->description);
    *assignment = (struct assignment){};
}
