#include "tests/support/unit.h"

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/os/cgroup_path.h"
#include "common/text/text.h"

TEST(lists_the_directories_of_the_hierarchy_that_has_the_controller)
{
    static const struct {
        const char *memberships;
        int version;
        const char *directories;
    } rows[] = {
        {"", 0, "/r "},
        {"1:cpu:/a\n", 0, "/r "},
        {"0::/\n", 2, "/r "},
        {"0::/a/b", 2, "/r /r/a /r/a/b "},
        {"4:memory:/\n", 1, "/r/memory "},
        {"0::/b\n4:memory:/a\n", 1, "/r/memory /r/memory/a "},
        {"4:cpu,memory,pids:/a\n0::/b\n", 1, "/r/memory /r/memory/a "},
        {"1:name=memory:/a\n0::/b\n", 2, "/r /r/b "},
        {"1:cpu:/a0::/c\n0::/x:memory:y\n", 2, "/r /r/x:memory:y "},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        CLEANUP(cgroup_path_release) struct cgroup_path path = {};
        cgroup_path_parse(&path, "memory", rows[i].memberships, "/r");
        CLEANUP(text_release) struct text directories = {};
        for (size_t k = 0; k < path.directories.count; k++)
            text_printf(&directories, "%s ", path.directories.items[k]);
        assert_string_equal(text_get_string(&directories), rows[i].directories);
        assert_int_equal(path.version, rows[i].version);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_the_directories_of_the_hierarchy_that_has_the_controller)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
