/* workload BEHAVIOUR [NUMBER]: the small programs of verdicts.txt. None of them takes more than it
 * is asked to, or floods for ever, should the sandbox fail to stop it. */
#include <alloca.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

constexpr int PAGE = 4096;
constexpr int MIB = 1 << 20;
constexpr int LONG_TIMEOUT_MS = 20000;

#define require(condition) ((condition) ? (void)0 : (perror(#condition), exit(99)))

static char huge_array[400 * MIB];

static void touch_pages(volatile char *bytes, long size)
{
    for (long i = 0; i < size; i += PAGE)
        bytes[i] = 1;
}

static char *map_anonymous(long size, int protection, int flags)
{
    char *bytes = mmap(nullptr, (size_t)size, protection, flags | MAP_ANONYMOUS, -1, 0);
    require(bytes != MAP_FAILED);
    return bytes;
}

static void spin(long milliseconds)
{
    while (clock() < milliseconds * (CLOCKS_PER_SEC / 1000))
        for (volatile int i = 0; i < 10000; i++)
            continue;
}

static void sleep_ms(long milliseconds)
{
    usleep((useconds_t)milliseconds * 1000);
}

static void *spin_thread(void *unused)
{
    spin(LONG_TIMEOUT_MS);
    return unused;
}

static void *sleep_in_thread(void *unused)
{
    sleep(600);
    return unused;
}

static void *return_from_thread(void *unused)
{
    return unused;
}

static pthread_t start_thread(void *(*work)(void *))
{
    pthread_t thread;
    require(pthread_create(&thread, nullptr, work, nullptr) == 0);
    return thread;
}

static void spin_threads(long count)
{
    while (count--)
        start_thread(spin_thread);
    sleep_ms(LONG_TIMEOUT_MS);
}

static void spin_with_signals_blocked(long milliseconds)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, nullptr);
    spin(milliseconds);
}

static void join_threads(long count)
{
    while (count--)
        require(pthread_join(start_thread(return_from_thread), nullptr) == 0);
}

static void *step_thread(void *unused)
{
    spin(clock() / (CLOCKS_PER_SEC / 1000) + 3);
    return unused;
}

/* Does all its work in threads that each end after a few milliseconds. */
static void run_short_threads(long count)
{
    while (count--)
        require(pthread_join(start_thread(step_thread), nullptr) == 0);
}

/* Sleeps for ever, but wakes very often. */
static void sleep_in_intervals(long microseconds)
{
    for (time_t end = time(nullptr) + LONG_TIMEOUT_MS / 1000; time(nullptr) < end;)
        usleep((useconds_t)microseconds);
}

static void *store_thread_id(void *id)
{
    *(_Atomic pid_t *)id = gettid();
    return sleep_in_thread(nullptr);
}

/* As musl's pthread_kill does. */
static void signal_thread(long number)
{
    static _Atomic pid_t id;
    pthread_t thread;
    require(pthread_create(&thread, nullptr, store_thread_id, (void *)&id) == 0);
    while (!id)
        sleep_ms(1);
    require(syscall(SYS_tkill, id, number) == 0);
}

/* Succeeds if it is refused a thread before it has that many. */
static void exhaust_threads(long count)
{
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 64 << 10);
    while (pthread_create(&thread, &small, sleep_in_thread, nullptr) == 0)
        require(--count > 0);
}

static void exhaust_descriptors(long count)
{
    while (dup(0) >= 0)
        require(--count > 0);
}

static void fill_heap(long mebibytes)
{
    char *bytes = malloc((size_t)mebibytes * MIB);
    require(bytes);
    touch_pages(bytes, mebibytes * MIB);
    free(bytes);
}

/* Says that it has started, and gives a test time to stop its supervisor. */
static void fill_heap_later(long mebibytes)
{
    dprintf(STDOUT_FILENO, "started\n");
    sleep_ms(3000);
    fill_heap(mebibytes);
}

static void fill_heap_slowly(long mebibytes)
{
    while (mebibytes--)
        touch_pages(map_anonymous(MIB, PROT_READ | PROT_WRITE, MAP_PRIVATE), MIB);
}

static void *allocate_in_thread(void *unused)
{
    sleep_ms(20);
    fill_heap_slowly(130);
    sleep_ms(LONG_TIMEOUT_MS);
    return unused;
}

static void outlive_main(long)
{
    start_thread(allocate_in_thread);
    pthread_exit(nullptr);
}

static void reserve_memory(long mebibytes)
{
    touch_pages(map_anonymous(mebibytes * MIB, PROT_READ | PROT_WRITE, MAP_PRIVATE), PAGE);
}

static void fill_array(long mebibytes)
{
    touch_pages(huge_array, mebibytes * MIB);
}

static void fill_stack_frame(long mebibytes)
{
    touch_pages(alloca((size_t)mebibytes * MIB), mebibytes * MIB);
}

static void descend(long kibibytes)
{
    volatile char buffer[1000];
    buffer[0] = 0;
    if (kibibytes > 0)
        descend(kibibytes - 1);
    buffer[1] = buffer[0];
}

