#!/usr/bin/env bats
# shellcheck disable=SC2154 # `run --separate-stderr` sets $stderr
load ../support/common

BOARD='2 3 4 1 5 x 7 6 8'
PATH19=ullddrurdllurdruldr
SOLVED='1 2 3 4 5 6 7 8 x'

# run_check PROBLEM INPUT OUTPUT [ANSWER], each text with backslash escapes.
run_check() {
    printf '%b\n' "$2" >in
    printf '%b' "$3" >out
    printf '%b' "${4-}" >ans
    run tilejudge check -p "$1" in out ${4+ans}
}

# assert_wrong_answer REASON HINT PROBLEM INPUT OUTPUT
assert_wrong_answer() {
    printf '%b\n' "$4" >in
    printf '%b' "$5" >out
    run -1 tilejudge check -p "$3" --json in out
    assert_contains "$output" "\"reason\": \"$1\""
    if [[ $2 ]]; then assert_contains "$output" "\"hint\": \"$2\""; else assert_contains "$output" '"hint": null'; fi
}

@test "check accepts any shortest path, however it is spaced" {
    run_check acwing179 "$BOARD" "\xef\xbb\xbf\r\n  $PATH19 \r\n\r\n"
    assert_equal "$status $output" "0 AC: the answer is right"
    run_check acwing179 "$SOLVED" ""
    assert_equal "$status" 0
    run_check poj1077 "$SOLVED" "ud"
    assert_equal "$status" 0
    run_check acwing179 "\xef\xbb\xbf 2  3 4 1 5 x 7 6 8 \r" "$PATH19" "\xef\xbb\xbf$PATH19\r\n"
    assert_equal "$status" 0
}

@test "check names the illegal move and shows the board" {
    run_check acwing179 "$BOARD" "lll"
    assert_equal "$status" 1
    assert_contains "$output" "move 3 ('l') would push the blank off the left edge"
    assert_contains "$output" $'Before move 3:\n    2 3 4\n    x 1 5\n    7 6 8'
}

@test "check names the first move that leaves every shortest path" {
    assert_wrong_answer not-shortest "" acwing179 "$BOARD" "ulrlldd${PATH19:5}"
    assert_contains "$output" '"move": 3'
    assert_contains "$output" "in 21 moves, but the shortest has 19"
}

@test "check gives each reason" {
    assert_wrong_answer not-at-goal "" acwing179 "$BOARD" "u l l"
    assert_contains "$output" "together"
    assert_wrong_answer is-solvable "" acwing179 "$BOARD" unsolvable
    assert_wrong_answer is-solvable "" acwing179 "$SOLVED" unsolvable
    assert_wrong_answer is-unsolvable "" acwing845 '2 1 3 4 5 6 7 8 x' 4
    assert_wrong_answer wrong-count "" acwing845 "$BOARD" 99999999999999999999999
    assert_wrong_answer bad-format "" acwing845 "$BOARD" 019
    assert_wrong_answer bad-format "" acwing179 "$BOARD" 'unsolvable\x1b[2J'
    assert_contains "$output" 'x1b[2J'
    assert_wrong_answer no-output "" acwing179 "$BOARD" '\n'
    assert_wrong_answer no-output "" hdu1043 "$BOARD\n$BOARD" "$PATH19"
    assert_contains "$output" '"case": 2'
    assert_wrong_answer not-first-shortest "" hdu3567 '1\nX12345678\n4321X5678' 'Case 1: 6\nrdlurd'
    assert_contains "$output" "move 1 ('r') could be 'd'"
}

@test "check gives each hint" {
    assert_wrong_answer illegal-move tile-moves acwing179 "$BOARD" "$(tr udlr durl <<<$PATH19)"
    assert_wrong_answer illegal-move reversed acwing179 "$BOARD" rdlurdrulldrurddllu
    assert_wrong_answer illegal-move goal-to-start acwing179 "$BOARD" "$(tr udlr durl <<<rdlurdrulldrurddllu)"
    assert_wrong_answer illegal-move axes-swapped acwing179 "$BOARD" "$(tr udlr lrud <<<$PATH19)"
    assert_wrong_answer bad-format letter-case acwing179 "$BOARD" "${PATH19^^}"
    assert_wrong_answer bad-format letter-case acwing179 '2 1 3 4 5 6 7 8 x' Unsolvable
    assert_wrong_answer not-at-goal other-goal acwing179 '1 2 5 3 4 x 6 7 8' ull
    assert_wrong_answer wrong-count off-by-one acwing845 "$BOARD" 20
    assert_wrong_answer bad-format count-for-path acwing179 "$BOARD" 19
    assert_wrong_answer bad-format extra-text acwing845 "$BOARD" 'Enter the board: steps=19.\n'
    assert_wrong_answer extra-output extra-text acwing179 "$BOARD" "$PATH19\n0.01 s\n"
}

@test "extra-text is not given for an answer that could be there by chance" {
    assert_wrong_answer bad-format "" acwing845 "$BOARD" 'Demo: 17 18 19 20'
    assert_wrong_answer bad-format "" acwing179 "$SOLVED" 'No path found.'
}

@test "advice fits the board" {
    assert_wrong_answer bad-format "" acwing845 "$BOARD" -19
    run_check acwing179 "$SOLVED" 2
    assert_contains "$output" "the board is already solved, so its path is empty"
    run_check acwing179 "2 1 3 4 5 6 7 8 x" unsolveable
    assert_contains "$output" "but found 'unsolveable'"
    assert_not_contains "$output" "is not a move"
}

