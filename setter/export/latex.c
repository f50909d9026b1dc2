#include "setter/export/latex.h"

#include <limits.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/listener.h"
#include "common/text/choice.h"
#include "common/text/unicode.h"
#include "setter/export/latex_formula.h"

struct writer {
    struct text *latex;
    const struct statements *statements;
    struct text buffer; /* the current code block, formula or image description */
    bool is_buffering;
    int image_depth; /* markup inside an image's description is ignored */
    bool row_has_cell;
};

static const char *const escapes[UCHAR_MAX + 1] = {
    ['\\'] = "\\textbackslash{}",
    ['~'] = "\\textasciitilde{}",
    ['^'] = "\\textasciicircum{}",
    ['<'] = "\\textless{}",
    ['>'] = "\\textgreater{}",
    ['|'] = "\\textbar{}",
    ['['] = "{[}",
    [']'] = "{]}",
    ['`'] = "{`}",
};

static void add_escaped(struct text *latex, const char *bytes, size_t count)
{
    CLEANUP(text_release) struct text printable = {};
    text_add_printable(&printable, bytes, count, true);
    for (const char *cursor = text_get_string(&printable); *cursor; cursor++) {
        const char *escape = escapes[(unsigned char)*cursor];
        if (escape)
            text_add(latex, escape);
        else
            text_printf(latex, strchr("{}$&#%_", *cursor) ? "\\%c" : "%c", *cursor);
        if (cursor[0] == '-' && cursor[1] == '-')
            text_add(latex, "{}"); /* prevents the ligature */
    }
}

/* Decodes an entity with md4c's HTML renderer, which has the only table of entities. The renderer
 * leaves the four in `kept` encoded. */
static void add_entity(struct text *latex, const char *bytes, size_t count)
{
    static const char *const kept[] = {"&amp;", "&lt;", "&gt;", "&quot;", nullptr};
    CLEANUP(text_release) struct text html = {};
    text_add_markdown_as_html(&html, bytes, count, DELIMITERS_DOLLARS);
    text_truncate(&html, html.length - strlen("</p>\n"));
    const char *decoded = html.data + strlen("<p>");
    int index = choice_find(kept, decoded);
    if (index >= 0)
        add_escaped(latex, &"&<>\""[index], 1);
    else if (decoded[0] == '&')
        add_escaped(latex, bytes, count);
    else
        add_escaped(latex, decoded, strlen(decoded));
}

static void add_formula(struct text *latex, const struct text *formula, bool displayed)
{
    const char *dollars = displayed ? "$$" : "$";
    CLEANUP(message_release) struct message reason = {};
    struct error error;
    if (latex_formula_check(text_get_string(formula), &error)) {
        text_printf(latex, "%s%s%s", dollars, formula->data, dollars);
        return;
    }
    message_add_error(&reason, &error);
    report_warning("statement-formula", "export.formula-as-text",
                   "the formula '%.60s' becomes plain text in LaTeX, because %p",
                   text_get_string(formula), NESTED(&reason));
    add_escaped(latex, dollars, strlen(dollars));
    add_escaped(latex, text_get_string(formula), formula->length);
    add_escaped(latex, dollars, strlen(dollars));
}

/* An image that is not in the package is replaced by its description, which is in `buffer`. */
static void add_image(const struct writer *writer, const MD_ATTRIBUTE *source)
{
    CLEANUP(pointer_free)
    char *address = string_printf("%.*s", (int)source->size, source->size ? source->text : "");
    const struct statement_image *image = statements_find_image(writer->statements, address);
    if (image)
        text_printf(writer->latex, "\\includegraphics[width=0.5\\textwidth]{%s}", image->name);
    else
        add_escaped(writer->latex, text_get_string(&writer->buffer), writer->buffer.length);
    if (!image && strchr(address, ':'))
        report_warning("statement-images", "export.remote-image",
                       "LaTeX cannot show the image '%.60s'; save it in the problem's directory",
                       address);
}

static void add_code(struct text *latex, const char *code)
{
    if (!strstr(code, "\\end")) {
        text_add(latex, "\\begin{verbatim}\n");
        text_add_printable(latex, code, strlen(code), true);
        text_add(latex, "\\end{verbatim}\n\n");
        return;
    }
    /* This code could contain \end{verbatim}. */
    text_add(latex, "\\begin{flushleft}\\ttfamily\n");
    for (; *code; code++) {
        if (*code == ' ' || *code == '\n')
            text_add(latex, *code == ' ' ? "~" : "~\\par\n");
        size_t length = strcspn(code, " \n");
        add_escaped(latex, code, length);
        code += length ? length - 1 : 0;
    }
    text_add(latex, "\\end{flushleft}\n\n");
}

static void start_buffering(struct writer *writer)
{
    text_truncate(&writer->buffer, 0);
    writer->is_buffering = true;
}

