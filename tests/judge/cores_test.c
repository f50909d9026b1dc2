#include "tests/support/unit.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/fs/files.h"
#include "common/os/parallel.h"
#include "judge/grade/cores.h"

constexpr int PROCESS_COUNT = 5;
constexpr int TURN_COUNT = 200;
constexpr int TIMEOUT_SECONDS = 120;

static struct cores *create_cores(void)
{
    struct error error;
    struct cores *cores = cores_create(&error);
    require(cores, "%s", error.message);
    return cores;
}

struct counts {
    atomic_int running, exclusive, violations, turns;
};

static void take_turns(struct counts *counts, int process)
{
    struct cores *cores = create_cores();
    for (int turn = 0; turn < TURN_COUNT; turn++) {
        bool exclusive = (turn + process) % 20 == 0;
        if (exclusive)
            cores_acquire_all(cores);
        else
            cores_acquire(cores, turn % 2 ? process : ANY_CORE);
        counts->exclusive += exclusive;
        int running = ++counts->running;
        usleep(50);
        counts->violations +=
            running > get_core_count() || (counts->exclusive && counts->running > 1);
        counts->running--;
        counts->exclusive -= exclusive;
        counts->turns++;
        cores_release_held(cores);
    }
    cores_destroy(cores);
}

TEST(processes_share_the_cores_and_the_exclusive_lock)
{
    struct counts *counts =
        mmap(nullptr, sizeof *counts, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(counts != MAP_FAILED, "cannot map the counts");
    for (int process = 0; process < PROCESS_COUNT; process++) {
        if (fork() == 0) {
            alarm(TIMEOUT_SECONDS);
            take_turns(counts, process);
            _exit(0);
        }
    }
    while (wait(nullptr) > 0)
        continue;
    assert_int_equal(counts->turns, PROCESS_COUNT * TURN_COUNT);
    assert_int_equal(counts->violations, 0);
    munmap(counts, sizeof *counts);
}

/* Starts a process that writes a byte to `*ready` once it holds every core, and keeps them. */
static pid_t start_holder(int *ready)
{
    int pipe_ends[2];
    assert_int_equal(pipe(pipe_ends), 0);
    pid_t child = fork();
    require(child >= 0, "cannot fork");
    if (child == 0) {
        alarm(TIMEOUT_SECONDS);
        cores_acquire_all(create_cores());
        if (write(pipe_ends[1], "", 1) == 1)
            pause();
        _exit(0);
    }
    close(pipe_ends[1]);
    *ready = pipe_ends[0];
    return child;
}

static bool wait_for_holder(int ready, int timeout_ms)
{
    char byte;
    return poll(&(struct pollfd){ready, POLLIN, 0}, 1, timeout_ms) == 1 &&
           read(ready, &byte, 1) == 1;
}

static void kill_holder(pid_t child, int ready)
{
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    close(ready);
}

TEST(a_running_holder_keeps_its_cores_but_a_stopped_or_dead_one_does_not)
{
    int ready[3];
    pid_t first = start_holder(&ready[0]);
    bool first_held = wait_for_holder(ready[0], TIMEOUT_SECONDS * 1000);
    pid_t second = start_holder(&ready[1]);
    bool stolen = wait_for_holder(ready[1], 4600); /* longer than a lease that is not renewed */
    kill(first, SIGSTOP);
    bool after_stop = wait_for_holder(ready[1], 60 * 1000);
    kill_holder(second, ready[1]);
    pid_t third = start_holder(&ready[2]);
    bool after_kill = wait_for_holder(ready[2], 60 * 1000);
    kill_holder(first, ready[0]);
    kill_holder(third, ready[2]);
    assert_true(first_held);
    assert_false(stolen);
    assert_true(after_stop);
    assert_true(after_kill);
}

int main(void)
{
    char directory[] = "/tmp/cores-test-XXXXXX";
    if (!mkdtemp(directory))
        return 1;
    setenv("TMPDIR", directory, 1);
    unsetenv("TILEJUDGE_SHARE_CORES");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(processes_share_the_cores_and_the_exclusive_lock),
        cmocka_unit_test(a_running_holder_keeps_its_cores_but_a_stopped_or_dead_one_does_not),
    };
    int failed = cmocka_run_group_tests(tests, nullptr, nullptr);
    struct error error;
    return failed || !path_remove(directory, &error);
}
