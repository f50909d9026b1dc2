#include "service/course/demo.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "service/course/course.h"

/* Larger boards need pattern databases, which take long to build. */
constexpr int MAX_CELLS = 9;

[[nodiscard]] static bool add_assignment(struct text *yaml, const char *name, struct error *error)
{
    CLEANUP(pointer_free) char *directory = problem_find_bundled_directory(name);
    CLEANUP(problem_release) struct problem problem = {};
    if (!problem_init(&problem, directory ? directory : name, error))
        return false;
    if (problem.rules.rows.max * problem.rules.columns.max <= MAX_CELLS)
        text_printf(yaml, "  - {name: %s, problem: %s}\n", name, name);
    return true;
}

[[nodiscard]] static bool write_course_file(const char *directory, const char *name,
                                            const char *contents, struct error *error)
{
    CLEANUP(pointer_free) char *path = path_join(directory, name);
    return file_write(path, contents, strlen(contents), error);
}

[[nodiscard]] static bool write_course(const char *directory, struct error *error)
{
    CLEANUP(strings_release) struct strings names = {};
    if (!problem_list_bundled(&names, error))
        return false;
    CLEANUP(text_release) struct text yaml = {};
    text_printf(&yaml, "format: %d\ntitle: Demonstration\nroster: roster.csv\nassignments:\n",
                COURSE_FORMAT);
    for (size_t i = 0; i < names.count; i++)
        if (!add_assignment(&yaml, names.items[i], error))
            return false;
    const char *roster = "name,id\nDemo Student," DEMO_STUDENT "\n";
    return write_course_file(directory, COURSE_FILE, yaml.data, error) &&
           write_course_file(directory, "roster.csv", roster, error);
}

char *demo_course_write(struct error *error)
{
    const char *parent = getenv("TMPDIR");
    char *directory = path_join(parent && *parent ? parent : P_tmpdir, "tilejudge-demo-XXXXXX");
    if (!mkdtemp(directory)) {
        fail_errno(error, "course.cannot-create-demo", "cannot create the directory %s", directory);
    } else if (write_course(directory, error)) {
        return directory;
    } else {
        struct error ignored;
        (void)path_remove(directory, &ignored);
    }
    free(directory);
    return nullptr;
}
