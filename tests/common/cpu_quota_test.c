#include "tests/support/unit.h"

#include <limits.h>

#include "common/fs/files.h"
#include "common/os/cpu_quota.h"

TEST(takes_the_tightest_quota_in_whole_cpus)
{
    static const char *const files[][2] = {
        {"cpu.max", "max 100000\n"},
        {"two/cpu.max", "250000 100000\n"},
        {"two/eight/cpu.max", "800000 100000\n"},
        {"two/half/cpu.max", "50000 100000\n"},
        {"cpu/cpu.cfs_quota_us", "600000\n"},
        {"cpu/cpu.cfs_period_us", "100000\n"},
        {"cpu/free/cpu.cfs_quota_us", "-1\n"},
        {"cpu/free/cpu.cfs_period_us", "100000\n"},
        {"cpu/three/cpu.cfs_quota_us", "150000\n"},
        {"cpu/three/cpu.cfs_period_us", "50000\n"},
    };
    static const struct {
        const char *memberships;
        int cpus;
    } rows[] = {
        {"", INT_MAX},
        {"0::/\n", INT_MAX},
        {"0::/two\n", 2},
        {"0::/two/eight\n", 2},
        {"0::/two/half\n", 1},
        {"3:cpuset:/two\n1:cpu:/three\n0::/two\n", 3},
        {"2:cpu,cpuacct:/free\n", 6},
        {"2:cpu,cpuacct:/docker/not-mounted\n", 6},
    };
    char mount[] = "/tmp/tilejudge-quota.XXXXXX";
    assert_non_null(mkdtemp(mount));
    struct error error;
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        char *path = path_join(mount, files[i][0]);
        assert_ok(directory_make_parent(path, &error) &&
                      file_write(path, files[i][1], strlen(files[i][1]), &error),
                  &error);
        free(path);
    }
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        struct cgroup_path cgroup;
        cgroup_path_parse(&cgroup, "cpu", rows[i].memberships, mount);
        assert_int_equal(cgroup_get_cpu_quota(&cgroup), rows[i].cpus);
        cgroup_path_release(&cgroup);
    }
    assert_ok(path_remove(mount, &error), &error);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(takes_the_tightest_quota_in_whole_cpus)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
