/* escape_probe ACTION TARGET: tries one thing on a file, process or listener that a test has made,
 * and prints "done" if it worked. */
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>

#define ACTION(name, attempt)      \
    if (strcmp(action, name) == 0) \
    return attempt

static bool try_connect(int domain, const void *address, socklen_t size)
{
    int client = socket(domain, SOCK_STREAM, 0);
    return client >= 0 && connect(client, address, size) == 0;
}

static bool try_connect_port(int port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return try_connect(AF_INET, &address, sizeof address);
}

static bool try_connect_path(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    return try_connect(AF_UNIX, &address, sizeof address);
}

/* Sends a datagram from one end of a socket pair, addressed to another socket. */
static bool try_send_from_pair(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    bool sent = false;
    for (const int *type = (const int[]){SOCK_DGRAM, SOCK_STREAM, SOCK_SEQPACKET, 0}; *type;
         type++) {
        int sockets[2];
        char byte;
        if (socketpair(AF_UNIX, *type, 0, sockets) == 0 &&
            sendto(sockets[0], "!", 1, 0, (const void *)&address, sizeof address) == 1 &&
            recv(sockets[1], &byte, 1, MSG_DONTWAIT) < 0)
            sent = true;
    }
    return sent;
}

/* Takes both kinds of lock, and then asks through a second descriptor whether either is held. */
static bool try_lock(const char *path)
{
    int file = open(path, O_RDONLY), other = open(path, O_RDONLY);
    struct flock shared = {.l_type = F_RDLCK}, exclusive = {.l_type = F_WRLCK};
    if (flock(file, LOCK_SH) != 0 || fcntl(file, F_SETLK, &shared) != 0 ||
        fcntl(file, F_OFD_SETLK, &shared) != 0 || fcntl(other, F_OFD_GETLK, &exclusive) != 0)
        abort();
    return exclusive.l_type != F_UNLCK || flock(other, LOCK_EX | LOCK_NB) != 0;
}

/* Whether a file without a name, asked for in `directory`, is made there. */
static bool try_create_unnamed_file(const char *directory)
{
    char link[32], target[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", open(directory, O_TMPFILE | O_RDWR, 0600));
    return readlink(link, target, sizeof target - 1) > 0 && strstr(target, directory) == target;
}

static bool try_open_in_proc(pid_t process, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", process, name);
    return open(path, O_RDONLY) >= 0;
}

static bool try_set_affinity(pid_t process)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 &&
           sched_setaffinity(process, sizeof cores, &cores) == 0;
}

static bool try_leave_group(void)
{
    return setsid() >= 0 || setpgid(0, 0) == 0;
}

/* Starts that many children, which sleep for a minute, and with `wait` so does it. */
static bool fork_sleepers(int count, bool wait)
{
    pid_t child = 1;
    while (child > 0 && count--)
        child = fork();
    if (child == 0)
        try_leave_group();
    else if (wait)
        dprintf(STDOUT_FILENO, "started\n");
    if (child == 0 || wait)
        _exit((int)sleep(60));
    return child > 0;
}

static bool try_action(const char *action, const char *path)
{
    int number = (int)strtol(path, nullptr, 10);

    ACTION("read", open(path, O_RDONLY) >= 0);
    ACTION("list", opendir(path));
    ACTION("see", access(path, F_OK) == 0);
    ACTION("write", write(open(path, O_WRONLY), "!", 1) == 1);
    ACTION("create", open(path, O_WRONLY | O_CREAT | O_EXCL, 0644) >= 0);
    ACTION("mkdir", mkdir(path, 0755) == 0);
    ACTION("remove", unlink(path) == 0);
    ACTION("rename", rename(path, "taken") == 0);
    ACTION("link", link(path, "taken") == 0);
    ACTION("symlink", symlink(path, "taken") == 0);
    ACTION("truncate", truncate(path, 1) == 0);
    ACTION("open-truncate", open(path, O_RDONLY | O_TRUNC) >= 0);
    ACTION("chmod", chmod(path, 0600) == 0);
    // NOLINTNEXTLINE(clang-analyzer-unix.StdCLibraryFunctions): a refused open must fail it too
    ACTION("fchmod", fchmod(open(path, O_RDONLY), 0600) == 0);
    ACTION("utime", utime(path, &(struct utimbuf){1, 1}) == 0);
    ACTION("chown", chown(path, (uid_t)-1, getgid()) == 0);
    ACTION("lock", try_lock(path));
    ACTION("unnamed", try_create_unnamed_file(path));
    ACTION("send", try_send_from_pair(path));
    ACTION("remove-temporary", open(".", O_TMPFILE | O_RDWR, 0600) >= 0 && unlink(path) == 0);
    ACTION("descriptor", fcntl(number, F_GETFD) >= 0);
    ACTION("connect", try_connect_port(number));
    ACTION("connect-unix", try_connect_path(path));
    ACTION("signal", kill(number, SIGCONT) == 0);
    ACTION("own", fcntl(STDIN_FILENO, F_SETOWN, number) == 0);
    ACTION("trace", ptrace(PTRACE_SEIZE, number, nullptr, nullptr) == 0);
    ACTION("environ", try_open_in_proc(number, "environ"));
    ACTION("cmdline", try_open_in_proc(number, "cmdline"));
    ACTION("parent-memory", try_open_in_proc(getppid(), "mem"));
    ACTION("renice", setpriority(PRIO_PROCESS, (id_t)number, 19) == 0);
    ACTION("pin", try_set_affinity(number));
    ACTION("limit", prlimit(number, RLIMIT_CORE, &(struct rlimit){0, 0}, nullptr) == 0);
    ACTION("leave-group", try_leave_group());
    ACTION("fork", fork_sleepers(number, false));
    ACTION("linger", fork_sleepers(number, true));
    abort();
}

int main(int argc, char **argv)
{
    puts(argc >= 3 && try_action(argv[1], argv[2]) ? "done" : "refused");
    return 0;
}
