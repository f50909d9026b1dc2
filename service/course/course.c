#include "service/course/course.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/cleanup.h"
#include "common/config.h"
#include "common/fs/files.h"
#include "common/i18n/translate.h"
#include "common/memory.h"
#include "common/progress.h"
#include "common/text/encoding.h"
#include "service/course/assignment_config.h"
#include "service/course/dates.h"
#include "service/store/tokens.h"

const char *course_get_student_id(const struct roster_entry *entry)
{
    return entry->id && *entry->id ? entry->id : entry->name;
}

/* "staff:NAME" and "jobe:NAME" are reserved for those roles' own submissions. */
static bool is_valid_student_id(const char *id)
{
    return name_is_valid(id) && !string_starts_with(id, "staff:") &&
           !string_starts_with(id, "jobe:");
}

[[nodiscard]] static bool index_roster(struct course *course, const char *path, struct error *error)
{
    for (size_t i = 0; i < course->roster.count; i++) {
        const char *id = course_get_student_id(&course->roster.entries[i]);
        if (!is_valid_student_id(id))
            return fail_at(error, path, 0, "course.bad-student-id",
                           "'%s' is not a valid student id", id);
        if (*string_map_insert(&course->index_by_id, id, i) != i)
            return fail_at(error, path, 0, "course.duplicate-student",
                           "duplicate student '%s'; give each student a unique id", id);
    }
    return true;
}

[[nodiscard]] static bool read_roster(struct course *course, struct config_node root,
                                      const char *directory, struct strings *watched,
                                      struct error *error)
{
    struct config_node node = config_get_member(root, "roster");
    const char *name = nullptr, *columns = nullptr;
    if (!config_read_text(node, &name, error) ||
        !config_read_text(config_get_member(root, "roster_columns"), &columns, error))
        return false;
    if (!name)
        return true;
    course->has_roster = true;
    char *path = course_resolve_path(directory, name);
    strings_add_owned(watched, path);
    if (!path_is_file(path))
        return fail_config(error, node, "course.no-roster-file", "there is no file %s", path);
    CLEANUP(text_release) struct text file = {};
    course->roster_columns = string_copy(columns);
    return file_read(path, CONFIG_MAX_BYTES, &file, error) &&
           roster_parse(&course->roster, path, text_get_string(&file), file.length,
                        course->encoding, columns, error) &&
           index_roster(course, path, error);
}

[[nodiscard]] static bool read_staff(struct course *course, struct config_node list,
                                     struct error *error)
{
    if (!config_expect_list(list, error))
        return false;
    for (size_t i = 0; i < config_count_items(list); i++) {
        const char *name = "";
        if (!config_read_text(config_get_item(list, i), &name, error))
            return false;
        strings_add(&course->staff, name);
    }
    return true;
}

[[nodiscard]] static bool read_assignments(struct course *course, struct config_node list,
                                           const char *directory, struct strings *watched,
                                           struct error *error)
{
    if (!config_expect_list(list, error))
        return false;
    course->assignments = ALLOCATE(struct assignment, config_count_items(list));
    CLEANUP(text_release) struct text names = {};
    text_add_char(&names, ',');
    for (size_t i = 0; i < config_count_items(list); i++) {
        struct assignment *assignment = &course->assignments[course->assignment_count++];
        struct config_node entry = config_get_item(list, i);
        if (!assignment_configure(assignment, entry, directory, course->time_zone, watched, error))
            return false;
        if (course_find_assignment(course, assignment->name) != assignment)
            return fail_config(error, config_get_member(entry, "name"),
                               "course.duplicate-assignment", "two assignments are named '%s'",
                               assignment->name);
        text_printf(&names, "%s,", assignment->name);
    }
    course->assignment_list = text_take(&names);
    return true;
}

[[nodiscard]] static bool read_format(struct config_node node, struct error *error)
{
    long format = 0;
    if (!config_is_present(node))
        return fail_config(error, node, "course.no-format",
                           "missing; start the file with 'format: %d'", COURSE_FORMAT);
    return config_read_number(node, 1, 1000000, &format, error) &&
           (format <= COURSE_FORMAT ||
            fail_config(error, node, "course.newer-format",
                        "this tilejudge reads format %d, not %ld; upgrade it", COURSE_FORMAT,
                        format));
}

[[nodiscard]] static bool read_encoding(struct course *course, struct config_node root,
                                        struct error *error)
{
    struct config_node node = config_get_member(root, "encoding");
    const char *name = nullptr;
    if (!config_read_text(node, &name, error))
        return false;
    if (!name)
        return true;
    if (!encoding_check(name, error))
        return fail_within_config(error, node);
    free(course->encoding);
    course->encoding = string_copy(name);
    return true;
}