@test "a bad test, a bad jury answer and a beaten jury are JE" {
    run_check acwing179 '1 1 3 4 5 6 7 8 x' u
    assert_equal "$status" 3
    assert_contains "$output" "in:1:"
    for answer in unsolvable ull "" "$PATH19 u" "${PATH19}ud"; do
        run_check acwing179 "$BOARD" "$PATH19" "$answer"
        assert_equal "$status" 3
    done
    run_check acwing845 "$BOARD" 21 21
    assert_contains "$status $output" "3 JE: the jury's answer is wrong: the board needs 19"
    run_check luogu1379 213804765 4 4
    assert_contains "$status $output" "3 JE: in:1: this board is unsolvable"
    mkdir big && printf 'format: 1\nboard: {rows: 4, columns: 4}\n' >big/puzzle.yaml
    run_check big "$(seq -s ' ' 14) x 15" r rud
    assert_contains "$status $output" "3 JE: the jury's answer is wrong: the output solves the board in 1"
}

@test "solved boards among several take only round trips, however long" {
    near='1 2 3 4 5 6 7 x 8'
    loop=$(head -c 1200000 /dev/zero | tr '\0' . | sed 's/../ud/g')
    run_check hdu1043 "$SOLVED\n$SOLVED\n$near\n$SOLVED" "\n\nr\n\n"
    assert_equal "$status" 0
    run_check hdu1043 "$SOLVED\n$SOLVED\n$near" "${loop}\n${loop}r\n"
    assert_equal "$status" 0
    run_check hdu1043 "$SOLVED\n$near" "${loop}\n"
    assert_contains "$output" "WA (no-output): case 2"
    run_check hdu1043 "$SOLVED\n2 1 3 4 5 6 7 8 x" "${loop}uunsolvable\n"
    assert_equal "$status" 1
}

@test "memory does not grow with the output" {
    echo "$SOLVED" >in
    echo >ans
    "$FAST" export poj1077 --to checker --as hustoj | gcc -x c - -o checker
    yes udlr | tr -d '\n' | head -c 24000000 | (ulimit -v 16000 && ./checker in ans /dev/stdin)
}

# bats test_tags=slow
@test "a 999x999 board is validated and checked" {
    awk 'BEGIN { for (i = 1; i < 998001; i++) printf "%d%s", i, i % 999 ? " " : "\n"; print 0 }' >grid
    { echo 999 999 && cat grid && echo 0 0; } >in
    run -0 "$FAST" validate -p poj2893 in
    run -0 "$FAST" check -p poj2893 in - <<<YES
    run -1 "$FAST" check -p poj2893 in - <<<NO
    mkdir big
    printf '%s\n' 'format: 1' 'board: {rows: 999, columns: 999, blank: 0}' \
        'input: {layout: grid}' 'answer: {accept: any}' >big/puzzle.yaml
    yes ud | head -n 1000000 | tr -d '\n' >out
    run -0 "$FAST" check -p big grid out /dev/null
}

@test "a wrong call or a missing file exits 2" {
    echo "$BOARD" >in
    run -2 tilejudge check in in
    run -2 tilejudge check -p acwing179 in
    run -2 tilejudge check -p acwing179 - -
    run -2 tilejudge check -p acwing179 in .
    run -2 tilejudge check -p acwing179 --as tetslib in in in
    assert_contains "$output" testlib
    run -2 tilejudge check -p acwing179 in missing
    assert_contains "$output" missing
    run -2 tilejudge validate -p acwing179 in missing
}

@test "an output that cannot be read is JE, not a wrong answer" {
    echo "$BOARD" >in
    run_without_stdin() { "$@" <&-; }
    run -3 run_without_stdin tilejudge check -p acwing179 in -
    assert_contains "$output" JE
}

@test "validate is exact, and enforces the limits on a test" {
    run -0 tilejudge validate -p acwing179 <<<"$BOARD"
    run -1 tilejudge validate -p acwing179 <<<"$BOARD "
    assert_contains "$output" "standard input:1:"
    run -1 tilejudge validate -p luogu1379 <<<213804765
    mkdir shallow
    for rule in 'input: {max_depth: 18}' 'answer: {max_moves: 18}'; do
        printf 'format: 1\n%s\n' "$rule" >shallow/puzzle.yaml
        run -1 tilejudge validate -p shallow <<<"$BOARD"
        run -0 tilejudge validate -p shallow <<<"$SOLVED"
    done
}

@test "validate does not call a test invalid because the search gave up" {
    mkdir problem
    printf 'format: 1\nboard: {rows: 20, columns: 20}\ninput: {max_depth: 5}\n' >problem/puzzle.yaml
    run -2 tilejudge validate -p problem <<<"$(seq -s ' ' 398) x 399"
    assert_not_contains "$output" invalid
    assert_contains "$output" 256
}

@test "each convention reports where its host looks" {
    echo "$BOARD" >in && echo $PATH19 >ans && echo lll >out && echo '<&>' >odd && mkdir feedback
    check_as() { tilejudge check -p acwing179 --as "$@"; }
    run -1 --separate-stderr check_as testlib -- --testset tests in out ans
    assert_contains "${stderr:0:19}" "wrong answer move 3"
    run -2 check_as testlib in odd ans report -appes
    assert_contains "$(<report)" '"presentation-error">'
    assert_contains "$(<report)" "&#60;&#38;&#62;"
    run -43 check_as icpc in ans feedback case_sensitive --odd <out
    assert_contains "$(<feedback/judgemessage.txt)" "move 3"
    assert_equal "$(<feedback/teammessage.txt)" illegal-move
    run -3 check_as icpc in ans missing/ <out
    run -0 --separate-stderr check_as cms in ans out
    assert_equal "$output" 0.0
    run -3 check_as hustoj in out
    assert_contains "$output" "INPUT ANSWER OUTPUT"
    run -0 check_as lemon in ans ans 7 score message
    assert_equal "$(<score)" 7
}
