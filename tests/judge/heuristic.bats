#!/usr/bin/env bats
# Problems with answer.estimate, in which the program is a heuristic.
# shellcheck disable=SC2154 # run sets $stderr
load ../support/common
load ../support/small_problem

SAMPLES=$ROOT/problems/heuristiclab/submissions

# write_heuristic_problem [GROUP...]: a 2x3 problem, by default with a group for each property.
write_heuristic_problem() {
    mkdir -p p
    (($#)) || set -- '{name: zero, points: 1, property: zero-at-goal}' \
        '{name: admissible, points: 2, property: admissible}' \
        '{name: consistent, points: 4, property: consistent}' \
        '{name: dominates, points: 8, property: dominates, baseline: misplaced}'
    printf '%s\n' 'format: 1' 'seed: s' 'board: {rows: 2, columns: 3}' 'answer: {estimate: true}' \
        groups: "${@/#/  - }" >p/puzzle.yaml
}

# write_heuristic FILE EXPRESSION: of `tiles` and the number of `misplaced` ones.
write_heuristic() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' 'import sys' 'for line in sys.stdin:' '    tiles = line.split()' \
        '    misplaced = sum(t not in ("x", str(i + 1)) for i, t in enumerate(tiles))' \
        "    print($2)" >"$1"
}

@test "each property earns its own points" {
    write_heuristic_problem
    write_heuristic correct.py misplaced
    write_heuristic zero.py 0
    write_heuristic huge.py '1000 * misplaced'
    write_heuristic negative.py 'misplaced - 1'
    write_heuristic inconsistent.py 'misplaced * (tiles[0] == "x")'
    run -1 --separate-stderr tilejudge grade p --json correct.py zero.py huge.py negative.py inconsistent.py
    assert_equal "$(query_output '[.submissions[].score]')" '[15,7,1,6,3]'
    assert_equal "$(query_output '[.submissions[1:][] | first(.tests[].reason | values)]')" \
        '["not-dominating","not-admissible","not-zero-at-goal","not-consistent"]'
}

@test "counting the blank overestimates 4,650 boards, and the shallowest is drawn" {
    run -1 --separate-stderr "$FAST" grade heuristiclab "$SAMPLES/wrong_answer/counts_blank.c"
    assert_contains "$output" 'it overestimates 4,650 boards; the shallowest needs 1 move, and its estimate is 2'
    assert_contains "$output" '4 5 _'
    assert_contains "$output" '10/100'
}

@test "an output that is not a number for each board is explained" {
    write_heuristic_problem '{name: a, property: admissible}'
    write_heuristic words.py '"h =", misplaced'
    echo 'print(0)' >short.py
    run -1 --separate-stderr tilejudge grade p --json words.py short.py
    assert_contains "$(query_output '.submissions[0].tests[0].message')" "printed 'h', which is not a number"
    assert_contains "$(query_output '.submissions[1].tests[0].message')" 'printed 1 number for 360 boards'
}

@test "a heuristic that prints instead of writing its output file is told so" {
    write_heuristic_problem '{name: a, property: admissible}'
    echo 'program: {output_file: out}' >>p/puzzle.yaml
    write_heuristic prints.py misplaced
    run -1 --separate-stderr tilejudge grade p --json prints.py
    assert_contains "$(query_output '.submissions[0].tests[0].message')" 'standard output and wrote no file out'
}

# bats test_tags=slow
@test "the lab's submission, a search and a heuristic together, is graded by both problems" {
    mkdir -p class/ada class/bob
    cp "$ROOT/problems/searchlab/submissions/accepted/idastar_manhattan.c" class/ada/astar.c
    cp "$ROOT/lab/starter/heuristic.c" class/ada/
    cp "$SAMPLES/wrong_answer/counts_blank.c" class/bob/s123.c
    run -1 "$FAST" grade heuristiclab --class class --out out
    assert_equal "$(jq -c '[.submissions[] | [.entry, .score]]' out/results.json)" \
        '[["heuristic.c",60],["s123.c",10]]'
    run -0 --separate-stderr "$FAST" grade searchlab class/ada --json
    assert_equal "$(query_output '.submissions[0].entry')" astar.c
}

@test "contradictory keys are refused with their line, and so are commands that need one correct output" {
    write_heuristic_problem '{name: a}'
    run -2 tilejudge build p
    assert_contains "$output" 'puzzle.yaml:6: property: missing'
    write_heuristic_problem '{name: a, property: dominates}'
    run -2 tilejudge build p
    assert_contains "$output" 'puzzle.yaml:6: baseline: missing'
    write_heuristic_problem '{name: a, property: admissible, depth: 3}'
    run -2 tilejudge build p
    assert_contains "$output" 'puzzle.yaml:6: depth: '
    write_problem 'groups: [{name: a, property: admissible}]'
    run -2 tilejudge build p
    assert_contains "$output" 'answer.estimate'
    write_heuristic_problem
    write_heuristic correct.py misplaced
    for command in 'stress p correct.py' 'check -p p correct.py correct.py' 'export p --to icpc --out e'; do
        # shellcheck disable=SC2086 # the words of a command
        run -2 tilejudge $command
        assert_contains "$output" 'answer.estimate'
    done
}
