#!/usr/bin/env bats

load ../support/common

SOLVERS=$ROOT/problems/acwing179/submissions/accepted

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    export XDG_CONFIG_HOME=$PWD/config XDG_CACHE_HOME=$PWD/cache
    mkdir -p config/tilejudge one
    echo 'format: 1
groups: [{name: only, points: 1, boards: [1234567x8]}]' >one/puzzle.yaml
}

# grade_source SOURCE [OPTION...]: sets $verdict and $message. The answer to the one test is "r".
grade_source() {
    "${GRADER:-tilejudge}" grade one --json "$@" >result.json || true
    verdict=$(get_field verdict)
    message=$(get_field message)
}

get_field() {
    jq -r ".submissions[0].$1" result.json
}

assert_verdict() {
    [[ $verdict == "$1" ]] || { cat result.json && false; }
    [[ $1 != AC ]] || jq -e '.submissions[0] | (.tests | length) == ([.groups[].tests] | add) and
        all(.tests[]; .verdict == "AC") and .score == .max_score and .score > 0' result.json
    assert_contains "$message" "${2:-}"
}

write_languages() {
    printf 'format: 1\nlanguages:\n' >config/tilejudge/languages.yaml
    printf '  %s\n' "$@" >>config/tilejudge/languages.yaml
}

print_correct_c() {
    printf '#include <stdio.h>\nint main(void) { puts("r"); }\n'
}

# assert_solver_accepted LANGUAGE FILE COMMAND
assert_solver_accepted() {
    command -v "$3" >/dev/null || skip "$3 is not installed"
    echo 'format: 1
groups: [{name: only, points: 1, boards: [8672543x1, 12345678x, 21345678x]}]' >one/puzzle.yaml
    GRADER=$QUICK grade_source "$SOLVERS/$2" --language "$1"
    assert_verdict AC
}

@test "the C solver is accepted" { assert_solver_accepted c solver.c gcc; }
# bats test_tags=slow
@test "the C++ solver is accepted" { assert_solver_accepted cpp17 solver.cpp g++; }
@test "the Python solver is accepted" { assert_solver_accepted python solver.py python3; }
# bats test_tags=slow
@test "the Python solver is accepted under PyPy" { assert_solver_accepted pypy solver.py pypy3; }
@test "the Java solver, which has a package, is accepted" { assert_solver_accepted java Solver.java javac; }
@test "the JavaScript solver is accepted" { assert_solver_accepted javascript solver.js node; }
# bats test_tags=slow
@test "the Rust solver is accepted" { assert_solver_accepted rust solver.rs rustc; }
# bats test_tags=slow
@test "the Go solver is accepted" { assert_solver_accepted go solver.go go; }
# bats test_tags=slow
@test "the Pascal solver is accepted" { assert_solver_accepted pascal solver.pas fpc; }

# bats test_tags=slow
@test "Java runs a nested class of any file name, and running out of heap is MLE" {
    command -v javac >/dev/null || skip "javac is not installed"
    echo 'public class Lab { static class Run { public static void main(String[] a) {
        System.out.println(new long[100000000].length); } } }' >"student 7.java"
    grade_source "student 7.java"
    assert_verdict MLE
}

@test "sources in GBK, with a byte-order mark or with CRLF build" {
    # The comment's last character ends in the byte of a backslash.
    printf '#include <stdio.h>\r\nint main(void) { // \xb0\xcb\xca\xfd\xc2\xeb\xd5\x5c\r\nputs("r"); }\r\n' >gbk.c
    printf '# \xb0\xcb\r\nprint("r" * len("\xb0\xcb"))\r\n' >gbk.py
    printf '# coding: gbk\nprint("r" * len("\xb0\xcb"))\n' >declared.py
    { printf '\xef\xbb\xbf' && print_correct_c; } >mark.c
    for file in gbk.c gbk.py declared.py mark.c; do
        grade_source $file
        assert_verdict AC
    done
}

@test "file names are never options, and a lone file's name changes nothing" {
    mkdir -p several/sub
    echo 'const char *answer(void) { return "r"; }' >several/sub/@part.c
    echo '--version' >several/sub/part.inc
    printf '#include <stdio.h>\nconst char *answer(void);\nint main(void) { puts(answer()); }\n' \
        >"several/-o x.c"
    grade_source several
    assert_verdict AC
    echo 'import queue; queue.Queue(); print("r")' >queue.py
    grade_source queue.py
    assert_verdict AC
}

