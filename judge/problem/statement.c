#include "judge/problem/statement.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/listener.h"
#include "common/memory.h"
#include "common/text/encoding.h"
#include "common/text/units.h"
#include "judge/problem/statement_links.h"

#define ENGLISH_FILE "statement.md"

[[nodiscard]] static bool read_markdown(const char *path, struct text *markdown,
                                        struct error *error)
{
    CLEANUP(text_release) struct text raw = {}, decoded = {};
    if (!file_read(path, MIB, &raw, error) ||
        !text_add_decoded(&decoded, encoding_get_default(), path, text_get_string(&raw), raw.length,
                          error))
        return false;
    for (const char *line = text_get_string(&decoded), *end = line + decoded.length; line < end;) {
        size_t length = strcspn(line, "\r\n");
        text_add_bytes(markdown, line, length);
        text_add_char(markdown, '\n');
        line += length + (string_starts_with(line + length, "\r\n") ? 2 : 1);
    }
    return true;
}

[[nodiscard]] static bool load_statement(struct statements *statements, struct statement *statement,
                                         const struct problem *problem, const char *file,
                                         struct error *error)
{
    CLEANUP(pointer_free) char *path = path_join(problem->directory, file);
    CLEANUP(text_release) struct text markdown = {};
    bool ok = read_markdown(path, &markdown, error) &&
              statement_resolve_links(statements, problem->directory, path, &markdown, error);
    const char *body = text_get_string(&markdown) + strspn(text_get_string(&markdown), "\n");
    if (string_starts_with(body, "# ")) {
        int length = (int)strcspn(body, "\n");
        /* In English, the title is that of puzzle.yaml. */
        if (!string_equals(file, ENGLISH_FILE))
            statement->title = string_printf("%.*s", length - 2, body + 2);
        body += length;
    }
    if (!statement->title)
        statement->title = string_copy(problem->title);
    statement->body = string_copy(body + strspn(body, "\n"));
    /* A preview hides comments, so they may hold notes on the solution. */
    if (strstr(body, "<!--"))
        report_warning("statement-comments", "statement.comments",
                       "%s: contestants can read its <!-- comments -->", path);
    return ok;
}

/* Returns a new string, or nullptr if `file` is not the name of a statement. */
static char *language_from_file_name(const char *file)
{
    if (string_equals(file, ENGLISH_FILE))
        return string_copy("en");
    if (fnmatch("statement.[a-z][a-z]?([a-z]|-[A-Z][A-Z]).md", file, FNM_EXTMATCH) != 0)
        return nullptr;
    const char *language = file + strlen("statement.");
    return string_printf("%.*s", (int)strcspn(language, "."), language);
}

static bool has_language(const struct statements *statements, const char *language)
{
    for (size_t i = 0; i < statements->count; i++)
        if (string_equals(statements->items[i].language, language))
            return true;
    return false;
}

[[nodiscard]] static bool load_if_requested(struct statements *statements,
                                            const struct problem *problem, const char *file,
                                            const char *requested_language, struct error *error)
{
    CLEANUP(pointer_free) char *language = language_from_file_name(file);
    if (!language || (requested_language && !string_equals(language, requested_language)) ||
        has_language(statements, language))
        return true;
    struct statement *statement = &statements->items[statements->count++];
    statement->language = TAKE_POINTER(language);
    return load_statement(statements, statement, problem, file, error);
}

bool statements_load(struct statements *statements, const struct problem *problem,
                     const char *requested_language, struct error *error)
{
    *statements = (struct statements){};
    CLEANUP(strings_release) struct strings files = {};
    if (!directory_list(problem->directory, &files, error))
        return false;
    statements->items = ALLOCATE(struct statement, files.count + 1);
    if (strings_contain(&files, ENGLISH_FILE) &&
        !load_if_requested(statements, problem, ENGLISH_FILE, requested_language, error))
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (!load_if_requested(statements, problem, files.items[i], requested_language, error))
            return false;
    if (statements->count > 0)
        return true;
    if (requested_language)
        return fail(error, ERROR_INPUT, "statement.no-language",
                    "%s has no statement in the language '%s'", problem->directory,
                    requested_language);
    report_warning("no-statement", "statement.missing",
                   "%s has no statement.md, so the statement is empty", problem->directory);
    statements->items[statements->count++] =
        (struct statement){string_copy("en"), string_copy(problem->title), string_copy("\n")};
    return true;
}

void statements_release(struct statements *statements)
{
    for (size_t i = 0; i < statements->count; i++) {
        free(statements->items[i].language);
        free(statements->items[i].title);
        free(statements->items[i].body);
    }
    for (size_t i = 0; i < statements->image_count; i++) {
        free(statements->images[i].name);
        text_release(&statements->images[i].bytes);
    }
    free(statements->items);
    free(statements->images);
    *statements = (struct statements){};
}

const struct statement_image *statements_find_image(const struct statements *statements,
                                                    const char *url)
{
    for (size_t i = 0; i < statements->image_count; i++)
        if (string_equals(statements->images[i].name, url))
            return &statements->images[i];
    return nullptr;
}

void text_add_base64(struct text *text, const struct text *bytes)
{
    size_t size = sodium_base64_encoded_len(bytes->length, sodium_base64_VARIANT_ORIGINAL);
    sodium_bin2base64(text_extend(text, size), size, (const unsigned char *)text_get_string(bytes),
                      bytes->length, sodium_base64_VARIANT_ORIGINAL);
    text_truncate(text, text->length - 1); /* `size` counts the final NUL */
}

static char *embed_image(void *statements, const char *url, bool is_image)
{
    const struct statement_image *image = statements_find_image(statements, url);
    if (!is_image || !image)
        return nullptr;
    struct text uri = {};
    text_printf(&uri, "data:image/%s;base64,", image->format);
    text_add_base64(&uri, &image->bytes);
    return text_take(&uri);
}

void statement_add_html(struct text *html, const struct statements *statements,
                        const struct statement *statement, enum formula_delimiters delimiters)
{
    CLEANUP(text_release) struct text markdown = {};
    /* statements_load gave each image a URL that can be replaced. */
    (void)markdown_replace_urls(statement->body, embed_image, (void *)statements, &markdown);
    text_add_markdown_as_html(html, text_get_string(&markdown), markdown.length, delimiters);
}
