#include "sandbox/confine.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <seccomp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/os/kernel_file.h"
#include "sandbox/linux/rlimit.h"

[[nodiscard]] static bool limit_memory(int64_t extra_bytes)
{
    char pages[32];
    bool has_size = kernel_file_read(AT_FDCWD, "/proc/self/statm", pages, sizeof pages) && *pages;
    int64_t mapped = strtoll(pages, nullptr, 10) * sysconf(_SC_PAGESIZE);
    return has_size && rlimit_set(RLIMIT_AS, mapped + extra_bytes);
}

/* Returns 0 or a negative errno value, as libseccomp does. */
[[nodiscard]] static int add_rules(scmp_filter_ctx filter, const struct confinement *confinement)
{
    static const int unconditional[] = {
        SCMP_SYS(brk),      SCMP_SYS(munmap), SCMP_SYS(mremap),      SCMP_SYS(madvise),
        SCMP_SYS(mprotect), SCMP_SYS(close),  SCMP_SYS(sigaltstack), SCMP_SYS(exit_group)};
    struct scmp_arg_cmp on_input = SCMP_A0_32(SCMP_CMP_EQ, (scmp_datum_t)confinement->input);
    const struct {
        int call;
        struct scmp_arg_cmp condition;
    } conditional[] = {
        {SCMP_SYS(read), on_input},
        {SCMP_SYS(lseek), on_input},
        {SCMP_SYS(fstat), on_input},
        {SCMP_SYS(newfstatat), on_input},
        {SCMP_SYS(write), SCMP_A0_32(SCMP_CMP_EQ, (scmp_datum_t)confinement->output)},
        {SCMP_SYS(mmap), SCMP_A3_32(SCMP_CMP_MASKED_EQ, MAP_ANONYMOUS, MAP_ANONYMOUS)},
        /* pthread_once wakes waiters. Waiting is refused, so the process cannot hang. */
        {SCMP_SYS(futex), SCMP_A1_32(SCMP_CMP_EQ, FUTEX_WAKE_PRIVATE)},
    };
    int status = 0;
    for (size_t i = 0; status == 0 && i < COUNT_OF(unconditional); i++)
        status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, unconditional[i], 0);
    for (size_t i = 0; status == 0 && i < COUNT_OF(conditional); i++)
        status = seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, conditional[i].call, 1,
                                        &conditional[i].condition);
    return status;
}

int confine_self(const struct confinement *confinement)
{
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || !rlimit_set(RLIMIT_CORE, 0) ||
        !rlimit_set(RLIMIT_CPU, confinement->cpu_seconds) ||
        !limit_memory(confinement->memory_bytes))
        return errno ? errno : EIO;
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    if (!filter)
        return ENOMEM;
    int status = add_rules(filter, confinement);
    if (status == 0)
        status = seccomp_load(filter);
    seccomp_release(filter);
    return -status;
}
