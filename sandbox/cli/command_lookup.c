#include "sandbox/cli/command_lookup.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/fs/within_directory.h"
#include "common/memory.h"
#include "common/os/install_paths.h"

static char *make_absolute(const char *path)
{
    CLEANUP(pointer_free) char *working_directory = path[0] == '/' ? nullptr : getcwd(nullptr, 0);
    return working_directory ? path_join(working_directory, path) : string_copy(path);
}

bool command_lookup_expose(struct command_lookup *command, const char *path, struct error *error)
{
    char *real_path = realpath(path, nullptr);
    if (!real_path)
        return fail_errno(error, "sandbox.cannot-read", "cannot read %s", path);
    if (path[0] == '/' && !string_equals(path, real_path))
        strings_add(&command->readable, path); /* so that it works by this name too */
    strings_add_owned(&command->readable, real_path);
    return true;
}

/* Skips a version manager's shims. They are scripts that start another program, which a run may
 * not do. */
static char *find_on_path(const char *name)
{
    CLEANUP(strings_release) struct strings paths = {};
    path_search(name, &paths);
    for (size_t i = 0; i < paths.count; i++)
        if (!strstr(paths.items[i], "/shims/"))
            return string_copy(paths.items[i]);
    return nullptr;
}

/* Matches the base name of `program`, ignoring a version suffix. */
static bool is_interpreter(const char *program)
{
    static const char *const names[] = {"python", "pypy", "node", "java", "perl",
                                        "ruby",   "lua",  "sh",   "bash"};
    const char *name = basename(program);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (string_starts_with(name, names[i])) {
            const char *version = name + strlen(names[i]);
            if (version[strspn(version, "0123456789.")] == '\0')
                return true;
        }
    return false;
}

static void expose_library(struct command_lookup *command, const char *interpreter)
{
    CLEANUP(pointer_free) char *real_path = realpath(interpreter, nullptr);
    CLEANUP(pointer_free) char *directory = real_path ? path_copy_dirname(real_path) : nullptr;
    if (directory && string_ends_with(directory, "/bin"))
        strings_add_owned(&command->readable, path_join(directory, "../lib"));
}

static void add_argument(struct command_lookup *command, const char *argument)
{
    CLEANUP(pointer_free)
    char *real_path =
        argument[0] == '/' || !command->readable.count ? nullptr : realpath(argument, nullptr);
    bool is_exposed = false;
    for (size_t i = 0; real_path && i < command->readable.count; i++)
        is_exposed = is_exposed || path_is_within(real_path, command->readable.items[i]);
    strings_add(&command->argv, is_exposed ? real_path : argument);
}

bool command_lookup_set_command(struct command_lookup *command, char *const arguments[],
                                struct error *error)
{
    CLEANUP(pointer_free)
    char *program =
        strchr(arguments[0], '/') ? make_absolute(arguments[0]) : find_on_path(arguments[0]);
    if (!program && path_is_file(arguments[0]))
        return fail(error, ERROR_INPUT, "sandbox.not-on-path-but-here",
                    "cannot run %s: it is not on PATH (for the file here, put ./ before it)",
                    arguments[0]);
    if (!program)
        return fail(error, ERROR_INPUT, "sandbox.not-on-path", "cannot run %s: it is not on PATH",
                    arguments[0]);
    /* The sandbox has no directory that a path merely passes through, as in a/../b. */
    CLEANUP(pointer_free) char *directory = path_copy_dirname(program);
    CLEANUP(pointer_free) char *real_directory = realpath(directory, nullptr);
    if (!real_directory || access(program, X_OK) != 0)
        return fail_errno(error, "sandbox.cannot-run", "cannot run %s", arguments[0]);
    strings_add_owned(&command->argv, path_join(real_directory, basename(program)));

    command->is_interpreter = is_interpreter(command->argv.items[0]);
    if (command->is_interpreter) {
        expose_library(command, command->argv.items[0]);
        char *const *script = arguments + 1;
        while (*script && **script == '-')
            script++;
        if (*script && path_is_file(*script) && !command_lookup_expose(command, *script, error))
            return false;
    }
    while (*++arguments)
        add_argument(command, *arguments);
    return true;
}

void command_lookup_release(struct command_lookup *command)
{
    strings_release(&command->argv);
    strings_release(&command->readable);
}
