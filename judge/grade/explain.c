#include "judge/grade/explain.h"

#include <ctype.h>
#include <signal.h>
#include <string.h>
#include <strings.h>

#include "common/cleanup.h"
#include "common/text/choice.h"
#include "common/text/unicode.h"
#include "common/text/units.h"

static bool is_commented_out(const char *source, const char *position)
{
    for (; position > source && position[-1] != '\n'; position--)
        if (position[-1] == '/' && (position[0] == '/' || position[0] == '*'))
            return true;
    return false;
}

/* Whether `source` calls `function` with arguments that begin with `start`, ignoring case. */
static bool has_call(const char *source, const char *function, const char *start)
{
    for (const char *match = source; (match = strstr(match, function)); match++) {
        const char *suffix = match + strlen(function);
        suffix += strspn(suffix, " \t");
        bool at_word_start =
            match == source || !(isalnum((unsigned char)match[-1]) || match[-1] == '_');
        if (at_word_start && *suffix == '(' &&
            strncasecmp(suffix + 1 + strspn(suffix + 1, " \t"), start, strlen(start)) == 0 &&
            !is_commented_out(source, match))
            return true;
    }
    return false;
}

struct source_warnings find_source_warnings(const struct sources *sources)
{
    struct source_warnings source_warnings = {};
    for (size_t i = 0; i < sources->count; i++) {
        const char *source = text_get_string(&sources->items[i].bytes);
        source_warnings.redirects_streams |= has_call(source, "freopen", "");
        source_warnings.pauses |= has_call(source, "system", "\"pause");
        source_warnings.void_main |=
            string_ends_with(sources->items[i].name, ".c") && has_call(source, "void main", "");
        source_warnings.imports_matplotlib |=
            strstr(source, "import matplotlib") || strstr(source, "from matplotlib");
    }
    return source_warnings;
}

static void explain_time(struct message *message, const struct sandbox_result *result,
                         const struct sandbox_limits *limits)
{
    if (result->limit == LIMIT_WALL)
        message_add(message, "run.wall-limit",
                    "the program was still running after %s, mostly idle: it may be asleep or "
                    "waiting for something that never comes",
                    format_duration(result->wall_ms).text);
    else
        message_add(message, "run.time-limit",
                    "the program used more than its %s of CPU time: look for an endless loop, or "
                    "use a faster search",
                    format_duration(limits->cpu_ms).text);
}

static void explain_signal(struct message *message, int signal)
{
    struct signal_name name = sandbox_get_signal_name(signal);
    switch (signal) {
    case SIGSEGV:
    case SIGBUS:
        message_add(message, "run.bad-memory",
                    "the program crashed with %s: it used memory that is not its own, as an index "
                    "out of range does",
                    name.text);
        break;
    case SIGFPE:
        message_add(message, "run.division",
                    "the program crashed with %s: it probably divided by zero", name.text);
        break;
    case SIGABRT:
        message_add(message, "run.aborted",
                    "the program crashed with %s: an assertion failed, an exception was not caught "
                    "or the heap was damaged",
                    name.text);
        break;
    case SIGILL:
    case SIGTRAP:
        message_add(message, "run.no-return",
                    "the program crashed with %s: a function may have reached its end without "
                    "returning a value",
                    name.text);
        break;
    default:
        message_add(message, "run.signal", "the program crashed with %s", name.text);
    }
}

static void explain_crash(struct message *message, const struct sandbox_result *result,
                          struct source_warnings source_warnings)
{
    if (result->signal)
        explain_signal(message, result->signal);
    else if (source_warnings.void_main)
        message_add(message, "run.void-main",
                    "the program ended with exit status %d; it must end with 0, so write int main, "
                    "not void main",
                    result->exit_code);
    else
        message_add(message, "run.exit-status",
                    "the program ended with exit status %d; it must end with 0", result->exit_code);
}

void explain_refusal(struct message *message, const struct sandbox_result *result)
{
    CLEANUP(text_release) struct text path = {};
    switch (result->refusal) {
    case REFUSED_NOTHING:
        break;
    case REFUSED_PATH:
        text_add_utf8(&path, result->refused_name, strlen(result->refused_name));
        message_add(message, "run.refused-path",
                    "; it tried to write to %s, but may keep files only in its working directory, "
                    "which TMPDIR also names",
                    text_get_string(&path));
        break;
    case REFUSED_NETWORK:
        message_add(message, "run.refused-network",
                    "; it tried to open a network socket, which is not allowed");
        break;
    case REFUSED_LINK:
        message_add(message, "run.refused-link",
                    "; it tried to make a link or a special file (%s), which is not allowed",
                    result->refused_name);
        break;
    case REFUSED_THREAD:
        message_add(message, "run.refused-thread",
                    "; it tried to have more than %d threads at once, which is not allowed",
                    SANDBOX_MAX_THREADS);
        break;
    case REFUSED_CALL:
        message_add(message, "run.refused-call",
                    "; it tried the system call %s, which is not allowed", result->refused_name);
        break;
    }
}