@test "a compile error names the student's file and the fix, the same each time" {
    printf 'int gone(void);\nint main(void) { return gone(); }\n' >link.c
    grade_source link.c
    assert_verdict CE "link.c:"
    first=$message
    grade_source link.c
    assert_equal "$message" "$first"
    printf '#include <cstdio>\nint main() { char s[99]; gets(s); puts("r"); }\n' >old.cpp
    grade_source old.cpp
    assert_verdict CE "old.cpp:2:"
    assert_contains "$message" "Likely fix: C++14 removed gets"
    assert_equal "$(get_field 'message_args[0].message_args[0] | [.message_id, .message_args] | tojson')" \
        '["fix.gets",[]]'
}

@test "--lenient says what it took" {
    echo 'int main(void) { bool yes = true; puts(yes ? "r" : ""); }' >old.c
    grade_source old.c
    assert_verdict CE
    grade_source old.c --lenient
    assert_verdict AC
    assert_equal "$(get_field lenient)" "the usual headers forced in"
}

# bats test_tags=slow
@test "old C++ gets its fixes named, and builds under --lenient" {
    printf '%s\n' '#include <cstdio>' '#include <string>' 'using namespace std;' \
        'int count, next[9];' \
        'int main() { char s[99]; gets(s); count = next[0] = strlen(s); puts("r"); }' >old.cpp
    # The retries with every header take seconds, and are not what this program needs.
    mkdir -p include/bits && echo '#include <algorithm>' >include/bits/stdc++.h
    chmod -R a+rX "$BATS_TEST_TMPDIR"
    write_languages "cpp17: {reads: [$PWD/include], environment: [CPATH=$PWD/include]}"
    grade_source old.cpp
    assert_verdict CE "Your name next clashes with std::next"
    assert_contains "$message" "Add #include <cstring>"
    grade_source old.cpp --lenient
    assert_verdict AC
    assert_equal "$(get_field lenient)" "-std=gnu++98 and the C headers forced in"
}

@test "void main in C is named as the cause of the exit status" {
    printf '#include <stdio.h>\nvoid main(void) { printf("%%-3s\\n", "r"); }\n' >void.c
    grade_source void.c
    assert_verdict RE
    assert_contains "$(get_field 'tests[0].message')" "write int main"
}

@test "a scratch directory with room for the trial program but not for this one is JE" {
    { print_correct_c && echo 'char table[4000000] = {1};'; } >large.c
    skip_without_tmpfs
    run_with_tmpfs 2m env TMPDIR="$PWD/small" tilejudge grade one large.c --json >result.json || true
    assert_equal "$(get_field verdict)" JE
    assert_contains "$(get_field message)" "no space to compile"
    echo '#error No space left on device' >liar.c
    grade_source liar.c
    assert_verdict CE
}

@test "a compiler that is killed once is run again" {
    print_correct_c >right.c
    # shellcheck disable=SC2016 # for the inner shell
    write_languages 'c: {compile: [/bin/sh, -c, "if mkdir tried; then kill -KILL $$; fi; exec \"$@\"",' \
        '    sh, "{tool}", -static, -o, "{program}", "{units}"]}'
    grade_source right.c
    assert_verdict AC
}

# bats test_tags=slow
@test "a compiler cannot read answers or another submission" {
    echo '"r"' >one/001.ans
    print_correct_c >other.c
    chmod -R a+rX "$BATS_TEST_TMPDIR"
    printf 'int puts(const char *);\nint main(void) { puts(\n#include "%s"\n); }\n' \
        "$PWD/one/001.ans" >answer.c
    echo "#include \"$PWD/other.c\"" >copy.c
    { print_correct_c && printf '__asm__(".incbin \\"%s\\"");\n' "$PWD/one/001.ans"; } >binary.c
    for file in answer.c copy.c binary.c; do
        gcc -c $file
        grade_source $file
        assert_verdict CE
    done
}