static const struct markup {
    const char *opening;
    const char *closing;
} blocks[MD_BLOCK_TD + 1] = {
    [MD_BLOCK_QUOTE] = {"\\begin{quote}\n", "\\end{quote}\n\n"},
    [MD_BLOCK_UL] = {"\\begin{itemize}\n", "\\end{itemize}\n\n"},
    [MD_BLOCK_OL] = {"\\begin{enumerate}\n", "\\end{enumerate}\n\n"},
    [MD_BLOCK_LI] = {"\\item ", "\n"},
    [MD_BLOCK_HR] = {"\\bigskip", "\n\n"},
    [MD_BLOCK_H] = {nullptr, "}\n\n"},
    [MD_BLOCK_P] = {nullptr, "\n\n"},
    [MD_BLOCK_TABLE] = {nullptr, "\\end{tabular}\n\n"},
    [MD_BLOCK_THEAD] = {nullptr, "\\hline\n"},
    [MD_BLOCK_TR] = {"{}", " \\\\\n"},
};

static int enter_block(MD_BLOCKTYPE type, void *detail, void *context)
{
    struct writer *writer = context;
    if (blocks[type].opening)
        text_add(writer->latex, blocks[type].opening);
    if (type == MD_BLOCK_H) {
        bool is_main = ((MD_BLOCK_H_DETAIL *)detail)->level <= 2;
        text_add(writer->latex, is_main ? "\\section*{" : "\\subsection*{");
    } else if (type == MD_BLOCK_CODE) {
        start_buffering(writer);
    } else if (type == MD_BLOCK_TABLE) {
        unsigned columns = ((MD_BLOCK_TABLE_DETAIL *)detail)->col_count;
        text_add(writer->latex, "\\begin{tabular}{");
        memset(text_extend(writer->latex, columns), 'l', columns);
        text_add(writer->latex, "}\n");
    } else if (type == MD_BLOCK_TR) {
        writer->row_has_cell = false;
    } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
        text_add(writer->latex, writer->row_has_cell ? " & " : "");
        writer->row_has_cell = true;
    }
    return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *, void *context)
{
    struct writer *writer = context;
    if (blocks[type].closing)
        text_add(writer->latex, blocks[type].closing);
    if (type == MD_BLOCK_CODE)
        add_code(writer->latex, text_get_string(&writer->buffer));
    writer->is_buffering = false;
    return 0;
}

static const char *get_span_command(MD_SPANTYPE type)
{
    if (type == MD_SPAN_CODE)
        return "\\texttt{";
    return type == MD_SPAN_EM ? "\\emph{" : type == MD_SPAN_STRONG ? "\\textbf{" : "{";
}

static bool is_formula(MD_SPANTYPE type)
{
    return type == MD_SPAN_LATEXMATH || type == MD_SPAN_LATEXMATH_DISPLAY;
}

static int enter_span(MD_SPANTYPE type, void *, void *context)
{
    struct writer *writer = context;
    bool inside_image = writer->image_depth > 0;
    writer->image_depth += type == MD_SPAN_IMG;
    if (inside_image)
        return 0;
    text_add(writer->latex, get_span_command(type));
    if (is_formula(type) || type == MD_SPAN_IMG)
        start_buffering(writer);
    return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *context)
{
    struct writer *writer = context;
    writer->image_depth -= type == MD_SPAN_IMG;
    if (writer->image_depth > 0)
        return 0;
    if (is_formula(type)) {
        add_formula(writer->latex, &writer->buffer, type == MD_SPAN_LATEXMATH_DISPLAY);
    } else if (type == MD_SPAN_IMG) {
        add_image(writer, &((MD_SPAN_IMG_DETAIL *)detail)->src);
    } else if (type == MD_SPAN_A) {
        const MD_ATTRIBUTE *address = &((MD_SPAN_A_DETAIL *)detail)->href;
        if (address->size > 0 && address->text[0] != '#') {
            text_add(writer->latex, " (\\texttt{");
            add_escaped(writer->latex, address->text, address->size);
            text_add(writer->latex, "})");
        }
    }
    writer->is_buffering = false;
    text_add_char(writer->latex, '}');
    return 0;
}

static int add_text(MD_TEXTTYPE type, const MD_CHAR *bytes, MD_SIZE count, void *context)
{
    struct writer *writer = context;
    if (writer->is_buffering)
        text_add_bytes(&writer->buffer, bytes, count);
    else if (type == MD_TEXT_BR)
        text_add(writer->latex, "\\newline\n");
    else if (type == MD_TEXT_ENTITY)
        add_entity(writer->latex, bytes, count);
    else
        add_escaped(writer->latex, bytes, count);
    return 0;
}

void text_add_latex_title(struct text *latex, const char *title)
{
    CLEANUP(text_release) struct text line = {};
    text_add_printable(&line, title, strlen(title), false);
    text_add(latex, "\\problemname{");
    add_escaped(latex, text_get_string(&line), line.length);
    text_printf(latex, "}\n%%%% plainproblemname: %s\n\n", text_get_string(&line));
}

void text_add_markdown_as_latex(struct text *latex, const char *markdown,
                                const struct statements *statements)
{
    static const MD_PARSER parser = {.flags = MARKDOWN_DIALECT,
                                     .enter_block = enter_block,
                                     .leave_block = leave_block,
                                     .enter_span = enter_span,
                                     .leave_span = leave_span,
                                     .text = add_text};
    struct writer writer = {.latex = latex, .statements = statements};
    md_parse(markdown, (MD_SIZE)strlen(markdown), &parser, &writer);
    text_release(&writer.buffer);
}
