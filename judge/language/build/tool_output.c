#include "judge/language/build/tool_output.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "judge/language/source/lexer.h"

struct restorer {
    const struct program *program;
    struct text *result;
    struct blamed_files blamed;
    bool names_student; /* these two are of the current line */
    bool only_names_unit;
};

static const char *skip_prefix(const char *cursor, const char *prefix)
{
    return string_starts_with(cursor, prefix) ? cursor + strlen(prefix) : cursor;
}

/* If `cursor` starts with one of `markers` and a digit, returns that digit's address; else
 * nullptr. */
static const char *find_number_after(const char *cursor, const char *const markers[])
{
    for (; *markers; markers++)
        if (string_starts_with(cursor, *markers) &&
            isdigit((unsigned char)cursor[strlen(*markers)]))
            return cursor + strlen(*markers);
    return nullptr;
}

/* Maps `*line` from the staged entry file to the student's file or the prelude. Returns whether it
 * is in the student's file. */
static bool restore_line(const struct prelude_position *prelude, long *line)
{
    if (*line <= prelude->lines_before)
        return true;
    /* A prelude in the middle of a file splits a line, whose second half comes after it. */
    bool is_student_line =
        *line >= prelude->lines_added + (prelude->lines_before ? prelude->lines_before : 1);
    *line -= is_student_line ? prelude->lines_added : prelude->lines_before;
    return is_student_line;
}

/* Appends a file's name, with the line number if one follows at `end`. Returns where it stopped. */
static const char *restore_position(struct restorer *restorer, const struct program_file *file,
                                    const char *end)
{
    static const char *const markers[] = {":", "\", line ", ", line ", "(", nullptr};
    const char *digits = find_number_after(end, markers);
    if (!digits) {
        text_add(restorer->result, file->given_name);
        return end;
    }
    char *after;
    long line = strtol(digits, &after, 10);
    const struct prelude_position *prelude = &restorer->program->prelude;
    bool in_prelude = file->has_prelude && !restore_line(prelude, &line);
    text_printf(restorer->result, "%s%.*s%ld", in_prelude ? prelude->name : file->given_name,
                (int)(digits - end), end, line);
    restorer->names_student |= file->owner == OWNER_STUDENT && !in_prelude;
    restorer->only_names_unit |= file->owner == OWNER_GRADER;
    if (file->owner == OWNER_DRIVER)
        restorer->blamed.driver_line = line;
    return after;
}

/* Returns the file whose name starts at `cursor`, or nullptr. Java's stack traces omit
 * directories. */
static const struct program_file *match_file_name(const struct program *program, const char *cursor,
                                                  const char **end)
{
    for (int pass = 0; pass < (program->language->named_by_class ? 2 : 1); pass++) {
        for (size_t i = 0; i < program->file_count; i++) {
            const char *name = program->files[i].name;
            *end = skip_prefix(cursor, pass ? basename(name) : name);
            if (*end != cursor && !is_identifier_char(**end))
                return &program->files[i];
        }
    }
    return nullptr;
}

/* If `start` is a path in the program's directory, appends its replacement and returns its end. */
static const char *restore_path(struct restorer *restorer, const char *start)
{
    const char *cursor = skip_prefix(start, restorer->program->directory.path), *end;
    bool absolute = cursor != start;
    cursor = absolute ? skip_prefix(cursor, "/") : cursor;
    while (string_starts_with(cursor, "./"))
        cursor += strlen("./");
    if (absolute && string_starts_with(cursor, PROGRAM_TEMPORARY "/")) {
        text_add(restorer->result, "(temporary file)");
        return cursor + strcspn(cursor, " :'\"`)\n");
    }
    const struct program_file *file = match_file_name(restorer->program, cursor, &end);
    if (file)
        return restore_position(restorer, file, end);
    return absolute ? cursor : start;
}

/* Python's syntax errors name a second line without its file, as in "detected at line 7". */
static const char *restore_bare_line(struct restorer *restorer, const char *cursor)
{
    static const char *const markers[] = {" at line ", " on line ", nullptr};
    const char *digits =
        restorer->program->prelude.name ? find_number_after(cursor, markers) : nullptr;
    if (!digits)
        return cursor;
    char *after;
    long line = strtol(digits, &after, 10);
    restore_line(&restorer->program->prelude, &line);
    text_printf(restorer->result, "%.*s%ld", (int)(digits - cursor), cursor, line);
    return after;
}

static void end_line(struct restorer *restorer, size_t start)
{
    const char *line = text_get_string(restorer->result) + start;
    bool is_note = strstr(line, "note: ") || strstr(line, " from ");
    restorer->blamed.student |= restorer->names_student && !is_note;
    /* The student never saw the unit that includes their file. */
    if (restorer->only_names_unit && is_note)
        text_truncate(restorer->result, start);
    restorer->names_student = restorer->only_names_unit = false;
}

struct blamed_files tool_output_restore(const struct program *program, const struct text *output,
                                        struct text *result)
{
    struct restorer restorer = {.program = program, .result = result};
    const char *start = text_get_string(output), *end = start + output->length;
    size_t line_start = result->length;
    for (const char *cursor = start, *next; cursor < end; cursor = next) {
        bool in_path = cursor > start &&
                       (is_identifier_char(cursor[-1]) || cursor[-1] == '/' || cursor[-1] == '.');
        next = restore_bare_line(&restorer, cursor);
        if (next == cursor && (!in_path || *cursor == '/'))
            next = restore_path(&restorer, cursor);
        if (next == cursor)
            text_add_char(result, *next++);
        if (*cursor == '\n' || next == end) {
            end_line(&restorer, line_start);
            line_start = result->length;
        }
    }
    return restorer.blamed;
}
