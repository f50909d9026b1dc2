#include "judge/language/build/driver_errors.h"

#include <string.h>

#include "common/cleanup.h"
#include "judge/language/definition/pattern.h"

/* The length of the "FILE:LINE:" that the line starts with, or 0. */
static size_t get_position_length(const char *line)
{
    size_t file = strcspn(line, ":\n");
    size_t digits = line[file] == ':' ? strspn(line + file + 1, "0123456789") : 0;
    return digits ? file + digits + 2 : 0;
}

/* A missing name causes further errors on its own line, and in a loop's heading also on later ones.
 * So only the first error on a line that misses no name is judged. */
static bool has_syntax_error(const struct language *language, const struct text *errors)
{
    CLEANUP(text_release) struct text missing = {}, lines = {}, first = {};
    text_add_char(&missing, '\n');
    pattern_filter(language->missing_name, errors, &missing);
    pattern_filter(": (fatal )?error: ", errors, &lines);
    for (const char *line = text_get_string(&lines); *line && first.length == 0;) {
        size_t length = strcspn(line, "\n") + 1;
        CLEANUP(pointer_free)
        char *position = string_printf("\n%.*s", (int)get_position_length(line), line);
        if (!strstr(missing.data, position))
            text_add_bytes(&first, line, length);
        line += length;
    }
    return pattern_matches(language->syntax_error, &first);
}

bool errors_may_need_student(const struct program *program)
{
    const struct language *language = program->language;
    if (!language->missing_name)
        return !language_is_interpreted(language);
    return pattern_matches(language->missing_name, &program->errors) &&
           !has_syntax_error(language, &program->errors);
}
