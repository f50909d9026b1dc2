#!/usr/bin/env bats
load ../support/common
load ../support/small_problem

MULTIPLE_CASES='input: {cases: until-eof}'

# run_stress STATUS BUG [OPTION...]: runs $PROGRAM, by default the build without sanitizers.
run_stress() {
    write_solver a.c "$2"
    run "-$1" --separate-stderr "${PROGRAM:-$QUICK}" stress p a.c --timeout 10min "${@:3}"
}

# bats test_tags=slow
@test "a right program passes all 720 boards, which is a proof" {
    write_problem
    run_stress 0 ''
    assert_contains "$output" "a.c: passed all 720 boards"
    assert_not_contains "$output" "order"
}

@test "the proof visits each board once: a program that sees one twice in a run would fail" {
    write_problem "$MULTIPLE_CASES"
    run_stress 0 'static char seen[1 << 18]; if (seen[board]++) abort()' --json --jobs 1
    assert_equal "$(query_output '[.format, .verdict, .proof, .passed.boards, .passed.possible, .input]')" \
        '[1,"AC",true,720,720,null]'
    (($(query_output .passed.runs) < 200))
}

# bats test_tags=slow
@test "a bug on a single board is found, solvable or not" {
    write_problem "$MULTIPLE_CASES"
    run_stress 1 'moves += board == 0352041' --json
    assert_equal "$(query_output .input)" '3 5 2 0 4 1'
    run_stress 1 'moves += board == 0532041' --json
    assert_equal "$(query_output .input)" '5 3 2 0 4 1'
}

@test "the proof keeps the problem's promises" {
    write_problem 'input: {cases: until-eof, max_depth: 3, max_cases: 2}'
    sed -i 's/"-1"/null/' p/puzzle.yaml
    run_stress 0 'if (moves < 0 || moves > 3 || number > 2) abort()'
    assert_contains "$output" "all 11 boards" # 1, 2, 3 and 5 at each depth
    assert_contains "$output" "not every order of them was tried"
}

@test "a failure shrinks to the smallest board, even one that is off its path" {
    write_problem
    PROGRAM=tilejudge run_stress 1 'moves += moves > 17 || board == 0413025' --json
    assert_equal "$(query_output '[.verdict, .reason, .input, .output, .answer, .moves, .smallest]')" \
        '["WA","wrong-count","4 1 3 0 2 5\n","5\n","4\n",4,true]'
}

@test "the report shows the input, the output and the explanation" {
    write_problem "$MULTIPLE_CASES"
    run_stress 1 'moves -= moves == 21'
    assert_contains "$output" "fails on a board that needs 21 moves, and on none that needs fewer"
    assert_contains "$output" "input   4 5 0 1 2 3"
    assert_contains "$output" "output  20"
}

# bats test_tags=slow
@test "a crash on unsolvable boards shrinks to two exchanged tiles" {
    write_problem "$MULTIPLE_CASES"
    run_stress 1 'if (moves < 0) abort()' --json
    assert_equal "$(query_output '[.verdict, .input, .moves]')" '["RE","2 1 3 4 5 0\n",null]'
}

@test "state kept between cases shrinks to two of them, which --add keeps together" {
    write_problem "$MULTIPLE_CASES"
    PROGRAM=tilejudge run_stress 1 'if (previous < 0) moves = -1' --json --add
    assert_equal "$(query_output '[.cases, .input, .test]')" '[2,"2 1 3 4 5 0\n1 2 3 4 5 0\n","stress-1/001"]'
    run -1 "$FAST" grade p a.c
}

# bats test_tags=slow
@test "the solved board is tried between others, wherever the batches end" {
    write_problem "$MULTIPLE_CASES"
    run_stress 1 'if (moves == 0) moves = previous' --json --jobs 1
    assert_equal "$(query_output '[.cases, (.input | endswith("1 2 3 4 5 0\n"))]')" '[2,true]'
    run_stress 1 'if (number > 2 && previous == 0) return 0' --json --jobs 1
    assert_equal "$(query_output .cases)" 3
}

@test "a timeout says what was left" {
    write_problem
    write_solver a.c 'burn(20)'
    run -0 tilejudge stress p a.c --timeout 100ms
    assert_contains "$output" "of the 720 boards"
    assert_contains "$output" "This is no proof: time ran out"
}

# bats test_tags=slow
@test "too slow counts only on a file no larger than the problem's own" {
    write_problem "$MULTIPLE_CASES" 'limits: {time: 100ms}' 'groups: [{name: a, cases: 50}]'
    run_stress 0 'if (number > 100) burn(1000)' --jobs 1
    assert_contains "$output" "all 720 boards"
    write_problem 'limits: {time: 100ms}'
    run_stress 1 'if (moves == 0) burn(1000)' --json
    assert_equal "$(query_output '[.verdict, .moves]')" '["TLE",0]'
}

# write_parity_program BODY: read_parity(rows, columns) reads a board and returns its parity.
write_parity_program() {
    cat >a.c <<EOF
#include <stdio.h>
#include <stdlib.h>
static int read_parity(int rows, int columns) {
    int t[1600], sum = 0;
    for (int i = 0; i < rows * columns; i++) {
        if (scanf("%d", &t[i]) != 1) exit(0);
        if (!t[i] && columns % 2 == 0) sum += rows - 1 - i / columns;
        for (int j = 0; j < i; j++) sum += t[i] && t[j] > t[i];
    }
    return sum % 2;
}
int main(void) { $1; }
EOF
}

