/* What DOMjudge needs beyond the legacy ICPC format. */
#include "common/listener.h"
#include "common/text/escape.h"
#include "common/text/units.h"
#include "setter/export/icpc_data.h"

/* DOMjudge's script for Java takes this much of the memory limit for the JVM and its stack. If that
 * leaves nothing, it reports an internal error, and DOMjudge disables the language. */
constexpr int JAVA_RESERVED_MIB = 128;

static void add_sample(struct text *html, const char *kind, size_t number, const struct text *lines)
{
    text_printf(html, "<h3>Sample %s %zu</h3>\n<pre>\n", kind, number);
    text_add_markup(html, text_get_string(lines), true);
    text_add(html, "</pre>\n");
}

/* DOMjudge takes one statement, as a PDF, HTML or text file, and ignores the LaTeX. */
static void add_statement(const struct export_input *input, struct text *html)
{
    const struct statement *statement = &input->statements.items[0];
    text_printf(html, "<!DOCTYPE html>\n<html lang=\"%s\">\n<meta charset=\"utf-8\">\n<title>",
                statement->language);
    text_add_markup(html, statement->title, false);
    text_add(html, "</title>\n<h1>");
    text_add_markup(html, statement->title, false);
    text_add(html, "</h1>\n");
    statement_add_html(html, &input->statements, statement, DELIMITERS_DOLLARS);
    struct test_range samples = get_sample_tests(input);
    for (size_t i = 0; i < samples.count; i++) {
        add_sample(html, "input", i + 1, &samples.first[i].input);
        add_sample(html, "output", i + 1, &samples.first[i].answer);
    }
    text_add(html, "</html>\n");
    if (markdown_has_formula(statement->body))
        report_warning("statement-formula", "export.domjudge-formulas",
                       "DOMjudge shows the formulas of problem.html as TeX source; to typeset "
                       "them, make a PDF with problem2pdf and upload that as the statement");
    if (input->statements.count > 1)
        report_warning("one-statement", "export.domjudge-one-statement",
                       "DOMjudge shows one statement, here '%s'; --statement chooses another",
                       statement->language);
}

void domjudge_add_files(const struct export_input *input, struct package *package)
{
    text_printf(&package_add(package, ".timelimit")->bytes, "%.10g\n",
                (double)input->time_ms / 1000);
    add_statement(input, &package_add(package, "problem_statement/problem.html")->bytes);
    if (input->memory_bytes <= JAVA_RESERVED_MIB * MIB)
        report_warning(
            "host-limit", "export.domjudge-java-memory",
            "DOMjudge keeps %d MiB for the JVM, so with a memory limit of %s one Java submission "
            "turns Java off for the whole site; if Java is allowed, give --memory %ldMiB",
            JAVA_RESERVED_MIB, format_size(input->memory_bytes).text,
            (long)((input->memory_bytes + MIB - 1) / MIB) + JAVA_RESERVED_MIB);
}
