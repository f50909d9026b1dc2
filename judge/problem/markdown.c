#include "judge/problem/markdown.h"

#include <ctype.h>
#include <md4c-html.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/memory.h"

static void append_html(const MD_CHAR *bytes, MD_SIZE count, void *html)
{
    text_add_bytes(html, bytes, count);
}

void text_add_markdown_as_html(struct text *html, const char *markdown, size_t length,
                               enum formula_delimiters delimiters)
{
    static const char inline_tag[] = "<x-equation>",
                      display_tag[] = "<x-equation type=\"display\">", end_tag[] = "</x-equation>";
    CLEANUP(text_release) struct text rendered = {};
    md_html(markdown, (MD_SIZE)length, append_html, &rendered, MARKDOWN_DIALECT, 0);
    /* md4c wraps a formula in <x-equation>. Any "<" in the source is already "&lt;". */
    const char *closing = "";
    for (const char *cursor = text_get_string(&rendered); *cursor;) {
        if (string_starts_with(cursor, display_tag)) {
            text_add(html, "$$");
            closing = "$$";
        } else if (string_starts_with(cursor, inline_tag)) {
            text_add(html, delimiters == DELIMITERS_DOLLARS ? "$" : "\\(");
            closing = delimiters == DELIMITERS_DOLLARS ? "$" : "\\)";
        } else if (string_starts_with(cursor, end_tag)) {
            text_add(html, closing);
        } else {
            text_add_char(html, *cursor++);
            continue;
        }
        cursor = strchr(cursor, '>') + 1;
    }
}

struct edit {
    size_t offset;
    size_t length;
    char *replacement;
};

/* md4c has no writer and reports no offsets. But it passes a pointer into the source for any text
 * that it did not unescape, from which the offset follows. */
struct editor {
    const char *markdown;
    size_t length;
    url_replacer *replace; /* or nullptr */
    void *context;
    bool escape_tags;

    struct edit *edits;
    size_t count;
    size_t capacity;
    bool edit_failed;
    bool has_formula;
};

static bool is_in_source(const struct editor *editor, const char *cursor)
{
    return (uintptr_t)cursor - (uintptr_t)editor->markdown < editor->length;
}

/* Takes ownership of `replacement`. */
static void add_edit(struct editor *editor, const char *cursor, size_t length, char *replacement)
{
    if (!is_in_source(editor, cursor)) {
        editor->edit_failed = true;
        free(replacement);
        return;
    }
    RESERVE(struct edit, editor->edits, editor->capacity, editor->count + 1);
    editor->edits[editor->count++] =
        (struct edit){(size_t)(cursor - editor->markdown), length, replacement};
}

static int visit_span(MD_SPANTYPE type, void *detail, void *context)
{
    struct editor *editor = context;
    editor->has_formula |= type == MD_SPAN_LATEXMATH || type == MD_SPAN_LATEXMATH_DISPLAY;
    if (!editor->replace || (type != MD_SPAN_A && type != MD_SPAN_IMG))
        return 0;
    const MD_ATTRIBUTE *attribute = type == MD_SPAN_A ? &((MD_SPAN_A_DETAIL *)detail)->href
                                                      : &((MD_SPAN_IMG_DETAIL *)detail)->src;
    if (attribute->size == 0)
        return 0;
    CLEANUP(pointer_free) char *url = string_printf("%.*s", (int)attribute->size, attribute->text);
    char *replacement = editor->replace(editor->context, url, type == MD_SPAN_IMG);
    if (replacement)
        add_edit(editor, attribute->text, attribute->size, replacement);
    return 0;
}

static bool is_escaped(const struct editor *editor, const char *cursor)
{
    bool escaped = false;
    for (; cursor > editor->markdown && cursor[-1] == '\\'; cursor--)
        escaped = !escaped;
    return escaped;
}

static int visit_text(MD_TEXTTYPE type, const MD_CHAR *bytes, MD_SIZE count, void *context)
{
    struct editor *editor = context;
    if (!editor->escape_tags || type != MD_TEXT_NORMAL || !is_in_source(editor, bytes))
        return 0;
    for (const char *cursor = bytes; cursor < bytes + count; cursor++)
        if (*cursor == '<' && (isalpha((unsigned char)cursor[1]) || cursor[1] == '/') &&
            !is_escaped(editor, cursor))
            add_edit(editor, cursor, 1, string_copy("\\<"));
    return 0;
}

static int skip_block(MD_BLOCKTYPE, void *, void *)
{
    return 0;
}

static int skip_span(MD_SPANTYPE, void *, void *)
{
    return 0;
}

static void parse_markdown(struct editor *editor)
{
    static const MD_PARSER parser = {.flags = MARKDOWN_DIALECT,
                                     .enter_block = skip_block,
                                     .leave_block = skip_block,
                                     .enter_span = visit_span,
                                     .leave_span = skip_span,
                                     .text = visit_text};
    editor->length = strlen(editor->markdown);
    md_parse(editor->markdown, (MD_SIZE)editor->length, &parser, editor);
}

static int compare_offsets(const void *a, const void *b)
{
    size_t first = ((const struct edit *)a)->offset, second = ((const struct edit *)b)->offset;
    return (first > second) - (first < second);
}

static void apply_edits(struct editor *editor, struct text *edited)
{
    if (editor->count > 0)
        qsort(editor->edits, editor->count, sizeof *editor->edits, compare_offsets);
    size_t copied = 0;
    for (size_t i = 0; i < editor->count; i++) {
        const struct edit *edit = &editor->edits[i];
        /* A definition such as "[name]: address" is reported once for each link that uses it. */
        if (edit->offset >= copied) {
            text_add_bytes(edited, editor->markdown + copied, edit->offset - copied);
            text_add(edited, edit->replacement);
            copied = edit->offset + edit->length;
        }
        free(edit->replacement);
    }
    text_add(edited, editor->markdown + copied);
    free(editor->edits);
}

bool markdown_replace_urls(const char *markdown, url_replacer *replace, void *context,
                           struct text *edited)
{
    struct editor editor = {.markdown = markdown, .replace = replace, .context = context};
    parse_markdown(&editor);
    apply_edits(&editor, edited);
    return !editor.edit_failed;
}

void markdown_escape_tags(const char *markdown, struct text *edited)
{
    struct editor editor = {.markdown = markdown, .escape_tags = true};
    parse_markdown(&editor);
    apply_edits(&editor, edited);
}

bool markdown_has_formula(const char *markdown)
{
    struct editor editor = {.markdown = markdown};
    parse_markdown(&editor);
    return editor.has_formula;
}
