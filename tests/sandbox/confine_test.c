#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/text/units.h"
#include "sandbox/confine.h"
#include "tests/support/unit.h"

static bool can_map(int64_t bytes)
{
    return mmap(nullptr, (size_t)bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) !=
           MAP_FAILED;
}

/* Reports a letter for each attempt that succeeds. */
static void probe_confinement(int input, int output, int other)
{
    char results[16], *next = results, byte;
    if (confine_self(&(struct confinement){input, output, 10, 64 * MIB}) != 0)
        _exit(1);
    *next++ = read(input, &byte, 1) == 1 ? 'r' : '-';
    *next++ = can_map(MIB) ? 'm' : '-';
    *next++ = can_map(GIB) ? 'M' : '-';
    *next++ = read(other, &byte, 1) >= 0 ? 'R' : '-';
    *next++ = write(other, "x", 1) >= 0 ? 'W' : '-';
    *next++ = mmap(nullptr, 1, PROT_READ, MAP_PRIVATE, other, 0) != MAP_FAILED ? 'F' : '-';
    *next++ = open("/dev/null", O_RDONLY) >= 0 || errno != EPERM ? 'O' : '-';
    _exit(write(output, results, (size_t)(next - results)) < 0);
}

TEST(a_confined_process_has_only_its_two_descriptors_and_its_memory)
{
    int pipe_fds[2], input = open("/dev/zero", O_RDONLY), other = memfd_create("other", 0), status;
    assert_true(pipe(pipe_fds) == 0 && input >= 0 && other >= 0);
    pid_t child = fork();
    if (child == 0)
        probe_confinement(input, pipe_fds[1], other);
    close(pipe_fds[1]);
    char results[16] = "";
    assert_true(read(pipe_fds[0], results, sizeof results - 1) > 0);
    assert_true(waitpid(child, &status, 0) == child && status == 0);
    assert_string_equal(results, "rm-----");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_confined_process_has_only_its_two_descriptors_and_its_memory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