@test "among boards of many sizes, random ones find a failure and shrink it" {
    mkdir p
    printf '%s\n' 'format: 1' 'board: {rows: 2-40, columns: 2-40, blank: "0"}' \
        'input: {layout: grid, size: rows-columns}' 'answer: {solvable: "YES", unsolvable: "NO"}' \
        >p/puzzle.yaml
    write_parity_program 'int r, c; scanf("%d %d", &r, &c); puts(read_parity(r, c) || r > 20 ? "NO" : "YES")'
    run -1 --separate-stderr "$FAST" stress p a.c --json --add --timeout 10min
    assert_equal "$(query_output .input)" "$(echo 21 2 && seq 41 | xargs -n 2 | sed '$s/$/ 0/')"
    grep -q '{size: 21x2, start: 1 2 3 ' p/puzzle.yaml
    sed -i 's/ || r > 20//' a.c
    run -0 "$FAST" stress p a.c --timeout 300ms
    assert_contains "$output" "random board"
    assert_contains "$output" "no proof"
}

# bats test_tags=slow
@test "with a goal for each case, the proof covers every pair" {
    mkdir p
    printf '%s\n' 'format: 1' 'board: {rows: 2, columns: 2, blank: "0", goal: per-case}' "$MULTIPLE_CASES" \
        'answer: {solvable: "YES", unsolvable: "NO"}' >p/puzzle.yaml
    write_parity_program 'for (;;) puts(read_parity(2, 2) == read_parity(2, 2) ? "YES" : "NO")'
    run -0 tilejudge stress p a.c --timeout 10min
    assert_contains "$output" "all 576 boards"
    write_parity_program 'for (;;) puts(read_parity(2, 2) + read_parity(2, 2) ? "NO" : "YES")'
    run -1 tilejudge stress p a.c --add
    grep -q 'goal: [0-3 ]*}' p/puzzle.yaml
}

@test "--add appends one group, and changes no other byte and no existing test" {
    write_problem "$MULTIPLE_CASES" '# kept' 'groups:  # these too' '  - name: stress-1' '    tests: 3  # three' \
        '# the end' 'seed: 5'
    sed -i 's/$/\r/' p/puzzle.yaml
    sed '/three/a\  - name: stress-2\r\n    boards: [4 5 0 1 2 3]\r' p/puzzle.yaml >expected
    "$FAST" build p --out before
    run_stress 1 'moves -= moves == 21' --add
    assert_contains "$output" "Added to p/puzzle.yaml as test stress-2/001."
    cmp p/puzzle.yaml expected
    "$FAST" build p --out after
    diff -r before/stress-1 after/stress-1
    assert_equal "$(cat after/stress-2/001.*)" $'21\n4 5 0 1 2 3'

    run_stress 1 'moves -= moves == 21' --add
    assert_contains "$output" "Already in p/puzzle.yaml as test stress-2/001."
    cmp p/puzzle.yaml expected
}

@test "--add writes through a link, and keeps a secret file secret" {
    write_problem "$MULTIPLE_CASES"
    mv p/puzzle.yaml secret.yaml
    chmod 600 secret.yaml
    ln -s ../secret.yaml p/puzzle.yaml
    run_stress 1 'moves -= moves == 21' --add
    [[ -L p/puzzle.yaml ]]
    grep -q stress-1 secret.yaml
    assert_equal "$(stat -c %a secret.yaml)" 600
}

# bats test_tags=slow
@test "a failure that cannot be added is still shown, and the file stays" {
    write_problem "$MULTIPLE_CASES" "groups: [$(printf '{name: g%d, depth: 1},' {1..200})]"
    cp p/puzzle.yaml expected
    run_stress 2 'moves -= moves == 21' --add
    assert_contains "$output" "4 5 0 1 2 3"
    assert_contains "${stderr:?}" "the test was not added"
    cmp p/puzzle.yaml expected
}

@test "a program that does not compile, a missing file and a bundled problem" {
    write_problem
    run_stress 1 'nonsense' --json
    assert_equal "$(query_output '[.verdict, .proof, .input]')" '["CE",false,null]'
    run -2 tilejudge stress p missing.c
    run -2 tilejudge stress p
    run -2 tilejudge stress acwing179 a.c --add
    assert_contains "$output" "tilejudge new DIR --from acwing179"
}

# bats test_tags=slow
@test "the time for all boards is projected from the large runs, not from the first small ones" {
    mkdir p
    printf '%s\n' 'format: 1' 'board: {blank: "0"}' "$MULTIPLE_CASES" \
        'answer: {solvable: "YES", unsolvable: "NO"}' >p/puzzle.yaml
    # Each run takes about as long whatever its size, and the sizes double.
    write_parity_program 'int usleep(unsigned); usleep(250000); for (;;) puts(read_parity(3, 3) ? "NO" : "YES")'
    run -0 --separate-stderr tilejudge stress p a.c --jobs 1 --timeout 4s --json
    assert_equal "$(query_output '.passed | .projected_ms < 0.8 * .wall_ms * .possible / .boards')" true
    assert_equal "$(query_output '.passed | .projected_ms > .wall_ms')" true
}