/* course.yaml may be in the encoding that it declares, so that line is first parsed alone. */
[[nodiscard]] static bool read_encoding_line(struct course *course, const char *bytes,
                                             struct error *error)
{
    CLEANUP(text_release) struct text lines = {};
    for (size_t length; *bytes; bytes += length + (bytes[length] == '\n')) {
        length = strcspn(bytes, "\n");
        if (string_starts_with(bytes, "encoding:"))
            text_add_bytes(&lines, bytes, count_ascii_prefix(bytes, length));
        text_add_char(&lines, '\n'); /* keeps the line numbers */
    }
    struct config config;
    if (!config_parse(&config, course->path, text_get_string(&lines), lines.length, error))
        return false;
    bool ok = read_encoding(course, config_get_root(&config), error);
    config_release(&config);
    return ok;
}

[[nodiscard]] static bool load_config(struct course *course, struct config *config,
                                      struct error *error)
{
    CLEANUP(text_release) struct text contents = {};
    if (!file_read(course->path, CONFIG_MAX_BYTES, &contents, error))
        return false;
    const char *bytes = text_get_string(&contents);
    if (encoding_find_legacy_line(bytes, contents.length) > 0 &&
        !read_encoding_line(course, bytes, error))
        return false;
    return config_parse_as(config, course->path, bytes, contents.length, course->encoding, error);
}

[[nodiscard]] static bool read_settings(struct course *course, struct config_node root,
                                        const char *directory, struct strings *watched,
                                        struct error *error)
{
    static const char *const keys[] = {"format",         "title",     "roster",
                                       "roster_columns", "time_zone", "staff",
                                       "assignments",    "encoding",  nullptr};
    const char *title = "tilejudge", *zone = nullptr;
    struct config_node zone_node = config_get_member(root, "time_zone");
    if (!read_format(config_get_member(root, "format"), error) ||
        !config_expect_keys(root, keys, error) || !read_encoding(course, root, error) ||
        !config_read_text(config_get_member(root, "title"), &title, error) ||
        !config_read_text(zone_node, &zone, error))
        return false;
    if (zone && !time_zone_check(zone, error))
        return fail_within_config(error, zone_node);
    course->title = string_copy(title);
    course->time_zone = string_copy(zone);
    return read_staff(course, config_get_member(root, "staff"), error) &&
           read_roster(course, root, directory, watched, error) &&
           read_assignments(course, config_get_member(root, "assignments"), directory, watched,
                            error);
}

struct course *course_create(const char *directory, struct strings *watched, struct error *error)
{
    struct course *course = ALLOCATE(struct course, 1);
    course->references = 1;
    course->path = path_join(directory, COURSE_FILE);
    course->encoding = string_copy(encoding_get_default());
    CLEANUP(strings_release) struct strings unused = {};
    watched = watched ? watched : &unused;
    strings_add(watched, course->path);
    struct config config;
    bool ok = load_config(course, &config, error);
    if (ok) {
        ok = read_settings(course, config_get_root(&config), directory, watched, error);
        config_release(&config);
    }
    if (ok)
        return course;
    course_destroy(course);
    return nullptr;
}

bool course_load_problems(struct course *course, int cancel, struct error *error)
{
    struct progress progress;
    progress_start(&progress, translate("progress.problems", "building tests"),
                   course->assignment_count);
    bool ok = true;
    for (size_t i = 0; ok && i < course->assignment_count; i++) {
        struct assignment *assignment = &course->assignments[i];
        ok = (description_init(&assignment->description, assignment->directory, course->encoding,
                               cancel, error) &&
              snapshot_init(&assignment->snapshot, assignment->directory,
                            &assignment->description.grading_files, error)) ||
             fail_within(error, "%s:%ld: problem", course->path, assignment->line);
        progress_advance(&progress, 1);
    }
    progress_finish(&progress);
    return ok;
}

struct course *course_retain(struct course *course)
{
    course->references++;
    return course;
}

void course_destroy(struct course *course)
{
    if (!course || --course->references > 0)
        return;
    for (size_t i = 0; i < course->assignment_count; i++)
        assignment_release(&course->assignments[i]);
    free(course->assignments);
    free(course->assignment_list);
    string_map_release(&course->index_by_id);
    roster_release(&course->roster);
    free(course->roster_columns);
    strings_release(&course->staff);
    free(course->time_zone);
    free(course->encoding);
    free(course->title);
    free(course->path);
    free(course);
}

const struct assignment *course_find_assignment(const struct course *course, const char *name)
{
    for (size_t i = 0; i < course->assignment_count; i++)
        if (string_equals(course->assignments[i].name, name))
            return &course->assignments[i];
    return nullptr;
}

const struct roster_entry *course_find_student(const struct course *course, const char *id)
{
    const size_t *index = string_map_find(&course->index_by_id, id);
    return index ? &course->roster.entries[*index] : nullptr;
}

bool course_has_student(const struct course *course, const char *id)
{
    return course->has_roster ? course_find_student(course, id) != nullptr
                              : is_valid_student_id(id);
}

char *problem_get_revision(const char *digest, const char *encoding)
{
    bool is_default = strcasecmp(encoding_get_for_source(encoding), CHINESE_ENCODING) == 0;
    return is_default ? string_copy(digest) : string_printf("%s %s", digest, encoding);
}

char *course_get_database_location(const char *directory, const char *location)
{
    return location ? string_copy(location) : path_join(directory, COURSE_DATABASE);
}
