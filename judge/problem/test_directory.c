#include "judge/problem/test_directory.h"

#include "common/cleanup.h"
#include "common/fs/managed_directory.h"
#include "common/listener.h"

[[nodiscard]] static bool add_file(struct managed_directory *files, const char *test,
                                   const char *suffix, const struct text *contents,
                                   struct error *error)
{
    CLEANUP(pointer_free) char *name = string_printf("%s%s", test, suffix);
    return managed_directory_add(files, name, contents, error);
}

bool test_directory_write(const struct testset *set, const char *directory, struct error *error)
{
    static const struct static_message advice =
        STATIC_MESSAGE("file.build-elsewhere", "move it away, or build elsewhere with --out");
    CLEANUP(managed_directory_release) struct managed_directory files = {};
    if (!managed_directory_init(&files, directory, is_test_file_name, advice, error))
        return false;
    for (const struct test *test = set->tests; test < set->tests + set->count; test++)
        if (!add_file(&files, test->name, ".in", &test->input, error) ||
            !add_file(&files, test->name, ".ans", &test->answer, error))
            return false;
    CLEANUP(strings_release) struct strings edited = {};
    managed_directory_list_edited(&files, &edited);
    for (size_t i = 0; i < edited.count; i++)
        report_warning("edited-test", "build.edited-test",
                       "%s is no longer a test, but was edited, so it stays", edited.items[i]);
    return managed_directory_commit(&files, error);
}

bool is_test_file_name(const char *name)
{
    return strchr(name, '/') == strrchr(name, '/') &&
           (string_ends_with(name, ".in") || string_ends_with(name, ".ans"));
}
