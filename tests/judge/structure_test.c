#include "tests/support/unit.h"

#include "common/memory.h"
#include "judge/language/source/structure.h"

/* A program, a disguised copy, and edits that each make it another program. */
struct sample {
    const char *file;
    const char *original;
    const char *copy;
    const char *edits[6][2];
};

static const struct sample samples[] = {
    {"a.c",
     "#include <stdio.h>\n#define N 9\nstatic char *name(int a, int b) { return a - b ? \"u // \" "
     ": \"d\"; }\nint main(void) { long time = N; puts(name(time, 1)); }\n",
     "/* mine */\r\n#  include <stdio.h>\r\n#define \\\r\n CELLS 9 // all\r\nstatic char*\r\n"
     "way(int x,int y)\r\n{\r\n\treturn x-y?\"u // \":\"d\";\r\n}\r\nint main(void){long t=CELLS;"
     "puts(way(t,1));}",
     {{"a - b", "b - a"}, {"9", "8"}, {"long", "short"}, {"u // ", "u //"}, {"puts", "perror"}}},
    {"a.cpp",
     "#include <queue>\nstruct Node { int g; int cost() const { return g; } };\nint main() { "
     "std::queue<Node> queue; int size = 1'000; if (queue.size() < size) queue.front().cost(); }",
     "#include <queue>\nstruct S{int d;int f()const{return d;}};int main(){std::queue<S> q;\n"
     "int n=1'000; // it's big\nif(q.size()<n)q.front().f();}",
     {{"front", "back"}, {"std::queue", "std::stack"}, {"< size", "<= size"}}},
    {"a.py",
     "from math import floor\nclass Node:\n    def step(self, todo):\n        self.n = "
     "todo.pop()\n        if todo:\n            floor(1)\n        print(f'{self.n} moves', "
     "min(1, 2))\nNode().step([1, 2])\n",
     "'''By me.'''\nfrom math import floor\n\nclass 节点:\n\t\"\"\"A\nnode.\"\"\"\n\tdef go(me,q):"
     "  # go\n\t\tme.k=q.pop()\n  # odd\n\t\tif q:\n\t\t\tfloor(1)\n\t\tprint(f'{me.k} moves',\n "
     "min(1,2))\n节点().go([1,\n2])",
     {{"pop", "popleft"},
      {"        print", "            print"},
      {"min", "max"},
      {" moves", " steps"},
      {"floor", "ceil"}}},
    {"a.java",
     "package lab.one; import java.util.*; public class Main { record P(int x) {} static int[] "
     "f(P p) { Deque<P> d = new ArrayDeque<>(); d.addLast(p); return new int[p.x()]; } }",
     "package hw.two;\nimport java.util.*;\n/** Mine. */\npublic class Solver {\n record Q(int r) "
     "{}\n static int[] g(Q q) {\n Deque<Q> e = new ArrayDeque<>();\n e.addLast(q);\n return new "
     "int[q.r()];\n }\n}\n",
     {{"addLast", "addFirst"}, {"ArrayDeque", "LinkedList"}}},
    {"a.js",
     "class A { go(s) { return s.split(/['\"]/).pop(); } } const n = new A().go('a'); "
     "console.log(`${n} moves`);",
     "class B {\n run(t) { return t.split(/['\"]/).pop(); } // split\n}\nconst k = new "
     "B().run('a');\nconsole.log(`${ k } moves`);",
     {{"pop", "shift"}, {"log", "error"}, {"['", "[,'"}}},
    {"a.rs",
     "fn first<'a>(s: &'a str) -> char { 'u' } fn main() { let n: u8 = 1; println!(\"{n}\"); }",
     "fn head<'b>(t: &'b str) -> char { // it's u\n 'u' }\nfn main() {\n let k: u8 = 1;\n "
     "println!(\"{k}\");\n}",
     {{"'u'", "'d'"}, {"u8", "i8"}, {"println", "print"}}},
    {"a.go",
     "package main\nimport \"fmt\"\ntype B struct { n int }\nfunc (b B) size() int { return b.n }\n"
     "func main() { x := B{1}; fmt.Println(x.size()) }",
     "package main\n\nimport \"fmt\" // io\ntype T struct {\n\tk int\n}\nfunc (t T) cells() int {\n"
     "\treturn t.k\n}\nfunc main() {\n\ty := T{1}\n\tfmt.Println(y.cells())\n}\n",
     {{"Println", "Print"}, {"{1}", "{2}"}}},
    {"a.pas",
     "program a; var n: integer; procedure go(k: integer); begin inc(k) end; begin for n := 1 to "
     "2 do go(n); writeln('u') end.",
     "PROGRAM Mine; { mine }\nVAR Count: Integer;\nPROCEDURE Step(j: Integer);\nBEGIN Inc(J) END;"
     "\nBEGIN (* loop *)\n FOR count := 1 TO 2 DO step(COUNT);\n WriteLn('u')\nEND.",
     {{" to ", " downto "}, {"inc", "dec"}, {"'u'", "'U'"}}},
};

