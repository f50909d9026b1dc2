#!/usr/bin/env bats
# How a program is called: arguments, standard input and files.

load ../support/common
load ../support/programs

@test "arguments and stdin carry the test, and a group replaces them" {
    write_file p/puzzle.yaml 'format: 1' 'input: {separator: ","}' \
        'program: {arguments: [bfs, "-b={input}"], stdin: "2\n{input}\n3\n"}' 'groups:' \
        '  - {name: first, points: 1, boards: ["1,2,3,4,5,6,7,x,8"]}' \
        '  - {name: second, points: 2, boards: ["1,2,3,4,5,6,7,x,8"], arguments: [a b], stdin: null}'
    write_file a.py 'import sys' 'B = "1,2,3,4,5,6,7,x,8"' 'seen = sys.argv[1:], sys.stdin.read()' \
        'assert seen in [(["bfs", "-b=" + B], f"2\n{B}\n3\n"), (["a b"], B + "\n")], seen' \
        'print("r")'
    assert_verdict a.py AC
    write_file b.py 'import sys' 'print("r" if sys.argv[1] == "bfs" else "l")'
    assert_verdict b.py WA
    assert_equal "$(get_field score)" 1
    assert_equal "$(get_field 'tests[1].evidence.arguments')" "'a b'"
    run -1 tilejudge grade p b.py
    assert_contains "$output" "args    'a b'"
}

@test "olympiad files work through freopen, and the advice names them" {
    write_problem 'input_file: puzzle.in' 'output_file: puzzle.out' 'stdin: ""'
    write_file a.c '#include <stdio.h>' 'int main(void) { int first = 0;' \
        'if (fopen("puzzle.out", "r") || getchar() != EOF) return 1;' \
        'freopen("puzzle.in", "r", stdin); freopen("puzzle.out", "w", stdout);' \
        'scanf("%d", &first); puts(first == 1 ? "r" : "l"); }'
    assert_verdict a.c AC
    sed 's/"puzzle.out", "w"/"out.txt", "w"/' a.c >b.c
    assert_verdict b.c WA "wrote no file puzzle.out; the answer must be in that file; freopen must open"
    assert_not_contains "$(get_field 'tests[0].message')" remove
    write_problem
    write_file c.c '#include <stdio.h>' 'int main(void) { freopen("out", "w", stdout); puts("r"); }'
    assert_verdict c.c WA "remove the calls to freopen"
}

@test "an output file that is missing, empty or a folder is no-output, and one too large is OLE" {
    write_problem 'output_file: output.txt'
    echo 'limits: {output: 1KiB}' >>p/puzzle.yaml
    write_file a.py 'print("noise"); open("output.txt", "w").write("r")'
    assert_verdict a.py AC
    while IFS='|' read -r source message; do
        write_file a.py "import os; $source"
        assert_verdict a.py WA "$message"
        assert_equal "$(get_field 'tests[0].reason')" no-output
    done <<'END'
print("r")|printed to standard output and wrote no file output.txt
open("output.txt", "w")|output.txt is empty
os.mkdir("output.txt")|output.txt is a directory
END
    write_file a.py 'open("output.txt", "w").write("r" + " " * 2000)'
    assert_verdict a.py OLE "more than 1 KiB"
}

@test "an output file cannot be a link, even to the right answer" {
    write_problem 'output_file: out'
    for call in symlink link; do
        write_file a.py 'import os' 'with open("answer", "w") as file: file.write("r")' \
            "try: os.$call('answer', 'out')" 'except OSError: pass'
        assert_verdict a.py WA "wrote no file out; the answer must be in that file; it tried to make a link"
        assert_equal "$(get_field 'tests[0].reason')" no-output
    done
    sed -i s/os.link/os.rename/ a.py
    assert_verdict a.py AC
}

@test "a missing output file is wrong even where the empty path is right" {
    write_file p/puzzle.yaml 'format: 1' 'program: {output_file: out}' \
        'groups: [{name: solved, points: 1, boards: [12345678x]}]'
    write_file a.py 'pass'
    assert_verdict a.py WA "wrote no file out"
    write_file a.py 'open("out", "w").write("\n")'
    assert_verdict a.py AC
}