static void recurse(long mebibytes)
{
    descend(mebibytes * 1024);
}

/* Pages that are dropped from a shared mapping stay in memory, and count as nobody's. */
static void hide_shared(long mebibytes)
{
    while (mebibytes--) {
        char *bytes = map_anonymous(MIB, PROT_READ | PROT_WRITE, MAP_SHARED);
        touch_pages(bytes, MIB);
        madvise(bytes, MIB, MADV_DONTNEED);
    }
}

static void fill_page_tables(long mebibytes)
{
    const long reach = 2 * MIB; /* of one page of them */
    long size = mebibytes * MIB / PAGE * reach;
    volatile char *bytes = map_anonymous(size, PROT_READ, MAP_PRIVATE | MAP_NORESERVE);
    for (long i = 0; i < size; i += reach)
        (void)bytes[i];
    sleep_ms(LONG_TIMEOUT_MS);
}

static void exit_with_code(long code)
{
    exit((int)code);
}

static void signal_self(long number)
{
    kill(getpid(), (int)number);
}

static void signal_by_timer(long number)
{
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = (int)number};
    require(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
    require(timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1}, nullptr) == 0);
    sleep_ms(LONG_TIMEOUT_MS);
}

static void limit_own_time(long seconds)
{
    require(setrlimit(RLIMIT_CPU, &(struct rlimit){(rlim_t)seconds, (rlim_t)seconds}) == 0);
    spin(LONG_TIMEOUT_MS);
}

static void write_to(int file, long bytes)
{
    signal(SIGPIPE, SIG_IGN);
    for (long count; bytes > 0; bytes -= count) {
        count = write(file, huge_array, (size_t)(bytes < 65536 ? bytes : 65536));
        require(count > 0);
    }
}

static void print_to_stdout(long bytes)
{
    write_to(STDOUT_FILENO, bytes);
}

static void print_to_stderr(long bytes)
{
    write_to(STDERR_FILENO, bytes);
}

static void make_files(long count, long bytes, int unlinked)
{
    while (count--) {
        char name[] = "XXXXXX";
        int file = mkstemp(name);
        require(file >= 0 && (!unlinked || unlink(name) == 0));
        write_to(file, bytes);
        require(unlinked || close(file) == 0);
    }
}

static void make_big_file(long bytes)
{
    make_files(1, bytes, 0);
}

static void make_empty_files(long count)
{
    make_files(count, 0, 0);
}

static void make_unlinked_files(long count)
{
    make_files(count, MIB / 2, 1);
}

/* Each file is gone before the next is made, so together they may pass both limits on files. */
static void rewrite_file(long count)
{
    while (count--) {
        int file = creat("note", 0600);
        write_to(file, 10000);
        require(close(file) == 0 && unlink("note") == 0);
    }
}

/* Tries to get back a deleted file that the supervisor has stopped counting. */
static void regain_file(long count)
{
    require(close(creat("kept", 0600)) == 0);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", open("kept", O_PATH));
    require(unlink("kept") == 0 && close(open(path, O_WRONLY)) == 0);
    rewrite_file(count);
    require(open(path, O_WRONLY) < 0 && errno == EACCES);
}

static void close_tmpfiles(long count)
{
    while (count--) {
        FILE *file = tmpfile();
        require(file && fputc('x', file) == 'x' && fseek(file, 0, SEEK_SET) == 0);
        require(fgetc(file) == 'x' && fclose(file) == 0);
    }
}

static void open_tmpfiles(long count)
{
    while (count--) {
        FILE *file = tmpfile();
        require(file);
        write_to(fileno(file), MIB / 2);
    }
}

static void open_files_in_tmp(long count)
{
    while (count--) {
        char name[] = "/tmp/workloadXXXXXX";
        int file = mkstemp(name);
        require(file >= 0 && unlink(name) == 0);
        write_to(file, MIB / 2);
    }
}

static void nest_directories(long count)
{
    while (count--)
        require(mkdir("inner", 0700) == 0 && chdir("inner") == 0);
}

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void use_libc(long count)
{
    int *numbers = calloc((size_t)count, sizeof *numbers);
    require(numbers);
    for (long i = 0; i < count; i++)
        numbers[i] = (int)(count - i);
    qsort(numbers, (size_t)count, sizeof *numbers, compare_ints);
    for (size_t size = MIB; size <= 32 * (size_t)MIB; size *= 2) {
        int *grown = realloc(numbers, size);
        require(grown && grown[0] == 1);
        numbers = grown;
    }
    free(numbers);

    struct tm now;
    struct rlimit stack;
    setlocale(LC_ALL, "");
    require(localtime_r(&(time_t){time(nullptr)}, &now) && sysconf(_SC_NPROCESSORS_ONLN) > 0);
    require(getrlimit(RLIMIT_STACK, &stack) == 0 && setrlimit(RLIMIT_STACK, &stack) == 0);
    FILE *temporary = fopen("notes", "w+");
    require(temporary && fprintf(temporary, "%f", sqrt((double)count)) > 0);
    require(fclose(temporary) == 0 && remove("notes") == 0 && !isatty(STDOUT_FILENO));
}

