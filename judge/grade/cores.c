#include "judge/grade/cores.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "sandbox/scratch.h"

/* The number in the name is the version of struct lease_table. */
#define TABLE_FILE "cores-1"

constexpr int LEASE_SECONDS = 3;
constexpr int RENEW_NANOSECONDS = 500 * 1000 * 1000;
/* After this timeout a waiter ignores other holders, which may be alive but stuck. */
constexpr int MAX_WAIT_SECONDS = 300;

/* High 32 bits: the holder's thread id. Low 32 bits: the expiry, in seconds of the monotonic clock.
 * Zero means free. */
typedef _Atomic uint64_t lease;

struct core_leases {
    lease running;
    /* Held by the next thread in line. Without it, a thread that releases a core and requests it
     * again at once would starve the sleeping waiters. */
    lease next;
};

struct lease_table {
    _Atomic uint32_t release_count; /* the futex that waiters sleep on */
    lease exclusive;                /* while held, no other thread acquires a core */
    struct core_leases cores[CPU_SETSIZE];
};

struct cores {
    struct lease_table *table;
    int allowed[CPU_SETSIZE]; /* the CPU numbers in the affinity mask */
    int count;
    pthread_t renewer;
    _Atomic uint32_t stopping;
};

static void futex_wait(_Atomic uint32_t *word, uint32_t expected)
{
    syscall(SYS_futex, word, FUTEX_WAIT, expected, &(struct timespec){0, RENEW_NANOSECONDS},
            nullptr, 0);
}

static void futex_increment_and_wake(_Atomic uint32_t *word)
{
    atomic_fetch_add(word, 1);
    syscall(SYS_futex, word, FUTEX_WAKE, INT_MAX, nullptr, nullptr, 0);
}

static uint64_t make_lease(pid_t thread)
{
    return (uint64_t)thread << 32 | ((uint32_t)clock_get_seconds() + LEASE_SECONDS);
}

static pid_t get_holder(uint64_t value)
{
    return (pid_t)(value >> 32);
}

/* A lease is valid if it expires within LEASE_SECONDS and its holder is alive. The unsigned
 * difference wraps for an expired lease, and may for one from before a reboot. */
static bool is_lease_valid(uint64_t value)
{
    return value != 0 && (uint32_t)value - (uint32_t)clock_get_seconds() <= LEASE_SECONDS &&
           (kill(get_holder(value), 0) == 0 || errno != ESRCH);
}

struct waiter {
    struct cores *cores;
    pid_t thread;
    bool timed_out; /* after MAX_WAIT_SECONDS */
};

static bool is_free(const struct waiter *waiter, uint64_t value)
{
    return waiter->timed_out || get_holder(value) == waiter->thread || !is_lease_valid(value);
}

static bool try_acquire_lease(const struct waiter *waiter, lease *entry)
{
    uint64_t value = atomic_load(entry);
    while (is_free(waiter, value))
        if (atomic_compare_exchange_strong(entry, &value, make_lease(waiter->thread)))
            return true;
    return false;
}

static void release_lease(lease *entry, pid_t thread)
{
    uint64_t value = atomic_load(entry);
    while (get_holder(value) == thread && !atomic_compare_exchange_strong(entry, &value, 0))
        continue;
}

static void renew_own_lease(lease *entry)
{
    uint64_t value = atomic_load(entry);
    if (value != 0 && tgkill(getpid(), get_holder(value), 0) == 0)
        atomic_compare_exchange_strong(entry, &value, make_lease(get_holder(value)));
}

static void *renew_leases(void *argument)
{
    struct cores *cores = argument;
    while (!atomic_load(&cores->stopping)) {
        futex_wait(&cores->stopping, 0);
        renew_own_lease(&cores->table->exclusive);
        for (int i = 0; i < cores->count; i++) {
            renew_own_lease(&cores->table->cores[cores->allowed[i]].running);
            renew_own_lease(&cores->table->cores[cores->allowed[i]].next);
        }
    }
    return nullptr;
}

static bool try_acquire_core(const struct waiter *waiter, struct core_leases *core)
{
    struct lease_table *table = waiter->cores->table;
    if (!try_acquire_lease(waiter, &core->next) ||
        !is_free(waiter, atomic_load(&table->exclusive)) ||
        !try_acquire_lease(waiter, &core->running))
        return false;
    /* Another thread may have acquired `exclusive` in between, and seen this core as free. */
    if (is_free(waiter, atomic_load(&table->exclusive)))
        return true;
    release_lease(&core->running, waiter->thread);
    futex_increment_and_wake(&table->release_count);
    return false;
}

