/* The system calls that need no decision by the supervisor. The build runs this program, which
 * prints the filters for filter.c. Compiling one with libseccomp takes longer than a whole short
 * run. */
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include "common/memory.h"
#include "sandbox/syscalls/filter.h"

// clang-format off
static const char *const allowed_calls[] = {
    /* I/O on open descriptors. */
    "read", "readv", "pread64", "preadv", "preadv2", "write", "writev", "pwrite64", "pwritev",
    "lseek", "close", "close_range", "dup", "dup2", "dup3", "fstat", "fstatfs", "getdents64",
    "ftruncate", "fsync", "fdatasync", "fadvise64", "sendfile", "copy_file_range",
    /* Path lookup. Landlock and the mounts decide what can be opened. */
    "stat", "lstat", "newfstatat", "statx", "statfs", "access", "faccessat", "faccessat2",
    "readlink", "readlinkat", "getcwd", "chdir", "fchdir", "umask",
    /* Its own memory. realloc uses mremap. */
    "brk", "munmap", "mprotect", "mremap", "msync", "membarrier",
    /* Threads, and waiting. */
    "futex", "set_tid_address", "set_robust_list", "rseq", "arch_prctl", "sched_yield",
    "sched_getaffinity", "getcpu", "pipe", "pipe2", "eventfd2", "poll", "ppoll", "select",
    "pselect6", "epoll_create", "epoll_create1", "epoll_ctl", "epoll_wait", "epoll_pwait",
    "wait4", "waitid", "exit_group",
    /* Receiving signals. */
    "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "rt_sigpending", "rt_sigsuspend",
    "rt_sigtimedwait", "sigaltstack", "pause", "restart_syscall",
    /* Time. */
    "clock_gettime", "clock_getres", "gettimeofday", "time", "times", "nanosleep",
    "clock_nanosleep", "alarm", "getitimer", "setitimer", "timer_settime",
    "timer_gettime", "timer_delete",
    /* Process and system information. qsort calls sysinfo for the amount of memory. */
    "getpid", "gettid", "getppid", "getpgrp", "getuid", "geteuid", "getgid", "getegid",
    "getresuid", "getresgid", "getgroups", "getrusage", "getrlimit", "uname",
    "sysinfo", "getrandom",
    /* The launcher confines each run; these can only take rights away. */
    "landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self",
};

/* A compiler may make these calls freely. A program's go to the supervisor, which counts them. */
static const char *const compiler_calls[] = {
    "mkdir", "mkdirat", "rmdir", "unlink", "unlinkat", "rename", "renameat", "exit",
    /* Rust reports a failed exec over a socket pair. */
    "recvfrom",
};
// clang-format on

#define IS(argument, value) {argument, SCMP_CMP_EQ, value, 0}
#define AT_MOST(argument, value) {argument, SCMP_CMP_LE, value, 0}
#define LACKS(argument, bits) {argument, SCMP_CMP_MASKED_EQ, bits, 0}

constexpr int WRITE_FLAGS = O_ACCMODE | O_CREAT | O_TRUNC;

struct condition {
    const char *call;
    struct scmp_arg_cmp test;
};

static const struct condition conditional_calls[] = {
    {"open", LACKS(1, WRITE_FLAGS)},
    {"openat", LACKS(2, WRITE_FLAGS)},
    /* Shared anonymous pages outlive their mapping, and then count in no process's RSS. Reserved
     * huge pages never count. */
    {"mmap", LACKS(3, MAP_SHARED | MAP_HUGETLB)},
    /* Higher advice values can push pages out to swap. */
    {"madvise", AT_MOST(2, MADV_KEEPONFORK)},
    /* Higher commands take locks, direct signals and enlarge pipes. */
    {"fcntl", AT_MOST(1, F_SETFL)},

    {"sendmsg", IS(0, FILTER_CHANNEL)},
    {"recvmsg", IS(0, FILTER_CHANNEL)},
};

/* The kernel takes a microsecond to load each instruction, at the start of every run. libseccomp
 * spends more than one on each call, so those without conditions are looked up in a bitmap first.
 */
constexpr int WORD_BITS = 32;
constexpr int WORD_COUNT = 32;

struct bitmap {
    uint32_t words[WORD_COUNT];
};

/* A name that this architecture or this libseccomp lacks is left out. */
[[nodiscard]] static int allow_call(scmp_filter_ctx rules, const char *call, unsigned count,
                                    const struct scmp_arg_cmp tests[])
{
    int number = seccomp_syscall_resolve_name(call);
    return number < 0 ? 0
                      : seccomp_rule_add_exact_array(rules, SCMP_ACT_ALLOW, number, count, tests);
}

[[nodiscard]] static int allow_always(struct bitmap *bitmap, scmp_filter_ctx rules,
                                      const char *call)
{
    int number = seccomp_syscall_resolve_name(call);
    if (number < 0 || number >= WORD_COUNT * WORD_BITS)
        return allow_call(rules, call, 0, nullptr);
    bitmap->words[number / WORD_BITS] |= 1U << number % WORD_BITS;
    return 0;
}