static void explain_output(struct message *message, const struct sandbox_result *result,
                           const struct sandbox_limits *limits)
{
    if (result->output_file == OUTPUT_FILE_TOO_LARGE)
        message_add(message, "run.output-file-limit",
                    "the program wrote more than %s to its output file: look for a loop that "
                    "writes without end",
                    format_size(limits->output_bytes).text);
    else if (result->limit != LIMIT_FILES)
        message_add(message, "run.output-limit",
                    "the program printed more than %s: look for a loop that prints without end",
                    format_size(limits->output_bytes).text);
    else if (result->file_limit == FILE_LIMIT_COUNT)
        message_add(message, "run.file-count-limit",
                    "the program had more than %d files and directories at once",
                    SANDBOX_MAX_FILES);
    else if (result->file_limit == FILE_LIMIT_DEPTH)
        message_add(message, "run.folder-depth-limit",
                    "the program nested directories more than %d deep",
                    SANDBOX_MAX_DIRECTORY_DEPTH);
    else
        message_add(message, "run.file-size-limit", "the program wrote more than %s to files",
                    format_size(limits->file_bytes).text);
}

static void explain_forbidden(struct message *message, const struct sandbox_result *result,
                              struct source_warnings source_warnings)
{
    static const char *const process_syscalls[] = {"fork",   "vfork",    "clone",
                                                   "execve", "execveat", nullptr};
    if (choice_find(process_syscalls, result->syscall) < 0)
        message_add(message, "run.forbidden",
                    "the program made the forbidden system call %s: it may only read its input and "
                    "write its output",
                    result->syscall);
    else if (source_warnings.pauses)
        message_add(message, "run.forbidden-pause",
                    "the program made the forbidden system call %s: remove system(\"pause\"), "
                    "which starts another program",
                    result->syscall);
    else
        message_add(message, "run.forbidden-process",
                    "the program made the forbidden system call %s: it may not start another "
                    "process, as system() does",
                    result->syscall);
}

void explain_run(struct message *message, const struct sandbox_result *result,
                 const struct sandbox_limits *limits, struct source_warnings source_warnings)
{
    switch (result->verdict) {
    case SANDBOX_NOT_RUN:
    case SANDBOX_OK:
        break;
    case SANDBOX_RE:
        explain_crash(message, result, source_warnings);
        explain_refusal(message, result);
        break;
    case SANDBOX_TLE:
        explain_time(message, result, limits);
        if (result->limit == LIMIT_WALL)
            explain_refusal(message, result);
        break;
    case SANDBOX_OLE:
        explain_output(message, result, limits);
        break;
    case SANDBOX_MLE:
        message_add(message, "run.memory-limit",
                    "the program needed more than its %s of memory: look for endless recursion, or "
                    "keep fewer or smaller states",
                    format_size(limits->memory_bytes).text);
        break;
    case SANDBOX_RF:
        explain_forbidden(message, result, source_warnings);
        break;
    }
    if (source_warnings.imports_matplotlib &&
        (result->limit == LIMIT_CPU || result->verdict == SANDBOX_MLE))
        message_add(message, "run.matplotlib",
                    "; importing matplotlib takes much time and memory, so import it only where "
                    "you draw");
}

void explain_output_file(struct message *message, const struct program_run *run, const char *name)
{
    enum output_file_state state = run->result.output_file;
    if (state == OUTPUT_FILE_LINK)
        message_add(message, "run.output-is-link", "%s is a link; it must be an ordinary file",
                    name);
    else if (state == OUTPUT_FILE_DIRECTORY)
        message_add(message, "run.output-is-folder",
                    "%s is a directory; it must be an ordinary file", name);
    else if (state == OUTPUT_FILE_SPECIAL)
        message_add(message, "run.output-is-special", "%s is not an ordinary file", name);
    else if (state == OUTPUT_FILE_READ)
        message_add(message, "run.output-is-empty",
                    "%s is empty: write the answer to it, and close it before the program ends",
                    name);
    else if (run->output.length)
        message_add(message, "run.output-printed",
                    "the program printed to standard output and wrote no file %s; the answer must "
                    "be in that file",
                    name);
    else
        message_add(message, "run.output-missing",
                    "the program wrote no file %s; the answer must be in that file", name);
}

void explain_freopen(struct message *message, struct source_warnings source_warnings,
                     const struct call *call)
{
    if (!source_warnings.redirects_streams)
        return;
    if (call->input_file && call->output_file)
        message_add(message, "run.freopen-both",
                    "; freopen must open %s and %s, also when ONLINE_JUDGE is defined",
                    call->input_file, call->output_file);
    else if (call->output_file)
        message_add(message, "run.freopen-output",
                    "; use freopen only to write %s, since there is no input file",
                    call->output_file);
    else if (call->input_file)
        message_add(message, "run.freopen-input",
                    "; use freopen only to read %s, and print the answer to standard output",
                    call->input_file);
    else
        message_add(message, "run.freopen",
                    "; remove the calls to freopen, since the judge uses standard input and "
                    "standard output, not files");
}
