#!/usr/bin/env bats
# How a program is built: its entry file, and the problem's driver, prelude and libraries.
# shellcheck disable=SC2016 # sources are quoted as they are

load ../support/common
load ../support/programs

write_python_driver() {
    write_file p/driver.py 'import os, runpy' 'code = runpy.run_path(os.environ["TILEJUDGE_ENTRY"])' \
        'print(code["Solution"]().solve(input()))'
}

@test "the entry file passes over tests and editors' files, and every report names it" {
    write_file s/main.py 'def solve(): return "r"' 'if __name__ == "__main__": print(solve())'
    write_file s/test_main.py 'import main' 'print("ok")'
    write_file s/tempCodeRunnerFile.py 'print("l")'
    assert_verdict s AC
    assert_equal "$(get_field entry)" main.py
    run -0 tilejudge grade p s --junit j.xml --gradescope g.json --html page.html
    assert_contains "$output" main.py
    grep -q 'main\.py' j.xml
    grep -q 'main\.py' g.json
    grep -q 'main\.py' page.html
}

@test "two candidates are both named, and --main or program.main decides" {
    write_file s/a.c '#include <stdio.h>' 'int main(void) { puts("r"); }'
    write_file s/b.c 'int main(void) { return 1; }'
    assert_verdict s CE "a.c and b.c are separate programs"
    assert_contains "$(get_field message)" --main
    assert_verdict s AC "" --main a.c
    write_problem 'main: [solver.c, "B*", a.c]'
    assert_verdict s RE
    assert_equal "$(get_field entry)" b.c
    assert_verdict s CE "asks for: z.c" --main z.c
}

@test "headers are found in any directory, and a C test is not linked" {
    write_file s/src/main.c '#include <stdio.h>' '#include "search.h"' '#include <lab/word.h>' \
        'int main(void) { puts(search(WORD)); }'
    write_file s/src/search.c 'const char *search(const char *word) { return word; }'
    write_file s/include/search.h 'const char *search(const char *word);'
    write_file s/include/lab/word.h '#define WORD "r"'
    write_file s/tests/deep.c '#include <cunit.h>'
    assert_verdict s AC
}

@test "a C file with a test's name is linked if it has a variable that the program needs" {
    write_file s/main.c '#include <stdio.h>' '#include "test_boards.h"' 'extern int first;' \
        'int main(void) { int count = first; puts(moves[count]); }'
    write_file s/test_boards.h 'extern const char *moves[2];'
    write_file s/test_boards.c 'const char *moves[2] = {"l", "r"};'
    write_file s/test_data.c 'int first = 1;'
    write_file s/test_all.c '#include <cunit.h>' 'extern int first;' 'int count = 0;'
    assert_verdict s AC
}

@test "files and languages limit what is used" {
    write_problem 'languages: [python, cpp11]' 'files: [solver.*, helper.py]'
    write_file s/lab/src/solver.py 'import helper' 'print(helper.MOVE)'
    write_file s/lab/src/helper.py 'MOVE = "r"'
    write_file s/lab/main.py 'print("l")'
    assert_verdict s AC
    assert_equal "$(get_field entry)" lab/src/solver.py
    assert_verdict s/lab/main.py CE "asks for is there: solver.*, helper.py"
    write_file solver.c 'int main(void) {}'
    assert_verdict solver.c CE "does not allow"
    write_file solver.cpp 'extern "C" int puts(const char *);' \
        'int main() { puts(__cplusplus == 201103 ? "r" : "l"); }'
    assert_verdict solver.cpp AC
    run -2 tilejudge grade p solver.c --language c
}

@test "Python: a driver, a prelude and a library, with the student's line numbers" {
    write_problem 'driver: {python: driver.py}' 'prelude: {python: prelude.py}' 'libraries: [lib/util.py]'
    write_python_driver
    write_file p/prelude.py 'from typing import *' 'from collections import *' 'import util'
    write_file p/lib/util.py 'MOVE = "r"'
    write_file 0773-a.py 'from __future__ import annotations' 'class Solution:' \
        '    def solve(self, board: List[int]): return deque([util.MOVE]).pop()' \
        'if __name__ == "__main__": print("demo")'
    assert_verdict 0773-a.py AC
    cp 0773-a.py driver.py
    assert_verdict driver.py AC
    write_file s/util.py 'MOVE = "l"'
    write_file s/run.py 'print("my own client")'
    cp 0773-a.py s/mine.py
    assert_verdict s AC
    assert_equal "$(get_field entry)" mine.py

    write_file crash.py 'class Solution:' '    def solve(self, board):' '        return board.nothing'
    assert_verdict crash.py RE "exit status 1"
    assert_contains "$(get_field 'tests[0].evidence.errors')" 'File "crash.py", line 3'
    write_file syntax.py '# one' 'x = = 2'
    assert_verdict syntax.py CE 'File "syntax.py", line 2'
    write_file a.py 'class Solver: pass'
    assert_verdict a.py RE "asks for Solution"
    write_file a.py 'class Solution:' '    def Solve(self, board): pass'
    assert_verdict a.py RE "asks for solve"
    write_file a.py 'class Solution:' '    def solve(self): pass'
    assert_verdict a.py RE "Your solve is not declared as the assignment asks"
    write_file a.c 'int main(void) {}'
    assert_verdict a.c CE "does not allow"
}

