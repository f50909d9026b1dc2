#!/usr/bin/env bats
# Tests that a setter already has: verify --tests, --write-missing, a group's `files`, and data/.
load ../support/common
load ../support/small_problem

# list_messages KIND CODE: those of the faults or the warnings with that code, one a line.
list_messages() {
    query_output ".$1[] | select(.code == \"$2\") | .message"
}

# write_test NAME INPUT [EXTENSION ANSWER], with the escapes of printf's %b.
write_test() {
    mkdir -p "$(dirname "$1")"
    printf '%b' "$2" >"$1.in"
    (($# == 2)) || printf '%b' "$4" >"$1.$3"
}

@test "every illegal input and every wrong answer is listed, and spacing is ignored" {
    write_problem 'input: {max_depth: 20}'
    write_test t/1 '1 2 3 4 0 5\n' ans '1\n'
    write_test t/2 '\xef\xbb\xbf1  2 3\r\n0 4 5' out ' 2 \r\n\r\n'
    write_test t/3 '1 2 3 4 4 0\n' ans '0\n'
    write_test t/10 '4 5 0 1 2 3\n' ans '21\n'
    write_test t/more/4 '2 1 3 4 5 0\n' out '7\n'
    write_test t/more/5 '1 2 0 4 5 3\n' ANS '3\n'
    write_test t/6 '1 0 2 4 5 3\n'
    printf '1 2 3 4 5 0\r\n' | iconv -t UTF-16 >t/7.in
    printf '0\r\n' | iconv -t UTF-16 >t/7.out
    touch t/notes.txt t/8.ans t/.DS_Store
    run_verify 1 --tests t
    assert_equal "$(query_output '[.faults[] | .code + " " + (.message | split(":")[0])] | join(", ")')" \
        "illegal-input 3.in, illegal-input 10.in, wrong-answer more/4.out, wrong-answer more/5.ANS"
    assert_contains "$(list_messages faults illegal-input)" "input.max_depth"
    assert_contains "$(list_messages warnings no-answer)" ": 6.in"
    assert_contains "$(list_messages warnings stray-data)" ": 8.ans; notes.txt"
    assert_equal "$(query_output '[.tests, .existing[], .coverage.boards, .coverage.solved]')" '[6,8,2,5,6,1]'
    run -1 tilejudge verify p --tests t
    assert_contains "$output" "6 of 8 inputs legal, 2 of them spaced differently; 5 answers checked"
}

@test "an answer is judged by the rules, not compared with the jury's" {
    mkdir p
    printf '%s\n' 'format: 1' 'board: {rows: 2, columns: 2}' >p/puzzle.yaml
    write_test t/1 'x 3 2 1\n' ans 'rdlurd\n'
    write_test t/2 '1 2 x 3\n' ans 'r\n'
    run_verify 0 --tests t
    assert_equal "$(query_output '[.faults, .existing.answers]')" '[[],2]'
}

@test "a wrong program that passes the existing tests is a fault" {
    write_problem 'groups: [{name: deep, depth: 21}]'
    write_solver p/submissions/accepted/right.c
    write_solver p/submissions/wrong_answer/off.c 'moves += moves == 21'
    write_test t/1 '1 2 3 4 0 5\n' ans '1\n'
    run_verify 1 --tests t
    assert_equal "$(query_output '.faults[].message')" "wrong_answer/off.c passes every test"
    assert_equal "$(query_output '[.submissions[].slowest_test]')" '["1.in","1.in"]'
}

@test "a directory with no test is bad input, and one with no legal test has no coverage" {
    write_problem
    run -2 tilejudge verify p --tests nowhere
    mkdir t
    run -2 tilejudge verify p --tests t
    assert_contains "$output" "their names must end in .in"
    write_test t/1 ''
    run_verify 1 --tests t
    assert_equal "$(query_output '[.faults[].code, .coverage]')" '["illegal-input",null]'
}

# assert_gaps_closed: the tests that --write-missing adds to t/ leave nothing to warn of or to write.
assert_gaps_closed() {
    PROGRAM=tilejudge run_verify 0 --tests t --write-missing t/new
    assert_contains "$(query_output '[.warnings[].code] | join(" ")')" mistakes-missed
    assert_equal "$(query_output .written.tests)" "$(find t/new -name '*.in' | wc -l)"
    tilejudge validate -p p t/new/*.in
    run_verify 0 --tests t --strict --write-missing again
    assert_equal "$(query_output .written.tests)" 0
    [[ ! -e again ]]
}

@test "the missing tests close every gap, and none of them can be left out" {
    write_problem
    write_test t/1 '1 2 3 4 0 5\n' ans '1\n'
    assert_gaps_closed
    for input in t/new/*.in; do
        mv "$input" "${input%in}ans" .
        run -1 "$FAST" verify p --tests t --strict
        mv ./missing-* t/new
    done
    run -2 tilejudge verify p --tests t --write-missing t/new
    assert_contains "$output" "t/new is not empty"
}

# bats test_tags=slow
@test "the missing tests expose state kept between cases, in files of two" {
    write_problem 'input: {cases: until-eof}'
    write_test t/1 '1 2 3 4 0 5\n' ans '1\n'
    assert_gaps_closed
    assert_equal "$(query_output .coverage.cases.max)" 2
}

# bats test_tags=slow
@test "the missing tests reach the stated sizes and number of cases" {
    mkdir p
    printf '%s\n' 'format: 1' 'board: {rows: 2-30, columns: 2-20, blank: "0"}' \
        'input: {layout: grid, size: rows-columns, cases: counted, max_cases: 500}' \
        'answer: {solvable: "YES", unsolvable: "NO"}' >p/puzzle.yaml
    write_test t/1 '1\n3 3\n1 2 3\n4 5 6\n7 0 8\n' out 'YES\n'
    assert_gaps_closed
    assert_equal "$(query_output '[.tests, .coverage.largest[], .coverage.cases.max]')" '[2,30,20,500]'
}

@test "a group's files become tests, in the order of their numbers and with exact spacing" {
    write_problem 'input: {cases: until-eof}' 'groups: [{name: old, files: [data/mine/*.in, extra.txt]}]'
    write_test p/data/mine/10 '1 2 3 0 4 5\n' ans '2\n'
    write_test p/data/mine/2 '1 2 3\r\n4 0 5\r\n\r\n2 1 3 4 5 0' out '1\n-1\n'
    echo '1 2 3 4 5 0' >p/extra.txt
    run -0 tilejudge build p
    assert_not_contains "$output" warning
    assert_equal "$(cat p/data/old/00{1,2,3}.in | paste -sd/)" "1 2 3 4 0 5/2 1 3 4 5 0/1 2 3 0 4 5/1 2 3 4 5 0"
    assert_equal "$(cat p/data/old/00{1,2,3}.ans | xargs)" "1 -1 2 0"

    # The cache must notice the change, and verify the answer that is now wrong.
    echo '0 2 3 1 4 5' >p/data/mine/10.in
    tilejudge build p
    assert_equal "$(<p/data/old/002.ans)" 3
    run_verify 1
    assert_contains "$(list_messages faults wrong-answer)" "data/mine/10.ans: "

    tilejudge new copy --from p
    tilejudge build copy
    diff -r p/data/old copy/data/old
    [[ $(uname -m) == x86_64 ]] || return 0
    tilejudge export p --to gradescope --out autograder
    tilejudge build autograder/problem --out again
    diff -r p/data/old again/old
}

@test "a mistake in a group's files names the file and the cause" {
    write_test p/t/1 '1 2 3 4 0 5\n'
    write_test p/bad/1 '\n1 2 3 4 4 0\n'
    write_test p/deep/1 '\n\n4 5 0 1 2 3\n'
    write_test outside '1 2 3 4 0 5\n'
    ln -s ../outside.in p/link.in
    while IFS='|' read -r keys expected; do
        write_problem 'input: {max_depth: 20}' "groups: [{name: a, $keys}]"
        run -2 "$FAST" build p
        assert_contains "$output" "$expected"
    done <<'END'
files: none/*.in|puzzle.yaml:5: files: no file in the problem's directory matches 'none/*.in'
files: ../outside.in|no file in the problem's directory matches
files: link.in|link.in lies outside the directory
files: []|the list is empty
files: bad/*.in|p/bad/1.in:2:
files: deep/*.in|p/deep/1.in:3: this board needs more than 20 moves
files: t/*.in, depth: 3|does not go with `files`
END
    write_test p/data/a/1 '1 2 3 4 0 5\n'
    write_problem 'groups: [{name: a, files: data/a/*.in}]'
    run -2 tilejudge build p
    assert_contains "$output" "would match data/a/001.in, which 'tilejudge build' writes"
}

# bats test_tags=slow
@test "a file in data/ that is no test is never ignored silently" {
    write_problem 'groups: [{name: a, tests: 2}]'
    write_solver right.c
    tilejudge build p
    run_verify 0
    assert_no_output list_messages warnings stray-data

    write_test p/data/secret/mine '1 1 1\n'
    echo '1 2 3 4 5 0' >p/data/a/002.in
    expected="data/a/002.in; data/secret/mine.in are not among the tests"
    run_verify 0
    assert_contains "$(list_messages warnings stray-data)" "$expected"
    for call in 'export p --to plain --out plain' 'build p --out built' 'grade p right.c'; do
        read -ra words <<<"$call"
        run -0 "$FAST" "${words[@]}"
        assert_contains "$output" "$expected"
    done
    touch p/data/secret/{n,o,p,q,r}.in
    run_verify 0
    assert_contains "$(list_messages warnings stray-data)" "data/secret/p.in; ... (2 more) are not among the tests"
}

@test "every wrong case of an answer file is named, up to one that cannot be parsed" {
    write_problem 'input: {cases: until-eof}'
    boards='1 2 3 4 0 5\n1 2 3 0 4 5\n2 1 3 4 5 0\n1 2 0 4 5 3\n1 2 3 4 5 0\n'
    write_test t/1 "$boards" out '1\n3\n4\n1\n-1\n'
    write_test t/2 "$boards\n" out '2\nwhat\n-1\n7\n7\n'
    write_test t/3 "$boards\n\n" out '1\n2\n-1\n1\n5\n'
    run_verify 1 --tests t
    mapfile -t found < <(list_messages faults wrong-answer)
    [[ ${found[0]} == "1.out: case 2: "*"; 2 later cases are wrong too: 3, 5" ]]
    [[ ${found[1]} == "2.out: case 1: "*"; 1 later case is wrong too: 2" ]]
    [[ ${found[2]} == "3.out: case 5: "* ]]
    assert_not_contains "${found[2]}" "wrong too"
}

# bats test_tags=slow
@test "a file manager's metadata is ignored, and a broken link is named as one" {
    write_problem 'input: {min_depth: 1}'
    write_test t/1 '1 2 3 4 0 5\n' ans '1\n'
    touch t/Thumbs.db t/desktop.ini
    run -0 "$FAST" verify p --tests t
    assert_not_contains "$output" "neither an input"
    assert_contains "$output" "(of 1-21)"
    ln -s nowhere t/2.in
    run -2 tilejudge verify p --tests t
    assert_contains "$output" "t/2.in is a link to a file that does not exist"
}

@test "a pattern that also matches the answers takes only the inputs" {
    write_problem 'groups: [{name: old, files: "old/*"}]'
    write_test p/old/1 '1 2 3 4 0 5\n' out '1\n'
    write_test p/old/2 '1 2 3 0 4 5\n' ans '3\n'
    run_verify 1
    assert_equal "$(query_output '[.tests, (.faults[].message | split(":")[0])]')" '[2,"old/2.ans"]'
}
