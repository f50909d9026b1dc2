#!/usr/bin/env bats
load ../support/common

# A problem whose answers are known without a solver: rr, r and the empty path.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir easy
    cat >easy/puzzle.yaml <<'EOF'
format: 1
limits: {time: 300ms, memory: 32MiB, output: 1MiB}
groups:
  - {name: two, points: 30, boards: [1 2 3 4 5 6 x 7 8]}
  - {name: other, points: 70, boards: [1 2 3 4 5 6 7 x 8, 1 2 3 4 5 6 7 8 x]}
EOF
}

# write_program FILE BODY: in BODY, `distance` is the number of cells between the blank and its corner.
write_program() {
    cat >"$1" <<EOF
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
int main(void) {
    char line[64] = "";
    int distance = fgets(line, sizeof line, stdin) ? (int)(line + 16 - strchr(line, 'x')) / 2 : 0;
    $2;
    return 0;
}
EOF
}

PRINT_ANSWER='printf("%.*s\n", distance, "rr")'

get_field() {
    jq -r ".submissions[0] | $1" <<<"$output"
}

# assert_verdict VERDICT BODY [OPTION...]
assert_verdict() {
    write_program a.c "$2"
    run -1 --separate-stderr tilejudge grade easy a.c --json "${@:3}"
    assert_equal "$(get_field .verdict)" "$1"
}

@test "AC, with the documented fields" {
    write_program a.c "$PRINT_ANSWER"
    run -0 --separate-stderr tilejudge grade easy a.c --json
    assert_equal "$(jq -c '[.format, .problem, .limits.time_ms, (.tests_hash | length)]' <<<"$output")" \
        '[1,"easy",300,64]'
    assert_equal "$(get_field '[.name, .language, .verdict, .score, .max_score, .message] | tojson')" \
        '["a.c","c","AC",100,100,""]'
    assert_equal "$(get_field '[.tests[].name] | join(" ")')" "two/001 other/001 other/002"
    assert_equal "$(get_field '.tests | all(.memory_kib > 0 and .wall_ms >= 0 and .cpu_ms >= 0)')" true
    assert_equal "$(get_field '.layers | index("seccomp") != null')" true
}

@test "WA, with its reason, its hint and a share of the points" {
    assert_verdict WA 'printf("%.*s\n", distance, "ll")'
    assert_equal "$(get_field '.tests[0] | [.reason, .hint, .move] | tojson')" '["illegal-move","tile-moves",1]'
    assert_equal "$(get_field .score)" 35
    assert_equal "$(get_field '.tests[0].evidence.replay | [.moves, .solution] | tojson')" '["ll","rr"]'
}

@test "the table explains the first failure on its board" {
    write_program a.c 'puts("rrr")'
    run -1 tilejudge grade easy a.c
    assert_contains "$output" "two/001: wrong answer"
    assert_contains "$output" "move 3 ('r') would push the blank off the right edge"
    assert_contains "$output" "before move 3  1 2 3"
    assert_contains "$output" "7 8 _"
    assert_contains "$output" "WA (wrong answer), score 0/100"
}

@test "TLE for a loop and for a sleeper" {
    assert_verdict TLE "if (distance == 2) for (;;); $PRINT_ANSWER"
    assert_equal "$(get_field .score)" 70
    assert_verdict TLE "if (distance == 2) sleep(60); $PRINT_ANSWER" --time 50ms
    assert_contains "$(get_field '.tests[0].message')" "mostly idle"
}

@test "a time just over the limit is run again, and is still TLE" {
    assert_verdict TLE "while (distance == 2 && clock() < CLOCKS_PER_SEC * 0.335); $PRINT_ANSWER"
    assert_equal "$(get_field '[.tests[].run_again] | tojson')" '[true,null,null]'
}

# bats test_tags=slow
@test "a program that kills itself is not run again" {
    assert_verdict RE "int raise(int); if (distance == 2) raise(9); $PRINT_ANSWER"
    assert_equal "$(get_field '.tests[0].run_again')" null
}

@test "MLE, unless --memory allows it" {
    assert_verdict MLE "static volatile char big[48 << 20];
        for (size_t i = 0; i < sizeof big; i += 4096) big[i] = 1; $PRINT_ANSWER" --time 5s
    run -0 tilejudge grade easy a.c --memory 64MiB --time 5s
}

