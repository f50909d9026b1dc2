/* Runs untrusted programs, and compilers on untrusted sources, under limits. supervisor.h explains
 * how it works, and docs/reference/sandbox.md says what it promises.
 *
 * Paths inside the sandbox are the host's, and must be absolute. A run sees the system's programs
 * and libraries (/usr/bin, /usr/lib; a compiler also /usr/include and /usr/libexec), a few devices,
 * its own /proc/self, and what its request lists. It never sees tilejudge's installed problems,
 * its cache or other scratch directories, even when it is given a directory that holds them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/error.h"
#include "common/text/text.h"
#include "sandbox/scratch.h"

enum sandbox_profile {
    SANDBOX_PROGRAM, /* one process, which works in an empty directory that is thrown away */
    SANDBOX_COMPILER /* may fork and exec, and works in the request's `directory` */
};

/* Limits that are the same for every program. */
constexpr int SANDBOX_MAX_THREADS = 256;
constexpr int SANDBOX_MAX_FILES = 256;
constexpr int SANDBOX_MAX_DIRECTORY_DEPTH = 64;

/* All but `wait_ms` must be positive. */
struct sandbox_limits {
    int64_t cpu_ms; /* of all threads and processes together */
    int64_t wall_ms;
    int64_t wait_ms;      /* up to this much run-queue wait is excluded from `wall_ms` */
    int64_t memory_bytes; /* peak resident memory; for a compiler, of each process */
    int64_t output_bytes; /* standard output */
    int64_t error_bytes;  /* standard error: a program's excess is dropped, a compiler's stops it */
    int64_t file_bytes;   /* the files in its working directory, together */
};

/* A file that a program finds in its working directory. A nullptr name means none. */
struct sandbox_input_file {
    const char *name; /* without a slash */
    const char *bytes;
    size_t size;
};

/* A file that the program must create in its working directory. It may have up to `output_bytes`,
 * which are added to `file_bytes`. A nullptr name means none. */
struct sandbox_output_file {
    const char *name;      /* without a slash */
    struct text *contents; /* appended to if the result says OUTPUT_FILE_READ */
};

/* The description of one run. The lists end with nullptr, and a nullptr list is empty. */
struct sandbox_request {
    enum sandbox_profile profile;
    const char *const *argv;        /* argv[0] is the file to run, which is made readable */
    const char *const *environment; /* NAME=VALUE; nothing is inherited */
    const char *const *readable; /* files and directories; those that do not exist are left out */
    const char *const *hidden;   /* as in the options, for this run alone */
    /* A compiler's working directory, from scratch_init, and the only one that it can write. After
     * an OK run, every entry is readable and executable, and none is a link. */
    const char *directory;
    struct sandbox_limits limits;
    /* Unless this is set, a program whose environment has no TMPDIR gets its working directory. */
    bool without_tmpdir;

    const char *input; /* the bytes of standard input */
    size_t input_size;
    struct text *output; /* appended to; nullptr drops the stream */
    struct text *errors;
    struct sandbox_input_file input_file;
    struct sandbox_output_file output_file;
    /* If not nullptr, descriptors that replace the bytes and texts above: the three standard
     * streams, and if either file is named, one for each file. */
    const int *streams;
};

/* If several apply, the highest value takes precedence. */
enum sandbox_verdict {
    SANDBOX_NOT_RUN,
    SANDBOX_OK,
    SANDBOX_RE,
    SANDBOX_TLE,
    SANDBOX_OLE,
    SANDBOX_MLE,
    SANDBOX_RF
};

enum sandbox_limit {
    LIMIT_NONE,
    LIMIT_CPU,       /* TLE */
    LIMIT_WALL,      /* TLE */
    LIMIT_MEMORY,    /* MLE */
    LIMIT_OUTPUT,    /* OLE */
    LIMIT_FILES,     /* OLE */
    LIMIT_MESSAGES,  /* OLE; compilers only */
    LIMIT_PROCESSES, /* RE; compilers only */
};

/* The limit that caused LIMIT_FILES. */
enum file_limit { FILE_LIMIT_NONE, FILE_LIMIT_BYTES, FILE_LIMIT_COUNT, FILE_LIMIT_DEPTH };

/* An operation that was denied without ending the run. It may explain a failure. */
enum sandbox_refusal {
    REFUSED_NOTHING,
    REFUSED_PATH, /* writing outside its working directory */
    REFUSED_NETWORK,
    REFUSED_LINK,   /* making a link, a named pipe or a device */
    REFUSED_THREAD, /* one more than SANDBOX_MAX_THREADS */
    REFUSED_CALL,   /* another system call */
};