[[nodiscard]] static int add_rules(struct bitmap *bitmap, scmp_filter_ctx rules,
                                   enum sandbox_profile profile)
{
    int status = seccomp_attr_set(rules, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_NOTIFY);
    for (size_t i = 0; !status && i < COUNT_OF(allowed_calls); i++)
        status = allow_always(bitmap, rules, allowed_calls[i]);
    for (size_t i = 0; !status && i < COUNT_OF(conditional_calls); i++)
        status = allow_call(rules, conditional_calls[i].call, 1, &conditional_calls[i].test);

    /* Every run sets these limits itself. RLIMIT_CPU must go to the supervisor. */
    const scmp_datum_t resources[] = {RLIMIT_STACK, RLIMIT_FSIZE, RLIMIT_NOFILE};
    for (size_t i = 0; !status && i < COUNT_OF(resources); i++)
        status = allow_call(rules, "prlimit64", 2,
                            (struct scmp_arg_cmp[]){IS(0, 0), IS(1, resources[i])});

    const struct scmp_arg_cmp die_with_parent[] = {IS(0, PR_SET_PDEATHSIG), IS(1, SIGKILL)};
    if (!status)
        status = allow_call(rules, "prctl", 2, die_with_parent);
    if (profile == SANDBOX_PROGRAM)
        return status;

    for (size_t i = 0; !status && i < COUNT_OF(compiler_calls); i++)
        status = allow_always(bitmap, rules, compiler_calls[i]);
    /* The launcher kills its group after the supervisor has died. */
    const struct scmp_arg_cmp kill_own_group[] = {IS(0, 0), IS(1, SIGKILL)};
    return status ? status : allow_call(rules, "kill", 2, kill_own_group);
}

static void print_instruction(unsigned code, unsigned if_true, unsigned if_false, uint32_t operand)
{
    printf("    {%#x, %u, %u, %#x},\n", code, if_true, if_false, operand);
}

/* Allows a native call whose bit is set. Any other goes on to the code that follows. */
static void print_lookup(const struct bitmap *bitmap)
{
    print_instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(struct seccomp_data, nr));
    print_instruction(BPF_ALU | BPF_RSH | BPF_K, 0, 0, (uint32_t)__builtin_ctz(WORD_BITS));
    print_instruction(BPF_LDX | BPF_IMM, 0, 0, 0);
    for (uint32_t i = 0; i < WORD_COUNT; i++)
        if (bitmap->words[i]) {
            print_instruction(BPF_JMP | BPF_JEQ | BPF_K, 0, 1, i);
            print_instruction(BPF_LDX | BPF_IMM, 0, 0, bitmap->words[i]);
        }
    print_instruction(BPF_STX, 0, 0, 0); /* the call's word */
    print_instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(struct seccomp_data, nr));
    print_instruction(BPF_ALU | BPF_AND | BPF_K, 0, 0, WORD_BITS - 1);
    print_instruction(BPF_MISC | BPF_TAX, 0, 0, 0);
    print_instruction(BPF_LD | BPF_MEM, 0, 0, 0);
    print_instruction(BPF_ALU | BPF_RSH | BPF_X, 0, 0, 0);
    print_instruction(BPF_JMP | BPF_JSET | BPF_K, 0, 3, 1);
    print_instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(struct seccomp_data, arch));
    print_instruction(BPF_JMP | BPF_JEQ | BPF_K, 0, 1, seccomp_arch_native());
    print_instruction(BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW);
}

[[nodiscard]] static int print_code(const struct bitmap *bitmap, scmp_filter_ctx rules,
                                    const char *name)
{
    FILE *code = tmpfile();
    if (!code)
        return -errno;
    int status = seccomp_export_bpf(rules, fileno(code));
    if (status == 0 && fseek(code, 0, SEEK_SET) != 0)
        status = -errno;
    printf("static const struct sock_filter %s[] = {\n", name);
    print_lookup(bitmap);
    for (struct sock_filter instruction; fread(&instruction, sizeof instruction, 1, code) == 1;)
        print_instruction(instruction.code, instruction.jt, instruction.jf, instruction.k);
    puts("};");
    fclose(code);
    return status;
}

[[nodiscard]] static int print_filter(enum sandbox_profile profile, const char *name)
{
    scmp_filter_ctx rules = seccomp_init(SCMP_ACT_NOTIFY);
    struct bitmap bitmap = {};
    int status = rules ? add_rules(&bitmap, rules, profile) : -ENOMEM;
    if (!status)
        status = print_code(&bitmap, rules, name);
    seccomp_release(rules);
    return status;
}

int main(void)
{
    /* The filters must not depend on the build machine's kernel. */
    const unsigned level_with_notification = 5;
    int status = seccomp_api_set(level_with_notification);
    if (!status)
        status = print_filter(SANDBOX_PROGRAM, "program_filter");
    if (!status)
        status = print_filter(SANDBOX_COMPILER, "compiler_filter");
    if (!status && fflush(stdout) != 0)
        status = -errno;
    if (status)
        fprintf(stderr, "cannot build the system-call filters: %s\n", strerror(-status));
    return status ? EXIT_FAILURE : EXIT_SUCCESS;
}
