#include "tests/support/unit.h"

#include "common/memory.h"
#include "judge/language/source/lexer.h"
#include "judge/language/source/selection.h"
#include "judge/language/source/source_roles.h"

#define C_MAIN "int main() {}"
#define JAVA_MAIN "public static void main(String[] a) {}"

static const struct {
    const char *files[7]; /* names and contents */
    enum selection_outcome outcome;
    const char *main;
} submissions[] = {
    {{nullptr}, SELECTED_NO_SOURCE, nullptr},
    {{"a.cpp.txt", C_MAIN}, SELECTED_NO_SOURCE, nullptr},
    {{"a.cpp", " \r\n"}, SELECTED_NO_SOURCE, nullptr},
    {{"A.CPP", "no main"}, SELECTED_PROGRAM, "A.CPP"},
    {{"a.c", "/* main() */ char *s = \"main(\";", "b.c", C_MAIN}, SELECTED_PROGRAM, "b.c"},
    {{"a.c", C_MAIN, "v2/a.c", C_MAIN}, SELECTED_SEVERAL_PROGRAMS, nullptr},
    {{"a.c", "#include \"b.h\"\n" C_MAIN, "b.c", C_MAIN}, SELECTED_SEVERAL_PROGRAMS, nullptr},
    {{"a.cpp", C_MAIN, "b.py", "print(1)"}, SELECTED_SEVERAL_PROGRAMS, nullptr},
    {{"a.py", "print(1)", "b.py", "print(2)"}, SELECTED_SEVERAL_PROGRAMS, nullptr},
    {{"a.py", "def f(): input()", "b.py", "import a\na.f()"}, SELECTED_PROGRAM, "b.py"},
    {{"main.py", "def f(): pass\nif __name__ == '__main__': f()", "check.py",
      "import main\nmain.f()"},
     SELECTED_PROGRAM,
     "main.py"},
    {{"main.py", "import sys\nsys.setrecursionlimit(9)\ndef f(): input()", "run.py",
      "import main\nmain.f()"},
     SELECTED_PROGRAM,
     "run.py"},
    {{"a.py", "print(1)", "tempCodeRunnerFile.py", "print(1)"}, SELECTED_PROGRAM, "a.py"},
    {{"a.py", "print(1)", "tests/b.py", "import a\na.f()", "unit_test.py", "f()"},
     SELECTED_PROGRAM,
     "a.py"},
    {{"test/a.py", "def f(): pass", "test/test.py", "import a\na.f()"},
     SELECTED_PROGRAM,
     "test/test.py"},
    {{"contest.py", "print(1)", "shortest.py", "print(1)"}, SELECTED_SEVERAL_PROGRAMS, nullptr},
    {{"gen.py", "print(1)", "src/main.cpp", C_MAIN}, SELECTED_PROGRAM, "src/main.cpp"},
    {{"a.cpp", C_MAIN, "run_tests.py", "print(1)"}, SELECTED_PROGRAM, "a.cpp"},
    {{"v1/main.c", C_MAIN, "v2/main.c", C_MAIN}, SELECTED_SEVERAL_PROGRAMS, nullptr},
    {{"Solver.java", "class Solver {" JAVA_MAIN "}", "SolverTest.java",
      "class SolverTest { Solver s;" JAVA_MAIN "}"},
     SELECTED_PROGRAM,
     "Solver.java"},
    {{"a.js", "f()", "b.js", "require('./a.js')"}, SELECTED_PROGRAM, "b.js"},
    {{"Board.java", "class Board {" JAVA_MAIN "}", "Run.java",
      "class Run { Board b;" JAVA_MAIN "}"},
     SELECTED_PROGRAM,
     "Run.java"},
    {{"..\\../\xb0\xcb.c", C_MAIN}, SELECTED_PROGRAM, "\xe5\x85\xab.c"},
};

TEST(finds_the_one_program)
{
    struct error error;
    struct languages languages;
    setenv("XDG_CONFIG_HOME", "/nonexistent", 1);
    assert_ok(languages_load(&languages, &error), &error);
    for (size_t i = 0; i < COUNT_OF(submissions); i++) {
        struct sources sources = {};
        for (const char *const *file = submissions[i].files; *file; file += 2)
            assert_ok(sources_add(&sources, file[0], file[1], strlen(file[1]), &error), &error);
        struct selection selection = select_program(&languages, nullptr, &sources);
        require(selection.outcome == submissions[i].outcome, "row %zu: %s", i,
                selection.error.message);
        if (submissions[i].main && sources.items)
            assert_string_equal(sources.items[selection.entry].name, submissions[i].main);
        sources_release(&sources);
    }
    assert_true(sources_accepts_name(&languages, "lab/board.h"));
    assert_false(sources_accepts_name(&languages, "__MACOSX/a.c"));
    assert_false(sources_accepts_name(&languages, "lab/._a.c"));
    languages_release(&languages);
}

