#!/usr/bin/env bats
# The stated limits that no test reaches, and whether verify's advice works when it is followed.
load ../support/common
load ../support/small_problem

# write_puzzle LINE...: the last line is the first group.
write_puzzle() {
    mkdir -p p
    printf '%s\n' 'format: 1' "${@:1:$#-1}" 'groups:' "  - ${*: -1}" >p/puzzle.yaml
}

list_gaps() {
    query_output '.warnings[] | select(.code | test("^(no-.*-board|blank-cells-missed|limit-not-reached)$")) | .message'
}

# Adds every group that verify suggests, and expects no gap to be left.
follow_advice() {
    list_gaps | grep -oP "add a group with '\K[^']+" | awk '{print "  - {name: g" NR ", " $0 "}"}' >>p/puzzle.yaml
    run --separate-stderr "$FAST" verify p --json
    assert_equal "$(query_output '[.faults[].code] - ["duplicate-input"]')" '[]'
    assert_no_output list_gaps
}

YES_NO='answer: {solvable: "YES", unsolvable: "NO"}'

# bats test_tags=slow
@test "40 tiny boards do not reach 999x999 or 100,000 cases" {
    write_puzzle 'board: {rows: 2-999, columns: 2-999, blank: 0}' "$YES_NO" \
        'input: {layout: grid, size: rows-columns, cases: counted, max_cases: 100000}' \
        '{name: traps, cases: 40, traps: classic-1}'
    run -1 tilejudge verify p --strict
    assert_contains "$output" "sizes     2-5x2-5 (of 2-999x2-999), the largest 5x5"
    assert_contains "$output" "cases     40 in a test (of up to 100,000)"
    run_verify 0
    assert_equal "$(list_gaps)" "a board may be 999x999, but the largest in the tests is 5x5; add a group with 'size: 999x999'
a file may have 100,000 cases, but no test has more than 40; add a group with 'size: 2x2, cases: 100000'"
    follow_advice
}

@test "each end of the rows and the columns is a limit" {
    write_puzzle 'board: {rows: 2-10, columns: 3-10, odd_side: true}' "$YES_NO" \
        'input: {layout: grid, size: rows-columns}' '{name: a, size: 9x10}'
    run_verify 0
    assert_contains "$(list_gaps)" "a board may have 10 rows, but none in the tests does; add a group with 'size: 10x9'"
    assert_contains "$(list_gaps)" "a board may have 2 rows"
    follow_advice
}

# bats test_tags=slow
@test "the advice gives a depth where a random board would be too hard" {
    write_puzzle 'board: {rows: 2-5, columns: 2-5}' 'input: {layout: grid, size: side}' \
        'answer: {solvable: "{count}", unsolvable: null}' '{name: a, size: 3x3, depth: 4}'
    run_verify 0
    assert_contains "$(list_gaps)" "'size: 5x5, depth: 1-20'"
    follow_advice
}

# bats test_tags=slow
@test "the advice works where a side may be 1" {
    write_puzzle 'board: {rows: 1-3, columns: 1-3}' 'input: {layout: grid, size: rows-columns, cases: counted, max_cases: 9}' \
        'answer: {solvable: "{count}", unsolvable: "-1"}' '{name: a, size: 2x2, depth: 4}'
    "$FAST" verify p --write-missing p/new
    run_verify 0
    follow_advice
    sed -i '/name: g/d' p/puzzle.yaml
    echo '  - {name: new, files: new/*.in}' >>p/puzzle.yaml
    run_verify 0
    assert_equal "$(query_output '[.faults[].code, .warnings[].code]')" '["no-accepted-submission","public-seed"]'
}

@test "the advice for the blank asks for enough tests" {
    write_puzzle 'board: {rows: 2, columns: 3}' '{name: a, depth: 4}'
    run_verify 0
    follow_advice
}

# bats test_tags=slow
@test "a bound on depth is a limit even where the answer does not show the depth" {
    write_puzzle 'board: {rows: 2, columns: 6}' \
        'answer: {solvable: "YES", unsolvable: "NO", unsolvable_above: 9}' '{name: a, depth: 7}'
    run_verify 0
    assert_contains "$(list_gaps)" "a board may need 9 moves"
    follow_advice
}

# bats test_tags=slow
@test "a promise that no board is solved replaces the solved board by the shallowest" {
    write_puzzle 'board: {rows: 2, columns: 3}' 'input: {min_depth: 2}' '{name: a, depth: 4}'
    run_verify 0
    assert_not_contains "$(list_gaps)" "already solved"
    assert_contains "$(list_gaps)" "as few as 2 moves"
    follow_advice
}

# bats test_tags=slow
@test "a limit that the generator cannot reach gets other advice" {
    write_puzzle 'board: {rows: 3, columns: 4}' 'input: {max_depth: 52}' "$YES_NO" '{name: a, depth: 4}'
    run_verify 0
    assert_contains "$(list_gaps)" "52 moves, but none in the tests does; the generator cannot make such a test"
}

@test "a bundled statement is warned of once the rules differ" {
    "$FAST" new p --from leetcode773
    rm -r p/submissions
    sed -i '/^groups:/,$d' p/puzzle.yaml
    echo 'groups: [{name: a, depth: 2}]' >>p/puzzle.yaml
    list_bundled_warnings() { query_output '[.warnings[] | select(.code == "bundled-statement") | .message] | join(" ")'; }
    run_verify 0
    assert_no_output list_bundled_warnings
    sed -i 's/columns: 3/columns: 2/' p/puzzle.yaml
    sed -i '1s/.*/# Another title/' p/statement.md
    echo 'More.' >>p/statement.zh.md
    run_verify 0
    assert_equal "$(list_bundled_warnings)" \
        "the statement in the language 'en' is still that of leetcode773, but the rules are not; rewrite it or remove it"
}

@test "validate reports a broken promise beside wrong spacing" {
    write_problem 'input: {max_depth: 20}'
    printf '4 5 0  1 2 3\r\n' >deep.in
    run -1 tilejudge validate -p p deep.in
    assert_equal "${#lines[@]}" 2
    assert_contains "${lines[1]}" "needs more than 20 moves"
    printf '1 2 3  4 0 5\n' >spaced.in
    run -1 tilejudge validate -p p spaced.in
    assert_equal "${#lines[@]}" 1
}
