/* Moodle XML with a CodeRunner question for each language. A question holds no test: it sends the
 * student's answer to `tilejudge serve`, which implements the Jobe API. */
#include <string.h>

#include "common/cleanup.h"
#include "common/i18n/locale.h"
#include "common/listener.h"
#include "common/memory.h"
#include "common/text/escape.h"
#include "judge/grade/build_specs.h"
#include "setter/export/points.h"
#include "setter/export/targets.h"

constexpr char DEFAULT_SERVER[] = "http://127.0.0.1:8080";
constexpr char KEY_PLACEHOLDER[] = "PASTE-THE-JOBE-TOKEN";

/* The type `python3` only supplies defaults: the question overrides every Python-specific field. */
static const char fixed_elements[] =
    "<penalty>0</penalty>\n"
    "<coderunnertype>python3</coderunnertype>\n"
    "<prototypetype>0</prototypetype>\n"
    "<allornothing>0</allornothing>\n"
    "<penaltyregime>0</penaltyregime>\n"
    "<answerboxlines>25</answerboxlines>\n"
    "<template>{{ STUDENT_ANSWER }}</template>\n"
    "<iscombinatortemplate>1</iscombinatortemplate>\n"
    "<validateonsave>0</validateonsave>\n"
    "<language>tilejudge</language>\n"
    "<sandbox>jobesandbox</sandbox>\n"
    "<grader>TemplateGrader</grader>\n"
    "<extractcodefromjson>0</extractcodefromjson>\n"
    "<templateparamslang>None</templateparamslang>\n"
    "<displayfeedback>1</displayfeedback>\n"
    "<testcases><testcase testtype=\"0\" useasexample=\"0\" hiderestiffail=\"0\" mark=\"1\">\n"
    "<testcode><text>tilejudge</text></testcode><stdin><text></text></stdin>\n"
    "<expected><text></text></expected><extra><text></text></extra>\n"
    "<display><text>HIDE</text></display>\n"
    "</testcase></testcases>\n";

constexpr int DEFAULT_LANGUAGE_COUNT = 4;

static const struct question_language {
    const char *extension;
    const char *title;
    const char *editor_mode;
} question_languages[] = {
    {".c", "C", "c"},
    {".cpp", "C++", "cpp"},
    {".py", "Python", "python"},
    {".java", "Java", "java"},
    {".js", "JavaScript", "javascript"},
    {".go", "Go", "golang"},
    {".rs", "Rust", "rust"},
    {".pas", "Pascal", "pascal"},
};

/* Returns the first pattern for `extension` that is a file name without its '*'s, or nullptr. */
static char *name_from_patterns(const struct strings *patterns, const char *extension)
{
    for (size_t i = 0; i < patterns->count; i++) {
        const char *pattern = patterns->items[i];
        if (!string_ends_with(pattern, extension) || strpbrk(pattern, "?[(/") ||
            strspn(pattern, "*") == strlen(pattern) - strlen(extension))
            continue;
        struct text name = {};
        for (; *pattern; pattern++)
            if (*pattern != '*')
                text_add_char(&name, *pattern);
        return text_take(&name);
    }
    return nullptr;
}

/* A pasted answer has no name, so it gets one that the problem accepts. */
static char *make_answer_file_name(const struct program_section *program, const char *extension)
{
    char *name = name_from_patterns(&program->main, extension);
    name = name ? name : name_from_patterns(&program->files, extension);
    return name ? name : string_printf("main%s", extension);
}

/* A problem that names no language is offered in the first DEFAULT_LANGUAGE_COUNT. */
static bool is_offered(const struct export_input *input, const struct build_specs *specs,
                       size_t index)
{
    const struct program_section *program = &input->problem->program;
    if (program->languages.count + program->drivers.count == 0)
        return index < DEFAULT_LANGUAGE_COUNT;
    for (size_t i = 0; i < input->languages.count; i++) {
        const struct language *language = &input->languages.items[i];
        if (strings_contain(&language->extensions, question_languages[index].extension) &&
            build_specs_find(specs, language))
            return true;
    }
    return false;
}