@test "OLE" {
    assert_verdict OLE 'for (;;) puts("rrrrrrrrrrrrrrrrrrrrrrrrrrrrrr")'
    assert_contains "$(get_field '.tests[0].message')" "more than 1 MiB"
}

@test "RE for a signal and for an exit status, with standard error" {
    assert_verdict RE 'fputs("fatal\n", stderr); abort()'
    assert_contains "$(get_field '.tests[0].message')" SIGABRT
    assert_equal "$(get_field '.tests[0].evidence.errors')" "fatal"
    assert_verdict RE "$PRINT_ANSWER; exit(7)"
    assert_contains "$(get_field '.tests[0].message')" "exit status 7"
}

@test "RF says to remove system(\"pause\")" {
    assert_verdict RF "$PRINT_ANSWER; system(\"pause\")"
    assert_contains "$(get_field '.tests[0].message')" 'remove system("pause")'
}

# bats test_tags=slow
@test "silence after freopen says to remove it, unless it is a comment" {
    assert_verdict WA "freopen(\"out.txt\", \"w\", stdout); $PRINT_ANSWER"
    assert_contains "$(get_field '.tests[0].message')" "remove the calls to freopen"
    assert_verdict WA '// freopen("out.txt", "w", stdout)'
    assert_not_contains "$(get_field '.tests[0].message')" freopen
}

@test "CE shows the compiler's message" {
    assert_verdict CE 'no_such_name = 1'
    assert_contains "$(get_field .message)" no_such_name
    assert_equal "$(get_field '[.score, .max_score, (.tests | length)] | tojson')" '[0,100,0]'
}

@test "JE for a missing compiler, which does not stop the others" {
    mkdir -p config/tilejudge
    cat >config/tilejudge/languages.yaml <<'EOF'
format: 1
languages:
  cpp17:
    find: [no-such-compiler]
EOF
    write_program a.cpp "$PRINT_ANSWER"
    write_program b.c "$PRINT_ANSWER"
    XDG_CONFIG_HOME=$PWD/config run -3 --separate-stderr tilejudge grade easy a.cpp b.c --json
    assert_equal "$(jq -c '[.submissions[].verdict]' <<<"$output")" '["JE","AC"]'
    assert_contains "$(get_field .message)" no-such-compiler
}

# bats test_tags=slow
@test "C++, Python and a directory of files, side by side" {
    write_program a.cpp "$PRINT_ANSWER"
    echo 'print("r" * (8 - input().split().index("x")))' >b.py
    mkdir c
    write_program c/main.c 'void answer(int); answer(distance)'
    printf '#include <stdio.h>\nvoid answer(int distance) { %s; }\n' "$PRINT_ANSWER" >c/answer.c
    run -0 --separate-stderr tilejudge grade easy a.cpp b.py c --json --time 2s
    assert_equal "$(jq -c '[.submissions[].language]' <<<"$output")" '["cpp17","python","c"]'
}

@test "all-or-nothing groups, and partial credit for a longer path" {
    sed -i 's/points: 70/points: 70, scoring: all/' easy/puzzle.yaml
    assert_verdict WA "if (distance == 1) printf(\"ud\"); $PRINT_ANSWER"
    assert_equal "$(get_field .score)" 30
    sed -i 's/scoring: all/scoring: all, partial_credit: 0.5/' easy/puzzle.yaml
    assert_verdict WA "if (distance == 1) printf(\"ud\"); $PRINT_ANSWER"
    assert_equal "$(get_field .score)" 65
    sed -i 's/scoring: all/scoring: each/' easy/puzzle.yaml
    assert_verdict WA "if (distance == 1) printf(\"ud\"); $PRINT_ANSWER"
    assert_equal "$(get_field .score)" 82.5
    assert_verdict WA "if (distance == 1) printf(\"u\"); $PRINT_ANSWER"
    assert_equal "$(get_field .score)" 65
}

@test "--stop-early gives one record for any number of jobs" {
    for jobs in 1 2; do
        assert_verdict WA "if (distance == 1) return 0; $PRINT_ANSWER" --stop-early --jobs $jobs
        assert_equal "$(get_field '[.score, [.tests[].name], [.groups[].skipped]] | tojson')" \
            '[30,["two/001","other/001"],[0,1]]'
    done
}