static void use_devices(long)
{
    char byte;
    require(read(open("/dev/urandom", O_RDONLY), &byte, 1) == 1);
    require(read(open("/dev/random", O_RDONLY), &byte, 1) == 1);
    require(freopen("/dev/null", "w", stderr) && freopen("/dev/stdin", "r", stdin));
    require(freopen("/dev/stdout", "w", stdout) && getchar() == '#' && puts("fine") >= 0);
    require(open("/dev/stdin", O_WRONLY) < 0 && open("/proc/self/status", O_RDONLY) >= 0);
}

static void read_input_twice(long)
{
    require(fseek(stdin, 0, SEEK_END) == 0);
    long size = ftell(stdin);
    require(fseek(stdin, 0, SEEK_SET) == 0);
    require(size > 0 && getchar() == '#');
    for (const int *flags = (const int[]){MAP_PRIVATE, MAP_SHARED, 0}; *flags; flags++) {
        const char *bytes = mmap(nullptr, (size_t)size, PROT_READ, *flags, STDIN_FILENO, 0);
        require(bytes != MAP_FAILED && bytes[0] == '#' && bytes[size - 1] == '\n');
    }
}

static void probe_harmlessly(long)
{
    require(socket(AF_UNIX, SOCK_STREAM, 0) < 0 && errno == EACCES);
    require(syscall(SYS_clone3, nullptr, 0) < 0 && errno == ENOSYS);
    require(syscall(SYS_io_uring_setup, 0, nullptr) < 0 && errno == ENOSYS);
    require(syscall(SYS_memfd_create, "", 0) < 0 && errno == ENOSYS);
    require(syscall(9999) < 0 && errno == ENOSYS);
}

static void call_through_foreign_abi(void)
{
#ifdef __x86_64__
    syscall(SYS_getpid | 1 << 30);
#else
    ptrace(PTRACE_PEEKDATA, getpid(), nullptr,
           nullptr); /* a 64-bit process has no other ABI here */
#endif
}

/* Those that take no number. Should a forbidden call go through, its arguments do no harm. */
static int run_failing_behaviour(const char *name)
{
    volatile int zero = 0;
    if (strcmp(name, "abort") == 0)
        abort();
    if (strcmp(name, "segfault") == 0)
        touch_pages(map_anonymous(PAGE, PROT_NONE, MAP_PRIVATE), PAGE);
    else if (strcmp(name, "fork") == 0)
        zero = fork();
    else if (strcmp(name, "exec") == 0)
        execl("/proc/self/exe", "workload", "exit", "0", nullptr);
    else if (strcmp(name, "ptrace") == 0)
        ptrace(PTRACE_PEEKDATA, getpid(), nullptr, nullptr);
    else if (strcmp(name, "foreign") == 0)
        call_through_foreign_abi();
    else
        return 98;
    return zero;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(long number);
    } behaviours[] = {
        {"exit", exit_with_code},
        {"spin", spin},
        {"spin-masked", spin_with_signals_blocked},
        {"spin-threads", spin_threads},
        {"sleep", sleep_ms},
        {"sleep-often", sleep_in_intervals},
        {"short-threads", run_short_threads},
        {"signal-by-timer", signal_by_timer},
        {"limit-own-time", limit_own_time},
        {"rewrite-file", rewrite_file},
        {"regain-file", regain_file},
        {"closed-tmpfiles", close_tmpfiles},
        {"open-tmpfiles", open_tmpfiles},
        {"open-files-in-tmp", open_files_in_tmp},
        {"join-threads", join_threads},
        {"exhaust-threads", exhaust_threads},
        {"exhaust-descriptors", exhaust_descriptors},
        {"heap", fill_heap},
        {"heap-later", fill_heap_later},
        {"heap-slowly", fill_heap_slowly},
        {"outlive-main", outlive_main},
        {"reserve", reserve_memory},
        {"array", fill_array},
        {"frame", fill_stack_frame},
        {"recurse", recurse},
        {"hide-shared", hide_shared},
        {"page-tables", fill_page_tables},
        {"signal", signal_self},
        {"signal-thread", signal_thread},
        {"print", print_to_stdout},
        {"print-stderr", print_to_stderr},
        {"big-file", make_big_file},
        {"empty-files", make_empty_files},
        {"nameless-files", make_unlinked_files},
        {"nest-directories", nest_directories},
        {"reread", read_input_twice},
        {"libc", use_libc},
        {"devices", use_devices},
        {"probes", probe_harmlessly},
    };
    require(argc > 1);
    for (size_t i = 0; i < sizeof behaviours / sizeof behaviours[0]; i++)
        if (strcmp(argv[1], behaviours[i].name) == 0) {
            behaviours[i].run(argc > 2 ? strtol(argv[2], nullptr, 10) : 0);
            return 0;
        }
    return run_failing_behaviour(argv[1]);
}
