/* The languages that submissions may be in, as judge/language/definition/languages.yaml and the
 * user's own file describe them: see docs/reference/languages.md. Once loaded, any number of
 * threads may use them. */
#pragma once

#include <stdint.h>

#include "common/error.h"
#include "common/hash.h"
#include "common/text/strings.h"

constexpr int LANGUAGES_FORMAT = 1;

/* The syntax of comments and strings. */
enum syntax { SYNTAX_C, SYNTAX_PYTHON, SYNTAX_PASCAL };

/* Extra time and memory, added to a problem's limits. */
struct allowance {
    long time_factor;
    int64_t extra_time_ms;
    int64_t extra_memory_bytes;
};

struct compile_limits {
    int64_t time_ms;
    int64_t memory_bytes;
    int64_t file_bytes;
};

/* How to find a toolchain. A shim is a launcher, such as pyenv's, that starts the real tool. */
struct toolchain_search {
    struct strings commands; /* names on PATH, or absolute paths */
    struct strings locate;   /* arguments that make a shim print the real tool's path */
    struct strings version;  /* arguments that make it print its version */
    struct strings packages; /* arguments that make it print its package directories */
    char *shim;              /* a pattern for the paths of the shims that `watch` describes */
    struct strings watch;    /* the variables and files that decide what such a shim starts */
    struct strings reads;    /* the paths that it needs outside its own directory */
    char *install;           /* the command that installs it */
};

/* Another way to compile, for --lenient. */
struct lenient_retry {
    char *id; /* of the note as a message; may be nullptr */
    char *note;
    struct strings options;
};

/* The likely fix for the messages that match. */
struct advice {
    char *pattern;
    char *id; /* of the fix as a message; may be nullptr */
    char *fix;
};

struct language {
    char *name;
    char *title;
    struct strings like;      /* the languages that it takes keys from, the nearest first */
    struct digest definition; /* of everything below */

    bool is_default; /* it gets its extensions even if an earlier language lists them */
    struct strings extensions;
    struct strings companions; /* extensions of files that sources refer to, such as headers */
    enum syntax syntax;
    char *main; /* patterns, each of which may be nullptr */
    char *runs;
    char *set_up;
    char *uses;
    char *defines;
    char *own_encoding;
    char *out_of_memory;
    char *missing_module;
    bool named_by_class;

    /* For a problem's driver, prelude and libraries. */
    bool one_unit;       /* the prelude, the entry file and the driver are compiled as one */
    bool imports_first;  /* a file's imports must come before its declarations */
    char *unused_main;   /* the name that the student's main function gets; may be nullptr */
    char *prelude_after; /* these four are patterns, and may be nullptr */
    char *missing_name;
    char *wrong_call;
    char *syntax_error;
    struct strings include_options; /* given for each {folder} that holds headers */
    struct strings binaries;        /* extensions of compiled libraries */
    struct strings compile_library;

    struct toolchain_search search;
    struct strings options;
    struct strings compile; /* may be empty */
    struct strings run;
    struct strings environment;
    char *starter; /* a directory of scripts that `run` starts the program with; may be nullptr */
    char *linker;  /* a faster one to try first; may be nullptr */
    char *precompiled_header; /* may be nullptr */
    char *archive_source;     /* a typical program, for javac's class archive; may be nullptr */
    struct strings precompile;
    char *self_test; /* a program that must build and exit with 0; may be nullptr */

    struct allowance allowance;
    struct compile_limits compile_limits;
    struct lenient_retry *retries;
    size_t retry_count;
    struct advice *advice;
    size_t advice_count;

    struct strings hidden;                   /* see languages_hide */
    struct toolchain_cache *toolchain_cache; /* filled on first use: see toolchain.h */
};

struct languages {
    struct language *items;
    size_t count;
};

/* The built-in languages, then those of the user's file. */
[[nodiscard]] bool languages_load(struct languages *languages, struct error *error);
void languages_release(struct languages *languages);
/* Returns the path of the user's file, which may not exist, or nullptr. The caller frees it. */
char *languages_get_user_file(void);

/* Hides a file or directory from every compiler and program, even if it lies inside a toolchain's
 * directory. Do not call it while other threads use the languages. */
void languages_hide(struct languages *languages, const char *path);

/* If there is no such language, the error lists the known names. */
[[nodiscard]] bool languages_find(const struct languages *languages, const char *name,
                                  const struct language **language, struct error *error);

/* Returns the default language for the extension of `file`, or nullptr. */
const struct language *languages_find_default(const struct languages *languages, const char *file);
/* Whether `file` has one of `extensions`, ignoring case. */
bool extension_is_among(const char *file, const struct strings *extensions);

/* Whether the compiler is given all the sources, and not only the entry file. */
bool language_links_all_sources(const struct language *language);
/* Whether a run starts from a source file, and not from what the compiler made. */
bool language_is_interpreted(const struct language *language);

/* A problem's limits with the language's allowance. */
int64_t language_get_time_limit(const struct language *language, int64_t time_ms);
int64_t language_get_memory_limit(const struct language *language, int64_t memory_bytes);