# bats test_tags=slow
@test "a compile bomb is CE, naming the limit" {
    write_languages 'c: {compile_memory: 64MiB, compile_file_size: 8MiB}'
    printf '#define A(x) x x x x x x x x x x\nA(A(A(A(A(A(A(A(A(;)))))))))\n' >memory.c
    grade_source memory.c
    assert_verdict CE "memory limit of 64 MiB"
    echo 'char big[30000000] = {1}; int main(void) { return big[9]; }' >size.c
    grade_source size.c
    assert_verdict CE "file size limit of 8 MiB"
    printf '__asm__(".rept 99999\\n.error \\"no\\"\\n.endr");\n' >messages.c
    grade_source messages.c
    assert_verdict CE "message limit of 1 MiB"
    ((${#message} < 5000))
    printf '#if __INCLUDE_LEVEL__ < 40\n#include "main.c"\n#include "main.c"\n#endif\n' >time.c
    write_languages 'c: {compile_time: 1s}'
    grade_source time.c
    assert_verdict CE "time limit of 1 s"
}

@test "a runtime's own out-of-memory exit is MLE" {
    echo 'print(len(bytearray(1 << 60)))' >huge.py
    grade_source huge.py
    assert_verdict MLE
}

@test "a missing or broken toolchain is JE, never CE or RE" {
    print_correct_c >right.c
    write_languages 'c: {find: [no-such-compiler]}'
    grade_source right.c
    assert_verdict JE "apt-get install gcc"
    run -3 tilejudge doctor c
    assert_contains "$output" "no-such-compiler was not found"
    write_languages 'c: {options: [-lno-such-library]}'
    grade_source right.c
    assert_verdict JE "fails on a correct program"
    write_languages 'c: {run: [/usr/bin/false]}'
    grade_source right.c
    assert_verdict JE "fails on a correct program"
}

@test "the precompiled header is reused, changes no verdict and survives damage" {
    write_languages 'cpp17: {precompiled_header: cstdio}'
    compiled=cache/tilejudge/header-cpp17/precompiled.h.gch
    printf '#include <cstdio>\nint main() { puts("r"); }\n' >right.cpp
    printf '#define EOF 1\n#include <cstdio>\nint main() { puts(EOF < 0 ? "r" : ""); }\n' >late.cpp
    grade_source late.cpp
    assert_verdict AC
    grade_source right.cpp
    [[ ! -e $compiled ]]
    grade_source right.cpp
    assert_verdict AC
    built=$(stat -c '%i %y' $compiled)
    grade_source right.cpp
    assert_equal "$(stat -c '%i %y' $compiled)" "$built"
    truncate -s 1000 $compiled
    grade_source right.cpp
    assert_verdict AC
    (($(stat -c %s $compiled) > 1000))
}

@test "a shim is asked once, and again when what it watches changes" {
    mkdir shims
    printf '#!/bin/sh\necho asked >>%s/log\necho /usr/bin/python3\n' "$PWD" >shims/python3
    chmod +x shims/python3
    write_languages "python: {find: [$PWD/shims/python3], shim: /shims/, watch: [$PWD/version]}"
    tilejudge doctor python
    tilejudge doctor python
    assert_equal "$(wc -l <log)" 1
    echo 3 >version
    run -0 tilejudge doctor python --json
    assert_equal "$(wc -l <log)" 2
    assert_equal "$(jq -r '.languages[0].program' <<<"$output")" "$(realpath /usr/bin/python3)"
}

@test "a user's file adds a language, and its mistakes have a line" {
    write_languages 'text: {extensions: [.txt], find: [cat], run: ["{tool}", "{folder}/{main}"]}'
    echo r >answer.txt
    grade_source answer.txt
    assert_verdict AC
    write_languages 'c: {run: ["{progam}"]}'
    run -2 tilejudge doctor c
    assert_contains "$output" "languages.yaml:3: run: unknown placeholder '{progam}'"
    write_languages 'a: {like: b}' 'b: {like: a}'
    run -2 tilejudge doctor c
    assert_contains "$output" "forms a cycle"
}

@test "the built-in file passes the checks that a user's file gets" {
    cp "$ROOT/judge/language/definition/languages.yaml" config/tilejudge
    run -0 tilejudge doctor c
    assert_contains "$output" "seccomp"
}