@test "a mistake in the section is refused with its line" {
    write_file p/d.py 'pass'
    write_file outside.py 'pass'
    write_file p/submissions/accepted/a.py 'pass'
    write_file p/lib/fine.py 'pass'
    ln -s ../outside.py p/link.py
    ln -s ../../outside.py p/lib/link.py
    while IFS='|' read -r line cause; do
        write_problem "$line"
        assert_problem_refused "puzzle.yaml:4: "
        assert_contains "$output" "$cause"
    done <<'END'
argument: [a]|did you mean 'arguments'
arguments: [{input}]|in quotes
arguments: ["{board}"]|unknown placeholder {board}
output_file: ../out|not a plain file name
{input_file: a, output_file: a}|also the input_file
driver: d.py|a file for each language
driver: {pyton: d.py}|did you mean 'python'
driver: {java: d.py}|is in Python 3, not Java
driver: {python: gone.py}|gone.py
driver: {python: ../outside.py}|leaves the problem's directory
prelude: {python: /etc/passwd}|leaves the problem's directory
driver: {python: link.py}|a link that leaves
libraries: [lib]|a link that leaves
libraries: [puzzle.yaml]|could read
libraries: [submissions]|could read
libraries: [.]|inside the problem's directory
{languages: [c], driver: {python: d.py}}|not in `languages`
languages: [cobol]|unknown language
main: [../a.py]|leaves the submission
END
    write_problem 'stdin: "2"'
    assert_problem_refused "would never see the test"
}

@test "stress and verify call a program as the problem says" {
    write_file p/puzzle.yaml 'format: 1' 'board: {rows: 2, columns: 2}' \
        'program: {stdin: "", arguments: [fast, "{input}"], output_file: out}' 'groups:' \
        '  - {name: fast, points: 1, boards: ["1 2 x 3"]}' \
        '  - {name: slow, points: 1, boards: ["1 2 x 3"], arguments: [slow, "{input}"]}' \
        '  - {name: again, points: 1, boards: ["1 2 x 3"]}'
    write_file p/submissions/accepted/a.py 'import sys' \
        'open("out", "w").write("r" if sys.argv[2] == "1 2 x 3" else "?")'
    run "$FAST" verify p --json
    assert_equal "$(jq -r '.submissions[0].verdict' <<<"$output")" AC
    duplicates=$(jq -r '.faults[] | select(.code == "duplicate-input") | .message' <<<"$output")
    assert_contains "$duplicates" again/001
    assert_not_contains "$duplicates" slow/001
    write_file b.py 'import sys' 'open("out", "w").write(sys.argv[1])'
    run -1 tilejudge stress p b.py --group slow --json
    assert_equal "$(jq -r '.. | .output? // empty' <<<"$output")" slow
}

@test "an autograder carries the problem's files, and other hosts refuse it" {
    skip_unless_x86_64
    write_problem 'driver: {python: run/d.py}' 'prelude: {python: pre.py}' 'libraries: [lib]'
    write_file p/run/d.py 'print("r")'
    write_file p/pre.py 'pass'
    write_file p/lib/deep/util.py 'pass'
    write_file p/submissions/accepted/a.py 'pass'
    tilejudge export p --to gradescope --out auto
    for file in run/d.py pre.py lib/deep/util.py submissions/accepted/a.py; do
        cmp p/$file auto/problem/$file
    done
    for target in icpc icpc-legacy hydro luogu fps; do
        run -2 tilejudge export p --to $target --out out.zip
        assert_contains "$output" driver
    done
    tilejudge export p --to checker --as testlib >checker.c
    write_problem 'output_file: out'
    run -2 tilejudge export p --to icpc --out out.zip
    assert_contains "$output" output_file
}

@test "a stored result is not reused after the problem's files or the entry change" {
    write_problem 'libraries: [answer.py]'
    write_file p/answer.py 'MOVE = "r"'
    write_file class/ada/a.py 'import answer; print(answer.MOVE)'
    write_file class/ada/b.py 'print("u")'
    write_file class/bob/a.py 'print("r")'
    grade_class() {
        tilejudge grade p --class class --out out --json "$@" 2>/dev/null >result.json || true
        get_field verdict
    }
    assert_equal "$(grade_class --main a.py)" AC
    assert_equal "$(grade_class --main b.py)" WA
    write_file p/answer.py 'MOVE = "l"'
    assert_equal "$(grade_class --main a.py)" WA
}
