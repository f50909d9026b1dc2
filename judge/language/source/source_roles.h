/* The files of a submission as one language sees them, and how they refer to each other. */
#pragma once

#include "judge/language/source/build_spec.h"
#include "judge/language/source/lexer.h"

enum file_role { ROLE_NONE, ROLE_COMPANION, ROLE_SOURCE };

/* All fields are zero for a file without a role. */
struct source_role {
    enum file_role role;
    const char *name; /* without the directories that enclose all the files with a role */
    struct text text; /* as lexer_normalise gives it */
    struct class_names classes;
    bool is_blank;
    bool has_main;
    bool is_test;
    bool is_editor_file;
    bool copies_library; /* it has the name of one of the problem's libraries */
    bool copies_driver;  /* it has the name of the driver */
    bool used_by_driver; /* the driver includes or imports it by name */

    /* These are filled in only if there are several files to choose from. */
    bool runs;              /* running this file as the entry would execute code */
    bool *uses;             /* for each of the sources, whether this file includes or imports it */
    struct strings defines; /* the names of its top-level functions and classes */
    struct strings globals; /* in C and C++, the variables that it declares at the top level */
    struct strings externs; /* those of them that another file must define */
    struct strings words;   /* see lexer_list_words */
};

struct source_roles {
    const struct build_spec *spec;
    const struct sources *sources;
    struct source_role *files; /* one for each of the sources */
    size_t count;              /* of the files with a role */
    struct source_role driver; /* its words include those in strings */
};

/* A submission's only file is a source whatever its extension, since --language may have named the
 * language. */
void source_roles_init(struct source_roles *roles, const struct build_spec *spec,
                       const struct sources *sources);
void source_roles_release(struct source_roles *roles);

/* Whether the driver uses this name and leaves it to the student to define. */
bool source_roles_driver_needs(const struct source_roles *roles, const char *name);
/* Whether a file defines such a name, or the driver names the file. */
bool source_roles_serves_driver(const struct source_roles *roles, size_t index);

/* For Java: the qualified name of the class in the entry file that the driver is to call, for the
 * caller to free. */
char *source_roles_find_entry_class(const struct source_roles *roles, size_t entry);

/* Whether another file includes or imports this one. If `among` is not nullptr, only the files that
 * it marks count. */
bool source_roles_is_used(const struct source_roles *roles, size_t index, const bool among[]);

/* Marks the files of the program that starts at `entry`, in an array for the caller to free. Tests
 * and other programs are left out, unless the program refers to them. */
bool *source_roles_mark_program_files(const struct source_roles *roles, size_t entry);
