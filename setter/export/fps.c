/* The FreeProblemSet XML that HUSTOJ imports. */
#include <string.h>

#include "common/cleanup.h"
#include "common/listener.h"
#include "common/text/encoding.h"
#include "common/text/escape.h"
#include "common/version.h"
#include "setter/export/points.h"
#include "setter/export/standalone.h"
#include "setter/export/targets.h"

/* HUSTOJ scores a test by its share of all weights, and always adds the first sample as a test of
 * weight 10. With a total this large, that extra test is lost in rounding. */
constexpr int TOTAL_WEIGHT = 1000000;

enum field { FIELD_DESCRIPTION, FIELD_INPUT, FIELD_OUTPUT, FIELD_HINT, FIELD_COUNT };

struct document {
    struct text *xml;
    const char *bad_element; /* the first element whose text is invalid in XML */
};

static void add_element(struct document *document, const char *name, const char *attributes,
                        const struct text *content)
{
    text_printf(document->xml, "<%s%s>", name, attributes);
    if (!text_add_xml(document->xml, text_get_string(content), content->length) &&
        !document->bad_element)
        document->bad_element = name;
    text_printf(document->xml, "</%s>\n", name);
}

static enum field get_field_for_heading(const char *heading, enum field previous)
{
    if (string_starts_with(heading, "<h2>Input") || string_starts_with(heading, "<h2>输入"))
        return previous < FIELD_INPUT ? FIELD_INPUT : FIELD_HINT;
    if (string_starts_with(heading, "<h2>Output") || string_starts_with(heading, "<h2>输出"))
        return previous < FIELD_OUTPUT ? FIELD_OUTPUT : FIELD_HINT;
    return previous == FIELD_OUTPUT ? FIELD_HINT : previous;
}

/* The host prints its own headings above the input and the output. */
static void split_statement(const struct statement *statement, struct text fields[FIELD_COUNT])
{
    CLEANUP(text_release) struct text html = {};
    text_add_markdown_as_html(&html, statement->body, strlen(statement->body), DELIMITERS_DOLLARS);
    enum field field = FIELD_DESCRIPTION;
    for (const char *line = text_get_string(&html); *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        enum field next =
            string_starts_with(line, "<h2>") ? get_field_for_heading(line, field) : field;
        if (next == field || next == FIELD_HINT)
            text_add_bytes(&fields[next], line, length);
        field = next;
        line += length;
    }
}

static void add_preformatted(struct text *html, const struct text *lines)
{
    text_add(html, "<pre>");
    text_add_markup(html, text_get_string(lines), true);
    text_add(html, "</pre>\n");
}

/* HUSTOJ has fields for only one sample, so the others are shown in the hint. */
static void add_statement(struct document *document, const struct export_input *input)
{
    struct text fields[FIELD_COUNT] = {};
    struct test_range samples = get_sample_tests(input);
    split_statement(&input->statements.items[0], fields);
    for (size_t i = 1; i < samples.count; i++) {
        add_preformatted(&fields[FIELD_HINT], &samples.first[i].input);
        add_preformatted(&fields[FIELD_HINT], &samples.first[i].answer);
    }
    add_element(document, "description", "", &fields[FIELD_DESCRIPTION]);
    add_element(document, "input", "", &fields[FIELD_INPUT]);
    add_element(document, "output", "", &fields[FIELD_OUTPUT]);
    if (samples.count > 0) {
        add_element(document, "sample_input", "", &samples.first->input);
        add_element(document, "sample_output", "", &samples.first->answer);
    }
    add_element(document, "hint", "", &fields[FIELD_HINT]);
    /* The importer saves each image, and replaces its `src` in the statement by the new address. */
    for (size_t i = 0; i < input->statements.image_count; i++) {
        text_printf(document->xml, "<img><src>%s</src><base64>", input->statements.images[i].name);
        text_add_base64(document->xml, &input->statements.images[i].bytes);
        text_add(document->xml, "</base64></img>\n");
    }
    for (int field = 0; field < FIELD_COUNT; field++)
        text_release(&fields[field]);
    if (input->statements.count > 1)
        report_warning("one-statement", "export.fps-one-statement",
                       "fps holds one statement, here '%s'; --statement chooses another",
                       input->statements.items[0].language);
}