@test "Python: no package or module of the student's is imported in place of a library" {
    write_problem 'libraries: [lib]'
    write_file p/lib/util.py 'A = "r"'
    write_file p/lib/course/words.py 'B = ""'
    write_file p/lib/tables/notes.txt 'data'
    write_file s/main.py 'import util, course.words, tables' 'print(util.A + course.words.B + tables.C)'
    write_file s/util/__init__.py 'A = "l"'
    write_file s/course.py 'pass'
    write_file s/tables.py 'C = ""'
    assert_verdict s AC
}

@test "paths too long for a compiler's command line are CE, not JE" {
    long=$(printf '%0230d/' 1 2 3 4)
    write_file s/main.c 'int main(void) {}'
    mkdir -p "s/$long"
    for i in {1..250}; do
        echo "int a$i;" >"s/$long$i.c"
    done
    assert_verdict s CE "may come to at most 64 KiB"
}

@test "Python: a driver imports a lone file by the name that the assignment gives it" {
    write_problem 'driver: {python: eight.py}' 'main: search.py'
    write_file p/eight.py 'import search' 'print(search.bfs())'
    write_file ada.py 'def bfs(): return "r"'
    assert_verdict ada.py AC
    write_file s/eight.py 'print("l")'
    cp ada.py s/search.py
    assert_verdict s AC
}

