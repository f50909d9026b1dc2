#include "judge/language/build/precompiled.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/fs/cache.h"
#include "common/fs/files.h"
#include "judge/language/build/invoke.h"
#include "judge/language/source/lexer.h"
#include "judge/language/toolchain/locate.h"

/* A language's cache directory holds a source, the product built from it, and STAMP, a digest of
 * the build's inputs. A stamp without a product means that the compiler cannot build one. */
#define STAMP "stamp"

struct precompiled {
    const struct program *program;
    const char *directory; /* these four are paths */
    const char *source;
    const char *product;
    const char *stamp;
};

bool precompiled_header_applies(const struct language *language, const struct text *source)
{
    if (!language->precompiled_header || language->precompile.count == 0)
        return false;
    CLEANUP(text_release) struct text code = {};
    lexer_strip(language->syntax, source, KEEP_STRINGS, &code);
    CLEANUP(pointer_free) char *name = string_printf("<%s>", language->precompiled_header);
    const char *const expected[] = {"#", "include", name, "\n", nullptr};
    const char *cursor = text_get_string(&code) + strspn(text_get_string(&code), " \n");
    /* A backslash-newline before the #include may make it part of a comment. */
    const char *joined = strstr(text_get_string(source), "\\\n");
    bool ok = !joined || memmem(source->data, (size_t)(joined - source->data), name, strlen(name));
    for (const char *const *part = expected; ok && *part; part++) {
        cursor += strspn(cursor, " ");
        ok = string_starts_with(cursor, *part);
        cursor += ok ? strlen(*part) : 0;
    }
    return ok;
}

/* Uses sizes and mtimes, because hashing 100 MiB would cost much of the gain. Upgrading the C
 * library replaces files in /usr/include, which changes that directory's mtime. */
static struct digest compute_stamp(const struct precompiled *files)
{
    struct hash hash;
    hash_init(&hash);
    hash_add_string(&hash, files->program->toolchain->fingerprint.hex);
    hash_add_file_stamp(&hash, "/usr/include");
    hash_add_file_stamp(&hash, files->source);
    hash_add_file_stamp(&hash, files->product);
    return hash_finish(&hash);
}

static bool is_up_to_date(const struct precompiled *files)
{
    struct error ignored;
    CLEANUP(text_release) struct text stored = {};
    struct digest stamp = compute_stamp(files);
    return file_read(files->stamp, sizeof stamp.hex, &stored, &ignored) &&
           string_equals(text_get_string(&stored), stamp.hex);
}

/* Readable by a compiler with another uid; the cache's top directory keeps other users out. */
[[nodiscard]] static bool publish_file(const char *path, const void *bytes, size_t count)
{
    struct error ignored;
    return file_write(path, bytes, count, &ignored) && chmod(path, 0644) == 0;
}

[[nodiscard]] static bool publish_product(const struct precompiled *files,
                                          const struct program *builder)
{
    struct error ignored;
    CLEANUP(text_release) struct text bytes = {};
    CLEANUP(pointer_free)
    char *built = path_join(builder->directory.path, basename(files->product));
    return file_read(built, (size_t)builder->language->compile_limits.file_bytes, &bytes,
                     &ignored) &&
           publish_file(files->product, bytes.data, bytes.length);
}

/* Builds in a separate directory, where no submitted file can shadow a header. */
[[nodiscard]] static bool build_product(const struct precompiled *files, struct sandbox *sandbox)
{
    const struct language *language = files->program->language;
    CLEANUP(program_release) struct program builder = {};
    CLEANUP(text_release) struct text source = {};
    if (language->archive_source)
        text_add(&source, language->archive_source);
    else
        text_printf(&source, "#include <%s>\n", language->precompiled_header);
    struct error ignored;
    CLEANUP(bindings_release) struct bindings lists = {};
    CLEANUP(program_run_release) struct program_run run = {};
    bindings_add_all(&lists, PLACEHOLDER_OPTIONS, &language->options);
    struct tool_command command = {&language->precompile, &lists, nullptr};
    const char *source_name = basename(files->source);
    bool ok = program_init(&builder, language, &ignored);
    builder.compiled_main = string_printf("./%s", source_name);
    ok = ok && program_add_file(&builder, source_name, nullptr, OWNER_GRADER, &source, &ignored) &&
         invoke_compiler(&builder, sandbox, command, &run, &ignored) &&
         (run.result.verdict == SANDBOX_OK ? publish_product(files, &builder)
                                           : path_remove(files->product, &ignored)) &&
         publish_file(files->source, source.data, source.length);
    struct digest stamp = compute_stamp(files);
    return ok && publish_file(files->stamp, stamp.hex, strlen(stamp.hex));
}

/* The first call only leaves an empty stamp. */
[[nodiscard]] static bool build_on_second_use(const struct precompiled *files,
                                              struct sandbox *sandbox)
{
    if (path_is_file(files->stamp))
        return build_product(files, sandbox);
    (void)publish_file(files->stamp, "", 0);
    return false;
}

[[nodiscard]] static bool build_under_lock(const struct precompiled *files, struct sandbox *sandbox)
{
    CLEANUP(descriptor_close) int lock = open(files->directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return lock >= 0 && access(files->directory, W_OK) == 0 &&
           flock(lock, LOCK_EX | LOCK_NB) == 0 && fchmod(lock, 0755) == 0 &&
           (is_up_to_date(files) || build_on_second_use(files, sandbox));
}

static char *find_directory(const struct language *language)
{
    CLEANUP(pointer_free)
    char *kind =
        string_printf("%s-%s", language->archive_source ? "archive" : "header", language->name);
    CLEANUP(pointer_free) char *path = cache_make_directory(kind);
    return path ? realpath(path, nullptr) : nullptr;
}

char *precompiled_get(const struct program *program, struct sandbox *sandbox,
                      struct strings *options)
{
    CLEANUP(pointer_free) char *directory = find_directory(program->language);
    if (!directory)
        return nullptr;
    bool is_archive = program->language->archive_source != nullptr;
    CLEANUP(pointer_free)
    char *source = path_join(directory, is_archive ? "Typical.java" : "precompiled.h"),
         *product = string_printf("%s.%s", source, is_archive ? "jsa" : "gch"),
         *stamp = path_join(directory, STAMP);
    struct precompiled files = {program, directory, source, product, stamp};
    if (!(is_up_to_date(&files) || build_under_lock(&files, sandbox)) || !path_is_file(product))
        return nullptr;
    if (is_archive) {
        strings_add_owned(options, string_printf("-J-XX:SharedArchiveFile=%s", product));
    } else {
        strings_add(options, "-include");
        strings_add(options, source);
    }
    return TAKE_POINTER(directory);
}

void precompiled_discard(const char *directory)
{
    CLEANUP(pointer_free) char *stamp = path_join(directory, STAMP);
    (void)publish_file(stamp, "", 0);
}