static void add_element(struct text *xml, const char *opening, const char *content,
                        const char *closing)
{
    text_add(xml, opening);
    text_add_markup(xml, content, true);
    text_add(xml, closing);
}

static char *render_question(const struct export_input *input)
{
    struct text html = {};
    /* Moodle's MathJax filter does not take a single dollar sign for the start of a formula. */
    statement_add_html(&html, &input->statements, &input->statements.items[0],
                       DELIMITERS_PARENTHESES);
    struct test_range samples = get_sample_tests(input);
    for (size_t i = 0; i < samples.count; i++) {
        add_element(&html, "<table><tr><td><pre>", text_get_string(&samples.first[i].input),
                    "</pre></td>");
        add_element(&html, "<td><pre>", text_get_string(&samples.first[i].answer),
                    "</pre></td></tr></table>\n");
    }
    return text_take(&html);
}

static void add_question(struct text *xml, const struct export_input *input,
                         const struct question_language *language)
{
    const struct export_request *request = input->request;
    const struct problem *problem = input->problem;
    long points = sum_points(&problem->plan);
    CLEANUP(pointer_free)
    char *name = string_printf("%s (%s)", input->statements.items[0].title, language->title);
    CLEANUP(pointer_free)
    char *file_name = make_answer_file_name(&problem->program, language->extension);
    CLEANUP(pointer_free) char *html = render_question(input);
    CLEANUP(text_release) struct text parameters = {};
    // clang-format off
    text_add_json(&parameters, json_pack("{so ss so so ss}",
        "jobeserver", json_from_string(request->server ? request->server : DEFAULT_SERVER),
        "jobeapikey", KEY_PLACEHOLDER,
        "assignment", json_from_string(request->assignment ? request->assignment : problem->name),
        "sourcefilename", json_from_string(file_name),
        "locale", locale_get_name()));
    // clang-format on
    add_element(xml, "<question type=\"coderunner\">\n<name><text>", name, "</text></name>\n");
    add_element(xml, "<questiontext format=\"html\"><text>", html, "</text></questiontext>\n");
    text_printf(xml, "<defaultgrade>%ld</defaultgrade>\n", points ? points : 1);
    add_element(xml, "<acelang>", language->editor_mode, "</acelang>\n");
    add_element(xml, "<sandboxparams>", parameters.data, "</sandboxparams>\n");
    text_printf(xml, "%s</question>\n", fixed_elements);
}

bool write_coderunner(const struct export_input *input, struct package *package,
                      struct error *error)
{
    struct text *xml = &package_add(package, "questions.xml")->bytes;
    text_add(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n");
    CLEANUP(build_specs_release) struct build_specs specs = {};
    if (!build_specs_init(&specs, input->problem, &input->languages, nullptr, false, error))
        return false;
    int question_count = 0;
    for (size_t i = 0; i < COUNT_OF(question_languages); i++) {
        if (is_offered(input, &specs, i)) {
            add_question(xml, input, &question_languages[i]);
            question_count++;
        }
    }
    text_add(xml, "</quiz>\n");
    if (question_count == 0)
        return fail_at(error, input->problem->path, 0, "export.coderunner-no-language",
                       "CodeRunner's editor has none of the languages that this problem allows");
    if (input->statements.count > 1)
        report_warning("one-statement", "export.coderunner-one-statement",
                       "a question holds one statement, here '%s'; --statement chooses another",
                       input->statements.items[0].language);
    if (!input->request->server)
        report_warning(
            "default-server", "export.default-server",
            "the questions use the server %s; --server gives the address that Moodle should call",
            DEFAULT_SERVER);
    report_warning(
        "jobe-key", "export.jobe-key",
        "before importing, replace %s with what 'tilejudge token COURSE moodle --role jobe' prints",
        KEY_PLACEHOLDER);
    return true;
}
