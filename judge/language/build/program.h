/* A compiled submission, and the result of running one. Several threads may run one program at the
 * same time, each in its own sandbox. */
#pragma once

#include "common/i18n/message.h"
#include "judge/language/source/sources.h"
#include "judge/language/toolchain/toolchain.h"
#include "sandbox/sandbox.h"

/* Names in a program's directory. No student's file is given a name that starts with a dot. */
#define PROGRAM_PRODUCT ".program"
#define PROGRAM_TEMPORARY ".tmp"
#define PROGRAM_LIBRARY ".libs"
#define PROGRAM_STARTER ".starter"

enum file_owner {
    OWNER_STUDENT,
    OWNER_DRIVER,
    OWNER_PROBLEM, /* a library or a prelude */
    OWNER_GRADER   /* the unit that includes the prelude, the entry file and the driver */
};

struct program_file {
    char *name;       /* in the program's directory */
    char *given_name; /* the name shown in messages */
    enum file_owner owner;
    bool has_prelude;
};

/* Where a prelude was put into the text of the entry file. */
struct prelude_position {
    char *name;
    long lines_before;
    long lines_added;
};

struct program {
    bool built;             /* false is CE */
    struct message message; /* for CE: the likely fix, then the compiler's text, cut short */
    struct text errors;     /* for CE: all of the compiler's text */
    bool met_wall_limit;    /* for CE: whether the last compile hit its wall limit */
    struct message lenient; /* the retry that worked, as in "-std=gnu++98"; else empty */

    const struct language *language;
    const struct toolchain *toolchain;
    struct scratch directory;
    struct program_file *files;
    size_t file_count;
    size_t file_capacity;
    struct prelude_position prelude;
    struct text driver; /* its source, for messages; empty without one */

    char *compiled_main; /* the values of {main} for the compiler and for a run */
    char *run_main;
    char *main_class;
    char *class_path;
    char *entry; /* the value of TILEJUDGE_ENTRY; nullptr without a driver */
};

/* Starts a program whose directory holds only the language's starter. */
[[nodiscard]] bool program_init(struct program *program, const struct language *language,
                                struct error *error);
void program_release(struct program *program);

/* Writes a file into the directory. It is listed in `files` unless `given_name` is nullptr. */
[[nodiscard]] bool program_add_file(struct program *program, const char *name,
                                    const char *given_name, enum file_owner owner,
                                    const struct text *contents, struct error *error);
/* Whether `name` clashes with a listed file: see source_names_clash. */
bool program_has_file(const struct program *program, const char *name);

/* The input of one run. It borrows everything; a zeroed value is no input. */
struct program_input {
    struct strings arguments;
    const struct text *standard_input;
    struct sandbox_input_file input_file;
    const char *output_file; /* the name of a file that the program is to write, or nullptr */
};

/* All zero before the first run. A run replaces what the last one left. */
struct program_run {
    struct sandbox_result result;
    struct text output;
    struct text errors;
    struct text output_file;
    struct message advice; /* for a crash in a call from the driver, or for a missing module */
    bool is_module_missing;
};

void program_run_release(struct program_run *run);
