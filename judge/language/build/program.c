#include "judge/language/build/program.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/assets.h"
#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/memory.h"

[[nodiscard]] static bool set_mode(const char *path, mode_t mode, struct error *error)
{
    return chmod(path, mode) == 0 ||
           fail_errno(error, "build.chmod", "cannot change the mode of %s", path);
}

/* The modes ignore the umask, since the compiler may run as another user. The scratch root keeps
 * everyone else out. With nullptr `contents`, only the directories are made. */
[[nodiscard]] static bool write_file(const struct program *program, const char *name,
                                     const struct text *contents, struct error *error)
{
    CLEANUP(pointer_free) char *path = path_join(program->directory.path, name);
    char *slash = path + strlen(program->directory.path);
    bool ok = true;
    while (ok && (slash = strchr(slash + 1, '/'))) {
        *slash = '\0';
        ok = directory_make(path, error) && set_mode(path, 0777, error);
        *slash = '/';
    }
    if (ok && contents)
        ok = file_write(path, text_get_string(contents), contents->length, error) &&
             set_mode(path, 0644, error);
    if (!ok)
        error->code = ERROR_INTERNAL;
    return ok;
}

[[nodiscard]] static bool write_starter(const struct program *program, struct error *error)
{
    if (!program->language->starter)
        return true;
    CLEANUP(pointer_free)
    char *directory = string_printf("judge/language/build/%s/", program->language->starter);
    for (const struct asset *asset = assets; asset->path; asset++) {
        if (!string_starts_with(asset->path, directory))
            continue;
        CLEANUP(pointer_free)
        char *name = path_join(PROGRAM_STARTER, asset->path + strlen(directory));
        CLEANUP(text_release) struct text script = {};
        text_add(&script, asset->text);
        if (!write_file(program, name, &script, error))
            return false;
    }
    return true;
}

bool program_init(struct program *program, const struct language *language, struct error *error)
{
    *program = (struct program){.language = language, .toolchain = toolchain_find(language, error)};
    return program->toolchain && scratch_init(&program->directory, error) &&
           write_file(program, PROGRAM_TEMPORARY "/", nullptr, error) &&
           write_starter(program, error);
}

void program_release(struct program *program)
{
    scratch_release(&program->directory);
    message_release(&program->message);
    message_release(&program->lenient);
    text_release(&program->errors);
    text_release(&program->driver);
    for (size_t i = 0; i < program->file_count; i++) {
        free(program->files[i].name);
        free(program->files[i].given_name);
    }
    free(program->files);
    free(program->prelude.name);
    free(program->compiled_main);
    free(program->run_main);
    free(program->main_class);
    free(program->class_path);
    free(program->entry);
    *program = (struct program){};
}

bool program_add_file(struct program *program, const char *name, const char *given_name,
                      enum file_owner owner, const struct text *contents, struct error *error)
{
    if (given_name) {
        RESERVE(struct program_file, program->files, program->file_capacity,
                program->file_count + 1);
        program->files[program->file_count++] =
            (struct program_file){string_copy(name), string_copy(given_name), owner, false};
    }
    return write_file(program, name, contents, error);
}

bool program_has_file(const struct program *program, const char *name)
{
    for (size_t i = 0; i < program->file_count; i++)
        if (source_names_clash(program->files[i].name, name))
            return true;
    return false;
}

void program_run_release(struct program_run *run)
{
    text_release(&run->output);
    text_release(&run->errors);
    text_release(&run->output_file);
    message_release(&run->advice);
}
