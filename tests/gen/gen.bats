#!/usr/bin/env bats

load ../support/common

run_oracle() {
    python3 -B "$ROOT/tests/gen/oracle.py" "$@"
}

# assert_gen_hash HASH ARGUMENT...: stored problems depend on these hashes, so they never change.
assert_gen_hash() {
    assert_equal "$("$FAST" gen "${@:2}" | sha256sum | cut -c1-16)" "$1"
}

# assert_tests_hash HASH YAML
assert_tests_hash() {
    mkdir -p p && printf 'format: 1\n%s\n' "$2" >p/puzzle.yaml
    XDG_CACHE_HOME=$PWD/cache "$FAST" build p
    assert_equal "$(LC_ALL=C && cat p/data/*/*.in | sha256sum | cut -c1-16)" "$1"
}

@test "gen follows its specification" {
    assert_equal "$(tilejudge gen --size 2x4 --count 101 --seed a)" "$(run_oracle 2 4 101 a)"
    assert_equal "$(tilejudge gen --size 3x2 --count 4 --depth 5-21)" "$(run_oracle 3 2 4 '' 5 21)"
    assert_equal "$(tilejudge gen --size 2x3 --count 30 --depth 0-5 --seed 种子)" "$(run_oracle 2 3 30 种子 0 5)"
}

@test "generator 1 gives the boards that it always gave" {
    assert_gen_hash 073aa3c5f848438e --count 1000
    assert_gen_hash 0f762763992189a8 --count 100 --depth 0-30 --goal snail --seed 1
    assert_gen_hash 308ff902ee0021d3 --count 3 --size 100x37
    assert_gen_hash b8ec8e99bde2c917 --count 20 --size 3x4 --depth 1-40
    assert_gen_hash f3055262d9a23eab --count 10 --size 4x4 --depth 20-45 --jobs 1
    assert_gen_hash f3055262d9a23eab --count 10 --size 4x4 --depth 20-45 --jobs 3
    assert_gen_hash 0e3cbc59c162f7cd --count 5 --size 5x5 --depth 10-30
}

# bats test_tags=slow
@test "generator 1 and classic-1 give the 3x3 tests that they always gave" {
    assert_tests_hash dfd34a566d6fa51f 'groups:
  - {name: a, tests: 30, traps: classic-1}
  - {name: b, tests: 3, hardest: astar}
  - {name: c, tests: 3, hardest: idastar}
  - {name: d, tests: 9, blank: every-cell, depth: 10-20}'
    # An A* that counts conflicts in pairs is known to fail on just these two of the 181,440 boards.
    grep -rqx -e '8 5 7 6 x 4 3 2 1' -e '6 8 7 5 x 4 3 2 1' p/data/a
}

@test "generator 1 and classic-1 give the multi-case tests that they always gave" {
    assert_tests_hash d6cf10b72bbcdf5f 'board: {rows: 2, columns: 3, goal: per-case}
input: {cases: counted}
answer: {accept: first-shortest}
groups: [{name: a, tests: 2, cases: 15, traps: classic-1}, {name: b, cases: 9, solvable: mixed}]'
    assert_tests_hash 87649c51ee501787 'board: {rows: 2-50, columns: 2-50}
input: {cases: until-zeros, size: rows-columns}
answer: {solvable: "YES", unsolvable: "NO"}
groups: [{name: a, cases: 20, traps: classic-1}, {name: b, cases: 9, solvable: mixed}]'
}

# bats test_tags=slow
@test "generator 1 and classic-1 give the 4x4 tests that they always gave" {
    assert_tests_hash dbfa61a82228a6be 'board: {rows: 4, columns: 4}
input: {max_depth: 30}
groups: [{name: a, tests: 20, traps: classic-1}, {name: b, tests: 3}, {name: c, hardest: astar}]'
}

@test "every solvable 8-puzzle board comes once before any comes twice" {
    assert_equal "$("$FAST" gen --solvable --count 181440 | sort -u | wc -l)" 181440
}

@test "boards are solvable, unsolvable or half of each" {
    assert_equal "$(tilejudge gen --count 40 --solvable | "$FAST" solve | grep -c unsolvable)" 0
    assert_equal "$(tilejudge gen --count 40 --unsolvable | "$FAST" solve | grep -c unsolvable)" 40
    assert_equal "$(tilejudge gen --count 40 | "$FAST" solve | grep -c unsolvable)" 20
}

@test "the deepest boards are the published ones" {
    assert_equal "$(tilejudge gen --depth deepest --count 2 | tr -d ' ' | sort | xargs)" "64785x321 8672543x1"
}

@test "gen -p prints a legal input" {
    for problem in acwing179 luogu1379; do tilejudge gen -p $problem | "$FAST" validate -p $problem; done
    tilejudge gen -p hdu3567 --count 7 >in
    "$FAST" validate -p hdu3567 in
    assert_equal "$(head -1 in)" 7
    "$FAST" gen -p poj2893 --size 999x999 >in
    "$FAST" validate -p poj2893 in
    assert_equal "$(head -1 in)" "999 999"
}

@test "requests that cannot be met are refused" {
    run -2 tilejudge gen --depth 32
    assert_contains "$output" "no 3x3 board needs more than 31 moves"
    run -2 tilejudge gen --depth 3 --unsolvable
    assert_contains "$output" "an unsolvable board has no depth"
    run -2 tilejudge gen --solvable --unsolvable
    run -2 tilejudge gen --count 0
    run -2 tilejudge gen --size 4000x4000 --count 1000
    assert_contains "$output" "tiles in all"
    run -2 tilejudge gen -p acwing179 --count 2
    assert_contains "$output" "holds one board"
    run -2 tilejudge gen -p luogu1379 --unsolvable
    assert_contains "$output" "has no unsolvable boards"
}

@test "the manual lists every mistake" {
    names=$(grep -ohP '^ +(SEARCH\(|PARITY\(|\{)?\K"[a-z0-9-]+",(?= "[^"]* |$)' \
        "$ROOT"/gen/traps/*_mistakes.c)
    assert_equal "$(tr -d '",' <<<"$names" | sort)" \
        "$(grep -oP '^\| .\K[a-z0-9-]+(?=` )' "$ROOT/docs/reference/traps.md" | sort)"
}