/* In a test's name, [N] is its weight. Tests whose names are equal up to a '.' are all or nothing.
 */
static void add_group(struct document *document, const struct export_input *input, size_t index)
{
    const struct plan *plan = &input->problem->plan;
    const struct group *group = &plan->groups[index];
    struct test_range tests = get_group_tests(input, index);
    long total = sum_points(plan);
    for (size_t i = 0; i < tests.count; i++) {
        CLEANUP(text_release) struct text name = {};
        text_printf(&name, " name=\"%03zu_%s%c%03zu", index + 1, group->name,
                    group->scoring == SCORING_ALL ? '.' : '_', i + 1);
        if (total > 0)
            text_printf(&name, "[%ld]",
                        split_points(group->points * TOTAL_WEIGHT / total, i, tests.count));
        text_add_char(&name, '"');
        add_element(document, "test_input", name.data, &tests.first[i].input);
        add_element(document, "test_output", name.data, &tests.first[i].answer);
    }
}

static void add_solutions(struct document *document, const struct export_input *input)
{
    for (size_t i = 0; i < input->program_count; i++) {
        const struct sample_program *program = &input->programs[i];
        const struct host_language *language = get_solution_language(program);
        if (!language || !language->hustoj)
            continue;
        const struct text *bytes = &program->sources.items[0].bytes;
        CLEANUP(text_release) struct text source = {}, xml = {};
        text_add_source(&source, encoding_get_default(), text_get_string(bytes), bytes->length);
        if (text_add_xml(&xml, text_get_string(&source), source.length))
            text_printf(document->xml, "<solution language=\"%s\">%s</solution>\n",
                        language->hustoj, text_get_string(&xml));
        else
            report_warning("sample-left-out", "export.sample-not-xml",
                           "%s is left out: XML cannot hold its control characters",
                           program->sample->path);
    }
}

static void add_title_and_limits(struct text *xml, const struct export_input *input)
{
    bool in_seconds = input->time_ms % 1000 == 0;
    text_add(xml, "<title>");
    text_add_markup(xml, input->statements.items[0].title, false);
    text_printf(xml, "</title>\n<time_limit unit=\"%s\">%ld</time_limit>\n",
                in_seconds ? "s" : "ms",
                (long)(in_seconds ? input->time_ms / 1000 : input->time_ms));
    text_printf(xml, "<memory_limit unit=\"mb\">%ld</memory_limit>\n",
                round_up_to_mib(input->memory_bytes, "memory"));
}

bool write_fps(const struct export_input *input, struct package *package, struct error *error)
{
    const struct problem *problem = input->problem;
    struct document document = {.xml = &package_add(package, "problem.xml")->bytes};
    text_add(document.xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<fps version=\"1.2\">\n"
                           "<generator name=\"tilejudge\" version=\"" TILEJUDGE_VERSION "\"/>\n"
                           "<item>\n");
    add_title_and_limits(document.xml, input);
    add_statement(&document, input);
    for (size_t i = 0; i < problem->plan.group_count; i++)
        add_group(&document, input, i);
    add_solutions(&document, input);
    CLEANUP(text_release) struct text checker = {};
    if (!generate_checker_source(&problem->rules, CONVENTION_HUSTOJ, &checker, error))
        return false;
    add_element(&document, "spj", " language=\"C\"", &checker);
    text_add(document.xml, "</item>\n</fps>\n");
    if (document.bad_element)
        return fail(error, ERROR_INPUT, "export.text-not-xml",
                    "%s: the text for <%s> has a control character that XML cannot hold",
                    problem->directory, document.bad_element);
    warn_of_lost_settings(input);
    report_warning("checker-not-compiled", "export.hustoj-checker",
                   "HUSTOJ does not compile an imported checker: run 'gcc -o spj spj.c' in the "
                   "problem's data directory, then rejudge");
    return true;
}
