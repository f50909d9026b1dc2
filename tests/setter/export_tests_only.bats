#!/usr/bin/env bats
# The targets plain and dmoj, and problems that a target must refuse.
load ../support/common

# write_problem ANSWER [KEYS]: KEYS go to the group `some`.
write_problem() {
    mkdir -p p
    cat >p/puzzle.yaml <<END
format: 1
board: {rows: 2, columns: 3}
answer: {$1}
groups:
  - {name: sample, boards: [1 2 3 4 x 5]}
  - {name: some, points: 70, tests: 2, depth: 5-9, ${2:-}}
  - {name: none, points: 30, scoring: all, hidden: true, tests: 2, solvable: false}
END
}

@test "plain numbers the tests from 1, where a test has one right output" {
    for answer in 'solvable: "{count}"' 'solvable: "YES"' 'accept: first-shortest'; do
        write_problem "$answer"
        tilejudge export p --to plain --out plain
        assert_equal "$(cd plain && echo *)" "$(echo {1..5}.{in,out})"
        "$FAST" build p --out built
        cat built/{sample,some,none}/*.in | cmp - <(cat plain/*.in)
        cat built/{sample,some,none}/*.ans | cmp - <(cat plain/*.out)
    done
    echo >>plain/1.out
    run -2 tilejudge export p --to plain --out plain
}

@test "plain refuses a problem with several right outputs" {
    while IFS='|' read -r answer keys expected; do
        write_problem "$answer" "$keys"
        run -2 tilejudge export p --to plain --out plain
        assert_contains "$output" "$expected"
    done <<'END'
accept: shortest||several paths are right
accept: first-shortest|accept: any|in group some several paths
solvable: "{count} {expanded}"||{expanded} may be any number
solvable: "moves: {count}", other_text: ignore||other text
END
    [[ ! -e plain ]]
}

@test "dmoj has a batch for an all-or-nothing group, and a checker that writes to standard output" {
    write_problem 'accept: shortest' 'accept: any'
    tilejudge export p --to dmoj --out d
    print_checker() { echo "checker: {name: bridged, args: {files: $1, lang: C11, type: testlib, feedback: $2}}"; }
    assert_equal "$(sed '1d; $d' d/init.yml)" "$(print_checker checker.c true)
test_cases:
- in: \"sample-001.in\"
  out: \"sample-001.out\"
  points: 0
- in: \"some-001.in\"
  out: \"some-001.out\"
  points: 35
  $(print_checker checker-some.c true)
- in: \"some-002.in\"
  out: \"some-002.out\"
  points: 35
  $(print_checker checker-some.c true)
- points: 30
  batched:
  - in: \"none-001.in\"
    out: \"none-001.out\"
    $(print_checker checker.c false)
  - in: \"none-002.in\"
    out: \"none-002.out\"
    $(print_checker checker.c false)"
    cc d/checker.c -o shortest
    cc d/checker-some.c -o any
    echo rlr >detour
    run -1 --separate-stderr ./shortest d/sample-001.in detour d/sample-001.out
    assert_contains "$output" "3 moves"
    ./any d/sample-001.in detour d/sample-001.out
}

@test "a target with one checker refuses a group that has rules of its own" {
    write_problem 'accept: shortest' 'accept: any'
    for target in icpc icpc-legacy hydro luogu fps; do
        run -2 "$FAST" export p --to "$target" --out out
        assert_contains "$output" "group some has its own"
    done
    [[ ! -e out ]]
}