@test "a problem can set a language's limits" {
    sed -i 's/output: 1MiB/languages: {c: {time: 2s}}/' easy/puzzle.yaml
    write_program a.c "$PRINT_ANSWER"
    run -0 --separate-stderr tilejudge grade easy a.c --json
    assert_equal "$(get_field .limits.time_ms)" 2000
    sed -i 's/{c:/{jaav:/' easy/puzzle.yaml
    run -2 tilejudge grade easy a.c
    assert_contains "$output" "easy/puzzle.yaml:2: unknown language 'jaav'; did you mean 'java'?"
}

@test "names and output stay text" {
    write_program $'a\e[2J\xff.c' 'puts("\033]0;owned\007\xff")'
    run -1 tilejudge grade easy $'a\e[2J\xff.c'
    assert_not_contains "$output" $'\e'
    run -1 --separate-stderr tilejudge grade easy $'a\e[2J\xff.c' --json
    assert_equal "$(get_field .verdict)" WA
}

@test "bad arguments name their cause and exit 2" {
    write_program a.c "$PRINT_ANSWER"
    run -2 tilejudge grade easy missing.c
    assert_contains "$output" "missing.c: No such file"
    run -2 tilejudge grade acwing197 a.c
    assert_contains "$output" "did you mean 'acwing179'?"
    run -2 tilejudge grade easy a.c --time 5
    assert_contains "$output" "--time: '5' is not a time"
    echo 'limts: {}' >>easy/puzzle.yaml
    run -2 tilejudge grade easy a.c
    assert_contains "$output" "easy/puzzle.yaml:6: unknown key 'limts'; did you mean 'limits'?"
    echo 'format: 2' >easy/puzzle.yaml
    run -2 tilejudge grade easy a.c
    assert_contains "$output" "reads format 1, not 2"
}

# bats test_tags=slow
@test "grading works without a cache" {
    write_program a.c "$PRINT_ANSWER"
    XDG_CACHE_HOME=/dev/null/none run -0 tilejudge grade easy a.c
}

# bats test_tags=slow
@test "real programs from public write-ups get their verdicts" {
    skip_without_shared
    real=$SHARED/submissions
    run -0 "$FAST" grade acwing845 "$real/acwing845-bfs.cpp"
    run -0 "$FAST" grade luogu1379 "$real/luogu1379-bfs.cpp"
    run -1 "$FAST" grade acwing179 "$real/acwing179-astar.cpp"
    assert_contains "$output" "CE (compile error)"
    assert_contains "$output" unordered_map
    { echo '#include <unordered_map>' && cat "$real/acwing179-astar.cpp"; } >fixed.cpp
    run -0 "$FAST" grade acwing179 fixed.cpp
}

@test "names that differ only by byte-order marks are that submission's CE, and the next is graded" {
    mkdir duplicates
    echo 'int main(void) { return 1; }' >duplicates/a.c
    echo 'int unused;' >duplicates/$'\xef\xbb\xbf\xef\xbb\xbf'a.c
    write_program correct.c "$PRINT_ANSWER"
    run -1 --separate-stderr tilejudge grade easy duplicates correct.c --json
    assert_equal "$(get_field '[.verdict, .handed_in, .score] | join(" ")')" "CE refused 0"
    assert_contains "$(get_field .message)" "the name is taken by a.c"
    assert_equal "$(jq -r '.submissions[1] | "\(.verdict) \(.tests | length)"' <<<"$output")" "AC 3"
    run -1 tilejudge grade easy duplicates
    assert_contains "$output" "the name is taken by a.c"
}

# bats test_tags=slow
@test "a wrong answer under a low ulimit is JE, without the details of a WA" {
    grade_with_ulimit() { (ulimit -v 4000000 && exec "$FAST" grade --json "$@"); }
    for source in acwing179/submissions/wrong_answer/tile_moves.py \
        heuristiclab/submissions/wrong_answer/counts_blank.c; do
        run -3 --separate-stderr grade_with_ulimit "${source%%/*}" "$ROOT/problems/$source"
        assert_contains "$output" "the answer may be wrong because 'ulimit -Hv'"
        assert_equal "$(get_field '[.tests[] | select(.verdict != "AC")
            | [.verdict, .reason, .evidence]] | unique | tojson')" '[["JE",null,null]]'
    done
}
