/* The parts of an export that are pure functions: points, LaTeX and Markdown. */
#include "common/memory.h"
#include "setter/export/latex.h"
#include "setter/export/latex_formula.h"
#include "setter/export/points.h"
#include "tests/support/gen_support.h"
#include "tests/support/unit.h"

TEST(shares_are_nearly_equal_and_add_up)
{
    for (long points = 0; points <= 50; points++) {
        for (size_t count = 1; count <= 12; count++) {
            long sum = 0, smallest = points / (long)count;
            for (size_t i = 0; i < count; i++) {
                assert_in_range(split_points(points, i, count), smallest, smallest + 1);
                sum += split_points(points, i, count);
            }
            assert_int_equal(sum, points);
        }
    }
}

static void assert_points(const char *groups, long first, long second, long third)
{
    struct problem problem;
    open_problem(&problem, groups);
    long *points = scale_points(&(struct export_input){.problem = &problem});
    assert_int_equal(points[0], first);
    assert_int_equal(points[1], second);
    assert_int_equal(points[2], third);
    free(points);
    problem_release(&problem);
}

TEST(only_a_total_below_100_is_scaled)
{
    assert_points("groups: [{name: a, points: 1}, {name: b, points: 1}, {name: c, points: 1}]\n",
                  33, 34, 33);
    assert_points("groups: [{name: a, points: 0}, {name: b, points: 7}, {name: c, points: 200}]\n",
                  0, 7, 200);
}

static void assert_latex(const char *markdown, const char *expected)
{
    struct text latex = {};
    text_add_markdown_as_latex(&latex, markdown, &(struct statements){});
    assert_contains(text_get_string(&latex), expected);
    text_release(&latex);
}

TEST(text_never_becomes_a_latex_command)
{
    assert_latex("50% of a_b & \\input{x}", "50\\% of a\\_b \\& \\textbackslash{}input\\{x\\}");
    assert_latex("$\\input{x}$", "\\$\\textbackslash{}input\\{x\\}\\$");
    assert_latex("$^^5cinput$", "\\$\\textasciicircum{}");
    assert_latex("```\n\\end{verbatim}\n```\n", "\\textbackslash{}end\\{verbatim\\}");
}

TEST(a_formula_stays_a_formula)
{
    assert_latex("$1 \\le n_i \\le 10^5$", "$1 \\le n_i \\le 10^5$");
    assert_latex("$\\mathtt{U}$, $n*m$ and $a*b$", "{$\\mathtt{U}$}, {$n*m$} and {$a*b$}");
    assert_latex("$$\\begin{pmatrix} 1 & 2 \\\\\n3 & 0 \\end{pmatrix}$$",
                 "$$\\begin{pmatrix} 1 & 2 \\\\ 3 & 0 \\end{pmatrix}$$");
}

TEST(a_formula_that_could_do_more_than_draw_is_refused)
{
    static const char *const refused[] = {"\\input{a}",
                                          "\\begin{input}a\\end{input}",
                                          "\\begin {input}",
                                          "\\csname a",
                                          "^^5cinput",
                                          "a % b",
                                          "a & b",
                                          "a \\\\ b",
                                          "}{",
                                          "{",
                                          "\\end{matrix}\\begin{matrix}",
                                          "\\begin{matrix}",
                                          "\\begin{",
                                          "\\lex",
                                          "\\",
                                          "\\(",
                                          "é",
                                          ""};
    struct error error;
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        require(!latex_formula_check(refused[i], &error), "%s was allowed", refused[i]);
}

static char *rename_address(void *, const char *address, bool is_image)
{
    return string_printf("%s-%c", is_image ? "image" : "link", address[0]);
}

TEST(only_the_addresses_in_markdown_are_replaced)
{
    struct text edited = {};
    assert_true(markdown_replace_urls("[x][r] `[y](a)` [![z](b 'c')](d) [w][r]\n\n[r]: e\n",
                                      rename_address, nullptr, &edited));
    assert_string_equal(edited.data,
                        "[x][r] `[y](a)` [![z](image-b 'c')](link-d) [w][r]\n\n[r]: link-e\n");
    assert_false(markdown_replace_urls("[x](a&amp;b)", rename_address, nullptr, &edited));
    text_release(&edited);
}

TEST(tags_are_escaped_outside_code_and_formulas)
{
    struct text edited = {};
    markdown_escape_tags("<b>a</b> \\<i> \\\\<u> 1 < 2 `<c>` $a<b$ <http://a.example>\n", &edited);
    assert_string_equal(edited.data,
                        "\\<b>a\\</b> \\<i> \\\\\\<u> 1 < 2 `<c>` $a<b$ <http://a.example>\n");
    text_release(&edited);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shares_are_nearly_equal_and_add_up),
        cmocka_unit_test(only_a_total_below_100_is_scaled),
        cmocka_unit_test(text_never_becomes_a_latex_command),
        cmocka_unit_test(a_formula_stays_a_formula),
        cmocka_unit_test(a_formula_that_could_do_more_than_draw_is_refused),
        cmocka_unit_test(only_the_addresses_in_markdown_are_replaced),
        cmocka_unit_test(tags_are_escaped_outside_code_and_formulas),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