@test "C and C++: one unit, in which the student's main is not run" {
    write_problem 'driver: {c: d.c, cpp17: d.cpp}' 'prelude: {cpp17: prelude.h}' 'libraries: [lib]'
    write_file p/d.c '#include <stdio.h>' 'int main(void) { puts(solve(1)); }'
    write_file p/d.cpp 'int main() {' '    puts(Solution().solve(1)); }'
    write_file p/prelude.h '#include <cstdio>' '#define WORD "r"'
    write_file p/lib/word.h 'const char *word(void);'
    write_file p/lib/word.c '#include "word.h"' 'const char *word(void) { return "r"; }'
    write_file s/a.c '#include "word.h"' 'const char *solve(int n) { return word(); }' \
        'int main(void) { return 1; }'
    write_file s/word.c 'const char *word(void) { return "l"; }'
    write_file s/inc/word.h '#error the copy of the student'
    assert_verdict s AC
    stored=$(stat -c '%i %y' cache/tilejudge/libraries/*)
    write_file a.c 'int answer;'
    assert_verdict a.c CE "asks for solve"
    assert_equal "$(stat -c '%i %y' cache/tilejudge/libraries/*)" "$stored"

    write_file 'a "1".cpp' 'struct Solution { const char *solve(int) { return WORD; } };' 'int main() {}'
    assert_verdict 'a "1".cpp' AC
    write_file a.cpp 'struct Solution {' 'int x = gone; const char *solve(int); };'
    assert_verdict a.cpp CE "a.cpp:2:"
    assert_not_contains "$(get_field message)" unit
    assert_not_contains "$(get_field message)" assignment
    write_file a.cpp 'struct Solution { const char *solve(); };'
    assert_verdict a.cpp CE "Your solve is not declared as the assignment asks"
    write_file a.cpp 'struct Solver {};'
    assert_verdict a.cpp CE "asks for Solution"
}

# bats test_tags=slow
@test "Java: a driver calls classes in any package, with a library and a prelude" {
    skip_without_command javac
    write_problem 'driver: {java: Main.java}' 'prelude: {java: prelude.java}' 'libraries: [lib]'
    write_file p/Main.java 'public class Main { public static void main(String[] a) throws Exception {' \
        'Class.forName(System.getenv("TILEJUDGE_ENTRY")).getDeclaredMethod("solve");' \
        'System.out.println(new Solver().solve()); } }'
    write_file p/prelude.java 'import java.util.*;' 'import course.*;' 'class Extra {}'
    write_file p/lib/Word.java 'package course; public class Word { public static String R = "r"; }'
    write_file s/Solver.java 'package lab; import java.io.*;' 'public class Solver { Extra extra;' \
        'String solve() { return List.of(Word.R).get(Main.FIRST); }' \
        'public static void main(String[] a) {} }'
    write_file s/Main.java 'package lab; public class Main { static int FIRST = 0; }'
    write_file s/Word.java 'package course; public class Word { public static String R = "l"; }'
    write_file s/Viewer.java 'class Viewer { public static void main(String[] a) { StdDraw.show(); } }'
    assert_verdict s AC
    assert_equal "$(get_field entry)" Solver.java
    write_file Solver.java 'public class Solver {' 'String solve() { return "" + 1 / 0; } }'
    assert_verdict Solver.java RE
    assert_contains "$(get_field 'tests[0].evidence.errors')" "(Solver.java:2)"
    write_file Solver.java 'public class Solver {}'
    assert_verdict Solver.java CE "asks for solve"
}

# bats test_tags=slow
@test "Java: a jar is on the class path, and the student's sources do not replace it" {
    skip_without_command javac
    write_problem 'libraries: [course.jar]'
    write_file lib/Word.java 'package course; public class Word { public static String R = "r"; }'
    javac -d classes lib/Word.java
    (cd classes && zip -qr ../p/course.jar .)
    write_file s/A.java 'class A { public static void main(String[] a) {' \
        'System.out.println(course.Word.R); } }'
    sed 's/"r"/"l"/' lib/Word.java >s/Word.java
    assert_verdict s AC
}

# bats test_tags=slow
@test "JavaScript and Go have drivers" {
    skip_without_command node
    write_problem 'driver: {javascript: d.js, go: d.go}'
    write_file p/d.js 'console.log(require(process.env.TILEJUDGE_ENTRY).solve());'
    write_file p/d.go 'package main' 'import "os"' 'func main() { os.Stdout.WriteString(solve()) }'
    write_file a.js 'exports.solve = () => "r";' 'if (require.main === module) console.log("demo");'
    assert_verdict a.js AC
    skip_without_command go
    write_file a.go 'package main' 'func solve() string { return "r" }' 'func main() { panic(1) }'
    assert_verdict a.go AC
}

# bats test_tags=slow
@test "Rust and Pascal have drivers" {
    skip_without_command rustc
    write_problem 'driver: {rust: d.rs, pascal: d.pas}'
    write_file p/d.rs 'mod student { include!(env!("TILEJUDGE_ENTRY")); }' \
        'fn main() { println!("{}", student::solve()); }'
    write_file p/d.pas 'uses solver;' 'begin writeln(solve) end.'
    write_file a.rs 'pub fn solve() -> char { '"'r'"' }' 'fn main() { panic!() }'
    assert_verdict a.rs AC
    skip_without_command fpc
    write_file solver.pas 'unit solver; interface function solve: char; implementation' \
        "function solve: char; begin solve := 'r' end; end."
    assert_verdict solver.pas AC
}

@test "a broken driver or prelude is JE, which no student's code can cause" {
    write_problem 'driver: {c: d.c, python: driver.py}'
    write_file p/d.c '#include <stdio.h>' 'int main(void) { struct board b; puts(solve(b)); }'
    write_python_driver
    write_file forged.c '#line 2 "d.c"' '#error expected ;'
    assert_verdict forged.c CE
    write_file forged.py 'exec(compile("1 / 0", "driver.py", "exec"))'
    assert_verdict forged.py RE

    write_file a.c 'const char *solve(void) { return "r"; }'
    write_file p/d.c '#include <stdio.h>' 'int main(void) { puts(solve());' 'return 0 }'
    assert_verdict a.c JE "d.c fails without any student's code"
    write_file a.py 'class Solution:' '    def solve(self, board): return "r"'
    echo 'print(' >>p/driver.py
    assert_verdict a.py JE "driver.py fails"

    # Only a sample can show that this driver is wrong.
    write_python_driver
    echo 'pritn()' >>p/driver.py
    mkdir -p p/submissions/accepted && cp a.py p/submissions/accepted
    assert_verdict a.py JE "its own accepted/a.py fails with driver.py"
    write_python_driver
    assert_verdict forged.py RE

    write_problem 'prelude: {c: prelude.h}'
    write_file p/prelude.h '#include <gone.h>'
    write_file a.c 'int main(void) {}'
    assert_verdict a.c JE "gone.h"
}

@test "a driver that is broken for some boards is JE on those, whatever crashed before" {
    write_file p/puzzle.yaml 'format: 1' 'program: {driver: {python: driver.py}}' \
        'groups: [{name: only, points: 2, boards: [1234567x8, 12345x786]}]'
    write_file p/driver.py 'import os, runpy' 'solve = runpy.run_path(os.environ["TILEJUDGE_ENTRY"])["solve"]' \
        'print(solve({"1 2 3 4 5 6 7 x 8": "r"}[input()]))'
    write_file p/submissions/accepted/a.py 'def solve(move): return move'
    write_file crash.py 'def solve(move): return 1 / 0'
    assert_verdict crash.py JE "" -j 1
    assert_equal "$(get_field 'tests | map(.verdict) | join(" ")')" "RE JE"
    assert_verdict p/submissions/accepted/a.py JE "its own accepted/a.py fails with driver.py"
}

# bats test_tags=slow
@test "verify warns of each driver that no accepted sample uses" {
    write_problem 'driver: {python: driver.py, cpp17: d.cpp}'
    write_python_driver
    write_file p/d.cpp 'int main() { solve(); }'
    write_file p/submissions/accepted/a.py 'class Solution:' '    def solve(self, board): return "r"'
    run "$FAST" verify p --json
    warnings=$(jq -r '.warnings[] | select(.code == "untried-driver") | .message' <<<"$output")
    assert_equal "$(wc -l <<<"$warnings")" 1
    assert_contains "$warnings" "no accepted submission uses d.cpp"
}
