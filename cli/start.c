#include "cli/start.h"

#include <argp.h>
#include <fcntl.h>
#include <iconv.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/terminal_listener.h"
#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/i18n/locale.h"
#include "common/os/install_paths.h"
#include "common/os/terminal.h"
#include "common/text/encoding.h"
#include "common/version.h"

const char *argp_program_version = "tilejudge " TILEJUDGE_VERSION;

/* A failed write to standard output must not end with status 0. This is an exit handler, because
 * argp calls exit itself after --help. */
static void check_standard_output(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return;
    struct error error;
    fail_errno(&error, "command.stdout-failed", "cannot write to standard output");
    report_error(&error);
    _Exit(STATUS_JUDGE_ERROR);
}

/* If descriptor 0, 1 or 2 is closed, the next file that we open would get its number, and be read
 * as input or overwritten. So fill it with a descriptor on which every read and write fails. */
[[nodiscard]] static bool reserve_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_PATH | O_CLOEXEC) != stream)
            return false;
    return true;
}

/* An exported autograder bundles libc, and that libc's iconv modules (setter/export/runtime.h).
 * glibc reads GCONV_PATH once, in the first iconv_open, so no child process needs to inherit it. */
static void load_bundled_gconv_modules(void)
{
    CLEANUP(pointer_free) char *directory = get_executable_directory();
    CLEANUP(pointer_free) char *modules = directory ? path_join(directory, "gconv") : nullptr;
    if (!modules || !path_is_directory(modules))
        return;
    setenv("GCONV_PATH", modules, true);
    iconv_close(iconv_open("UTF-8", "ASCII"));
    unsetenv("GCONV_PATH");
}

/* Removes each `option` from `argv`, and sets `value` to the last value. False if it has none. */
[[nodiscard]] static bool take_option(int *argc, char **argv, const char *option,
                                      const char **value)
{
    size_t length = strlen(option);
    int kept = 1;
    bool options_ended = false;
    for (int i = 1; i < *argc; i++) {
        options_ended |= string_equals(argv[i], "--");
        if (!options_ended && string_starts_with(argv[i], option) && argv[i][length] == '=')
            *value = argv[i] + length + 1;
        else if (options_ended || !string_equals(argv[i], option))
            argv[kept++] = argv[i];
        else if (!(*value = argv[++i]))
            return false;
    }
    if (kept < *argc)
        argv[kept] = nullptr;
    *argc = kept;
    return true;
}

[[nodiscard]] static bool apply_encoding(const char *name, enum locale locale, struct error *error)
{
    const char *origin = name ? "--encoding" : "TILEJUDGE_ENCODING";
    const char *fallback = !name && locale == LOCALE_ZH ? CHINESE_ENCODING : nullptr;
    if (!name)
        name = getenv(origin);
    bool is_declared = name && *name;
    if (is_declared && !encoding_check(name, error))
        return fail_within(error, "%s", origin);
    if (is_declared)
        encoding_set_default(name);
    else
        encoding_set_inferred_default(fallback);
    return true;
}

/* Sets the language and the declared encoding from --locale and --encoding, or else from the
 * environment. An empty --encoding declares none, whatever the environment. */
[[nodiscard]] static bool apply_global_options(int *argc, char **argv, struct error *error)
{
    const char *language = nullptr, *encoding = nullptr;
    if (!take_option(argc, argv, "--locale", &language))
        return fail(error, ERROR_INPUT, "usage.no-locale", "--locale needs a language: en or zh");
    enum locale locale;
    if (language && !locale_parse(language, &locale, error))
        return fail_within(error, "--locale");
    if (!language && !locale_from_environment(&locale, error))
        return false;
    translate_set_default(locale_get_catalogue(locale));
    if (!take_option(argc, argv, "--encoding", &encoding))
        return fail(error, ERROR_INPUT, "usage.no-encoding",
                    "--encoding needs a name, such as gb18030");
    return apply_encoding(encoding, locale, error);
}

enum status start_program(int *argc, char **argv)
{
    if (!reserve_closed_streams())
        return STATUS_JUDGE_ERROR;
    load_bundled_gconv_modules();
    atexit(check_standard_output);
    argp_err_exit_status = STATUS_BAD_INPUT;
    signal(SIGXFSZ, SIG_IGN); /* a file-size limit is then an error like a full disk */
    signal(SIGCHLD, SIG_DFL); /* if our parent ignored it, we could not wait for a child */
    listener_set(get_terminal_listener());
    struct error error;
    return apply_global_options(argc, argv, &error) ? STATUS_OK : report_error(&error);
}
