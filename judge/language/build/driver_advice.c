#include "judge/language/build/driver_advice.h"

#include <string.h>

#include "common/cleanup.h"
#include "common/text/unicode.h"
#include "judge/language/definition/pattern.h"
#include "judge/language/source/lexer.h"

constexpr int MAX_NAMES = 20;
constexpr int MAX_QUOTED_BYTES = 160;

/* Returns the first name that `pattern` captures in `output` and the driver uses. The caller frees
 * it. */
static char *find_name(const struct program *program, const char *pattern,
                       const struct text *output)
{
    CLEANUP(strings_release) struct strings names = {}, words = {};
    pattern_find_names(pattern, output, MAX_NAMES, &names);
    lexer_list_words(&program->driver, &words);
    for (size_t i = 0; i < names.count; i++)
        if (lexer_words_contain(&words, names.items[i]))
            return string_copy(names.items[i]);
    return nullptr;
}

static bool line_has_word(const char *line, size_t length, const char *word)
{
    CLEANUP(text_release) struct text text = {};
    CLEANUP(strings_release) struct strings words = {};
    text_add_bytes(&text, line, length);
    lexer_list_words(&text, &words);
    return lexer_words_contain(&words, word);
}

/* Returns the driver's first code line that contains `name`, or line `number` if `name` is
 * nullptr. */
static char *quote_driver(const struct program *program, const char *name, long number)
{
    CLEANUP(text_release) struct text code = {}, quoted = {};
    if (name)
        lexer_strip(program->language->syntax, &program->driver, KEEP_STRINGS, &code);
    for (const char *line = text_get_string(name ? &code : &program->driver); *line;) {
        line += strspn(line, " \t");
        size_t length = strcspn(line, "\n");
        if (name ? line_has_word(line, length, name) : --number == 0) {
            while (length && line[length - 1] == ' ')
                length--;
            text_add_utf8(&quoted, line, length < MAX_QUOTED_BYTES ? length : MAX_QUOTED_BYTES);
            break;
        }
        line += length + (line[length] == '\n');
    }
    return text_take(&quoted);
}

bool driver_advice_add(struct message *message, const struct program *program,
                       const struct text *output, struct blamed_files blamed)
{
    const struct language *language = program->language;
    if (program->driver.length == 0 || blamed.student)
        return false;
    CLEANUP(pointer_free) char *missing = find_name(program, language->missing_name, output);
    CLEANUP(pointer_free)
    char *called = missing ? nullptr : find_name(program, language->wrong_call, output);
    bool is_mismatch = !missing && pattern_matches(language->wrong_call, output);
    CLEANUP(pointer_free)
    char *line = quote_driver(program, missing ? missing : called, blamed.driver_line);
    if (missing)
        message_add(message, "driver.missing",
                    "The assignment asks for %s, which your code does not provide. It is used like "
                    "this: %s",
                    missing, line);
    else if (called)
        message_add(message, "driver.wrong-call",
                    "Your %s is not declared as the assignment asks. It is used like this: %s",
                    called, line);
    else if (is_mismatch && *line)
        message_add(message, "driver.misfit",
                    "Your code is not declared as the assignment asks. It is used like this: %s",
                    line);
    return missing || called || (is_mismatch && *line);
}