static struct languages languages;

/* `files` holds names and texts in turn, and ends with nullptr. */
static struct digest hash_structure(const char *const files[])
{
    struct error error;
    struct sources sources = {};
    for (const char *const *file = files; *file; file += 2)
        assert_ok(sources_add(&sources, file[0], file[1], strlen(file[1]), &error), &error);
    struct digest digest =
        structure_compute_digest(languages_find_default(&languages, files[0]), &sources);
    sources_release(&sources);
    return digest;
}

#define HASH(...) hash_structure((const char *[]){__VA_ARGS__, nullptr}).hex

TEST(names_comments_and_spacing_do_not_count)
{
    for (const struct sample *sample = samples; sample < samples + COUNT_OF(samples); sample++)
        require(
            string_equals(HASH(sample->file, sample->original), HASH(sample->file, sample->copy)),
            "%s", sample->file);
}

TEST(any_other_edit_counts)
{
    for (const struct sample *sample = samples; sample < samples + COUNT_OF(samples); sample++) {
        for (size_t i = 0; sample->edits[i][0]; i++) {
            const char *old = sample->edits[i][0], *cursor = sample->original;
            struct text edited = {};
            for (const char *found; (found = strstr(cursor, old)); cursor = found + strlen(old))
                text_printf(&edited, "%.*s%s", (int)(found - cursor), cursor, sample->edits[i][1]);
            text_add(&edited, cursor);
            require(!string_equals(HASH(sample->file, sample->original),
                                   HASH(sample->file, edited.data)),
                    "%s: %s", sample->file, old);
            text_release(&edited);
        }
    }
}

TEST(the_names_and_order_of_files_do_not_count)
{
    const char *functions = "def f(): return 1\ndef g(): return 2\n";
    assert_string_equal(HASH("a.py", "import b\nb.f()\n", "b.py", functions),
                        HASH("z.py", "import y\ny.f()\n", "y.py", functions, "notes.txt", "mine"));
    assert_string_not_equal(HASH("a.py", "import b\nb.f()\n", "b.py", functions),
                            HASH("a.py", "import b\nb.g()\n", "b.py", functions));
    assert_string_equal(HASH("a.c", "#include \"b.h\"\nT x;", "b.h", "typedef int T;"),
                        HASH("z.c", "#include \"y.h\"\nU v;", "y.h", "typedef int U;"));
}

TEST(a_source_that_is_cut_anywhere_has_a_digest)
{
    for (const struct sample *sample = samples; sample < samples + COUNT_OF(samples); sample++) {
        for (int length = 0; sample->copy[length]; length++) {
            char *cut = string_printf("%.*s", length, sample->copy);
            assert_int_equal(strlen(HASH(sample->file, cut)), 2 * DIGEST_BYTES);
            free(cut);
        }
    }
}

/* Stored digests are compared with new ones, so a change here needs a new STRUCTURE_VERSION. */
TEST(digests_are_stable)
{
    struct hash hash;
    hash_init(&hash);
    for (const struct sample *sample = samples; sample < samples + COUNT_OF(samples); sample++)
        hash_add_string(&hash, HASH(sample->file, sample->original));
    hash_add_string(&hash, HASH("a.py", "import b\nx = b.f(1)\n", "b.py", "def f(x): return x\n"));
    assert_string_equal(hash_finish(&hash).hex,
                        "63e29289b0f38d31d8fa88be14bf4fed1e896bde21e5767f9ad61cef096cec29");
}

int main(void)
{
    struct error error;
    if (!languages_load(&languages, &error))
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_comments_and_spacing_do_not_count),
        cmocka_unit_test(any_other_edit_counts),
        cmocka_unit_test(the_names_and_order_of_files_do_not_count),
        cmocka_unit_test(a_source_that_is_cut_anywhere_has_a_digest),
        cmocka_unit_test(digests_are_stable),
    };
    int failed = cmocka_run_group_tests(tests, nullptr, nullptr);
    languages_release(&languages);
    return failed;
}