enum sandbox_layer {
    LAYER_SECCOMP,
    LAYER_LANDLOCK,
    LAYER_NAMESPACES,
    LAYER_UID,
    LAYER_CGROUP,
    LAYER_COUNT
};

/* What was found under the output file's name. Only TOO_LARGE changes the verdict, to OLE. */
enum output_file_state {
    OUTPUT_FILE_NONE, /* the request named none */
    OUTPUT_FILE_READ,
    OUTPUT_FILE_MISSING,
    OUTPUT_FILE_LINK,
    OUTPUT_FILE_DIRECTORY,
    OUTPUT_FILE_SPECIAL, /* a pipe, a socket or a device */
    OUTPUT_FILE_TOO_LARGE,
};

struct sandbox_result {
    enum sandbox_verdict verdict;
    enum sandbox_limit limit; /* the limit that caused the verdict */
    int64_t cpu_ms;
    int64_t wall_ms;
    int64_t asleep_ms; /* an estimate of the time in which no thread was ready to work */
    int64_t memory_kib;
    int exit_code;    /* meaningful when `signal` is 0 */
    int signal;       /* SIGKILL if the sandbox ended the run */
    char syscall[32]; /* for RF */
    bool starved;     /* it hit the wall limit while waiting for a CPU; retry it */
    unsigned layers;  /* bit `1 << layer` for each active layer */
    enum output_file_state output_file;
    enum file_limit file_limit;
    bool killed_from_outside; /* by a signal from a third process; retry it */
    bool used_files;
    bool used_threads;            /* or processes */
    enum sandbox_refusal refusal; /* the last one */
    char refused_name[128];       /* the path (untrusted bytes) or the system call's name */
    /* For an OK run, a hard ulimit that may have made it give a wrong answer. Usually empty. */
    char ulimit_warning[128];
};

struct sandbox_options {
    bool pinned; /* whether every run stays on `core` */
    int core;    /* an index into the cores that this process may use; it wraps around */
    /* Run even with neither Landlock nor a mount namespace: the flag SANDBOX_EXPOSE_FLAG. */
    bool expose_files;
    /* Files and directories that no run or compiler may see, even inside a directory that it may
     * read. They need not exist yet. The list ends with nullptr, and is copied. */
    const char *const *hidden;
};

#define SANDBOX_EXPOSE_FLAG "unsafe-expose-my-files"

/* A handle to a supervisor process, for one thread at a time. The supervisor and its runs end when
 * this process does. Program runs that differ only in their arguments, environment, input and files
 * share one box, and cost little more than a bare spawn. */
struct sandbox;

/* `options` may be nullptr. The first run removes the directories of killed supervisors. */
[[nodiscard]] bool sandbox_create(struct sandbox **sandbox, const struct sandbox_options *options,
                                  struct error *error);
/* Returns false only for an internal or system error, including a file that cannot be executed. */
[[nodiscard]] bool sandbox_run(struct sandbox *sandbox, const struct sandbox_request *request,
                               struct sandbox_result *result, struct error *error);
/* Ignores nullptr. */
void sandbox_destroy(struct sandbox *sandbox);

struct sandbox_probe {
    unsigned layers; /* as in a result */
    bool usable;     /* whether runs are allowed without `expose_files` */
    char layer_errors[LAYER_COUNT]
                     [512]; /* why each absent layer is absent, if any layer is there */
    struct error refusal;   /* unless `usable`, the error that a run would get */
};

/* Detects the available layers by setting up a box. */
[[nodiscard]] bool sandbox_probe(struct sandbox_probe *probe, struct error *error);

/* Appends the hard ulimits that are unusually low to an error whose cause is not known. */
void error_add_low_ulimits(struct error *error);

/* The path of tilejudge-run, for the caller to free. */
[[nodiscard]] bool sandbox_find_runner(char **path, struct error *error);

/* Wall time is 2 * `cpu_ms` + 1 s, output and files 64 MiB each, and standard error 64 KiB. */
struct sandbox_limits sandbox_get_default_limits(int64_t cpu_ms, int64_t memory_bytes);

const char *sandbox_get_verdict_name(enum sandbox_verdict verdict); /* "TLE" */
const char *sandbox_get_limit_name(enum sandbox_limit limit);       /* "memory" */
const char *sandbox_get_layer_name(enum sandbox_layer layer);       /* "landlock" */

struct signal_name {
    char text[16];
};

struct signal_name sandbox_get_signal_name(int signal); /* "SIGSEGV" */