TEST(finds_the_file_that_a_driver_calls)
{
    static const struct {
        const char *language, *driver, *files[7];
        const char *entry; /* nullptr if two remain */
    } rows[] = {
        {"python",
         "m.solve()",
         {"a.py", "def solve(): pass", "main.py", "import a\na.solve()"},
         "a.py"},
        {"python",
         "m.solve()",
         {"a.py", "def solve(): pass", "b.py", "def solve(): pass"},
         nullptr},
        {"python", "import search", {"other.py", "x = 1", "search.py", "y = 1"}, "search.py"},
        {"c", "int main() { f(); }", {"a.c", "int f(void)\n{}", "main.c", C_MAIN}, "a.c"},
        {"c", "int main() { f(); g(); }", {"a.c", "int f() {}", "b.c", "int g() {}"}, "a.c"},
        {"cpp17", "Solution s;", {"a.hpp", "class Solution {};", "b.cpp", C_MAIN}, "a.hpp"},
        {"java",
         "class D { Solver s = new Solver(new Board()); }",
         {"Board.java", "class Board {" JAVA_MAIN "}", "Solver.java", "class Solver { Board b; }",
          "View.java", "class View { Solver s;" JAVA_MAIN "}"},
         "Solver.java"},
    };
    struct error error;
    struct languages languages;
    assert_ok(languages_load(&languages, &error), &error);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct sources sources = {};
        for (const char *const *file = rows[i].files; *file; file += 2)
            assert_ok(sources_add(&sources, file[0], file[1], strlen(file[1]), &error), &error);
        struct source driver = {.name = "driver"};
        text_add(&driver.bytes, rows[i].driver);
        struct build_spec spec = {.driver = &driver};
        assert_ok(languages_find(&languages, rows[i].language, &spec.language, &error), &error);
        struct selection selection = select_entry(&languages, &spec, 1, false, &sources);
        require(selection.outcome == (rows[i].entry ? SELECTED_PROGRAM : SELECTED_SEVERAL_PROGRAMS),
                "row %zu: %s", i, selection.error.message);
        if (rows[i].entry && sources.items)
            assert_string_equal(sources.items[selection.entry].name, rows[i].entry);
        text_release(&driver.bytes);
        sources_release(&sources);
    }
    languages_release(&languages);
}

TEST(finds_the_class_that_a_java_driver_calls)
{
    static const char *const rows[][2] = {
        {"package a; class Node { int h() {} } class Any { int solve() {} }", "a.Any"},
        {"public class Main {" JAVA_MAIN "} class Any { int solve() {} }", "Any"},
        {"class Node { int solve() {} } public class Solver { int solve() {} }", "Solver"},
        {"class Node {} class Lab {}", "Lab"},
    };
    struct error error;
    struct languages languages;
    assert_ok(languages_load(&languages, &error), &error);
    struct source driver = {.name = "Driver.java"};
    text_add(&driver.bytes, "class Driver {" JAVA_MAIN " String method = \"solve\"; }");
    struct build_spec spec = {.driver = &driver};
    assert_ok(languages_find(&languages, "java", &spec.language, &error), &error);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct sources sources = {};
        assert_ok(sources_add(&sources, "Lab.java", rows[i][0], strlen(rows[i][0]), &error),
                  &error);
        struct source_roles roles;
        source_roles_init(&roles, &spec, &sources);
        char *name = source_roles_find_entry_class(&roles, 0);
        assert_string_equal(name, rows[i][1]);
        free(name);
        source_roles_release(&roles);
        sources_release(&sources);
    }
    text_release(&driver.bytes);
    languages_release(&languages);
}

TEST(refuses_clashing_names_and_too_much)
{
    struct error error;
    struct sources sources = {};
    assert_ok(sources_add(&sources, "a/b.c", "", 0, &error), &error);
    assert_false(sources_add(&sources, "./a//b.c", "", 0, &error));
    assert_false(sources_add(&sources, "a", "", 0, &error));
    assert_false(sources_add(&sources, "..", "", 0, &error));
    char *large = ALLOCATE(char, SOURCES_MAX_BYTES + 1);
    assert_false(sources_add(&sources, "c.c", large, SOURCES_MAX_BYTES + 1, &error));
    assert_contains(error.message, "4 MiB");
    free(large);
    sources_release(&sources);
}

TEST(reads_class_names)
{
    static const char *const rows[][3] = {
        {"package a . b; public class P { class In {" JAVA_MAIN "} }", "P", "a.b.P$In"},
        {"// public class No\npublic class P { char c = '{'; } class Q {" JAVA_MAIN "}", "P", "Q"},
        {"class T {" JAVA_MAIN "} @A({X.class}) public final class P {" JAVA_MAIN "}", "P", "P"},
        {"public record P(int x) {} void main() {}", "ImplicitMain", "ImplicitMain"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct text source = {};
        text_add(&source, rows[i][0]);
        struct class_names names = lexer_find_classes(&source);
        assert_string_equal(names.public_class, rows[i][1]);
        assert_string_equal(names.main_class, rows[i][2]);
        class_names_release(&names);
        text_release(&source);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_one_program),
        cmocka_unit_test(finds_the_file_that_a_driver_calls),
        cmocka_unit_test(finds_the_class_that_a_java_driver_calls),
        cmocka_unit_test(refuses_clashing_names_and_too_much),
        cmocka_unit_test(reads_class_names),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
