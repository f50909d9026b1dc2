#!/usr/bin/env bats
# Faults that no puzzle.yaml can cause are in tests/setter/verify_test.c.
load ../support/common
load ../support/small_problem

# write_valid_problem [LINE...]: a problem with nothing to warn of.
write_valid_problem() {
    write_problem 'seed: secret' 'input: {cases: until-eof}' "$@" 'groups:' \
        '  - {name: all, cases: 720, solvable: mixed}' \
        '  - {name: solved, cases: 3, boards: [123405, 123450, 123405]}'
    write_solver p/submissions/accepted/right.c
}

# assert_findings FAULTS WARNINGS: their codes.
assert_findings() {
    assert_equal "$(query_output '[.faults[].code] | join(" ")')" "$1"
    assert_equal "$(query_output '[.warnings[].code] | join(" ")')" "$2"
}

@test "a valid problem passes even --strict, and its coverage is counted" {
    write_valid_problem 'limits: {time: 300ms, memory: 16MiB, output: 1MiB}'
    write_solver p/submissions/wrong_answer/off.c 'moves += moves == 21'
    write_solver p/submissions/wrong_answer/talks.c 'for (;;) puts("more and more")'
    write_solver p/submissions/run_time_error/aborts.c 'if (moves < 0) abort()'
    write_solver p/submissions/time_limit_exceeded/spins.c 'burn(100000)'
    PROGRAM=tilejudge run_verify 0 --strict
    assert_findings '' ''
    assert_equal "$(query_output '[.format, .passed, .tests]')" '[1,true,2]'
    assert_equal "$(query_output '.coverage | [.boards, .distinct, .solved, .unsolvable, .blank_cells, .solved_twice]')" \
        '[723,720,2,360,6,723]'
    # All of 2x3 by depth, and three boards again.
    assert_equal "$(query_output .coverage.depths)" '[2,4,3,5,6,7,10,12,12,16,23,25,28,39,44,40,29,21,18,12,6,1]'
    assert_equal "$(query_output '[.submissions[].verdict]')" '["AC","WA","OLE","TLE","RE"]'
    assert_equal "$(query_output '.submissions[3] | [.cpu_ms, .stopped]')" '[450,true]'
}

@test "weak tests are warnings, and fatal with --strict" {
    write_problem 'groups: [{name: one, depth: 5}]'
    run_verify 0
    assert_findings '' 'no-solved-board no-unsolvable-board no-deepest-board blank-cells-missed mistakes-missed no-accepted-submission public-seed'
    run -1 "$FAST" verify p --strict
    assert_contains "$output" "depths    5 (of 0-21)"
    assert_contains "$output" "0 paths replayed, 1 answer compared"
    assert_contains "$output" " missed: "
    assert_contains "$output" "failed: 0 faults, 7 warnings"
}

# bats test_tags=slow
@test "a board that is answered as unsolvable does not stand in for the deepest one" {
    write_problem 'groups: [{name: one, depth: 12}]'
    sed -i 's/"-1"/&, unsolvable_above: 10/' p/puzzle.yaml
    run_verify 0
    assert_contains "$(query_output '.warnings[].message')" "add a group with 'depth: 10'"
}

# bats test_tags=slow
@test "only the paths that there are count as replayed" {
    write_problem 'groups: [{name: a, tests: 3}, {name: b, solvable: false}]'
    sed -i 's/{count}/{path}/' p/puzzle.yaml
    run -0 "$FAST" verify p
    assert_contains "$output" "3 paths replayed, 4 answers compared"
}

@test "two tests with one input are a fault" {
    write_valid_problem
    echo '  - {name: again, cases: 3, boards: [123405, 123450, 123405]}' >>p/puzzle.yaml
    run_verify 1
    assert_findings duplicate-input ''
    assert_equal "$(query_output '.faults[0].message')" 'again/001 has the same input as solved/001'
}

@test "a submission in the wrong directory is a fault" {
    write_valid_problem
    write_solver p/submissions/accepted/off.c 'moves += moves == 21'
    write_solver p/submissions/accepted/typo.c 'nonsense'
    write_solver p/submissions/wrong_answer/right.c
    write_solver p/submissions/run_time_error/off.c 'moves++'
    run -1 tilejudge verify p
    assert_contains "$output" "fault: accepted/off.c gets WA on all/001: "
    assert_contains "$output" "fault: accepted/typo.c gets CE: "
    assert_contains "$output" "fault: wrong_answer/right.c passes every test"
    assert_contains "$output" "fault: run_time_error/off.c gets WA on all/001"
    assert_contains "$output" "failed: 4 faults, 0 warnings"
}

@test "a second kind of failure, an unknown directory and a missing language are warnings" {
    write_valid_problem
    write_solver p/submissions/wrong_answer/both.c 'if (number == 2 && moves == 0) abort(); moves++'
    mkdir p/submissions/acepted
    echo 'print(1)' >p/submissions/accepted/other.py
    mkdir -p config/tilejudge
    printf 'format: 1\nlanguages:\n  python: {find: [no-such-python]}\n' \
        >config/tilejudge/languages.yaml
    XDG_CONFIG_HOME=$PWD/config run_verify 0
    assert_findings '' 'stray-submission language-missing mixed-verdicts'
    assert_equal "$(query_output '.submissions[0] | [.name, .verdict]')" '["accepted/other.py",null]'
}

# bats test_tags=slow
@test "an accepted submission that is too slow is timed, and the proposed limit works" {
    write_valid_problem 'limits: {time: 50ms}'
    write_solver p/submissions/accepted/slow.c 'if (number == 4) burn(150)'
    run_verify 1
    assert_findings wrong-verdict 'thin-accepted-margin limit-does-not-separate'
    limit=$(query_output .timing.proposed_limit_ms)
    ((limit >= 300))
    run_verify 0 --strict --time "${limit}ms"
}

# bats test_tags=slow
@test "an accepted submission that sleeps past the wall limit is a fault, as grade would fail it" {
    write_problem 'limits: {time: 50ms}' 'groups: [{name: one, depth: 5}]'
    write_solver p/submissions/accepted/waits.c 'nanosleep(&(struct timespec){2, 0}, NULL)'
    run_verify 1
    assert_contains "$(query_output '.faults[0].message')" "accepted/waits.c gets TLE on one/001"
}

# bats test_tags=slow
@test "a slow submission that is not slow enough calls for a lower limit" {
    write_valid_problem 'limits: {time: 10s}'
    write_solver p/submissions/time_limit_exceeded/slow.c 'if (number == 4) burn(450)'
    run_verify 1
    assert_findings wrong-verdict 'thin-slow-margin limit-does-not-separate'
    limit=$(query_output .timing.proposed_limit_ms)
    ((limit >= 2 * $(query_output '.submissions[0].cpu_ms') && 3 * limit <= 2 * $(query_output '.submissions[1].cpu_ms')))
}

# bats test_tags=slow
@test "where no limit separates them, more boards are proposed" {
    write_valid_problem 'limits: {time: 10s}'
    write_solver p/submissions/accepted/slow.c 'if (number == 4) burn(200)'
    write_solver p/submissions/time_limit_exceeded/slow.c 'if (number == 4) burn(200)'
    run_verify 1
    assert_equal "$(query_output '.timing | [.proposed_limit_ms, .proposed_cases > 720]')" '[null,true]'
    assert_contains "$(query_output '.warnings[-1].message')" "in the group of all/001"
}

@test "a problem that cannot be built is bad input" {
    write_problem
    run -2 tilejudge verify p
    assert_contains "$output" "there are no tests"
}