static bool try_acquire_one(const struct waiter *waiter, int requested_core)
{
    struct cores *cores = waiter->cores;
    for (int i = 0; i < cores->count; i++)
        if ((requested_core == ANY_CORE || requested_core % cores->count == i) &&
            try_acquire_core(waiter, &cores->table->cores[cores->allowed[i]]))
            return true;
    return false;
}

static bool try_acquire_all(const struct waiter *waiter, int)
{
    struct lease_table *table = waiter->cores->table;
    bool idle = try_acquire_lease(waiter, &table->exclusive);
    for (int core = 0; idle && core < CPU_SETSIZE; core++)
        idle = is_free(waiter, atomic_load(&table->cores[core].running));
    return idle;
}

static void wait_until(struct cores *cores, bool (*try_acquire)(const struct waiter *, int),
                       int requested_core)
{
    struct waiter waiter = {.cores = cores, .thread = gettid()};
    double start_seconds = clock_get_seconds();
    for (;;) {
        uint32_t expected = atomic_load(&cores->table->release_count);
        if (try_acquire(&waiter, requested_core))
            return;
        futex_wait(&cores->table->release_count, expected);
        waiter.timed_out = clock_get_seconds() - start_seconds > MAX_WAIT_SECONDS;
    }
}

void cores_acquire(struct cores *cores, int core)
{
    wait_until(cores, try_acquire_one, core);
    pid_t thread = gettid();
    for (int i = 0; i < cores->count; i++)
        release_lease(&cores->table->cores[cores->allowed[i]].next, thread);
    futex_increment_and_wake(&cores->table->release_count);
}

void cores_acquire_all(struct cores *cores)
{
    wait_until(cores, try_acquire_all, ANY_CORE);
}

void cores_release_held(struct cores *cores)
{
    pid_t thread = gettid();
    release_lease(&cores->table->exclusive, thread);
    for (int i = 0; i < cores->count; i++)
        release_lease(&cores->table->cores[cores->allowed[i]].running, thread);
    futex_increment_and_wake(&cores->table->release_count);
}

/* Allocates the file's blocks, because a write to a mapped hole on a full disk raises SIGBUS. */
[[nodiscard]] static bool open_table(int *descriptor, struct error *error)
{
    CLEANUP(pointer_free) char *root = nullptr;
    if (!scratch_get_root(&root, error))
        return false;
    CLEANUP(pointer_free) char *path = path_join(root, TABLE_FILE);
    *descriptor = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    int error_number =
        *descriptor < 0 ? errno : posix_fallocate(*descriptor, 0, sizeof(struct lease_table));
    return error_number == 0 || fail(error, ERROR_INTERNAL, "cores.cannot-create",
                                     "cannot create %s: %s; set TMPDIR to use another directory",
                                     path, strerror(error_number));
}

[[nodiscard]] static struct lease_table *map_table(struct error *error)
{
    const char *share_cores = getenv("TILEJUDGE_SHARE_CORES");
    bool shared = !share_cores || !string_equals(share_cores, "no");
    CLEANUP(descriptor_close) int descriptor = -1;
    if (shared && !open_table(&descriptor, error))
        return nullptr;
    void *table = mmap(nullptr, sizeof(struct lease_table), PROT_READ | PROT_WRITE,
                       MAP_SHARED | (shared ? 0 : MAP_ANONYMOUS), descriptor, 0);
    if (table != MAP_FAILED)
        return table;
    fail(error, ERROR_INTERNAL, "cores.cannot-map", "cannot mmap the table of core leases: %s",
         strerror(errno));
    return nullptr;
}

struct cores *cores_create(struct error *error)
{
    struct lease_table *table = map_table(error);
    if (!table)
        return nullptr;
    struct cores *cores = ALLOCATE(struct cores, 1);
    cores->table = table;
    cpu_set_t allowed;
    bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    for (int core = 0; core < CPU_SETSIZE; core++)
        if (known ? CPU_ISSET((size_t)core, &allowed) : core == 0)
            cores->allowed[cores->count++] = core;
    int error_number = pthread_create(&cores->renewer, nullptr, renew_leases, cores);
    if (error_number == 0)
        return cores;
    fail(error, ERROR_RETRY, "thread.cannot-start", "cannot start a thread: %s",
         strerror(error_number));
    munmap(table, sizeof *table);
    free(cores);
    return nullptr;
}

void cores_destroy(struct cores *cores)
{
    if (!cores)
        return;
    futex_increment_and_wake(&cores->stopping);
    pthread_join(cores->renewer, nullptr);
    munmap(cores->table, sizeof *cores->table);
    free(cores);
}
