#include "sandbox/syscalls/filter.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/memory.h"
#include "filters.inc"

/* Since Linux 5.19: a signal cannot fail a call that the supervisor is already deciding on. */
constexpr int WAIT_KILLABLE_RECV = 1 << 5;

int filter_load(enum sandbox_profile profile, struct error *error)
{
    /* Older kernels would otherwise turn on mitigations that slow a filtered program down. */
    const unsigned long flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    const struct sock_fprog filters[] = {
        [SANDBOX_PROGRAM] = {COUNT_OF(program_filter), (struct sock_filter *)program_filter},
        [SANDBOX_COMPILER] = {COUNT_OF(compiler_filter), (struct sock_filter *)compiler_filter},
    };
    const struct sock_fprog *filter = &filters[profile];
    long listener =
        syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | WAIT_KILLABLE_RECV, filter);
    if (listener < 0 && errno == EINVAL)
        listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, filter);
    if (listener >= 0)
        return (int)listener;
    /* The kernel allows only one listener among a process and its ancestors. */
    if (errno == EBUSY)
        fail(
            error, ERROR_INTERNAL, "sandbox.listener-busy",
            "cannot load a seccomp filter: %s. Another program already supervises the system calls "
            "here. On WSL2 that is mirrored networking: set networkingMode=NAT under [wsl2] in %s, "
            "and run 'wsl --shutdown'. Elsewhere, run tilejudge outside that sandbox or container",
            strerror(errno), "%UserProfile%\\.wslconfig");
    else
        fail(
            error, ERROR_INTERNAL, "sandbox.no-listener",
            "cannot load a seccomp filter: %s. This kernel does not let a process supervise system "
            "calls, as under gVisor or an emulator, so no option can make programs run here. Use a "
            "virtual machine, or a container with the runc runtime, on Linux 5.9 or later",
            strerror(errno));
    return -1;
}
